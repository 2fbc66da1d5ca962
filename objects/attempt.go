package objects

import (
	"github.com/cfgtool/cfgtool/objects/internal/build"
	"github.com/cfgtool/cfgtool/objects/internal/journal"
	"github.com/cfgtool/cfgtool/objects/internal/state"
	"github.com/cfgtool/cfgtool/objects/internal/tree"
)

// An operation changes the world as it goes, and returns the item that results.
// It is run a second time if it turns out to need a batch of the cursor.
type operation func() (tree.Slot, error)

// checkUnlocked fails unless items may be made, moved and deleted now.
func (w *World) checkUnlocked() error {
	if w.loops.locking.Load() > 0 {
		return errLocked
	}
	return nil
}

// isChangeable is checkChangeable without the error, for the calls that must be fastest.
func (it Item) isChangeable() bool {
	return it.Alive() && it.world.loops.locking.Load() == 0
}

func (it Item) checkChangeable() error {
	if !it.Alive() {
		return ErrDeleted
	}
	return it.world.checkUnlocked()
}

// attempt runs an operation on the item, all or nothing.
func (it Item) attempt(do operation) (Item, error) {
	if err := it.checkChangeable(); err != nil {
		return Item{}, err
	}
	result, err := it.world.run(do)
	it.world.finish()
	return result, err
}

// attemptWith is attempt, for an operation on two items.
func (it Item) attemptWith(other Item, do operation) (Item, error) {
	switch {
	case !it.Alive() || !other.Alive():
		return Item{}, ErrDeleted
	case other.world != it.world:
		return Item{}, errOtherWorld
	}
	return it.attempt(do)
}

// apply is attempt, for an operation that gives no item.
func (it Item) apply(do func() error) error {
	_, err := it.attempt(func() (tree.Slot, error) { return tree.None, do() })
	return err
}

// run tries an operation, again in a batch if it asks for one, and calls the hooks if it succeeds.
func (w *World) run(do operation) (Item, error) {
	w.loops.locking.Add(1)
	defer w.loops.locking.Add(-1)
	result, mark, err := w.try(do, false)
	if err == build.ErrNeedsBatch {
		err = w.cursor.Batch(func() (err error) {
			result, mark, err = w.try(do, true)
			return err
		})
	}
	if err != nil {
		return Item{}, err
	}
	w.commit(mark)
	for _, skipped := range w.builder.Skipped {
		w.onSkip(skipped)
	}
	return result, nil
}

// try leaves a successful attempt open, and takes back one that fails or panics.
// A failure uses up its draws, or the same roll would fail for ever.
func (w *World) try(do operation, batched bool) (result Item, mark journal.Mark, err error) {
	items := &w.state
	mark = items.Journal.Begin()
	notes := items.Log.Mark()
	draws := w.cursor.Draws()
	succeeded := false
	defer func() {
		if succeeded {
			return
		}
		items.Journal.Abort(mark)
		items.Log.Truncate(notes)
		items.Log.TakeTransitions() // No hook hears of an operation that fails.
		if err == build.ErrNeedsBatch {
			w.cursor.Rewind(draws)
		}
	}()
	w.watch()
	w.builder.Start(batched)
	slot, err := do()
	err = w.builder.Finish(err)
	if err != nil {
		return Item{}, mark, err
	}
	result = w.item(slot)
	w.builder.Rules.DissolveSmallBundles()
	if !result.Alive() {
		result = Item{}
	}
	succeeded = true
	return result, mark, nil
}

func (w *World) commit(mark journal.Mark) {
	if !w.hooks.enabled {
		w.state.Journal.Commit(mark)
		return
	}
	transitions := w.state.Log.TakeTransitions()
	w.commitAfterRemoveHooks(mark, transitions)
	w.callAddHooks(transitions)
}

// commitAfterRemoveHooks commits even if a hook panics.
func (w *World) commitAfterRemoveHooks(mark journal.Mark, transitions []state.Transition) {
	history := &w.state.Journal
	defer history.Commit(mark)
	w.callRemoveHooks(transitions, func(visit func()) { history.VisitBefore(mark, visit) })
}

// finish follows each change. It bounds the open step's memory, and makes the changes that were put off.
func (w *World) finish() {
	if w.undo && w.loops.locking.Load() == 0 {
		w.state.Compact()
	}
	w.loops.runPostponed()
}

// finishFastPath is finish after a change that took no attempt. Only a hook can have put anything off during that.
func (w *World) finishFastPath() {
	if w.undo || w.hooks.enabled {
		w.finish()
	}
}
