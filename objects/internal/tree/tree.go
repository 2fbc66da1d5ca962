// Package tree keeps which items exist, what each is called, and what each is in.
//
// Those are two separate trees. The tree of names gives an item a path that is fixed for life, and that stays
// after the items along it have gone. The tree of members says what an item is in now, and changes with each move.
// The package knows nothing of config, components or undo, and checks nothing.
package tree

import "slices"

// A Slot is the index of an item in the arrays of a world. It is used again after the item's deletion.
type Slot uint32

// The slots that every tree has.
const (
	None Slot = iota
	Root
)

// A Ref identifies one item for ever, since a serial is never used again.
type Ref struct {
	Serial uint64
	Slot   Slot
}

// A Place is where an item's row is. The tree only keeps it.
type Place struct{ Table, Row uint32 }

// An Entry is what each use of a handle reads, side by side so that this takes one line of the cache.
type Entry struct {
	// Serial gives the order of creation. It is 0 in a free slot.
	Serial uint64
	Place
}

// A Tree has a root, and the items that are in it.
type Tree struct {
	// Entries are by slot.
	Entries []Entry
	// LastSerial is the highest serial so far.
	LastSerial uint64

	nodes    []node // by slot
	free     []Slot // a stack, so that undoing in reverse order finds each slot on top
	priority func(Slot) int64
	// gapBudget is how many unused numbers the series may still make room for while items are entered.
	gapBudget int64
}

type node struct {
	series *series
	branch *branch // nil for an item that has never had anything in it or named below it
	number uint32  // in its series

	in, previous, next Slot
}

// A branch is what an item needs once it has members, or names below its own.
type branch struct {
	members
	directory
}

// New returns a tree with only its root. Priority gives an item's rank among the members of what it is in.
func New(priority func(Slot) int64) Tree {
	return Tree{Entries: []Entry{Root: {Serial: 1}}, nodes: make([]node, Root+1), LastSerial: 1, priority: priority}
}

// Len returns the number of items, without the root.
func (t *Tree) Len() int { return len(t.nodes) - len(t.free) - int(Root) - 1 }

// Ref returns the reference to the item in a slot.
func (t *Tree) Ref(s Slot) Ref { return Ref{t.Entries[s].Serial, s} }

// Alive reports whether the item exists now.
func (t *Tree) Alive(r Ref) bool {
	return r.Slot != None && t.Entries[r.Slot].Serial == r.Serial
}

func (t *Tree) branchOf(s Slot) *branch {
	if t.nodes[s].branch == nil {
		t.nodes[s].branch = &branch{directory: directory{name: t.Name(s), occupied: true}}
	}
	return t.nodes[s].branch
}

// takeSlot takes the free slot on top of the stack, or else a new one.
func (t *Tree) takeSlot() Slot {
	if len(t.free) == 0 {
		return t.addSlot()
	}
	return t.popFree()
}

func (t *Tree) popFree() Slot {
	last := len(t.free) - 1
	s := t.free[last]
	t.free = t.free[:last]
	return s
}

func (t *Tree) addSlot() Slot {
	t.reserveSlots(1)
	count := len(t.nodes) + 1
	t.nodes = t.nodes[:count]
	t.Entries = t.Entries[:count]
	return Slot(count - 1)
}

// reserveSlots doubles the arrays when they are full. append would grow large ones by a quarter, and copy more often.
func (t *Tree) reserveSlots(count int) {
	if len(t.nodes)+count > cap(t.nodes) {
		t.grow(len(t.nodes) + max(count, len(t.nodes)))
	}
}

func (t *Tree) grow(capacity int) {
	t.nodes = append(make([]node, 0, capacity), t.nodes...)
	t.Entries = append(make([]Entry, 0, capacity), t.Entries...)
}

// Reserve makes room for more items with one parent and one id.
func (t *Tree) Reserve(parent Slot, id string, count int) {
	t.reserveSlots(count - len(t.free))
	repeats := t.branchOf(parent).seriesOf(id)
	repeats.slots = slices.Grow(repeats.slots, count)
}

// Create makes an item that is in its parent, and is named below it with the lowest free number for its id.
func (t *Tree) Create(parent Slot, id string, priority int64) Slot {
	above := t.nodes[parent].branch
	if above == nil {
		above = t.branchOf(parent)
	}
	repeats := above.recent
	if repeats == nil || repeats.id != id {
		repeats = above.seriesOf(id)
	}
	var s Slot
	if len(t.free) > 0 { // This is takeSlot, which is too large to be inlined.
		s = t.popFree()
	} else {
		s = t.addSlot()
	}
	t.LastSerial++
	t.Entries[s].Serial = t.LastSerial
	n := &t.nodes[s]
	n.series = repeats
	if repeats.hasOnlySpare() {
		n.number = repeats.takeSpare(s)
	} else {
		n.number = repeats.takeLowest(s)
	}
	if len(repeats.orphans) > 0 {
		n.adoptOrphan()
	}
	t.append(&above.members, parent, s, priority)
	return s
}

