// Package column keeps the values of components in dense typed columns.
//
// A [Table] has a row for each item with one set of components, and a column for each of those and of their
// decorations. A row leaves a table by changing places with the last one, so there are no gaps.
//
// A [Property] describes a component or a decoration whatever its Go type, and a [Typed] reads and writes it.
// Writes save the old values in the journal. Rows that come and go are recorded by the caller.
package column

import (
	"cmp"
	"encoding/binary"
	"slices"

	"github.com/cfgtool/cfgtool/objects/internal/deep"
	"github.com/cfgtool/cfgtool/objects/internal/journal"
	"github.com/cfgtool/cfgtool/objects/internal/tree"
)

// A Store is the tables of one world.
type Store struct {
	// Tables are by id. The first is that of the items without components.
	Tables []*Table
	// Sorted has the tables by the names of their components. Unlike their ids, that order does not depend on
	// what has happened, so a restored world has the same.
	Sorted []*Table
	// OnWrite, if it is set, is called for the items whose values are saved or flipped.
	OnWrite func([]tree.Slot)
	// OnTouch is called for the items in watched tables whose values are about to change, with or without undo.
	OnTouch func([]tree.Slot)

	entries       *[]tree.Entry // the tree's, in which the store keeps the places of the rows
	journal       *journal.Journal
	propertyCount int
	byKey         map[string]*Table
}

// Init prepares an empty store.
func (s *Store) Init(entries *[]tree.Entry, history *journal.Journal) {
	s.entries = entries
	s.journal = history
	s.byKey = map[string]*Table{}
	s.TableFor(nil)
}

func (s *Store) place(slot tree.Slot) *tree.Place { return &(*s.entries)[slot].Place }

// TableOf returns the table that has an item's row.
func (s *Store) TableOf(slot tree.Slot) *Table { return s.Tables[s.place(slot).Table] }

// RowOf returns the index of an item's row in its table.
func (s *Store) RowOf(slot tree.Slot) int { return int(s.place(slot).Row) }

// Hash returns a number that is the same for items whose components are equal.
func (s *Store) Hash(slot tree.Slot) uint64 {
	table := s.TableOf(slot)
	hash := uint64(table.ID)
	for _, component := range table.Components {
		value := table.Column(component).At(s.RowOf(slot))
		hash = deep.Combine(hash, deep.Hash(value))
	}
	return hash
}

// TableFor returns the table for a set of components, in any order.
func (s *Store) TableFor(components []*Property) *Table {
	components = slices.Clone(components)
	slices.SortFunc(components, func(a, b *Property) int { return cmp.Compare(a.ID, b.ID) })
	components = slices.Compact(components)
	var key []byte
	for _, component := range components {
		key = binary.AppendUvarint(key, uint64(component.ID))
	}
	if table := s.byKey[string(key)]; table != nil {
		return table
	}
	table := s.newTable(components)
	s.byKey[string(key)] = table
	return table
}

func (s *Store) newTable(components []*Property) *Table {
	table := &Table{ID: uint32(len(s.Tables)), Components: components, Slots: make([]tree.Slot, 0, 1), store: s}
	for _, component := range components {
		table.names = append(table.names, component.Name)
		table.addColumn(component)
		for _, decoration := range component.Decorations {
			table.addColumn(decoration)
		}
	}
	slices.Sort(table.names)
	s.Tables = append(s.Tables, table)
	at, _ := slices.BinarySearchFunc(s.Sorted, table, func(a, b *Table) int { return slices.Compare(a.names, b.names) })
	s.Sorted = slices.Insert(s.Sorted, at, table)
	return table
}

// Value returns a copy of an item's value, which shares its slices and maps.
func (s *Store) Value(slot tree.Slot, property *Property) Value {
	return s.TableOf(slot).Column(property).Get(s.RowOf(slot))
}

// Put gives an item a value, with its slices and maps, and saves nothing. It is for a row or a column that is new.
func (s *Store) Put(slot tree.Slot, value Value) {
	table := s.TableOf(slot)
	row := s.RowOf(slot)
	table.Touch(row, row+1)
	table.Column(value.Property()).Put(row, value)
}

// Replace is Put, and saves the old value.
func (s *Store) Replace(slot tree.Slot, value Value) {
	row := s.RowOf(slot)
	s.TableOf(slot).Column(value.Property()).save(row, row+1)
	s.Put(slot, value)
}

// Remove takes an item's row out of its table.
func (s *Store) Remove(slot tree.Slot) {
	place := *s.place(slot)
	table := s.Tables[place.Table]
	row := int(place.Row)
	last := len(table.Slots) - 1
	for _, b := range table.blocks {
		b.set(row, b.at(last))
	}
	for _, col := range table.others {
		col.remove(row, last)
	}
	table.removeSlot(place.Row)
}

// Move gives an item a row at the end of another table. The caller fills the columns that the old table lacks.
func (s *Store) Move(slot tree.Slot, to *Table) (row int) {
	place := *s.place(slot)
	from := s.Tables[place.Table]
	from.Touch(int(place.Row), int(place.Row)+1)
	row = to.Append(slot)
	for _, col := range from.Columns {
		col.moveOut(int(place.Row), len(from.Slots)-1, to, row)
	}
	from.removeSlot(place.Row)
	return row
}

// DroppedValues returns the item's values that another table, which may be nil, has no column for.
func (s *Store) DroppedValues(slot tree.Slot, to *Table) (values []Value) {
	for _, col := range s.TableOf(slot).Columns {
		if to == nil || !to.Has(col.Property()) {
			values = append(values, col.Get(s.RowOf(slot)))
		}
	}
	return values
}

// Reinsert puts a row back exactly where it was, with the values that left with it.
// The item has a row in the table from, or none if that is nil.
func (s *Store) Reinsert(slot tree.Slot, from *Table, to tree.Place, values []Value) {
	table := s.Tables[to.Table]
	var row int
	if from == nil {
		row = table.Append(slot)
	} else {
		row = s.Move(slot, table)
	}
	table.ResetNew(row, from) // A decoration may have been added since the values were saved.
	for _, value := range values {
		s.Put(slot, value)
	}
	table.swap(int(to.Row), row)
}
