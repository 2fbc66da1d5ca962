package collection

import (
	"cmp"
	"slices"

	"github.com/cfgtool/cfgtool/objects/internal/fault"
	"github.com/cfgtool/cfgtool/objects/internal/spec"
	"github.com/cfgtool/cfgtool/objects/internal/state"
	"github.com/cfgtool/cfgtool/objects/internal/tree"
)

var plainBundle = &spec.Prototype{Spec: spec.New("Bundle", spec.Bundle)}

func (r *Rules) isBundle(slot tree.Slot) bool { return r.Spec(slot).Collection == spec.Bundle }

// StackOn joins an item to another, where that one is, and returns what they have become.
func (r *Rules) StackOn(slot, onto tree.Slot) (tree.Slot, error) {
	switch {
	case slot == onto:
		return tree.None, fault.New(fault.ErrCycle, "%s cannot be stacked on itself", r.Path(slot))
	case slot == tree.Root || onto == tree.Root:
		return tree.None, notAccepted("the root cannot be stacked")
	case r.Spec(slot).Collection.HasQuantity() || r.Spec(onto).Collection.HasQuantity():
		return r.stackUnits(slot, onto, r.Holder(slot))
	}
	return r.bundle(slot, onto)
}

func (r *Rules) bundle(slot, onto tree.Slot) (bundle tree.Slot, err error) {
	joining := []tree.Slot{slot}
	if r.isBundle(slot) {
		joining = r.Contents(slot)
	}
	switch {
	case r.isBundle(onto):
		bundle = onto
	case r.isBundle(r.Holder(onto)):
		bundle = r.Holder(onto)
	default:
		bundle, err = r.startBundle(onto, joining)
		if err != nil {
			return tree.None, err
		}
		joining = append(joining, onto)
	}
	if bundle != slot {
		if err := r.checkOutside(bundle, slot); err != nil {
			return tree.None, err
		}
	}
	for _, item := range joining {
		if err := r.checkOutside(bundle, item); err != nil {
			return tree.None, err
		}
		if err := r.checkAccepted(item, bundle); err != nil {
			return tree.None, err
		}
		r.Hold(item, bundle)
	}
	r.DissolveSmallBundles()
	return bundle, r.CheckLoad(bundle)
}

// startBundle makes an empty bundle where an item is, for it and others.
func (r *Rules) startBundle(at tree.Slot, others []tree.Slot) (bundle tree.Slot, err error) {
	section := r.Spec(at).Bundle
	if section.Name == "" {
		section = r.Spec(others[0]).Bundle
	}
	if section.Name == "" {
		bundle, _ = r.Create(r.SiblingParent(at), plainBundle.ID.Name, plainBundle, r.Columns.Tables[0])
	} else {
		bundle, err = r.BuildEmpty(section, r.SiblingParent(at), spec.Bundle)
	}
	if err != nil {
		return tree.None, err
	}
	r.Hold(bundle, r.Holder(at))
	return bundle, r.inferType(bundle, append([]tree.Slot{at}, others...))
}

// inferType gives a bundle without an AcceptList the section of the item that all the others inherit from.
// A mere common ancestor would not do: a sword and an arrow may have one.
func (r *Rules) inferType(bundle tree.Slot, items []tree.Slot) error {
	if len(r.Settings(bundle).Accepts) > 0 {
		return nil
	}
	byAncestors := func(a, b tree.Slot) int { return cmp.Compare(len(r.Spec(a).Lineage), len(r.Spec(b).Lineage)) }
	general := r.Spec(slices.MinFunc(items, byAncestors))
	for _, item := range items {
		if itemSpec := r.Spec(item); !itemSpec.Is(general.Section) {
			const why = "a bundle takes one type, and %s does not inherit from %s; " +
				"for a wider type, use a bundle with an AcceptList"
			return notAccepted(why, itemSpec.ID.Name, general.ID.Name)
		}
	}
	r.Adjust(bundle, spec.AcceptList, func(s *spec.Settings) { s.Accepts = []string{general.Section} })
	return nil
}

// FinishBundle completes a new bundle once it has its contents, and returns it, its only item, or None.
func (r *Rules) FinishBundle(bundle tree.Slot) (tree.Slot, error) {
	if r.Count(bundle) < 2 {
		return r.dissolve(bundle), nil
	}
	return bundle, r.inferType(bundle, r.Contents(bundle))
}

// DissolveSmallBundles dissolves the bundles that have fallen below two items.
func (r *Rules) DissolveSmallBundles() {
	for len(r.ShrunkBundles) > 0 {
		bundle := r.ShrunkBundles[len(r.ShrunkBundles)-1]
		r.ShrunkBundles = r.ShrunkBundles[:len(r.ShrunkBundles)-1]
		if r.Tree.Alive(bundle) && r.Count(bundle.Slot) < 2 {
			r.dissolve(bundle.Slot)
		}
	}
}

// dissolve deletes a bundle of one item or none, and returns the item that takes its place.
func (r *Rules) dissolve(bundle tree.Slot) (last tree.Slot) {
	if r.Count(bundle) > 0 {
		last = r.Contents(bundle)[0]
		if holder := r.Holder(bundle); holder != tree.None {
			r.Hold(last, holder)
		} else {
			r.Move(last, state.Position{In: r.Tree.In(bundle)})
		}
	}
	r.deleteInto(bundle, cmp.Or(last, r.Tree.In(bundle)))
	return last
}
