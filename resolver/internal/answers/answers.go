// Package answers remembers, for one cursor, where the keys of each section led.
//
// A [Table] has a column for each key and a row for each section that has been read, so a read that repeats
// is two array lookups, however long the chain of parents and references behind it. Each cell has the version
// of the store that it holds for: a write empties nothing, and the next read finds the cell out of date.
//
// Prepared keys come with their column. [ByName] gives columns to the keys that a program asks for by name.
package answers

import (
	"slices"

	"github.com/cfgtool/cfgtool/resolver/internal/entry"
	"github.com/cfgtool/cfgtool/resolver/internal/names"
	"github.com/cfgtool/cfgtool/resolver/internal/store"
)

// An Answer is where a key led in one version of the store.
type Answer struct {
	Version uint64
	Entry   *entry.Entry
}

// A Table belongs to one goroutine. The zero Table is empty.
type Table struct {
	cells   []Answer
	rows    []uint32 // where each section's row starts; the row at 0 stays empty
	columns uint32
	dropped int // answers that found no place since the last reset
	// environment changes at each load and unload, after which old cells would only keep old files in memory.
	environment *store.Environment
}

// Find returns the answer that holds for a version of the store, or nil.
func (t *Table) Find(section names.ID, column uint32, version uint64) *entry.Entry {
	if int(section) < len(t.rows) && column < t.columns {
		if c := &t.cells[t.rows[section]+column]; c.Version == version {
			return c.Entry
		}
	}
	return nil
}

// Limits say how large a table may grow.
type Limits struct {
	Columns uint32 // that are in use
	Cells   int
}

// Put keeps an answer from a store with the given environment, if there is room.
func (t *Table) Put(section names.ID, column uint32, answer Answer, env *store.Environment, limits Limits) {
	if t.environment != env {
		*t = Table{environment: env}
	}
	hasRow := int(section) < len(t.rows) && t.rows[section] != 0
	isFull := len(t.cells)+int(t.columns) > limits.Cells
	if column >= t.columns || !hasRow && isFull {
		// A reset costs about as much as the table is large. Waiting for that many drops makes it cheap for each.
		t.dropped++
		if t.dropped > len(t.cells)+int(section)/16 {
			t.reset(limits.Columns)
		}
		return
	}
	if !hasRow {
		t.addRow(section, limits.Cells)
	}
	t.cells[t.rows[section]+column] = answer
}

// reset empties the table, and gives it a new number of columns.
func (t *Table) reset(columns uint32) {
	clear(t.rows)
	t.columns = columns
	t.dropped = 0
	t.cells = append(t.cells[:0], make([]Answer, columns)...)
}

func (t *Table) addRow(section names.ID, maxCells int) {
	if more := int(section) + 1 - len(t.rows); more > 0 {
		t.rows = append(t.rows, make([]uint32, more)...)
	}
	if cap(t.cells)-len(t.cells) < int(t.columns) { // append alone would grow it by a quarter, and copy it often
		t.cells = slices.Grow(t.cells, min(len(t.cells), maxCells-len(t.cells)))
	}
	t.rows[section] = uint32(len(t.cells))
	t.cells = append(t.cells, make([]Answer, t.columns)...)
}
