package answers

import (
	"math/bits"
	"strings"

	"github.com/cfgtool/cfgtool/resolver/internal/entry"
	"github.com/cfgtool/cfgtool/resolver/internal/names"
	"github.com/cfgtool/cfgtool/resolver/internal/store"
)

const (
	slotBits = 10
	// maxColumns is more keys than an engine has. A program that makes up names is served by the lookup.
	maxColumns = 1 << slotBits / 4
	// patience is how many reads must meet one version of the store before their answers are kept. A cursor
	// that makes few reads, or writes between them, would gain nothing from the table, and so pays nothing.
	patience = 32
)

// A Source looks up what a ByName does not know.
type Source interface {
	// Lookup returns where a key of the current section leads, and the store's setting.
	Lookup(key names.ID) (*entry.Entry, *store.Setting)
}

// ByName answers reads by the name of their key. It belongs to one goroutine.
type ByName struct {
	Source Source
	Keys   *names.Table
	// MaxCells bounds the table. With 0, nothing is kept.
	MaxCells int

	table Table
	// slots is a hash table of the names that have a column. It is quicker than Keys, as it is
	// small and has all that a read needs in one place. It is nil until an answer is kept.
	slots *[1 << slotBits]slot
	texts []string // by column

	version uint64
	misses  int // under that version
}

type slot struct {
	print  names.Fingerprint
	size   uint16 // of the name; 0 in a free slot
	column uint16
	id     names.ID // 0 if the name had none when it was last looked for
}

func home(f names.Fingerprint) uint64 {
	high, low := bits.Mul64(f.A^0x2d358dccaa6c78a5, f.B^0x9e3779b97f4a7c15)
	return (high ^ low) % (1 << slotBits)
}

// Read returns where a key of the current section leads in the given version of the store, and the key's id.
func (b *ByName) Read(section names.ID, key string, version uint64) (*entry.Entry, names.ID) {
	if b.slots == nil || len(key) > 1<<16-1 || key == "" {
		return b.readAnew(section, key, version, nil)
	}
	var f names.Fingerprint
	if len(key) >= 4 {
		f = names.Fingerprint{A: names.Head(key), B: names.Tail(key)}
	} else {
		f = names.Tiny(key)
	}
	for at := home(f); ; at = (at + 1) % (1 << slotBits) {
		s := &b.slots[at]
		if s.print == f && int(s.size) == len(key) && (len(key) <= names.ShortName || b.texts[s.column] == key) {
			if answer := b.table.Find(section, uint32(s.column), version); answer != nil {
				return answer, s.id
			}
			return b.readAnew(section, key, version, s)
		}
		if s.size == 0 {
			return b.readAnew(section, key, version, b.add(s, key, f))
		}
	}
}

// add gives a name a column in a free slot, and returns the slot, or nil if there are enough.
func (b *ByName) add(free *slot, key string, f names.Fingerprint) *slot {
	if len(b.texts) == maxColumns {
		return nil
	}
	*free = slot{print: f, size: uint16(len(key)), column: uint16(len(b.texts))}
	b.texts = append(b.texts, strings.Clone(key))
	return free
}

// readAnew looks a key up, and keeps the answer if it has a slot and is likely to be asked for again.
// The answer may be of a later version than the given one. That only makes it look old.
func (b *ByName) readAnew(section names.ID, key string, version uint64, s *slot) (*entry.Entry, names.ID) {
	var id names.ID
	switch {
	case s == nil:
		id = b.Keys.Find(key)
	case s.id == 0:
		id = b.Keys.Find(key)
		s.id = id
	default:
		id = s.id
	}
	answer, setting := b.Source.Lookup(id)
	switch {
	case version != b.version:
		b.version, b.misses = version, 0
	case b.misses < patience || b.MaxCells <= 0:
		b.misses++
	case b.slots == nil:
		b.slots = new([1 << slotBits]slot)
	case s != nil && section != 0:
		limits := Limits{Columns: uint32(len(b.texts)), Cells: b.MaxCells}
		b.table.Put(section, uint32(s.column), Answer{version, answer}, setting, limits)
	}
	return answer, id
}
