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

	shortenedBefore int // how many references could be shortened when the lookup got here
}

// CanShorten reports whether the hop's entry is a reference with both a section and a key.
func (h *Hop) CanShorten() bool {
	if h.Entry == nil || h.Entry.Form() != entry.Reference {
		return false
	}
	section, key := h.Entry.Target()
	return section != 0 && key != 0
}

// A Trace records a lookup.
type Trace struct {
	Hops []Hop
	// Loop is the hops that first led back to where the lookup had been, or nil.
	// The lookup ends all the same if a shortened reference then leads out of the loop.
	Loop []Hop

	loopEnd        int // the index in Hops after Loop
	shortenedCount int
	lastVisits     map[[2]names.ID]int // by section and key; nil while there are few enough hops to search
}

const maxLinearHops = 16

// Reset empties the trace, and keeps its buffer for another lookup.
func (t *Trace) Reset() {
	clear(t.Hops) // or the entries would keep their files in memory
	*t = Trace{Hops: t.Hops[:0]}
}

// add records a hop and returns it, or returns nil if the lookup can only repeat itself from here on.
func (t *Trace) add(h Hop) *Hop {
	h.shortenedBefore = t.shortenedCount
	if earlier := t.lastVisit(h); earlier >= 0 {
		if t.Loop == nil {
			t.Loop = t.Hops[earlier:]
			t.loopEnd = len(t.Hops)
		}
		if t.Hops[earlier].shortenedBefore == t.shortenedCount {
			return nil
		}
		h.Shortened = h.CanShorten()
	} else if h.CanShorten() {
		t.shortenedCount++
	}
	if len(t.Hops) == maxLinearHops {
		t.lastVisits = map[[2]names.ID]int{}
	}
	if t.lastVisits != nil {
		t.lastVisits[[2]names.ID{h.Section, h.Key}] = len(t.Hops)
	}
	t.Hops = append(t.Hops, h)
	return &t.Hops[len(t.Hops)-1]
}

func (t *Trace) lastVisit(h Hop) int {
	if i, found := t.lastVisits[[2]names.ID{h.Section, h.Key}]; found {
		return i
	}
	for i := min(len(t.Hops), maxLinearHops) - 1; i >= 0; i-- {
		if t.Hops[i].Section == h.Section && t.Hops[i].Key == h.Key {
			return i
		}
	}
	return -1
}
