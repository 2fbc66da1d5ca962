package entry

import (
	"iter"
	"math/bits"
	"slices"

	"github.com/cfgtool/cfgtool/resolver/internal/names"
)

// maxSmall is the most entries whose positions fit in a table's ranks.
const maxSmall = 16

// A Table is the entries of one section. A write copies what it changes, so a copy of the struct stays as it was.
//
// Each key has one of 64 bits, by its id. A small table finds a key by counting the bits below that one.
// A large table has a hash index.
type Table struct {
	entries []Entry
	keyBits uint64
	// ranks has four bits for each bit that is set: the position of the first entry whose key has it.
	ranks uint64
	large *largeTable
}

// The store's views end in one of these tables. Candidate returns their one entry for any key.
var (
	// NoKeys gives Absent.
	NoKeys = Table{entries: []Entry{{origin: &origin{}, meta: uint32(None), scalar: classNoValue}}}
	// NoMatch gives an entry whose key is no name's.
	NoMatch = Table{entries: []Entry{{Key: ^names.ID(0)}}}
)

func keyBit(key names.ID) uint64 { return 1 << (key % 64) }

// NewTable takes ownership of entries, whose keys must all differ.
func NewTable(entries []Entry) (t Table) {
	t.init(entries)
	return t
}

// init indexes entries, and reports whether no key occurs twice. If one does, Find is of no use.
func (t *Table) init(entries []Entry) (distinct bool) {
	*t = Table{entries: entries}
	if len(entries) > maxSmall {
		return t.initLarge()
	}
	distinct = true
	for i := range entries {
		key := entries[i].Key
		if t.keyBits&keyBit(key) != 0 {
			distinct = distinct && indexOfKey(entries[:i], key) < 0
			continue
		}
		t.keyBits |= keyBit(key)
		t.insertRank(t.rankShift(key), i)
	}
	return distinct
}

// insertRank puts a position into ranks at a shift, and moves the higher ranks up.
func (t *Table) insertRank(shift uint, position int) {
	below := t.ranks & (1<<shift - 1)
	above := t.ranks &^ below
	t.ranks = above<<4 | uint64(position)<<shift | below
}

// rankShift returns where the four bits for a key lie in ranks.
func (t *Table) rankShift(key names.ID) uint {
	return uint(bits.OnesCount64(t.keyBits&(keyBit(key)-1))) * 4 % 64
}

func indexOfKey(entries []Entry, key names.ID) int {
	for i := range entries {
		if entries[i].Key == key {
			return i
		}
	}
	return -1
}

// IsEmpty reports whether the table has no entry.
func (t *Table) IsEmpty() bool { return len(t.entries) == 0 }

// IsLarge reports whether the table has a hash index, so that KeyBits and Candidate are of no use.
func (t *Table) IsLarge() bool { return t.large != nil }

// KeyBits returns the bit of each key.
func (t *Table) KeyBits() uint64 { return t.keyBits }

// Candidate returns the first entry whose key has the same bit as key. The table must be small, and have that bit.
func (t *Table) Candidate(key names.ID) *Entry {
	position := (t.ranks >> t.rankShift(key)) % maxSmall
	return &t.entries[position]
}

// Prefetch reads across the entries of a table that has some, so that their cache misses overlap.
// The result means nothing, but the caller must store it, or the compiler drops the reads.
func (t *Table) Prefetch() names.ID {
	n := uint(len(t.entries))
	return t.entries[0].Key + t.entries[n/3].Key + t.entries[n*2/3].Key + t.entries[n-1].Key
}

// Find returns the entry for key, or nil.
func (t *Table) Find(key names.ID) *Entry {
	if t.keyBits&keyBit(key) == 0 {
		return nil
	}
	return t.search(key)
}

func (t *Table) search(key names.ID) *Entry {
	if t.large != nil {
		return t.searchLarge(key)
	}
	if e := t.Candidate(key); e.Key == key {
		return e
	}
	if i := indexOfKey(t.entries, key); i >= 0 {
		return &t.entries[i]
	}
	return nil
}

// Put makes e stand for its key. A new key comes last.
func (t *Table) Put(e *Entry) {
	if t.large != nil {
		t.patch(e)
		return
	}
	i := indexOfKey(t.entries, e.Key)
	if i < 0 {
		t.init(slices.Concat(t.entries, []Entry{*e}))
		return
	}
	old := t.entries
	entries := make([]Entry, len(old)) // this pair of lines compiles to one allocation that is not zeroed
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
	i := indexOfKey(t.entries, key)
	t.init(slices.Concat(t.entries[:i], t.entries[i+1:]))
}

// All yields the entries in the order in which their keys were first set.
func (t *Table) All() iter.Seq[*Entry] {
	return func(yield func(*Entry) bool) {
		patched := t.large != nil && t.large.patched > 0
		for i := range t.entries {
			e := &t.entries[i]
			if patched {
				e = t.patchedInPlace(e)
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
