package tree

import (
	"cmp"
	"slices"
)

// members are the items that are in one other, as a list that is linked through their nodes.
// Adding and removing take constant time, since sorting waits until the order is asked for.
type members struct {
	first, last Slot
	maxPriority int64 // no member has a higher priority
	unsorted    bool
}

func (t *Tree) append(list *members, in, s Slot, priority int64) {
	n := &t.nodes[s]
	n.in = in
	n.previous = list.last
	n.next = None
	if list.last == None {
		*list = members{first: s, last: s, maxPriority: priority}
		return
	}
	t.nodes[list.last].next = s
	list.last = s
	if priority < list.maxPriority {
		list.unsorted = true
	} else {
		list.maxPriority = priority
	}
}

func (t *Tree) unlink(n *node) {
	if n.previous != None {
		t.nodes[n.previous].next = n.next
	} else {
		t.nodes[n.in].branch.first = n.next
	}
	if n.next != None {
		t.nodes[n.next].previous = n.previous
	} else {
		t.nodes[n.in].branch.last = n.previous
	}
}

// Link puts an item that is in nothing into another.
func (t *Tree) Link(s, in Slot, priority int64) {
	list := &t.branchOf(in).members
	if t.Entries[s].Serial < t.Entries[list.last].Serial {
		list.unsorted = true
	}
	t.append(list, in, s, priority)
}

// Move puts an item into another, or into the same one with a new priority.
func (t *Tree) Move(s, in Slot, priority int64) {
	t.unlink(&t.nodes[s])
	t.Link(s, in, priority)
}

// In returns what the item is in, or None for the root.
func (t *Tree) In(s Slot) Slot { return t.nodes[s].in }

// Within reports whether an item is the other, or is in it at any depth.
func (t *Tree) Within(s, other Slot) bool {
	if !t.HasMembers(other) {
		return s == other
	}
	for s != None && s != other {
		s = t.nodes[s].in
	}
	return s == other
}

// HasMembers reports whether anything is in the item.
func (t *Tree) HasMembers(s Slot) bool {
	b := t.nodes[s].branch
	return b != nil && b.last != None
}

// Last returns the item's last member by priority and then in order of creation, or None.
// It keeps them sorted, so that the next call need not sort.
func (t *Tree) Last(s Slot) Slot {
	b := t.nodes[s].branch
	if b == nil {
		return None
	}
	if b.unsorted {
		sorted := t.AppendMembers(nil, s)
		b.members = members{}
		for _, member := range sorted {
			t.append(&b.members, s, member, t.priority(member))
		}
	}
	return b.last
}

// AppendMembers appends the items that are in one, by priority and then in order of creation.
// It changes nothing, so several goroutines may call it.
func (t *Tree) AppendMembers(out []Slot, s Slot) []Slot {
	b := t.nodes[s].branch
	if b == nil {
		return out
	}
	start := len(out)
	for member := b.first; member != None; member = t.nodes[member].next {
		out = append(out, member)
	}
	if b.unsorted {
		t.sort(out[start:])
	}
	return out
}

func (t *Tree) sort(slots []Slot) {
	type ranked struct {
		priority int64
		Ref
	}
	all := make([]ranked, len(slots))
	for i, s := range slots {
		all[i] = ranked{t.priority(s), t.Ref(s)}
	}
	slices.SortFunc(all, func(a, b ranked) int {
		return cmp.Or(cmp.Compare(a.priority, b.priority), cmp.Compare(a.Serial, b.Serial))
	})
	for i := range all {
		slots[i] = all[i].Slot
	}
}

// Subtree returns an item and all that is in it, in no order, unless those are more than limit.
// It changes nothing, so several goroutines may call it.
func (t *Tree) Subtree(top Slot, limit int) (slots []Slot, isComplete bool) {
	slots = []Slot{top}
	for i := 0; i < len(slots); i++ {
		b := t.nodes[slots[i]].branch
		if b == nil {
			continue
		}
		for member := b.first; member != None; member = t.nodes[member].next {
			if len(slots) >= limit {
				return nil, false
			}
			slots = append(slots, member)
		}
	}
	return slots, true
}

// PushMembers appends the item's members up to a serial in reverse order, for a stack of items to visit.
func (t *Tree) PushMembers(stack []Ref, s Slot, newest uint64) []Ref {
	for member := t.Last(s); member != None; member = t.nodes[member].previous {
		if serial := t.Entries[member].Serial; serial <= newest {
			stack = append(stack, Ref{serial, member})
		}
	}
	return stack
}
