package decode

import (
	"cmp"
	"encoding"
	"errors"
	"fmt"
	"math"
	"math/big"
	"reflect"
	"time"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/resolver/internal/problem"
	"github.com/cfgtool/cfgtool/resolver/value"
)

// A Value is a config value of the type V, which exists.
type Value[V any] interface {
	Len() int
	Item(i int) V
	Raw() string
	IsCommand() bool

	String() (string, error)
	Bool() (bool, error)
	Int() (int64, error)
	Uint() (uint64, error)
	Float() (float64, error)
	Vector() (value.Vector, error)
	Color() (value.Color, error)
}

// A Filler decodes a value into a variable of one type.
type Filler[V any] func(v V, into reflect.Value) error

// Hooks are what a filler needs beyond a Value.
type Hooks[V any] struct {
	// Draw returns one item of a value, at random if it is a whole list.
	Draw func(V) V
	// Struct fills a struct from the section that a value names.
	Struct Filler[V]
}

// NewFiller returns the filler for a type.
func NewFiller[V Value[V]](t reflect.Type, hooks Hooks[V]) Filler[V] {
	f := fieldOfType(t)
	switch {
	case f.Reading == Unreadable:
		return func(V, reflect.Value) error {
			return fmt.Errorf("a field of the type %s cannot be decoded: %w", t, errors.ErrUnsupported)
		}
	case t != f.Item && t.Kind() == reflect.Pointer:
		return pointerFiller(NewFiller(t.Elem(), hooks))
	case t != f.Item:
		return sliceFiller(NewFiller(t.Elem(), hooks))
	case f.Reading == AsText && isUnmarshaler(t):
		return fillUnmarshaler[V]
	}
	return itemFiller(f.Reading, hooks)
}

func itemFiller[V Value[V]](reading Reading, hooks Hooks[V]) Filler[V] {
	// A read that looks at the text too must see the same item both times.
	oneItem := func(fill Filler[V]) Filler[V] {
		return func(v V, into reflect.Value) error { return fill(hooks.Draw(v), into) }
	}
	switch reading {
	case AsText:
		return plainFiller(V.String, reflect.Value.SetString)
	case AsBool:
		return plainFiller(V.Bool, reflect.Value.SetBool)
	case AsInt:
		return oneItem(checkedFiller(refusingOverflow(V.Int), storeInt))
	case AsUint:
		return oneItem(checkedFiller(refusingOverflow(V.Uint), storeUint))
	case AsFloat:
		return checkedFiller(V.Float, storeFloat)
	case AsDuration:
		return oneItem(plainFiller(readDuration[V], reflect.Value.SetInt))
	case AsVector:
		return checkedFiller(V.Vector, storeVector)
	case AsColor:
		return plainFiller(V.Color, storeColor)
	}
	return hooks.Struct
}

// checkedFiller makes a filler from a typed read, and a function that stores its result if that fits.
func checkedFiller[V, T any](read func(V) (T, error), store func(into reflect.Value, result T) bool) Filler[V] {
	return func(v V, into reflect.Value) error {
		result, err := read(v)
		if problem.Usable(err) && !store(into, result) {
			return fmt.Errorf("%w: %v does not fit in %s", problem.ErrType, result, into.Type())
		}
		return err
	}
}

// plainFiller is checkedFiller for a result that always fits.
func plainFiller[V, T any](read func(V) (T, error), set func(reflect.Value, T)) Filler[V] {
	return checkedFiller(read, func(into reflect.Value, result T) bool {
		set(into, result)
		return true
	})
}

// refusingOverflow refuses an integer past 64 bits, which a read takes for the largest or the smallest, as orx does.
func refusingOverflow[V Value[V], T int64 | uint64](read func(V) (T, error)) func(V) (T, error) {
	return func(v V) (T, error) {
		n, err := read(v)
		isLargest := n+1 < n
		isMostNegative := n-1 > n && n != 0
		if !isLargest && !isMostNegative {
			return n, err
		}
		if written, parsed := new(big.Int).SetString(v.Raw(), 0); parsed && written.String() != fmt.Sprint(n) {
			return 0, fmt.Errorf("%w: %s does not fit in 64 bits", problem.ErrType, ast.Quote(v.Raw()))
		}
		return n, err
	}
}

func readDuration[V Value[V]](v V) (nanoseconds int64, err error) {
	seconds, err := v.Float()
	if err != nil && !v.IsCommand() {
		if d, unitErr := time.ParseDuration(v.Raw()); unitErr == nil {
			return int64(d), nil
		}
	}
	if math.IsNaN(seconds) || math.Abs(seconds) >= math.MaxInt64/1e9 {
		return 0, fmt.Errorf("%w: %v seconds do not fit in a duration", problem.ErrType, seconds)
	}
	return int64(math.Round(seconds * 1e9)), err
}

func fillUnmarshaler[V Value[V]](v V, into reflect.Value) error {
	text, err := v.String()
	if !problem.Usable(err) {
		return err
	}
	unmarshaler := into.Addr().Interface().(encoding.TextUnmarshaler)
	return cmp.Or(unmarshaler.UnmarshalText([]byte(text)), err)
}

// isBlank reports whether the key is written with nothing after its =, which is how an heir turns a value off.
func isBlank[V Value[V]](v V) bool { return v.Len() == 1 && v.Raw() == "" }

func pointerFiller[V Value[V]](fill Filler[V]) Filler[V] {
	return func(v V, into reflect.Value) error {
		if isBlank(v) {
			into.SetZero()
			return nil
		}
		// What the field points to now may be a default that others share, so a copy is filled.
		// An unmarshaler starts from zero, as it may write into what a copy would still share.
		fresh := reflect.New(into.Type().Elem())
		if !into.IsNil() && !isUnmarshaler(into.Type().Elem()) {
			fresh.Elem().Set(into.Elem())
		}
		err := fill(v, fresh.Elem())
		if problem.Usable(err) {
			into.Set(fresh)
		}
		return err
	}
}

func sliceFiller[V Value[V]](fill Filler[V]) Filler[V] {
	return func(v V, into reflect.Value) (first error) {
		if isBlank(v) {
			into.SetZero()
			return nil
		}
		items := reflect.MakeSlice(into.Type(), v.Len(), v.Len())
		for i := range v.Len() {
			err := fill(v.Item(i), items.Index(i))
			if !problem.Usable(err) {
				return err
			}
			if first == nil {
				first = err
			}
		}
		into.Set(items)
		return first
	}
}
