package column

import (
	"slices"

	"github.com/cfgtool/cfgtool/objects/internal/deep"
	"github.com/cfgtool/cfgtool/objects/internal/journal"
)

// ChunkRows is how many rows a query hands out at a time while undo records. For values of 16 bytes that is 2 MiB,
// from which size a copy bypasses the cache. Smaller chunks were slower, as their copies evicted the columns.
const ChunkRows = 1 << 17

// rowsPerEntry is how many saved rows count as one entry towards the size of a step.
const rowsPerEntry = 16

// savedMarks tell which rows of a column need not be saved again. A generation lasts for as long as the table's
// rows stay in place and no step ends, so that one save covers all writes in it.
type savedMarks struct {
	epoch, moves uint64
	generation   uint64   // counts from 1
	chunks, rows []uint64 // the generation in which each was last saved
}

// Save must come before a write to some rows of one chunk. It saves them if the journal needs that.
func (c *Cells[T]) Save(from, to int) {
	c.table.Touch(from, to)
	if c.table.store.journal.Recording && c.saved.markSaved(c.table, from, to) {
		c.save(from, to)
	}
}

// SaveAround is Save for a write to one of the rows. Writes to all of them then take linear time together.
func (c *Cells[T]) SaveAround(row, from, to int) {
	c.table.Touch(row, row+1)
	if c.table.store.journal.Recording && c.saved.markSaved(c.table, row, row+1) {
		c.saved.markSaved(c.table, from, to)
		c.save(from, to)
	}
}

// markSaved reports whether any of the rows has yet to be saved, and marks them all as saved.
func (s *savedMarks) markSaved(table *Table, from, to int) bool {
	epoch := table.store.journal.Epoch
	if s.generation == 0 || s.epoch != epoch || s.moves != table.moves {
		s.epoch = epoch
		s.moves = table.moves
		s.generation++
	}
	chunk := from / ChunkRows
	s.chunks = growTo(s.chunks, chunk)
	if s.chunks[chunk] == s.generation {
		return false
	}
	isWholeChunk := from == chunk*ChunkRows && to == min(from+ChunkRows, len(table.Slots))
	if isWholeChunk {
		s.chunks[chunk] = s.generation
		return true
	}
	s.rows = growTo(s.rows, to-1)
	unsaved := false
	for row := from; row < to; row++ {
		unsaved = unsaved || s.rows[row] != s.generation
		s.rows[row] = s.generation
	}
	return unsaved
}

func (c *Cells[T]) save(from, to int) {
	var saved *savedRows[T]
	if to-from > rowsPerEntry {
		saved, _ = c.property.pool.Get().(*savedRows[T])
	}
	if saved == nil {
		saved = &savedRows[T]{}
		saved.values = saved.inline[:0]
	}
	saved.cells = c
	saved.from = from
	count := to - from
	buffer := slices.Grow(saved.values[:0], count)
	saved.values = c.appendCopies(buffer, from, to)
	c.table.store.journal.AddLarge(journal.Entry{Change: saved}, 1+count/rowsPerEntry)
	saved.notify()
}

// savedRows are the journal's entry for a write to some rows of one column.
type savedRows[T any] struct {
	cells  *Cells[T]
	from   int
	values []T
	inline [1]T // saves a single row an allocation for values
}

func (r *savedRows[T]) Flip(*journal.Entry, bool) {
	r.cells.table.Touch(r.from, r.from+len(r.values))
	for i, value := range r.values {
		r.values[i] = r.cells.Read(r.from + i)
		r.cells.put(r.from+i, value)
	}
	r.notify()
}

func (r *savedRows[T]) notify() {
	if table := r.cells.table; table.store.OnWrite != nil {
		table.store.OnWrite(table.Slots[r.from:][:len(r.values)])
	}
}

func (r *savedRows[T]) Unchanged() bool {
	to := r.from + len(r.values)
	if to > len(r.cells.table.Slots) { // A later entry has removed rows.
		return false
	}
	if r.cells.IsDense() {
		return deep.IdenticalSlices(r.values, r.cells.Slice(r.from, to))
	}
	return deep.IdenticalSlices(r.values, r.cells.appendCopies(nil, r.from, to))
}

func (r *savedRows[T]) Recycle() {
	if len(r.values) > rowsPerEntry {
		r.cells.property.pool.Put(r)
	}
}
