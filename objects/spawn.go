package objects

import (
	"github.com/cfgtool/cfgtool/objects/internal/build"
	"github.com/cfgtool/cfgtool/objects/internal/fault"
	"github.com/cfgtool/cfgtool/objects/internal/form"
	"github.com/cfgtool/cfgtool/objects/internal/plan"
	"github.com/cfgtool/cfgtool/objects/internal/tree"
)

// The limits of one call that spawns.
const (
	MaxItems = build.MaxItems // with all children and contents, those that merge too
	MaxDepth = build.MaxDepth // levels of children and contents
)

// Spawn makes a child of the item from a section, with all its children and contents. If it fails, it has changed
// neither the world nor the config. It has used up its draws, so that the next try rolls anew.
//
// A bundle of one item gives that item. An empty bundle, or a stack with a Quantity of 0, gives the zero Item.
func (it Item) Spawn(section string) (Item, error) {
	w := it.world
	if !it.isChangeable() {
		return Item{}, it.checkChangeable()
	}
	p := w.plans.Known(section)
	if p == nil || p.Stamp == nil {
		return it.spawn(build.Order{Section: form.Reference{Name: section}, Parent: it.slot})
	}
	slot := w.builder.Stamp(it.slot, p.Stamp)
	made := Item{w, w.state.Tree.Newest, slot}
	if w.hooks.any {
		w.call(w.hooks.added, slot, p.Stamp.Table, nil)
	}
	w.finishQuickly()
	return made, nil
}

func (it Item) spawn(o build.Order) (Item, error) {
	return it.attempt(func() (tree.Slot, error) { return it.world.builder.Build(o) })
}

// SpawnAs is [Item.Spawn] with an id of the caller's choice. It fails if another item has that path.
func (it Item) SpawnAs(id, section string) (Item, error) {
	if err := tree.CheckID(id); err != nil {
		return Item{}, err
	}
	return it.spawn(build.Order{Section: form.Reference{Name: section}, Parent: it.slot, ID: id})
}

// SpawnInside makes an item in a container or a bundle, as one more in its ContentList would,
// and returns it or what it merged into. Its parent is the nearest context that is not held.
func (it Item) SpawnInside(section string) (Item, error) {
	if !it.Alive() {
		return Item{}, ErrDeleted
	}
	parent := it.world.state.Home(it.slot)
	return it.spawn(build.Order{Section: form.Reference{Name: section}, Parent: parent, Holder: it.slot})
}

// SpawnMany makes count children from one section, all of them or none.
// Then it calls each, unless that is nil, for every one.
func (it Item) SpawnMany(section string, count int, each func(Item)) (err error) {
	if err := checkCount(count); err != nil {
		return err
	}
	if err := it.checkChangeable(); err != nil || count == 0 {
		return err
	}
	var made []Item
	if p := it.world.plans.Settled(section); p != nil && p.Stamp != nil {
		made = it.stampMany(p.Stamp, count, each != nil)
	} else {
		made, err = it.buildMany(section, count)
	}
	if err != nil || each == nil {
		return err
	}
	for _, item := range made {
		if item.Alive() {
			each(item)
		}
	}
	return nil
}

func (it Item) stampMany(stamp *plan.Stamp, count int, listed bool) (made []Item) {
	w := it.world
	w.builder.StampMany(it.slot, stamp, count)
	slots := stamp.Table.Slots[len(stamp.Table.Slots)-count:]
	if listed {
		made = w.items(slots)
	}
	if w.hooks.any {
		for _, slot := range slots {
			w.call(w.hooks.added, slot, stamp.Table, nil)
		}
	}
	w.finishQuickly()
	return made
}

func (it Item) buildMany(section string, count int) (made []Item, err error) {
	w := it.world
	err = it.apply(func() error {
		made = made[:0]
		for range count {
			slot, err := w.builder.Build(build.Order{Section: form.Reference{Name: section}, Parent: it.slot})
			if err != nil {
				return err
			}
			made = append(made, w.item(slot))
		}
		return nil
	})
	return made, err
}

func checkCount(count int) error {
	switch {
	case count < 0:
		return fault.New(ErrValue, "%d is no number of items", count)
	case count > MaxItems:
		return build.TooMany()
	}
	return nil
}

// Reserve makes room for count more children of a section, so that spawning those allocates nothing
// if they have no children, contents or quantity, and their components only constants, ranges of numbers and
// lists of constants to draw from.
func (it Item) Reserve(section string, count int) error {
	if err := checkCount(count); err != nil {
		return err
	}
	if err := it.checkChangeable(); err != nil {
		return err
	}
	w := it.world
	p := w.plans.For(section)
	switch {
	case !p.Exists:
		return w.plans.Sections.Missing(section)
	case len(p.Mistakes) > 0:
		return p.Mistakes[0]
	}
	w.state.Reserve(it.slot, p.Listed(), p.Table(p.Listed()), count)
	return nil
}
