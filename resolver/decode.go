package resolver

import (
	"cmp"
	"errors"
	"fmt"
	"reflect"
	"sync"
	"unsafe"

	"github.com/cfgtool/cfgtool/ast"
)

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
	v := reflect.ValueOf(target)
	if v.Kind() != reflect.Pointer || v.Elem().Kind() != reflect.Struct {
		return fmt.Errorf("cannot decode into %T: it takes a pointer to a struct", target)
	}
	if !s.Declared() {
		return fmt.Errorf("there is no section %s: %w", ast.Quote(s.name), ErrNotFound)
	}
	d := &s.cursor.decoding
	if len(d.open) > 0 { // an UnmarshalText or a command is decoding too
		d = new(decoding)
	}
	d.sections = 0
	d.section(s, v.Elem())
	if d.errs == nil {
		return nil
	}
	err := errors.Join(d.errs...)
	d.errs = nil
	return err
}

// fillers holds the filler of each type that [Value.Decode] has met.
var fillers sync.Map

// Decode fills what target points to from this value, as [Section.Decode] fills a field of that type.
func (v Value) Decode(target any) error {
	into := reflect.ValueOf(target)
	if into.Kind() != reflect.Pointer || into.IsNil() {
		return fmt.Errorf("cannot decode into %T: it takes a pointer", target)
	}
	if !v.Exists() {
		return v.Err()
	}
	t := into.Type().Elem()
	fill, known := fillers.Load(t)
	if !known {
		f := fieldOfType(t)
		fill, _ = fillers.LoadOrStore(t, f.filler(t))
	}
	d := &v.cursor.decoding
	if len(d.open) > 0 {
		d = new(decoding)
	}
	d.sections = 0
	err := fill.(filler)(d, v, into.Elem())
	if d.errs != nil {
		err, d.errs = errors.Join(append(d.errs, err)...), nil
	}
	return err
}

type decoding struct {
	open     []nested
	sections int
	errs     []error

	lastType   reflect.Type
	lastFields []field
}

type nested struct {
	section string
	into    reflect.Type
}

// A field is how one field of a struct is filled.
type field struct {
	name     string
	index    []int
	key      id
	required bool
	fill     filler
	offset   uintptr
	basic    reflect.Kind // for the predeclared types only
}

func (d *decoding) section(s Section, into reflect.Value) {
	d.open = append(d.open, nested{s.name, into.Type()})
	if d.lastType != into.Type() {
		d.lastType, d.lastFields = into.Type(), s.cursor.config.fieldsOf(into.Type())
	}
	fields, start := d.lastFields, into.Addr().UnsafePointer()
	for i := range fields {
		f := &fields[i]
		e := s.cursor.find(s, f.key)
		if e == absent && !f.required || e.form() == plain && f.fillPlain(e, start) {
			continue
		}
		v := s.valueOf(f.key, e)
		err := v.Err()
		if err == nil {
			err = f.fill(d, v, into.FieldByIndex(f.index))
		}
		if err != nil {
			d.fail(s, f, v, err)
		}
	}
	d.open = d.open[:len(d.open)-1]
}

// fillPlain stores the commonest values without reflection, which would be most of the cost, and reports whether it did.
func (f *field) fillPlain(e *entry, start unsafe.Pointer) bool {
	at := unsafe.Add(start, f.offset)
	switch n := e.number; {
	case f.basic == reflect.String:
		*(*string)(at) = e.text()
	case f.basic == reflect.Int && n.isInteger():
		*(*int)(at) = int(n.mantissa(lowDecimal))
	case f.basic == reflect.Float64 && n.class() == constantNumber:
		*(*float64)(at) = n.decimal(lowDecimal)
	case f.basic == reflect.Float32 && n.class() == constantNumber:
		*(*float32)(at) = float32(n.decimal(lowDecimal))
	case f.basic == reflect.Bool && (e.text() == "true" || e.text() == "false"):
		*(*bool)(at) = e.text() == "true"
	default:
		return false
	}
	return true
}

func (d *decoding) fail(s Section, f *field, v Value, err error) {
	diagnostic := Diagnose(err)
	diagnostic.Place = cmp.Or(diagnostic.Place, v.Place(), s.Place())
	diagnostic.Message = fmt.Sprintf("%s.%s, for the field %s: %s", s.name, s.cursor.config.keys.text(f.key), f.name, diagnostic.Message)
	if d.sections <= maxDecoded+1 {
		d.errs = append(d.errs, &problem{err, diagnostic})
	}
}

func (c *Config) fieldsOf(t reflect.Type) []field {
	if known, found := c.decoders.Load(t); found {
		return known.([]field)
	}
	var fields []field
	for _, f := range Fields(t) {
		next := field{name: t.Name() + "." + f.Name, index: f.Index, key: c.keys.intern(f.Key), required: f.Required, fill: f.filler(f.Type)}
		for depth := range f.Index {
			next.offset += t.FieldByIndex(f.Index[:depth+1]).Offset
		}
		if f.Type.PkgPath() == "" {
			next.basic = f.Type.Kind()
		}
		fields = append(fields, next)
	}
	c.decoders.Store(t, fields)
	return fields
}
