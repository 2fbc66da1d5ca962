package journal

import "slices"

// Changed reports whether the open step has changed anything.
func (j *Journal) Changed() bool {
	return slices.ContainsFunc(j.open, func(e Entry) bool {
		saved, isCopy := e.Change.(Copy)
		return !isCopy || !saved.Unchanged()
	})
}

// CanUndo reports whether there is a step to undo, be it the open one.
func (j *Journal) CanUndo() bool { return j.steps > 0 && (len(j.done) > 0 || j.Changed()) }

// CanRedo reports whether a step was undone, and nothing has changed since.
func (j *Journal) CanRedo() bool { return len(j.undone) > 0 && !j.Changed() }

// EndStep ends the open step, and reports whether it changed anything. Only then does it count as a step.
func (j *Journal) EndStep() (changed bool) {
	before := j.draws
	j.started, j.draws = true, j.cursor.Draws()
	changed = j.Changed()
	if changed {
		forgetSteps(j.undone)
		j.done, j.undone, j.open = append(j.done, step{j.open, before, j.draws}), nil, nil
	}
	if len(j.done) > j.steps {
		j.open = j.done[0].entries // the next step takes over its memory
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

func forgetSteps(steps []step) {
	for _, s := range steps {
		forget(s.entries)
	}
}

// Clear forgets all steps, and leaves the world as it is.
func (j *Journal) Clear() {
	forgetSteps(j.done)
	forgetSteps(j.undone)
	j.truncate(0)
	j.open, j.done, j.undone = nil, nil, nil
	j.started, j.draws = true, j.cursor.Draws()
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

// Revisit calls visit with the world as it was before the replay. It must make, move and delete nothing.
func (r Replay) Revisit(visit func()) {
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
	*from, *to = slices.Delete(*from, last, last+1), append(*to, s)
	replay := Replay{j, s.entries, forward}
	replay.flip(forward)
	j.draws = s.before
	if forward {
		j.draws = s.after
	}
	j.cursor.Rewind(j.draws)
	return replay
}
