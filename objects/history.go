package objects

import "slices"

// A swapper is the other state of part of an item. Swapping it in keeps the state that it
// replaces, so the same call does, undoes and redoes a change.
type swapper interface{ swap(w *World, s slot) }

// A recycler has memory that later steps can use once its own is forgotten.
type recycler interface{ recycle() }

// An entry is one change. Entries are flipped strictly in reverse order and back, so each finds every slot and row as it left them.
type entry struct {
	other     swapper
	slot      slot
	holder    slot // with no other and no existence: the item's other holder
	existence bool // the item is made or deleted; other is its grave while it does not exist
}

type history struct {
	recording bool // with undo, or during an attempt
	open      []entry
	done      [][]entry
	undone    [][]entry
	epoch     uint64 // changes whenever rows that were saved must be saved again before a write
}

func (h *history) add(e entry) { h.open = append(h.open, e) }

func (w *World) change(s slot, to swapper) {
	if to.swap(w, s); w.history.recording {
		w.history.add(entry{slot: s, other: to})
	}
}

// flip undoes or redoes an entry. Without keep, it cannot be flipped again.
func (w *World) flip(e *entry, keep bool) {
	switch {
	case e.other != nil:
		if e.other.swap(w, e.slot); e.existence {
			e.other = nil
		}
	case e.existence:
		e.other = w.bury(e.slot, keep)
	default:
		e.holder = w.swapHolder(e.slot, e.holder)
	}
}

func (w *World) flipBack(entries []entry, keep bool) {
	for i := range slices.Backward(entries) {
		w.flip(&entries[i], keep)
	}
	w.history.epoch++
}

// takeBack undoes the open step's entries from one on, for good.
func (w *World) takeBack(from, notes int) {
	h := &w.history
	w.flipBack(h.open[from:], false)
	forget(h.open[from:])
	h.open, w.notes = h.open[:from], w.notes[:notes]
}

func forget(entries []entry) {
	for _, e := range entries {
		if r, recycles := e.other.(recycler); recycles {
			r.recycle()
		}
	}
	clear(entries)
}

func (w *World) checkHistory() error {
	if !w.undo {
		return errNoUndo
	} else if w.locked > 0 {
		return errLocked
	}
	return nil
}

// EndStep makes one step of all changes since the last, and tells the observers.
// Steps that were undone can then no longer be redone. With no changes, it does nothing.
func (w *World) EndStep() error {
	h := &w.history
	if err := w.checkHistory(); err != nil || len(h.open) == 0 {
		return err
	}
	for _, step := range h.undone {
		forget(step)
	}
	h.done, h.undone, h.open = append(h.done, h.open), nil, nil
	if len(h.done) > w.steps {
		forget(h.done[0])
		h.open, h.done[0], h.done = h.done[0][:0], nil, h.done[1:]
	}
	h.epoch++
	w.notify(Done)
	return nil
}

// Rollback takes back all changes since the last step. Observers never hear of them.
func (w *World) Rollback() error {
	if err := w.checkHistory(); err != nil {
		return err
	}
	w.takeBack(0, 0)
	return nil
}

// CanUndo reports whether there is a step to undo, be it the open one.
func (w *World) CanUndo() bool {
	return w.steps > 0 && len(w.history.done)+len(w.history.open) > 0
}

// CanRedo reports whether a step was undone, and nothing has changed since.
func (w *World) CanRedo() bool { return len(w.history.undone) > 0 && len(w.history.open) == 0 }

// Undo ends the open step, and takes back the last one. The config stays as it is.
func (w *World) Undo() error {
	if err := w.checkHistory(); err != nil {
		return err
	} else if !w.CanUndo() {
		return fail(ErrRefused, "there is no step to undo")
	}
	h := &w.history
	if err := w.EndStep(); err != nil {
		return err
	} else if len(h.open) > 0 || len(h.done) == 0 {
		return fail(ErrRefused, "an observer changed the world when the open step ended")
	}
	w.flipBack(shift(&h.done, &h.undone), true)
	w.notify(Undone)
	return nil
}

// Redo makes the last undone step again. Items come back with the handles and the values that they had.
func (w *World) Redo() error {
	if err := w.checkHistory(); err != nil {
		return err
	} else if !w.CanRedo() {
		return fail(ErrRefused, "there is no step to redo, or the world has changed since it was undone")
	}
	step := shift(&w.history.undone, &w.history.done)
	for i := range step {
		w.flip(&step[i], true)
	}
	w.history.epoch++
	w.notify(Redone)
	return nil
}

// shift moves the last step of one stack to the other, and returns it.
func shift(from, to *[][]entry) []entry {
	last := len(*from) - 1
	step := (*from)[last]
	*from, *to = slices.Delete(*from, last, last+1), append(*to, step)
	return step
}
