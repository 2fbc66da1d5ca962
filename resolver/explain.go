package resolver

import (
	"slices"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/internal/suggest"
	"github.com/cfgtool/cfgtool/resolver/internal/check"
	"github.com/cfgtool/cfgtool/resolver/internal/entry"
	"github.com/cfgtool/cfgtool/resolver/internal/names"
	"github.com/cfgtool/cfgtool/resolver/internal/store"
)

// An Explanation is a lookup, step by step.
type Explanation struct {
	Section, Key string
	// Value reads on a throwaway copy of the config, so computing it changes nothing.
	Value Value
	Steps []Step
	// Layers are those of the config, as [Cursor.Layers] returns them.
	Layers []string
}

// A StepKind says how a lookup went on from a section.
type StepKind uint8

// The kinds of step.
const (
	Inherits        StepKind = iota // the key is not set here, so on to the parent
	InheritsDefault                 // likewise, to the default parent
	Refers                          // the key is a reference to a named section
	Restarts                        // the key is @.Key, so back to the section that was asked
	Finds                           // the key has its value here
	Ends                            // the key is not set here, and there is no parent
)

var stepKindNames = [...]string{
	Inherits: "inherits", InheritsDefault: "inherits-default", Refers: "refers",
	Restarts: "restarts", Finds: "finds", Ends: "ends",
}

func (k StepKind) String() string { return stepKindNames[k] }

// A Step is one section in which a lookup looked for a key.
type Step struct {
	Kind         StepKind
	Section, Key string
	Declared     bool   // whether anything declares Section
	Next         string // the section in which the lookup goes on
	// Place is the assignment, or else the line that names the parent.
	Place ast.Place
	// Shortened means that the reference is @S.Key, and was read as @S, as orx does when a lookup comes back to it.
	Shortened bool

	// Parts make up the value: an assignment, then each += after it.
	Parts []Assignment
	// Overridden are the section's earlier assignments to the key, latest first.
	Overridden []Assignment
	// Hidden are the assignments to the key in the section's ancestors, nearest first.
	Hidden []Assignment
	// ClearedBy is the ![Section] that removed the last of Overridden, if one did.
	ClearedBy ast.Place
}

// An Assignment is one time that a key was given a value.
type Assignment struct {
	Section, Key string
	Items        []string // as written; for a +=, those that it added
	Appends      bool
	Quoted       bool
	Author       Author
	Place        ast.Place
	// IncludedBy is the includes that led to its file, nearest first.
	IncludedBy []ast.Place
	// Layer is the name by which its layer was loaded, as [Cursor.Unload] takes it.
	// It is "" for what is built in, and for a write that was made after loading.
	Layer string
}

// An Author is what made an assignment. Its String is "file", "command", "program" or "built-in".
type Author = entry.Author

// The authors.
const (
	ByFile    = entry.ByFile    // a line Key = Value
	ByCommand = entry.ByCommand // a % command
	ByProgram = entry.ByProgram // a write through a Cursor
	BuiltIn   = entry.BuiltIn   // orx itself, in [System] and [Color]
)

// An explainer describes lookups on a trial of the config.
type explainer struct{ cursor *Cursor }

// sectionID returns the id of a section that is read, which need not exist.
func (x explainer) sectionID(name string) names.ID {
	if id := x.cursor.own.SectionID(name); id != 0 {
		return id
	}
	return x.cursor.names.Sections.Intern(name)
}

// Explain looks up a key as a read does, and records each step.
func (s Section) Explain(key string) Explanation {
	c := s.cursor.Trial()
	x := explainer{c}
	asked, keyID := x.sectionID(s.name), c.names.Keys.Intern(key)
	found, trail := c.own.Trace(asked, keyID)
	steps := make([]Step, len(trail.Hops))
	for i, hop := range trail.Hops {
		steps[i] = x.step(hop, asked)
	}
	value := c.sectionByID(x.sectionID(s.Name())).valueOf(keyID, found)
	return Explanation{Section: s.Name(), Key: key, Value: value, Steps: steps, Layers: c.Layers()}
}

func (x explainer) step(h store.Hop, asked names.ID) Step {
	st, sections := x.cursor.own, &x.cursor.names.Sections
	step := Step{
		Section: sections.Text(h.Section), Key: st.Names.Keys.Text(h.Key),
		Declared: st.Section(h.Section).Declared(), Shortened: h.Shortened,
	}
	if e := h.Entry; e == nil {
		step.Kind, step.Next, step.Place = x.inheritance(h.Section)
	} else {
		step.Kind, step.Place = Finds, e.Place()
		step.Parts, step.Overridden = x.history(h.Section, e)
		step.Hidden = x.hidden(h)
		if e.Form() == entry.Reference {
			step.Kind, step.Next = Refers, sections.Text(st.Referred(e, asked))
			if section, _ := e.Target(); section == 0 {
				step.Kind = Restarts
			}
		}
	}
	if wipe := st.WipeOf(h.Section); wipe != nil {
		if e := wipe.Find(h.Key); e != nil {
			step.Overridden = append(step.Overridden, x.assignment(h.Section, e, e.Items()))
			step.ClearedBy = wipe.By.Place()
		}
	}
	return step
}

