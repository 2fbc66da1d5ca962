// Package journal records changes, so that they can be taken back and made again.
//
// Each change is its own inverse: it holds the other state of whatever it changed, and flipping it swaps the two.
// Entries are flipped strictly in reverse order and back, so each finds the world exactly as it left it.
//
// One list of entries serves three needs. An attempt takes back an operation that fails halfway, a rollback takes back
// the open step, and undo and redo flip whole steps. A step also has the cursor's draws from before and after it.
package journal

import (
	"slices"

	"github.com/cfgtool/cfgtool/resolver"
)

// A Change holds the state that a part of the world does not have now: the old one, or after an undo the new one.
type Change interface {
	// Flip swaps that state in, and may replace the entry's Change. If final, it will not be flipped again.
	Flip(e *Entry, final bool)
}

// A Tentative is a Change that may turn out to have changed nothing, such as values that were saved before a write.
type Tentative interface {
	Change
	Unchanged() bool
	// Recycle is called when the journal drops it, so that its memory can be used again.
	Recycle()
}

// An Entry is a change, and the slot of the item that it is about.
type Entry struct {
	Change Change
	Slot   uint32
}

type step struct {
	entries       []Entry
	before, after resolver.Draws
}

// maxIdleEntries bounds the memory that a journal keeps from one attempt for the next.
const maxIdleEntries = 1 << 12

// A Journal is the history of one world.
type Journal struct {
	// Recording is whether changes must be added now.
	Recording bool
	// Epoch changes whenever a Copy that was added before no longer covers later writes.
	Epoch uint64

	cursor   *resolver.Cursor
	undo     bool
	maxSteps int
	attempts int // in progress

	open      []Entry
	size      int  // of the open step, counted in small entries
	condensed bool // the open step is one entry that holds the whole world, so it needs no others
	started   bool // draws is set
	draws     resolver.Draws

	done, undone []step
}

// New returns a journal that records only attempts, unless undo is set. Then it keeps that many steps.
func New(cursor *resolver.Cursor, undo bool, steps int) Journal {
	return Journal{Recording: undo, cursor: cursor, undo: undo, maxSteps: steps}
}

// Add records a change that has been made.
func (j *Journal) Add(e Entry) { j.AddLarge(e, 1) }

// AddLarge is Add for a change that takes the memory of several.
func (j *Journal) AddLarge(e Entry, size int) {
	j.Start()
	j.open = append(j.open, e)
	j.size += size
}

// Start must come before the world draws. The first step starts at the first such call, and not when the journal
// is made, since a program may seed its cursor in between.
func (j *Journal) Start() {
	if !j.started {
		j.started = true
		j.draws = j.cursor.Draws()
	}
}

func (j *Journal) recordsSteps() bool {
	return j.undo && !j.condensed
}

func (j *Journal) updateRecording() {
	j.Recording = j.recordsSteps() || j.attempts > 0
}

func (j *Journal) flipBack(entries []Entry, final bool) {
	for i := range slices.Backward(entries) {
		entries[i].Change.Flip(&entries[i], final)
	}
	j.Epoch++
}

func (j *Journal) flipForward(entries []Entry) {
	for i := range entries {
		entries[i].Change.Flip(&entries[i], false)
	}
	j.Epoch++
}

func release(entries []Entry) {
	for _, e := range entries {
		if saved, isCopy := e.Change.(Tentative); isCopy {
			saved.Recycle()
		}
	}
	clear(entries)
}

// truncate drops the open step's entries from one on.
func (j *Journal) truncate(from int) {
	release(j.open[from:])
	j.open = j.open[:from]
	j.Epoch++
	if from == 0 {
		j.size = 0
		j.condensed = false
		j.updateRecording()
	}
}

// A Mark is where an attempt began.
type Mark struct{ entries, size int }

// Begin starts an attempt, which ends with Commit or Abort. Attempts nest.
func (j *Journal) Begin() Mark {
	j.Start()
	j.attempts++
	j.Recording = true
	return Mark{len(j.open), j.size}
}

// Commit keeps the changes of an attempt.
func (j *Journal) Commit(m Mark) {
	j.attempts--
	j.updateRecording()
	if !j.Recording {
		j.drop(m)
	}
}

// Abort takes back the changes of an attempt, but not its draws.
func (j *Journal) Abort(m Mark) {
	j.flipBack(j.open[m.entries:], true)
	j.attempts--
	j.updateRecording()
	j.drop(m)
}

func (j *Journal) drop(m Mark) {
	j.truncate(m.entries)
	j.size = m.size
	if cap(j.open) > maxIdleEntries && !j.Recording {
		j.open = slices.Clone(j.open)
	}
}

// VisitBefore calls visit with the world as it was when an attempt began.
// What visit records comes before the attempt, so it must make, move and delete nothing.
func (j *Journal) VisitBefore(m Mark, visit func()) {
	entries := slices.Clone(j.open[m.entries:])
	size := j.size - m.size
	j.flipBack(entries, false)
	j.open = j.open[:m.entries]
	j.size = m.size
	j.Recording = j.recordsSteps()
	defer func() {
		j.flipForward(entries)
		j.open = append(j.open, entries...)
		j.size = j.size + size
		j.Recording = true
	}()
	visit()
}

// Size returns the size of the open step, counted in small entries.
func (j *Journal) Size() int { return j.size }

// Condense replaces the open step's entries by one that holds the whole world, as capture finds it at the step's start.
// The step then needs no more memory, however long it goes on.
func (j *Journal) Condense(capture func() Change) {
	j.flipBack(j.open, false)
	whole := capture()
	j.flipForward(j.open)
	j.truncate(0)
	j.open = []Entry{{Change: whole}}
	j.condensed = true
	j.updateRecording()
}

// Unrecorded calls run, whose changes belong to no step.
func (j *Journal) Unrecorded(run func()) {
	j.Recording = false
	defer j.updateRecording()
	run()
}
