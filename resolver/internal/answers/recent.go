package answers

import (
	"math"
	"unsafe"

	"github.com/cfgtool/cfgtool/resolver/internal/names"
)

// An engine names its keys with constants, so it passes the very same strings again and again. Knowing a string by
// its address spares reading it, which is half of the cost of a read. That is sound because strings never change,
// and because a recentName keeps its string alive, so that no other can take its address.
// The functions of this file are small enough to be inlined.

type recentName struct {
	text   string
	column uint32
}

func recentIndex(name string) uint64 {
	return uint64(uintptr(unsafe.Pointer(unsafe.StringData(name)))) * 0x9e3779b97f4a7c15 >> (64 - slotBits)
}

// ColumnByAddress returns the column of a string that Find has been given before.
// For any other string, it returns a column that has no answers.
func (b *ByName) ColumnByAddress(name string) uint32 {
	if b.recent != nil && name != "" {
		r := &b.recent[recentIndex(name)]
		if unsafe.StringData(r.text) == unsafe.StringData(name) && len(r.text) == len(name) {
			return r.column
		}
	}
	return math.MaxUint32
}

// FindColumn is Find for a key whose column is known.
func (b *ByName) FindColumn(section names.ID, column uint32, version uint64) *Answer {
	return b.table.Find(section, column, version)
}
