package field

import (
	"fmt"
	"reflect"
	"strings"

	"github.com/cfgtool/cfgtool/resolver"
)

// describe returns what the resolver makes of a field of a type.
func describe(t reflect.Type) resolver.Field {
	wrapper := reflect.StructOf([]reflect.StructField{{Name: "Field", Type: t}})
	return resolver.Fields(wrapper)[0]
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

// A shapeBuilder makes shapes. It caches those that it has begun, since a type may contain itself.
type shapeBuilder struct {
	Types
	known map[reflect.Type]*Shape
	all   []*Shape // also those with words from a tag
}

// shapeOf returns the shape of a type. Words are from the field's tag.
func (s *shapeBuilder) shapeOf(t reflect.Type, words []string) (*Shape, error) {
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

func (s *shapeBuilder) classify(shape *Shape, words []string) (err error) {
	t := shape.Type
	described := describe(t)
	plain, isPlain := plainKinds[described.Reading]
	isPointerOrSlice := described.Item != t
	isArrayOrMap := t.Kind() == reflect.Array || t.Kind() == reflect.Map
	isContainer := isPointerOrSlice || isArrayOrMap && !isPlain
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
	shape.Kind = Enum
	shape.Words = words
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

func (s *shapeBuilder) classifyContainer(shape *Shape, words []string) (err error) {
	t := shape.Type
	shape.Kind = containerKinds[t.Kind()]
	shape.Elem, err = s.shapeOf(t.Elem(), words)
	if err != nil {
		return err
	}
	switch {
	case shape.Kind == Map:
		shape.Key, err = s.shapeOf(t.Key(), nil)
		if err == nil && !shape.Key.isPlain() {
			return fmt.Errorf("no key in config gives a %s", t.Key())
		}
	case shape.Kind == Array && (t.Len() == 2 || t.Len() == 3) && shape.Elem.isNumber():
		shape.Fallback = new(*shape)
		shape.Kind = Vector
	}
	return err
}

func (s *shapeBuilder) classifyStruct(shape *Shape) (err error) {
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
		shape.Fallback = new(*shape) // The resolver reads such a struct from a section.
	}
	shape.Kind = Vector
	shape.Elem = shape.Fields[0].Shape
	shape.Fields = nil
	return nil
}

// hasAxes reports whether a struct is the numbers X, Y and perhaps Z, all integers or all floats.
func (s *Shape) hasAxes() bool {
	count := len(s.Fields)
	if count != s.Type.NumField() || count != 2 && count != 3 {
		return false
	}
	for i, f := range s.Fields {
		isLikeFirst := f.Shape.IsInteger() == s.Fields[0].Shape.IsInteger()
		if f.Path != axes[i:i+1] || !f.Shape.isNumber() || !isLikeFirst {
			return false
		}
	}
	return true
}

const axes = "XYZ"

func (s *shapeBuilder) fieldsOf(t reflect.Type) (fields []Field, err error) {
	for _, f := range resolver.Fields(t) {
		next := Field{Name: f.Name, Key: f.Key, Required: f.Required, index: f.Index, label: t.Name() + "." + f.Name}
		for depth := range f.Index {
			level := t.FieldByIndex(f.Index[:depth+1])
			next.Path = join(next.Path, level.Name)
			next.offset = next.offset + level.Offset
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
