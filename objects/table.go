package objects

import (
	"cmp"
	"encoding/binary"
	"slices"
)

// A table has a row for each item with one set of components, and a column for each of those and their decorations.
type table struct {
	components []*property // by id
	columns    []column
	byProperty []column // by id, with gaps
	slots      []slot   // by row; its capacity is that of the columns
	moves      uint64   // counts the rows added and removed, after which saved rows no longer line up
}

// tableOf returns the table for a set of components, in any order.
func (w *World) tableOf(components []*property) *table {
	components = slices.Clone(components)
	slices.SortFunc(components, func(a, b *property) int { return cmp.Compare(a.id, b.id) })
	components = slices.Compact(components)
	var key []byte
	for _, c := range components {
		key = binary.AppendUvarint(key, uint64(c.id))
	}
	t := w.tableByKey[string(key)]
	if t == nil {
		t = &table{components: components, slots: make([]slot, 0, 1)}
		for _, c := range components {
			t.addColumn(c)
			for _, decoration := range c.decorations {
				t.addColumn(decoration)
			}
		}
		w.tableByKey[string(key)], w.tables = t, append(w.tables, t)
	}
	return t
}

func (t *table) addColumn(p *property) {
	c := p.newColumn(t)
	c.reset(0, len(t.slots))
	for len(t.byProperty) <= p.id {
		t.byProperty = append(t.byProperty, nil)
	}
	t.columns, t.byProperty[p.id] = append(t.columns, c), c
}

func (t *table) column(p *property) column {
	if t == nil || p.id >= len(t.byProperty) {
		return nil
	}
	return t.byProperty[p.id]
}

// reserve makes room for more rows.
func (t *table) reserve(rows int) {
	if len(t.slots)+rows <= cap(t.slots) {
		return
	}
	t.slots = append(make([]slot, 0, max(len(t.slots)+rows, 2*cap(t.slots))), t.slots...)
	for _, c := range t.columns {
		c.resize(cap(t.slots))
	}
}

func (t *table) add(s slot) (row uint32) {
	if len(t.slots) == cap(t.slots) {
		t.reserve(1)
	}
	t.slots = append(t.slots, s)
	t.moves++
	return uint32(len(t.slots) - 1)
}

// swapWithLast is how a row leaves a table without a gap, and how undo puts it back exactly where it was.
func (w *World) swapWithLast(t *table, row uint32) {
	last := uint32(len(t.slots) - 1)
	if row == last {
		return
	}
	for _, c := range t.columns {
		c.swap(int(row), int(last))
	}
	t.slots[row], t.slots[last] = t.slots[last], t.slots[row]
	w.nodes[t.slots[row]].row, w.nodes[t.slots[last]].row = row, last
}

// whereabouts are a table and a row for an item, with values for the columns that it does not have now.
type whereabouts struct {
	table  *table
	row    uint32
	values []keptValue
}

// swap moves an item's row to the other whereabouts, and leaves the old ones in their place.
func (o *whereabouts) swap(w *World, s slot) {
	n := &w.nodes[s]
	from, to := whereabouts{table: n.table, row: n.row}, *o
	w.insertRow(s, to, from)
	from.values = w.removeRow(from.table, from.row, to.table, true)
	n.own().table, n.row, *o = to.table, to.row, from
	w.note(s, Recomposed)
}

// insertRow gives an item a row, with what it can copy from another, which may have no table.
func (w *World) insertRow(s slot, to, from whereabouts) {
	row := int(to.table.add(s))
	for _, c := range to.table.columns {
		if source := from.table.column(c.property()); source != nil {
			c.copyRow(row, source, int(from.row))
		} else {
			c.reset(row, row+1)
		}
	}
	for _, value := range to.values {
		value.restore(to.table, row)
	}
	w.swapWithLast(to.table, to.row)
}

// removeRow takes a row out of a table. With keep, it returns the values that next, which may be nil, has no column for.
func (w *World) removeRow(t *table, row uint32, next *table, keep bool) (values []keptValue) {
	w.swapWithLast(t, row)
	last := len(t.slots) - 1
	for _, c := range t.columns {
		if keep && next.column(c.property()) == nil {
			values = append(values, c.keep(last))
		}
		c.release(last)
	}
	t.slots = t.slots[:last]
	t.moves++
	return values
}

// recompose gives an item another set of components. Those that are new have their defaults.
func (w *World) recompose(s slot, components []*property) {
	if t := w.tableOf(components); t != w.nodes[s].table {
		w.change(s, &whereabouts{table: t, row: uint32(len(t.slots))})
	}
}
