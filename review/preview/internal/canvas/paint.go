package canvas

import (
	"image"
	"image/color"
	"math"

	"golang.org/x/image/draw"
	"golang.org/x/image/math/f64"
)

// A Tint is a factor, from 0 to 1, for each of red, green, blue and opacity.
type Tint [4]float64

// NoTint leaves an image as it is.
var NoTint = Tint{1, 1, 1, 1}

// A Brush is a part of an image, and how it is mapped onto a box.
type Brush struct {
	Image image.RGBA64Image
	// Part may reach beyond the image. The pixels at its edge are then repeated, as on a graphics card.
	Part Box
	// Turns is the number of clockwise quarter turns, from 0 to 3. Repeat and then the flips apply after them.
	Turns        int
	Repeat       Point
	FlipX, FlipY bool
	Tint         Tint
}

func (b Brush) isSideways() bool { return b.Turns%2 == 1 }

// Paint draws an image over a box. Its time depends on the size of the box, however large the image is.
func (c *Canvas) Paint(box Box, brush Brush) {
	area := box.Pixels().Intersect(c.Rect)
	s := newSampler(brush, box, area)
	for y := range area.Dy() {
		row := c.Pix[c.PixOffset(area.Min.X, area.Min.Y+y):]
		var source [4]float32
		for x := range area.Dx() {
			if x == 0 || !s.repeatsPrevious(x) {
				source = s.colorAt(x, y)
			}
			transparency := 1 - source[3]/255
			pixel := (*[4]uint8)(row[4*x:])
			for i := range pixel {
				pixel[i] = uint8(source[i] + float32(pixel[i])*transparency + 0.5)
			}
		}
	}
}

// PaintRotated is [Canvas.Paint], with the box turned clockwise about a center by an angle in radians.
func (c *Canvas) PaintRotated(box Box, brush Brush, center Point, angle float64) {
	if angle == 0 {
		c.Paint(box, brush)
		return
	}
	upright := &Canvas{RGBA: image.NewRGBA(box.Pixels())}
	upright.Paint(box, brush)
	sin, cos := math.Sincos(angle)
	shift := center.Sub(center.Rotate(angle))
	matrix := f64.Aff3{cos, -sin, shift.X, sin, cos, shift.Y}
	draw.NearestNeighbor.Transform(c.RGBA, matrix, upright.RGBA, upright.Rect, draw.Over, nil)
}

// A sampler gives the colour of a brush at each pixel of an area.
type sampler struct {
	image      image.RGBA64Image
	isSideways bool
	// samples is how many points of the image are read for a pixel, along each axis.
	samples int
	// columns and rows hold the coordinate in the image of each sample, across and down the area.
	columns, rows []int
	// factors turn the sum of a pixel's 16-bit samples into tinted, premultiplied 8-bit channels.
	factors [4]float32
}

func newSampler(brush Brush, box Box, area image.Rectangle) *sampler {
	bounds := brush.Image.Bounds()
	part := brush.Part
	across := imageAxis{start: part.Min.X, length: part.Size().X, low: bounds.Min.X, high: bounds.Max.X}
	down := imageAxis{start: part.Min.Y, length: part.Size().Y, low: bounds.Min.Y, high: bounds.Max.Y}
	across.isReversed = brush.Turns == 2 || brush.Turns == 3
	down.isReversed = brush.Turns == 1 || brush.Turns == 2
	if brush.isSideways() {
		across, down = down, across
	}
	across.isReversed = across.isReversed != brush.FlipX
	down.isReversed = down.isReversed != brush.FlipY
	across.repeat = brush.Repeat.X
	down.repeat = brush.Repeat.Y

	s := &sampler{image: brush.Image, isSideways: brush.isSideways(), samples: 1}
	// An image that shrinks is read at four points for each pixel, so that thin lines do not break up.
	size := box.Size()
	if across.length*across.repeat > size.X || down.length*down.repeat > size.Y {
		s.samples = 2
	}
	s.columns = across.coordinates(float64(area.Min.X)-box.Min.X, size.X, area.Dx(), s.samples)
	s.rows = down.coordinates(float64(area.Min.Y)-box.Min.Y, size.Y, area.Dy(), s.samples)
	for i, factor := range brush.Tint {
		if i < 3 {
			factor *= brush.Tint[3]
		}
		s.factors[i] = float32(factor / float64(s.samples*s.samples) / 0x101)
	}
	return s
}

// repeatsPrevious reports whether a column has the colours of the one before it, as most do in an enlarged image.
func (s *sampler) repeatsPrevious(x int) bool {
	return s.samples == 1 && s.columns[x] == s.columns[x-1]
}

func (s *sampler) colorAt(x, y int) [4]float32 {
	var r, g, b, a uint32
	for _, row := range s.rows[y*s.samples : (y+1)*s.samples] {
		for _, column := range s.columns[x*s.samples : (x+1)*s.samples] {
			var sample color.RGBA64
			if s.isSideways {
				sample = s.image.RGBA64At(row, column)
			} else {
				sample = s.image.RGBA64At(column, row)
			}
			r += uint32(sample.R)
			g += uint32(sample.G)
			b += uint32(sample.B)
			a += uint32(sample.A)
		}
	}
	f := &s.factors
	return [4]float32{float32(r) * f[0], float32(g) * f[1], float32(b) * f[2], float32(a) * f[3]}
}

// An imageAxis is the columns or the rows of a part of an image.
type imageAxis struct {
	start, length float64 // of the part
	low, high     int     // the bounds of the image
	repeat        float64
	isReversed    bool
}

// coordinates returns the coordinate in the image of each sample of some pixels. The first pixel is at an offset in a
// box, which has the length boxLength along this axis.
func (a imageAxis) coordinates(offset, boxLength float64, pixels, samples int) []int {
	const epsilon = 1e-9 // This keeps a sample at the very edge from wrapping round to the other one.
	coordinates := make([]int, pixels*samples)
	for i := range coordinates {
		center := offset + (float64(i)+0.5)/float64(samples)
		fraction := clamp(center/boxLength, epsilon, 1-epsilon)
		if a.isReversed {
			fraction = 1 - fraction
		}
		_, fraction = math.Modf(fraction * a.repeat)
		coordinate := math.Floor(a.start + fraction*a.length)
		coordinates[i] = int(clamp(coordinate, float64(a.low), float64(a.high-1)))
	}
	return coordinates
}

func clamp(n, low, high float64) float64 { return min(max(n, low), high) }
