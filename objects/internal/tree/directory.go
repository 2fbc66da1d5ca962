package tree

import (
	"maps"
	"slices"
)

// maxListedSeries is how many ids a directory searches one by one, before it makes a map.
const maxListedSeries = 8

// A directory has the names directly below one path. It outlives the item at that path while any of them is in use,
// and is then called an orphan. The next item to take the path takes the directory too.
type directory struct {
	name     Name
	occupied bool // an item has the path
	list     []*series
	byID     map[string]*series // in place of few
	// recent is the series that was last asked for. Only it may be empty, and only while the directory is occupied,
	// so that ids that have gone leave nothing behind.
	recent *series
	inline [2]*series // saves most directories an allocation for few
}

func (d *directory) find(id string) *series {
	if d.byID != nil {
		return d.byID[id]
	}
	for _, s := range d.list {
		if s.id == id {
			return s
		}
	}
	return nil
}

// seriesOf returns the series for an id, which it makes if need be.
func (d *directory) seriesOf(id string) *series {
	if d.recent != nil && d.recent.id == id {
		return d.recent
	}
	d.dropRecentIfEmpty()
	d.recent = d.find(id)
	if d.recent == nil {
		d.recent = &series{id: id, above: d.name, directory: d}
		d.recent.slots = d.recent.inline[:0]
		d.add(d.recent)
	}
	return d.recent
}

func (d *directory) add(s *series) {
	switch {
	case d.byID != nil:
		d.byID[s.id] = s
	case d.list == nil:
		d.list = append(d.inline[:0], s)
	case len(d.list) < maxListedSeries:
		d.list = append(d.list, s)
	default:
		d.byID = map[string]*series{s.id: s}
		for _, other := range d.list {
			d.byID[other.id] = other
		}
		d.list = nil
	}
}

func (d *directory) drop(s *series) {
	delete(d.byID, s.id)
	d.list = slices.DeleteFunc(d.list, func(other *series) bool { return other == s })
	if d.recent == s {
		d.recent = nil
	}
	s.detach()
}

func (d *directory) dropRecentIfEmpty() {
	if d.recent != nil && d.recent.isEmpty() {
		d.drop(d.recent)
	}
}

func (d *directory) isEmpty() bool { return len(d.list)+len(d.byID) == 0 }

// detachAll drops each series of the directory and of its orphans.
func (d *directory) detachAll() {
	for _, s := range slices.AppendSeq(d.list, maps.Values(d.byID)) {
		for _, orphan := range s.orphans {
			orphan.detachAll()
		}
		s.detach()
	}
}

// leaveDirectory turns the directory of an item that is deleted into an orphan, if any name in it is in use.
func (n *node) leaveDirectory() {
	n.branch.dropRecentIfEmpty()
	if !n.branch.isEmpty() {
		n.series.addOrphan(n.number, n.branch)
	}
}

func (s *series) addOrphan(number uint32, orphan *branch) {
	if s.orphans == nil {
		s.orphans = map[uint32]*branch{}
	}
	orphan.occupied = false
	s.orphans[number] = orphan
}

// adoptOrphan gives a new item the directory that an earlier one with its path has left.
func (n *node) adoptOrphan() {
	if orphan := n.series.orphans[n.number]; orphan != nil {
		delete(n.series.orphans, n.number)
		orphan.occupied = true
		n.branch = orphan
	}
}

// prune drops the series if it is empty, and then each orphan above it that this leaves empty.
func (s *series) prune() {
	for s.isEmpty() {
		d := s.directory
		if d.occupied && d.recent == s {
			return
		}
		d.drop(s)
		if d.occupied || !d.isEmpty() {
			return
		}
		s = d.name.series
		delete(s.orphans, d.name.number)
	}
}
