package objects

import (
	"slices"

	"github.com/cfgtool/cfgtool/objects/internal/column"
	"github.com/cfgtool/cfgtool/objects/internal/state"
	"github.com/cfgtool/cfgtool/objects/internal/tree"
)

type hooks struct {
	any            bool
	added, removed hookList
}

// A hookList has the hooks of each component, by its id.
type hookList [][]func(tree.Slot)

func (h *hooks) add(list *hookList, c *column.Property, hook func(tree.Slot)) {
	for len(*list) <= c.ID {
		*list = append(*list, nil)
	}
	(*list)[c.ID], h.any = append((*list)[c.ID], hook), true
}

// each yields the hooks of the components that one table has and another lacks. Either may be nil.
func (l hookList) each(has, lacks *column.Table, yield func(func(tree.Slot))) {
	if has == nil {
		return
	}
	for _, c := range has.Components {
		if c.ID < len(l) && (lacks == nil || !lacks.Has(c)) {
			for _, hook := range l[c.ID] {
				yield(hook)
			}
		}
	}
}

// OnAdd has hook called after an item has got the component, in any way: also by a spawn, a split, an undo or a restore.
// It is not called for an operation that fails. The hook may write through value, and may read and write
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

// OnRemove has hook called before an item loses the component, in any way: also by its deletion, a merge, an undo or
// a restore. The world is then still as it was before that whole operation, which can no longer fail.
// The hook may do what that of [Component.OnAdd] may.
func (c *Component[T]) OnRemove(hook func(it Item, value T)) {
	w := c.world
	w.hooks.add(&w.hooks.removed, c.component(), func(slot tree.Slot) {
		cells, row := c.cellsOf(slot)
		hook(w.item(slot), c.typed.Copier.Copy(cells.Read(row)))
	})
}

// watch has the state collect what the hooks need to know of the changes that follow.
func (w *World) watch() {
	if w.hooks.any {
		w.state.Log.Watch()
	}
}

// call runs the hooks in a list for one item.
func (w *World) call(list hookList, slot tree.Slot, has, lacks *column.Table) {
	list.each(has, lacks, func(hook func(tree.Slot)) {
		w.loops.locks.Add(1)
		defer w.loops.locks.Add(-1)
		hook(slot)
	})
}

func (w *World) callAddHooks(transitions []state.Transition) {
	for _, t := range transitions {
		w.call(w.hooks.added, t.Slot, t.To, t.From)
	}
}

// callRemoveHooks calls the hooks for changes that have been made, which revisit takes back for that time.
// Only once an operation is complete is it known what it removes, and that it does not fail.
func (w *World) callRemoveHooks(transitions []state.Transition, revisit func(visit func())) {
	isHooked := func(t state.Transition) (hooked bool) {
		w.hooks.removed.each(t.From, t.To, func(func(tree.Slot)) { hooked = true })
		return hooked
	}
	if !slices.ContainsFunc(transitions, isHooked) {
		return
	}
	w.state.Log.Quietly(func(aloud func(func())) {
		revisit(func() {
			aloud(func() {
				for _, t := range transitions {
					w.call(w.hooks.removed, t.Slot, t.From, t.To)
				}
			})
		})
	})
}
