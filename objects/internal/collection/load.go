package collection

import (
	"slices"

	"github.com/cfgtool/cfgtool/objects/internal/amount"
	"github.com/cfgtool/cfgtool/objects/internal/fault"
	"github.com/cfgtool/cfgtool/objects/internal/spec"
	"github.com/cfgtool/cfgtool/objects/internal/tree"
)

// CheckUnit fails if an item's Weight or Bulk is no amount, which matters once it is held.
func (r *Rules) CheckUnit(slot tree.Slot) error {
	for _, err := range r.Settings(slot).UnitErrors {
		if err != nil {
			return err
		}
	}
	return nil
}

// CheckLoad checks an item that has gained something, and all that hold it.
func (r *Rules) CheckLoad(slot tree.Slot) error { return r.checkGain(slot, tree.None) }

// checkGain is CheckLoad for something that came from another container. Those that hold both have gained nothing,
// which matters if one is over a limit that was lowered.
func (r *Rules) checkGain(slot, from tree.Slot) error {
	for ; slot != tree.None && r.Tree.Entries[slot].Serial != 0; slot = r.Holder(slot) {
		contentsLoad := r.ContentsLoad(slot)
		limit := r.Settings(slot).Limit
		for measure, name := range amount.Names {
			if contentsLoad[measure] > limit[measure] && !r.encloses(slot, from) {
				const why = "the contents of %s would come to %v, and its Max%s is %v"
				return fault.New(fault.ErrFull, why, r.Path(slot), contentsLoad[measure], name, limit[measure])
			}
		}
		if err := r.CheckTotal(slot); err != nil {
			return err
		}
	}
	return nil
}

// encloses reports whether an item is the holder, or is held by it at any depth.
func (r *Rules) encloses(holder, inner tree.Slot) bool {
	for inner != tree.None && inner != holder {
		inner = r.Holder(inner)
	}
	return inner == holder
}

// CheckTotal fails if an item's load exceeds the largest amount.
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
	before := r.OwnLoad(slot)[measure]
	key := spec.UnitKeys[measure]
	r.Adjust(slot, key, func(s *spec.Settings) {
		s.Unit[measure] = unit
		s.UnitErrors[measure] = nil
	})
	parts := slices.Clone(r.Parts(slot))
	for i := range parts {
		part := &parts[i]
		part.Unit[measure] = unit
		part.Surplus[measure] = 0
		part.Written = part.Written | key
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
