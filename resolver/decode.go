package resolver

import (
	"cmp"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"sync"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/resolver/internal/decode"
	"github.com/cfgtool/cfgtool/resolver/internal/entry"
	"github.com/cfgtool/cfgtool/resolver/internal/names"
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
	d := &s.cursor.decoding
	defer d.finish(d.start())
	d.section(s, into.Elem())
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
	d := &v.cursor.decoding
	defer d.finish(d.start())
	err := fillerOf(into.Type().Elem())(v, into.Elem())
	if d.errs != nil {
		return errors.Join(append(d.errs, err)...)
	}
	return err
}

// fillers holds the filler of each type that has been decoded.
var fillers sync.Map

func fillerOf(t reflect.Type) decode.Filler[Value] {
	fill, known := fillers.Load(t)
	if !known {
		fill, _ = fillers.LoadOrStore(t, decode.NewFiller(t, decode.Hooks[Value]{Draw: Value.one, Struct: fillStruct}))
	}
	return fill.(decode.Filler[Value])
}

// decoding is what a cursor knows of the calls of Decode that are running.
type decoding struct {
	decodeCall
	open []nested // the structs that are being filled, outermost first

	lastType   reflect.Type
	lastFields []field
}

// A decodeCall is the innermost call. An UnmarshalText or a command may start another.
type decodeCall struct {
	firstOpen, sections int
	errs                []error
}

type nested struct {
	section string
	into    reflect.Type
}

func (d *decoding) start() (outer decodeCall) {
	outer, d.decodeCall = d.decodeCall, decodeCall{firstOpen: len(d.open)}
	return outer
}

func (d *decoding) finish(outer decodeCall) {
	d.open, d.decodeCall = d.open[:d.firstOpen], outer
}

// A field is how one field of a struct is filled.
type field struct {
	key      names.ID
	required bool
	basic    reflect.Kind // for the predeclared types only
	index    []int
	fill     decode.Filler[Value]
	name     string
}

func (c *Config) fieldsOf(t reflect.Type) []field {
	if known, found := c.decoders.Load(t); found {
		return known.([]field)
	}
	var fields []field
	for _, f := range Fields(t) {
		next := field{
			key: c.names.Keys.Intern(f.Key), required: f.Required,
			index: f.Index, fill: fillerOf(f.Type), name: t.Name() + "." + f.Name,
		}
		if f.Type.PkgPath() == "" {
			next.basic = f.Type.Kind()
		}
		fields = append(fields, next)
	}
	c.decoders.Store(t, fields)
	return fields
}

func (d *decoding) section(s Section, into reflect.Value) {
	t := into.Type()
	if d.lastType != t {
		d.lastType, d.lastFields = t, s.cursor.config.fieldsOf(t)
	}
	d.open = append(d.open, nested{s.name, t})
	fields := d.lastFields
	for i := range fields {
		f := &fields[i]
		e := s.cursor.find(s.id, s.name, f.key)
		if e == entry.Absent && !f.required {
			continue
		}
		target := into.Field(f.index[0])
		if len(f.index) > 1 {
			target = into.FieldByIndex(f.index)
		}
		if !f.fillPacked(e, target) {
			d.fill(s, f, s.valueOf(f.key, e), target)
		}
	}
	d.open = d.open[:len(d.open)-1]
}

// fillPacked stores the commonest values without the calls of a filler, and reports whether it did.
func (f *field) fillPacked(e *entry.Entry, target reflect.Value) bool {
	switch s := e.Scalar(); {
	case f.basic == reflect.String && e.Form() == entry.Plain:
		target.SetString(e.Text())
	case f.basic == reflect.Int && s.IsInt():
		target.SetInt(s.Int())
	case (f.basic == reflect.Float64 || f.basic == reflect.Float32) && s.IsFloat():
		target.SetFloat(s.Float())
	case f.basic == reflect.Bool && s.IsBool():
		target.SetBool(s.Bool())
	default:
		return false
	}
	return true
}

func (d *decoding) fill(s Section, f *field, v Value, target reflect.Value) {
	err := v.Err()
	if err == nil {
		err = f.fill(v, target)
	}
	if err == nil || d.sections > maxDecoded+1 { // past the limit, one error is enough
		return
	}
	diagnostic := Diagnose(err)
	diagnostic.Place = cmp.Or(diagnostic.Place, v.Place(), s.Place())
	diagnostic.Message = fmt.Sprintf("%s.%s, for the field %s: %s",
		s.name, s.cursor.names.Keys.Text(f.key), f.name, diagnostic.Message)
	d.errs = append(d.errs, ast.NewError(err, diagnostic))
}

// fillStruct fills a struct from the section that a value names.
func fillStruct(v Value, into reflect.Value) error {
	name, err := v.String()
	s, d := v.cursor.Section(name), &v.cursor.decoding
	d.sections++
	switch open := d.open[d.firstOpen:]; {
	case !Usable(err) || name == "":
	case !s.Declared():
		return fmt.Errorf("%w: there is no section %s", ErrType, ast.Quote(name))
	case d.sections > maxDecoded:
		return fmt.Errorf("%w: one struct may hold %d sections", ErrLimit, maxDecoded)
	case slices.Contains(open, nested{name, into.Type()}):
		return fmt.Errorf("%w: %s contains itself", ErrCycle, ast.Quote(name))
	case len(open) > MaxChain:
		return fmt.Errorf("%w: structs may be %d deep", ErrLimit, MaxChain)
	default:
		d.section(s, into)
	}
	return err
}
