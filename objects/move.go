package objects

import (
	"slices"
	"strings"
)

// MoveTo puts the item in a container or a bundle, and returns what it is there: itself, or the stack or the
// liquid that it merged into. A liquid that is poured where no liquid is held is gone, and the result is the zero Item.
func (it Item) MoveTo(holder Item) (Item, error) {
	return it.with(holder, func(w *World) (slot, error) { return w.move(it.slot, holder.slot) })
}

// TakeOut leaves the item without a holder. A liquid is then gone.
func (it Item) TakeOut() error {
	_, err := it.atomically(func() (slot, error) {
		if it.Collection() == Liquid {
			it.world.destroy(it.slot)
		} else {
			it.world.hold(it.slot, none)
		}
		return none, nil
	})
	return err
}

// with is atomically, for an operation on two items.
func (it Item) with(other Item, operation func(*World) (slot, error)) (Item, error) {
	return it.atomically(func() (slot, error) {
		if err := it.checkPartner(other); err != nil {
			return none, err
		}
		return operation(it.world)
	})
}

func (it Item) checkPartner(other Item) error {
	if !other.Alive() {
		return ErrDeleted
	} else if other.world != it.world {
		return errOtherWorld
	}
	return nil
}

func (w *World) move(s, holder slot) (slot, error) {
	if w.holder(s) == holder {
		return s, nil
	} else if err := w.checkOutside(holder, s); err != nil {
		return none, err
	} else if w.nodes[s].form.collection == Liquid && !w.nodes[holder].form.holdsLiquid {
		w.destroy(s)
		return none, nil
	}
	return w.put(s, holder)
}

// put puts an item in a holder that does not depend on it, under all the other rules.
func (w *World) put(s, holder slot) (result slot, err error) {
	if err := w.checkAccepted(s, holder); err != nil {
		return none, err
	}
	f := w.nodes[s].form
	if result = w.nodes[holder].readStuff().resident(f); result == none {
		result = s
		w.hold(s, holder)
	} else if result, err = w.merge(s, result); err != nil {
		return none, err
	}
	if f.collection == Liquid {
		if result, err = w.react(result); err != nil {
			return none, err
		}
	}
	w.settle() // a bundle that it left may go, and weigh nothing any more
	return result, w.checkLoad(holder)
}

func (w *World) checkAccepted(s, holder slot) error {
	item, into := w.nodes[s].form, w.nodes[holder].form
	switch {
	case s == root:
		return fail(ErrNotAccepted, "the root cannot be held")
	case item.collection == Liquid && !into.holdsLiquid:
		return fail(ErrNotAccepted, "nothing holds the liquid %s; put it in a container with HoldsLiquid = true", item.id)
	case !into.collection.holds():
		return fail(ErrNotAccepted, "%s holds nothing, as it is neither a container nor a bundle", w.path(holder))
	case into.collection == Bundle && (item.collection.anonymous() || item.collection == Bundle):
		return fail(ErrNotAccepted, "%s is a %v, which the bundle %s cannot take", w.path(s), item.collection, w.path(holder))
	case !w.accepts(into, s):
		return fail(ErrNotAccepted, "%s takes only %s, which %s is not", w.path(holder), strings.Join(into.accepts, " or "), w.nodes[s].id())
	}
	// A bundle must not carry in what its container would refuse.
	if outer := w.holder(holder); into.collection == Bundle && outer != none && !w.nodes[outer].form.takes(into) {
		return w.checkAccepted(s, outer)
	}
	return nil
}

// accepts reports whether a holder's AcceptList has the item, or else each of its parts or of its bundled items.
func (w *World) accepts(holder *form, s slot) bool {
	switch n := &w.nodes[s]; {
	case holder.takes(n.form):
		return true
	case n.form.collection == Bundle:
		return !slices.ContainsFunc(w.contents(s), func(inner slot) bool { return !holder.takes(w.nodes[inner].form) })
	case n.form.collection == Liquid:
		return !slices.ContainsFunc(n.stuff.parts, func(p part) bool { return !holder.takes(p.form) })
	}
	return false
}

func (f *form) takes(item *form) bool {
	return len(f.accepts) == 0 || slices.ContainsFunc(f.accepts, item.is)
}
