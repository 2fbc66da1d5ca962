package objects

import (
	"slices"
	"strings"
)

// A Step is what observers hear of.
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
)

func (c Cause) String() string { return [...]string{"done", "undone", "redone"}[c] }

// A Change is what happened to one item.
type Change struct {
	Item Item
	What What
}

// What is a set of ways to change. [Created] and [Deleted] come alone.
type What uint8

// The ways to change.
const (
	Created    What = 1 << iota
	Deleted         // its handle still equals those from before
	Moved           // to another holder, or none
	Refilled        // its contents are other items
	Counted         // its quantity changed
	Recomposed      // a component was added or removed
	Written         // a value was set, or handed out for writing
	Adjusted        // its activity or priority was set
)

func (what What) String() string {
	var words []string
	for bit, word := range [...]string{"created", "deleted", "moved", "refilled", "counted", "recomposed", "written", "adjusted"} {
		if what&(1<<bit) != 0 {
			words = append(words, word)
		}
	}
	return strings.Join(words, "+")
}

// Observe has notify called after each step, undo and redo, until stop is called.
// What notify changes belongs to the next step. It fails without [WithUndo].
func (w *World) Observe(notify func(Step)) (stop func(), err error) {
	if !w.undo {
		return nil, errNoUndo
	}
	w.observers = append(w.observers, &notify)
	return func() {
		w.observers = slices.DeleteFunc(w.observers, func(other *func(Step)) bool { return other == &notify })
	}, nil
}

func (w *World) note(s slot, what What) {
	if len(w.observers) > 0 && s != none {
		w.notes = append(w.notes, Change{w.item(s), what})
	}
}

func (w *World) notify(cause Cause) {
	if len(w.notes) == 0 {
		return
	}
	step := Step{cause, summarise(w.notes)}
	w.notes = w.notes[:0]
	for _, observer := range slices.Clone(w.observers) {
		if len(step.Changes) > 0 && slices.Contains(w.observers, observer) { // an earlier one may have stopped it
			(*observer)(step)
		}
	}
}

func summarise(notes []Change) (changes []Change) {
	at := map[uint64]int{}
	for _, n := range notes {
		if i, seen := at[n.Item.serial]; seen {
			changes[i].What |= n.What
		} else {
			at[n.Item.serial], changes = len(changes), append(changes, n)
		}
	}
	for i, c := range changes {
		if existence := c.What & (Created | Deleted); existence != 0 {
			changes[i].What = existence
		}
	}
	return slices.DeleteFunc(changes, func(c Change) bool { return c.What == Created|Deleted })
}
