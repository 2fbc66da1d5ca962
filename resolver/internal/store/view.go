package store

import (
	"github.com/cfgtool/cfgtool/resolver/internal/entry"
	"github.com/cfgtool/cfgtool/resolver/internal/names"
)

// maxFolded is how many sections of a chain a view covers. It leaves the rest to the lookup.
const maxFolded = 128

// A view is a section's chain of parents, folded so that finding the nearest assignment to a key takes no loop.
// It holds for one version of the store: a write empties no cache, and the next read finds the view out of date.
type view struct {
	version    uint64
	section    names.ID
	prefetched names.ID
	// Each key has one of 64 bits. The same bit of the four planes spells a level:
	// the position in tables of the nearest section that has the bit, or 0 if none does.
	planes [4]uint64
	tables [16]*entry.Table
}

// Views has the views of the sections that one cursor has last read.
// Folding one anew costs less than asking a larger cache would.
type Views struct {
	bySection [8]view
	// setting changes at each load and unload, after which old views would only keep old files in memory.
	setting *Setting
}

// Find is [Store.Lookup] for the cases that a view can settle. For the others it returns nil.
func (all *Views) Find(st *Store, section, key names.ID) *entry.Entry {
	v := &all.bySection[section%names.ID(len(all.bySection))]
	if v.section != section || v.version != st.Version {
		if all.setting != st.Setting {
			*all = Views{setting: st.Setting}
		}
		v.fold(st, section)
	}
	for restarted := false; ; restarted = true {
		level := v.level(key)
		e := v.tables[level].Likely(key)
		// The product is 0 for a match and for no section alike, so absent keys cost no mispredicted branch.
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

func (v *view) fold(st *Store, id names.ID) {
	v.version, v.section, v.tables[0] = st.Version, id, &entry.NoKeys
	var seen, p0, p1, p2, p3 uint64
	for level, folded := uint64(1), 0; id != 0; folded++ {
		s := st.Section(id)
		id = st.ParentOf(id, s)
		table, fresh := &s.Table, s.Bits()&^seen
		if s.IsLarge() || folded == maxFolded || level == uint64(len(v.tables)-1) {
			table, fresh, id = &entry.NoMatch, ^seen, 0
		}
		if fresh != 0 {
			v.prefetched += table.Prefetch()
		}
		v.tables[level%uint64(len(v.tables))] = table
		seen |= fresh
		p0 |= fresh & -(level & 1)
		p1 |= fresh & -(level >> 1 & 1)
		p2 |= fresh & -(level >> 2 & 1)
		p3 |= fresh & -(level >> 3)
		level += min(fresh, 1) // a section that adds no bit gives up its place to the next
	}
	v.planes = [4]uint64{p0, p1, p2, p3}
}
