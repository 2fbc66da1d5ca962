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
	liquid tree.Slot   // the one liquid among them
	inside amount.Load // at every depth
	stacks map[string][]tree.Slot
}

// Count returns how many items a holder has.
func (s *State) Count(holder tree.Slot) int { return int(s.extra(holder).count) }

// Inside returns the load of a holder's contents, and of theirs.
func (s *State) Inside(holder tree.Slot) amount.Load { return s.extra(holder).inside }

// Liquid returns the liquid in a holder, or None.
func (s *State) Liquid(holder tree.Slot) tree.Slot { return s.extra(holder).liquid }

// Stacks returns the stacks of one kind in a holder, in no order. There are several if their components differ.
func (s *State) Stacks(holder tree.Slot, kind string) []tree.Slot {
	return s.extra(holder).stacks[kind]
}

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
		s.ownExtra(holder).add(slot, s.Form(slot))
		s.burden(holder, s.TotalLoad(slot))
	}
}

func (s *State) leaveHolder(slot tree.Slot) {
	if holder := s.Holder(slot); holder != tree.None {
		s.rest[holder].extra.remove(slot, s.Form(slot))
		s.burden(holder, amount.Load{}.Minus(s.TotalLoad(slot)))
	}
}

func (h *holdings) add(slot tree.Slot, f *form.Form) {
	h.count++
	switch f.Collection {
	case form.Liquid:
		h.liquid = slot
	case form.Stack:
		if h.stacks == nil {
			h.stacks = map[string][]tree.Slot{}
		}
		h.stacks[f.Kind] = append(h.stacks[f.Kind], slot)
	}
}

func (h *holdings) remove(slot tree.Slot, f *form.Form) {
	h.count--
	switch f.Collection {
	case form.Liquid:
		h.liquid = tree.None
	case form.Stack:
		h.stacks[f.Kind] = slices.DeleteFunc(h.stacks[f.Kind], func(other tree.Slot) bool { return other == slot })
		if len(h.stacks[f.Kind]) == 0 {
			delete(h.stacks, f.Kind)
		}
	}
}

// A Part is one kind of unit in a stack or a liquid. Only a mixture has several.
type Part struct {
	Form   *form.Form
	Amount amount.Amount
	// Unit is the load of one unit. It is that of the form, but for the keys that the game has written.
	Unit    amount.Load
	Written form.Keys
	// Surplus is how much more it weighs than that many units, after a merge with units of another weight.
	Surplus amount.Load
}

// Load returns the weight and the bulk of the whole part.
func (p Part) Load() (l amount.Load) {
	for measure, unit := range p.Unit {
		l[measure] = min(max(unit.Scaled(p.Amount, amount.One)+p.Surplus[measure], 0), amount.TooMuch)
	}
	return l
}

// Sum returns the quantity of all parts.
func Sum(parts []Part) (total amount.Amount) {
	for _, p := range parts {
		total += p.Amount
	}
	return total
}
