package objects

import (
	"math"
	"slices"
	"strconv"
	"strings"
)

// A slot is where an item is in the world's nodes. It is used again after the item's deletion; a serial never is.
type slot uint32

const (
	none slot = iota
	root
)

// A node is the part of an item that lies outside the tables. Leaves that nothing holds allocate no more.
type node struct {
	serial uint64 // the order of creation, or 0 in a free slot
	*traits
	parent slot
	seat   uint32 // among its siblings
	row    uint32
	number uint32 // among the repeats of its id
}

// Traits are what a node points to. Leaves of one form share them, which halves what a batch has to write.
type traits struct {
	form   *form
	table  *table
	family *family
	stuff  *stuff
}

// own returns traits that the caller may change.
func (n *node) own() *traits {
	if n.traits == &n.form.leaf {
		n.traits = new(n.form.leaf)
	}
	return n.traits
}

// ownWith gives the node traits of its own, and returns a new T from the same allocation.
func ownWith[T any](n *node) *T {
	both := &struct {
		traits
		more T
	}{traits: *n.traits}
	n.traits = &both.traits
	return &both.more
}

// traitsIn returns the traits of a new item in a table.
func (f *form) traitsIn(t *table) *traits {
	if f.leaf.form == f && f.leaf.table == t {
		return &f.leaf
	}
	return &traits{form: f, table: t}
}

// nobody is what handles of deleted items read, and vacant is a free slot.
var (
	nobody = node{serial: math.MaxUint64, traits: &traits{form: &form{inactive: true}, table: &table{}}}
	vacant = node{traits: nobody.traits}
)

// An Item is a handle to an item. Handles are comparable, and one never comes to stand for another item.
// If the item does not exist, as for the zero Item, reads give zero values and changes fail with [ErrDeleted].
type Item struct {
	world  *World
	serial uint64
	slot   slot
}

func (w *World) item(s slot) Item {
	if s == none {
		return Item{}
	}
	return Item{w, w.nodes[s].serial, s}
}

func (w *World) items(slots []slot) []Item {
	items := make([]Item, len(slots))
	for i, s := range slots {
		items[i] = w.item(s)
	}
	return items
}

// Alive reports whether the item exists now. Undo and redo can bring it back.
func (it Item) Alive() bool { return it.world != nil && it.world.nodes[it.slot].serial == it.serial }

func (it Item) node() *node {
	if !it.Alive() {
		return &nobody
	}
	return &it.world.nodes[it.slot]
}

// World returns the world that the item is, or was, in.
func (it Item) World() *World { return it.world }

// ID returns the last part of the item's path, such as Wheel or Wheel[1].
func (it Item) ID() string { return it.node().id() }

func (n *node) id() string {
	if n.number == 0 {
		return n.form.id
	}
	return n.form.id + "[" + strconv.Itoa(int(n.number)) + "]"
}

// Path returns the ids from the root down to the item, each after a /.
func (it Item) Path() string {
	if !it.Alive() {
		return ""
	}
	return it.world.path(it.slot)
}

func (w *World) path(s slot) string {
	var ids []string
	for ; s != root; s = w.nodes[s].parent {
		ids = append(ids, w.nodes[s].id())
	}
	slices.Reverse(ids)
	return "/" + strings.Join(ids, "/")
}

// String returns the path, or "(no item)".
func (it Item) String() string {
	if !it.Alive() {
		return "(no item)"
	}
	return it.Path()
}

// Section returns the name of the section that the item was made from.
// The root, a mixture and a bundle made without a BundleSection have none.
func (it Item) Section() string { return it.node().form.section }

// Is reports whether the item's section was that section, or an heir of it, when the item was made.
func (it Item) Is(section string) bool { return it.node().form.is(section) }

// Parent returns the item above this one in the tree, which is not what holds it: see [Item.Holder].
func (it Item) Parent() Item { return it.world.item(it.node().parent) }

// IsContext reports whether the item is a context.
func (it Item) IsContext() bool { return it.node().form.context }

// Context returns the nearest context above the item.
func (it Item) Context() Item {
	above := it.Parent()
	for above.Alive() && !above.IsContext() {
		above = above.Parent()
	}
	return above
}

// Children returns the items whose parent this is, by priority and then in order of creation.
// Those of a context include the items that were made inside its collections.
func (it Item) Children() []Item {
	if !it.Alive() {
		return nil
	}
	return it.world.items(it.world.children(it.slot))
}

// Active reports whether passes reach the item, provided that they reach its parent.
func (it Item) Active() bool { return !it.node().form.inactive }

// SetActive lets passes reach the item and those below it, or makes them skip all of those.
func (it Item) SetActive(active bool) error {
	if it.Alive() && it.Active() == active {
		return nil
	}
	return it.reform(func(f *form) { f.inactive = !active })
}

// Priority returns the item's rank among its siblings. The lowest goes first.
func (it Item) Priority() int64 { return it.node().form.priority }

// SetPriority changes the item's rank. A pass that has reached its parent keeps the old order.
func (it Item) SetPriority(priority int64) error {
	return it.reform(func(f *form) { f.priority = priority })
}

func (it Item) reform(edit func(*form)) error {
	if !it.Alive() {
		return ErrDeleted
	}
	it.world.reform(it.slot, edit)
	return nil
}

// Components returns the names of the item's components, in the order
// of their registration, and then those that [WithUnknownNames] let pass.
func (it Item) Components() []string {
	var names []string
	for _, c := range it.node().table.components {
		names = append(names, c.name)
	}
	return append(names, it.node().form.unknownComponents...)
}

// Behaviors returns the names in the item's BehaviorList, and then those in its parent's ChildBehaviorList.
func (it Item) Behaviors() []string {
	var names []string
	for _, b := range slices.Concat(it.node().form.behaviors, it.Parent().node().form.childBehaviors) {
		names = append(names, b.name)
	}
	return names
}
