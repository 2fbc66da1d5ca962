package objects

import (
	"github.com/cfgtool/cfgtool/objects/internal/build"
	"github.com/cfgtool/cfgtool/objects/internal/fault"
	"github.com/cfgtool/cfgtool/objects/internal/plan"
	"github.com/cfgtool/cfgtool/objects/internal/spec"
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
	sectionPlan := w.plans.Cached(section)
	if sectionPlan == nil || sectionPlan.Leaf == nil { // Only a leaf whose plan is cached takes the fast path below.
		return it.spawn(build.Request{Section: spec.Reference{Name: section}, Parent: it.slot})
	}
	slot := w.builder.SpawnLeaf(it.slot, sectionPlan.Leaf)
	made := Item{w, w.state.Tree.LastSerial, slot}
	if w.hooks.enabled {
		w.callHooks(w.hooks.added, slot, sectionPlan.Leaf.Table, nil)
	}
	w.finishFastPath()
	return made, nil
}

func (it Item) spawn(request build.Request) (Item, error) {
	return it.attempt(func() (tree.Slot, error) { return it.world.builder.Build(request) })
}

// SpawnAs is [Item.Spawn] with an id of the caller's choice. It fails if another item has that path.
func (it Item) SpawnAs(id, section string) (Item, error) {
	if err := tree.CheckID(id); err != nil {
		return Item{}, err
	}
	return it.spawn(build.Request{Section: spec.Reference{Name: section}, Parent: it.slot, ID: id})
}

// SpawnInside makes an item in a container or a bundle, as one more in its ContentList would,
// and returns it or what it merged into. Its parent is the nearest context that is not held.
func (it Item) SpawnInside(section string) (Item, error) {
	if !it.Alive() {
		return Item{}, ErrDeleted
	}
	parent := it.world.state.EnclosingContext(it.slot)
	return it.spawn(build.Request{Section: spec.Reference{Name: section}, Parent: parent, Holder: it.slot})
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
	if sectionPlan := it.world.plans.GetValid(section); sectionPlan != nil && sectionPlan.Leaf != nil {
		made = it.spawnLeaves(sectionPlan.Leaf, count, each != nil)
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

func (it Item) spawnLeaves(leaf *plan.Leaf, count int, needsHandles bool) (made []Item) {
	w := it.world
	w.builder.SpawnLeaves(it.slot, leaf, count)
	slots := leaf.Table.Slots[len(leaf.Table.Slots)-count:]
	if needsHandles {
		made = w.items(slots)
	}
	if w.hooks.enabled {
		for _, slot := range slots {
			w.callHooks(w.hooks.added, slot, leaf.Table, nil)
		}
	}
	w.finishFastPath()
	return made
}

func (it Item) buildMany(section string, count int) (made []Item, err error) {
	w := it.world
	request := build.Request{Section: spec.Reference{Name: section}, Parent: it.slot}
	err = it.apply(func() error {
		made = made[:0] // The operation may be run twice.
		for range count {
			slot, err := w.builder.Build(request)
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
		return fault.New(ErrValue, "%d is not a number of items", count)
	case count > MaxItems:
		return build.TooManyItems()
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
	sectionPlan := w.plans.Get(section)
	switch {
	case !sectionPlan.Exists:
		return w.plans.Sections.Missing(section)
	case len(sectionPlan.Errors) > 0:
		return sectionPlan.Errors[0]
	}
	w.state.Reserve(it.slot, sectionPlan.StaticSpec(), sectionPlan.Table(sectionPlan.StaticSpec()), count)
	return nil
}
