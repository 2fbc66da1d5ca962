package journal

import "slices"

// Changed reports whether the open step has changed anything.
func (j *Journal) Changed() bool {
	return slices.ContainsFunc(j.open, func(e Entry) bool {
		saved, isCopy := e.Change.(Tentative)
		return !isCopy || !saved.Unchanged()
	})
}

// CanUndo reports whether there is a step to undo, which may be the open one.
func (j *Journal) CanUndo() bool {
	return j.maxSteps > 0 && (len(j.done) > 0 || j.Changed())
}

// CanRedo reports whether a step was undone, and nothing has changed since.
func (j *Journal) CanRedo() bool {
	return len(j.undone) > 0 && !j.Changed()
}

// EndStep ends the open step, and reports whether it changed anything. Only then does it count as a step.
func (j *Journal) EndStep() (changed bool) {
	before := j.draws
	j.started = true
	j.draws = j.cursor.Draws()
	changed = j.Changed()
	if changed {
		releaseSteps(j.undone)
		j.done = append(j.done, step{entries: j.open, before: before, after: j.draws})
		j.undone = nil
		j.open = nil
	}
	if len(j.done) > j.maxSteps {
		j.open = j.done[0].entries // The next step reuses its memory.
		j.done = dropFirst(j.done)
	}
	j.truncate(0)
	return changed
}

// dropFirst shifts a short list, which then never needs new memory.
func dropFirst(steps []step) []step {
	const short = 8
	if len(steps) <= short {
		return slices.Delete(steps, 0, 1)
	}
	steps[0] = step{}
	return steps[1:]
}

func releaseSteps(steps []step) {
	for _, s := range steps {
		release(s.entries)
	}
}

// Clear forgets all steps, and leaves the world as it is.
func (j *Journal) Clear() {
	releaseSteps(j.done)
	releaseSteps(j.undone)
	j.truncate(0)
	j.open = nil
	j.done = nil
	j.undone = nil
	j.started = true
	j.draws = j.cursor.Draws()
}

// A Replay is a step that has just been taken back or made again.
type Replay struct {
	journal *Journal
	entries []Entry
	forward bool
}

func (r Replay) flip(forward bool) {
	if forward {
		r.journal.flipForward(r.entries)
	} else {
		r.journal.flipBack(r.entries, false)
	}
}

// VisitBefore calls visit with the world as it was before the replay. It must make, move and delete nothing.
func (r Replay) VisitBefore(visit func()) {
	r.flip(!r.forward)
	defer r.flip(r.forward)
	visit()
}

// Rollback takes back the open step and its draws.
func (j *Journal) Rollback() Replay {
	replay := Replay{journal: j, entries: j.open}
	replay.flip(false)
	j.open = nil
	j.truncate(0)
	if j.started {
		j.cursor.Rewind(j.draws)
	}
	return replay
}

// Undo takes back the last step and its draws. The open step must have changed nothing.
func (j *Journal) Undo() Replay { return j.replay(&j.done, &j.undone, false) }

// Redo makes the last undone step again. The open step must have changed nothing.
func (j *Journal) Redo() Replay { return j.replay(&j.undone, &j.done, true) }

func (j *Journal) replay(from, to *[]step, forward bool) Replay {
	j.truncate(0)
	last := len(*from) - 1
	s := (*from)[last]
	*from = slices.Delete(*from, last, last+1)
	*to = append(*to, s)
	replay := Replay{j, s.entries, forward}
	replay.flip(forward)
	j.draws = s.before
	if forward {
		j.draws = s.after
	}
	j.cursor.Rewind(j.draws)
	return replay
}
