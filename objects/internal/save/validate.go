package save

import (
	"github.com/cfgtool/cfgtool/objects/internal/amount"
	"github.com/cfgtool/cfgtool/objects/internal/form"
	"github.com/cfgtool/cfgtool/objects/internal/state"
	"github.com/cfgtool/cfgtool/objects/internal/tree"
)

// validate checks what a world relies on and no single line shows. A save that was edited has no checksum to do that.
func validate(items []state.Image) error {
	if len(items) == 0 {
		return damaged("it has no items")
	}
	for slot := int(tree.Root); slot < len(items); slot++ {
		if items[slot].Serial == 0 {
			return damaged("no line has the item %d", slot)
		}
	}
	if root := &items[tree.Root]; !root.Given.Context || root.Given.Collection != form.Single || root.Held {
		return damaged("the item 1 is not the root")
	}
	if err := checkRooted(items); err != nil {
		return err
	}
	return checkCollections(items)
}

// checkRooted fails if some items are in each other.
func checkRooted(items []state.Image) error {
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

func checkCollections(items []state.Image) error {
	hasLiquid, loads := map[tree.Slot]bool{}, map[tree.Slot]amount.Load{}
	for i := int(tree.Root); i < len(items); i++ {
		item := &items[i]
		kind := item.Given.Collection
		switch {
		case kind.IsAnonymous() != (len(item.Parts) > 0) || kind == form.Stack && len(item.Parts) > 1:
			return damaged("the parts of %s do not suit it", item.Name)
		case item.Held && !items[item.In].Given.Collection.Holds():
			return damaged("%s is held by an item that holds nothing", item.Name)
		case kind == form.Liquid && (!item.Held || hasLiquid[item.In]):
			return damaged("the liquid %s needs a container of its own", item.Name)
		case kind == form.Liquid:
			hasLiquid[item.In] = true
		}
		load := item.Load()
		for slot := tree.Slot(i); load != (amount.Load{}); slot = items[slot].In {
			loads[slot] = loads[slot].Plus(load)
			if loads[slot].PastMax() {
				return damaged("%s is too heavy or too bulky", items[slot].Name)
			}
			if !items[slot].Held {
				break
			}
		}
	}
	return nil
}
