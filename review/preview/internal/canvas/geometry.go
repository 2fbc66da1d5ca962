package canvas

import (
	"image"
	"math"
)

// A Point is a position or a size.
type Point struct{ X, Y float64 }

// Add returns p+q.
func (p Point) Add(q Point) Point { return Point{p.X + q.X, p.Y + q.Y} }

// Sub returns p-q.
func (p Point) Sub(q Point) Point { return Point{p.X - q.X, p.Y - q.Y} }

// Mul multiplies each component by that of q.
func (p Point) Mul(q Point) Point { return Point{p.X * q.X, p.Y * q.Y} }

// Times multiplies both components by a factor.
func (p Point) Times(factor float64) Point { return Point{p.X * factor, p.Y * factor} }

// Min returns the lesser of each component.
func (p Point) Min(q Point) Point { return Point{min(p.X, q.X), min(p.Y, q.Y)} }

// Max returns the greater of each component.
func (p Point) Max(q Point) Point { return Point{max(p.X, q.X), max(p.Y, q.Y)} }

// Rotate turns p about (0, 0) by an angle in radians. Since y points down, that is clockwise.
func (p Point) Rotate(angle float64) Point {
	sin, cos := math.Sincos(angle)
	return Point{p.X*cos - p.Y*sin, p.X*sin + p.Y*cos}
}

// A Box is a rectangle whose sides are parallel to the axes.
type Box struct{ Min, Max Point }

// Around returns the smallest box that holds some points.
func Around(first Point, rest ...Point) Box { return Box{first, first}.With(rest...) }

// With returns the smallest box that holds b and some points.
func (b Box) With(points ...Point) Box {
	for _, p := range points {
		b.Min = b.Min.Min(p)
		b.Max = b.Max.Max(p)
	}
	return b
}

// Union returns the smallest box that holds both.
func (b Box) Union(other Box) Box { return b.With(other.Min, other.Max) }

// Intersect returns what both have in common. If that is nothing, a side of the result is negative.
func (b Box) Intersect(other Box) Box { return Box{b.Min.Max(other.Min), b.Max.Min(other.Max)} }

// Size returns the width and the height.
func (b Box) Size() Point { return b.Max.Sub(b.Min) }

// Outline returns the corners as a closed line.
func (b Box) Outline() []Point {
	return []Point{b.Min, {b.Max.X, b.Min.Y}, b.Max, {b.Min.X, b.Max.Y}, b.Min}
}

// Pixels returns the pixels whose centres are in the box.
func (b Box) Pixels() image.Rectangle {
	round := func(f float64) int { return int(math.Ceil(f - 0.5)) }
	return image.Rect(round(b.Min.X), round(b.Min.Y), round(b.Max.X), round(b.Max.Y))
}
