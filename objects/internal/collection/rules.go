// Package collection has the rules of holding: what a container accepts, and what merges, mixes and bundles.
//
// An operation makes its changes as it goes, and returns an error as soon as one breaks a rule. The caller runs it
// in an attempt, which takes everything back then. That spares each operation a second copy of its logic,
// which would work out beforehand whether it can succeed.
package collection

import (
	"slices"
	"strings"

	"github.com/cfgtool/cfgtool/objects/internal/fault"
	"github.com/cfgtool/cfgtool/objects/internal/spec"
	"github.com/cfgtool/cfgtool/objects/internal/state"
	"github.com/cfgtool/cfgtool/objects/internal/tree"
)

// Rules change the collections of one world.
type Rules struct {
	*state.State
	// BuildEmpty makes an item that must be a certain collection, without its quantity or contents.
	BuildEmpty func(section spec.Reference, parent tree.Slot, kind spec.Collection) (tree.Slot, error)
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
func (r *Rules) Put(slot, holder tree.Slot) (tree.Slot, error) {
	return r.put(slot, holder, tree.None)
}

func (r *Rules) put(slot, holder, from tree.Slot) (result tree.Slot, err error) {
	if err := r.checkAccepted(slot, holder); err != nil {
		return tree.None, err
	}
	switch resident := r.mergeTarget(slot, holder); {
	case resident == tree.None:
		r.Hold(slot, holder)
		result = slot
	case r.Spec(slot).Collection == spec.Liquid:
		result, err = r.mix(slot, resident)
	default:
		result = resident
		err = r.merge(slot, resident)
	}
	if err == nil && r.Spec(result).Collection == spec.Liquid {
		result, err = r.applyRecipe(result)
	}
	if err != nil {
		return tree.None, err
	}
	r.DissolveSmallBundles() // A bundle that the item has left may dissolve, which takes its weight away.
	return result, r.checkGain(holder, from)
}

// mergeTarget returns the one among a holder's contents that an item would merge with: the liquid, or the oldest stack.
func (r *Rules) mergeTarget(slot, holder tree.Slot) (oldest tree.Slot) {
	switch r.Spec(slot).Collection {
	case spec.Liquid:
		return r.Liquid(holder)
	case spec.Stack:
		for other := range r.SimilarStacks(holder, slot) {
			isOlder := oldest == tree.None || r.Tree.Entries[other].Serial < r.Tree.Entries[oldest].Serial
			if isOlder && r.canMerge(slot, other) {
				oldest = other
			}
		}
	}
	return oldest
}

// TakeOut puts a held item in its owner.
func (r *Rules) TakeOut(slot tree.Slot) error {
	if r.Spec(slot).Collection == spec.Liquid {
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
		to = state.Position{In: holder, Attachment: state.Attachment{Held: true, Owner: r.Tree.Ref(owner)}}
	}
	r.Move(slot, to)
	return nil
}

// checkOutside fails if a place is the item itself, or is inside it.
func (r *Rules) checkOutside(place, item tree.Slot) error {
	if r.Tree.Within(place, item) {
		return fault.New(fault.ErrCycle, "%s would be inside itself, by way of %s", r.Path(item), r.Path(place))
	}
	return nil
}

func notAccepted(format string, args ...any) error {
	return fault.New(fault.ErrNotAccepted, format, args...)
}

func (r *Rules) checkAccepted(slot, holder tree.Slot) error {
	item := r.Spec(slot)
	into := r.Spec(holder)
	switch {
	case slot == tree.Root:
		return notAccepted("the root cannot be held")
	case item.Collection == spec.Liquid && !into.HoldsLiquid:
		return notAccepted("nothing holds the liquid %s; put it in a container with HoldsLiquid = true", item.ID.Name)
	case !into.Collection.HasContents():
		return notAccepted("%s holds nothing, as it is neither a container nor a bundle", r.Path(holder))
	case into.Collection == spec.Bundle && (item.Collection.HasQuantity() || item.Collection == spec.Bundle):
		return notAccepted("%s is a %v, which the bundle %s cannot take", r.Path(slot), item.Collection, r.Path(holder))
	case !r.accepts(r.Settings(holder), slot):
		accepted := strings.Join(r.Settings(holder).Accepts, " or ")
		return notAccepted("%s takes only %s, which %s is not", r.Path(holder), accepted, r.Tree.Name(slot).ID())
	}
	// A bundle must not carry in what its container would refuse.
	outer := r.Holder(holder)
	if into.Collection == spec.Bundle && outer != tree.None && !r.Settings(outer).AcceptsItem(into) {
		return r.checkAccepted(slot, outer)
	}
	return r.CheckUnit(slot)
}

// accepts reports whether a holder's AcceptList has the item, or else each of its parts or of its bundled items.
func (r *Rules) accepts(holder *spec.Settings, slot tree.Slot) bool {
	itemSpec := r.Spec(slot)
	switch {
	case holder.AcceptsItem(itemSpec):
		return true
	case itemSpec.Collection == spec.Bundle:
		refused := func(inner tree.Slot) bool { return !holder.AcceptsItem(r.Spec(inner)) }
		return !slices.ContainsFunc(r.Contents(slot), refused)
	case itemSpec.Collection == spec.Liquid:
		return !slices.ContainsFunc(r.Parts(slot), func(part state.Part) bool { return !holder.AcceptsItem(part.Spec) })
	}
	return false
}

// deleteInto deletes an item that has become a part of another. What the game had put in it goes to the successor.
func (r *Rules) deleteInto(slot, successor tree.Slot) {
	r.handOverMembers(slot, successor)
	r.Destroy(slot)
}

func (r *Rules) handOverMembers(slot, successor tree.Slot) {
	pending := r.Tree.AppendMembers(nil, slot)
	for len(pending) > 0 {
		member := pending[0]
		pending = pending[1:]
		if r.Position(member).IsBuiltIn {
			pending = r.Tree.AppendMembers(pending, member)
		} else if r.Spec(member).Collection != spec.Liquid {
			r.Move(member, state.Position{In: successor})
		}
	}
}

// MarkBuiltIn marks all that is in a new stack, liquid or bundle, so that it goes when that merges or dissolves.
func (r *Rules) MarkBuiltIn(slot tree.Slot) {
	if !r.Tree.HasMembers(slot) {
		return
	}
	for _, inner := range r.Tree.Select(slot, func(tree.Slot) bool { return true }) {
		position := r.Position(inner)
		position.IsBuiltIn = true
		r.Move(inner, position)
	}
}
