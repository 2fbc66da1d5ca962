package objects

import (
	"slices"

	"github.com/cfgtool/cfgtool/objects/internal/column"
	"github.com/cfgtool/cfgtool/objects/internal/state"
	"github.com/cfgtool/cfgtool/objects/internal/tree"
)

// hooks are the game's functions for components that are added and removed.
type hooks struct {
	enabled        bool // there is at least one
	added, removed hookList
}

// A hookList has the hooks of each component, by its id.
type hookList [][]func(tree.Slot)

func (h *hooks) add(list *hookList, component *column.Property, hook func(tree.Slot)) {
	for len(*list) <= component.ID {
		*list = append(*list, nil)
	}
	(*list)[component.ID] = append((*list)[component.ID], hook)
	h.enabled = true
}

// each visits the hooks of the components that one table has and another lacks. Either may be nil.
func (l hookList) each(has, lacks *column.Table, visit func(hook func(tree.Slot))) {
	if has == nil {
		return
	}
	for _, component := range has.Components {
		isInBoth := lacks != nil && lacks.Has(component)
		if isInBoth || component.ID >= len(l) {
			continue
		}
		for _, hook := range l[component.ID] {
			visit(hook)
		}
	}
}

// OnAdd registers a hook that runs after an item has got the component in any way, also by a spawn, a split, an undo
// or a restore. It does not run for an operation that fails. The hook may write through value, and may read and write
// other values. To make, move or delete an item it must use [World.Later].
func (c *Component[T]) OnAdd(hook func(it Item, value *T)) {
	w := c.world
	w.hooks.add(&w.hooks.added, c.component(), func(slot tree.Slot) {
		cells, row := c.cellsOf(slot)
		w.state.Columns.TableOf(slot).Touch(row, row+1)
		if cells.IsDense() {
			hook(w.item(slot), &cells.Slice(row, row+1)[0])
			return
		}
		value := cells.Read(row)
		hook(w.item(slot), &value)
		cells.Overwrite(row, value)
	})
}

// OnRemove registers a hook that runs before an item loses the component in any way, also by its deletion, a merge,
// an undo or a restore. The world is then still as it was before that whole operation, which can no longer fail.
// The hook may do what that of [Component.OnAdd] may.
func (c *Component[T]) OnRemove(hook func(it Item, value T)) {
	w := c.world
	w.hooks.add(&w.hooks.removed, c.component(), func(slot tree.Slot) {
		cells, row := c.cellsOf(slot)
		hook(w.item(slot), c.typed.Copier.Copy(cells.Read(row)))
	})
}

// watch makes the state collect what the hooks need to know of the changes that follow.
func (w *World) watch() {
	if w.hooks.enabled {
		w.state.Log.Watch()
	}
}

// callHooks runs the hooks in a list for one item.
func (w *World) callHooks(list hookList, slot tree.Slot, has, lacks *column.Table) {
	list.each(has, lacks, func(hook func(tree.Slot)) {
		w.loops.locking.Add(1)
		defer w.loops.locking.Add(-1)
		hook(slot)
	})
}

func (w *World) callAddHooks(transitions []state.Transition) {
	for _, transition := range transitions {
		w.callHooks(w.hooks.added, transition.Slot, transition.To, transition.From)
	}
}

// callRemoveHooks calls the hooks for changes that have been made, which revisit takes back for that time.
// Only once an operation is complete is it known what it removes, and that it does not fail.
func (w *World) callRemoveHooks(transitions []state.Transition, visitBefore func(visit func())) {
	isHooked := func(transition state.Transition) (hooked bool) {
		w.hooks.removed.each(transition.From, transition.To, func(func(tree.Slot)) { hooked = true })
		return hooked
	}
	if !slices.ContainsFunc(transitions, isHooked) {
		return
	}
	// Observers hear of what the hooks write, but not of the flipping back and forth around them.
	log := &w.state.Log
	defer log.SetMuted(log.SetMuted(true))
	visitBefore(func() {
		defer log.SetMuted(log.SetMuted(false))
		for _, transition := range transitions {
			w.callHooks(w.hooks.removed, transition.Slot, transition.From, transition.To)
		}
	})
}
