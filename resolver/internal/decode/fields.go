// Package decode fills Go values from config values, by reflection.
//
// [Fields] says which key each field of a struct reads, and how. [NewFiller] builds, once for each type, the function
// that fills it. The package is generic over the resolver's [Value], which it cannot import, and leaves
// nested sections to its caller.
package decode

import (
	"cmp"
	"encoding"
	"image/color"
	"reflect"
	"strings"
	"time"

	"github.com/cfgtool/cfgtool/resolver/value"
)

// A Reading is how a value is read.
type Reading uint8

// The readings.
const (
	Unreadable Reading = iota
	AsText
	AsBool
	AsInt
	AsUint
	AsFloat
	AsDuration
	AsVector
	AsColor
	AsSection // the value names a section, which fills a struct
)

// A Field is a field of a struct, and the key that it is filled from.
type Field struct {
	reflect.StructField
	Key      string
	Required bool
	// Item is the field's type without its pointers and slices, and List is whether there was a slice.
	Item    reflect.Type
	List    bool
	Reading Reading // of each item
}

// Fields returns the fields of a struct type that are filled.
func Fields(t reflect.Type) (fields []Field) {
	for _, f := range reflect.VisibleFields(t) {
		key, options, _ := strings.Cut(f.Tag.Get("cfg"), ",")
		if !f.IsExported() || key == "-" || isFlattened(f) || !isReachable(t, f.Index) {
			continue
		}
		next := fieldOfType(f.Type)
		next.StructField = f
		next.Key = cmp.Or(key, f.Name)
		next.Required = strings.TrimSpace(options) == "required"
		fields = append(fields, next)
	}
	return fields
}

func fieldOfType(t reflect.Type) Field {
	f := Field{Item: t}
	seen := map[reflect.Type]bool{} // a type can be its own element, as in type T []T
	for isWrapper(f.Item) && !seen[f.Item] {
		seen[f.Item] = true
		f.List = f.List || f.Item.Kind() == reflect.Slice
		f.Item = f.Item.Elem()
	}
	f.Reading = readingOf(f.Item)
	return f
}

// isFlattened reports whether a field is an embedded struct whose own fields read the same section.
func isFlattened(f reflect.StructField) bool {
	return f.Anonymous && f.Type.Kind() == reflect.Struct && f.Tag.Get("cfg") == ""
}

// isReachable reports whether each struct that a promoted field is embedded in reads the same section.
func isReachable(t reflect.Type, index []int) bool {
	for depth := 1; depth < len(index); depth++ {
		if !isFlattened(t.FieldByIndex(index[:depth])) {
			return false
		}
	}
	return true
}

func isWrapper(t reflect.Type) bool {
	return (t.Kind() == reflect.Pointer || t.Kind() == reflect.Slice) && !isUnmarshaler(t)
}

func isUnmarshaler(t reflect.Type) bool {
	return reflect.PointerTo(t).Implements(reflect.TypeFor[encoding.TextUnmarshaler]())
}

func readingOf(t reflect.Type) Reading {
	switch t {
	case reflect.TypeFor[time.Duration]():
		return AsDuration
	case reflect.TypeFor[value.Color](), reflect.TypeFor[color.Color](),
		reflect.TypeFor[color.RGBA](), reflect.TypeFor[color.NRGBA]():
		return AsColor
	}
	switch zero := reflect.Zero(t); {
	case t.Kind() == reflect.String || isUnmarshaler(t):
		return AsText
	case t.Kind() == reflect.Bool:
		return AsBool
	case zero.CanFloat():
		return AsFloat
	case zero.CanInt():
		return AsInt
	case zero.CanUint():
		return AsUint
	case isVector(t):
		return AsVector
	case t.Kind() == reflect.Struct:
		return AsSection
	}
	return Unreadable
}

// isVector reports whether a type is an array of two or three floats, or a struct of the floats X, Y and perhaps Z.
func isVector(t reflect.Type) bool {
	if t.Kind() == reflect.Array {
		return (t.Len() == 2 || t.Len() == 3) && reflect.Zero(t.Elem()).CanFloat()
	}
	if t.Kind() != reflect.Struct || t.NumField() != 2 && t.NumField() != 3 {
		return false
	}
	for i := range t.NumField() {
		if f := t.Field(i); f.Name != "XYZ"[i:i+1] || !reflect.Zero(f.Type).CanFloat() {
			return false
		}
	}
	return true
}
