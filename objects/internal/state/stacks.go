package state

import (
	"iter"

	"github.com/cfgtool/cfgtool/objects/internal/tree"
)

// maxUnhashed is how many stacks of one kind a holder searches one by one, before it indexes them by their values.
const maxUnhashed = 16

// A stackGroup is the stacks of one kind in a holder. There are several if their components differ.
// A stack returns to the unhashed ones whenever its values may change, so the index is never out of date.
type stackGroup struct {
	unhashed []tree.Slot
	byHash   map[uint64][]tree.Slot
}

// A stackPlace is where a held stack is in its group, so that it can leave in constant time.
type stackPlace struct {
	group    *stackGroup
	hash     uint64
	index    int32
	isHashed bool
}

// SimilarStacks yields, in no order, the stacks in a holder that may have the kind and the components of another.
func (s *State) SimilarStacks(holder, stack tree.Slot) iter.Seq[tree.Slot] {
	return func(yield func(tree.Slot) bool) {
		for _, list := range s.similarStacks(holder, stack) {
			for _, slot := range list {
				if !yield(slot) {
					return
				}
			}
		}
	}
}

func (s *State) similarStacks(holder, stack tree.Slot) (lists [2][]tree.Slot) {
	group := s.extra(holder).stacks[s.Spec(stack).Kind]
	if group == nil {
		return lists
	}
	if len(group.unhashed) > maxUnhashed {
		s.hashStacks(group)
	}
	lists[0] = group.unhashed
	if len(group.byHash) > 0 {
		lists[1] = group.byHash[s.Columns.Hash(stack)]
	}
	return lists
}

func (s *State) hashStacks(group *stackGroup) {
	if group.byHash == nil {
		group.byHash = map[uint64][]tree.Slot{}
	}
	for _, slot := range group.unhashed {
		s.Columns.TableOf(slot).Watch()
		hash := s.Columns.Hash(slot)
		bucket := group.byHash[hash]
		s.ownExtra(slot).stack = stackPlace{group: group, hash: hash, index: int32(len(bucket)), isHashed: true}
		group.byHash[hash] = append(bucket, slot)
	}
	group.unhashed = group.unhashed[:0]
}

// unhashStacks takes those of some items that are indexed stacks out of their indexes.
func (s *State) unhashStacks(slots []tree.Slot) {
	for _, slot := range slots {
		if place := &s.extra(slot).stack; place.isHashed {
			s.joinGroup(slot, s.leaveGroup(slot))
		}
	}
}

func (s *State) joinGroup(slot tree.Slot, group *stackGroup) {
	s.ownExtra(slot).stack = stackPlace{group: group, index: int32(len(group.unhashed))}
	group.unhashed = append(group.unhashed, slot)
}

// leaveGroup returns the group that the stack was in.
func (s *State) leaveGroup(slot tree.Slot) *stackGroup {
	place := s.extra(slot).stack
	group := place.group
	switch {
	case !place.isHashed:
		group.unhashed = s.removeStackAt(group.unhashed, place.index)
	case len(group.byHash[place.hash]) == 1:
		delete(group.byHash, place.hash)
	default:
		group.byHash[place.hash] = s.removeStackAt(group.byHash[place.hash], place.index)
	}
	s.ownExtra(slot).stack = stackPlace{}
	return group
}

// removeStackAt fills the gap with the last stack of the list.
func (s *State) removeStackAt(list []tree.Slot, index int32) []tree.Slot {
	last := len(list) - 1
	list[index] = list[last]
	s.ownExtra(list[index]).stack.index = index
	return list[:last]
}

func (s *State) addStack(holder *contentsIndex, slot tree.Slot, kind string) {
	if holder.stacks == nil {
		holder.stacks = map[string]*stackGroup{}
	}
	if holder.stacks[kind] == nil {
		holder.stacks[kind] = &stackGroup{}
	}
	s.joinGroup(slot, holder.stacks[kind])
}

func (s *State) removeStack(holder *contentsIndex, slot tree.Slot, kind string) {
	group := s.leaveGroup(slot)
	if len(group.unhashed) == 0 && len(group.byHash) == 0 {
		delete(holder.stacks, kind)
	}
}
