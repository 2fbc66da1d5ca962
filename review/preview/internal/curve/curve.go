// Package curve computes how far an FX slot has got from its start value to its end value, as orx does.
//
// A [Shape] is one cycle. A [Curve] places cycles in time, and may speed them up, make them grow, or raise them to a
// power. The package reads no config.
package curve

import "math"

// A Curve is a shape in time. Times are in seconds.
type Curve struct {
	Shape      Shape
	Start, End float64
	// Period is the length of a cycle. If it is not positive, one cycle fills the time.
	Period float64
	// Phase is the fraction of a cycle at which the curve begins.
	Phase float64
	// Acceleration and Amplification are the factors that the speed and the height reach by the end.
	Acceleration, Amplification float64
	Pow                         float64
}

// At returns the height at a time from Start to End. It is NaN where Pow takes the root of a negative height.
//
// Times are 32-bit floats, as in orx, because rounding decides on which side of a jump the last moment falls.
func (c Curve) At(time float64) float64 {
	length := float32(c.End) - float32(c.Start)
	elapsed := min(float32(time), float32(c.End)) - float32(c.Start)
	acceleration := float32(c.Acceleration)
	perSecond := float32(1) // the share of the whole that one second is
	if length > 0 {
		// Each conversion rounds, which keeps the compiler from fusing a multiplication with an addition.
		progress := float32(elapsed * (1 / length))
		elapsed *= 1 + float32((acceleration-1)*progress)
		perSecond = 1 / (length * acceleration)
	}
	period := float32(c.Period)
	if period <= 0 {
		period = length
	}
	if period == 0 { // A slot that takes no time goes through a whole cycle at once.
		period = 1
		elapsed = 1
	}
	cycles := float32(elapsed*(1/period)) + float32(c.Phase)
	height := c.Shape.heightAfter(float64(cycles))
	if c.Amplification != 1 {
		height *= 1 + (c.Amplification-1)*float64(elapsed*perSecond)
	}
	return math.Pow(height, c.Pow)
}

// Cycles returns about how many cycles the curve goes through.
func (c Curve) Cycles() float64 {
	cycles := max(1, math.Abs(c.Acceleration))
	if c.Period > 0 {
		cycles *= (c.End - c.Start) / c.Period
	}
	return cycles
}

// heightAfter returns the height after some cycles.
func (s Shape) heightAfter(cycles float64) float64 {
	fraction := math.Mod(cycles, 1)
	switch {
	case cycles == 0:
		return 0
	case fraction == 0 && !s.endsAtStart:
		return 1
	}
	return s.height(fraction)
}
