// Package collection has the rules of holding: what a container accepts, and what merges, mixes and bundles.
//
// An operation makes its changes as it goes, and returns an error as soon as one breaks a rule. The caller runs it
// in an attempt, which takes everything back then. That spares each operation a second copy of its logic,
// which would work out beforehand whether it can succeed.
package collection

import (
	"slices"
	"strings"

	"github.com/cfgtool/cfgtool/objects/internal/amount"
	"github.com/cfgtool/cfgtool/objects/internal/fault"
	"github.com/cfgtool/cfgtool/objects/internal/form"
	"github.com/cfgtool/cfgtool/objects/internal/state"
	"github.com/cfgtool/cfgtool/objects/internal/tree"
)

// Rules change the collections of one world.
type Rules struct {
	*state.State
	// Make makes an item that must be a certain collection, without its quantity or contents.
	Make func(section form.Reference, parent tree.Slot, kind form.Collection) (tree.Slot, error)
}

// MoveTo puts an item in a holder, and returns it or what it merged into.
func (r *Rules) MoveTo(slot, holder tree.Slot) (tree.Slot, error) {
	return r.move(slot, holder, r.container(slot))
}

// container returns the nearest holder of an item that is no bundle, as a bundle may go when the item leaves.
func (r *Rules) container(slot tree.Slot) tree.Slot {
	holder := r.Holder(slot)
	if r.isBundle(holder) {
		return r.Holder(holder)
	}
	return holder
}

// move is MoveTo for an item whose load was in the container from until now.
func (r *Rules) move(slot, holder, from tree.Slot) (tree.Slot, error) {
	if r.Holder(slot) == holder {
		return slot, nil
	}
	if err := r.checkOutside(holder, slot); err != nil {
		return tree.None, err
	}
	return r.put(slot, holder, from)
}

// Put is MoveTo for an item that was just made. With no holder, it says why the item needs one.
func (r *Rules) Put(slot, holder tree.Slot) (tree.Slot, error) { return r.put(slot, holder, tree.None) }

func (r *Rules) put(slot, holder, from tree.Slot) (result tree.Slot, err error) {
	if err := r.checkAccepted(slot, holder); err != nil {
		return tree.None, err
	}
	switch resident := r.resident(slot, holder); {
	case resident == tree.None:
		r.Hold(slot, holder)
		result = slot
	case r.Form(slot).Collection == form.Liquid:
		result, err = r.mix(slot, resident)
	default:
		result, err = resident, r.merge(slot, resident)
	}
	if err == nil && r.Form(result).Collection == form.Liquid {
		result, err = r.react(result)
	}
	if err != nil {
		return tree.None, err
	}
	r.Settle() // a bundle that it left may go, and weigh nothing any more
	return result, r.checkGain(holder, from)
}

// resident returns the one among a holder's contents that an item would merge with: the liquid, or the oldest stack.
func (r *Rules) resident(slot, holder tree.Slot) (oldest tree.Slot) {
	switch r.Form(slot).Collection {
	case form.Liquid:
		return r.Liquid(holder)
	case form.Stack:
		for other := range r.SimilarStacks(holder, slot) {
			isOlder := oldest == tree.None || r.Tree.Entries[other].Serial < r.Tree.Entries[oldest].Serial
			if isOlder && r.areAlike(slot, other) {
				oldest = other
			}
		}
	}
	return oldest
}

// TakeOut puts a held item in its owner.
func (r *Rules) TakeOut(slot tree.Slot) error {
	if r.Form(slot).Collection == form.Liquid {
		const why = "%s is a liquid, and needs a container; to be rid of it, use PourAway"
		return fault.New(fault.ErrRefused, why, r.Path(slot))
	}
	r.Hold(slot, tree.None)
	return nil
}

// Attach gives an item another owner.
func (r *Rules) Attach(slot, owner tree.Slot) error {
	if err := r.checkOutside(owner, slot); err != nil {
		return err
	}
	to := state.Position{In: owner}
	if holder := r.Holder(slot); holder != tree.None {
		to = state.Position{In: holder, Tie: state.Tie{Held: true, Owner: r.Tree.Ref(owner)}}
	}
	r.Move(slot, to)
	return nil
}

func (r *Rules) checkOutside(place, item tree.Slot) error {
	if r.Tree.Within(place, item) {
		return fault.New(fault.ErrCycle, "%s would be inside itself, by way of %s", r.Path(item), r.Path(place))
	}
	return nil
}

func refusal(format string, args ...any) error {
	return fault.New(fault.ErrNotAccepted, format, args...)
}

