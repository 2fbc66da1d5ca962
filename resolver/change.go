package resolver

import (
	"cmp"
	"sync/atomic"
)

type operation uint8

const (
	runFunction operation = iota
	editAlias             // a function too; text is the alias
	setKey
	appendToKey
	unsetKey
	clearWholeSection
	createSection // text is the header
	linkParent    // text is the parent; without a section, the default parent
)

// A change is one write, in a form that can be made again after a reload.
type change struct {
	op      operation
	syntax  syntax
	key     id
	in      id // the section, if its name had an id
	section string
	text    string
	do      func(*Cursor) error
	met     *circumstances // nil for the operations that depend on nothing
}

// circumstances are what a change met when it was first made. They tell which others it depends on.
type circumstances struct {
	parents [2]string // the one that it took from the section, and the one that it gave
	deleted bool      // a clear did more than empty the section
	lineage []string  // of the section of an append, unless it is very long
	// saved is the list that an append led to, once that has been saved. A
	// file may then hold the new items, so the append must not be made again.
	saved atomic.Pointer[entry]
}

const longLineage = 32

// meet notes the circumstances of a change that is about to be made.
func (ch *change) meet(c *Cursor) {
	if ch.op < appendToKey || ch.op == unsetKey {
		return
	}
	s := c.Section(ch.section)
	ch.met = &circumstances{parents: [2]string{s.Parent()}}
	switch ch.op {
	case appendToKey:
		for ancestor := range s.Lineage() {
			if ch.met.lineage = append(ch.met.lineage, ancestor.name); len(ch.met.lineage) > longLineage {
				ch.met.lineage = nil
				break
			}
		}
	case clearWholeSection:
		ch.met.deleted = !c.own.protects(s.id) || s.id == 0
	case createSection:
		if s.Exists() { // it keeps its parent, also when this is made again
			ch.text = ch.section
		}
		ch.met.parents[1] = ch.text[min(len(ch.section)+1, len(ch.text)):]
	case linkParent:
		if ch.met.parents[1] = ch.text; ch.section == "" {
			ch.met.parents[0] = c.DefaultParent()
		}
	}
}

func (ch *change) apply(c *Cursor) error {
	switch ch.op {
	case runFunction, editAlias:
		return ch.do(c)
	case createSection:
		if !c.Section(ch.section).Exists() { // or the parent that the header names would be made for nothing
			c.open(ch.text)
		}
	case linkParent:
		c.link(ch.section, ch.text)
	case clearWholeSection:
		c.clearSection(c.config.sections.id(ch.section))
	case unsetKey:
		c.clearKey(cmp.Or(ch.in, c.config.sections.id(ch.section)), ch.key)
	case setKey:
		var e entry
		c.initEntry(&e, ch.key, ch.text, ch.syntax)
		c.assign(ch.target(c), &e)
	case appendToKey:
		return ch.append(c)
	}
	return nil
}

func (ch *change) target(c *Cursor) id {
	if ch.in != 0 {
		return ch.in
	}
	return c.config.sections.intern(ch.section)
}

func (ch *change) append(c *Cursor) error {
	if saved := ch.savedList(); saved != nil {
		e := *saved
		e.ownOrigin()
		e.from.appended, e.from.previous, e.from.copiedFrom = false, nil, 0
		c.assign(ch.target(c), &e)
		return nil
	}
	var e entry
	if c.initEntry(&e, ch.key, ch.text, ch.syntax); ch.met != nil {
		e.from.saved = &ch.met.saved
	}
	if refused := c.extend(ch.target(c), &e); refused != nil {
		return refused
	}
	return nil
}

func (ch *change) savedList() *entry {
	if ch.op != appendToKey || ch.met == nil {
		return nil
	}
	return ch.met.saved.Load()
}