// inheritance says how a lookup goes on from a section that does not set the key.
func (x explainer) inheritance(id names.ID) (kind StepKind, next string, at ast.Place) {
	st := x.cursor.own
	s := st.Section(id)
	parent := st.ParentOf(id, s)
	switch {
	case parent == 0 && s.Linked == nil:
		return Ends, "", s.Opened.Place()
	case parent == 0:
		return Ends, "", s.Linked.Place()
	case s.Parent == 0:
		return InheritsDefault, st.Names.Sections.Text(parent), x.cursor.defaultParentValue().Place()
	}
	return Inherits, st.Names.Sections.Text(parent), s.Linked.Place()
}

// history follows an entry back through those that it extended or replaced.
func (x explainer) history(owner names.ID, e *entry.Entry) (parts, overridden []Assignment) {
	inValue := true
	for in := owner; e != nil && (inValue || in == owner); e = e.Previous() {
		items, extends := e.Items(), e.Appends() && e.Previous() != nil
		if extends {
			items = items[e.Previous().Count():]
		}
		if inValue {
			parts = append(parts, x.assignment(in, e, items))
		} else {
			overridden = append(overridden, x.assignment(in, e, items))
		}
		inValue = inValue && extends
		if e.CopiedFrom() != 0 {
			in = e.CopiedFrom()
		}
	}
	slices.Reverse(parts)
	return parts, overridden
}

func (x explainer) hidden(h store.Hop) (hidden []Assignment) {
	st := x.cursor.own
	seen := map[names.ID]bool{h.Section: true}
	for e := h.Entry; e != nil && e.Appends(); e = e.Previous() {
		if now := st.Section(e.CopiedFrom()).Find(h.Key); now != nil && e.Previous() != nil && *now == *e.Previous() {
			seen[e.CopiedFrom()] = true // its list is part of the value
		}
	}
	for id, s := range st.Lineage(h.Section) {
		if e := s.Find(h.Key); e != nil && !seen[id] {
			seen[id] = true
			hidden = append(hidden, x.assignment(id, e, e.Items()))
		}
	}
	return hidden
}

func (x explainer) assignment(in names.ID, e *entry.Entry, items []string) Assignment {
	st := x.cursor.own
	a := Assignment{
		Section: st.Names.Sections.Text(in), Key: st.Names.Keys.Text(e.Key), Items: slices.Clone(items),
		Appends: e.Appends(), Quoted: e.Quoted(), Author: e.Author(), Place: e.Place(),
	}
	layer, request := st.RequestOf(e.File())
	if layer != nil && !e.Live() {
		a.Layer = layer.Name
	}
	for ; request != nil && request.Includer != nil; request = request.Includer {
		a.IncludedBy = append(a.IncludedBy, request.At)
	}
	return a
}

// A Break is where the lookup of a key without a value went wrong.
type Break struct {
	// Section and Key are what was looked for last, after any references.
	Section, Key string
	// Undeclared is a section on the way that nothing declares, or "".
	Undeclared string
	// Nearest is the name that may have been meant for Undeclared or else for Key, or "".
	Nearest          string
	NearestIsSection bool
}

// Break says where the lookup ended, if it found no value.
func (x Explanation) Break() Break {
	start := 0
	for i, step := range x.Steps[:len(x.Steps)-1] {
		if step.Kind == Refers || step.Kind == Restarts {
			start = i + 1
		}
	}
	c := x.Value.cursor
	b := Break{Section: x.Steps[start].Section, Key: x.Steps[start].Key}
	if i := slices.IndexFunc(x.Steps[start:], func(s Step) bool { return !s.Declared }); i >= 0 {
		b.Undeclared = x.Steps[start+i].Section
		b.Nearest = check.SectionNames(&c.own.Store).NearestBut(b.Undeclared, b.Section).Name
		b.NearestIsSection = b.Nearest != ""
		if b.NearestIsSection {
			return b
		}
	}
	b.Nearest = suggest.New(func(yield func(string) bool) {
		for _, s := range c.own.Lineage(explainer{c}.sectionID(b.Section)) {
			for e := range s.All() {
				if !yield(c.names.Keys.Text(e.Key)) {
					return
				}
			}
		}
	}).Nearest(b.Key).Name
	return b
}
