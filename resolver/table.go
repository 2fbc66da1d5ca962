package resolver

import (
	"cmp"
	"iter"
	"math/bits"
	"slices"
)

// maxRanked is the most entries whose positions fit in a table's ranks.
const maxRanked = 16

// A table is the entries of one section. A write copies what it changes, so a copy of the struct stays as it was.
type table struct {
	entries []entry
	// bits has the bit of each key. For the nth bit that is set, the nth
	// four bits of ranks are the position of the first entry that has it.
	bits, ranks uint64
	large       *largeTable // in place of ranks
}

func (key id) bit() uint64 { return 1 << (key % 64) }

// A largeTable is too dear to copy at each write, so writes collect beside it.
type largeTable struct {
	index   []uint32 // 1 + a position in entries, by the hash of its key
	patches *trie[patch]
	patched int
}

type patch struct {
	entry
	position int // the order in which keys were first patched
}

// newTable takes ownership of entries, and reports whether no key occurs twice. If one does, find is of no use.
func newTable(entries []entry) (t table, distinct bool) {
	t.entries, distinct = entries, true
	if len(entries) > maxRanked {
		t.bits, t.large = ^uint64(0), &largeTable{index: backed[uint32](2 << bits.Len(uint(len(entries))))}
		for i := range entries {
			slot := t.slot(entries[i].key)
			distinct, *slot = distinct && *slot == 0, uint32(i+1)
		}
		return t, distinct
	}
	for i := range entries {
		key := entries[i].key
		if t.bits&key.bit() != 0 {
			distinct = distinct && search(entries[:i], key) == nil
			continue
		}
		t.bits |= key.bit()
		lower := uint64(1)<<t.rankShift(key) - 1
		t.ranks = t.ranks&lower | uint64(i)<<t.rankShift(key) | t.ranks&^lower<<4
	}
	return t, distinct
}

func (t *table) rankShift(key id) uint { return uint(bits.OnesCount64(t.bits&(key.bit()-1))) * 4 % 64 }

// likely returns the first entry with the bit of key. The table must have one, and not be large.
func (t *table) likely(key id) *entry { return &t.entries[t.ranks>>t.rankShift(key)%16] }

// find returns the section's own entry for key, or nil.
func (t *table) find(key id) *entry {
	if t.bits&key.bit() == 0 {
		return nil
	}
	return t.findPresent(key)
}

func (t *table) findPresent(key id) *entry {
	if t.large != nil {
		return t.findLarge(key)
	}
	if e := t.likely(key); e.key == key {
		return e
	}
	return search(t.entries, key)
}

func search(entries []entry, key id) *entry {
	for i := range entries {
		if entries[i].key == key {
			return &entries[i]
		}
	}
	return nil
}

func (t *table) findLarge(key id) *entry {
	if p := t.large.patches.get(key); p != nil {
		if p.form() == cleared {
			return nil
		}
		return &p.entry
	}
	if position := *t.slot(key); position != 0 {
		return &t.entries[position-1]
	}
	return nil
}

func (t *table) slot(key id) *uint32 {
	index := t.large.index
	for at := uint64(key) * 0x9e3779b97f4a7c15 >> 32; ; at++ {
		if slot := &index[at&uint64(len(index)-1)]; *slot == 0 || t.entries[*slot-1].key == key {
			return slot
		}
	}
}

// put makes e stand for its key, and leaves copies of the table as they were. An entry of the form cleared removes the key.
func (t *table) put(e *entry) {
	if t.large != nil {
		t.putLarge(e)
		return
	}
	i := 0
	for i < len(t.entries) && t.entries[i].key != e.key {
		i++
	}
	switch {
	case e.form() == cleared:
		*t, _ = newTable(slices.Concat(t.entries[:i], t.entries[i+1:]))
	case i == len(t.entries):
		*t, _ = newTable(slices.Concat(t.entries, []entry{*e}))
	default:
		entries := make([]entry, len(t.entries))
		copy(entries, t.entries)
		t.entries, entries[i] = entries, *e
	}
}

func (t *table) putLarge(e *entry) {
	large := *t.large
	patches, p, added := large.patches.with(e.key)
	if t.large, large.patches, p.entry = &large, patches, *e; added {
		p.position = large.patched
		large.patched++
	}
	if large.patched > len(t.entries)/4 {
		entries := make([]entry, 0, len(t.entries)+large.patched)
		for e := range t.all() {
			entries = append(entries, *e)
		}
		*t, _ = newTable(entries)
	}
}

// all yields the entries in the order in which their keys were first set.
func (t *table) all() iter.Seq[*entry] {
	return func(yield func(*entry) bool) {
		patched := t.large != nil && t.large.patches != nil
		for i := range t.entries {
			e := &t.entries[i]
			if patched {
				e = t.findLarge(e.key)
			}
			if e != nil && !yield(e) {
				return
			}
		}
		if patched {
			for _, p := range t.addedPatches() {
				if !yield(&p.entry) {
					return
				}
			}
		}
	}
}

func (t *table) addedPatches() (added []*patch) {
	t.large.patches.each(func(key id, p *patch) {
		if *t.slot(key) == 0 && p.form() != cleared {
			added = append(added, p)
		}
	})
	slices.SortFunc(added, func(a, b *patch) int { return cmp.Compare(a.position, b.position) })
	return added
}
