package state

import (
	"cmp"
	"slices"

	"github.com/cfgtool/cfgtool/objects/internal/amount"
	"github.com/cfgtool/cfgtool/objects/internal/form"
	"github.com/cfgtool/cfgtool/objects/internal/tree"
)

// holdings are what a holder knows of its contents. They follow from the contents, and so are never recorded or saved.
type holdings struct {
	count  int32
	liquid tree.Slot              // the one liquid among them
	inside amount.Load            // at every depth
	stacks map[string]*stackGroup // by kind
}

// Count returns how many items a holder has.
func (s *State) Count(holder tree.Slot) int { return int(s.extra(holder).count) }

// Inside returns the load of a holder's contents, and of theirs.
func (s *State) Inside(holder tree.Slot) amount.Load { return s.extra(holder).inside }

// Liquid returns the liquid in a holder, or None.
func (s *State) Liquid(holder tree.Slot) tree.Slot { return s.extra(holder).liquid }

// Parts returns how much there is of a stack or a liquid.
func (s *State) Parts(slot tree.Slot) []Part { return s.extra(slot).Parts }

// Members returns the item's contents in order of creation, or else its children by priority.
func (s *State) Members(slot tree.Slot, held bool) []tree.Slot {
	if held && s.Count(slot) == 0 {
		return nil
	}
	members := s.Tree.AppendMembers(nil, slot)
	if count := s.Count(slot); count > 0 && (!held || count < len(members)) {
		members = slices.DeleteFunc(members, func(member tree.Slot) bool { return s.extra(member).Held != held })
	}
	if held {
		slices.SortFunc(members, func(a, b tree.Slot) int { return cmp.Compare(s.Tree.Entries[a].Serial, s.Tree.Entries[b].Serial) })
	}
	return members
}

// OwnLoad returns the item's load without its contents.
func (s *State) OwnLoad(slot tree.Slot) amount.Load {
	if s.givens[slot].Collection.IsAnonymous() {
		return loadOf(s.Parts(slot))
	}
	return s.Settings(slot).Unit
}

// Load returns the load of an item with this record, without its contents.
func (r *Record) Load() amount.Load {
	if r.Given.Collection.IsAnonymous() {
		return loadOf(r.Parts)
	}
	return r.settings().Unit
}

func loadOf(parts []Part) (own amount.Load) {
	for _, p := range parts {
		for measure, more := range p.Load() {
			own[measure] = min(own[measure]+more, amount.TooMuch)
		}
	}
	return own
}

// TotalLoad returns the item's load with its contents.
func (s *State) TotalLoad(slot tree.Slot) amount.Load { return s.OwnLoad(slot).Plus(s.Inside(slot)) }

// burden adds to the load of a holder, and of all that enclose it.
func (s *State) burden(holder tree.Slot, by amount.Load) {
	for ; holder != tree.None && by != (amount.Load{}); holder = s.Holder(holder) {
		e := s.ownExtra(holder)
		e.inside = e.inside.Plus(by)
	}
}

// enterHolder adds an item to the holdings of its holder, if it has one.
func (s *State) enterHolder(slot tree.Slot) {
	if holder := s.Holder(slot); holder != tree.None {
		s.addContent(holder, slot, s.Form(slot))
		s.burden(holder, s.TotalLoad(slot))
	}
}

func (s *State) leaveHolder(slot tree.Slot) {
	if holder := s.Holder(slot); holder != tree.None {
		s.removeContent(holder, slot, s.Form(slot))
		s.burden(holder, amount.Load{}.Minus(s.TotalLoad(slot)))
	}
}

func (s *State) addContent(holder, slot tree.Slot, f *form.Form) {
	index := &s.ownExtra(holder).holdings
	index.count++
	switch f.Collection {
	case form.Liquid:
		index.liquid = slot
	case form.Stack:
		s.addStack(index, slot, f.Kind)
	}
}

func (s *State) removeContent(holder, slot tree.Slot, f *form.Form) {
	index := &s.ownExtra(holder).holdings
	index.count--
	switch f.Collection {
	case form.Liquid:
		index.liquid = tree.None
	case form.Stack:
		s.removeStack(index, slot, f.Kind)
	}
}
