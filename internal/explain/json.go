package explain

import (
	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/resolver"
)

// A Place is the JSON form of a place.
type Place struct {
	File   string `json:"file"`
	Line   int    `json:"line"`
	Column int    `json:"column"`
}

// PlaceOf returns nil for the zero place.
func PlaceOf(p ast.Place) *Place {
	if p.Source == nil {
		return nil
	}
	position := p.Position()
	return &Place{File: p.File(), Line: position.Line, Column: position.Column}
}

// KeyData is the JSON form of the explanation of one key.
type KeyData struct {
	Section  string         `json:"section"`
	Key      string         `json:"key"`
	Value    []string       `json:"value"` // null if there is none
	Steps    []stepData     `json:"steps"`
	Computed []computedItem `json:"computed,omitempty"`
	Problem  string         `json:"problem,omitempty"`
	Nearest  string         `json:"nearest,omitempty"`
	// Sets are the animation sets that give the section parents. The steps are those in the first.
	Sets []setData `json:"sets,omitempty"`
}

type stepData struct {
	Kind       string           `json:"kind"`
	Section    string           `json:"section"`
	Key        string           `json:"key"`
	Next       string           `json:"next,omitempty"`
	Place      *Place           `json:"place,omitempty"`
	Shortened  bool             `json:"shortened,omitempty"`
	Parts      []assignmentData `json:"parts,omitempty"`
	Overridden []assignmentData `json:"overridden,omitempty"`
	Hidden     []assignmentData `json:"hidden,omitempty"`
	ClearedBy  *Place           `json:"clearedBy,omitempty"`
}

type assignmentData struct {
	Section    string   `json:"section"`
	Items      []string `json:"items"`
	Appends    bool     `json:"appends,omitempty"`
	Quoted     bool     `json:"quoted,omitempty"`
	Author     string   `json:"author"`
	Place      *Place   `json:"place,omitempty"`
	IncludedBy []*Place `json:"includedBy,omitempty"`
	// Layer is the file at the top of the includes, if the config has more layers than its entry.
	Layer string `json:"layer,omitempty"`
}

// Data returns the JSON form of an explanation.
func Data(x resolver.Explanation) KeyData {
	data := KeyData{Section: x.Section, Key: x.Key, Computed: compute(x.Value)}
	if x.Value.Exists() {
		data.Value = x.Value.RawItems()
	} else {
		data.Problem = Why(x)
	}
	if x.Value.Err() == resolver.ErrNotFound {
		data.Nearest = x.Break().Nearest
	}
	hasLayers := len(x.Layers) > 1
	for _, step := range x.Steps {
		data.Steps = append(data.Steps, stepData{
			Kind:       step.Kind.String(),
			Section:    step.Section,
			Key:        step.Key,
			Next:       step.Next,
			Place:      PlaceOf(step.Place),
			Shortened:  step.Shortened,
			Parts:      assignmentsData(step.Parts, hasLayers),
			Overridden: assignmentsData(step.Overridden, hasLayers),
			Hidden:     assignmentsData(step.Hidden, hasLayers),
			ClearedBy:  PlaceOf(step.ClearedBy),
		})
	}
	return data
}

func assignmentsData(assignments []resolver.Assignment, hasLayers bool) (all []assignmentData) {
	for _, a := range assignments {
		data := assignmentData{
			Section: a.Section,
			Items:   a.Items,
			Appends: a.Appends,
			Quoted:  a.Quoted,
			Author:  a.Author.String(),
			Place:   PlaceOf(a.Place),
		}
		outermost := a.Place
		for _, include := range a.IncludedBy {
			data.IncludedBy = append(data.IncludedBy, PlaceOf(include))
			outermost = include
		}
		if hasLayers && a.Layer != "" {
			data.Layer = outermost.File()
		}
		all = append(all, data)
	}
	return all
}
