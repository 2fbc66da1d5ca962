package answers

import (
	"math"
	"strings"

	"github.com/cfgtool/cfgtool/resolver/internal/entry"
	"github.com/cfgtool/cfgtool/resolver/internal/names"
	"github.com/cfgtool/cfgtool/resolver/internal/store"
)

const (
	slotBits = 10
	// maxColumns is more keys than an engine has. A program that makes up names is served by the lookup.
	maxColumns = 1 << slotBits / 4
	// warmUpReads is how many reads must meet one version of the store before their answers are kept. A cursor
	// that makes few reads, or writes between them, would gain nothing from the table, and so pays nothing.
	warmUpReads = 32
)

// An Answer is the entry that a key led to. It repeats what the commonest reads need
// of the entry, because following the pointers to those would be a quarter of their time.
type Answer struct {
	Entry  *entry.Entry
	Scalar entry.Scalar
	Parsed *entry.Parsed // no type is set in it for a list
	Text   string        // what it reads as, if Scalar.IsText
	Items  *[]string     // as Entry.TextItems returns them
	Key    names.ID      // 0 if the name had no id
}

func newAnswer(e *entry.Entry, n *names.Names, section, key names.ID) Answer {
	a := Answer{Entry: e, Scalar: e.Scalar(), Parsed: e.ParseSingle(), Text: e.Text(), Items: e.TextItems(), Key: key}
	if e.Form() == entry.Self {
		a.Text = n.Sections.Text(section)
	}
	return a
}

// ByName keeps the answers to reads by the name of their key. It belongs to one goroutine. The zero ByName is empty.
type ByName struct {
	table Table[Answer]
	// slots is a hash table of the names that have a column. It is quicker than the
	// config's table of names, as it is small and has all that a read needs in one place.
	slots *[1 << slotBits]slot
	texts []string // by column
	// recent has names by their address: see [ByName.ColumnByAddress].
	recent *[1 << slotBits]recentName
	// cachedVersion is the version of the last answer that was kept. No store has the version 0.
	cachedVersion uint64

	// misses counts the reads of one version of the store that Find did not answer.
	version uint64
	misses  int
}

type slot struct {
	fingerprint names.Fingerprint
	size        uint16 // of the name; 0 in a free slot
	column      uint16
}

func firstSlot(f names.Fingerprint) uint64 {
	return (f.A + f.B>>1) * 0x9e3779b97f4a7c15 >> (64 - slotBits)
}

// Find returns where a key of a section leads in a version of the store, or nil.
func (b *ByName) Find(section names.ID, key string, version uint64) *Answer {
	if version != b.cachedVersion {
		return nil
	}
	return b.find(section, key)
}

func (b *ByName) find(section names.ID, key string) *Answer {
	s, _ := b.slotOf(key)
	if s == nil || s.size == 0 {
		return nil
	}
	b.recent[recentIndex(key)] = recentName{key, uint32(s.column)}
	return b.table.Find(section, uint32(s.column), b.cachedVersion)
}

// slotOf returns the slot of a name, or else a free one for it. It returns nil for a name that can have none.
func (b *ByName) slotOf(key string) (*slot, names.Fingerprint) {
	var f names.Fingerprint
	switch {
	case key == "" || len(key) > math.MaxUint16:
		return nil, f
	case len(key) < 4:
		f = names.Tiny(key)
	default:
		f = names.Fingerprint{A: names.Head(key), B: names.Tail(key)}
	}
	for at := firstSlot(f); ; at = (at + 1) % (1 << slotBits) {
		s := &b.slots[at]
		matches := s.fingerprint == f && int(s.size) == len(key)
		if s.size == 0 || matches && (len(key) <= names.MaxShortName || b.texts[s.column] == key) {
			return s, f
		}
	}
}

// CountMiss counts a read that Find did not answer, and reports whether its answer is worth keeping.
func (b *ByName) CountMiss(version uint64) bool {
	if version != b.version {
		b.version = version
		b.misses = 0
	}
	b.misses++
	return b.misses > warmUpReads
}

// Put keeps an answer that was looked up in st or a later version of it, if there is room in that many cells.
func (b *ByName) Put(st *store.Store, section names.ID, key string, id names.ID, e *entry.Entry, cells int) {
	if b.slots == nil {
		b.slots = new([1 << slotBits]slot)
		b.recent = new([1 << slotBits]recentName)
	}
	b.cachedVersion = st.Version
	s, f := b.slotOf(key)
	if s == nil || s.size == 0 && len(b.texts) == maxColumns {
		return
	}
	if s.size == 0 {
		*s = slot{fingerprint: f, size: uint16(len(key)), column: uint16(len(b.texts))}
		b.texts = append(b.texts, strings.Clone(key))
	}
	limits := Limits{Columns: uint32(len(b.texts)), Cells: cells}
	answer := newAnswer(e, st.Names, section, id)
	b.table.Put(section, uint32(s.column), answer, Stamp{st.Version, st.Environment}, limits)
}
