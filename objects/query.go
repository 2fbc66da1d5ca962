package objects

import (
	"iter"
	"slices"
	"sync/atomic"

	"github.com/cfgtool/cfgtool/objects/internal/column"
)

// A Query finds the items that have some components. Keep it for reuse, as it caches its tables.
// Several goroutines may use one at once: see [World.Parallel].
type Query struct {
	filter
	cached atomic.Pointer[matches]
}

type filter struct {
	world         *World
	with, without []*column.Property
	active        bool
	within        []Item
}

// matches are the tables for a query. They are up to date for as long as the world has no new table.
type matches struct {
	tables     []*column.Table
	tableCount int // how many tables the world had
}

// Query returns a query for the items that have all of the components, whether they are active or not.
// It panics if one belongs to another world.
func (w *World) Query(components ...Type) *Query {
	return &Query{filter: filter{world: w, with: w.propertiesOf(components)}}
}

// Without returns a query that also leaves out the items that have any of the components.
func (q *Query) Without(components ...Type) *Query {
	narrower := &Query{filter: q.filter}
	narrower.without = slices.Concat(q.without, q.world.propertiesOf(components))
	return narrower
}

// Active returns a query that also leaves out the items that are inactive, or are in one that is.
func (q *Query) Active() *Query {
	narrower := &Query{filter: q.filter}
	narrower.active = true
	return narrower
}

// Within returns a query that also leaves out all but top and the items that are in it, at any depth.
func (q *Query) Within(top Item) *Query {
	narrower := &Query{filter: q.filter}
	narrower.within = append(slices.Clip(q.within), top)
	return narrower
}

func (w *World) propertiesOf(components []Type) (properties []*column.Property) {
	for _, c := range components {
		if c.owningWorld() != w {
			panic("objects: " + c.component().Name + " was registered with another world")
		}
		properties = append(properties, c.component())
	}
	return properties
}

func (q *Query) tables() []*column.Table {
	all := q.world.state.Columns.Sorted
	if known := q.cached.Load(); known != nil && known.tableCount == len(all) {
		return known.tables
	}
	found := &matches{tableCount: len(all)}
	for _, table := range all {
		lacks := func(property *column.Property) bool { return !table.Has(property) }
		if !slices.ContainsFunc(q.with, lacks) && !slices.ContainsFunc(q.without, table.Has) {
			found.tables = append(found.tables, table)
		}
	}
	q.cached.Store(found)
	return found.tables
}

// eachRun yields the matching rows, in runs that lie within one chunk of undo.
func (q *Query) eachRun(yield func(Rows) bool) {
	tables := q.tables()
	var selected *selection
	if q.active || q.within != nil {
		selected = new(newSelection(&q.filter, tables))
	}
	for _, table := range tables {
		for from := 0; from < len(table.Slots); {
			to := len(table.Slots)
			if q.world.undo {
				chunkEnd := (from/column.ChunkRows + 1) * column.ChunkRows
				to = min(to, chunkEnd)
			}
			if selected != nil {
				from, to = selected.nextRun(table, from, to)
			}
			if from < to && !yield(Rows{q.world, table, from, to}) {
				return
			}
			from = to
		}
	}
}

// Rows yields the items a run at a time, for [Property.Read] and [Property.Write]. Meanwhile values can change,
// but whatever could make, move, delete or recompose an item fails with [ErrRefused]: put that off by [World.Later].
func (q *Query) Rows() iter.Seq[Rows] {
	// Unlike a method value, this keeps the loop's body off the heap.
	return func(yield func(Rows) bool) { q.lockedRuns(yield) }
}

func (q *Query) lockedRuns(yield func(Rows) bool) {
	q.world.loops.locking.Add(1)
	q.eachRunThenUnlock(yield)
	q.world.loops.runPostponed()
}

func (q *Query) eachRunThenUnlock(yield func(Rows) bool) {
	defer q.world.loops.locking.Add(-1)
	q.eachRun(yield)
}

// Items yields each item that matches when the loop starts and still exists when its turn comes.
// The loop may change anything.
func (q *Query) Items() iter.Seq[Item] {
	return func(yield func(Item) bool) {
		var items []Item
		w := q.world
		for rows := range q.eachRun {
			items = slices.Grow(items, rows.Len())
			for _, slot := range rows.table.Slots[rows.from:rows.to] {
				items = append(items, w.item(slot))
			}
		}
		w.loops.during(&w.loops.nonLocking, func() {
			for _, it := range items {
				if it.Alive() && !yield(it) {
					return
				}
			}
		})
	}
}

// Len returns the number of items that match.
func (q *Query) Len() (items int) {
	for rows := range q.eachRun {
		items += rows.Len()
	}
	return items
}