// CreateMany is Create for each element of made, in which it stores the slots. Their rows follow each other.
func (t *Tree) CreateMany(parent Slot, id string, priority int64, made []Slot, place Place) {
	t.Reserve(parent, id, len(made))
	above := t.branchOf(parent)
	repeats := above.seriesOf(id)
	// Items are made one by one until no gap is left among the numbers. The rest then follow each other in every list.
	for len(made) > 0 {
		made[0] = t.Create(parent, id, priority)
		t.Entries[made[0]].Place = place
		place.Row++
		made = made[1:]
		if repeats.isContiguous() {
			break
		}
	}
	if len(made) == 0 {
		return
	}
	t.takeSlots(made)
	t.linkRun(made, repeats, parent, above.last, place)
	above.last = made[len(made)-1]
	t.LastSerial = t.LastSerial + uint64(len(made))
	repeats.slots = append(repeats.slots, made...)
	repeats.live += len(made)
}

// linkRun fills the nodes and entries of items that follow each other in every list, after the member previous.
// It is a function of its own so that its loop keeps all in registers.
//
//go:noinline
func (t *Tree) linkRun(made []Slot, repeats *series, in, previous Slot, place Place) {
	nodes := t.nodes
	entries := t.Entries[:len(t.nodes)]
	last := &nodes[previous]
	serial := t.LastSerial + 1
	number := uint32(len(repeats.slots))
	for i, s := range made {
		last.next = s
		last = &nodes[s]
		last.series = repeats
		last.number = number + uint32(i)
		last.in = in
		last.previous = previous
		entry := &entries[s]
		entry.Serial = serial + uint64(i)
		entry.Table = place.Table
		entry.Row = place.Row + uint32(i)
		previous = s
	}
}

// takeSlots is takeSlot for each element of slots, with room reserved.
func (t *Tree) takeSlots(slots []Slot) {
	free := t.free
	reused := min(len(slots), len(free))
	for i := range reused {
		slots[i] = free[len(free)-1-i]
	}
	t.free = free[:len(free)-reused]
	fresh := slots[reused:]
	first := len(t.nodes)
	for i := range fresh {
		fresh[i] = Slot(first + i)
	}
	t.nodes = t.nodes[:first+len(fresh)]
	t.Entries = t.Entries[:first+len(fresh)]
}

// Remove deletes an item that has no members.
func (t *Tree) Remove(s Slot) {
	n := &t.nodes[s]
	t.unlink(n)
	if n.branch != nil {
		n.leaveDirectory()
	}
	if !n.series.releaseToSpare(n.number) {
		n.series.release(n.number)
	}
	*n = node{}
	t.Entries[s].Serial = 0
	t.free = append(t.free, s)
}

// Undelete undoes the latest Remove that has not been undone.
func (t *Tree) Undelete(serial uint64, name Name, in Slot, priority int64) {
	s := t.takeSlot()
	t.Insert(s, serial, name)
	t.Link(s, in, priority)
}

// FreeSlots returns the free slots, for [Tree.Reset].
func (t *Tree) FreeSlots() []Slot { return slices.Clone(t.free) }

// Reset leaves only the root. The caller then enters and links an item in each slot below count that is not in free.
func (t *Tree) Reset(count int, free []Slot) {
	for _, n := range t.nodes {
		if n.branch != nil {
			n.branch.detachAll()
		}
	}
	t.reserveSlots(count - len(t.nodes))
	total := max(count, len(t.nodes)) // The arrays never shrink, since old handles still index them.
	t.nodes = t.nodes[:total]
	t.Entries = t.Entries[:total]
	clear(t.nodes)
	clear(t.Entries[Root+1:])
	t.free = t.free[:0]
	for s := total - 1; s >= count; s-- {
		t.free = append(t.free, Slot(s))
	}
	t.free = append(t.free, free...)
	t.gapBudget = gapsPerItem * int64(count)
}

// Insert puts an item in a slot under a name that no other has. It is in nothing until [Tree.Link].
func (t *Tree) Insert(s Slot, serial uint64, name Name) {
	repeats := t.current(name.series)
	if t.allowGap(int64(name.number) - int64(len(repeats.slots))) {
		repeats.take(name.number, s)
	} else {
		repeats.takeSparse(name.number, s)
	}
	t.Entries[s].Serial = serial
	n := &t.nodes[s]
	n.series = repeats
	n.number = name.number
	n.adoptOrphan()
}

// gapsPerItem bounds the unused numbers that the tree makes room for, in relation to its items.
const gapsPerItem = 8

// allowGap reports whether a series may grow by so many unused numbers, and charges a wide gap to the budget.
func (t *Tree) allowGap(gap int64) bool {
	if gap <= gapsPerItem {
		return true
	}
	if gap > t.gapBudget {
		return false
	}
	t.gapBudget -= gap
	return true
}
