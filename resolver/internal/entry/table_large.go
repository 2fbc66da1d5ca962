package entry

import (
	"cmp"
	"math/bits"
	"slices"

	"github.com/cfgtool/cfgtool/resolver/internal/memory"
	"github.com/cfgtool/cfgtool/resolver/internal/names"
	"github.com/cfgtool/cfgtool/resolver/internal/trie"
)

// A largeTable would be slow to copy at each write, so writes collect beside it as patches.
type largeTable struct {
	index   []uint32 // 1 + a position in entries, by the hash of its key
	patches trie.Map[names.ID, patch]
	patched int
}

type patch struct {
	Entry // of the form None for a key that was removed
	// isLast means that the key comes after those of the table's entries, because it is new or had been removed.
	isLast bool
	order  int // among such keys
}

func (t *Table) initLarge() (distinct bool) {
	slots := 2 << bits.Len(uint(len(t.entries)))
	t.keyBits = ^uint64(0)
	t.large = &largeTable{index: memory.Prefault[uint32](slots)}
	distinct = true
	for i := range t.entries {
		slot := t.slot(t.entries[i].Key)
		distinct = distinct && *slot == 0
		*slot = uint32(i + 1)
	}
	return distinct
}

// slot returns the place of a key in the index of a large table, or the free one where it would go.
func (t *Table) slot(key names.ID) *uint32 {
	index := t.large.index
	for at := uint64(key) * 0x9e3779b97f4a7c15 >> 32; ; at++ {
		slot := &index[at&uint64(len(index)-1)]
		if *slot == 0 || t.entries[*slot-1].Key == key {
			return slot
		}
	}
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

func (t *Table) patch(e *Entry) {
	large := *t.large
	patches, p, added := large.patches.Edit(e.Key)
	if added || p.Form() == None {
		p.isLast = !added || *t.slot(e.Key) == 0
		p.order = large.patched
		large.patched++
	}
	p.Entry = *e
	large.patches = patches
	t.large = &large
	if large.patched > len(t.entries)/4 {
		t.mergePatches()
	}
}

func (t *Table) mergePatches() {
	entries := make([]Entry, 0, len(t.entries)+t.large.patched)
	for e := range t.All() {
		entries = append(entries, *e)
	}
	t.init(entries)
}

// patchedInPlace returns what stands in the position of an entry of a large table, or nil if its key has left it.
func (t *Table) patchedInPlace(e *Entry) *Entry {
	p := t.large.patches.Find(e.Key)
	switch {
	case p == nil:
		return e
	case p.isLast || p.Form() == None:
		return nil
	}
	return &p.Entry
}

func (t *Table) addedPatches() (added []*patch) {
	for _, p := range t.large.patches.All() {
		if p.isLast && p.Form() != None {
			added = append(added, p)
		}
	}
	slices.SortFunc(added, func(a, b *patch) int { return cmp.Compare(a.order, b.order) })
	return added
}