func (r *Rules) checkAccepted(slot, holder tree.Slot) error {
	item, into := r.Form(slot), r.Form(holder)
	switch {
	case slot == tree.Root:
		return refusal("the root cannot be held")
	case item.Collection == form.Liquid && !into.HoldsLiquid:
		return refusal("nothing holds the liquid %s; put it in a container with HoldsLiquid = true", item.ID.Name)
	case !into.Collection.Holds():
		return refusal("%s holds nothing, as it is neither a container nor a bundle", r.Path(holder))
	case into.Collection == form.Bundle && (item.Collection.IsAnonymous() || item.Collection == form.Bundle):
		return refusal("%s is a %v, which the bundle %s cannot take", r.Path(slot), item.Collection, r.Path(holder))
	case !r.accepts(r.Settings(holder), slot):
		accepted := strings.Join(r.Settings(holder).Accepts, " or ")
		return refusal("%s takes only %s, which %s is not", r.Path(holder), accepted, r.Tree.Name(slot).ID())
	}
	// A bundle must not carry in what its container would refuse.
	outer := r.Holder(holder)
	if into.Collection == form.Bundle && outer != tree.None && !r.Settings(outer).Takes(into) {
		return r.checkAccepted(slot, outer)
	}
	return r.CheckUnit(slot)
}

// CheckUnit fails if an item's Weight or Bulk is no amount, which matters once it is held.
func (r *Rules) CheckUnit(slot tree.Slot) error {
	for _, err := range r.Settings(slot).UnitErrors {
		if err != nil {
			return err
		}
	}
	return nil
}

// accepts reports whether a holder's AcceptList has the item, or else each of its parts or of its bundled items.
func (r *Rules) accepts(holder *form.Settings, slot tree.Slot) bool {
	switch f := r.Form(slot); {
	case holder.Takes(f):
		return true
	case f.Collection == form.Bundle:
		refused := func(inner tree.Slot) bool { return !holder.Takes(r.Form(inner)) }
		return !slices.ContainsFunc(r.Members(slot, true), refused)
	case f.Collection == form.Liquid:
		return !slices.ContainsFunc(r.Parts(slot), func(p state.Part) bool { return !holder.Takes(p.Form) })
	}
	return false
}

// CheckLoad checks an item that has gained something, and all that hold it.
func (r *Rules) CheckLoad(slot tree.Slot) error { return r.checkGain(slot, tree.None) }

// checkGain is CheckLoad for something that came from another container. Those that hold both have gained nothing,
// which matters if one is over a limit that was lowered.
func (r *Rules) checkGain(slot, from tree.Slot) error {
	for ; slot != tree.None && r.Tree.Entries[slot].Serial != 0; slot = r.Holder(slot) {
		inside, limit := r.Inside(slot), r.Settings(slot).Limit
		for measure, name := range amount.Names {
			if inside[measure] > limit[measure] && !r.holds(slot, from) {
				const why = "the contents of %s would come to %v, and its Max%s is %v"
				return fault.New(fault.ErrFull, why, r.Path(slot), inside[measure], name, limit[measure])
			}
		}
		if err := r.CheckTotal(slot); err != nil {
			return err
		}
	}
	return nil
}

func (r *Rules) holds(holder, inner tree.Slot) bool {
	for inner != tree.None && inner != holder {
		inner = r.Holder(inner)
	}
	return inner == holder
}

// CheckTotal fails if an item's load is past what an amount can be.
func (r *Rules) CheckTotal(slot tree.Slot) error {
	for measure, total := range r.TotalLoad(slot) {
		if total > amount.Max {
			const why = "the %s of %s would be more than %v"
			return fault.New(fault.ErrLimit, why, amount.Names[measure], r.Path(slot), amount.Max)
		}
	}
	return nil
}

// SetUnit changes the weight or the bulk of an item, or of each unit of a stack or a liquid.
func (r *Rules) SetUnit(slot tree.Slot, measure int, unit amount.Amount) error {
	before, key := r.OwnLoad(slot)[measure], form.UnitKeys[measure]
	r.Adjust(slot, key, func(s *form.Settings) { s.Unit[measure], s.UnitErrors[measure] = unit, nil })
	parts := slices.Clone(r.Parts(slot))
	for i := range parts {
		p := &parts[i]
		p.Unit[measure], p.Surplus[measure], p.Written = unit, 0, p.Written|key
	}
	if !slices.Equal(parts, r.Parts(slot)) {
		r.SetParts(slot, parts)
	}
	if r.OwnLoad(slot)[measure] <= before {
		return nil
	}
	if err := r.CheckTotal(slot); err != nil {
		return err
	}
	return r.CheckLoad(r.Holder(slot))
}

// retire deletes an item that has become a part of another. What was in it goes to the heir, but for its fixtures.
func (r *Rules) retire(slot, heir tree.Slot) {
	r.bequeath(slot, heir)
	r.Destroy(slot)
}

func (r *Rules) bequeath(slot, heir tree.Slot) {
	pending := r.Tree.AppendMembers(nil, slot)
	for len(pending) > 0 {
		member := pending[0]
		pending = pending[1:]
		if r.Position(member).Fixture {
			pending = r.Tree.AppendMembers(pending, member)
		} else if r.Form(member).Collection != form.Liquid {
			r.Move(member, state.Position{In: heir})
		}
	}
}

// MarkFixtures makes all that is in a new stack, liquid or bundle a part of it.
func (r *Rules) MarkFixtures(slot tree.Slot) {
	if !r.Tree.HasMembers(slot) {
		return
	}
	for _, inner := range r.Tree.Select(slot, func(tree.Slot) bool { return true }) {
		position := r.Position(inner)
		position.Fixture = true
		r.Move(inner, position)
	}
}
