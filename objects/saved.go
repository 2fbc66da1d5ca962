package objects

import "slices"

// chunkRows is how many rows a query hands out at a time while undo records. For values of 16 bytes that is 2 MiB,
// from which size a copy bypasses the cache. Smaller chunks were slower, as their copies evicted the columns.
const chunkRows = 1 << 17

// A moment is a span of time in which a table's rows stay in place and no step ends. One save covers all writes in it.
type moment struct{ epoch, moves uint64 }

func (c *cells[T]) now() moment { return moment{c.of.world.history.epoch, c.table.moves} }

func (c *cells[T]) isSaved(row int) bool {
	return row/chunkRows < len(c.saved) && c.saved[row/chunkRows] == c.now()
}

// saveChunk saves the rows that a query handed out, before the first write to them.
func (c *cells[T]) saveChunk(rows Rows) {
	if !c.of.world.undo || c.isSaved(rows.from) {
		return
	}
	for len(c.saved) <= rows.from/chunkRows {
		c.saved = append(c.saved, moment{})
	}
	c.saved[rows.from/chunkRows] = c.now()
	saved, found := c.of.spare.Get().(*savedRows[T])
	if !found {
		saved = &savedRows[T]{pooled: true}
	}
	c.save(saved, rows.from, rows.to)
}

func (c *cells[T]) saveRow(row int) {
	if c.of.world.history.recording && !c.isSaved(row) {
		c.save(&savedRows[T]{}, row, row+1)
	}
}

func (c *cells[T]) save(into *savedRows[T], from, to int) {
	into.cells, into.from = c, from
	if into.values = slices.Grow(into.values[:0], to-from); c.custom == nil {
		into.values = append(into.values, c.dense[from:to]...)
	} else {
		for row := from; row < to; row++ {
			into.values = append(into.values, c.custom.Get(row))
		}
	}
	for i := 0; i < len(into.values) && c.of.owns; i++ {
		into.values[i] = detached(into.values[i])
	}
	c.of.world.history.add(entry{other: into})
	into.note(c.of.world)
}

// savedRows are the other values of some rows of one column.
type savedRows[T any] struct {
	cells  *cells[T]
	from   int
	values []T
	pooled bool
}

func (r *savedRows[T]) swap(w *World, _ slot) {
	for i, value := range r.values {
		r.values[i] = r.cells.get(r.from + i)
		r.cells.set(r.from+i, value)
	}
	r.note(w)
}

func (r *savedRows[T]) note(w *World) {
	if len(w.observers) > 0 {
		for _, s := range r.cells.table.slots[r.from:][:len(r.values)] {
			w.note(s, Written)
		}
	}
}

func (r *savedRows[T]) recycle() {
	if r.pooled {
		r.cells.of.spare.Put(r)
	}
}
