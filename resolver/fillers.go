package resolver

import (
	"cmp"
	"encoding"
	"errors"
	"fmt"
	"image/color"
	"math"
	"math/big"
	"reflect"
	"slices"
	"time"

	"github.com/cfgtool/cfgtool/ast"
)

// A filler decodes a value into a field of one type.
type filler func(d *decoding, v Value, into reflect.Value) error

// filling makes a filler of a typed read, and a way to store its result that reports whether it fits.
func filling[T any](read func(Value) (T, error), store func(into reflect.Value, result T) bool) filler {
	return func(_ *decoding, v Value, into reflect.Value) error {
		result, err := read(v)
		if Usable(err) && !store(into, result) {
			return fmt.Errorf("%w: %v does not fit in %s", ErrType, result, into.Type())
		}
		return err
	}
}

func storing[T any](read func(Value) (T, error), set func(reflect.Value, T)) filler {
	return filling(read, func(into reflect.Value, result T) bool {
		set(into, result)
		return true
	})
}

// filler returns the filler for t, which is the field's type or lies inside it.
func (f *Field) filler(t reflect.Type) filler {
	switch {
	case f.Reading == Unreadable:
		return func(*decoding, Value, reflect.Value) error {
			return fmt.Errorf("a field of the type %s cannot be decoded: %w", t, errors.ErrUnsupported)
		}
	case t != f.Item && t.Kind() == reflect.Pointer:
		return pointerFiller(f.filler(t.Elem()))
	case t != f.Item:
		return sliceFiller(f.filler(t.Elem()))
	case f.Reading == AsText && unmarshals(t):
		return fillUnmarshaler
	}
	return [...]filler{
		AsText:     storing(Value.String, reflect.Value.SetString),
		AsBool:     storing(Value.Bool, reflect.Value.SetBool),
		AsInt:      filling(unsaturated(Value.Int), storeInt),
		AsUint:     filling(unsaturated(Value.Uint), storeUint),
		AsFloat:    filling(Value.Float, storeFloat),
		AsDuration: storing(readDuration, reflect.Value.SetInt),
		AsVector:   filling(Value.Vector, storeVector),
		AsColor:    storing(Value.Color, storeColor),
		AsSection:  fillStruct,
	}[f.Reading]
}

func storeColor(into reflect.Value, c Color) {
	result := reflect.ValueOf(c)
	if !result.Type().AssignableTo(into.Type()) {
		result = reflect.ValueOf(color.RGBAModel.Convert(c)).Convert(into.Type()) // NRGBA is the same, when opaque
	}
	into.Set(result)
}

func storeInt(into reflect.Value, n int64) (fits bool) {
	if fits = !into.OverflowInt(n); fits {
		into.SetInt(n)
	}
	return fits
}

func storeUint(into reflect.Value, n uint64) (fits bool) {
	if fits = !into.OverflowUint(n); fits {
		into.SetUint(n)
	}
	return fits
}

func storeFloat(into reflect.Value, f float64) (fits bool) {
	if fits = !into.OverflowFloat(f); fits {
		into.SetFloat(f)
	}
	return fits
}

// unsaturated refuses an integer past 64 bits, which a read takes for the largest, as orx does.
func unsaturated[T int64 | uint64](read func(Value) (T, error)) func(Value) (T, error) {
	return func(v Value) (T, error) {
		v = v.one()
		n, err := read(v)
		if n+1 < n || n-1 > n && n != 0 {
			if written, parsed := new(big.Int).SetString(v.Raw(), 0); parsed && written.String() != fmt.Sprint(n) {
				return 0, fmt.Errorf("%w: %s does not fit in 64 bits", ErrType, ast.Quote(v.Raw()))
			}
		}
		return n, err
	}
}

func storeVector(into reflect.Value, v Vector) (fits bool) {
	part, count := reflect.Value.Field, reflect.Value.NumField
	if into.Kind() == reflect.Array {
		part, count = reflect.Value.Index, reflect.Value.Len
	}
	for i, f := range []float64{v.X, v.Y, v.Z}[:count(into)] {
		if !storeFloat(part(into, i), f) {
			return false
		}
	}
	return true
}

func readDuration(v Value) (nanoseconds int64, err error) {
	v = v.one()
	seconds, err := v.Float()
	if err != nil && !v.IsCommand() {
		if d, unitErr := time.ParseDuration(v.Raw()); unitErr == nil {
			return int64(d), nil
		}
	}
	if !(math.Abs(seconds) < math.MaxInt64/1e9) {
		return 0, fmt.Errorf("%w: %v seconds do not fit in a duration", ErrType, seconds)
	}
	return int64(math.Round(seconds * 1e9)), err
}

func fillUnmarshaler(_ *decoding, v Value, into reflect.Value) error {
	text, err := v.String()
	if !Usable(err) {
		return err
	}
	return cmp.Or(into.Addr().Interface().(encoding.TextUnmarshaler).UnmarshalText([]byte(text)), err)
}

func fillStruct(d *decoding, v Value, into reflect.Value) error {
	name, err := v.String()
	s := v.cursor.Section(name)
	switch d.sections++; {
	case !Usable(err) || name == "":
	case !s.Declared():
		return fmt.Errorf("%w: there is no section %s", ErrType, ast.Quote(name))
	case d.sections > maxDecoded:
		return fmt.Errorf("%w: one struct may hold %d sections", ErrLimit, maxDecoded)
	case slices.Contains(d.open, nested{name, into.Type()}):
		return fmt.Errorf("%w: %s contains itself", ErrCycle, ast.Quote(name))
	case len(d.open) > MaxChain:
		return fmt.Errorf("%w: structs may be %d deep", ErrLimit, MaxChain)
	default:
		d.section(s, into)
	}
	return err
}

// isBlank reports whether the key is written with nothing after its =, which is how an heir turns an inherited value off.
func (v Value) isBlank() bool { return v.Len() == 1 && v.Raw() == "" }

func pointerFiller(fill filler) filler {
	return func(d *decoding, v Value, into reflect.Value) error {
		if v.isBlank() {
			into.SetZero()
			return nil
		}
		fresh := reflect.New(into.Type().Elem())              // what the field points to now may be a default that others share
		if !into.IsNil() && !unmarshals(into.Type().Elem()) { // UnmarshalText may write into what a copy shares
			fresh.Elem().Set(into.Elem())
		}
		err := fill(d, v, fresh.Elem())
		if Usable(err) {
			into.Set(fresh)
		}
		return err
	}
}

func sliceFiller(fill filler) filler {
	return func(d *decoding, v Value, into reflect.Value) (first error) {
		if v.isBlank() {
			into.SetZero()
			return nil
		}
		items := reflect.MakeSlice(into.Type(), v.Len(), v.Len())
		for i := range v.Len() {
			if err := fill(d, v.Item(i), items.Index(i)); !Usable(err) {
				return err
			} else if first == nil {
				first = err
			}
		}
		into.Set(items)
		return first
	}
}
