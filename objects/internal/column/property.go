package column

import (
	"reflect"
	"slices"
	"sync"

	"github.com/cfgtool/cfgtool/objects/internal/deep"
)

// A Property is a component or a decoration, whatever its Go type.
type Property struct {
	ID      int
	Name    string // for a decoration, a description of it
	Type    reflect.Type
	Default Value
	// Transient is whether saves leave its values out.
	Transient bool

	// Requires are the components that a component needs, directly or not, each after those that it needs.
	Requires    []*Property
	Decorations []*Property

	typed interface {
		newColumn(*Table) Column
		newValues() Values
		copyTo(*Store) *Property
	}
}

// AppendWithRequired appends a component to a list, after those that it requires.
// It leaves out those that the list has.
func (p *Property) AppendWithRequired(list []*Property) []*Property {
	for _, component := range append(slices.Clip(p.Requires), p) {
		if !slices.Contains(list, component) {
			list = append(list, component)
		}
	}
	return list
}

// NewValues returns an empty list for the property's values.
func (p *Property) NewValues() Values { return p.typed.newValues() }

// CopyTo defines a property with the same name, type and default in another store.
func (p *Property) CopyTo(s *Store) *Property { return p.typed.copyTo(s) }

// Decorate adds a property to each table that has the component, now or later.
func (s *Store) Decorate(component, decoration *Property) {
	component.Decorations = append(component.Decorations, decoration)
	for _, table := range s.Tables {
		if table.Has(component) {
			table.addColumn(decoration)
		}
	}
}

// Storage is an engine's own kind of column.
type Storage[T any] interface {
	Get(index int) T
	Set(index int, value T)
	Resize(capacity int)
	Swap(i, j int)
}

// Typed is a property whose values are of the type T.
type Typed[T any] struct {
	// Dense has each column's slice by the id of its table, so that one item's value takes few loads to find.
	// It is empty for a table without the property, for a watched one, and for an engine's own storage.
	Dense  [][]T
	Copier deep.Copier[T]
	Property

	cells       []*Cells[T] // by the id of the table
	storage     func(capacity int) Storage[T]
	hasPointers bool      // so a row that is no longer used must be cleared
	pool        sync.Pool // of *savedRows[T]
}

// Define makes p a property of the store. Storage makes an engine's own columns, or is nil.
func (p *Typed[T]) Define(s *Store, name string, initial T, storage func(capacity int) Storage[T]) {
	goType := reflect.TypeFor[T]()
	p.Copier = deep.NewCopier[T]()
	p.storage = storage
	p.hasPointers = deep.HasPointers(goType)
	p.Property = Property{ID: s.propertyCount, Name: name, Type: goType, Default: p.Box(initial), typed: p}
	s.propertyCount++
}

func (p *Typed[T]) copyTo(s *Store) *Property {
	other := &Typed[T]{}
	other.Define(s, p.Name, p.Default.(*box[T]).value, nil)
	return &other.Property
}

// In returns the property's column in a table, or nil.
func (p *Typed[T]) In(table uint32) *Cells[T] {
	if int(table) >= len(p.cells) {
		return nil
	}
	return p.cells[table]
}

// A Value is one value of a property, outside the tables.
type Value interface {
	Property() *Property
	// Reflect returns the value itself, which the caller may set.
	Reflect() reflect.Value
	// Clone returns a copy with slices and maps of its own.
	Clone() Value
}

// Equal reports whether two values are of one property and have the same contents.
func Equal(a, b Value) bool {
	return a.Property() == b.Property() && deep.Equal(a.Reflect(), b.Reflect())
}

type box[T any] struct {
	value    T
	property *Typed[T]
}

// Box returns a copy of a T as a Value.
func (p *Typed[T]) Box(value T) Value {
	b := &box[T]{value, p}
	p.Copier.Detach(&b.value)
	return b
}

func (b *box[T]) Property() *Property    { return &b.property.Property }
func (b *box[T]) Reflect() reflect.Value { return reflect.ValueOf(&b.value).Elem() }
func (b *box[T]) Clone() Value           { return b.property.Box(b.value) }

// Values are the values of a property for a whole table, outside it.
type Values interface {
	Property() *Property
	// At returns one of the values itself.
	At(row int) reflect.Value
	// Append adds the default, and returns it for the caller to set.
	Append() reflect.Value
}

type list[T any] struct {
	values   []T
	property *Typed[T]
}

func (p *Typed[T]) newValues() Values { return &list[T]{property: p} }

func (l *list[T]) Property() *Property      { return &l.property.Property }
func (l *list[T]) At(row int) reflect.Value { return reflect.ValueOf(&l.values[row]).Elem() }

func (l *list[T]) Append() reflect.Value {
	row := len(l.values)
	if row == cap(l.values) {
		l.values = slices.Grow(l.values, row) // Append would grow it by a quarter, and copy more often.
	}
	l.values = append(l.values, l.property.Default.(*box[T]).value)
	l.property.Copier.Detach(&l.values[row])
	return l.At(row)
}
