// Package codec writes Go values as readable text, and reads them back into types that may have changed since.
//
//	{HP:12 Tags:["a" "b"] Resist:["Fire":0.5] Rest:"1.5s" Target:#7 Weapon:&1={Damage:3} Spare:&1 Icon:default}
//
// Unlike JSON, it holds all that a component can: unexported fields, NaN, bytes that are not UTF-8, pointers that are
// shared or form rings, and references to items. A value never has a line break, nor a space outside brackets.
//
// Fields go by name. One that the text lacks keeps the value that it has. One that the type lacks, or whose type
// cannot hold the text, is reported as a [Loss].
package codec

import (
	"encoding"
	"image/color"
	"reflect"
	"time"

	"github.com/cfgtool/cfgtool/objects/internal/deep"
	"github.com/cfgtool/cfgtool/objects/internal/fault"
	"github.com/cfgtool/cfgtool/objects/internal/field"
	"github.com/cfgtool/cfgtool/resolver"
)

// maxDepth bounds how deep values are nested, such as the links of a list.
const maxDepth = 10_000

// ErrTooDeep is the error for a value that is nested past the limit.
var ErrTooDeep error = fault.New(fault.ErrLimit, "values may be nested %d deep", maxDepth)

// A style is how a type is written, where its kind does not say.
type style uint8

const (
	byKind style = iota
	asItem
	asDuration
	asText // through MarshalText
	asWord
)

// A Codec is a type, prepared for writing and reading.
type Codec struct {
	goType    reflect.Type
	kind      reflect.Kind
	style     style
	words     []string
	key, elem *Codec
	fields    []structField
	spare     reflect.Value // a slice or an array to read into, unless that is in use
}

type structField struct {
	name  string
	label string // the name and its colon
	index int
	codec *Codec
	// mayShare is whether it may lead to something that the default leads to, such as a texture or a function.
	mayShare bool
}

// A Cache makes the codecs of one save.
type Cache struct {
	item  reflect.Type
	known map[reflect.Type]*Codec
}

// NewCache returns a set in which a type stands for references to items.
func NewCache(item reflect.Type) *Cache { return &Cache{item, map[reflect.Type]*Codec{}} }

// For returns the codec of a type.
func (s *Cache) For(t reflect.Type) *Codec {
	if known := s.known[t]; known != nil {
		return known
	}
	c := &Codec{goType: t, kind: t.Kind()}
	s.known[t] = c
	c.style, c.words = s.styleOf(t)
	switch {
	case c.style == asItem || c.style == asText && c.kind == reflect.Struct: // Its parts are never written.
	case c.kind == reflect.Map:
		c.key = s.For(t.Key())
		c.elem = s.For(t.Elem())
	case c.kind == reflect.Slice || c.kind == reflect.Array || c.kind == reflect.Pointer:
		c.elem = s.For(t.Elem())
	case c.kind == reflect.Struct:
		c.fields = s.fieldsOf(t)
	}
	return c
}

func (s *Cache) styleOf(t reflect.Type) (style, []string) {
	zero := reflect.Zero(t)
	switch {
	case t == s.item:
		return asItem, nil
	case t == reflect.TypeFor[time.Duration]():
		return asDuration, nil
	case t.Kind() == reflect.String:
		return byKind, nil
	case marshals(t):
		return asText, nil
	case (zero.CanInt() || zero.CanUint()) && field.Words(t) != nil:
		return asWord, field.Words(t)
	}
	return byKind, nil
}

// marshals reports whether a type has a text of its own. A method that a struct gets from
// one embedded field would leave out its other fields.
func marshals(t reflect.Type) bool {
	if t.Kind() == reflect.Struct && t.NumField() > 1 {
		for f := range t.Fields() {
			if f.Anonymous {
				return false
			}
		}
	}
	pointer := reflect.PointerTo(t)
	return pointer.Implements(reflect.TypeFor[encoding.TextMarshaler]()) &&
		pointer.Implements(reflect.TypeFor[encoding.TextUnmarshaler]())
}

func (s *Cache) fieldsOf(t reflect.Type) (fields []structField) {
	for f := range t.Fields() {
		if f.Name != "_" && f.Tag.Get("save") != "-" {
			fields = append(fields, structField{
				name:     f.Name,
				label:    f.Name + ":",
				index:    f.Index[0],
				codec:    s.For(f.Type),
				mayShare: s.mayShare(f.Type),
			})
		}
	}
	return fields
}

// mayShare reports whether a field of a type may lead to something that the default leads to.
// It is false for a struct, whose fields are each compared with the default's.
func (s *Cache) mayShare(t reflect.Type) bool {
	switch t.Kind() {
	case reflect.Pointer, reflect.Func, reflect.Chan, reflect.Interface, reflect.UnsafePointer:
		return true
	case reflect.Slice, reflect.Array, reflect.Map:
		hasShared := deep.Contains(t.Elem(), reflect.Pointer, reflect.Func, reflect.Chan, reflect.Interface)
		return hasShared && t.Elem() != s.item
	}
	return false
}

// MayShare reports whether a struct has a field that may share something with the default.
func (c *Codec) MayShare() bool {
	for i := range c.fields {
		if f := &c.fields[i]; f.mayShare || f.codec.MayShare() {
			return true
		}
	}
	return false
}

// Paths returns the fields that are written, with those of nested structs in place of these.
func (c *Codec) Paths() (paths []string) {
	for _, f := range c.fields {
		if len(f.codec.fields) == 0 {
			paths = append(paths, f.name)
		}
		for _, inner := range f.codec.Paths() {
			paths = append(paths, f.name+"."+inner)
		}
	}
	return paths
}

// dynamicTypes are what an interface may hold, by their names in the text.
var dynamicTypes = map[string]reflect.Type{
	"bool":    reflect.TypeFor[bool](),
	"int":     reflect.TypeFor[int](),
	"int64":   reflect.TypeFor[int64](),
	"float64": reflect.TypeFor[float64](),
	"string":  reflect.TypeFor[string](),
	"Vector":  reflect.TypeFor[resolver.Vector](),
	"Color":   reflect.TypeFor[resolver.Color](),
	"RGBA":    reflect.TypeFor[color.RGBA](),
	"NRGBA":   reflect.TypeFor[color.NRGBA](),
	"Gray16":  reflect.TypeFor[color.Gray16](), // color.White and color.Black
}
