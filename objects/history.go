package objects

import (
	"github.com/cfgtool/cfgtool/objects/internal/fault"
	"github.com/cfgtool/cfgtool/objects/internal/journal"
)

func (w *World) checkHistory() error {
	if !w.undo {
		return errNoUndo
	}
	return w.checkUnlocked()
}

// EndStep makes one step of all changes since the last, and tells the observers. Steps that were undone can then
// no longer be redone. If nothing has changed, as when a write left each value as it was, there is no step.
func (w *World) EndStep() error {
	if err := w.checkHistory(); err != nil {
		return err
	}
	w.endStep()
	return nil
}

func (w *World) endStep() {
	if !w.undo {
		return
	}
	if !w.state.Journal.EndStep() {
		w.state.Log.Truncate(0)
	}
	w.notify(Done)
}

// ClearHistory ends the open step, and forgets all steps, so that a player cannot undo the setting up of a game.
func (w *World) ClearHistory() error {
	if err := w.EndStep(); err != nil {
		return err
	}
	w.state.Journal.Clear()
	return nil
}

// replay undoes or redoes a step, and calls the hooks. What they write belongs to no step, or it would end redo.
func (w *World) replay(flip func() journal.Replay) {
	w.state.Log.Truncate(0) // These notes are of writes that changed nothing.
	w.watch()
	replay := flip()
	transitions := w.state.Log.TakeTransitions()
	w.state.Journal.Unrecorded(func() {
		w.callRemoveHooks(transitions, replay.VisitBefore)
		w.callAddHooks(transitions)
	})
}

// Rollback takes back all changes since the last step, and rewinds the cursor's draws to then.
// Observers never hear of them.
func (w *World) Rollback() error {
	if err := w.checkHistory(); err != nil {
		return err
	}
	w.replay(w.state.Journal.Rollback)
	w.state.Log.Truncate(0)
	w.finish()
	return nil
}

// CanUndo reports whether there is a step to undo, which may be the open one.
func (w *World) CanUndo() bool { return w.state.Journal.CanUndo() }

// CanRedo reports whether a step was undone, and nothing has changed since.
func (w *World) CanRedo() bool { return w.state.Journal.CanRedo() }

// Undo ends the open step, takes back the last one, and rewinds the cursor's draws to its start.
// The config stays as it is.
func (w *World) Undo() error {
	if err := w.checkHistory(); err != nil {
		return err
	}
	if !w.CanUndo() {
		return fault.New(ErrRefused, "there is no step to undo")
	}
	w.endStep()
	if w.state.Journal.Changed() || !w.CanUndo() {
		return fault.New(ErrRefused, "an observer changed the world when the open step ended")
	}
	w.replay(w.state.Journal.Undo)
	w.notify(Undone)
	w.finish()
	return nil
}

// Redo makes the last undone step again. Items come back with the handles and the values that they had,
// and the cursor's draws go on from the step's end.
func (w *World) Redo() error {
	if err := w.checkHistory(); err != nil {
		return err
	}
	if !w.CanRedo() {
		return fault.New(ErrRefused, "there is no step to redo, or the world has changed since it was undone")
	}
	w.replay(w.state.Journal.Redo)
	w.notify(Redone)
	w.finish()
	return nil
}
