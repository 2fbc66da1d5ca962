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
	blocks     []*block // of the columns that can be moved as bytes
	others     []Column // the rest
	names      []string // of the components, sorted
	byProperty []Column // by id, with gaps
	toggled    []*Table // by id: the table that adding or removing that component leads to, once it is known
	moves      uint64   // counts the rows added and removed, after which saved rows no longer line up
	watched    bool
}

func (t *Table) addColumn(property *Property) {
	col := property.typed.newColumn(t)
	col.Fill(0, len(t.Slots), property.Default)
	t.byProperty = growTo(t.byProperty, property.ID)
	t.byProperty[property.ID] = col
	t.Columns = append(t.Columns, col)
	if b := col.block(); b != nil {
		t.blocks = append(t.blocks, b)
	} else {
		t.others = append(t.others, col)
	}
}

// growTo returns a slice in which index is valid.
func growTo[E any](list []E, index int) []E {
	missing := max(index+1-len(list), 0)
	return append(list, make([]E, missing)...)
}

// Column returns the column of a property, or nil.
func (t *Table) Column(property *Property) Column {
	if property.ID >= len(t.byProperty) {
		return nil
	}
	return t.byProperty[property.ID]
}

// Watch makes the table report all changes of its values to [Store.OnTouch] from now on.
// It takes its columns out of [Typed.Dense], so that the fast paths need no test of their own.
func (t *Table) Watch() {
	if t.watched {
		return
	}
	t.watched = true
	for _, col := range t.Columns {
		col.publish()
	}
}

// Touch must come before the values in some rows change.
func (t *Table) Touch(from, to int) {
	if t.watched {
		t.store.OnTouch(t.Slots[from:to])
	}
}

// Has reports whether the table has a column for a property.
func (t *Table) Has(property *Property) bool { return t.Column(property) != nil }

// Toggled returns the table that an item moves to when it loses a component that this table has, or gains one that
// it lacks, with those that it requires. It returns nil if the component cannot go, since another requires it.
func (t *Table) Toggled(component *Property) *Table {
	if component.ID < len(t.toggled) && t.toggled[component.ID] != nil {
		return t.toggled[component.ID]
	}
	return t.findToggled(component)
}

func (t *Table) findToggled(component *Property) *Table {
	components := slices.Clone(t.Components)
	switch {
	case !t.Has(component):
		components = component.AppendWithRequired(components)
	case t.FindRequirer(component) != nil:
		return nil
	default:
		components = slices.DeleteFunc(components, func(other *Property) bool { return other == component })
	}
	t.toggled = growTo(t.toggled, component.ID)
	t.toggled[component.ID] = t.store.TableFor(components)
	return t.toggled[component.ID]
}

// FindRequirer returns one of the table's components that requires another, or nil.
func (t *Table) FindRequirer(component *Property) *Property {
	for _, other := range t.Components {
		if slices.Contains(other.Requires, component) {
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
	for _, col := range t.Columns {
		col.resize(capacity)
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
	for _, col := range t.Columns {
		if property := col.Property(); old == nil || !old.Has(property) {
			col.Set(row, property.Default)
		}
	}
}

// ResetDecorations gives a row the default of each decoration of a component.
func (t *Table) ResetDecorations(row int, component *Property) {
	for _, decoration := range component.Decorations {
		t.Column(decoration).Set(row, decoration.Default)
	}
}

// Clear removes all rows.
func (t *Table) Clear() {
	for _, col := range t.Columns {
		col.release(0, len(t.Slots))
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
	for _, col := range t.Columns {
		col.swap(i, j)
	}
	t.Slots[i], t.Slots[j] = t.Slots[j], t.Slots[i]
	t.store.place(t.Slots[i]).Row = uint32(i)
	t.store.place(t.Slots[j]).Row = uint32(j)
}
