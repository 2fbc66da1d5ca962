// Package names gives integer ids to the names of sections and keys.
//
// Finding a name is most of the cost of a read, and reads take no lock, so this is an open-addressed
// hash table and not a Go map. A writer fills in a name and then publishes its id with an atomic
// store. Ids are never reused, so handles and snapshots stay valid for the life of the table.
package names

import (
	"hash/maphash"
	"math/bits"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/cfgtool/cfgtool/resolver/internal/memory"
)

// An ID stands for a name. No name has the id 0.
type ID uint32

// Names holds the tables of one config. The table of keys also has the names of files and aliases.
type Names struct{ Sections, Keys Table }

// A Table is safe for any number of goroutines.
type Table struct {
	index atomic.Pointer[index]
	salt  uint64
	seed  maphash.Seed

	mu     sync.Mutex
	lastID atomic.Uint32
	// texts holds copies of the names. A name that pointed into its file would keep all of the file in memory.
	texts strings.Builder
}

type index struct {
	slots []uint32 // the hash table, which holds ids and is at most a quarter full
	byID  []name
}

type name struct {
	Fingerprint
	text string
}

const (
	slotsPerName    = 4
	initialCapacity = 1024 // enough for most games
	textChunk       = 8192
)

// New returns empty tables.
func New() *Names {
	n := new(Names)
	for _, t := range []*Table{&n.Sections, &n.Keys} {
		t.init()
	}
	return n
}

func (t *Table) init() {
	t.salt = rand.Uint64()
	t.seed = maphash.MakeSeed()
	x := &index{
		slots: memory.Prefault[uint32](slotsPerName * initialCapacity),
		byID:  make([]name, initialCapacity),
	}
	clear(x.byID[:1]) // each miss reads this element, so its page is written first: see memory.Prefault
	t.index.Store(x)
}

// Clone returns tables that start with the same ids, and grow by themselves.
func (n *Names) Clone() *Names {
	clone := new(Names)
	clone.Sections.copyFrom(&n.Sections)
	clone.Keys.copyFrom(&n.Keys)
	return clone
}

func (t *Table) copyFrom(other *Table) {
	other.mu.Lock()
	defer other.mu.Unlock()
	x := other.index.Load()
	t.salt = other.salt
	t.seed = other.seed
	t.lastID.Store(other.lastID.Load())
	t.index.Store(&index{slots: slices.Clone(x.slots), byID: slices.Clone(x.byID)})
}

func (t *Table) hash(f Fingerprint) uint64 {
	high, low := bits.Mul64(f.A^t.salt, f.B^t.salt^0x9e3779b97f4a7c15)
	return high ^ low
}

// Find returns the id of text, or 0.
func (t *Table) Find(text string) ID {
	found, _ := t.find(text)
	return found
}

func (t *Table) find(text string) (ID, Fingerprint) {
	var f Fingerprint
	switch size := len(text); {
	case size >= 4 && size <= MaxShortName:
		f = Fingerprint{Head(text), Tail(text)}
	case size > MaxShortName: // Head and Tail would be the same for all names that differ only in the middle
		f.A = maphash.String(t.seed, text)
	case size > 0:
		f = Tiny(text)
	}
	x := t.index.Load()
	for at := t.hash(f); ; at++ {
		found := atomic.LoadUint32(&x.slots[at&uint64(len(x.slots)-1)])
		known := &x.byID[found]
		// A match and a free slot both end the search. They share one branch, which the processor can then predict.
		differs := (known.A ^ f.A) | (known.B ^ f.B) | uint64(len(known.text)^len(text))
		if min(differs, uint64(found)) != 0 {
			continue
		}
		if len(text) <= MaxShortName || found == 0 || known.text == text {
			return ID(found), f
		}
	}
}

// Intern returns the id of text, and gives it one if it has none.
func (t *Table) Intern(text string) ID {
	lastBefore := t.lastID.Load()
	found, f := t.find(text)
	if found != 0 {
		return found
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.lastID.Load() != lastBefore { // another goroutine may have added the same name
		found = t.Find(text)
	}
	if found == 0 {
		found = t.add(text, f)
	}
	return found
}

func (t *Table) add(text string, f Fingerprint) ID {
	id := t.lastID.Load() + 1
	x := t.index.Load()
	if int(id) == len(x.byID) {
		x = t.grow(x)
	}
	// The fingerprint goes first, because writing a pointer makes the collector read the page: see memory.Prefault.
	x.byID[id].Fingerprint = f
	x.byID[id].text = t.copyText(text)
	atomic.StoreUint32(x.freeSlot(t.hash(f)), id)
	t.lastID.Store(id)
	return ID(id)
}

func (t *Table) copyText(text string) string {
	if t.texts.Cap()-t.texts.Len() < len(text) {
		t.texts.Reset()
		t.texts.Grow(max(len(text), textChunk))
	}
	start := t.texts.Len()
	t.texts.WriteString(text)
	return t.texts.String()[start:]
}

func (x *index) freeSlot(at uint64) *uint32 {
	for mask := uint64(len(x.slots) - 1); ; at++ {
		if slot := &x.slots[at&mask]; *slot == 0 {
			return slot
		}
	}
}

func (t *Table) grow(old *index) *index {
	x := &index{
		slots: memory.Prefault[uint32](2 * len(old.slots)),
		byID:  memory.Prefault[name](2 * len(old.byID)),
	}
	copy(x.byID, old.byID)
	for id := 1; id < len(old.byID); id++ {
		*x.freeSlot(t.hash(old.byID[id].Fingerprint)) = uint32(id)
	}
	t.index.Store(x)
	return x
}

// Text returns the name that has an id, or "" for 0.
func (t *Table) Text(id ID) string { return t.index.Load().byID[id].text }
