package resolver

import (
	"cmp"
	"iter"
	"math/bits"
	"slices"
)

// maxTagged is the most entries that a table searches by their tags.
const maxTagged = 16

// A table is the entries of one section. It never changes: a write makes another.
type table struct {
	entries []entry
	// tags holds a byte of each entry's key, so that eight are compared at once.
	tags  [2]uint64
	large *largeTable // in place of tags
}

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

const (
	lowBits  = 0x0101010101010101
	highBits = 0x8080808080808080
)

func tag(key id) uint64 { return uint64(key&0x7f | 0x80) }

// matching sets the high bit of each byte of tags that equals the byte repeated in wanted.
// It may set that of a later byte too, which the comparison of keys then rejects.
func matching(tags, wanted uint64) uint64 {
	x := tags ^ wanted
	return (x - lowBits) &^ x & highBits
}

// newTable takes ownership of entries, and reports whether no key occurs twice. If one does, find is of no use.
func newTable(entries []entry) (t table, distinct bool) {
	t.entries, distinct = entries, true
	if len(entries) > maxTagged {
		t.large = &largeTable{index: make([]uint32, 2<<bits.Len(uint(len(entries))))}
	}
	var seen uint64
	for i := range entries {
		key := entries[i].key
		if t.large != nil {
			slot := t.slot(key)
			distinct, *slot = distinct && *slot == 0, uint32(i+1)
			continue
		}
		if seen&(1<<(key%64)) != 0 && t.find(key) != nil {
			distinct = false
		}
		seen |= 1 << (key % 64)
		t.tags[i/8] |= tag(key) << (i % 8 * 8)
	}
	return t, distinct
}

// find returns the section's own entry for key, or nil.
func (t *table) find(key id) *entry {
	for matches := t.matches(key); matches != 0; matches &= matches - 1 {
		if e := t.match(matches); e.key == key {
			return e
		}
	}
	if t.large == nil {
		return nil
	}
	return t.findLarge(key)
}

// matches has a bit for each entry that may be the one for key.
func (t *table) matches(key id) uint64 {
	wanted := tag(key) * lowBits
	return matching(t.tags[0], wanted)>>7 | matching(t.tags[1], wanted)>>6
}

func (t *table) match(matches uint64) *entry {
	bit := bits.TrailingZeros64(matches)
	return &t.entries[bit>>3|bit&1<<3]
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

// with returns a table in which e stands for its key. An entry of the form cleared removes the key.
func (t *table) with(e entry) table {
	if t.large == nil {
		i := slices.IndexFunc(t.entries, func(old entry) bool { return old.key == e.key })
		var entries []entry
		switch {
		case e.form() == cleared:
			entries = slices.Concat(t.entries[:i], t.entries[i+1:])
		case i < 0:
			entries = slices.Concat(t.entries, []entry{e})
		default:
			entries = slices.Clone(t.entries)
			entries[i] = e
			return table{entries: entries, tags: t.tags}
		}
		next, _ := newTable(entries)
		return next
	}
	large := *t.large
	patches, p, added := large.patches.with(e.key)
	if large.patches, p.entry = patches, e; added {
		p.position = large.patched
		large.patched++
	}
	next := table{entries: t.entries, large: &large}
	if large.patched > len(t.entries)/4 {
		entries := make([]entry, 0, len(t.entries)+large.patched)
		for e := range next.all() {
			entries = append(entries, *e)
		}
		next, _ = newTable(entries)
	}
	return next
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
