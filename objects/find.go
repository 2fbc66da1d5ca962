package objects

import "github.com/cfgtool/cfgtool/objects/internal/tree"

// Locate returns the item with a path, which goes on from this item's unless it starts with a /.
// It finds an item wherever that has moved, also after the items along its path have been deleted.
// Its time does not depend on how many items there are.
func (it Item) Locate(path string) (found Item, ok bool) {
	if !it.Alive() {
		return Item{}, false
	}
	slot := it.world.state.Tree.Locate(it.slot, path)
	return it.world.item(slot), slot != tree.None
}

// Find searches what is in the item now, children and contents alike, and returns outer items before inner ones.
// The pattern has the ids on the way down. In an id, * is any text and ? any character.
// The id ** is any number of levels, or none. A pattern that starts with a / starts at the root.
func (it Item) Find(pattern string) []Item {
	if !it.Alive() {
		return nil
	}
	return it.world.items(it.world.state.Tree.Find(it.slot, pattern))
}

// FindSection returns the items in this one, at any depth, that were made from a section or its heirs.
// Outer items come before inner ones.
func (it Item) FindSection(section string) []Item {
	if !it.Alive() {
		return nil
	}
	items := &it.world.state
	return it.world.items(items.Tree.Select(it.slot, func(slot tree.Slot) bool { return items.Spec(slot).Is(section) }))
}
