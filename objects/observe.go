package objects

import (
	"slices"
	"strings"

	"github.com/cfgtool/cfgtool/objects/internal/state"
)

// A Step tells an observer what has changed, and why.
type Step struct {
	Cause Cause
	// Changes has each item once, in the order in which they first changed. Undoing a creation
	// is a deletion. An item that was made and deleted within the step is left out.
	Changes []Change
}

// A Cause is why observers are called.
type Cause uint8

// The causes.
const (
	Done Cause = iota
	Undone
	Redone
	Restored
)

func (c Cause) String() string { return [...]string{"done", "undone", "redone", "restored"}[c] }

// A Change is what happened to one item.
type Change struct {
	Item Item
	What What
}

// What is a set of ways to change. [Created] and [Deleted] come alone.
type What uint8

// The ways to change.
const (
	Created    = What(state.Created)
	Deleted    = What(state.Deleted)    // its handle still equals those from before
	Moved      = What(state.Moved)      // to another holder or owner
	Refilled   = What(state.Refilled)   // its contents are other items
	Counted    = What(state.Counted)    // its quantity changed
	Recomposed = What(state.Recomposed) // a component was added or removed
	Written    = What(state.Written)    // a value was set, or handed out for writing
	Adjusted   = What(state.Adjusted)   // its activity, priority, weight, limits or behaviours were set or refreshed
)

var whatNames = [...]string{"created", "deleted", "moved", "refilled", "counted", "recomposed", "written", "adjusted"}

func (what What) String() string {
	var words []string
	for bit, word := range whatNames {
		if what&(1<<bit) != 0 {
			words = append(words, word)
		}
	}
	return strings.Join(words, "+")
}

// Observe calls notify after each step, undo, redo and restore, until stop is called.
// What notify changes belongs to the next step. It fails without [WithUndo].
func (w *World) Observe(notify func(Step)) (stop func(), err error) {
	if !w.undo {
		return nil, errNoUndo
	}
	w.observers = append(w.observers, &notify)
	w.state.TakeNotes(true)
	return func() {
		w.observers = slices.DeleteFunc(w.observers, func(other *func(Step)) bool { return other == &notify })
		w.state.TakeNotes(len(w.observers) > 0)
	}, nil
}

func (w *World) notify(cause Cause) {
	if len(w.observers) == 0 {
		return
	}
	step := Step{Cause: cause}
	for _, note := range w.state.Log.TakeSummary() {
		step.Changes = append(step.Changes, Change{w.handle(note.Ref), What(note.What)})
	}
	if len(step.Changes) == 0 {
		return
	}
	for _, observer := range slices.Clone(w.observers) {
		if slices.Contains(w.observers, observer) { // An earlier one may have stopped it.
			(*observer)(step)
		}
	}
}
