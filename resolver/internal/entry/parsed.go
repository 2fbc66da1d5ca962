package entry

import (
	"sync/atomic"

	"github.com/cfgtool/cfgtool/resolver/value"
)

// A Parsed is what an item reads as, for each type that takes all of its text without an error.
// The fields that a read of one vector needs come first, so that they share a cache line.
type Parsed struct {
	IsVector, IsVectorRange, IsFloat, IsInt bool

	Vectors value.Range[value.Vector]
	Floats  value.Range[float64]
	Ints    value.Range[int64]
}

// A cell holds an item's Parsed from its first typed read on. Parsing at load would slow down every tool, and most
// values are never read. Two readers that meet at an empty cell store the same result, so they need no lock.
type cell = atomic.Pointer[Parsed]

// unparsed is for an item that no type takes whole.
var unparsed Parsed

// ParseSingle is Parse for a value that is not a list. For a list, no type is set in the result.
func (e *Entry) ParseSingle() *Parsed {
	if e.scalar&classMask != classCell {
		return &unparsed
	}
	return e.Parse(0)
}

// Parse returns what an item reads as. No type is set in the result for a value that is packed into its Scalar.
func (e *Entry) Parse(item int) *Parsed {
	var c *cell
	switch {
	case e.scalar&classMask == classCell:
		c = &e.origin.cells[e.scalar>>classBits]
	case e.Form() == List && e.origin.cells != nil:
		c = &e.origin.cells[item]
	default:
		return &unparsed
	}
	p := c.Load()
	if p == nil {
		p = parse(e.Item(item), e.AllowsRanges())
		c.Store(p)
	}
	return p
}

func parse(text string, allowsRanges bool) *Parsed {
	var p Parsed
	var isVector bool
	p.Vectors, isVector = parseWhole(value.VectorRange, text, allowsRanges)
	p.IsVector = isVector && !p.Vectors.Random
	p.IsVectorRange = isVector && p.Vectors.Random
	p.Floats, p.IsFloat = parseWhole(value.FloatRange, text, allowsRanges)
	p.Ints, p.IsInt = parseWhole(value.IntRange, text, allowsRanges)
	if p.Ints.Random && p.Ints.Low > p.Ints.High { // orx draws outside it, which each read reports
		p.IsInt = false
	}
	if !isVector && !p.IsFloat && !p.IsInt {
		return &unparsed
	}
	return new(p)
}

// parseWhole reports whether read takes all of text, and finds no range where none is allowed.
func parseWhole[T int64 | float64 | value.Vector](
	read func(string) (value.Range[T], string, bool), text string, allowsRanges bool,
) (value.Range[T], bool) {
	r, rest, ok := read(text)
	return r, ok && rest == "" && (allowsRanges || !r.Random)
}
