package objects

import "slices"

// MaxParts is the most kinds of liquid that one mixture can have.
const MaxParts = 256

// A portion is how much there is of an anonymous item.
type portion struct {
	parts []part  // never changed in place, as the history shares them; only a mixture has several
	owed  float64 // millionths that should have leaked, but are less than one
}

type part struct {
	form   *form
	amount amount
}

func sum(parts []part) (total amount) {
	for _, p := range parts {
		total += p.amount
	}
	return total
}

func (p *portion) swap(w *World, s slot) {
	st, before := w.stuffOf(s), w.nodes[s].ownLoad()
	st.portion, *p = *p, st.portion
	if w.burden(st.holder, w.nodes[s].ownLoad().minus(before)); sum(st.parts) != sum(p.parts) {
		w.note(s, Counted)
	}
}

// setParts changes how much there is of an item. With none, it disappears.
func (w *World) setParts(s slot, parts []part) {
	if len(parts) == 0 {
		w.destroy(s)
	} else {
		w.change(s, &portion{parts, w.nodes[s].readStuff().owed})
	}
}

// share returns parts in the same proportions that add up to exactly total, and what is left of the old ones without them.
func share(parts []part, total amount) (taken, left []part) {
	var running, given amount
	whole := sum(parts)
	for _, p := range parts {
		running += p.amount
		due := running.scaled(total, whole) - given // rounding the running sum loses nothing overall
		if given += due; due > 0 {
			taken = append(taken, part{p.form, due})
		}
		if p.amount > due {
			left = append(left, part{p.form, p.amount - due})
		}
	}
	return taken, left
}

// blend returns two lists of parts as one, with each kind once.
func blend(parts, more []part) ([]part, error) {
	if sum(parts)+sum(more) > most {
		return nil, fail(ErrLimit, "a quantity cannot be more than %v", most)
	}
	parts = slices.Clone(parts)
	for _, p := range more {
		if i := slices.IndexFunc(parts, func(old part) bool { return old.form.kind == p.form.kind }); i >= 0 {
			parts[i].amount += p.amount
		} else if parts = append(parts, p); len(parts) > MaxParts {
			return nil, fail(ErrLimit, "a mixture cannot have more than %d kinds of liquid", MaxParts)
		}
	}
	return parts, nil
}

// merge adds one anonymous item to another, and deletes it. It returns the other, or the mixture that replaces it.
func (w *World) merge(s, into slot) (slot, error) {
	if err := w.checkOutside(into, s); err != nil {
		return none, err
	}
	parts, err := blend(w.nodes[into].stuff.parts, w.nodes[s].stuff.parts)
	if err != nil {
		return none, err
	}
	if w.destroy(s); len(parts) > 1 && w.nodes[into].form != mixture {
		holder := w.holder(into)
		return w.replace(into, w.create(w.home(holder), mixture, w.tableOf(nil)), parts), nil
	}
	w.setParts(into, parts)
	return into, nil
}

// replace puts a new liquid, of the given parts, in the place of an old one.
func (w *World) replace(old, fresh slot, parts []part) slot {
	holder := w.holder(old)
	w.destroy(old)
	w.setParts(fresh, parts)
	w.hold(fresh, holder)
	return fresh
}

// counting is atomically, for an operation on a quantity of an anonymous item.
func (it Item) counting(quantity float64, taking bool, operation func(w *World, taken, left []part) (slot, error)) (Item, error) {
	return it.atomically(func() (slot, error) {
		if !it.Collection().anonymous() {
			return none, fail(ErrRefused, "%s has no quantity, as it is neither a stack nor a liquid", it)
		}
		n := it.node()
		wanted, err := n.form.checkQuantity(quantity)
		if err != nil {
			return none, err
		}
		has := sum(n.stuff.parts)
		if quantity == has.float() { // a float cannot name every large amount
			wanted = has
		} else if taking && wanted > has {
			return none, fail(ErrRefused, "%s has only %v, which is less than %v", it, has, wanted)
		}
		taken, left := share(n.stuff.parts, wanted)
		return operation(it.world, taken, left)
	})
}

