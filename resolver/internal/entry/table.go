package entry

import (
	"cmp"
	"iter"
	"math/bits"
	"slices"

	"github.com/cfgtool/cfgtool/resolver/internal/memory"
	"github.com/cfgtool/cfgtool/resolver/internal/names"
	"github.com/cfgtool/cfgtool/resolver/internal/trie"
)

// maxSmall is the most entries whose positions fit in a table's ranks.
const maxSmall = 16

// A Table is the entries of one section. A write copies what it changes, so a copy of the struct stays as it was.
//
// Each key has one of 64 bits, by its id. A small table finds a key by counting the bits below that one.
// A large table has a hash index.
type Table struct {
	entries []Entry
	bits    uint64
	// ranks has four bits for each bit that is set: the position of the first entry whose key has it.
	ranks uint64
	large *largeTable
}

// A largeTable would be slow to copy at each write, so writes collect beside it as patches.
type largeTable struct {
	index   []uint32 // 1 + a position in entries, by the hash of its key
	patches trie.Map[names.ID, patch]
	patched int
}

type patch struct {
	Entry     // of the form None for a key that was removed
	order int // when the key was first patched
}

// These are for views. Likely returns their one entry for any key.
var (
	// NoKeys gives Absent.
	NoKeys = Table{entries: []Entry{{from: &origin{}, meta: uint32(None), scalar: classNoValue}}}
	// NoMatch gives an entry whose key is no name's.
	NoMatch = Table{entries: []Entry{{Key: ^names.ID(0)}}}
)

func bit(key names.ID) uint64 { return 1 << (key % 64) }

// NewTable takes ownership of entries, whose keys must all differ.
func NewTable(entries []Entry) (t Table) {
	t.init(entries)
	return t
}

// init indexes entries, and reports whether no key occurs twice. If one does, Find is of no use.
func (t *Table) init(entries []Entry) (distinct bool) {
	*t = Table{entries: entries}
	distinct = true
	if len(entries) > maxSmall {
		t.bits = ^uint64(0)
		t.large = &largeTable{index: memory.Touched[uint32](2 << bits.Len(uint(len(entries))))}
		for i := range entries {
			slot := t.slot(entries[i].Key)
			distinct = distinct && *slot == 0
			*slot = uint32(i + 1)
		}
		return distinct
	}
	for i := range entries {
		key := entries[i].Key
		if t.bits&bit(key) != 0 {
			distinct = distinct && position(entries[:i], key) < 0
			continue
		}
		t.bits |= bit(key)
		shift := t.rankShift(key)
		lower := uint64(1)<<shift - 1
		t.ranks = t.ranks&lower | uint64(i)<<shift | t.ranks&^lower<<4
	}
	return distinct
}

func (t *Table) rankShift(key names.ID) uint {
	return uint(bits.OnesCount64(t.bits&(bit(key)-1))) * 4 % 64
}

func position(entries []Entry, key names.ID) int {
	for i := range entries {
		if entries[i].Key == key {
			return i
		}
	}
	return -1
}

// IsEmpty reports whether the table has no entry.
func (t *Table) IsEmpty() bool { return len(t.entries) == 0 }

// IsLarge reports whether the table has a hash index, so that Bits and Likely are of no use.
func (t *Table) IsLarge() bool { return t.large != nil }

// Bits returns the bit of each key.
func (t *Table) Bits() uint64 { return t.bits }

// Likely returns the first entry whose key has the same bit as key. The table must be small, and have that bit.
func (t *Table) Likely(key names.ID) *Entry { return &t.entries[t.ranks>>t.rankShift(key)%maxSmall] }

// Prefetch reads across the entries of a table that has some, so that their cache misses overlap.
// The result means nothing, but the caller must store it, or the compiler drops the reads.
func (t *Table) Prefetch() names.ID {
	n := uint(len(t.entries))
	return t.entries[0].Key + t.entries[n/3].Key + t.entries[n*2/3].Key + t.entries[n-1].Key
}

// Find returns the entry for key, or nil.
func (t *Table) Find(key names.ID) *Entry {
	if t.bits&bit(key) == 0 {
		return nil
	}
	return t.search(key)
}

func (t *Table) search(key names.ID) *Entry {
	if t.large != nil {
		return t.searchLarge(key)
	}
	if e := t.Likely(key); e.Key == key {
		return e
	}
	if i := position(t.entries, key); i >= 0 {
		return &t.entries[i]
	}
	return nil
}

func (t *Table) searchLarge(key names.ID) *Entry {
	if p := t.large.patches.Find(key); p != nil {
		if p.Form() == None {
			return nil
		}
		return &p.Entry
	}
	if at := *t.slot(key); at != 0 {
		return &t.entries[at-1]
	}
	return nil
}

func (t *Table) slot(key names.ID) *uint32 {
	index := t.large.index
	for at := uint64(key) * 0x9e3779b97f4a7c15 >> 32; ; at++ {
		if slot := &index[at&uint64(len(index)-1)]; *slot == 0 || t.entries[*slot-1].Key == key {
			return slot
		}
	}
}

// Put makes e stand for its key. A new key comes last.
func (t *Table) Put(e *Entry) {
	if t.large != nil {
		t.patch(e)
		return
	}
	i := position(t.entries, e.Key)
	if i < 0 {
		t.init(slices.Concat(t.entries, []Entry{*e}))
		return
	}
	old := t.entries
	entries := make([]Entry, len(old))
	copy(entries, old)
	entries[i] = *e
	t.entries = entries
}

// Remove removes a key that the table has.
func (t *Table) Remove(key names.ID) {
	if t.large != nil {
		t.patch(&Entry{Key: key, meta: uint32(None)})
		return
	}
	i := position(t.entries, key)
	t.init(slices.Concat(t.entries[:i], t.entries[i+1:]))
}

func (t *Table) patch(e *Entry) {
	large := *t.large
	patches, p, added := large.patches.Edit(e.Key)
	p.Entry = *e
	if added {
		p.order = large.patched
		large.patched++
	}
	large.patches = patches
	t.large = &large
	if large.patched > len(t.entries)/4 {
		entries := make([]Entry, 0, len(t.entries)+large.patched)
		for e := range t.All() {
			entries = append(entries, *e)
		}
		t.init(entries)
	}
}

// All yields the entries in the order in which their keys were first set.
func (t *Table) All() iter.Seq[*Entry] {
	return func(yield func(*Entry) bool) {
		patched := t.large != nil && t.large.patched > 0
		for i := range t.entries {
			e := &t.entries[i]
			if patched {
				e = t.searchLarge(e.Key)
			}
			if e != nil && !yield(e) {
				return
			}
		}
		if !patched {
			return
		}
		for _, p := range t.addedPatches() {
			if !yield(&p.Entry) {
				return
			}
		}
	}
}

func (t *Table) addedPatches() (added []*patch) {
	for key, p := range t.large.patches.All() {
		if *t.slot(key) == 0 && p.Form() != None {
			added = append(added, p)
		}
	}
	slices.SortFunc(added, func(a, b *patch) int { return cmp.Compare(a.order, b.order) })
	return added
}
