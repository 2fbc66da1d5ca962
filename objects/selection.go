package objects

import (
	"github.com/cfgtool/cfgtool/objects/internal/column"
	"github.com/cfgtool/cfgtool/objects/internal/tree"
)

// A selection applies the filters that depend on where an item is, for one loop over a query.
type selection struct {
	*filter
	// Neighbouring rows are mostly in the same item, whose standing then serves for all of them.
	around         tree.Slot
	aroundStanding standing
	// deep has the standing of some items far up in a deep tree, so that not every row goes all the way to the root.
	deep map[tree.Slot]standing
}

// A standing is what an item and all that it is in mean for a filter.
type standing struct {
	paused bool
	within int // how many of the filter's subtrees it is in
}

// with returns the standing of an item that is in one with this standing.
func (s *selection) with(around standing, slot tree.Slot) standing {
	state := &s.world.state
	around.paused = around.paused || s.active && state.Settings(slot).Inactive
	for _, top := range s.within {
		if top.slot == slot && top == s.world.item(slot) {
			around.within++
		}
	}
	return around
}

// standingOf returns the standing of an item that is some levels above a row's.
func (s *selection) standingOf(slot tree.Slot, levels int) standing {
	const remembered = 16 // levels apart
	if slot == tree.None {
		return standing{}
	}
	if known, found := s.deep[slot]; found {
		return known
	}
	result := s.with(s.standingOf(s.world.state.Tree.In(slot), levels+1), slot)
	if levels%remembered == 0 {
		if s.deep == nil {
			s.deep = map[tree.Slot]standing{}
		}
		s.deep[slot] = result
	}
	return result
}

func (s *selection) admits(slot tree.Slot) bool {
	if in := s.world.state.Tree.In(slot); in != s.around {
		s.around, s.aroundStanding = in, s.standingOf(in, 1)
	}
	return s.with(s.aroundStanding, slot) == standing{within: len(s.within)}
}

// nextRun returns the first run of rows from one on, and before end, whose items all pass the filters.
func (s *selection) nextRun(t *column.Table, from, end int) (first, last int) {
	first = from
	for first < end && !s.admits(t.Slots[first]) {
		first++
	}
	last = first
	for last < end && s.admits(t.Slots[last]) {
		last++
	}
	return first, last
}
