package field

import (
	"fmt"
	"reflect"
	"strings"
	"time"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/resolver"
	"github.com/cfgtool/cfgtool/resolver/value"
)

// A parsedRange is a range of numbers, durations or vectors, parsed once so that a draw takes a few nanoseconds.
// A plain value is a range that always gives the same.
type parsedRange struct {
	isInteger bool
	isVector  bool
	ints      value.Range[int64]
	floats    value.Range[float64] // also seconds
	vectors   value.Range[value.Vector]
}

type rangeKey struct {
	text      string
	kind      Kind
	isInteger bool
}

// parseRange parses an item for a shape. With asInteger, it draws integers even for a float.
func (r *Reader) parseRange(item resolver.Value, shape *Shape, whole bool) (*parsedRange, error) {
	key := rangeKey{item.Raw(), shape.Kind, whole || shape.IsInteger()}
	if parsed := r.ranges[key]; parsed != nil {
		return parsed, nil
	}
	parsed := &parsedRange{isInteger: key.isInteger, isVector: key.kind == Vector}
	if err := r.parse(parsed, item, key); err != nil {
		return nil, err
	}
	const maxCached = 256 // The results of commands may differ without end.
	if r.ranges == nil || len(r.ranges) >= maxCached {
		r.ranges = map[rangeKey]*parsedRange{}
	}
	r.ranges[key] = parsed
	return parsed, nil
}

func (r *Reader) parse(parsed *parsedRange, item resolver.Value, key rangeKey) (err error) {
	// The resolver's own read says what is wrong with the text. Its draw must not count.
	random := r.Cursor.Random()
	defer func(before value.Random) { *random = before }(*random)
	switch {
	case parsed.isVector:
		_, err = item.Vector()
		parsed.vectors, _, _ = value.VectorRange(key.text)
	case parsed.isInteger:
		_, err = item.Int()
		parsed.ints, _, _ = value.IntRange(key.text)
	case key.kind == Duration:
		parsed.floats, err = r.parseDurations(key.text)
	default:
		_, err = item.Float()
		parsed.floats, _, _ = value.FloatRange(key.text)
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
			const why = "%s is not a duration such as 0.5 or 250ms, nor a range of them"
			return value.Range[float64]{}, typeError(why, text)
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

func (p *parsedRange) draw(random *value.Random) number {
	switch {
	case p.isVector && p.isInteger && p.vectors.Random:
		low := p.vectors.Low
		high := p.vectors.High
		step := p.vectors.Step
		return number{vector: value.Vector{
			X: drawInteger(random, low.X, high.X, step.X),
			Y: drawInteger(random, low.Y, high.Y, step.Y),
			Z: drawInteger(random, low.Z, high.Z, step.Z),
		}}
	case p.isVector:
		return number{vector: random.Vector(p.vectors)}
	case p.isInteger:
		return number{isInt: true, int: random.Int(p.ints)}
	}
	return floatNumber(random.Float(p.floats))
}

func drawInteger(random *value.Random, low, high, step float64) float64 {
	bounds := value.Range[int64]{Low: int64(low), High: int64(high), Step: int64(step), Random: true}
	return float64(random.Int(bounds))
}

// bounds returns the low bound, the high one and the step.
func (p *parsedRange) bounds() [3]number {
	switch {
	case p.isVector:
		return boundsOf(p.vectors, func(v value.Vector) number { return number{vector: v} })
	case p.isInteger:
		return boundsOf(p.ints, func(n int64) number { return number{isInt: true, int: n} })
	}
	return boundsOf(p.floats, floatNumber)
}

func boundsOf[T int64 | float64 | value.Vector](r value.Range[T], convert func(T) number) [3]number {
	return [...]number{convert(r.Low), convert(r.End()), convert(r.Step)}
}

// check fails unless a value of the shape can hold all that the range can give. It overwrites into.
func (p *parsedRange) check(shape *Shape, axis int, into reflect.Value) error {
	for _, bound := range p.bounds() {
		if axis >= 0 {
			bound = bound.axis(axis)
		}
		if err := bound.checkedStore(shape, into); err != nil {
			return err
		}
	}
	return nil
}
