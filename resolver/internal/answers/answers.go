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

	"github.com/cfgtool/cfgtool/resolver/internal/names"
	"github.com/cfgtool/cfgtool/resolver/internal/store"
)

// A cell is an answer, and the version of the store that it holds for.
type cell[T any] struct {
	version uint64
	answer  T
}

// A Table holds answers of the type T. It belongs to one goroutine. The zero Table is empty.
type Table[T any] struct {
	cells   []cell[T]
	rows    []uint32 // where each section's row starts; the row at 0 stays empty
	columns uint32
	dropped int // answers that found no place since the last reset
	// environment changes at each load and unload, after which old cells would only keep old files in memory.
	environment *store.Environment
}

// Find returns the answer that holds for a version of the store, or nil. It is valid until the next Put.
func (t *Table[T]) Find(section names.ID, column uint32, version uint64) *T {
	if int(section) < len(t.rows) && column < t.columns {
		if c := &t.cells[t.rows[section]+column]; c.version == version {
			return &c.answer
		}
	}
	return nil
}

// Limits say how large a table may grow.
type Limits struct {
	Columns uint32 // that are in use
	Cells   int
}

// A Stamp identifies the store that an answer comes from.
type Stamp struct {
	Version     uint64
	Environment *store.Environment
}

// Put keeps an answer, if there is room.
func (t *Table[T]) Put(section names.ID, column uint32, answer T, at Stamp, limits Limits) {
	if t.environment != at.Environment {
		*t = Table[T]{environment: at.Environment}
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
	t.cells[t.rows[section]+column] = cell[T]{at.Version, answer}
}

// reset empties the table, and gives it a new number of columns.
func (t *Table[T]) reset(columns uint32) {
	clear(t.rows)
	t.columns = columns
	t.dropped = 0
	t.cells = append(t.cells[:0], make([]cell[T], columns)...)
}

func (t *Table[T]) addRow(section names.ID, maxCells int) {
	if more := int(section) + 1 - len(t.rows); more > 0 {
		t.rows = append(t.rows, make([]uint32, more)...)
	}
	if cap(t.cells)-len(t.cells) < int(t.columns) { // append alone would grow it by a quarter, and copy it often
		t.cells = slices.Grow(t.cells, min(len(t.cells), maxCells-len(t.cells)))
	}
	t.rows[section] = uint32(len(t.cells))
	t.cells = append(t.cells, make([]cell[T], t.columns)...)
}
