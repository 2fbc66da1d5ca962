package tree

import (
	"maps"
	"slices"
)

// fewSeries is how many ids a directory searches one by one, before it makes a map.
const fewSeries = 8

// A directory has the names directly below one path. It outlives the item at that path while any of them is in use,
// and is then called an orphan. The next item to take the path takes the directory too.
type directory struct {
	name     Name
	occupied bool // an item has the path
	few      []*series
	many     map[string]*series // in place of few
	// recent is the series that was last asked for. Only it may be empty, and only while the directory is occupied,
	// so that ids that have gone leave nothing behind.
	recent *series
	room   [2]*series // saves most directories an allocation for few
}

// A series is the names in one directory that share an id. A new item takes the lowest free number,
// so a game that spawns and deletes for ever needs no more room.
type series struct {
	id    string
	slots []Slot // by number
	live  int
	// The free numbers below len(slots) are spare-1, unless spare is 0, and those in gaps.
	// Spare saves a delete that is followed by a spawn from going through the set.
	spare   uint32
	gaps    *numberSet
	orphans map[uint32]*branch // by number

	above     Name
	directory *directory // nil once the series has been dropped, when it serves only as a name
	successor *series    // what stands for a dropped series, so that bringing back a deep tree takes linear time
	room      [2]Slot    // saves most series an allocation for slots
}

func (d *directory) find(id string) *series {
	if d.many != nil {
		return d.many[id]
	}
	for _, s := range d.few {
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
		d.recent.slots = d.recent.room[:0]
		d.add(d.recent)
	}
	return d.recent
}

func (d *directory) add(s *series) {
	switch {
	case d.many != nil:
		d.many[s.id] = s
	case d.few == nil:
		d.few = append(d.room[:0], s)
	case len(d.few) < fewSeries:
		d.few = append(d.few, s)
	default:
		d.many = map[string]*series{s.id: s}
		for _, other := range d.few {
			d.many[other.id] = other
		}
		d.few = nil
	}
}

func (d *directory) drop(s *series) {
	delete(d.many, s.id)
	d.few = slices.DeleteFunc(d.few, func(other *series) bool { return other == s })
	if d.recent == s {
		d.recent = nil
	}
	s.detach()
}

func (s *series) detach() { s.directory, s.slots, s.gaps, s.orphans = nil, nil, nil, nil }

func (d *directory) dropRecentIfEmpty() {
	if d.recent != nil && d.recent.isEmpty() {
		d.drop(d.recent)
	}
}

func (d *directory) isEmpty() bool { return len(d.few)+len(d.many) == 0 }

// detachAll drops each series of the directory and of its orphans.
func (d *directory) detachAll() {
	for _, s := range slices.AppendSeq(d.few, maps.Values(d.many)) {
		for _, orphan := range s.orphans {
			orphan.detachAll()
		}
		s.detach()
	}
}

func (s *series) isEmpty() bool { return s.live == 0 && len(s.orphans) == 0 }
func (s *series) hasGaps() bool { return s.live < len(s.slots) }

func (s *series) at(number uint32) Slot {
	if uint64(number) < uint64(len(s.slots)) {
		return s.slots[number]
	}
	return None
}

func (s *series) takeLowest(slot Slot) (number uint32) {
	switch free := len(s.slots) - s.live; {
	case free == 0:
		s.slots = append(s.slots, slot)
		s.live++
		return uint32(s.live - 1)
	case free == 1 && s.spare != 0:
		number, s.spare = s.spare-1, 0
		s.slots[number] = slot
		s.live++
		return number
	}
	number = s.gaps.lowest()
	if s.spare != 0 {
		number = min(number, s.spare-1)
	}
	s.take(number, slot)
	return number
}

func (s *series) take(number uint32, slot Slot) {
	s.live++
	for len(s.slots) < int(number) {
		s.addGap(uint32(len(s.slots)))
		s.slots = append(s.slots, None)
	}
	switch {
	case int(number) == len(s.slots):
		s.slots = append(s.slots, None)
	case s.spare == number+1:
		s.spare = 0
	default:
		s.gaps.remove(number)
	}
	s.slots[number] = slot
}

func (s *series) addGap(number uint32) {
	if s.spare == 0 {
		s.spare = number + 1
		return
	}
	if s.gaps == nil {
		s.gaps = &numberSet{}
	}
	s.gaps.add(number)
}

func (n *node) giveUpName() {
	s := n.series
	if n.branch != nil {
		n.leaveDirectory()
	}
	s.live--
	if s.live > 0 {
		s.slots[n.number] = None
		s.addGap(n.number)
		return
	}
	s.slots, s.spare, s.gaps = s.slots[:0], 0, nil
	s.prune()
}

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
