package resolver

import (
	"cmp"
	"slices"
)

type operation uint8

const (
	runFunction operation = iota
	setKey
	appendToKey
	unsetKey
	clearWholeSection
	createSection
	linkParent // text is the parent; without a section, the default parent
)

// A change is one write, in a form that can be made again after a reload.
type change struct {
	op      operation
	syntax  syntax
	unlinks bool // a clear removed a header or a parent, which a later clear might leave
	key     id
	in      id // the section, if its name had an id
	section string
	text    string
	do      func(*Cursor) error
}

func (ch *change) apply(c *Cursor) error {
	switch ch.op {
	case runFunction:
		return ch.do(c)
	case createSection:
		c.open(ch.section)
	case linkParent:
		c.link(ch.section, ch.text)
	case clearWholeSection:
		in := c.config.sectionID(c.own, ch.section)
		s := c.own.section(in)
		ch.unlinks = (s.parent != 0 || s.opened != nil) && !c.own.protects(in)
		c.clearSection(in)
	case unsetKey:
		c.clearKey(cmp.Or(ch.in, c.config.sectionID(c.own, ch.section)), ch.key)
	case setKey, appendToKey:
		in := ch.in
		if in == 0 {
			in = c.open(ch.section)
		}
		var e entry
		if c.initEntry(&e, ch.key, ch.text, ch.syntax); ch.op == setKey {
			c.assign(in, &e)
		} else if refused := c.extend(in, &e); refused != nil {
			return refused
		}
	}
	return nil
}

// A journal is the program's writes, oldest first.
type journal struct {
	changes []change
	settled int // how many there were after the last compaction
}

// add records a change. Unless a batch may yet take it back, it can replace the one before.
func (j *journal) add(ch *change, final bool) {
	if n := len(j.changes); n > 0 && final && ch.op == setKey {
		if last := &j.changes[n-1]; last.op == setKey && last.key == ch.key && last.section == ch.section {
			last.text, last.syntax = ch.text, ch.syntax
			return
		}
	}
	j.changes = append(j.changes, *ch)
}

// compact drops the changes that later ones undo, so that a game that writes in each frame uses no more and more memory.
func (j *journal) compact() {
	if len(j.changes) < 2*j.settled+1024 {
		return
	}
	later := laterChanges{map[id]map[string]operation{}, map[string]bool{}, map[string]bool{}}
	kept := len(j.changes)
	for _, ch := range slices.Backward(j.changes) {
		if !later.undo(&ch) {
			later.add(&ch)
			kept--
			j.changes[kept] = ch
		}
	}
	j.changes = slices.Delete(j.changes, 0, kept)
	j.settled = len(j.changes)
}

// laterChanges is what the rest of a journal replaces before anything depends on it.
type laterChanges struct {
	overwritten     map[id]map[string]operation // by key, and then by section
	wiped, relinked map[string]bool
}

func (l laterChanges) undo(ch *change) bool {
	switch ch.op {
	case runFunction:
		return false
	case linkParent:
		return l.relinked[ch.section]
	case createSection, clearWholeSection:
		return l.wiped[ch.section] && !ch.unlinks
	}
	next := l.overwritten[ch.key][ch.section]
	return l.wiped[ch.section] || next == setKey || next == unsetKey && ch.op == unsetKey
}

func (l laterChanges) add(ch *change) {
	if ch.op == appendToKey && l.overwritten[ch.key][ch.section] == unsetKey {
		ch.op = setKey // all that is left of it is that the section exists
	}
	switch ch.op {
	case runFunction:
		clear(l.overwritten)
		clear(l.wiped)
		clear(l.relinked)
	case linkParent:
		l.relinked[ch.section] = true
	case clearWholeSection: // what it does depends on the section's heirs
		l.wiped[ch.section] = true
		clear(l.relinked)
	case appendToKey: // it may copy the key from any ancestor
		delete(l.overwritten, ch.key)
		clear(l.wiped)
		clear(l.relinked)
	case setKey, unsetKey:
		if l.overwritten[ch.key] == nil {
			l.overwritten[ch.key] = map[string]operation{}
		}
		l.overwritten[ch.key][ch.section] = ch.op
	}
}
