package objects

// A Factory makes the columns of a component or a decoration, one for each set of components that items have.
type Factory[T any] struct {
	// Default is the value of a new row, before the item's section fills it.
	Default T
	// Storage, if it is set, makes an engine's own kind of column in place of a slice. The capacity is at least 1.
	Storage func(capacity int) Storage[T]
}

// Storage is an engine's own kind of column. Only the world calls it: systems read it by index, through a [Column].
type Storage[T any] interface {
	Get(index int) T
	Set(index int, value T)
	// Resize changes the capacity, to at least 1, and keeps the values that fit.
	Resize(capacity int)
	Swap(i, j int)
}

// A Column is the values of one property for some [Rows]. It holds only as long as they do.
type Column[T any] struct {
	cells *cells[T]
	rows  Rows
}

// Get returns a copy of the value for one of the rows.
func (c Column[T]) Get(index int) T { return c.cells.of.copyOf(c.cells.get(c.rows.row(index))) }

// Set changes the value for one of the rows.
func (c Column[T]) Set(index int, value T) {
	row := c.rows.row(index)
	c.cells.saveChunk(c.rows)
	c.cells.set(row, c.cells.of.copyOf(value))
}

// Slice returns the backing slice of the rows for writing, or nil for an engine's own [Storage].
func (c Column[T]) Slice() []T {
	if c.cells.custom != nil {
		return nil
	}
	c.cells.saveChunk(c.rows)
	return c.cells.slice(c.rows)
}

// Capacity returns how many rows the whole column has room for. It is at least 1.
func (c Column[T]) Capacity() int { return cap(c.rows.table.slots) }

// A column is what a table can do with cells of any type.
type column interface {
	property() *property
	resize(capacity int)
	swap(i, j int)
	reset(from, to int) // to the default
	release(row int)    // what the value points to
	copyRow(to int, source column, from int)
	unshare(row int)
	keep(row int) keptValue
}

// A keptValue is a value that has left the tables, and that undo may bring back.
type keptValue interface{ restore(t *table, row int) }

// cells are the values of one property in one table.
type cells[T any] struct {
	dense  []T
	custom Storage[T] // in place of dense
	of     *Property[T]
	table  *table
	saved  []moment // by chunk: when undo last saved it
}

func (c *cells[T]) property() *property { return &c.of.property }

func (c *cells[T]) get(row int) T {
	if c.custom != nil {
		return c.custom.Get(row)
	}
	return c.dense[row]
}

func (c *cells[T]) set(row int, value T) {
	if c.custom != nil {
		c.custom.Set(row, value)
	} else {
		c.dense[row] = value
	}
}

func (c *cells[T]) slice(rows Rows) []T {
	if c.custom != nil {
		panic("objects: " + c.of.name + " has the engine's own storage, so read it by index, through Column")
	}
	return c.dense[rows.from:rows.to:rows.to]
}

func (c *cells[T]) resize(capacity int) {
	if c.custom != nil {
		c.custom.Resize(capacity)
		return
	}
	old := c.dense
	c.dense = make([]T, capacity)
	copy(c.dense, old)
}

func (c *cells[T]) swap(i, j int) {
	if c.custom != nil {
		c.custom.Swap(i, j)
	} else {
		c.dense[i], c.dense[j] = c.dense[j], c.dense[i]
	}
}

func (c *cells[T]) fill(from, to int, value *T) {
	if c.custom != nil {
		for row := from; row < to; row++ {
			c.custom.Set(row, *value)
		}
		return
	}
	rows := c.dense[from:to]
	const run = 256 // copying this many at once is several times as quick as one by one
	first := rows[:min(run, len(rows))]
	for i := range first {
		first[i] = *value
	}
	for rest := rows[len(first):]; len(rest) > 0; {
		rest = rest[copy(rest, first):]
	}
}

func (c *cells[T]) reset(from, to int) {
	c.fill(from, to, &c.of.factory.Default)
	for row := from; row < to && c.of.owns; row++ {
		c.unshare(row)
	}
}

func (c *cells[T]) unshare(row int) {
	if c.of.owns {
		c.set(row, detached(c.get(row)))
	}
}

func (c *cells[T]) release(row int) {
	var zero T
	c.set(row, zero)
}

func (c *cells[T]) copyRow(to int, source column, from int) {
	c.set(to, source.(*cells[T]).get(from))
}

func (c *cells[T]) keep(row int) keptValue { return &kept[T]{c.of, c.get(row)} }

type kept[T any] struct {
	of    *Property[T]
	value T
}

func (k *kept[T]) restore(t *table, row int) { k.of.cellsIn(t).set(row, k.value) }
