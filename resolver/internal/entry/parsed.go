package entry

import (
	"sync/atomic"

	"github.com/cfgtool/cfgtool/resolver/value"
)

// A Parsed is what an item reads as, for each type that takes the whole of its text without a complaint.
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

// Known returns what an earlier call of Parse found for a value that is no list. Otherwise its result has no type.
// It is small enough to be inlined.
func (e *Entry) Known() *Parsed {
	if e.scalar&classMask == classCell {
		if p := e.from.cells[e.scalar>>classBits].Load(); p != nil {
			return p
		}
	}
	return &unparsed
}

// Parse returns what an item reads as. The result has no type for a value that is packed into its Scalar.
func (e *Entry) Parse(item int) *Parsed {
	var c *cell
	switch {
	case e.scalar&classMask == classCell:
		c = &e.from.cells[e.scalar>>classBits]
	case e.Form() == List && e.from.cells != nil:
		c = &e.from.cells[item]
	default:
		return &unparsed
	}
	p := c.Load()
	if p == nil {
		p = parse(e.Item(item), e.Ranged())
		c.Store(p)
	}
	return p
}

func parse(text string, ranged bool) *Parsed {
	var p Parsed
	var isVector bool
	p.Vectors, isVector = whole(value.VectorRange, text, ranged)
	p.IsVector = isVector && !p.Vectors.Random
	p.IsVectorRange = isVector && p.Vectors.Random
	p.Floats, p.IsFloat = whole(value.FloatRange, text, ranged)
	p.Ints, p.IsInt = whole(value.IntRange, text, ranged)
	if p.Ints.Random && p.Ints.Low > p.Ints.High { // orx draws outside it, which each read reports
		p.IsInt = false
	}
	if !isVector && !p.IsFloat && !p.IsInt {
		return &unparsed
	}
	return new(p)
}

func whole[T int64 | float64 | value.Vector](
	read func(string) (value.Range[T], string, bool), text string, ranged bool,
) (value.Range[T], bool) {
	r, rest, ok := read(text)
	return r, ok && rest == "" && (ranged || !r.Random)
}
