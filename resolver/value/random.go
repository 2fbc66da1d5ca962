package value

import (
	"math"
	"math/bits"
	"math/rand/v2"
)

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
	return r.stepped(from.Low, from.High, from.Step)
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
	return Vector{
		X: r.stepped(low.X, high.X, step.X),
		Y: r.stepped(low.Y, high.Y, step.Y),
		Z: r.stepped(low.Z, high.Z, step.Z),
	}
}

// scramble returns a number in which each bit depends on all the bits of random.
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

func (r *Random) stepped(low, high, step float64) float64 {
	if step == 0 {
		return r.Between(low, high)
	}
	// orx counts the steps in float32, which decides whether the upper bound is one: it is not in 0 ~0.1~ 1.
	width := float32(math.Abs(float64(float32(high) - float32(low))))
	steps := math.Floor(float64(width)/math.Abs(float64(float32(step)))) + 1
	taken := math.Floor(unit(r.source.Uint64()) * steps)
	drawn := min(low, high) + float64(taken*math.Abs(step))
	return min(drawn, max(low, high))
}
