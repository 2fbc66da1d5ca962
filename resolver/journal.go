package resolver

import (
	"slices"
	"strings"
)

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

// compact drops the changes that later ones undo, so that a game that writes in each frame does not grow.
func (j *journal) compact() {
	if len(j.changes) < 2*j.settled+1024 {
		return
	}
	later, kept := newSequel(), len(j.changes)
	for _, ch := range slices.Backward(j.changes) {
		if !later.undoes(&ch) {
			kept--
			later.add(&ch, kept)
			j.changes[kept] = ch
		}
	}
	j.changes = slices.Delete(j.changes, 0, kept)
	j.settled = len(j.changes)
}

// A sequel is what the rest of a journal replaces before anything depends on it. It is built backwards.
type sequel struct {
	overwritten map[sectionKey]operation
	aliases     map[string]bool
	created     map[string]bool // with no parent
	wiped       map[string]bool
	// For each section, the position of the next change that deletes it, that replaces its parent, and that clears it.
	deleted, relinked, cleared map[string]int
}

type sectionKey struct {
	section string
	key     id
}

func newSequel() *sequel {
	return &sequel{
		overwritten: map[sectionKey]operation{}, aliases: map[string]bool{}, created: map[string]bool{}, wiped: map[string]bool{},
		deleted: map[string]int{}, relinked: map[string]int{}, cleared: map[string]int{},
	}
}

func (s *sequel) undoes(ch *change) bool {
	switch ch.op {
	case runFunction:
		return false
	case editAlias:
		return s.aliases[ch.text]
	case linkParent:
		return s.undoesLink(ch, s.relinked)
	case createSection:
		return ch.text == ch.section && s.created[ch.section] || s.undoesLink(ch, s.deleted)
	case clearWholeSection:
		return !ch.met.deleted && s.wiped[ch.section] || s.undoesLink(ch, s.deleted)
	}
	next := s.overwritten[sectionKey{ch.section, ch.key}]
	return s.wiped[ch.section] || next == setKey || next == unsetKey && ch.op == unsetKey
}

// undoesLink reports whether the section is among replaced, before a clear depends on which heirs one of its parents has.
func (s *sequel) undoesLink(ch *change, replaced map[string]int) bool {
	until, found := replaced[ch.section]
	return found && !strings.Contains(ch.section, "@") && !slices.ContainsFunc(ch.met.parents[:], func(parent string) bool {
		at, cleared := s.cleared[parent]
		return cleared && at < until || parent != NoParent && strings.Contains(parent, "@") // which makes further links
	})
}

func (s *sequel) add(ch *change, position int) {
	at := sectionKey{ch.section, ch.key}
	if ch.op == appendToKey && s.overwritten[at] == unsetKey {
		ch.op = setKey // all that is left of it is that the section exists
	}
	switch {
	case ch.op == setKey || ch.savedList() != nil:
		s.overwritten[at] = setKey
	case ch.op == unsetKey:
		s.overwritten[at] = unsetKey
	case ch.op == editAlias:
		s.aliases[ch.text] = true
	case ch.op == linkParent:
		s.relinked[ch.section] = position
	case ch.op == createSection: // it gives a parent only to a section that does not exist
		s.created[ch.section] = ch.text == ch.section
		delete(s.deleted, ch.section)
	case ch.op == clearWholeSection:
		if s.wiped[ch.section], s.cleared[ch.section] = true, position; ch.met.deleted {
			s.deleted[ch.section], s.relinked[ch.section] = position, position
		}
	case ch.op == appendToKey && ch.met.lineage != nil: // it may copy the key from any ancestor
		delete(s.relinked, "")
		for _, name := range ch.met.lineage {
			delete(s.overwritten, sectionKey{name, ch.key})
			delete(s.wiped, name)
			delete(s.deleted, name)
			delete(s.relinked, name)
		}
	default:
		*s = *newSequel()
	}
}
