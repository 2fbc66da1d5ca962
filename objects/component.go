package objects

import (
	"reflect"
	"strings"
	"unicode"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/objects/internal/column"
	"github.com/cfgtool/cfgtool/objects/internal/fault"
	"github.com/cfgtool/cfgtool/objects/internal/field"
)

// A Component is a struct that items can have, which is filled from their sections.
type Component[T any] struct{ Property[T] }

// A Type is a [Component] of any Go type.
type Type interface {
	component() *column.Property
	owningWorld() *World
}

func (c *Component[T]) component() *column.Property { return &c.typed.Property }
func (c *Component[T]) owningWorld() *World         { return c.world }

// Register lets a ComponentList name the struct T. An item that has it also has the components that it requires.
//
// Each exported field is filled from a key, on top of the factory's default. Its tag `cfg` and its type may be those of
// [resolver.Section]. These types are read too:
//   - a map, from the keys of the section that the value names;
//   - an array, from a list of that many items;
//   - a struct of the integers X, Y and perhaps Z, or an array of two or three, from a vector;
//   - a colour of image/color, from (r, g, b, a);
//   - a duration, from a range such as 250ms ~ 1s;
//   - a string or an integer with the tag `words:"melee ranged"`, or whose type is an [Enum], from one of the words;
//   - [Range], [SectionName] and [Item].
//
// Register fails for a field of any other type, unless that has the tag `cfg:"-"`.
// A struct with the numbers X and Y is also filled by a vector under the component's name, as in Position = (10, 20).
func Register[T any](w *World, name string, factory Factory[T], requires ...Type) (*Component[T], error) {
	w.registering.Lock()
	defer w.registering.Unlock()
	registry := w.plans.Registry
	goType := reflect.TypeFor[T]()
	if err := checkName("component", name, registry.Components[name] != nil); err != nil {
		return nil, err
	}
	if goType.Kind() != reflect.Struct {
		return nil, fault.New(ErrValue, "the component %s must be a struct, and %s is none", ast.Quote(name), goType)
	}
	layout, err := field.NewLayout(goType, name, factory.OwnKeys, fieldTypes)
	if err != nil {
		const why = "the component %s cannot be filled: %v; if config is not meant to, tag the field `cfg:\"-\"`"
		return nil, fault.New(ErrValue, why, ast.Quote(name), err)
	}
	var required []*column.Property
	for _, other := range requires {
		if other.owningWorld() != w {
			return nil, fault.New(ErrValue, "the component %s requires one of another world", ast.Quote(name))
		}
		required = other.component().AppendWithRequired(required)
	}
	c := &Component[T]{}
	c.define(w, name, factory)
	c.typed.Requires = required
	c.writes.layout = layout
	registry.Components[name] = c.component()
	registry.Layouts[c.component()] = layout
	return c, nil
}

// checkName accepts only the names that a list in config, and a schema, can hold as they are.
func checkName(what, name string, taken bool) error {
	isForbidden := func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsNumber(r) && !strings.ContainsRune("_.:-", r)
	}
	switch {
	case taken:
		return fault.New(ErrRefused, "there is already a %s %s", what, ast.Quote(name))
	case name == "" || strings.ContainsFunc(name, isForbidden):
		return fault.New(ErrValue, "%s cannot name a %s; use letters, digits and _ . : -", ast.Quote(name), what)
	}
	return nil
}

// tableOf returns the table of an item whose components may change now.
func (c *Component[T]) tableOf(it Item) (*column.Table, error) {
	if err := it.checkChangeable(); err != nil {
		return nil, err
	}
	if it.world != c.world {
		return nil, errOtherWorld
	}
	return c.world.state.Columns.TableOf(it.slot), nil
}

// Add gives the item the component and those that it requires, filled from its section.
// Those that it has stay as they are.
func (c *Component[T]) Add(it Item) error {
	w := c.world
	property := c.component()
	from, err := c.tableOf(it)
	if err != nil || from.Has(property) {
		return err
	}
	to := from.Toggled(property)
	if addsOnlyOne(from, to) && w.builder.TryAddSimple(it.slot, property, to) {
		c.afterAdd(it, from, to)
		return nil
	}
	return it.apply(func() error { return w.builder.AddComponent(it.slot, property) })
}

// addsOnlyOne reports whether an item that gets a component already has all those that it requires.
func addsOnlyOne(from, to *column.Table) bool {
	return len(to.Components) == len(from.Components)+1
}

// AddValue gives the item the component with a copy of a value, and reads no key for it, now or in [World.Refresh].
// If the item has the component, the value replaces the old one.
// The components that it requires are added as by [Component.Add].
func (c *Component[T]) AddValue(it Item, value T) error {
	w := c.world
	property := c.component()
	from, err := c.tableOf(it)
	if err != nil {
		return err
	}
	if from.Has(property) {
		w.state.SetBaseline(it.slot, property, nil, 0)
		return c.Set(it, value)
	}
	to := from.Toggled(property)
	if !addsOnlyOne(from, to) {
		return c.addWithRequired(it, value)
	}
	row := w.state.Recompose(it.slot, to)
	c.typed.In(to.ID).Write(row, value)
	to.ResetDecorations(row, property)
	w.state.SetBaseline(it.slot, property, nil, 0)
	c.afterAdd(it, from, to)
	return nil
}

func (c *Component[T]) addWithRequired(it Item, value T) error {
	w := c.world
	return it.apply(func() error {
		if err := w.builder.AddUnfilled(it.slot, c.component()); err != nil {
			return err
		}
		cells, row := c.cellsOf(it.slot)
		cells.Write(row, value)
		w.state.SetBaseline(it.slot, c.component(), nil, 0)
		return nil
	})
}

func (c *Component[T]) afterAdd(it Item, from, to *column.Table) {
	w := c.world
	if w.hooks.enabled {
		w.callHooks(w.hooks.added, it.slot, to, from)
	}
	w.finishFastPath()
}

// Remove takes the component, and its decorations, from the item.
// It fails if another of the item's components requires it.
func (c *Component[T]) Remove(it Item) error {
	w := c.world
	property := c.component()
	from, err := c.tableOf(it)
	if err != nil {
		return err
	}
	if !from.Has(property) {
		return c.absentFrom(it)
	}
	to := from.Toggled(property)
	if to == nil {
		requirer := from.FindRequirer(property)
		return fault.New(ErrRefused, "%s has %s, which requires %s", it, requirer.Name, property.Name)
	}
	if w.hooks.enabled {
		w.callHooks(w.hooks.removed, it.slot, from, to)
	}
	w.state.Recompose(it.slot, to)
	w.finishFastPath()
	return nil
}
