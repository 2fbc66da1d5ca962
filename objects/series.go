package objects

// A series is the children of one item that share an id. A new one takes
// the lowest free number, so a game that spawns and deletes for ever needs no more room.
type series struct {
	id    string
	slots []slot // by number
	live  int
	gaps  minHeap // every free number below len(slots), and perhaps some that have been taken since
}

func (s *series) hasGaps() bool { return s.live < len(s.slots) }

func (s *series) lowestFree() uint32 {
	if !s.hasGaps() {
		return uint32(s.live)
	}
	return s.lowestGap()
}

func (s *series) lowestGap() uint32 {
	for int(s.gaps[0]) >= len(s.slots) || s.slots[s.gaps[0]] != none {
		s.gaps.pop()
	}
	return s.gaps[0]
}

func (s *series) set(number uint32, to slot) {
	for s.live++; len(s.slots) < int(number); s.slots = append(s.slots, none) {
		s.gaps.push(uint32(len(s.slots)))
	}
	if int(number) == len(s.slots) {
		s.slots = append(s.slots, to)
	} else {
		s.slots[number] = to
	}
}

func (s *series) unset(number uint32) {
	s.slots[number] = none
	if s.live--; int(number) == len(s.slots)-1 {
		s.slots = s.slots[:number]
		return
	}
	if s.gaps.push(number); len(s.gaps) > 2*len(s.slots) {
		s.gaps = s.gaps[:0]
		for number, taken := range s.slots {
			if taken == none {
				s.gaps.push(uint32(number))
			}
		}
	}
}

// A minHeap has its lowest number first. container/heap would allocate for each number.
type minHeap []uint32

func (h *minHeap) push(number uint32) {
	*h = append(*h, number)
	for heap, i := *h, len(*h)-1; i > 0 && heap[i] < heap[(i-1)/2]; i = (i - 1) / 2 {
		heap[i], heap[(i-1)/2] = heap[(i-1)/2], heap[i]
	}
}

func (h *minHeap) pop() {
	heap := *h
	heap[0] = heap[len(heap)-1]
	heap = heap[:len(heap)-1]
	for i, below := 0, 1; below < len(heap); i, below = below, 2*below+1 {
		if below+1 < len(heap) && heap[below+1] < heap[below] {
			below++
		}
		if heap[i] <= heap[below] {
			break
		}
		heap[i], heap[below] = heap[below], heap[i]
	}
	*h = heap
}
