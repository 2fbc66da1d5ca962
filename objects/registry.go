package objects

import (
	"math/bits"
	"strconv"
	"strings"

	"github.com/cfgtool/cfgtool/ast"
)

// A family is an item's children, and the means to find one by its id. No path is stored as text.
type family struct {
	children roster
	series   map[string]*series // nil while there have been so few that a search is quicker
	recent   *series
	first    [4]slot // room for a few children, which saves most parents an allocation
}

const fewChildren = 16

func (w *World) familyOf(s slot) *family {
	n := &w.nodes[s]
	if n.family == nil {
		f := ownWith[family](n)
		n.family, f.children.slots = f, f.first[:0]
	}
	return n.family
}

func (w *World) index(f *family) {
	if f.series != nil {
		return
	}
	f.series = map[string]*series{}
	for _, s := range f.children.slots {
		if s != none {
			f.seriesOf(w.nodes[s].form.id).set(w.nodes[s].number, s)
		}
	}
}

func (f *family) seriesOf(id string) *series {
	if f.recent == nil || f.recent.id != id {
		f.turnTo(id)
	}
	return f.recent
}

// turnTo makes a series the recent one. Only that one may be empty, so ids that have gone leave nothing behind.
func (f *family) turnTo(id string) {
	if f.recent != nil && f.recent.live == 0 {
		delete(f.series, f.recent.id)
	}
	if f.recent = f.series[id]; f.recent == nil {
		f.recent = &series{id: id}
		f.series[id] = f.recent
	}
}

// adopt enters a new item with its parent, under the lowest number that no child with its id has.
func (w *World) adopt(f *family, s slot) {
	n := &w.nodes[s]
	if f.series != nil {
		repeats := f.seriesOf(n.form.id)
		n.number = repeats.lowestFree()
		repeats.set(n.number, s)
		w.enrol(&f.children, s, asChild)
		return
	}
	var taken uint32
	for _, sibling := range f.children.slots {
		if other := &w.nodes[sibling]; sibling != none && other.form.id == n.form.id {
			taken |= 1 << other.number
		}
	}
	n.number = uint32(bits.TrailingZeros32(^taken))
	w.register(f, s)
}

// register enters an item with its parent, under the number that it has.
func (w *World) register(f *family, s slot) {
	w.enrol(&f.children, s, asChild)
	if n := &w.nodes[s]; f.series != nil {
		f.seriesOf(n.form.id).set(n.number, s)
	} else if f.children.live > fewChildren {
		w.index(f)
	}
}

func (w *World) unregister(s slot) {
	n := &w.nodes[s]
	f := w.nodes[n.parent].family
	if w.strike(&f.children, s, asChild); f.series != nil {
		f.seriesOf(n.form.id).unset(n.number)
	}
}

func (w *World) child(parent slot, id string, number uint32) slot {
	switch f := w.nodes[parent].family; {
	case f == nil:
	case f.series == nil:
		for _, s := range f.children.slots {
			if n := &w.nodes[s]; s != none && n.number == number && n.form.id == id {
				return s
			}
		}
	default:
		if repeats := f.series[id]; repeats != nil && uint64(number) < uint64(len(repeats.slots)) {
			return repeats.slots[number]
		}
	}
	return none
}

// checkPath fails if the form's id was chosen and is taken. Other ids are numbered.
func (w *World) checkPath(parent slot, f *form) error {
	if !f.chosenID {
		return nil
	}
	if taken := w.child(parent, f.id, 0); taken != none {
		return fail(ErrID, "there is already an item at %s", ast.Quote(w.path(taken))).at(f.idPlace)
	}
	return nil
}

// splitID splits Wheel[1] into Wheel and 1.
func splitID(text string) (id string, number uint32) {
	if inner, closed := strings.CutSuffix(text, "]"); closed {
		if open := strings.LastIndexByte(inner, '['); open >= 0 {
			if n, err := strconv.ParseUint(inner[open+1:], 10, 32); err == nil && inner[open+1] != '0' {
				return text[:open], uint32(n)
			}
		}
	}
	return text, 0
}

func checkID(id string) *failure {
	switch _, number := splitID(id); {
	case id == "":
		return fail(ErrID, "an id cannot be empty")
	case strings.Contains(id, "/"):
		return fail(ErrID, "the id %s has a /, which divides the ids of a path", ast.Quote(id))
	case number != 0:
		return fail(ErrID, "the id %s ends in a number in brackets, as only repeats may", ast.Quote(id))
	}
	return nil
}

func defaultID(section string) string {
	id := strings.ReplaceAll(section, "/", "_")
	if base, number := splitID(id); number != 0 || id == "" {
		return base + "_" + strconv.Itoa(int(number))
	}
	return id
}

// Locate returns the item at a path below this one, or below the root if the path starts with a /.
// Its time does not depend on how many items there are.
func (it Item) Locate(path string) (found Item, ok bool) {
	at, path := it.start(path)
	if at != none && path != "" {
		for text := range strings.SplitSeq(path, "/") {
			id, number := splitID(text)
			at = it.world.child(at, id, number)
		}
	}
	return it.world.item(at), at != none
}

// start returns the item that a path begins at, and the path from there.
func (it Item) start(path string) (slot, string) {
	if !it.Alive() {
		return none, ""
	} else if rest, absolute := strings.CutPrefix(path, "/"); absolute {
		return root, rest
	}
	return it.slot, path
}
