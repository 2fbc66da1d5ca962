package objects

import "github.com/cfgtool/cfgtool/objects/internal/column"

// Rows are items with the same components, whose values lie side by side.
// They, and the slices and columns taken from them, are valid for one turn of the loop.
type Rows struct {
	world    *World
	table    *column.Table
	from, to int
}

// Len returns the number of rows.
func (r Rows) Len() int { return r.to - r.from }

// Item returns the item in one of the rows.
func (r Rows) Item(index int) Item { return r.world.item(r.table.Slots[r.row(index)]) }

func (r Rows) row(index int) int {
	if index < 0 || index >= r.Len() {
		panic("objects: the index is outside the rows")
	}
	return r.from + index
}

func (p *Property[T]) optionalCells(rows Rows) *column.Cells[T] {
	if rows.world != p.world {
		return nil
	}
	return p.typed.In(rows.table.ID)
}

func (p *Property[T]) requiredCells(rows Rows) *column.Cells[T] {
	cells := p.optionalCells(rows)
	if cells == nil {
		panic("objects: the rows do not have " + p.typed.Name + "; name it in the query")
	}
	return cells
}

// Read returns the rows' values, which the caller must not change. It panics
// if they do not have the property, or if it has an engine's own [Storage].
func (p *Property[T]) Read(rows Rows) []T {
	return p.slice(p.requiredCells(rows), rows.from, rows.to)
}

// Write is [Property.Read] for values that the caller may change. With undo, it saves them first, once in each step.
func (p *Property[T]) Write(rows Rows) []T {
	cells := p.requiredCells(rows)
	cells.Save(rows.from, rows.to)
	return p.slice(cells, rows.from, rows.to)
}

// ReadOptional is [Property.Read] for a property that the query does not name. It returns nil if the rows lack it.
func (p *Property[T]) ReadOptional(rows Rows) []T {
	if p.optionalCells(rows) == nil {
		return nil
	}
	return p.Read(rows)
}

// WriteOptional is [Property.Write] for a property that the query does not name. It returns nil if the rows lack it.
func (p *Property[T]) WriteOptional(rows Rows) []T {
	if p.optionalCells(rows) == nil {
		return nil
	}
	return p.Write(rows)
}

// Column returns the rows' values by index, for any kind of storage. It panics if they do not have the property.
func (p *Property[T]) Column(rows Rows) Column[T] {
	return Column[T]{p, p.requiredCells(rows), rows}
}

// A Column is the values of one property for some [Rows]. It is valid only as long as they are.
type Column[T any] struct {
	property *Property[T]
	cells    *column.Cells[T]
	rows     Rows
}

// Get returns a copy of the value for one of the rows.
func (c Column[T]) Get(index int) T {
	return c.property.typed.Copier.Copy(c.cells.Read(c.rows.row(index)))
}

// Set changes the value for one of the rows, as [Property.Set] does.
func (c Column[T]) Set(index int, value T) {
	row := c.rows.row(index)
	c.cells.SaveAround(row, c.rows.from, c.rows.to)
	c.property.write(c.rows.table.Slots[row], c.cells, row, value)
}

// Slice returns the backing slice of the rows for writing, or nil for an engine's own [Storage].
func (c Column[T]) Slice() []T {
	if !c.cells.IsDense() {
		return nil
	}
	return c.property.Write(c.rows)
}

// Capacity returns how many rows the whole column has room for. It is at least 1.
func (c Column[T]) Capacity() int { return cap(c.rows.table.Slots) }
