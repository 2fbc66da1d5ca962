package objects

import (
	"github.com/cfgtool/cfgtool/objects/internal/fault"
	"github.com/cfgtool/cfgtool/objects/internal/spec"
	"github.com/cfgtool/cfgtool/objects/internal/state"
	"github.com/cfgtool/cfgtool/objects/internal/tree"
)

// An Item is a handle to an item. Handles are comparable, and one never comes to stand for another item.
// If the item does not exist, as for the zero Item, reads give zero values and changes fail with [ErrDeleted].
//
// A component may have a field of this type. In config, its key is a path from the item that is made: Gun is a child,
// ../Door a sibling and /Player starts at the root. It is looked up when the whole spawn is complete.
type Item struct {
	world  *World
	serial uint64
	slot   tree.Slot
}

func (w *World) handle(r tree.Ref) Item { return Item{w, r.Serial, r.Slot} }

func (w *World) item(slot tree.Slot) Item {
	if slot == tree.None {
		return Item{}
	}
	return Item{w, w.state.Tree.Entries[slot].Serial, slot}
}

func (w *World) items(slots []tree.Slot) []Item {
	items := make([]Item, len(slots))
	for i, slot := range slots {
		items[i] = w.item(slot)
	}
	return items
}

// emptyState is the state that handles of deleted items read, at the slot None.
var emptyState = func() *state.State {
	s := &state.State{}
	s.Init(nil, false, 0)
	return s
}()

// readable returns the state and the slot to read the item from.
func (it Item) readable() (*state.State, tree.Slot) {
	if !it.Alive() {
		return emptyState, tree.None
	}
	return &it.world.state, it.slot
}

func (it Item) spec() *spec.Spec {
	items, slot := it.readable()
	return items.Spec(slot)
}

// related returns the item that one of the state's methods gives for this one.
func (it Item) related(find func(*state.State, tree.Slot) tree.Slot) Item {
	if !it.Alive() {
		return Item{}
	}
	return it.world.item(find(&it.world.state, it.slot))
}

// Alive reports whether the item exists now. Undo and redo can bring it back.
func (it Item) Alive() bool {
	return it.world != nil && it.world.state.Tree.Entries[it.slot].Serial == it.serial
}

// World returns the world that the item is, or was, in.
func (it Item) World() *World { return it.world }

// ID returns the last part of the item's path, such as Wheel or Wheel[1].
func (it Item) ID() string {
	items, slot := it.readable()
	return items.Tree.Name(slot).ID()
}

// Path returns the item's name: its parent's path, a / and its id. It is fixed for life, wherever the item moves.
func (it Item) Path() string {
	if !it.Alive() {
		return ""
	}
	return it.world.state.Path(it.slot)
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
func (it Item) Section() string { return it.spec().Section }

// Is reports whether the item's section was that section, or an heir of it, when the item was made or last refreshed.
func (it Item) Is(section string) bool { return it.spec().Is(section) }

// Parent returns the item that this one is named after, or the zero Item once that has been deleted.
// Where the item is now is [Item.In].
func (it Item) Parent() Item {
	return it.related(func(items *state.State, slot tree.Slot) tree.Slot { return items.Tree.Parent(slot) })
}

// In returns what the item is in: its holder, or else its owner. The item is deleted with that,
// and is reached by passes and found by searches through it.
func (it Item) In() Item {
	return it.related(func(items *state.State, slot tree.Slot) tree.Slot { return items.Tree.In(slot) })
}

// Owner returns what the item is in when nothing holds it. That starts as its parent, and changes by [Item.AttachTo].
// If the owner of a held item has been deleted, it is the nearest context around the holder that is not held.
func (it Item) Owner() Item { return it.related((*state.State).Owner) }

// AttachTo gives the item another owner. Its path stays, and so does its holder if it has one.
func (it Item) AttachTo(owner Item) error {
	_, err := it.attemptWith(owner, func() (tree.Slot, error) {
		return tree.None, it.world.builder.Rules.Attach(it.slot, owner.slot)
	})
	return err
}

// IsContext reports whether the item is a context.
func (it Item) IsContext() bool { return it.spec().Context }

// Context returns the nearest context that the item is in.
func (it Item) Context() Item {
	around := it.In()
	for around.Alive() && !around.IsContext() {
		around = around.In()
	}
	return around
}

// Children returns the items that this one owns and nothing holds, by priority and then in order of creation.
func (it Item) Children() []Item {
	if !it.Alive() {
		return nil
	}
	return it.world.items(it.world.state.Children(it.slot))
}

// Components returns the names of the item's components, in the order
// of their registration, and then those that [WithUnknownNames] let pass.
func (it Item) Components() (names []string) {
	if !it.Alive() {
		return nil
	}
	for _, component := range it.world.state.Columns.TableOf(it.slot).Components {
		names = append(names, component.Name)
	}
	return append(names, it.spec().UnknownComponents...)
}

// Delete deletes the item and all that is in it: its children and its contents, and theirs.
// What was made in it and has moved elsewhere lives on, under the same path.
func (it Item) Delete() error {
	if !it.isChangeable() {
		return it.checkChangeable()
	}
	w := it.world
	items := &it.world.state
	switch {
	case it.slot == tree.Root:
		return fault.New(ErrRefused, "the root cannot be deleted")
	case items.IsPlain(it.slot): // This is the fast path, which needs no attempt.
		if w.hooks.enabled {
			w.callHooks(w.hooks.removed, it.slot, items.Columns.TableOf(it.slot), nil)
		}
		items.Delete(it.slot)
	case w.hooks.enabled: // Only an attempt tells the hooks of all that goes with the item.
		return it.apply(func() error {
			items.Destroy(it.slot)
			return nil
		})
	default:
		items.Destroy(it.slot)
		w.builder.Rules.DissolveSmallBundles()
	}
	w.finishFastPath()
	return nil
}
