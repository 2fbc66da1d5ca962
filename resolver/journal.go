package resolver

import "slices"

type operation uint8

const (
	runFunction operation = iota
	setKey
	appendToKey
	unsetKey
	clearWholeSection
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
}

func (ch *change) apply(c *Cursor) error {
	if ch.op == runFunction {
		return ch.do(c)
	}
	in := ch.in
	if in == 0 && (ch.op == setKey || ch.op == appendToKey) {
		in = c.open(ch.section)
	} else if in == 0 {
		in = c.config.sectionID(c.own, ch.section)
	}
	var e entry
	switch ch.op {
	case setKey:
		c.initEntry(&e, ch.key, ch.text, ch.syntax)
		c.assign(in, &e)
	case appendToKey:
		c.initEntry(&e, ch.key, ch.text, ch.syntax)
		if refused := c.extend(in, &e); refused != nil {
			return refused
		}
	case unsetKey:
		c.clearKey(in, ch.key)
	case clearWholeSection:
		c.clearSection(in)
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
	// Going backwards: the sections in which each key is overwritten, or that are cleared, before anything reads them.
	overwritten, wiped := map[id]map[string]operation{}, map[string]bool{}
	kept := len(j.changes)
	for _, ch := range slices.Backward(j.changes) {
		later := overwritten[ch.key][ch.section]
		switch {
		case ch.op == runFunction:
			clear(overwritten)
			clear(wiped)
		case wiped[ch.section] || later == setKey || later == unsetKey && ch.op == unsetKey:
			continue
		case ch.op == clearWholeSection:
			wiped[ch.section] = true
		case ch.op == appendToKey: // it may copy the key from any ancestor
			delete(overwritten, ch.key)
			clear(wiped)
		default:
			if overwritten[ch.key] == nil {
				overwritten[ch.key] = map[string]operation{}
			}
			overwritten[ch.key][ch.section] = ch.op
		}
		kept--
		j.changes[kept] = ch
	}
	j.changes = slices.Delete(j.changes, 0, kept)
	j.settled = len(j.changes)
}
