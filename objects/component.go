package objects

import (
	"reflect"
	"slices"
	"sync"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/resolver"
)

// A property is a component or a decoration, whatever its Go type.
type property struct {
	world     *World
	id        int
	name      string
	newColumn func(*table) column

	// The rest is for components only.
	goType      reflect.Type
	requires    []*property // directly or not, each after those that it requires
	decorations []*property
	decode      func(resolver.Section) (filler, error)
	shares      bool // two items must not be given copies of one decoded value
	readsFar    bool // decoding may read sections other than the item's
}

// A filler writes one value to some rows of a column.
type filler func(c column, from, to int)

// A Property is a value of type T that some items have: a [Component], or a decoration of one.
type Property[T any] struct {
	property
	factory Factory[T]
	owns    bool // T has slices or maps
	spare   sync.Pool
}

// A Component is a struct that items can have, which is filled from their sections.
type Component[T any] struct{ Property[T] }

// A Type is a [Component] of any Go type.
type Type interface{ component() *property }

func (c *Component[T]) component() *property { return &c.property }

func (p *Property[T]) init(w *World, name string, factory Factory[T]) {
	p.property = property{world: w, id: len(w.properties), name: name, newColumn: func(t *table) column {
		c := &cells[T]{of: p, table: t}
		if factory.Storage != nil {
			c.custom = factory.Storage(cap(t.slots))
		} else {
			c.resize(cap(t.slots))
		}
		return c
	}}
	p.factory, p.owns = factory, holds(reflect.TypeFor[T](), reflect.Slice, reflect.Map)
	w.properties = append(w.properties, &p.property)
	w.forgetPlans()
}

// Register lets a ComponentList name the struct T. Its fields are filled as by [resolver.Section.Decode],
// on top of the factory's default. An item that has it also has the components that it requires.
func Register[T any](w *World, name string, factory Factory[T], requires ...Type) (*Component[T], error) {
	goType := reflect.TypeFor[T]()
	if err := checkName("component", name, w.components[name] != nil); err != nil {
		return nil, err
	} else if goType.Kind() != reflect.Struct {
		return nil, fail(ErrValue, "the component %s must be a struct, and %s is none", ast.Quote(name), goType)
	}
	var required []*property
	for _, other := range requires {
		if other.component().world != w {
			return nil, fail(ErrValue, "the component %s requires one of another world", ast.Quote(name))
		}
		required = other.component().addTo(required)
	}
	c := &Component[T]{}
	c.init(w, name, factory)
	c.goType, c.requires, c.decode = goType, required, c.decodeFrom
	c.shares = holds(goType, reflect.Slice, reflect.Map, reflect.Pointer)
	c.readsFar = slices.ContainsFunc(resolver.Fields(goType), func(f resolver.Field) bool {
		return f.Reading == resolver.AsSection || f.Reading == resolver.AsColor
	})
	w.components[name] = &c.property
	return c, nil
}

// checkName admits the names that a list in config, and a schema, can hold as they are.
func checkName(what, name string, taken bool) error {
	if taken {
		return fail(ErrRefused, "there is already a %s %s", what, ast.Quote(name))
	} else if !plainName().MatchString(name) {
		return fail(ErrValue, "%s cannot name a %s; use letters, digits and _ . : -", ast.Quote(name), what)
	}
	return nil
}

// addTo appends the component to a list, after those that it requires, and leaves out those that the list has.
func (p *property) addTo(list []*property) []*property {
	for _, c := range append(slices.Clip(p.requires), p) {
		if !slices.Contains(list, c) {
			list = append(list, c)
		}
	}
	return list
}

func (c *Component[T]) decodeFrom(s resolver.Section) (filler, error) {
	value := c.copyOf(c.factory.Default)
	if s.Declared() {
		if err := s.Decode(&value); err != nil {
			return nil, misread("", err)
		}
	}
	return func(into column, from, to int) { into.(*cells[T]).fill(from, to, &value) }, nil
}

// Decorate gives each item that has a component, now or later, a further value.
// It starts as the factory's default, and goes when the component does.
func Decorate[T any](component Type, factory Factory[T]) *Property[T] {
	base, p := component.component(), &Property[T]{}
	p.init(base.world, "a decoration of "+base.name, factory)
	base.decorations = append(base.decorations, &p.property)
	for _, t := range base.world.tables {
		if t.column(base) != nil {
			t.addColumn(&p.property)
		}
	}
	return p
}

func (p *Property[T]) cellsIn(t *table) *cells[T] {
	c, _ := t.column(&p.property).(*cells[T])
	if c == nil || c.of != p {
		return nil
	}
	return c
}

// Has reports whether the item has the property.
func (p *Property[T]) Has(it Item) bool { return p.cellsIn(it.node().table) != nil }

// Get returns a copy of the item's value, if it has one.
func (p *Property[T]) Get(it Item) (value T, ok bool) {
	n := it.node()
	if c := p.cellsIn(n.table); c != nil {
		return p.copyOf(c.get(int(n.row))), true
	}
	return value, false
}

// Set changes the item's value. It fails if the item does not have the property.
func (p *Property[T]) Set(it Item, value T) error {
	n := it.node()
	c := p.cellsIn(n.table)
	if c == nil {
		return p.absentFrom(it)
	}
	c.saveRow(int(n.row))
	c.set(int(n.row), p.copyOf(value))
	return nil
}

func (p *Property[T]) copyOf(value T) T {
	if p.owns {
		return detached(value)
	}
	return value
}

func (p *property) absentFrom(it Item) error {
	if !it.Alive() {
		return ErrDeleted
	}
	return fail(ErrMissing, "%s does not have %s", it, p.name)
}

// Add gives the item the component and those that it requires, filled from its section. Those that it has stay as they are.
func (c *Component[T]) Add(it Item) error {
	w := c.world
	if it.Alive() && it.world != w {
		return errOtherWorld
	}
	_, err := it.atomically(func() (slot, error) {
		had, section := it.node().table.components, it.Section()
		all := c.addTo(slices.Clone(had))
		if w.recompose(it.slot, all); section == "" {
			return none, nil
		}
		return none, w.fill(it.slot, w.planFor(section), all[len(had):])
	})
	return err
}

// Remove takes the component, and its decorations, from the item. It fails if another of the item's components requires it.
func (c *Component[T]) Remove(it Item) error {
	if err := it.checkChangeable(); err != nil {
		return err
	} else if !c.Has(it) {
		return c.absentFrom(it)
	}
	var rest []*property
	for _, other := range it.node().table.components {
		if slices.Contains(other.requires, &c.property) {
			return fail(ErrRefused, "%s has %s, which requires %s", it, other.name, c.name)
		} else if other != &c.property {
			rest = append(rest, other)
		}
	}
	c.world.recompose(it.slot, rest)
	return nil
}
