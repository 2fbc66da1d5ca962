package objects

import (
	"cmp"
	"slices"
)

var plainBundle = &form{id: "Bundle", collection: Bundle}

// StackOn joins the item to another, where that one is, and returns what they have become.
//   - Stacks of one kind merge, and so do liquids.
//   - If the other is a bundle or is in one, the item joins that bundle. If the item is a bundle too, all its items do.
//   - Otherwise they make a new bundle, from their BundleSection if they have one.
func (it Item) StackOn(other Item) (Item, error) {
	return it.with(other, func(w *World) (slot, error) {
		switch {
		case it == other:
			return none, fail(ErrCycle, "%s cannot be stacked on itself", it)
		case it.slot == root || other.slot == root:
			return none, fail(ErrNotAccepted, "the root cannot be stacked")
		case it.Collection().anonymous() || other.Collection().anonymous():
			return w.stackAnonymous(it.slot, other.slot)
		}
		return w.bundle(it.slot, other.slot)
	})
}

func (w *World) isBundle(s slot) bool { return w.nodes[s].form.collection == Bundle }

func (w *World) bundle(s, onto slot) (bundle slot, err error) {
	joining := []slot{s}
	if w.isBundle(s) {
		joining = slices.Clone(w.contents(s))
	}
	if w.isBundle(onto) {
		bundle = onto
	} else if w.isBundle(w.holder(onto)) {
		bundle = w.holder(onto)
	} else if bundle, err = w.startBundle(onto, joining); err != nil {
		return none, err
	} else {
		joining = append(joining, onto)
	}
	for _, item := range joining {
		if err := cmp.Or(w.checkOutside(bundle, item), w.checkAccepted(item, bundle)); err != nil {
			return none, err
		}
		w.hold(item, bundle)
	}
	w.settle()
	return bundle, w.checkLoad(bundle)
}

// startBundle makes an empty bundle where an item is, for it and others.
func (w *World) startBundle(at slot, others []slot) (bundle slot, err error) {
	section := cmp.Or(w.nodes[at].form.bundle, w.nodes[others[0]].form.bundle)
	if section.name == "" {
		bundle = w.create(w.beside(at), plainBundle, w.tableOf(nil))
	} else if bundle, err = w.build(order{reference: section, parent: w.beside(at), shell: Bundle}); err != nil {
		return none, err
	}
	w.hold(bundle, w.holder(at))
	return bundle, w.inferType(bundle, append([]slot{at}, others...))
}

// inferType gives a bundle without an AcceptList the section of the item that all the others inherit from.
// A mere common ancestor would not do: a sword and an arrow may have one.
func (w *World) inferType(bundle slot, items []slot) error {
	if len(w.nodes[bundle].form.accepts) > 0 {
		return nil
	}
	general := w.nodes[slices.MinFunc(items, func(a, b slot) int {
		return cmp.Compare(len(w.nodes[a].form.lineage), len(w.nodes[b].form.lineage))
	})].form
	for _, s := range items {
		if f := w.nodes[s].form; !f.is(general.section) {
			return fail(ErrNotAccepted, "a bundle takes one type, and %s does not inherit from %s; for a wider type, use a bundle with an AcceptList", f.id, general.id)
		}
	}
	w.reform(bundle, func(f *form) { f.accepts = []string{general.section} })
	return nil
}

// settle dissolves the bundles that have fallen below two items.
func (w *World) settle() {
	for len(w.unsettled) > 0 {
		bundle := w.unsettled[len(w.unsettled)-1]
		w.unsettled = w.unsettled[:len(w.unsettled)-1]
		if bundle.Alive() && bundle.Count() < 2 {
			w.dissolve(bundle.slot)
		}
	}
}

// dissolve deletes a bundle of one item or none, and returns the item that takes its place.
func (w *World) dissolve(bundle slot) (last slot) {
	if last = w.nodes[bundle].readStuff().contents.last(); last != none {
		w.hold(last, w.holder(bundle))
	}
	w.destroy(bundle)
	return last
}
