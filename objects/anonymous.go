package objects

// merge adds one anonymous item to another, and deletes it. It returns the other, or what replaces that.
func (w *World) merge(s, into slot) (slot, error) {
	if err := w.checkOutside(into, s); err != nil {
		return none, err
	}
	parts, err := blend(w.nodes[into].stuff.parts, w.nodes[s].stuff.parts)
	if err != nil {
		return none, err
	}
	holder, parent := w.holder(into), w.nodes[into].parent
	// What comes from elsewhere must not be deleted with a shop that the other was only made in.
	endangers := holder != none && !w.hasChildren(into) && parent != w.nodes[s].parent && !w.dependsOn(holder, parent) && !w.dependsOn(w.nodes[s].parent, parent)
	switch w.destroy(s); {
	case len(parts) > 1 && w.nodes[into].form != mixture:
		return w.replace(into, w.create(w.home(holder), mixture, w.tableOf(nil)), parts), nil
	case endangers:
		return w.replace(into, w.duplicate(into, w.home(holder)), parts), nil
	}
	w.setParts(into, parts)
	return into, nil
}

// replace puts a new stack or liquid, of the given parts, in the place of an old one.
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
	piece := w.duplicate(s, parent)
	w.setParts(piece, taken)
	w.setParts(s, left)
	return piece
}

// duplicate makes an item with the form and the components of another.
func (w *World) duplicate(s, parent slot) slot {
	source := w.nodes[s]
	piece := w.create(parent, source.form, source.table)
	for _, c := range source.table.columns {
		c.copyRow(int(w.nodes[piece].row), c, int(source.row))
		c.unshare(int(w.nodes[piece].row))
	}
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
		if len(left) > 0 || !w.hasChildren(it.slot) && !w.dependsOn(to.slot, it.node().parent) { // all of it must outlive its shop, as a part would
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
	} else if holder := w.holder(onto); holder != none {
		return w.move(s, holder)
	} else if _, err := w.merge(s, onto); err != nil {
		return none, err
	}
	w.settle()
	return onto, w.checkLoad(onto)
}
