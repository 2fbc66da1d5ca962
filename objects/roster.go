package objects

import "slices"

// A roster is an item's children or its contents. Adding and removing take constant
// time, as a removal leaves a gap and sorting waits until the order is asked for.
type roster struct {
	slots    []slot // the last is never a gap
	live     int32
	unsorted bool
}

// A role says which of the two a roster is.
type role bool

const (
	asChild   role = false
	asContent role = true
)

const sparedGaps = 8

func (w *World) seat(s slot, as role) *uint32 {
	if as == asContent {
		return &w.nodes[s].stuff.seat
	}
	return &w.nodes[s].seat
}

func (w *World) precedes(a, b slot, as role) bool {
	x, y := &w.nodes[a], &w.nodes[b]
	if as == asChild && x.form.priority != y.form.priority {
		return x.form.priority < y.form.priority
	}
	return x.serial < y.serial
}

func (w *World) enrol(r *roster, s slot, as role) {
	if last := r.last(); last != none && w.precedes(s, last, as) {
		r.unsorted = true
	}
	*w.seat(s, as) = uint32(len(r.slots))
	r.slots = append(r.slots, s)
	r.live++
}

func (w *World) strike(r *roster, s slot, as role) {
	r.slots[*w.seat(s, as)] = none
	r.live--
	for len(r.slots) > 0 && r.last() == none {
		r.slots = r.slots[:len(r.slots)-1]
	}
	if len(r.slots) > 2*int(r.live)+sparedGaps {
		r.closeGaps()
		w.reseat(r, as)
	}
}

func (r *roster) last() slot {
	if len(r.slots) == 0 {
		return none
	}
	return r.slots[len(r.slots)-1]
}

func (r *roster) closeGaps() {
	r.slots = slices.DeleteFunc(r.slots, func(s slot) bool { return s == none })
}

func (w *World) reseat(r *roster, as role) {
	for i, s := range r.slots {
		*w.seat(s, as) = uint32(i)
	}
}

// ordered returns the roster's own slice, which holds only until its next change.
func (w *World) ordered(r *roster, as role) []slot {
	if r.unsorted || len(r.slots) > int(r.live) {
		if r.closeGaps(); r.unsorted {
			slices.SortFunc(r.slots, func(a, b slot) int {
				if w.precedes(a, b, as) {
					return -1
				}
				return 1
			})
		}
		r.unsorted = false
		w.reseat(r, as)
	}
	return r.slots
}

func (w *World) hasChildren(s slot) bool {
	f := w.nodes[s].family
	return f != nil && f.children.live > 0
}

func (w *World) children(s slot) []slot {
	if f := w.nodes[s].family; f != nil {
		return w.ordered(&f.children, asChild)
	}
	return nil
}

func (w *World) contents(s slot) []slot {
	if st := w.nodes[s].stuff; st != nil {
		return w.ordered(&st.contents, asContent)
	}
	return nil
}
