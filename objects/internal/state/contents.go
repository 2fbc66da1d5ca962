package state

import (
	"cmp"
	"slices"

	"github.com/cfgtool/cfgtool/objects/internal/amount"
	"github.com/cfgtool/cfgtool/objects/internal/spec"
	"github.com/cfgtool/cfgtool/objects/internal/tree"
)

// A contentsIndex is what a holder caches about its contents. It follows from those, so it is never recorded or saved.
type contentsIndex struct {
	count  int32
	liquid tree.Slot              // the one liquid among them
	load   amount.Load            // at every depth
	stacks map[string]*stackGroup // by kind
}

// Count returns how many items a holder has.
func (s *State) Count(holder tree.Slot) int { return int(s.extra(holder).count) }

// ContentsLoad returns the load of a holder's contents, and of theirs.
func (s *State) ContentsLoad(holder tree.Slot) amount.Load { return s.extra(holder).load }

// Liquid returns the liquid in a holder, or None.
func (s *State) Liquid(holder tree.Slot) tree.Slot { return s.extra(holder).liquid }

// Parts returns how much there is of a stack or a liquid.
func (s *State) Parts(slot tree.Slot) []Part { return s.extra(slot).Parts }

// Contents returns the items that one holds, in order of creation.
func (s *State) Contents(slot tree.Slot) []tree.Slot {
	if s.Count(slot) == 0 {
		return nil
	}
	contents := s.Tree.AppendMembers(nil, slot)
	if len(contents) > s.Count(slot) {
		contents = slices.DeleteFunc(contents, func(member tree.Slot) bool { return !s.isHeld(member) })
	}
	entries := s.Tree.Entries
	slices.SortFunc(contents, func(a, b tree.Slot) int { return cmp.Compare(entries[a].Serial, entries[b].Serial) })
	return contents
}

// Children returns the items that are in one and are not held, by priority and then in order of creation.
func (s *State) Children(slot tree.Slot) []tree.Slot {
	members := s.Tree.AppendMembers(nil, slot)
	if s.Count(slot) == 0 {
		return members
	}
	return slices.DeleteFunc(members, s.isHeld)
}

func (s *State) isHeld(slot tree.Slot) bool { return s.extra(slot).Held }

// OwnLoad returns the item's load without its contents.
func (s *State) OwnLoad(slot tree.Slot) amount.Load {
	if s.prototypes[slot].Collection.HasQuantity() {
		return loadOf(s.Parts(slot))
	}
	return s.Settings(slot).Unit
}

// Load returns the load of an item with this record, without its contents.
func (r *Record) Load() amount.Load {
	if r.Prototype.Collection.HasQuantity() {
		return loadOf(r.Parts)
	}
	return r.settings().Unit
}

func loadOf(parts []Part) (own amount.Load) {
	for _, part := range parts {
		for measure, more := range part.Load() {
			own[measure] = min(own[measure]+more, amount.OverMax)
		}
	}
	return own
}

// TotalLoad returns the item's load with its contents.
func (s *State) TotalLoad(slot tree.Slot) amount.Load {
	return s.OwnLoad(slot).Plus(s.ContentsLoad(slot))
}

// addLoad adds to the load of a holder, and of all that enclose it.
func (s *State) addLoad(holder tree.Slot, by amount.Load) {
	for ; holder != tree.None && by != (amount.Load{}); holder = s.Holder(holder) {
		e := s.ownExtra(holder)
		e.load = e.load.Plus(by)
	}
}

// enterHolder adds an item to the holdings of its holder, if it has one.
func (s *State) enterHolder(slot tree.Slot) {
	if holder := s.Holder(slot); holder != tree.None {
		s.addContent(holder, slot, s.Spec(slot))
		s.addLoad(holder, s.TotalLoad(slot))
	}
}

func (s *State) leaveHolder(slot tree.Slot) {
	if holder := s.Holder(slot); holder != tree.None {
		s.removeContent(holder, slot, s.Spec(slot))
		s.addLoad(holder, amount.Load{}.Minus(s.TotalLoad(slot)))
	}
}

func (s *State) addContent(holder, slot tree.Slot, itemSpec *spec.Spec) {
	index := &s.ownExtra(holder).contentsIndex
	index.count++
	switch itemSpec.Collection {
	case spec.Liquid:
		index.liquid = slot
	case spec.Stack:
		s.addStack(index, slot, itemSpec.Kind)
	}
}

func (s *State) removeContent(holder, slot tree.Slot, itemSpec *spec.Spec) {
	index := &s.ownExtra(holder).contentsIndex
	index.count--
	switch itemSpec.Collection {
	case spec.Liquid:
		index.liquid = tree.None
	case spec.Stack:
		s.removeStack(index, slot, itemSpec.Kind)
	}
}
