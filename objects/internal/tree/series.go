package tree

// A series is the names in one directory that share an id, such as Wheel, Wheel[1] and Wheel[2].
// A new item takes the lowest free number, so a game that spawns and deletes for ever needs no more room.
type series struct {
	id    string
	slots []Slot // by number
	live  int    // how many of slots are in use
	// The free numbers below len(slots) are spare-1, unless spare is 0, and those in gaps.
	// A delete that is followed by a spawn needs only spare, and never goes through the set.
	spare uint32
	gaps  *numberSet
	// sparse has the items whose numbers lie beyond slots, so that a save with a high number needs no more memory.
	sparse  map[uint32]Slot
	orphans map[uint32]*branch // by number

	above       Name
	directory   *directory // nil once the series has been dropped, when it serves only as a name
	replacement *series    // replaces a dropped series, so that bringing back a deep tree takes linear time
	inline      [2]Slot    // saves most series an allocation for slots
}

// detach leaves a series that has been dropped from its directory with only what a name needs.
func (s *series) detach() {
	*s = series{id: s.id, above: s.above, replacement: s.replacement}
}

func (s *series) isEmpty() bool {
	return s.live == 0 && len(s.sparse) == 0 && len(s.orphans) == 0
}

// isContiguous reports whether further items would simply take the numbers from len(slots) on.
func (s *series) isContiguous() bool {
	return s.live == len(s.slots) && len(s.sparse) == 0 && len(s.orphans) == 0
}

func (s *series) inSlots(number uint32) bool { return uint64(number) < uint64(len(s.slots)) }

func (s *series) at(number uint32) Slot {
	if s.inSlots(number) {
		return s.slots[number]
	}
	return s.sparse[number]
}

// hasOnlySpare reports whether spare is the one free number, as after a single delete.
func (s *series) hasOnlySpare() bool {
	return s.spare != 0 && len(s.slots) == s.live+1
}

// takeSpare is takeLowest for a series that has only its spare.
func (s *series) takeSpare(slot Slot) (number uint32) {
	number = s.spare - 1
	s.spare = 0
	s.slots[number] = slot
	s.live++
	return number
}

// takeLowest gives an item the lowest free number. The caller handles a series that has only its spare.
func (s *series) takeLowest(slot Slot) (number uint32) {
	if s.live == len(s.slots) && len(s.sparse) == 0 {
		s.slots = append(s.slots, slot)
		s.live++
		return uint32(s.live - 1)
	}
	number = s.lowestFree()
	s.take(number, slot)
	return number
}

func (s *series) lowestFree() uint32 {
	free := len(s.slots) - s.live
	switch {
	case free == 0:
		number := uint32(len(s.slots))
		for s.sparse[number] != None {
			number++
		}
		return number
	case s.spare == 0:
		return s.gaps.lowest()
	}
	return min(s.gaps.lowest(), s.spare-1)
}

// take gives an item a number that is free.
func (s *series) take(number uint32, slot Slot) {
	for len(s.slots) < int(number) {
		s.extend()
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
	s.live++
}

// extend adds the next number to slots: with its item from sparse, or as a gap.
func (s *series) extend() {
	number := uint32(len(s.slots))
	slot := s.sparse[number]
	s.slots = append(s.slots, slot)
	if slot == None {
		s.addGap(number)
		return
	}
	delete(s.sparse, number)
	s.live++
}

// takeSparse is take for a number far beyond slots.
func (s *series) takeSparse(number uint32, slot Slot) {
	if s.sparse == nil {
		s.sparse = map[uint32]Slot{}
	}
	s.sparse[number] = slot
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

// releaseToSpare is the common case of release, and reports whether it applies. It is small enough to inline.
func (s *series) releaseToSpare(number uint32) bool {
	if s.spare != 0 || s.live < 2 || !s.inSlots(number) {
		return false
	}
	s.live--
	s.slots[number] = None
	s.spare = number + 1
	return true
}

// release frees the number of an item that is deleted.
func (s *series) release(number uint32) {
	switch {
	case !s.inSlots(number):
		delete(s.sparse, number)
		s.prune()
	case s.live > 1:
		s.live--
		s.slots[number] = None
		s.addGap(number)
	default:
		s.live = 0
		s.slots = s.slots[:0]
		s.spare = 0
		s.gaps = nil
		s.prune()
	}
}
