package resolver

import (
	"hash/maphash"
	"math/bits"
	"math/rand/v2"
	"sync"
	"sync/atomic"
)

// An id stands for a name, and never changes. No name has the id 0.
type id uint32

// names gives ids to names. Finding one takes no lock, so it runs beside a writer.
// It is no Go map because it is most of the cost of a read, and a map would need a lock.
type names struct {
	table atomic.Pointer[nameTable]
	salt  uint64
	seed  maphash.Seed
	mu    sync.Mutex
	last  id
}

type nameTable struct {
	slots []uint32 // ids, by hash, at most a quarter full
	byID  []name
}

type name struct {
	fingerprint
	text string
}

// A fingerprint holds every byte of a name of up to 16, so those are compared without reading their text.
type fingerprint struct{ a, b uint64 }

func (n *names) init() {
	const capacity = 1024 // enough for most games
	n.salt, n.seed = rand.Uint64(), maphash.MakeSeed()
	t := &nameTable{backed[uint32](4 * capacity), make([]name, capacity)}
	t.byID[0].fingerprint = fingerprint{} // each miss reads it, so it is written first: see backed
	n.table.Store(t)
}

func word(s string) uint64 {
	return uint64(uint32(s[0]) | uint32(s[1])<<8 | uint32(s[2])<<16 | uint32(s[3])<<24)
}

func (n *names) unusualFingerprint(text string) (f fingerprint) {
	if len(text) > 16 {
		return fingerprint{a: maphash.String(n.seed, text)}
	}
	for i := range len(text) {
		f.a = f.a<<8 | uint64(text[i])
	}
	return f
}

func (n *names) hash(f fingerprint) uint64 {
	high, low := bits.Mul64(f.a^n.salt, f.b^n.salt^0x9e3779b97f4a7c15)
	return high ^ low
}

// find returns the id of text, or 0.
func (n *names) find(text string) (id, fingerprint) {
	var f fingerprint
	if size := len(text); size >= 4 && size <= 16 {
		inner := size >> 3 << 2 // four words that overlap cover the text, with no branch on its size
		f = fingerprint{word(text[:4])<<32 | word(text[inner:inner+4]), word(text[size-4:size])<<32 | word(text[size-4-inner:size-inner])}
	} else {
		f = n.unusualFingerprint(text)
	}
	t := n.table.Load()
	for at := n.hash(f); ; at++ {
		found := atomic.LoadUint32(&t.slots[at&uint64(len(t.slots)-1)])
		known := &t.byID[found]
		// One branch for both outcomes, a match and a free slot, is one that the processor predicts.
		differs := (known.a ^ f.a) | (known.b ^ f.b) | uint64(len(known.text)^len(text))
		if min(differs, uint64(found)) == 0 && (len(text) <= 16 || found == 0 || known.text == text) {
			return id(found), f
		}
	}
}

func (n *names) id(text string) id {
	found, _ := n.find(text)
	return found
}

// intern returns the id of text, and gives it one if it has none.
func (n *names) intern(text string) id {
	before := atomic.LoadUint32((*uint32)(&n.last))
	found, f := n.find(text)
	if found != 0 {
		return found
	}
	n.mu.Lock()
	if n.last != id(before) {
		found = n.id(text)
	}
	if found == 0 {
		found = n.last + 1
		t := n.table.Load()
		if int(found) == len(t.byID) {
			t = n.grow(t)
		}
		t.byID[found].fingerprint = f // before the pointer: see backed
		t.byID[found].text = text
		atomic.StoreUint32(t.freeSlot(n.hash(f)), uint32(found))
		atomic.StoreUint32((*uint32)(&n.last), uint32(found))
	}
	n.mu.Unlock()
	return found
}

func (t *nameTable) freeSlot(at uint64) *uint32 {
	for mask := uint64(len(t.slots) - 1); ; at++ {
		if slot := &t.slots[at&mask]; *slot == 0 {
			return slot
		}
	}
}

func (n *names) grow(old *nameTable) *nameTable {
	t := &nameTable{backed[uint32](2 * len(old.slots)), backed[name](2 * len(old.byID))}
	copy(t.byID, old.byID)
	for i := 1; i < len(old.byID); i++ {
		*t.freeSlot(n.hash(old.byID[i].fingerprint)) = uint32(i)
	}
	n.table.Store(t)
	return t
}

func (n *names) text(of id) string { return n.table.Load().byID[of].text }
