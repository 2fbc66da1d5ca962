package field

import (
	"fmt"
	"iter"
	"math"
	"reflect"
	"time"

	"github.com/cfgtool/cfgtool/resolver/value"
)

// A number is a draw or a bound of a range. Integers have a field of their own, as a float cannot hold them all.
type number struct {
	isInt  bool
	int    int64
	vector value.Vector // X is a plain number, or seconds
}

func floatNumber(f float64) number { return number{vector: value.Vector{X: f}} }

func (n number) float() float64 {
	if n.isInt {
		return float64(n.int)
	}
	return n.vector.X
}

func (n number) axis(i int) number {
	components := [...]float64{n.vector.X, n.vector.Y, n.vector.Z}
	return floatNumber(components[i])
}

func (n number) checkedStore(shape *Shape, into reflect.Value) error {
	if shape.Kind == Vector {
		for i, part := range vectorParts(into) {
			if err := n.axis(i).checkedStore(shape.Elem, part); err != nil {
				return err
			}
		}
		return nil
	}
	f := n.float()
	if shape.IsInteger() && f != math.Trunc(f) {
		return wrongType{fmt.Sprintf("%v is not a whole number", f)}
	}
	if !n.fits(shape, into) {
		return wrongType{fmt.Sprintf("%v does not fit in %s", f, into.Type())}
	}
	n.store(shape, into)
	return nil
}

func (n number) fits(shape *Shape, into reflect.Value) bool {
	f := n.float()
	switch {
	case shape.Kind == Float:
		return !into.OverflowFloat(f)
	case shape.Kind == Duration:
		return math.Abs(f) < math.MaxInt64/float64(time.Second)
	case !n.isInt && math.Abs(f) >= math.MaxInt64:
		return false
	case shape.Kind == Uint:
		return f >= 0 && !into.OverflowUint(uint64(n.integer()))
	}
	return !into.OverflowInt(n.integer())
}

func (n number) integer() int64 {
	if n.isInt {
		return n.int
	}
	return int64(n.vector.X)
}

func (n number) store(shape *Shape, into reflect.Value) {
	switch shape.Kind {
	case Float:
		into.SetFloat(n.float())
	case Int:
		into.SetInt(n.integer())
	case Uint:
		into.SetUint(uint64(n.integer()))
	case Duration:
		into.SetInt(int64(math.Round(n.float() * float64(time.Second))))
	case Vector:
		for i, part := range vectorParts(into) {
			n.axis(i).store(shape.Elem, part)
		}
	}
}

// vectorParts yields the components of a struct or an array.
func vectorParts(v reflect.Value) iter.Seq2[int, reflect.Value] {
	count := reflect.Value.NumField
	part := reflect.Value.Field
	if v.Kind() == reflect.Array {
		count = reflect.Value.Len
		part = reflect.Value.Index
	}
	return func(yield func(int, reflect.Value) bool) {
		for i := range count(v) {
			if !yield(i, part(v, i)) {
				return
			}
		}
	}
}
