package column

import (
	"slices"

	"github.com/cfgtool/cfgtool/objects/internal/tree"
)

// A Table has the rows of the items with one set of components.
type Table struct {
	ID         uint32
	Components []*Property // by id
	Columns    []Column    // of the components and their decorations
	Slots      []tree.Slot // by row; its capacity is that of the columns

	store      *Store
	blocks     []*block // of some columns
	others     []Column // the rest
	names      []string // of the components, sorted
	byProperty []Column // by id, with gaps
	toggled    []*Table // by id: the table that adding or removing that component leads to, once it is known
	moves      uint64   // counts the rows added and removed, after which saved rows no longer line up
	watched    bool
}

func (t *Table) addColumn(p *Property) {
	c := p.typed.newColumn(t)
	c.Fill(0, len(t.Slots), p.Default)
	t.byProperty = grown(t.byProperty, p.ID)
	t.byProperty[p.ID] = c
	t.Columns = append(t.Columns, c)
	if b := c.block(); b != nil {
		t.blocks = append(t.blocks, b)
	} else {
		t.others = append(t.others, c)
	}
}

// grown returns a slice in which index is valid.
func grown[E any](list []E, index int) []E {
	return append(list, make([]E, max(index+1-len(list), 0))...)
}

// Column returns the column of a property, or nil.
func (t *Table) Column(p *Property) Column {
	if p.ID >= len(t.byProperty) {
		return nil
	}
	return t.byProperty[p.ID]
}

// Watch makes the table report all changes of its values to [Store.OnTouch] from now on.
// It takes its columns out of [Typed.Dense], so that the fast paths need no test of their own.
func (t *Table) Watch() {
	if t.watched {
		return
	}
	t.watched = true
	for _, c := range t.Columns {
		c.publish()
	}
}

// Touch must come before the values in some rows change.
func (t *Table) Touch(from, to int) {
	if t.watched {
		t.store.OnTouch(t.Slots[from:to])
	}
}

// Has reports whether the table has a column for a property.
func (t *Table) Has(p *Property) bool { return t.Column(p) != nil }

// Toggled returns the table without a component that this one has, or else the table with it and those that it requires.
// It returns nil if the component cannot go, since another requires it.
func (t *Table) Toggled(c *Property) *Table {
	if c.ID < len(t.toggled) && t.toggled[c.ID] != nil {
		return t.toggled[c.ID]
	}
	return t.findToggled(c)
}

func (t *Table) findToggled(c *Property) *Table {
	components := slices.Clone(t.Components)
	switch {
	case !t.Has(c):
		components = c.AddTo(components)
	case t.Requiring(c) != nil:
		return nil
	default:
		components = slices.DeleteFunc(components, func(other *Property) bool { return other == c })
	}
	t.toggled = grown(t.toggled, c.ID)
	t.toggled[c.ID] = t.store.TableFor(components)
	return t.toggled[c.ID]
}

// Requiring returns one of the table's components that requires another, or nil.
func (t *Table) Requiring(c *Property) *Property {
	for _, other := range t.Components {
		if slices.Contains(other.Requires, c) {
			return other
		}
	}
	return nil
}

// Reserve makes room for more rows.
func (t *Table) Reserve(rows int) {
	if len(t.Slots)+rows <= cap(t.Slots) {
		return
	}
	capacity := max(len(t.Slots)+rows, 2*cap(t.Slots))
	t.Slots = append(make([]tree.Slot, 0, capacity), t.Slots...)
	for _, c := range t.Columns {
		c.resize(capacity)
	}
}

// Append adds a row for an item, which the caller fills.
func (t *Table) Append(slot tree.Slot) (row int) {
	if t.IsFull() {
		t.Reserve(1)
	}
	return t.AppendReserved(slot)
}

// IsFull reports whether a further row needs [Table.Reserve].
func (t *Table) IsFull() bool { return len(t.Slots) == cap(t.Slots) }

// AppendReserved is Append for a table that is not full. It is small enough to inline.
func (t *Table) AppendReserved(slot tree.Slot) (row int) {
	row = len(t.Slots)
	t.Slots = t.Slots[:row+1]
	t.Slots[row] = slot
	*t.store.place(slot) = tree.Place{Table: t.ID, Row: uint32(row)}
	t.moves++
	return row
}

// AppendMany adds rows, and returns their slots and the place of the first.
// The caller stores the slots, gives each item its place, and fills the rows.
func (t *Table) AppendMany(count int) ([]tree.Slot, tree.Place) {
	t.Reserve(count)
	first := len(t.Slots)
	t.Slots = t.Slots[:first+count]
	t.moves++
	return t.Slots[first:], tree.Place{Table: t.ID, Row: uint32(first)}
}

// ResetNew gives a row the default of each property that another table, which may be nil, lacks.
func (t *Table) ResetNew(row int, old *Table) {
	for _, c := range t.Columns {
		if p := c.Property(); old == nil || !old.Has(p) {
			c.Set(row, p.Default)
		}
	}
}

// Decorate gives a row the default of each decoration of a component.
func (t *Table) Decorate(row int, c *Property) {
	for _, decoration := range c.Decorations {
		t.Column(decoration).Set(row, decoration.Default)
	}
}

// Clear removes all rows.
func (t *Table) Clear() {
	for _, c := range t.Columns {
		c.release(0, len(t.Slots))
	}
	t.Slots = t.Slots[:0]
	t.moves++
}

func (t *Table) removeSlot(row uint32) {
	last := len(t.Slots) - 1
	if int(row) != last {
		moved := t.Slots[last]
		t.Slots[row] = moved
		t.store.place(moved).Row = row
	}
	t.Slots = t.Slots[:last]
	t.moves++
}

func (t *Table) swap(i, j int) {
	if i == j {
		return
	}
	for _, c := range t.Columns {
		c.swap(i, j)
	}
	t.Slots[i], t.Slots[j] = t.Slots[j], t.Slots[i]
	t.store.place(t.Slots[i]).Row = uint32(i)
	t.store.place(t.Slots[j]).Row = uint32(j)
}
