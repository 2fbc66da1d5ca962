package state

import (
	"github.com/cfgtool/cfgtool/objects/internal/form"
	"github.com/cfgtool/cfgtool/objects/internal/journal"
	"github.com/cfgtool/cfgtool/objects/internal/tree"
)

// A Position is what an item is in, and how.
type Position struct {
	In tree.Slot
	Tie
}

// A Tie is how an item is in another. The zero Tie is that of a child.
type Tie struct {
	// Held is whether the item is one of the contents. Owner is then where it goes when it is taken out.
	// An owner keeps nothing alive while its item is held, and may itself be deleted.
	Held  bool
	Owner tree.Ref
	// Fixture is whether the item was made as a part of a stack, a liquid or a bundle, and has not moved since.
	// It goes when that merges or dissolves, whereas all else is passed on.
	Fixture bool
}

// Position returns the item's position.
func (s *State) Position(slot tree.Slot) Position {
	return Position{s.Tree.In(slot), s.extra(slot).Tie}
}

// Holder returns what holds the item, or None.
func (s *State) Holder(slot tree.Slot) tree.Slot {
	if s.extra(slot).Held {
		return s.Tree.In(slot)
	}
	return tree.None
}

// Owner returns what the item is in when nothing holds it. If the owner of a held item has been deleted,
// or has come to be inside the item, that is the holder's home.
func (s *State) Owner(slot tree.Slot) tree.Slot {
	tie := s.extra(slot).Tie
	switch {
	case !tie.Held:
		return s.Tree.In(slot)
	case s.Tree.Alive(tie.Owner) && !s.Tree.Within(tie.Owner.Slot, slot):
		return tie.Owner.Slot
	}
	return s.Home(slot)
}

// Home returns the parent for an item that is made inside this one: the nearest context that is not held.
func (s *State) Home(slot tree.Slot) tree.Slot {
	for !s.givens[slot].Context || s.extra(slot).Held {
		slot = s.Tree.In(slot)
	}
	return slot
}

// Beside returns the parent for an item that is made where this one is.
func (s *State) Beside(slot tree.Slot) tree.Slot {
	if s.extra(slot).Held {
		return s.Home(slot)
	}
	return s.Tree.In(slot)
}

// Hold puts an item in a holder, or with None takes it out. Its owner stays.
func (s *State) Hold(slot, holder tree.Slot) {
	old := s.Position(slot)
	switch {
	case holder == s.Holder(slot):
	case holder == tree.None:
		s.Move(slot, Position{In: s.Owner(slot)})
	case old.Held:
		s.Move(slot, Position{holder, Tie{Held: true, Owner: old.Owner}})
	default:
		s.Move(slot, Position{holder, Tie{Held: true, Owner: s.Tree.Ref(old.In)}})
	}
}

// Move gives an item a position.
func (s *State) Move(slot tree.Slot, to Position) {
	if to == s.Position(slot) {
		return
	}
	if s.Tree.In(slot) != to.In || !to.Held {
		s.unsettle(s.Holder(slot))
	}
	old := s.swapPosition(slot, to)
	if s.Journal.Recording {
		s.record(slot, &otherPosition{s, old})
	}
}

func (s *State) unsettle(holder tree.Slot) {
	if s.givens[holder].Collection == form.Bundle {
		s.Unsettled = append(s.Unsettled, s.Tree.Ref(holder))
	}
}

func (s *State) putTie(slot tree.Slot, tie Tie) {
	if s.HasExtra(slot) || tie != (Tie{}) {
		s.ownExtra(slot).Tie = tie
	}
}

func (s *State) swapPosition(slot tree.Slot, to Position) (old Position) {
	old, oldHolder := s.Position(slot), s.Holder(slot)
	s.leaveHolder(slot)
	if to.In != old.In {
		s.Tree.Move(slot, to.In, s.Settings(slot).Priority)
	}
	s.putTie(slot, to.Tie)
	s.enterHolder(slot)
	s.noteMove(slot, oldHolder)
	s.Log.rearranged(s.Tree.Ref(slot))
	return old
}

func (s *State) noteMove(slot, oldHolder tree.Slot) {
	s.note(slot, Moved)
	if holder := s.Holder(slot); holder != oldHolder {
		s.note(oldHolder, Refilled)
		s.note(holder, Refilled)
	}
}

type otherPosition struct {
	state *State
	Position
}

func (o *otherPosition) Flip(e *journal.Entry, _ bool) {
	o.Position = o.state.swapPosition(tree.Slot(e.Slot), o.Position)
}
