package collection

import (
	"slices"

	"github.com/cfgtool/cfgtool/objects/internal/deep"
	"github.com/cfgtool/cfgtool/objects/internal/fault"
	"github.com/cfgtool/cfgtool/objects/internal/spec"
	"github.com/cfgtool/cfgtool/objects/internal/state"
	"github.com/cfgtool/cfgtool/objects/internal/tree"
)

// canMerge reports whether two items of one kind can merge with nothing lost:
// they have equal components, and the game has not given them different behaviours.
func (r *Rules) canMerge(a, b tree.Slot) bool {
	table := r.Columns.TableOf(a)
	if table != r.Columns.TableOf(b) {
		return false
	}
	written := r.Record(a).Written | r.Record(b).Written
	if written&spec.BehaviorList != 0 && !slices.Equal(r.Settings(a).Behaviors, r.Settings(b).Behaviors) {
		return false
	}
	rowA := r.Columns.RowOf(a)
	rowB := r.Columns.RowOf(b)
	for _, component := range table.Components {
		if !deep.Equal(table.Column(component).At(rowA), table.Column(component).At(rowB)) {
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
	parts, err := mergeParts(r.Parts(into), r.Parts(slot))
	if err != nil {
		return err
	}
	r.deleteInto(slot, into)
	r.SetParts(into, parts)
	return nil
}

// divide returns a quantity of a stack or a liquid, and the rest. Unless taking, it may be more than there is.
func (r *Rules) divide(slot tree.Slot, quantity float64, taking bool) (taken, left []state.Part, err error) {
	kind := r.Spec(slot).Collection
	if !kind.HasQuantity() {
		const why = "%s has no quantity, as it is neither a stack nor a liquid"
		return nil, nil, fault.New(fault.ErrRefused, why, r.Path(slot))
	}
	wanted, err := kind.CheckQuantity(quantity)
	if err != nil {
		return nil, nil, err
	}
	available := state.TotalAmount(r.Parts(slot))
	if quantity == available.Float() { // A float cannot express every large amount.
		wanted = available
	}
	if taking && wanted > available {
		const why = "%s has only %v, which is less than %v"
		return nil, nil, fault.New(fault.ErrRefused, why, r.Path(slot), available, wanted)
	}
	taken, left = splitParts(r.Parts(slot), wanted)
	return taken, left, nil
}

// Add makes more of a stack or a liquid.
func (r *Rules) Add(slot tree.Slot, quantity float64) error {
	more, _, err := r.divide(slot, quantity, false)
	if err != nil || len(more) == 0 {
		return err
	}
	parts, err := mergeParts(r.Parts(slot), more)
	if err != nil {
		return err
	}
	r.SetParts(slot, parts)
	return r.CheckLoad(slot)
}

// Remove deletes some of a stack or a liquid.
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
	case r.Spec(slot).Collection == spec.Liquid:
		const why = "%s is a liquid, and needs a container; use Transfer"
		return tree.None, fault.New(fault.ErrRefused, why, r.Path(slot))
	case len(taken) == 0 || len(left) == 0:
		const why = "splitting %v off %s would leave one stack empty"
		return tree.None, fault.New(fault.ErrRefused, why, quantity, r.Path(slot))
	}
	return r.split(slot, r.SiblingParent(slot), taken, left), nil
}

// split makes an item with the record and the components of another.
func (r *Rules) split(slot, parent tree.Slot, taken, left []state.Part) tree.Slot {
	record := r.Record(slot)
	table := r.Columns.TableOf(slot)
	piece, row := r.Create(parent, record.Prototype.ID.Name, record.Prototype, table)
	for _, col := range table.Columns {
		col.Set(row, col.Get(r.Columns.RowOf(slot)))
	}
	record.Parts = taken
	record.LeakRemainder = 0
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
	piece := slot
	from := r.Holder(slot)
	if len(left) > 0 {
		piece = r.split(slot, r.EnclosingContext(to), taken, left)
	}
	if r.Spec(to).Collection == r.Spec(piece).Collection {
		return r.stackUnits(piece, to, from)
	}
	return r.move(piece, to, from)
}

// stackUnits is StackOn where one of the two is a stack or a liquid.
func (r *Rules) stackUnits(slot, onto, from tree.Slot) (tree.Slot, error) {
	a := r.Spec(slot)
	b := r.Spec(onto)
	holder := r.Holder(onto)
	switch {
	case a.Collection == spec.Liquid && b.Collection == spec.Liquid:
		return r.move(slot, holder, from)
	case a.Collection != b.Collection || a.Kind != b.Kind:
		return tree.None, notAccepted("%s and %s are of different kinds", a.ID.Name, r.Path(onto))
	case !r.canMerge(slot, onto):
		return tree.None, r.cannotMerge(slot, onto)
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

func (r *Rules) cannotMerge(slot, other tree.Slot) error {
	const why = "%s and %s do not merge, as their components or behaviours differ"
	return notAccepted(why, r.Spec(slot).ID.Name, r.Path(other))
}
