package collection

import (
	"slices"

	"github.com/cfgtool/cfgtool/objects/internal/deep"
	"github.com/cfgtool/cfgtool/objects/internal/fault"
	"github.com/cfgtool/cfgtool/objects/internal/form"
	"github.com/cfgtool/cfgtool/objects/internal/state"
	"github.com/cfgtool/cfgtool/objects/internal/tree"
)

// areAlike reports whether two items of one kind can merge with nothing lost:
// they have equal components, and the game has not given them different behaviours.
func (r *Rules) areAlike(a, b tree.Slot) bool {
	t := r.Columns.TableOf(a)
	if t != r.Columns.TableOf(b) {
		return false
	}
	written := r.Record(a).Written | r.Record(b).Written
	if written&form.BehaviorList != 0 && !slices.Equal(r.Settings(a).Behaviors, r.Settings(b).Behaviors) {
		return false
	}
	rowA, rowB := r.Columns.RowOf(a), r.Columns.RowOf(b)
	for _, c := range t.Components {
		if !deep.Equal(t.Column(c).At(rowA), t.Column(c).At(rowB)) {
			return false
		}
	}
	return true
}

// merge adds a stack or a liquid to another, and deletes it.
func (r *Rules) merge(slot, into tree.Slot) error {
	if err := r.checkOutside(into, slot); err != nil {
		return err
	}
	parts, err := blend(r.Parts(into), r.Parts(slot))
	if err != nil {
		return err
	}
	r.retire(slot, into)
	r.SetParts(into, parts)
	return nil
}

// divide returns a quantity of a stack or a liquid, and the rest. Unless taking, it may be more than there is.
func (r *Rules) divide(slot tree.Slot, quantity float64, taking bool) (taken, left []state.Part, err error) {
	kind := r.Form(slot).Collection
	if !kind.IsAnonymous() {
		const why = "%s has no quantity, as it is neither a stack nor a liquid"
		return nil, nil, fault.New(fault.ErrRefused, why, r.Path(slot))
	}
	wanted, err := kind.CheckQuantity(quantity)
	if err != nil {
		return nil, nil, err
	}
	has := state.Sum(r.Parts(slot))
	if quantity == has.Float() { // a float cannot name every large amount
		wanted = has
	}
	if taking && wanted > has {
		return nil, nil, fault.New(fault.ErrRefused, "%s has only %v, which is less than %v", r.Path(slot), has, wanted)
	}
	taken, left = share(r.Parts(slot), wanted)
	return taken, left, nil
}

// Add makes more of a stack or a liquid.
func (r *Rules) Add(slot tree.Slot, quantity float64) error {
	more, _, err := r.divide(slot, quantity, false)
	if err != nil || len(more) == 0 {
		return err
	}
	parts, err := blend(r.Parts(slot), more)
	if err != nil {
		return err
	}
	r.SetParts(slot, parts)
	return r.CheckLoad(slot)
}

// Remove does away with some of a stack or a liquid.
func (r *Rules) Remove(slot tree.Slot, quantity float64) error {
	taken, left, err := r.divide(slot, quantity, true)
	if err == nil && len(taken) > 0 {
		r.SetParts(slot, left)
	}
	return err
}

// Split returns some of a stack as a new one, which nothing holds.
func (r *Rules) Split(slot tree.Slot, quantity float64) (tree.Slot, error) {
	taken, left, err := r.divide(slot, quantity, true)
	switch {
	case err != nil:
		return tree.None, err
	case r.Form(slot).Collection == form.Liquid:
		return tree.None, fault.New(fault.ErrRefused, "%s is a liquid, and needs a container; use Transfer", r.Path(slot))
	case len(taken) == 0 || len(left) == 0:
		const why = "splitting %v off %s would leave one stack empty"
		return tree.None, fault.New(fault.ErrRefused, why, quantity, r.Path(slot))
	}
	return r.split(slot, r.Beside(slot), taken, left), nil
}

// split makes an item with the record and the components of another.
func (r *Rules) split(slot, parent tree.Slot, taken, left []state.Part) tree.Slot {
	record, t := r.Record(slot), r.Columns.TableOf(slot)
	piece, row := r.Create(parent, record.Given.ID.Name, record.Given, t)
	for _, c := range t.Columns {
		c.Set(row, c.Keep(r.Columns.RowOf(slot)))
	}
	record.Parts, record.Owed = taken, 0
	r.SetRecord(piece, record)
	r.SetParts(slot, left)
	return piece
}

// Transfer moves some of a stack or a liquid into a container, or onto another stack or liquid.
func (r *Rules) Transfer(slot tree.Slot, quantity float64, to tree.Slot) (tree.Slot, error) {
	taken, left, err := r.divide(slot, quantity, true)
	switch {
	case err != nil || len(taken) == 0:
		return tree.None, err
	case to == slot || to == r.Holder(slot):
		return slot, nil
	}
	piece, from := slot, r.Holder(slot)
	if len(left) > 0 {
		piece = r.split(slot, r.Home(to), taken, left)
	}
	if r.Form(to).Collection == r.Form(piece).Collection {
		return r.stackUnits(piece, to, from)
	}
	return r.move(piece, to, from)
}

// stackUnits is StackOn where one of the two is a stack or a liquid.
func (r *Rules) stackUnits(slot, onto, from tree.Slot) (tree.Slot, error) {
	a, b, holder := r.Form(slot), r.Form(onto), r.Holder(onto)
	switch {
	case a.Collection == form.Liquid && b.Collection == form.Liquid:
		return r.move(slot, holder, from)
	case a.Collection != b.Collection || a.Kind != b.Kind:
		return tree.None, refusal("%s and %s are of different kinds", a.ID.Name, r.Path(onto))
	case !r.areAlike(slot, onto):
		return tree.None, r.unlike(slot, onto)
	}
	if holder != tree.None {
		if err := r.checkAccepted(slot, holder); err != nil {
			return tree.None, err
		}
	}
	if err := r.merge(slot, onto); err != nil {
		return tree.None, err
	}
	return onto, r.checkGain(onto, from)
}

func (r *Rules) unlike(slot, other tree.Slot) error {
	const why = "%s and %s do not merge, as their components or behaviours differ"
	return refusal(why, r.Form(slot).ID.Name, r.Path(other))
}
