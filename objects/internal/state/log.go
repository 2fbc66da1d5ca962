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

// A Transition is an item's way from one set of components to another, for hooks. A nil table is that of no item.
type Transition struct {
	tree.Ref
	From, To *column.Table
}

// A Log collects what has changed, for those who have asked.
type Log struct {
	// Rearrangements counts the changes after which a pass may no longer reach an item.
	Rearrangements int
	// Passes is the number of passes in progress. Meanwhile Moves collects the items that move.
	Passes int
	Moves  []tree.Ref

	on          bool // either of the next two
	takesNotes  bool
	watching    bool
	notes       []Note
	summarised  int // how many notes there were after the last summary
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
	s.Log.takesNotes, s.Log.on, s.Columns.Written = on, on || s.Log.watching, nil
	if !on {
		s.Log.notes = nil
		return
	}
	s.Columns.Written = func(slots []tree.Slot) {
		for _, slot := range slots {
			s.note(slot, Written)
		}
	}
}

func (s *State) note(slot tree.Slot, what What) {
	if s.Log.takesNotes && slot != tree.None {
		s.Log.notes = append(s.Log.notes, Note{s.Tree.Ref(slot), what})
	}
}

// Mark returns how many notes there are, for [Log.Truncate].
func (l *Log) Mark() int { return len(l.notes) }

// Truncate drops the notes since a mark.
func (l *Log) Truncate(mark int) { l.notes = l.notes[:min(mark, len(l.notes))] }

// Summary returns one note for each item, in the order in which they first changed, and starts afresh.
// Created and Deleted come alone, and an item with both is left out.
func (l *Log) Summary() []Note {
	var summary []Note
	at := map[uint64]int{}
	for _, n := range l.notes {
		if i, seen := at[n.Serial]; seen {
			summary[i].What |= n.What
		} else {
			at[n.Serial], summary = len(summary), append(summary, n)
		}
	}
	for i, n := range summary {
		if existence := n.What & (Created | Deleted); existence != 0 {
			summary[i].What = existence
		}
	}
	l.notes, l.summarised = l.notes[:0], 0
	return slices.DeleteFunc(summary, func(n Note) bool { return n.What == Created|Deleted })
}

// Watch starts to collect transitions.
func (l *Log) Watch() { l.watching, l.on = true, true }

func (s *State) logTables(slot tree.Slot, from, to *column.Table) {
	if s.Log.watching {
		s.Log.transitions = append(s.Log.transitions, Transition{s.Tree.Ref(slot), from, to})
	}
}

// Transitions stops watching, and returns each item's way from its first table to its last.
func (l *Log) Transitions() (net []Transition) {
	at := map[uint64]int{}
	for _, t := range l.transitions {
		isNewRoot := t.Slot == tree.Root && t.From == nil
		if i, seen := at[t.Serial]; seen && !isNewRoot {
			net[i].To = t.To
		} else {
			at[t.Serial], net = len(net), append(net, t)
		}
	}
	l.watching, l.on, l.transitions = false, l.takesNotes, nil
	return net
}

// Quietly calls run, which flips changes back and forth, and takes no notes meanwhile.
// Run may call aloud for changes that do count.
func (l *Log) Quietly(run func(aloud func(func()))) {
	takesNotes := l.takesNotes
	defer func() { l.takesNotes = takesNotes }()
	l.takesNotes = false
	run(func(changes func()) {
		defer func() { l.takesNotes = false }()
		l.takesNotes = takesNotes
		changes()
	})
}
