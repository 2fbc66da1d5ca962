package value

import (
	"math"
	"math/bits"
	"math/rand/v2"
	"strings"
)

// A Range is "Low ~ High" or "Low ~Step~ High". A plain value is a range that is not Random.
type Range[T int64 | float64 | Vector] struct {
	Low, High, Step T
	Random          bool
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

// ValidVectorStep reports whether step is one. A component of 0 leaves that component unstepped.
func ValidVectorStep(step Vector) bool { return step.X >= 0 && step.Y >= 0 && step.Z >= 0 }

// Random draws from ranges. Copying it saves its state.
type Random struct{ source rand.PCG }

// Seed restarts the sequence. Each stream of one seed is a sequence of its own.
func (r *Random) Seed(seed, stream uint64) { r.source.Seed(seed, stream) }

// MarshalBinary returns the state of the source, as [rand.PCG] writes it.
func (r *Random) MarshalBinary() ([]byte, error) { return r.source.MarshalBinary() }

// UnmarshalBinary goes back to a state that MarshalBinary returned.
func (r *Random) UnmarshalBinary(state []byte) error { return r.source.UnmarshalBinary(state) }

// Below returns a number from 0 up to, and not including, n.
func (r *Random) Below(n uint64) uint64 {
	drawn, _ := bits.Mul64(r.source.Uint64(), n)
	return drawn
}

// Int draws an integer, both bounds included.
func (r *Random) Int(from Range[int64]) int64 {
	if !from.Random {
		return from.Low
	}
	low, high := min(from.Low, from.High), max(from.Low, from.High)
	offset := r.source.Uint64()
	if count := uint64(high-low) + 1; count != 0 { // 0 stands for all integers
		offset, _ = bits.Mul64(offset, count)
	}
	if from.Step != 0 {
		offset -= offset % uint64(from.Step)
	}
	return low + int64(offset)
}

// Float draws a number. The upper bound can be drawn only as a step.
func (r *Random) Float(from Range[float64]) float64 {
	if !from.Random {
		return from.Low
	}
	return r.between(from.Low, from.High, from.Step)
}

// Vector draws each component by itself.
func (r *Random) Vector(from Range[Vector]) Vector {
	if !from.Random {
		return from.Low
	}
	return r.VectorIn(&from)
}

// VectorIn is Vector for a range that is Random. It spares the copy of the range.
func (r *Random) VectorIn(from *Range[Vector]) Vector {
	low, high, step := &from.Low, &from.High, &from.Step
	if *step == (Vector{}) {
		// Three draws would be most of the cost of a read. One has enough bits for three independent components.
		x := r.source.Uint64()
		y, z := scramble(x, 0x2d358dccaa6c78a5), scramble(x, 0x8bb84b93962eacc9)
		return Vector{scale(x, low.X, high.X), scale(y, low.Y, high.Y), scale(z, low.Z, high.Z)}
	}
	return Vector{r.between(low.X, high.X, step.X), r.between(low.Y, high.Y, step.Y), r.between(low.Z, high.Z, step.Z)}
}

// scramble returns a number each of whose bits depends on all those of random.
func scramble(random, secret uint64) uint64 {
	high, low := bits.Mul64(random, random^secret)
	return high ^ low
}

// Between is Float for a range without a step.
func (r *Random) Between(low, high float64) float64 { return scale(r.source.Uint64(), low, high) }

// unit turns random bits into a number from 0 up to, and not including, 1.
func unit(random uint64) float64 { return float64(int64(random>>11)) / (1 << 53) }

func scale(random uint64, low, high float64) float64 {
	return low + float64(unit(random)*(high-low)) // the conversion keeps a processor from fusing the two operations
}

func (r *Random) between(low, high, step float64) float64 {
	if step == 0 {
		return r.Between(low, high)
	}
	// orx counts the steps in float32, which decides whether the upper bound is one: it is not in 0 ~0.1~ 1.
	width := float32(math.Abs(float64(float32(high) - float32(low))))
	steps := math.Floor(float64(width)/math.Abs(float64(float32(step)))) + 1
	taken := math.Floor(unit(r.source.Uint64()) * steps)
	return min(min(low, high)+float64(taken*math.Abs(step)), max(low, high))
}
