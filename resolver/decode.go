package resolver

import (
	"errors"
	"fmt"
	"reflect"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/resolver/internal/decode"
)

// A Reading is how [Section.Decode] reads a value.
type Reading = decode.Reading

// The readings.
const (
	Unreadable = decode.Unreadable
	AsText     = decode.AsText
	AsBool     = decode.AsBool
	AsInt      = decode.AsInt
	AsUint     = decode.AsUint
	AsFloat    = decode.AsFloat
	AsDuration = decode.AsDuration
	AsVector   = decode.AsVector
	AsColor    = decode.AsColor
	AsSection  = decode.AsSection // the value names a section, which fills a struct
)

// A Field is a field of a struct, and the key that [Section.Decode] fills it from. Its fields are:
//
//	reflect.StructField
//	Key      string
//	Required bool
//	Item     reflect.Type // the field's type without its pointers and slices
//	List     bool         // whether there was a slice
//	Reading  Reading      // of each item
type Field = decode.Field

// Fields returns the fields of a struct type that [Section.Decode] fills, for a tool that describes them.
func Fields(t reflect.Type) []Field { return decode.Fields(t) }

// maxDecoded bounds the sections that one Decode reads, since lists of nested sections can double at each level.
const maxDecoded = 100_000

// Decode fills the struct that target points to from the section's keys, inherited ones too.
//
// A field reads the key of its own name, or that of its tag: `cfg:"Key"`, `cfg:"Key,required"`, or `cfg:"-"` for none.
// An absent key leaves the field as it is. Fields may be:
//   - booleans, numbers and strings;
//   - [Vector], arrays of two or three floats, and structs of the floats X, Y and perhaps Z;
//   - [Color], [image/color.Color], [image/color.RGBA] and [image/color.NRGBA];
//   - [time.Duration], from seconds or from text such as 250ms;
//   - types that implement [encoding.TextUnmarshaler];
//   - other structs, for keys that name sections; embedded ones read this section;
//   - slices of those, for lists, and pointers to them.
//
// It fills every field that it can. The error lists each that it could not, or could read only in part, with its place.
func (s Section) Decode(target any) error {
	into := reflect.ValueOf(target)
	if into.Kind() != reflect.Pointer || into.Elem().Kind() != reflect.Struct {
		return fmt.Errorf("cannot decode into %T: it takes a pointer to a struct", target)
	}
	if !s.Declared() {
		return fmt.Errorf("there is no section %s: %w", ast.Quote(s.name), ErrNotFound)
	}
	d := &s.cursor.decoder
	outer := d.start()
	defer d.finish(outer)
	d.fillSection(s, into.Elem())
	return errors.Join(d.errs...)
}

// Decode fills what target points to from this value, as [Section.Decode] fills a field of that type.
func (v Value) Decode(target any) error {
	into := reflect.ValueOf(target)
	if into.Kind() != reflect.Pointer || into.IsNil() {
		return fmt.Errorf("cannot decode into %T: it takes a pointer", target)
	}
	if !v.Exists() {
		return v.Err()
	}
	d := &v.cursor.decoder
	outer := d.start()
	defer d.finish(outer)
	err := fillerOf(into.Type().Elem())(v, into.Elem())
	if d.errs != nil {
		return errors.Join(append(d.errs, err)...)
	}
	return err
}
