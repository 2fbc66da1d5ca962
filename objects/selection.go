package objects

import (
	"cmp"
	"slices"

	"github.com/cfgtool/cfgtool/objects/internal/column"
	"github.com/cfgtool/cfgtool/objects/internal/tree"
)

// A selection applies the filters that depend on where an item is, Active and Within, for one loop over a query.
type selection struct {
	*filter
	// candidates are the sorted rows of a small subtree that the query is within, which spares a test of all others.
	candidates    []tree.Place
	hasCandidates bool
	// Neighbouring rows are mostly in the same item, so the state of the last such item is cached.
	outer      tree.Slot
	outerState filterState
	// checkpoints cache the state of some items far up in a deep tree, so that not every row goes up to the root.
	checkpoints map[tree.Slot]filterState
}

// A filterState is what an item and all that it is in mean for a filter.
type filterState struct {
	isInactive bool
	subtrees   int // how many of the filter's subtrees it is in
}

const (
	// rowsPerCandidate is about how many rows can be tested in the time that it takes to list and sort one item.
	rowsPerCandidate = 32
	// checkpointLevels is how many levels apart the checkpoints are.
	checkpointLevels = 16
)

func newSelection(f *filter, tables []*column.Table) selection {
	s := selection{filter: f}
	rows := 0
	for _, table := range tables {
		rows += len(table.Slots)
	}
	for _, top := range f.within {
		if top.world != f.world || !top.Alive() {
			s.hasCandidates = true
			break
		}
		if s.findCandidates(top.slot, rows/rowsPerCandidate) {
			break
		}
	}
	return s
}

// findCandidates reports whether the subtree has few enough items to list them.
func (s *selection) findCandidates(top tree.Slot, limit int) bool {
	if limit == 0 {
		return false
	}
	items := &s.world.state.Tree
	slots, isSmall := items.Subtree(top, limit)
	for _, slot := range slots {
		s.candidates = append(s.candidates, items.Entries[slot].Place)
	}
	slices.SortFunc(s.candidates, comparePlaces)
	s.hasCandidates = isSmall
	return isSmall
}

func comparePlaces(a, b tree.Place) int {
	return cmp.Or(cmp.Compare(a.Table, b.Table), cmp.Compare(a.Row, b.Row))
}

// nextCandidate returns the first row from one on that may pass the filters, or end if there is none before that.
func (s *selection) nextCandidate(table *column.Table, from, end int) int {
	if !s.hasCandidates {
		return from
	}
	start := tree.Place{Table: table.ID, Row: uint32(from)}
	next, _ := slices.BinarySearchFunc(s.candidates, start, comparePlaces)
	if next == len(s.candidates) || s.candidates[next].Table != table.ID {
		return end
	}
	return min(int(s.candidates[next].Row), end)
}

// enter returns the state of an item that is in one with the state outer.
func (s *selection) enter(outer filterState, slot tree.Slot) filterState {
	inner := outer
	if s.active && s.world.state.Settings(slot).Inactive {
		inner.isInactive = true
	}
	for _, top := range s.within {
		if top.slot == slot && top == s.world.item(slot) {
			inner.subtrees++
		}
	}
	return inner
}

// stateOf goes up to the root or a checkpoint, and works out the states on its way back down.
func (s *selection) stateOf(slot tree.Slot) filterState {
	var state filterState
	path := make([]tree.Slot, 0, checkpointLevels)
	for ; slot != tree.None; slot = s.world.state.Tree.In(slot) {
		if cached, found := s.checkpoints[slot]; found {
			state = cached
			break
		}
		path = append(path, slot)
	}
	for level, slot := range slices.Backward(path) {
		state = s.enter(state, slot)
		if level%checkpointLevels != checkpointLevels-1 {
			continue
		}
		if s.checkpoints == nil {
			s.checkpoints = map[tree.Slot]filterState{}
		}
		s.checkpoints[slot] = state
	}
	return state
}

func (s *selection) passes(slot tree.Slot) bool {
	if outer := s.world.state.Tree.In(slot); outer != s.outer {
		s.outer = outer
		s.outerState = s.stateOf(outer)
	}
	state := s.enter(s.outerState, slot)
	return !state.isInactive && state.subtrees == len(s.within)
}

// nextRun returns the first run of rows between from and end whose items all pass the filters.
func (s *selection) nextRun(table *column.Table, from, end int) (start, stop int) {
	start = s.nextCandidate(table, from, end)
	for start < end && !s.passes(table.Slots[start]) {
		start = s.nextCandidate(table, start+1, end)
	}
	stop = start
	for stop < end && s.passes(table.Slots[stop]) {
		stop++
	}
	return start, stop
}