func (f *form) checkQuantity(quantity float64) (amount, *failure) {
	a, err := toAmount(quantity)
	if err == nil && f.collection == Stack && a%one != 0 {
		return 0, fail(ErrValue, "%v is not a whole number, as the quantity of a stack must be", quantity)
	}
	return a, err
}

// Add makes more of a stack or a liquid. A mixture keeps its proportions.
func (it Item) Add(quantity float64) error {
	_, err := it.counting(quantity, false, func(w *World, more, _ []part) (slot, error) {
		parts, err := blend(it.node().stuff.parts, more)
		if err != nil {
			return none, err
		}
		w.setParts(it.slot, parts)
		return none, w.checkLoad(it.slot)
	})
	return err
}

// Remove does away with some of a stack or a liquid. It fails if there is not that much. At zero, the item disappears.
func (it Item) Remove(quantity float64) error {
	_, err := it.counting(quantity, true, func(w *World, _, left []part) (slot, error) {
		w.setParts(it.slot, left)
		return none, nil
	})
	return err
}

// RemoveAll does away with a stack or a liquid, and returns how much there was.
func (it Item) RemoveAll() (quantity float64, err error) {
	quantity = it.Quantity()
	if err := it.Remove(quantity); err != nil {
		return 0, err
	}
	return quantity, nil
}

// Split takes some of a stack, but not all, and returns it as a new stack with copies of the components.
// Nothing holds the new stack, since it would merge again at once.
func (it Item) Split(quantity float64) (Item, error) {
	return it.counting(quantity, true, func(w *World, taken, left []part) (slot, error) {
		if it.Collection() == Liquid {
			return none, fail(ErrRefused, "%s is a liquid, and needs a container; use Transfer", it)
		} else if len(taken) == 0 || len(left) == 0 {
			return none, fail(ErrRefused, "splitting %v off %s would leave one stack empty", quantity, it)
		}
		return w.split(it.slot, w.beside(it.slot), taken, left), nil
	})
}

func (w *World) split(s, parent slot, taken, left []part) slot {
	source := w.nodes[s]
	piece := w.create(parent, source.form, source.table)
	for _, c := range source.table.columns {
		c.copyRow(int(w.nodes[piece].row), c, int(source.row))
		c.unshare(int(w.nodes[piece].row))
	}
	w.setParts(piece, taken)
	w.setParts(s, left)
	return piece
}

// Transfer moves some of a stack or a liquid into a container, as [Item.MoveTo]
// does, or onto another stack or liquid, as [Item.StackOn] does.
func (it Item) Transfer(quantity float64, to Item) (Item, error) {
	return it.counting(quantity, true, func(w *World, taken, left []part) (slot, error) {
		switch err := it.checkPartner(to); {
		case err != nil || len(taken) == 0:
			return none, err
		case to == it || to == it.Holder():
			return it.slot, nil
		}
		piece := it.slot
		if len(left) > 0 {
			piece = w.split(it.slot, w.home(to.slot), taken, left)
		}
		if to.Collection().anonymous() && to.Collection() == it.Collection() {
			return w.stackAnonymous(piece, to.slot)
		}
		return w.move(piece, to.slot)
	})
}

func (w *World) stackAnonymous(s, onto slot) (slot, error) {
	a, b := w.nodes[s].form, w.nodes[onto].form
	if a.collection == Liquid && b.collection == Liquid {
		return w.move(s, w.holder(onto))
	} else if a.collection != b.collection || a.kind != b.kind {
		return none, fail(ErrNotAccepted, "%s and %s are of different kinds", a.id, w.path(onto))
	} else if _, err := w.merge(s, onto); err != nil {
		return none, err
	}
	w.settle()
	return onto, w.checkLoad(onto)
}
