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

// saves knows which rows of a column need not be saved again. A moment is a span of time in which the table's rows
// stay in place and no step ends, so that one save covers all writes in it.
type saves struct {
	epoch, moves uint64
	moment       uint64   // counts from 1
	chunks, rows []uint64 // the moment at which each was last saved
}

// Save must come before a write to some rows of one chunk. It saves them if the journal needs that.
func (c *Cells[T]) Save(from, to int) {
	c.table.Touch(from, to)
	if c.table.store.journal.Recording && c.saves.claim(c.table, from, to) {
		c.save(from, to)
	}
}

// SaveAround is Save for a write to one of the rows. Writes to all of them then take linear time together.
func (c *Cells[T]) SaveAround(row, from, to int) {
	c.table.Touch(row, row+1)
	if c.table.store.journal.Recording && c.saves.claim(c.table, row, row+1) {
		c.saves.claim(c.table, from, to)
		c.save(from, to)
	}
}

// claim reports whether any of the rows has yet to be saved, and takes them as saved from now on.
func (s *saves) claim(t *Table, from, to int) bool {
	if epoch := t.store.journal.Epoch; s.moment == 0 || s.epoch != epoch || s.moves != t.moves {
		s.epoch, s.moves = epoch, t.moves
		s.moment++
	}
	chunk := from / ChunkRows
	s.chunks = grown(s.chunks, chunk)
	if s.chunks[chunk] == s.moment {
		return false
	}
	if from == chunk*ChunkRows && to == min(from+ChunkRows, len(t.Slots)) {
		s.chunks[chunk] = s.moment
		return true
	}
	s.rows = grown(s.rows, to-1)
	unsaved := false
	for row := from; row < to; row++ {
		unsaved = unsaved || s.rows[row] != s.moment
		s.rows[row] = s.moment
	}
	return unsaved
}

func (c *Cells[T]) save(from, to int) {
	var saved *savedRows[T]
	if to-from > rowsPerEntry {
		saved, _ = c.of.spare.Get().(*savedRows[T])
	}
	if saved == nil {
		saved = &savedRows[T]{}
		saved.values = saved.room[:0]
	}
	saved.cells, saved.from = c, from
	saved.values = c.appendCopies(slices.Grow(saved.values[:0], to-from), from, to)
	c.table.store.journal.AddLarge(journal.Entry{Change: saved}, 1+(to-from)/rowsPerEntry)
	saved.report()
}

// savedRows are the other values of some rows of one column.
type savedRows[T any] struct {
	cells  *Cells[T]
	from   int
	values []T
	room   [1]T // saves a single row an allocation for values
}

func (r *savedRows[T]) Flip(*journal.Entry, bool) {
	r.cells.table.Touch(r.from, r.from+len(r.values))
	for i, value := range r.values {
		r.values[i] = r.cells.Read(r.from + i)
		r.cells.put(r.from+i, value)
	}
	r.report()
}

func (r *savedRows[T]) report() {
	if t := r.cells.table; t.store.Written != nil {
		t.store.Written(t.Slots[r.from:][:len(r.values)])
	}
}

func (r *savedRows[T]) Unchanged() bool {
	to := r.from + len(r.values)
	if to > len(r.cells.table.Slots) { // a later entry has removed rows
		return false
	}
	if r.cells.IsDense() {
		return deep.IdenticalSlices(r.values, r.cells.Slice(r.from, to))
	}
	return deep.IdenticalSlices(r.values, r.cells.appendCopies(nil, r.from, to))
}

func (r *savedRows[T]) Recycle() {
	if len(r.values) > rowsPerEntry {
		r.cells.of.spare.Put(r)
	}
}
