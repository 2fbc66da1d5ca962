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
	at := p.Position()
	return &Place{p.File(), at.Line, at.Column}
}

// KeyData is the JSON form of the explanation of one key.
type KeyData struct {
	Section  string     `json:"section"`
	Key      string     `json:"key"`
	Value    []string   `json:"value"` // null if there is none
	Steps    []stepData `json:"steps"`
	Computed []Computed `json:"computed,omitempty"`
	Problem  string     `json:"problem,omitempty"`
	Nearest  string     `json:"nearest,omitempty"`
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
	data := KeyData{Section: x.Section, Key: x.Key, Computed: Compute(x.Value)}
	if x.Value.Exists() {
		data.Value = x.Value.RawItems()
	} else {
		data.Problem = Why(x)
	}
	if x.Value.Err() == resolver.ErrNotFound {
		data.Nearest = x.Break().Nearest
	}
	for _, s := range x.Steps {
		data.Steps = append(data.Steps, stepData{
			s.Kind.String(), s.Section, s.Key, s.Next, PlaceOf(s.Place), s.Shortened,
			assignments(x, s.Parts), assignments(x, s.Overridden), assignments(x, s.Hidden), PlaceOf(s.ClearedBy),
		})
	}
	return data
}

func assignments(x resolver.Explanation, all []resolver.Assignment) (data []assignmentData) {
	for _, a := range all {
		d := assignmentData{a.Section, a.Items, a.Appends, a.Quoted, a.Author.String(), PlaceOf(a.Place), nil, ""}
		top := a.Place
		for _, by := range a.IncludedBy {
			d.IncludedBy = append(d.IncludedBy, PlaceOf(by))
			top = by
		}
		if a.Layer != "" && len(x.Layers) > 1 {
			d.Layer = top.File()
		}
		data = append(data, d)
	}
	return data
}
