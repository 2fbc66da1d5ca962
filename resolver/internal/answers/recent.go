package answers

import (
	"math"
	"unsafe"

	"github.com/cfgtool/cfgtool/resolver/internal/entry"
	"github.com/cfgtool/cfgtool/resolver/internal/names"
)

// An engine names its keys with constants, so it passes the very same strings again and again. Knowing a string by
// its address spares reading it, which is half of the cost of a read. That is sound because strings never change,
// and because a recentName keeps its string alive, so that no other can take its address.
// The functions of this file are small enough to be inlined.

// A Key is a name that has a column.
type Key struct {
	column uint32
	ID     names.ID
}

type recentName struct {
	text string
	key  Key
}

func recentIndex(name string) uint64 {
	return uint64(uintptr(unsafe.Pointer(unsafe.StringData(name)))) * 0x9e3779b97f4a7c15 >> (64 - slotBits)
}

// Recent returns the key of a string that Find has been given before. For any other, it returns one without answers.
func (b *ByName) Recent(name string) Key {
	if b.recent != nil && name != "" {
		r := &b.recent[recentIndex(name)]
		if unsafe.StringData(r.text) == unsafe.StringData(name) && len(r.text) == len(name) {
			return r.key
		}
	}
	return Key{column: math.MaxUint32}
}

// Answer returns where a key of a section leads in a version of the store, or nil.
func (b *ByName) Answer(section names.ID, key Key, version uint64) *entry.Entry {
	return b.table.Find(section, key.column, version)
}
