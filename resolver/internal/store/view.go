package store

import (
	"github.com/cfgtool/cfgtool/resolver/internal/entry"
	"github.com/cfgtool/cfgtool/resolver/internal/names"
)

// maxViewDepth is how many sections of a chain a view covers. It leaves the rest to the lookup.
const maxViewDepth = 128

// A view is an index of a section's chain of parents, with which finding the nearest assignment to a key takes no loop.
// It holds for one version of the store: a write empties no cache, and the next read finds the view out of date.
type view struct {
	version    uint64
	section    names.ID
	prefetched names.ID // only keeps the compiler from dropping the calls of Prefetch
	// Each key has one of 64 bits. That bit of each of the four planes is one binary digit of the key's level:
	// the index in tables of the nearest section that has the bit, or 0 if none does.
	planes [4]uint64
	tables [16]*entry.Table
}

// Views has the views of the sections that one cursor has last read.
// Building one again costs less than asking a larger cache would.
type Views struct {
	bySection [8]view
	// environment changes at each load and unload, after which old views would only keep old files in memory.
	environment *Environment
}

// Find is [Store.Lookup] for the cases that a view can settle. For the others it returns nil.
func (all *Views) Find(st *Store, section, key names.ID) *entry.Entry {
	v := &all.bySection[section%names.ID(len(all.bySection))]
	if v.section != section || v.version != st.Version {
		if all.environment != st.Environment {
			*all = Views{environment: st.Environment}
		}
		v.build(st, section)
	}
	for restarted := false; ; restarted = true {
		level := v.level(key)
		e := v.tables[level].Candidate(key)
		// The product is 0 both for a match and for level 0, so absent keys cost no mispredicted branch.
		if uint64(e.Key^key)*level != 0 {
			return nil
		}
		if e.Form() != entry.Reference {
			return e
		}
		target, otherKey := e.Target()
		if target != 0 || restarted {
			return nil
		}
		key = otherKey // @.Key starts again from the same section
	}
}

func (v *view) level(key names.ID) uint64 {
	bit := key % 64
	return v.planes[0]>>bit&1 | v.planes[1]>>bit&1<<1 | v.planes[2]>>bit&1<<2 | v.planes[3]>>bit&1<<3
}

func (v *view) build(st *Store, id names.ID) {
	v.version = st.Version
	v.section = id
	v.tables[0] = &entry.NoKeys
	var seen, plane0, plane1, plane2, plane3 uint64
	level := uint64(1)
	for depth := 0; id != 0; depth++ {
		s := st.Section(id)
		id = st.ParentOf(id, s)
		table := &s.Table
		newBits := s.KeyBits() &^ seen
		if s.IsLarge() || depth == maxViewDepth || level == uint64(len(v.tables)-1) {
			// The view ends here. All other keys get a table that matches none, and so are left to the lookup.
			table = &entry.NoMatch
			newBits = ^seen
			id = 0
		}
		if newBits != 0 {
			v.prefetched += table.Prefetch()
		}
		v.tables[level%uint64(len(v.tables))] = table
		seen |= newBits
		// Negating a digit of the level gives a mask of all ones or all zeros, with no branch.
		plane0 |= newBits & -(level & 1)
		plane1 |= newBits & -(level >> 1 & 1)
		plane2 |= newBits & -(level >> 2 & 1)
		plane3 |= newBits & -(level >> 3)
		level += min(newBits, 1) // a section that adds no bit leaves its level to the next
	}
	v.planes = [4]uint64{plane0, plane1, plane2, plane3}
}
