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
	section string
	text    string
	do      func(*Cursor) error
}

func (ch *change) apply(c *Cursor) error {
	if ch.op == runFunction {
		return ch.do(c)
	}
	in := c.config.sections.id(ch.section)
	if in == 0 && (ch.op == setKey || ch.op == appendToKey) {
		in = c.open(ch.section)
	}
	switch ch.op {
	case setKey:
		c.assign(in, c.newEntry(ch.key, ch.text, ch.syntax))
	case appendToKey:
		if refused := c.extend(in, c.newEntry(ch.key, ch.text, ch.syntax)); refused != nil {
			return refused
		}
	case unsetKey:
		c.clearKey(c.config.sectionID(c.own, ch.section), ch.key)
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

// compact drops the changes that later ones undo, so that a game that writes in each frame uses no more and more memory.
func (j *journal) compact() {
	n := len(j.changes)
	if n >= 2 { // the commonest case costs nothing
		if last, before := &j.changes[n-1], &j.changes[n-2]; last.op == setKey && before.op == setKey && last.key == before.key && last.section == before.section {
			*before, j.changes = *last, j.changes[:n-1]
		}
	}
	if n < 2*j.settled+1024 {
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
