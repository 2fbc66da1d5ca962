package objects

import (
	"unsafe"

	"github.com/cfgtool/cfgtool/objects/internal/column"
	"github.com/cfgtool/cfgtool/objects/internal/fault"
	"github.com/cfgtool/cfgtool/objects/internal/field"
	"github.com/cfgtool/cfgtool/objects/internal/tree"
)

// A Factory makes the columns of a component or a decoration, one for each set of components that items have.
type Factory[T any] struct {
	// Default is the value of a new row, before the item's section fills it.
	// Each item gets copies of its slices and maps, exported or not, and shares what its pointers lead to.
	Default T
	// Storage, if it is set, makes an engine's own kind of column in place of a slice. The capacity is at least 1.
	Storage func(capacity int) Storage[T]
	// OwnKeys makes a component read only keys with its own name in front, such as Burning.Damage.
	// Without it, a field reads that key if the section has it, and otherwise the plain Damage.
	OwnKeys bool
	// Transient leaves the values out of saves, as for a handle of the renderer. A restored item gets them anew,
	// as a spawned one does. For a single field, use the tag `save:"-"`.
	Transient bool
}

// Storage is an engine's own kind of column. Only the world calls it: systems read it by index, through a [Column].
type Storage[T any] interface {
	Get(index int) T
	Set(index int, value T)
	// Resize changes the capacity, to at least 1, and keeps the values that fit.
	Resize(capacity int)
	Swap(i, j int)
}

// A Property is a value of type T that some items have: a [Component], or a decoration of one.
type Property[T any] struct {
	world  *World
	typed  column.Typed[T]
	writes writeTracker[T]
}

func (p *Property[T]) define(w *World, name string, factory Factory[T]) {
	var storage func(int) column.Storage[T]
	if factory.Storage != nil {
		storage = func(capacity int) column.Storage[T] { return factory.Storage(capacity) }
	}
	p.world = w
	p.typed.Define(&w.state.Columns, name, factory.Default, storage)
	p.typed.Transient = factory.Transient
	w.plans.Clear()
}

// Decorate gives each item that has a component, now or later, a further value.
// It starts as the factory's default, and goes when the component does.
func Decorate[T any](component Type, factory Factory[T]) *Property[T] {
	w := component.owningWorld()
	p := &Property[T]{}
	p.define(w, "a decoration of "+component.component().Name, factory)
	w.state.Columns.Decorate(component.component(), &p.typed.Property)
	return p
}

// cellsOf returns the column and the row of a live item's value. The column is nil if it has none.
func (p *Property[T]) cellsOf(slot tree.Slot) (*column.Cells[T], int) {
	place := p.world.state.Tree.Entries[slot].Place
	return p.typed.In(place.Table), int(place.Row)
}

// find is cellsOf for any handle.
func (p *Property[T]) find(it Item) (*column.Cells[T], int) {
	if it.world != p.world || !it.Alive() {
		return nil, 0
	}
	return p.cellsOf(it.slot)
}

// dense returns a pointer to the item's value, or nil unless that lies in a slice. It is each call's fast path.
func (p *Property[T]) dense(it Item) *T {
	if it.world != p.world {
		return nil
	}
	entry := it.world.state.Tree.Entries[it.slot]
	dense := p.typed.Dense
	if entry.Serial != it.serial || int(entry.Table) >= len(dense) {
		return nil
	}
	values := dense[entry.Table]
	if int(entry.Row) >= len(values) {
		return nil
	}
	return &values[entry.Row]
}

// Has reports whether the item has the property.
func (p *Property[T]) Has(it Item) bool {
	cells, _ := p.find(it)
	return cells != nil
}

// Ptr returns the item's value itself, for reading and writing, or nil if the item has none. The pointer is valid
// until an item is made, deleted or given other components, a stack is moved, or a step ends.
// With undo, Ptr saves the value first.
// It panics if the property has an engine's own [Storage].
func (p *Property[T]) Ptr(it Item) *T {
	if value := p.dense(it); value != nil && !p.world.undo {
		return value
	}
	return p.reportedPtr(it)
}

// reportedPtr is the slow path of Ptr, which tells the journal and the index of stacks about the write.
func (p *Property[T]) reportedPtr(it Item) *T {
	cells, row := p.find(it)
	if cells == nil {
		return nil
	}
	cells.Save(row, row+1)
	return &p.slice(cells, row, row+1)[0]
}

func (p *Property[T]) slice(cells *column.Cells[T], from, to int) []T {
	if !cells.IsDense() {
		panic("objects: " + p.typed.Name + " has the engine's own storage; use Get and Set, or a Column")
	}
	return cells.Slice(from, to)
}

// Get returns a copy of the item's value, if it has one. Slices and maps are copied too, which [Property.Ptr] avoids.
func (p *Property[T]) Get(it Item) (value T, ok bool) {
	stored := p.dense(it)
	if stored != nil && !p.typed.Copier.Needed() {
		return *stored, true
	}
	return p.copyOf(it)
}

func (p *Property[T]) copyOf(it Item) (value T, ok bool) {
	if cells, row := p.find(it); cells != nil {
		return p.typed.Copier.Copy(cells.Read(row)), true
	}
	return value, false
}

// Set changes the item's value to a copy of another. It fails if the item does not have the property.
// From then on, [World.Refresh] leaves each field in which the two differ.
func (p *Property[T]) Set(it Item, value T) error {
	stored := p.dense(it)
	state := &p.world.state
	if stored == nil || state.Journal.Recording || p.typed.Copier.Needed() {
		return p.overwrite(it, value)
	}
	// This is changesTracked, spelled out so that the common case makes no call.
	if prototype := state.Prototype(it.slot); prototype != p.writes.prototype {
		p.cacheSpans(prototype)
	}
	next := value // Taking the address of value itself would keep it out of registers.
	if !field.SameBytes(p.writes.spans, unsafe.Pointer(stored), unsafe.Pointer(&next)) {
		return p.overwrite(it, value)
	}
	*stored = value
	return nil
}

func (p *Property[T]) overwrite(it Item, value T) error {
	cells, row := p.find(it)
	if cells == nil {
		return p.absentFrom(it)
	}
	cells.Save(row, row+1)
	p.write(it.slot, cells, row, value)
	return nil
}

func (p *Property[T]) absentFrom(it Item) error {
	if !it.Alive() {
		return ErrDeleted
	}
	return fault.New(ErrMissing, "%s does not have %s", it, p.typed.Name)
}
