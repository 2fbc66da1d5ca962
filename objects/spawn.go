package objects

import "slices"

// The limits of one call that spawns.
const (
	MaxItems = 1_000_000 // with all children and contents, those that merge too
	MaxDepth = 1000      // levels of children and contents
)

// Spawn makes a child of the item from a section, with all its children and contents. If it fails,
// it has changed neither the world, nor the config, nor the cursor's draws.
//
// A bundle of one item gives that item. An empty bundle, or a stack with a Quantity of 0, gives the zero Item.
func (it Item) Spawn(section string) (Item, error) {
	if w := it.world; it.Alive() && w.locked == 0 {
		if p := w.planFor(section); p.stamps != nil {
			s := w.create(it.slot, p.form, p.form.table)
			p.stamp(1)
			return Item{w, w.serial, s}, nil
		}
	}
	return it.spawn(order{reference: reference{name: section}, parent: it.slot})
}

func (it Item) spawn(o order) (Item, error) {
	return it.atomically(func() (slot, error) { return it.world.build(o) })
}

// SpawnAs is [Item.Spawn] with an id of the caller's choice. It fails if another child has that id.
func (it Item) SpawnAs(id, section string) (Item, error) {
	if err := checkID(id); err != nil {
		return Item{}, err
	}
	return it.spawn(order{reference: reference{name: section}, parent: it.slot, id: id})
}

// SpawnInside makes an item in a container or a bundle, as one more in its ContentList would,
// and returns it or what it merged into. Its parent is the nearest context that is not held.
func (it Item) SpawnInside(section string) (Item, error) {
	return it.atomically(func() (slot, error) {
		return it.world.build(order{reference: reference{name: section}, parent: it.world.home(it.slot), holder: it.slot})
	})
}

// SpawnMany makes count children from one section, all of them or none. Then it calls each, unless that is nil, for every one.
func (it Item) SpawnMany(section string, count int, each func(Item)) error {
	if err := checkCount(count); err != nil {
		return err
	}
	w, o, left := it.world, order{reference: reference{name: section}, parent: it.slot}, 0
	var made []Item
	_, err := it.atomically(func() (slot, error) {
		// Once the plan is known to be simple, nothing can fail, and the rest need no attempt.
		for made, left = nil, count; left > 0 && w.planFor(section).stamps == nil; left-- {
			s, err := w.build(o)
			if err != nil {
				return none, err
			} else if each != nil {
				made = append(made, w.item(s))
			}
		}
		return none, nil
	})
	if err != nil {
		return err
	}
	if p := w.recent; left > 0 {
		w.reserve(it.slot, p.form, left)
		w.createMany(it.slot, p.form, left)
		if p.stamp(left); each != nil {
			rows := p.form.table.slots
			made = append(made, w.items(rows[len(rows)-left:])...)
		}
	}
	for _, item := range made {
		if item.Alive() {
			each(item)
		}
	}
	return nil
}

func checkCount(count int) error {
	if count < 0 {
		return fail(ErrValue, "%d is no number of items", count)
	} else if count > MaxItems {
		return errTooMany()
	}
	return nil
}

func errTooMany() *failure { return fail(ErrLimit, "one spawn may make %d items", MaxItems) }

// Reserve makes room for count more children of a section, so that spawning those
// allocates nothing if they have no children, contents, quantity, ranges or commands.
func (it Item) Reserve(section string, count int) error {
	if err := checkCount(count); err != nil {
		return err
	}
	var f *form
	_, err := it.atomically(func() (_ slot, err error) {
		p := it.world.planFor(section)
		if !p.exists {
			return none, missingSection(p.section)
		} else if f, err = it.world.formOf(p); err == nil {
			err = errOnlyLooking
		}
		return none, err
	})
	if err != errOnlyLooking {
		return err
	}
	it.world.reserve(it.slot, f, count)
	return nil
}

func (w *World) reserve(parent slot, f *form, count int) {
	w.nodes = slices.Grow(w.nodes, max(count-len(w.free), 0))
	f.table.reserve(count)
	siblings := w.familyOf(parent)
	siblings.children.slots = slices.Grow(siblings.children.slots, count)
	if int(siblings.children.live)+count > fewChildren {
		w.index(siblings)
		repeats := siblings.seriesOf(f.id)
		repeats.slots = slices.Grow(repeats.slots, count)
	}
}
