package state

import (
	"slices"

	"github.com/cfgtool/cfgtool/objects/internal/column"
	"github.com/cfgtool/cfgtool/objects/internal/tree"
)

// What is a set of ways in which an item has changed. The objects package describes them.
type What uint8

// The ways to change.
const (
	Created What = 1 << iota
	Deleted
	Moved
	Refilled
	Counted
	Recomposed
	Written
	Adjusted
)

// A Note is what happened to an item, for observers.
type Note struct {
	tree.Ref
	What What
}

// A Transition is an item's change from one set of components to another, for hooks.
// From is nil for an item that is created, and To for one that is deleted.
type Transition struct {
	tree.Ref
	From, To *column.Table
}

// A Log collects what has changed, for observers, hooks and passes.
type Log struct {
	// Rearrangements counts the changes after which a pass may no longer reach an item.
	Rearrangements int
	// Passes is the number of passes in progress. Meanwhile Moves collects the items that move.
	Passes int
	Moves  []tree.Ref

	isActive    bool // either of the next two
	takesNotes  bool
	watching    bool // it collects transitions
	muted       bool
	notes       []Note
	summarized  int // how many notes there were after the last summary
	transitions []Transition
}

func (l *Log) rearranged(item tree.Ref) {
	l.Rearrangements++
	if l.Passes > 0 {
		l.Moves = append(l.Moves, item)
	}
}

// TakeNotes starts or stops the notes for observers.
func (s *State) TakeNotes(on bool) {
	s.Log.takesNotes = on
	s.Log.isActive = on || s.Log.watching
	s.Columns.OnWrite = nil
	if !on {
		s.Log.notes = nil
		return
	}
	s.Columns.OnWrite = func(slots []tree.Slot) {
		for _, slot := range slots {
			s.note(slot, Written)
		}
	}
}

func (s *State) note(slot tree.Slot, what What) {
	if s.Log.takesNotes && slot != tree.None {
		s.Log.add(s.Tree.Ref(slot), what)
	}
}

// Mark returns how many notes there are, for [Log.Truncate].
func (l *Log) Mark() int { return len(l.notes) }

// Truncate drops the notes since a mark.
func (l *Log) Truncate(mark int) { l.notes = l.notes[:min(mark, len(l.notes))] }

// TakeSummary returns one note for each item, in the order in which they first changed, and starts afresh.
// Created and Deleted come alone, and an item with both is left out.
func (l *Log) TakeSummary() []Note {
	var summary []Note
	indexes := map[uint64]int{}
	for _, n := range l.notes {
		if i, seen := indexes[n.Serial]; seen {
			summary[i].What |= n.What
		} else {
			indexes[n.Serial] = len(summary)
			summary = append(summary, n)
		}
	}
	for i, n := range summary {
		if existence := n.What & (Created | Deleted); existence != 0 {
			summary[i].What = existence
		}
	}
	l.notes = l.notes[:0]
	l.summarized = 0
	return slices.DeleteFunc(summary, func(n Note) bool { return n.What == Created|Deleted })
}

// Watch starts to collect transitions.
func (l *Log) Watch() {
	l.watching = true
	l.isActive = true
}

func (s *State) logTables(slot tree.Slot, from, to *column.Table) {
	if s.Log.watching {
		s.Log.transitions = append(s.Log.transitions, Transition{s.Tree.Ref(slot), from, to})
	}
}

// TakeTransitions stops watching, and returns one transition for each item, from its first table to its last.
func (l *Log) TakeTransitions() (net []Transition) {
	indexes := map[uint64]int{}
	for _, transition := range l.transitions {
		// A restore takes all components from the root and gives it new ones, which must not cancel out.
		isNewRoot := transition.Slot == tree.Root && transition.From == nil
		if i, seen := indexes[transition.Serial]; seen && !isNewRoot {
			net[i].To = transition.To
		} else {
			indexes[transition.Serial] = len(net)
			net = append(net, transition)
		}
	}
	l.watching = false
	l.isActive = l.takesNotes
	l.transitions = nil
	return net
}

// SetMuted suspends or resumes the notes, for changes that are only flipped back and forth. It returns the old setting.
func (l *Log) SetMuted(muted bool) (old bool) {
	old = l.muted
	l.muted = muted
	return old
}

func (l *Log) add(item tree.Ref, what What) {
	if l.takesNotes && !l.muted {
		l.notes = append(l.notes, Note{item, what})
	}
}
