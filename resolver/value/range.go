package value

import (
	"strings"
)

// A Range is "Low ~ High" or "Low ~Step~ High". A plain value is a range that is not Random.
type Range[T int64 | float64 | Vector] struct {
	Low, High, Step T
	Random          bool
}

// End returns High, or Low for a plain value. It is below Low if the larger bound is written first.
func (r Range[T]) End() T {
	if r.Random {
		return r.High
	}
	return r.Low
}

// readRange reads a value with read, and then a step and an upper bound if a ~ follows anywhere.
// If those cannot be read, the range is the first value alone.
// Rest is the first piece of text that orx passes over.
func readRange[T int64 | float64 | Vector](
	text string, read func(string) (T, string, bool), validStep func(T) bool,
) (r Range[T], rest string, ok bool) {
	r.Low, rest, ok = read(text)
	if !ok || rest == "" {
		return r, rest, ok
	}
	before, after, found := strings.Cut(rest, "~")
	if !found {
		return r, rest, true
	}
	second, tail, ok := read(after)
	if !ok {
		return r, rest, true
	}
	between, last, stepped := strings.Cut(tail, "~")
	r.High = second
	if stepped {
		r.High, tail, ok = read(last)
		if !ok || !validStep(second) {
			return Range[T]{Low: r.Low}, rest, true
		}
		r.Step = second
	}
	r.Random = true
	for _, skipped := range [...]string{before, between} {
		if SkipBlanks(skipped) != "" {
			return r, skipped, true
		}
	}
	return r, tail, true
}

// IntRange reads an integer or a range of them.
func IntRange(text string) (Range[int64], string, bool) {
	return readRange(text, Int, func(step int64) bool { return step > 0 })
}

// FloatRange reads a number or a range of them.
func FloatRange(text string) (Range[float64], string, bool) {
	return readRange(text, Float, func(step float64) bool { return step > 0 })
}

// VectorRange reads a vector or a range of them.
func VectorRange(text string) (Range[Vector], string, bool) {
	return readRange(text, ReadVector, ValidVectorStep)
}

// ValidVectorStep reports whether step is a valid step of a range.
// A component of 0 leaves that component unstepped.
func ValidVectorStep(step Vector) bool { return step.X >= 0 && step.Y >= 0 && step.Z >= 0 }
