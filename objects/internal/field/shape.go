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
	"fmt"
	"reflect"
	"strings"

	"github.com/cfgtool/cfgtool/objects/internal/deep"
	"github.com/cfgtool/cfgtool/resolver"
)

// A Kind is how a value is read.
type Kind uint8

// The kinds. Those from Struct on have parts.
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
	// Otherwise is how a vector's type is read from text without brackets, or nil.
	Otherwise *Shape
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

// describe returns what the resolver makes of a field of a type.
func describe(t reflect.Type) resolver.Field {
	return resolver.Fields(reflect.StructOf([]reflect.StructField{{Name: "Field", Type: t}}))[0]
}

var plainKinds = map[resolver.Reading]Kind{
	resolver.AsText:     Text,
	resolver.AsBool:     Bool,
	resolver.AsInt:      Int,
	resolver.AsUint:     Uint,
	resolver.AsFloat:    Float,
	resolver.AsDuration: Duration,
	resolver.AsColor:    Color,
}

// A shaper makes shapes. It knows those that it has begun, since a type may contain itself.
type shaper struct {
	Types
	known map[reflect.Type]*Shape
	all   []*Shape // also those with words from a tag
}

// shapeOf returns the shape of a type. Words are from the field's tag.
func (s *shaper) shapeOf(t reflect.Type, words []string) (*Shape, error) {
	if known := s.known[t]; known != nil && words == nil {
		return known, nil
	}
	shape := &Shape{Type: t}
	if words == nil {
		s.known[t] = shape
	}
	s.all = append(s.all, shape)
	return shape, s.classify(shape, words)
}

func (s *shaper) classify(shape *Shape, words []string) (err error) {
	t := shape.Type
	described := describe(t)
	plain, isPlain := plainKinds[described.Reading]
	isContainer := described.Item != t || t.Kind() == reflect.Array && !isPlain || t.Kind() == reflect.Map && !isPlain
	switch {
	case isContainer && (words == nil || t.Name() == ""):
		return s.classifyContainer(shape, words)
	case words != nil || Words(t) != nil:
		return classifyEnum(shape, words)
	case t == s.Item:
		shape.Kind = Item
	case t == s.SectionName:
		shape.Kind = SectionName
	case s.IsRange(t):
		shape.Kind = Range
		shape.Elem, err = s.shapeOf(t.Field(0).Type, nil)
	case isPlain:
		shape.Kind = plain
	case t.Kind() == reflect.Struct:
		return s.classifyStruct(shape)
	default:
		return fmt.Errorf("no value in config gives a %s", t)
	}
	return err
}

func classifyEnum(shape *Shape, words []string) error {
	shape.Kind, shape.Words = Enum, words
	if words == nil {
		shape.Words = Words(shape.Type)
	}
	zero := reflect.Zero(shape.Type)
	switch {
	case len(shape.Words) == 0:
		return fmt.Errorf("%s has no words to choose from", shape.Type)
	case unmarshals(shape.Type) || zero.Kind() == reflect.String || zero.CanInt() || zero.CanUint():
		return nil
	}
	return fmt.Errorf("a %s cannot hold a word; use a string or an integer", shape.Type)
}

var containerKinds = map[reflect.Kind]Kind{
	reflect.Pointer: Pointer, reflect.Slice: List, reflect.Array: Array, reflect.Map: Map,
}

func (s *shaper) classifyContainer(shape *Shape, words []string) (err error) {
	t := shape.Type
	shape.Kind = containerKinds[t.Kind()]
	shape.Elem, err = s.shapeOf(t.Elem(), words)
	if err != nil {
		return err
	}
	switch {
	case shape.Kind == Map:
		shape.Key, err = s.shapeOf(t.Key(), nil)
		if err == nil && shape.Key.Kind >= Item {
			return fmt.Errorf("no key in config gives a %s", t.Key())
		}
	case shape.Kind == Array && (t.Len() == 2 || t.Len() == 3) && shape.Elem.isNumber():
		shape.Otherwise, shape.Kind = new(*shape), Vector
	}
	return err
}

func (s *shaper) classifyStruct(shape *Shape) (err error) {
	t := shape.Type
	shape.Kind = Struct
	shape.Fields, err = s.fieldsOf(t)
	if err != nil {
		return err
	}
	if len(shape.Fields) == 0 && t.NumField() > 0 {
		return fmt.Errorf("%s has no exported field to fill", t)
	}
	if !shape.hasAxes() {
		return nil
	}
	if shape.Fields[0].Shape.Kind != Float {
		shape.Otherwise = new(*shape) // the resolver takes such a struct for a section
	}
	shape.Kind, shape.Elem, shape.Fields = Vector, shape.Fields[0].Shape, nil
	return nil
}

// hasAxes reports whether a struct is the numbers X, Y and perhaps Z, all whole or all not.
func (s *Shape) hasAxes() bool {
	count := len(s.Fields)
	if count != s.Type.NumField() || count != 2 && count != 3 {
		return false
	}
	for i, f := range s.Fields {
		if f.Path != axes[i:i+1] || !f.Shape.isNumber() || f.Shape.IsWhole() != s.Fields[0].Shape.IsWhole() {
			return false
		}
	}
	return true
}

const axes = "XYZ"

func (s *shaper) fieldsOf(t reflect.Type) (fields []Field, err error) {
	for _, f := range resolver.Fields(t) {
		next := Field{Name: f.Name, Key: f.Key, Required: f.Required, index: f.Index, label: t.Name() + "." + f.Name}
		for depth := range f.Index {
			level := t.FieldByIndex(f.Index[:depth+1])
			next.Path, next.offset = join(next.Path, level.Name), next.offset+level.Offset
		}
		var words []string
		if tag, tagged := f.Tag.Lookup("words"); tagged {
			words = strings.Fields(tag)
		}
		next.Shape, err = s.shapeOf(f.Type, words)
		if err != nil {
			return nil, fmt.Errorf("the field %s: %w", f.Name, err)
		}
		fields = append(fields, next)
	}
	return fields, nil
}

func (s *Shape) isNumber() bool { return s.Kind == Int || s.Kind == Uint || s.Kind == Float }

// hasPointers reports whether the shape itself, and not one of its parts, makes a pointer.
func (s *Shape) hasPointers() bool {
	return s.Kind == Pointer || unmarshals(s.Type) && deep.Contains(s.Type, reflect.Pointer, reflect.Slice, reflect.Map)
}

// IsWhole reports whether the shape is an integer, or a vector of them.
func (s *Shape) IsWhole() bool {
	return s.Kind == Int || s.Kind == Uint || s.Kind == Vector && s.Elem.IsWhole()
}

// hasSections reports whether the elements of a list or an array are filled from sections, and so have fields.
func (s *Shape) hasSections() bool {
	element := s.Elem
	if element.Kind == Pointer {
		element = element.Elem
	}
	return element.Kind == Struct || element.Kind == Map
}
