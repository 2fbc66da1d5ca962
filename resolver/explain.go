package resolver

import (
	"slices"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/resolver/internal/entry"
	"github.com/cfgtool/cfgtool/resolver/internal/names"
	"github.com/cfgtool/cfgtool/resolver/internal/store"
)

// An explainer describes lookups on a trial of the config.
type explainer struct{ cursor *Cursor }

// sectionID returns the id of a section that is read, which need not exist.
func (x explainer) sectionID(name string) names.ID {
	if id := x.cursor.local.SectionID(name); id != 0 {
		return id
	}
	return x.cursor.names.Sections.Intern(name)
}

// Explain looks up a key as a read does, and records each step.
func (s Section) Explain(key string) Explanation {
	c := s.cursor.Trial()
	x := explainer{c}
	asked := x.sectionID(s.name)
	keyID := c.names.Keys.Intern(key)
	found, trace := c.local.TraceLookup(asked, keyID)
	steps := make([]Step, len(trace.Hops))
	for i, hop := range trace.Hops {
		steps[i] = x.step(hop, asked)
	}
	value := c.sectionByID(x.sectionID(s.Name())).valueOf(keyID, found)
	return Explanation{Section: s.Name(), Key: key, Value: value, Steps: steps, Layers: c.Layers()}
}

func (x explainer) step(h store.Hop, asked names.ID) Step {
	st := x.cursor.local
	sections := &st.Names.Sections
	step := Step{
		Section: sections.Text(h.Section), Key: st.Names.Keys.Text(h.Key),
		Declared: st.Section(h.Section).Declared(), Shortened: h.Shortened,
	}
	if e := h.Entry; e == nil {
		step.Kind, step.Next, step.Place = x.inheritance(h.Section)
	} else {
		step.Kind = Finds
		step.Place = e.Place()
		step.Parts, step.Overridden = x.history(h.Section, e)
		step.Hidden = x.hidden(h)
		if e.Form() == entry.Reference {
			step.Kind = Refers
			step.Next = sections.Text(st.ReferenceTarget(e, asked))
			if section, _ := e.Target(); section == 0 {
				step.Kind = Restarts
			}
		}
	}
	if cleared := st.ClearedFrom(h.Section); cleared != nil {
		if e := cleared.Find(h.Key); e != nil {
			step.Overridden = append(step.Overridden, x.assignment(h.Section, e, e.Items()))
			step.ClearedBy = cleared.By.Place()
		}
	}
	return step
}

// inheritance says how a lookup goes on from a section that does not set the key.
func (x explainer) inheritance(id names.ID) (kind StepKind, next string, at ast.Place) {
	st := x.cursor.local
	s := st.Section(id)
	parent := st.ParentOf(id, s)
	switch {
	case parent == 0 && s.ParentLine == nil:
		return Ends, "", s.Header.Place()
	case parent == 0:
		return Ends, "", s.ParentLine.Place()
	case s.Parent == 0:
		return InheritsDefault, st.Names.Sections.Text(parent), x.cursor.defaultParentValue().Place()
	}
	return Inherits, st.Names.Sections.Text(parent), s.ParentLine.Place()
}

// history follows an entry back through those that it extended or replaced.
func (x explainer) history(owner names.ID, e *entry.Entry) (parts, overridden []Assignment) {
	inValue := true // e is still a part of the value, and not an overridden assignment
	for in := owner; e != nil && (inValue || in == owner); e = e.Previous() {
		items := e.Items()
		extends := e.Appends() && e.Previous() != nil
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

// hidden returns the assignments in the section's ancestors that the hop's own entry hides.
func (x explainer) hidden(h store.Hop) (hidden []Assignment) {
	st := x.cursor.local
	seen := map[names.ID]bool{h.Section: true}
	for e := h.Entry; e != nil && e.Appends(); e = e.Previous() {
		current := st.Section(e.CopiedFrom()).Find(h.Key)
		if current != nil && e.Previous() != nil && *current == *e.Previous() {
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
	st := x.cursor.local
	a := Assignment{
		Section: st.Names.Sections.Text(in), Key: st.Names.Keys.Text(e.Key), Items: slices.Clone(items),
		Appends: e.Appends(), Quoted: e.Quoted(), Author: e.Author(), Place: e.Place(),
	}
	layer, request := st.RequestOf(e.File())
	if layer != nil && !e.AfterLoad() {
		a.Layer = layer.Name
	}
	for ; request != nil && request.Includer != nil; request = request.Includer {
		a.IncludedBy = append(a.IncludedBy, request.At)
	}
	return a
}
