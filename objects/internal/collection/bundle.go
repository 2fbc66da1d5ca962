package collection

import (
	"cmp"
	"slices"

	"github.com/cfgtool/cfgtool/objects/internal/fault"
	"github.com/cfgtool/cfgtool/objects/internal/form"
	"github.com/cfgtool/cfgtool/objects/internal/state"
	"github.com/cfgtool/cfgtool/objects/internal/tree"
)

var plainBundle = &form.Given{Form: form.New("Bundle", form.Bundle)}

func (r *Rules) isBundle(slot tree.Slot) bool { return r.Form(slot).Collection == form.Bundle }

// StackOn joins an item to another, where that one is, and returns what they have become.
func (r *Rules) StackOn(slot, onto tree.Slot) (tree.Slot, error) {
	switch {
	case slot == onto:
		return tree.None, fault.New(fault.ErrCycle, "%s cannot be stacked on itself", r.Path(slot))
	case slot == tree.Root || onto == tree.Root:
		return tree.None, refusal("the root cannot be stacked")
	case r.Form(slot).Collection.IsAnonymous() || r.Form(onto).Collection.IsAnonymous():
		return r.stackUnits(slot, onto, r.Holder(slot))
	}
	return r.bundle(slot, onto)
}

func (r *Rules) bundle(slot, onto tree.Slot) (bundle tree.Slot, err error) {
	joining := []tree.Slot{slot}
	if r.isBundle(slot) {
		joining = r.Members(slot, true)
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
		if err := cmp.Or(r.checkOutside(bundle, item), r.checkAccepted(item, bundle)); err != nil {
			return tree.None, err
		}
		r.Hold(item, bundle)
	}
	r.Settle()
	return bundle, r.CheckLoad(bundle)
}

// startBundle makes an empty bundle where an item is, for it and others.
func (r *Rules) startBundle(at tree.Slot, others []tree.Slot) (bundle tree.Slot, err error) {
	section := r.Form(at).Bundle
	if section.Name == "" {
		section = r.Form(others[0]).Bundle
	}
	if section.Name == "" {
		bundle, _ = r.Create(r.Beside(at), plainBundle.ID.Name, plainBundle, r.Columns.Tables[0])
	} else {
		bundle, err = r.Make(section, r.Beside(at), form.Bundle)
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
	general := r.Form(slices.MinFunc(items, func(a, b tree.Slot) int {
		return cmp.Compare(len(r.Form(a).Lineage), len(r.Form(b).Lineage))
	}))
	for _, item := range items {
		if f := r.Form(item); !f.Is(general.Section) {
			const why = "a bundle takes one type, and %s does not inherit from %s; " +
				"for a wider type, use a bundle with an AcceptList"
			return refusal(why, f.ID.Name, general.ID.Name)
		}
	}
	r.Adjust(bundle, form.AcceptList, func(s *form.Settings) { s.Accepts = []string{general.Section} })
	return nil
}

// FinishBundle completes a new bundle once it has its contents, and returns it, its only item, or None.
func (r *Rules) FinishBundle(bundle tree.Slot) (tree.Slot, error) {
	if r.Count(bundle) < 2 {
		return r.dissolve(bundle), nil
	}
	return bundle, r.inferType(bundle, r.Members(bundle, true))
}

// Settle dissolves the bundles that have fallen below two items.
func (r *Rules) Settle() {
	for len(r.Unsettled) > 0 {
		bundle := r.Unsettled[len(r.Unsettled)-1]
		r.Unsettled = r.Unsettled[:len(r.Unsettled)-1]
		if r.Tree.Alive(bundle) && r.Count(bundle.Slot) < 2 {
			r.dissolve(bundle.Slot)
		}
	}
}

// dissolve deletes a bundle of one item or none, and returns the item that takes its place.
func (r *Rules) dissolve(bundle tree.Slot) (last tree.Slot) {
	if r.Count(bundle) > 0 {
		last = r.Members(bundle, true)[0]
		if holder := r.Holder(bundle); holder != tree.None {
			r.Hold(last, holder)
		} else {
			r.Move(last, state.Position{In: r.Tree.In(bundle)})
		}
	}
	r.retire(bundle, cmp.Or(last, r.Tree.In(bundle)))
	return last
}
