package objects

import (
	"iter"
	"slices"
)

// A Query finds the items that have some components, whether they are active or not. Keep it, as it remembers its tables.
type Query struct {
	world         *World
	with, without []*property
	tables        []*table
	seen          int // of the world's tables
}

// Query returns a query for the items that have all of the components. It panics if one belongs to another world.
func (w *World) Query(components ...Type) *Query {
	return &Query{world: w, with: w.own(components)}
}

// Without returns a query that also leaves out the items that have any of the components.
func (q *Query) Without(components ...Type) *Query {
	return &Query{world: q.world, with: q.with, without: slices.Concat(q.without, q.world.own(components))}
}

func (w *World) own(components []Type) (properties []*property) {
	for _, c := range components {
		if c.component().world != w {
			panic("objects: " + c.component().name + " was registered with another world")
		}
		properties = append(properties, c.component())
	}
	return properties
}

func (q *Query) matching() []*table {
	for ; q.seen < len(q.world.tables); q.seen++ {
		t := q.world.tables[q.seen]
		has := func(p *property) bool { return t.column(p) != nil }
		if !slices.ContainsFunc(q.with, func(p *property) bool { return !has(p) }) && !slices.ContainsFunc(q.without, has) {
			q.tables = append(q.tables, t)
		}
	}
	return q.tables
}

// Rows yields the items a run at a time, for [Property.Read] and [Property.Write]. Meanwhile
// values can change, but whatever could make, delete or recompose an item fails with [ErrRefused].
func (q *Query) Rows() iter.Seq[Rows] {
	return func(yield func(Rows) bool) { q.eachRun(yield) } // unlike a method value, this keeps the loop's body off the heap
}

func (q *Query) eachRun(yield func(Rows) bool) {
	w := q.world
	w.locked++
	defer func() { w.locked-- }()
	for _, t := range q.matching() {
		size := len(t.slots)
		if w.undo {
			size = chunkRows
		}
		for from := 0; from < len(t.slots); from += size {
			if !yield(Rows{w, t, from, min(from+size, len(t.slots))}) {
				return
			}
		}
	}
}

// Items yields each item that matches when the loop starts and still exists when its turn comes. The loop may change anything.
func (q *Query) Items() iter.Seq[Item] {
	return func(yield func(Item) bool) {
		var items []Item
		for _, t := range q.matching() {
			items = append(items, q.world.items(t.slots)...)
		}
		for _, it := range items {
			if it.Alive() && !yield(it) {
				return
			}
		}
	}
}

// Len returns the number of items that match.
func (q *Query) Len() (items int) {
	for _, t := range q.matching() {
		items += len(t.slots)
	}
	return items
}

// Rows are items with the same components, whose values lie side by side.
// They, and the slices and columns taken from them, hold for one turn of the loop.
type Rows struct {
	world    *World
	table    *table
	from, to int
}

// Len returns the number of rows.
func (r Rows) Len() int { return r.to - r.from }

// Item returns the item in one of the rows.
func (r Rows) Item(index int) Item { return r.world.item(r.table.slots[r.row(index)]) }

func (r Rows) row(index int) int {
	if index < 0 || index >= r.Len() {
		panic("objects: the index is outside the rows")
	}
	return r.from + index
}

// Read returns the rows' values, which the caller must not change. It panics
// if they do not have the property, or if it has an engine's own [Storage].
func (p *Property[T]) Read(rows Rows) []T { return p.Column(rows).cells.slice(rows) }

// Write is [Property.Read] for values that the caller may change. With undo, it saves them first, once in each step.
func (p *Property[T]) Write(rows Rows) []T {
	c := p.Column(rows).cells
	c.saveChunk(rows)
	return c.slice(rows)
}

// Column returns the rows' values by index, for any kind of storage. It panics if they do not have the property.
func (p *Property[T]) Column(rows Rows) Column[T] {
	c := p.cellsIn(rows.table)
	if c == nil {
		panic("objects: the rows do not have " + p.name + "; name it in the query")
	}
	return Column[T]{c, rows}
}
