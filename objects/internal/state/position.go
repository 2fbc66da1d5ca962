package state

import (
	"github.com/cfgtool/cfgtool/objects/internal/journal"
	"github.com/cfgtool/cfgtool/objects/internal/spec"
	"github.com/cfgtool/cfgtool/objects/internal/tree"
)

// A Position is what an item is in, and how.
type Position struct {
	In tree.Slot
	Attachment
}

// An Attachment says how an item is in another. The zero value is that of a child.
type Attachment struct {
	// Held is whether the item is one of the contents. Owner is then where it goes when it is taken out.
	// An owner keeps nothing alive while its item is held, and may itself be deleted.
	Held  bool
	Owner tree.Ref
	// IsBuiltIn is whether the item was made as a part of a stack, a liquid or a bundle, and has not moved since.
	// It goes when that merges or dissolves, whereas all else is passed on.
	IsBuiltIn bool
}

// Position returns the item's position.
func (s *State) Position(slot tree.Slot) Position {
	return Position{s.Tree.In(slot), s.extra(slot).Attachment}
}

// Holder returns what holds the item, or None.
func (s *State) Holder(slot tree.Slot) tree.Slot {
	if s.extra(slot).Held {
		return s.Tree.In(slot)
	}
	return tree.None
}

// Owner returns what the item is in when nothing holds it. If the owner of a held item has been deleted,
// or has come to be inside the item, that is its [State.EnclosingContext].
func (s *State) Owner(slot tree.Slot) tree.Slot {
	attachment := s.extra(slot).Attachment
	switch {
	case !attachment.Held:
		return s.Tree.In(slot)
	case s.Tree.Alive(attachment.Owner) && !s.Tree.Within(attachment.Owner.Slot, slot):
		return attachment.Owner.Slot
	}
	return s.EnclosingContext(slot)
}

// EnclosingContext returns the parent for an item that is made inside this one: the nearest context that is not held.
func (s *State) EnclosingContext(slot tree.Slot) tree.Slot {
	for !s.prototypes[slot].Context || s.extra(slot).Held {
		slot = s.Tree.In(slot)
	}
	return slot
}

// SiblingParent returns the parent for an item that is made where this one is.
func (s *State) SiblingParent(slot tree.Slot) tree.Slot {
	if s.extra(slot).Held {
		return s.EnclosingContext(slot)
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
		s.Move(slot, Position{holder, Attachment{Held: true, Owner: old.Owner}})
	default:
		s.Move(slot, Position{holder, Attachment{Held: true, Owner: s.Tree.Ref(old.In)}})
	}
}

// Move gives an item a position.
func (s *State) Move(slot tree.Slot, to Position) {
	if to == s.Position(slot) {
		return
	}
	if s.Tree.In(slot) != to.In || !to.Held {
		s.noteShrinking(s.Holder(slot))
	}
	old := s.swapPosition(slot, to)
	if s.Journal.Recording {
		s.record(slot, &positionChange{s, old})
	}
}

// noteShrinking notes a holder that is losing an item, if it is a bundle and so may have to be dissolved.
func (s *State) noteShrinking(holder tree.Slot) {
	if s.prototypes[holder].Collection == spec.Bundle {
		s.ShrunkBundles = append(s.ShrunkBundles, s.Tree.Ref(holder))
	}
}

func (s *State) putAttachment(slot tree.Slot, attachment Attachment) {
	if s.HasExtra(slot) || attachment != (Attachment{}) {
		s.ownExtra(slot).Attachment = attachment
	}
}

func (s *State) swapPosition(slot tree.Slot, to Position) (old Position) {
	old = s.Position(slot)
	oldHolder := s.Holder(slot)
	s.leaveHolder(slot)
	if to.In != old.In {
		s.Tree.Move(slot, to.In, s.Settings(slot).Priority)
	}
	s.putAttachment(slot, to.Attachment)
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

// A positionChange is the journal's entry for a move.
type positionChange struct {
	state *State
	Position
}

func (c *positionChange) Flip(e *journal.Entry, _ bool) {
	c.Position = c.state.swapPosition(tree.Slot(e.Slot), c.Position)
}
