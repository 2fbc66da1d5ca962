package field

import (
	"fmt"
	"iter"
	"math"
	"reflect"
	"strings"
	"time"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/resolver"
	"github.com/cfgtool/cfgtool/resolver/value"
)

// A spread is a range of numbers, durations or vectors, parsed once so that a draw takes a few nanoseconds.
// A plain value is a spread that always gives the same.
type spread struct {
	whole   bool
	vector  bool
	ints    value.Range[int64]
	floats  value.Range[float64] // also seconds
	vectors value.Range[value.Vector]
}

type spreadKey struct {
	text  string
	kind  Kind
	whole bool
}

// A number is a draw or a bound of a spread. Integers have a field of their own, as a float cannot hold them all.
type number struct {
	isInt  bool
	int    int64
	vector value.Vector // X is a plain number, or seconds
}

func (n number) float() float64 {
	if n.isInt {
		return float64(n.int)
	}
	return n.vector.X
}

func (n number) axis(i int) number {
	return number{vector: value.Vector{X: [...]float64{n.vector.X, n.vector.Y, n.vector.Z}[i]}}
}

// spreadOf parses an item for a shape. With whole, it draws whole numbers even for a float.
func (r *Reader) spreadOf(item resolver.Value, shape *Shape, whole bool) (*spread, error) {
	key := spreadKey{item.Raw(), shape.Kind, whole || shape.IsWhole()}
	if sp := r.spreads[key]; sp != nil {
		return sp, nil
	}
	sp := &spread{whole: key.whole, vector: key.kind == Vector}
	if err := r.parse(sp, item, key); err != nil {
		return nil, err
	}
	const most = 256 // the results of commands may differ without end
	if r.spreads == nil || len(r.spreads) >= most {
		r.spreads = map[spreadKey]*spread{}
	}
	r.spreads[key] = sp
	return sp, nil
}

func (r *Reader) parse(sp *spread, item resolver.Value, key spreadKey) (err error) {
	// The resolver's own read says what is wrong with the text. Its draw must not count.
	random := r.Cursor.Random()
	defer func(before value.Random) { *random = before }(*random)
	switch {
	case sp.vector:
		_, err = item.Vector()
		sp.vectors, _, _ = value.VectorRange(key.text)
	case sp.whole:
		_, err = item.Int()
		sp.ints, _, _ = value.IntRange(key.text)
	case key.kind == Duration:
		sp.floats, err = r.parseDurations(key.text)
	default:
		_, err = item.Float()
		sp.floats, _, _ = value.FloatRange(key.text)
	}
	return err
}

// parseDurations reads "Low ~ High" or "Low ~Step~ High" as seconds. Each is a number of seconds, or has a unit.
func (r *Reader) parseDurations(text string) (value.Range[float64], error) {
	var seconds []float64
	for part := range strings.SplitSeq(text, "~") {
		var d time.Duration
		err := r.withText(strings.TrimSpace(part), false, func(v resolver.Value) error { return v.Decode(&d) })
		if err != nil {
			return value.Range[float64]{}, typeError("%s is not a duration such as 0.5 or 250ms, nor a range of them",
				text)
		}
		seconds = append(seconds, d.Seconds())
	}
	bounds := value.Range[float64]{Low: seconds[0], High: seconds[len(seconds)-1], Random: len(seconds) > 1}
	if len(seconds) == 3 {
		bounds.Step = seconds[1]
	}
	if len(seconds) > 3 || len(seconds) == 3 && bounds.Step <= 0 {
		return bounds, typeError("%s is not a range; write Low ~ High or Low ~Step~ High, with a step above 0", text)
	}
	return bounds, nil
}

func typeError(format, text string) error {
	return wrongType{fmt.Sprintf(format, ast.Quote(text))}
}

// wrongType is a resolver.ErrType that says no more than its own message.
type wrongType struct{ message string }

func (e wrongType) Error() string { return e.message }
func (e wrongType) Unwrap() error { return resolver.ErrType }

func (sp *spread) draw(random *value.Random) number {
	switch {
	case sp.vector && sp.whole && sp.vectors.Random:
		low, high, step := sp.vectors.Low, sp.vectors.High, sp.vectors.Step
		return number{vector: value.Vector{
			X: drawWhole(random, low.X, high.X, step.X),
			Y: drawWhole(random, low.Y, high.Y, step.Y),
			Z: drawWhole(random, low.Z, high.Z, step.Z),
		}}
	case sp.vector:
		return number{vector: random.Vector(sp.vectors)}
	case sp.whole:
		return number{isInt: true, int: random.Int(sp.ints)}
	}
	return number{vector: value.Vector{X: random.Float(sp.floats)}}
}

func drawWhole(random *value.Random, low, high, step float64) float64 {
	return float64(random.Int(value.Range[int64]{Low: int64(low), High: int64(high), Step: int64(step), Random: true}))
}

// bounds returns the low bound, the high one and the step.
func (sp *spread) bounds() [3]number {
	switch {
	case sp.vector:
		return boundsOf(sp.vectors, func(v value.Vector) number { return number{vector: v} })
	case sp.whole:
		return boundsOf(sp.ints, func(n int64) number { return number{isInt: true, int: n} })
	}
	return boundsOf(sp.floats, func(f float64) number { return number{vector: value.Vector{X: f}} })
}

func boundsOf[T int64 | float64 | value.Vector](r value.Range[T], convert func(T) number) [3]number {
	if !r.Random {
		r.High = r.Low
	}
	return [...]number{convert(r.Low), convert(r.High), convert(r.Step)}
}

// check fails unless a value of the shape can hold all that the spread can give. It overwrites into.
func (sp *spread) check(shape *Shape, axis int, into reflect.Value) error {
	for _, bound := range sp.bounds() {
		if axis >= 0 {
			bound = bound.axis(axis)
		}
		if err := bound.checkedStore(shape, into); err != nil {
			return err
		}
	}
	return nil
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
	if shape.IsWhole() && f != math.Trunc(f) {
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
	count, part := reflect.Value.NumField, reflect.Value.Field
	if v.Kind() == reflect.Array {
		count, part = reflect.Value.Len, reflect.Value.Index
	}
	return func(yield func(int, reflect.Value) bool) {
		for i := range count(v) {
			if !yield(i, part(v, i)) {
				return
			}
		}
	}
}
