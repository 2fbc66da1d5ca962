package objects

// create makes an item, and leaves it to the caller to fill its row.
func (w *World) create(parent slot, f *form, t *table) slot {
	s := w.takeSlot()
	siblings := w.familyOf(parent)
	w.serial++
	n := &w.nodes[s]
	n.serial, n.traits, n.parent = w.serial, f.traitsIn(t), parent
	n.row = t.add(s)
	w.adopt(siblings, s)
	if w.history.recording {
		w.history.add(entry{slot: s, existence: true})
		w.note(s, Created)
	}
	return s
}

func (w *World) takeSlot() slot {
	if last := len(w.free) - 1; last >= 0 {
		s := w.free[last]
		w.free = w.free[:last]
		return s
	}
	w.nodes = append(w.nodes, vacant)
	return slot(len(w.nodes) - 1)
}

// takeSlots is takeSlot for each of slots, with room reserved.
func (w *World) takeSlots(slots []slot) {
	reused := min(len(slots), len(w.free))
	for i, free := 0, w.free; i < reused; i++ {
		slots[i] = free[len(free)-1-i]
	}
	w.free = w.free[:len(w.free)-reused]
	for i := range slots[reused:] {
		slots[reused+i] = slot(len(w.nodes) + i)
	}
	w.nodes = w.nodes[:len(w.nodes)+len(slots)-reused]
}

// A grave is all that a deleted item needs to come back.
type grave struct {
	node
	values []keptValue
}

// bury removes an item that has no children, contents or holder. It returns nil unless keep is set.
func (w *World) bury(s slot, keep bool) (g *grave) {
	w.note(s, Deleted)
	w.unregister(s)
	n := w.nodes[s]
	if values := w.removeRow(n.table, n.row, nil, keep); keep {
		g = &grave{n, values}
	}
	w.nodes[s] = vacant
	w.free = append(w.free, s)
	return g
}

// swap brings the item back, in the slot that it had.
func (g *grave) swap(w *World, _ slot) {
	s := w.takeSlot()
	w.nodes[s] = g.node
	w.insertRow(s, whereabouts{g.table, g.row, g.values}, whereabouts{})
	w.register(w.familyOf(g.parent), s)
	w.note(s, Created)
}

// Delete deletes the item, its children and its contents, and theirs.
func (it Item) Delete() error {
	if err := it.checkChangeable(); err != nil {
		return err
	} else if it.slot == root {
		return fail(ErrRefused, "the root cannot be deleted")
	}
	it.world.destroy(it.slot)
	it.world.settle()
	return nil
}

// checkChangeable fails unless the item exists, and items may be made and deleted now.
func (it Item) checkChangeable() error {
	if !it.Alive() {
		return ErrDeleted
	} else if it.world.locked > 0 {
		return errLocked
	}
	return nil
}

// destroy deletes an item and all that depends on it, those first. Moves keep the dependencies free of cycles.
func (w *World) destroy(top slot) {
	doomed := append(w.doomed, top)
	for len(doomed) > 0 {
		s := doomed[len(doomed)-1]
		w.hold(s, none) // before its contents go, so that their weight is not taken off every holder above
		if dependent := w.nodes[s].lastDependent(); dependent != none {
			doomed = append(doomed, dependent)
			continue
		}
		doomed = doomed[:len(doomed)-1]
		if g := w.bury(s, w.history.recording); g != nil {
			w.history.add(entry{slot: s, existence: true, other: g})
		}
	}
	w.doomed = doomed
}

// lastDependent returns one of the item's contents or children, or none.
func (n *node) lastDependent() slot {
	if n.stuff != nil && n.stuff.contents.live > 0 {
		return n.stuff.contents.last()
	} else if n.family != nil {
		return n.family.children.last()
	}
	return none
}

// reform gives an item a changed copy of its form, which others may share.
func (w *World) reform(s slot, edit func(*form)) {
	changed := *w.nodes[s].form
	edit(&changed)
	w.change(s, &otherForm{&changed})
}

type otherForm struct{ *form }

func (o *otherForm) swap(w *World, s slot) {
	n := &w.nodes[s]
	if n.own().form, o.form = o.form, n.form; n.form.priority != o.priority && s != root {
		w.nodes[n.parent].family.children.unsorted = true
	}
	if n.form.inactive {
		w.deactivations++
	}
	w.note(s, Adjusted)
}

// createMany is create for many items, with room reserved.
func (w *World) createMany(parent slot, f *form, count int) {
	siblings, t := w.familyOf(parent), f.table
	// After one item, and with no gaps left among the numbers, all the others simply follow in every list.
	for first := true; count > 0 && (first || w.history.recording || siblings.series == nil || siblings.seriesOf(f.id).hasGaps()); first = false {
		w.create(parent, f, t)
		count--
	}
	if count == 0 {
		return
	}
	children, repeats := &siblings.children, siblings.seriesOf(f.id)
	seat, row, number := uint32(len(children.slots)), uint32(len(t.slots)), uint32(len(repeats.slots))
	t.slots = t.slots[:len(t.slots)+count]
	made := t.slots[row:]
	w.takeSlots(made)
	nodes, serial := w.nodes, w.serial+1
	for i, s := range made {
		n := &nodes[s]
		n.serial, n.traits, n.parent = serial+uint64(i), &f.leaf, parent
		n.seat, n.row, n.number = seat+uint32(i), row+uint32(i), number+uint32(i)
	}
	w.serial += uint64(count)
	children.slots, children.live = append(children.slots, made...), children.live+int32(count)
	repeats.slots, repeats.live = append(repeats.slots, made...), repeats.live+count
	t.moves++
}
