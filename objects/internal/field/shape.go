// Package field fills the fields of a component from config.
//
// A [Layout] describes a struct once: each field's key and [Shape]. A [Reader] looks keys up, and remembers which
// sections it has seen, so that it can tell whether a write to the config concerns it. A [Binding] is a layout
// compiled for one section: the constant fields are read once, and the others for each item, in a [Session].
//
// An item has a seed. Whatever it draws comes from that seed and from the assignment that is read, so two fields that
// lead to one range get one number, even if one of them is filled much later.
//
// The resolver decodes the plain values. This package walks the containers around them, because it must see each key
// that is read, and adds the kinds of field that only items have.
package field

import (
	"encoding"
	"reflect"

	"github.com/cfgtool/cfgtool/objects/internal/deep"
)

// A Kind is how a value is read.
type Kind uint8

// The kinds. [Shape.isPlain], [Shape.hasParts] and [Shape.isContainer] depend on their order.
const (
	Text Kind = iota
	Bool
	Int
	Uint
	Float
	Duration
	Vector
	Color
	Enum
	SectionName
	Item
	Range // kept as a range
	Struct
	Pointer
	List
	Array
	Map
)

// A Shape is how a Go type is read.
type Shape struct {
	Kind Kind
	Type reflect.Type
	// Elem is the shape of a container's elements, of a range's bounds and of a vector's components.
	Elem *Shape
	// Key is the shape of a map's keys.
	Key    *Shape
	Fields []Field
	Words  []string
	// Fallback is how a vector's type is read from text without brackets, or nil.
	Fallback *Shape
}

// A Field is a field of a struct, and its key.
type Field struct {
	// Path has the field's name, after those of the structs that it is embedded through.
	Path     string
	Name     string
	Key      string
	Required bool
	Shape    *Shape

	index  []int
	offset uintptr
	label  string // for errors
}

// Types are the field types that the objects package declares, which this one cannot import.
type Types struct {
	Item, SectionName reflect.Type
	IsRange           func(reflect.Type) bool
}

// Words returns the names that a type's method Words lists, or nil.
func Words(t reflect.Type) []string {
	if enum, isEnum := reflect.New(t).Interface().(interface{ Words() []string }); isEnum {
		return enum.Words()
	}
	return nil
}

func unmarshals(t reflect.Type) bool {
	return reflect.PointerTo(t).Implements(reflect.TypeFor[encoding.TextUnmarshaler]())
}

// isPlain reports whether a value of the shape follows from one text alone, and has no parts.
func (s *Shape) isPlain() bool { return s.Kind < Item }

// hasParts reports whether the shape is a struct or a container.
func (s *Shape) hasParts() bool { return s.Kind >= Struct }

// isContainer reports whether the shape is a pointer, a list, an array or a map.
func (s *Shape) isContainer() bool { return s.Kind > Struct }

func (s *Shape) isNumber() bool {
	return s.Kind == Int || s.Kind == Uint || s.Kind == Float
}

// hasPointers reports whether the shape itself, and not one of its parts, makes a pointer.
func (s *Shape) hasPointers() bool {
	if s.Kind == Pointer {
		return true
	}
	return unmarshals(s.Type) && deep.Contains(s.Type, reflect.Pointer, reflect.Slice, reflect.Map)
}

// IsInteger reports whether the shape is an integer, or a vector of them.
func (s *Shape) IsInteger() bool {
	return s.Kind == Int || s.Kind == Uint || s.Kind == Vector && s.Elem.IsInteger()
}

// hasSections reports whether the elements of a list or an array are filled from sections, and so have fields.
func (s *Shape) hasSections() bool {
	element := s.Elem
	if element.Kind == Pointer {
		element = element.Elem
	}
	return element.Kind == Struct || element.Kind == Map
}
