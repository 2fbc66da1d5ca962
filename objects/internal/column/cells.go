package column

import (
	"reflect"
	"unsafe"
)

// A Column is a [Cells] of any type.
type Column interface {
	Property() *Property
	// Set gives a row a copy of a value, and Fill does so for several. Neither saves the old values.
	Set(row int, value Value)
	Fill(from, to int, value Value)
	// SetDrawn is Set, and then lets a drawer fill the fields that depend on a seed.
	SetDrawn(row int, value Value, d Drawer, seed uint64)
	// Put is Set without the copy: the row takes over the value's slices and maps.
	Put(row int, value Value)
	// Get returns a row's value, which shares its slices and maps.
	Get(row int) Value
	// At returns a row's value itself, or a copy from an engine's own storage.
	At(row int) reflect.Value
	// CopyAll returns a copy of all rows, and Load takes ownership of such a copy.
	CopyAll() Values
	Load(firstRow int, values Values)

	block() *block // or nil
	publish()
	save(from, to int)
	resize(capacity int)
	swap(i, j int)
	release(from, to int)
	remove(row, last int)
	moveOut(row, last int, to *Table, toRow int)
}

// A Drawer fills the fields of a value that are drawn at random.
type Drawer interface {
	Draw(seed uint64, into unsafe.Pointer)
}

// Cells are the values of one property in one table.
type Cells[T any] struct {
	dense    []T
	custom   Storage[T] // in place of dense
	isFlat   bool       // it is dense, and an assignment is a whole copy
	property *Typed[T]
	table    *Table
	memory   block
	saved    savedMarks
}

func (p *Typed[T]) newColumn(table *Table) Column {
	isFlat := p.storage == nil && !p.Copier.Needed()
	c := &Cells[T]{property: p, table: table, isFlat: isFlat}
	p.cells = growTo(p.cells, int(table.ID))
	p.Dense = growTo(p.Dense, int(table.ID))
	p.cells[table.ID] = c
	if p.storage != nil {
		c.custom = p.storage(cap(table.Slots))
	} else {
		c.resize(cap(table.Slots))
	}
	return c
}

// Read returns a row's value, which shares its slices and maps.
func (c *Cells[T]) Read(row int) T {
	if c.custom != nil {
		return c.custom.Get(row)
	}
	return c.dense[row]
}

// Write gives a row that is new a copy of a value.
func (c *Cells[T]) Write(row int, value T) {
	if c.isFlat {
		c.dense[row] = value
	} else {
		c.put(row, c.property.Copier.Copy(value))
	}
}

// Overwrite is Write for a row that has a value, and returns the copy that it stores. It saves nothing.
func (c *Cells[T]) Overwrite(row int, value T) T {
	var old *T
	if c.custom == nil {
		old = &c.dense[row]
	}
	stored := c.property.Copier.CopyOver(value, old)
	c.put(row, stored)
	return stored
}

// IsDense reports whether the values lie in a slice.
func (c *Cells[T]) IsDense() bool { return c.custom == nil }

// Slice returns the values of some rows. The column must be dense.
func (c *Cells[T]) Slice(from, to int) []T { return c.dense[from:to:to] }

func (c *Cells[T]) put(row int, value T) {
	if c.custom != nil {
		c.custom.Set(row, value)
	} else {
		c.dense[row] = value
	}
}

func (c *Cells[T]) Property() *Property      { return &c.property.Property }
func (c *Cells[T]) Put(row int, value Value) { c.put(row, value.(*box[T]).value) }
func (c *Cells[T]) Get(row int) Value        { return &box[T]{c.Read(row), c.property} }

func (c *Cells[T]) Set(row int, value Value) {
	if c.isFlat {
		c.dense[row] = value.(*box[T]).value
	} else {
		c.put(row, c.property.Copier.Copy(value.(*box[T]).value))
	}
}

func (c *Cells[T]) SetDrawn(row int, value Value, d Drawer, seed uint64) {
	if c.custom != nil {
		drawn := value.Clone()
		d.Draw(seed, unsafe.Pointer(&drawn.(*box[T]).value))
		c.Put(row, drawn)
		return
	}
	stored := &c.dense[row]
	*stored = value.(*box[T]).value
	c.property.Copier.Detach(stored)
	d.Draw(seed, unsafe.Pointer(stored))
}

func (c *Cells[T]) At(row int) reflect.Value {
	if c.custom != nil {
		return c.Get(row).Reflect()
	}
	return reflect.ValueOf(&c.dense[row]).Elem()
}

func (c *Cells[T]) Fill(from, to int, value Value) {
	if !c.isFlat || from == to {
		for row := from; row < to; row++ {
			c.Set(row, value)
		}
		return
	}
	// Copying a run of rows that stays in the cache is several times as quick as setting them one by one.
	const run = 256
	c.Set(from, value)
	for row := from + 1; row < to; {
		filled := c.dense[from:min(row, from+run)]
		row += copy(c.dense[row:to], filled)
	}
}

// appendCopies appends copies of some rows, with slices and maps of their own.
func (c *Cells[T]) appendCopies(out []T, from, to int) []T {
	start := len(out)
	if c.custom == nil {
		out = append(out, c.dense[from:to]...)
	} else {
		for row := from; row < to; row++ {
			out = append(out, c.custom.Get(row))
		}
	}
	if c.property.Copier.Needed() {
		for i := start; i < len(out); i++ {
			c.property.Copier.Detach(&out[i])
		}
	}
	return out
}

func (c *Cells[T]) CopyAll() Values {
	return &list[T]{c.appendCopies(nil, 0, len(c.table.Slots)), c.property}
}

func (c *Cells[T]) Load(firstRow int, values Values) {
	for i, value := range values.(*list[T]).values {
		c.put(firstRow+i, value)
	}
}

func (c *Cells[T]) resize(capacity int) {
	if c.custom != nil {
		c.custom.Resize(capacity)
		return
	}
	old := c.dense
	c.dense = make([]T, capacity)
	copy(c.dense, old)
	c.publish()
	c.memory = block{unsafe.Pointer(&c.dense[0]), unsafe.Sizeof(c.dense[0])}
}

// publish updates the column's entry in [Typed.Dense].
func (c *Cells[T]) publish() {
	if c.table.watched {
		c.property.Dense[c.table.ID] = nil
	} else {
		c.property.Dense[c.table.ID] = c.dense
	}
}

func (c *Cells[T]) block() *block {
	if c.custom != nil || c.property.hasPointers {
		return nil
	}
	return &c.memory
}

func (c *Cells[T]) swap(i, j int) {
	if c.custom != nil {
		c.custom.Swap(i, j)
	} else {
		c.dense[i], c.dense[j] = c.dense[j], c.dense[i]
	}
}

// release zeroes some rows, so that what they point to can be collected.
func (c *Cells[T]) release(from, to int) {
	var zero T
	for row := from; row < to; row++ {
		c.put(row, zero)
	}
}

// remove fills a row's gap with the last one.
func (c *Cells[T]) remove(row, last int) {
	if c.custom != nil {
		c.custom.Swap(row, last)
		c.release(last, last+1)
		return
	}
	c.dense[row] = c.dense[last]
	if c.property.hasPointers {
		var zero T
		c.dense[last] = zero
	}
}

// moveOut is remove, after it has passed the value on to another table, if that has a column for it.
func (c *Cells[T]) moveOut(row, last int, to *Table, toRow int) {
	if next := c.property.In(to.ID); next != nil {
		next.put(toRow, c.Read(row))
	}
	c.remove(row, last)
}
