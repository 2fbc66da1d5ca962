package resolver

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"
	"sync"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/resolver/internal/decode"
	"github.com/cfgtool/cfgtool/resolver/internal/entry"
	"github.com/cfgtool/cfgtool/resolver/internal/names"
)

// fillers holds the filler of each type that has been decoded.
var fillers sync.Map

func fillerOf(t reflect.Type) decode.Filler[Value] {
	fill, known := fillers.Load(t)
	if !known {
		hooks := decode.Hooks[Value]{Draw: Value.drawItem, Struct: fillStruct}
		fill, _ = fillers.LoadOrStore(t, decode.NewFiller(t, hooks))
	}
	return fill.(decode.Filler[Value])
}

// A decoder is the state of the calls of Decode that are running on a cursor.
type decoder struct {
	decodeCall
	open []openStruct // the structs that are being filled, outermost first

	// The fields of the last type are cached here, to spare a search of Config.decoders.
	lastType   reflect.Type
	lastFields []field
}

// A decodeCall is the innermost call. An UnmarshalText or a command may start another.
type decodeCall struct {
	firstOpen int // the index in open of its outermost struct
	sections  int // how many it has read
	errs      []error
}

type openStruct struct {
	section string
	into    reflect.Type
}

func (d *decoder) start() (outer decodeCall) {
	outer = d.decodeCall
	d.decodeCall = decodeCall{firstOpen: len(d.open)}
	return outer
}

func (d *decoder) finish(outer decodeCall) {
	d.open = d.open[:d.firstOpen]
	d.decodeCall = outer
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

func (d *decoder) fillSection(s Section, into reflect.Value) {
	t := into.Type()
	if d.lastType != t {
		d.lastType = t
		d.lastFields = s.cursor.config.fieldsOf(t)
	}
	d.open = append(d.open, openStruct{s.name, t})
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
			d.fillField(s, f, s.valueOf(f.key, e), target)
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

func (d *decoder) fillField(s Section, f *field, v Value, target reflect.Value) {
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
	s := v.cursor.Section(name)
	d := &v.cursor.decoder
	d.sections++
	switch open := d.open[d.firstOpen:]; {
	case !Usable(err) || name == "": // the struct stays as it is
	case !s.Declared():
		return fmt.Errorf("%w: there is no section %s", ErrType, ast.Quote(name))
	case d.sections > maxDecoded:
		return fmt.Errorf("%w: one struct may hold %d sections", ErrLimit, maxDecoded)
	case slices.Contains(open, openStruct{name, into.Type()}):
		return fmt.Errorf("%w: %s contains itself", ErrCycle, ast.Quote(name))
	case len(open) > MaxChain:
		return fmt.Errorf("%w: structs may be %d deep", ErrLimit, MaxChain)
	default:
		d.fillSection(s, into)
	}
	return err
}
