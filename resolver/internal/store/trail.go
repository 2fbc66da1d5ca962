package store

import (
	"github.com/cfgtool/cfgtool/resolver/internal/entry"
	"github.com/cfgtool/cfgtool/resolver/internal/names"
)

// A Hop is one section that a lookup looked in, and what it found there.
type Hop struct {
	Section, Key names.ID
	Entry        *entry.Entry // nil if the section does not set the key
	// Shortened means that the entry is @S.K, and was read as @S. While orx follows
	// such a reference, it cuts the text at the dot, and so it does if it meets it again.
	Shortened bool

	cutsBefore int // how many references had been cut when the lookup got here
}

// CanShorten reports whether the hop's entry is a reference with both a section and a key.
func (h *Hop) CanShorten() bool {
	if h.Entry == nil || h.Entry.Form() != entry.Reference {
		return false
	}
	section, key := h.Entry.Target()
	return section != 0 && key != 0
}

// A Trail records a lookup.
type Trail struct {
	Hops []Hop
	// Loop is the hops that first led back to where the lookup had been, or nil.
	// The lookup ends all the same if a shortened reference then leads out of the loop.
	Loop []Hop

	loopEnd int
	cuts    int
	latest  map[[2]names.ID]int // the last visit of each section and key, once there are too many hops to search
}

const searchedHops = 16

// Reset empties the trail, and keeps its buffer for another lookup.
func (t *Trail) Reset() {
	clear(t.Hops) // or the entries would keep their files in memory
	*t = Trail{Hops: t.Hops[:0]}
}

// add records a hop and returns it, or returns nil if the lookup can only repeat itself from here on.
func (t *Trail) add(h Hop) *Hop {
	h.cutsBefore = t.cuts
	if earlier := t.lastVisit(h); earlier >= 0 {
		if t.Loop == nil {
			t.Loop, t.loopEnd = t.Hops[earlier:], len(t.Hops)
		}
		if t.Hops[earlier].cutsBefore == t.cuts {
			return nil
		}
		h.Shortened = h.CanShorten()
	} else if h.CanShorten() {
		t.cuts++
	}
	if len(t.Hops) == searchedHops {
		t.latest = map[[2]names.ID]int{}
	}
	if t.latest != nil {
		t.latest[[2]names.ID{h.Section, h.Key}] = len(t.Hops)
	}
	t.Hops = append(t.Hops, h)
	return &t.Hops[len(t.Hops)-1]
}

func (t *Trail) lastVisit(h Hop) int {
	if i, found := t.latest[[2]names.ID{h.Section, h.Key}]; found {
		return i
	}
	for i := min(len(t.Hops), searchedHops) - 1; i >= 0; i-- {
		if t.Hops[i].Section == h.Section && t.Hops[i].Key == h.Key {
			return i
		}
	}
	return -1
}
