package resolver

import (
	"slices"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/internal/suggest"
)

// An Explanation is a lookup, step by step.
type Explanation struct {
	Section, Key string
	// Value reads on a throwaway copy of the config, so computing it changes nothing.
	Value Value
	Steps []Step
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

func (k StepKind) String() string {
	return [...]string{"inherits", "inherits-default", "refers", "restarts", "finds", "ends"}[k]
}

// A Step is one section in which a lookup looked for a key.
type Step struct {
	Kind         StepKind
	Section, Key string
	Declared     bool   // whether anything declares Section
	Next         string // the section in which the lookup goes on
	// Place is the assignment, or else the line that names the parent.
	Place ast.Place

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
}

// askedID returns the id of a section that is read, which need not exist.
func (c *Cursor) askedID(name string) id {
	if of := c.config.sectionID(c.state(), name); of != 0 {
		return of
	}
	return c.config.sections.intern(name)
}

// Explain looks up a key as a read does, and records each step.
func (s Section) Explain(key string) Explanation {
	c := s.cursor.Trial()
	st := c.own
	asked := Section{c, s.Name(), c.askedID(s.name)}
	var t trail
	keyID := c.config.keys.intern(key)
	x := Explanation{Section: asked.name, Key: key, Value: c.sectionByID(c.askedID(asked.name)).valueOf(keyID, c.config.lookup(st, asked.id, keyID, &t))}
	for _, h := range t.hops {
		x.Steps = append(x.Steps, c.describe(h, asked.id))
	}
	return x
}

func (c *Cursor) describe(h hop, asked id) Step {
	st, names := c.own, &c.config.sections
	s := st.section(h.section)
	step := Step{Section: names.text(h.section), Key: c.config.keys.text(h.key), Declared: s.declared()}
	if e := h.entry; e == nil {
		next := st.parentOf(h.section, s)
		switch step.Next, step.Place = names.text(next), s.linked.place(); {
		case next == 0:
			step.Kind = Ends
			if s.linked == nil {
				step.Place = s.opened.place()
			}
		case s.parent == 0:
			step.Kind, step.Place = InheritsDefault, c.Section(configSection).Value(defaultParentKey).Place()
		}
	} else {
		switch step.Kind, step.Place = Finds, e.place(); {
		case e.form() != reference:
		case e.from.section == 0:
			step.Kind, step.Next = Restarts, names.text(asked)
		default:
			step.Kind, step.Next = Refers, c.referred(e)
		}
		step.Parts, step.Overridden = c.history(h.section, e)
		step.Hidden = c.hidden(h)
	}
	if w := st.setting.wiped.get(h.section); w != nil {
		if e := w.find(h.key); e != nil {
			step.Overridden, step.ClearedBy = append(step.Overridden, c.assignment(h.section, e, e.items())), w.by.place()
		}
	}
	return step
}

// referred returns the section that a reference names.
func (c *Cursor) referred(e *entry) string {
	if e.from.chained {
		return c.config.sections.text(c.config.chainedTarget(c.state(), e))
	}
	return c.config.sections.text(e.from.section)
}

// history follows an entry back through those that it extended or replaced.
func (c *Cursor) history(owner id, e *entry) (parts, overridden []Assignment) {
	inValue := true
	for in := owner; e != nil && (inValue || in == owner); e = e.from.previous {
		items, extends := e.items(), e.from.appended && e.from.previous != nil
		if extends {
			items = items[e.from.previous.count():]
		}
		if inValue {
			parts = append(parts, c.assignment(in, e, items))
		} else {
			overridden = append(overridden, c.assignment(in, e, items))
		}
		if inValue = inValue && extends; e.from.copiedFrom != 0 {
			in = e.from.copiedFrom
		}
	}
	slices.Reverse(parts)
	return parts, overridden
}

func (c *Cursor) hidden(h hop) (hidden []Assignment) {
	seen := map[id]bool{h.section: true}
	for e := h.entry; e != nil && e.from.appended; e = e.from.previous {
		if now := c.own.section(e.from.copiedFrom).find(h.key); now != nil && *now == *e.from.previous {
			seen[e.from.copiedFrom] = true // its list is part of the value
		}
	}
	for of, s := range c.own.lineage(h.section) {
		if e := s.find(h.key); e != nil && !seen[of] {
			seen[of] = true
			hidden = append(hidden, c.assignment(of, e, e.items()))
		}
	}
	return hidden
}

func (c *Cursor) assignment(in id, e *entry, items []string) Assignment {
	a := Assignment{
		Section: c.config.sections.text(in), Key: c.config.keys.text(e.key), Items: slices.Clone(items),
		Appends: e.from.appended, Quoted: e.quoted(), Author: e.from.author, Place: e.place(),
	}
	for f := c.state().setting.requestOf(e.from.file); f != nil && f.Includer != nil; f = f.Includer {
		a.IncludedBy = append(a.IncludedBy, f.At)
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
		b.Nearest = c.config.sectionNames(c.own).NearestBut(b.Undeclared, b.Section).Name
		if b.NearestIsSection = b.Nearest != ""; b.NearestIsSection {
			return b
		}
	}
	b.Nearest = suggest.New(func(yield func(string) bool) {
		for _, s := range c.own.lineage(c.askedID(b.Section)) {
			for e := range s.all() {
				if !yield(c.config.keys.text(e.key)) {
					return
				}
			}
		}
	}).Nearest(b.Key).Name
	return b
}
