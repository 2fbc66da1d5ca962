package save

import (
	"github.com/cfgtool/cfgtool/objects/internal/amount"
	"github.com/cfgtool/cfgtool/objects/internal/spec"
	"github.com/cfgtool/cfgtool/objects/internal/state"
	"github.com/cfgtool/cfgtool/objects/internal/tree"
)

// validate checks what a world relies on and no single line shows. A save that was edited has no checksum to do that.
func validate(snapshot *state.Snapshot) error {
	items := snapshot.Items
	if len(items) == 0 {
		return damaged("it has no items")
	}
	for slot := int(tree.Root); slot < len(items); slot++ {
		if items[slot].Serial == 0 {
			return damaged("no line has the item %d", slot)
		}
	}
	root := &items[tree.Root]
	if !root.Prototype.Context || root.Prototype.Collection != spec.Single || root.Held {
		return damaged("the item 1 is not the root")
	}
	if err := checkRooted(items); err != nil {
		return err
	}
	if err := checkCollections(items); err != nil {
		return err
	}
	return checkLoads(snapshot)
}

// checkRooted fails if some items are in each other.
func checkRooted(items []state.ItemData) error {
	reachedFrom := make([]tree.Slot, len(items))
	reachedFrom[tree.Root] = tree.Root
	for start := tree.Root + 1; int(start) < len(items); start++ {
		slot := start
		for ; reachedFrom[slot] == tree.None; slot = items[slot].In {
			reachedFrom[slot] = start
		}
		if reachedFrom[slot] == start {
			return damaged("%s is inside itself", items[slot].Name)
		}
	}
	return nil
}

func checkCollections(items []state.ItemData) error {
	hasLiquid := map[tree.Slot]bool{}
	for i := int(tree.Root); i < len(items); i++ {
		item := &items[i]
		kind := item.Prototype.Collection
		hasParts := len(item.Parts) > 0
		isMixedStack := kind == spec.Stack && len(item.Parts) > 1
		switch {
		case kind.HasQuantity() != hasParts || isMixedStack:
			return damaged("the parts of %s do not suit it", item.Name)
		case item.Held && !items[item.In].Prototype.Collection.HasContents():
			return damaged("%s is held by an item that holds nothing", item.Name)
		case kind == spec.Liquid && (!item.Held || hasLiquid[item.In]):
			return damaged("the liquid %s needs a container of its own", item.Name)
		case kind == spec.Liquid:
			hasLiquid[item.In] = true
		}
	}
	return nil
}

// checkLoads fails if an item, with its contents, is past what an amount can be.
func checkLoads(snapshot *state.Snapshot) error {
	items := snapshot.Items
	contents := map[tree.Slot]amount.Load{}
	snapshot.EachHeld(func(slot tree.Slot, item *state.ItemData) {
		total := item.Load().Plus(contents[slot])
		if sum := contents[item.In]; !sum.ExceedsMax() { // Once it is too much, adding more could overflow.
			contents[item.In] = sum.Plus(total.Capped())
		}
	})
	for slot := tree.Root; int(slot) < len(items); slot++ {
		if items[slot].Load().Plus(contents[slot]).ExceedsMax() {
			return damaged("%s is too heavy or too bulky", items[slot].Name)
		}
	}
	return nil
}
