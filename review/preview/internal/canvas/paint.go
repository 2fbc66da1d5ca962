package canvas

import (
	"image"
	"image/color"
	"math"
)

// A Tint is a factor, from 0 to 1, for each of red, green, blue and opacity.
type Tint [4]float64

// NoTint leaves an image as it is.
var NoTint = Tint{1, 1, 1, 1}

// A Brush is a part of an image, and how it is laid into a box.
type Brush struct {
	Image image.RGBA64Image
	// Part may reach beyond the image, whose edge then goes on, as on a graphics card.
	Part Box
	// Turns is the number of clockwise quarter turns, from 0 to 3. Repeat and then the flips apply after them.
	Turns        int
	Repeat       Point
	FlipX, FlipY bool
	Tint         Tint
}

// Paint lays an image over a box. Its time goes by the size of the box, however large the image is.
func (c *Canvas) Paint(box Box, brush Brush) {
	area := box.Pixels().Intersect(c.Rect)
	part := brush.Part.Size()
	if brush.Turns%2 == 1 {
		part = Point{part.Y, part.X}
	}
	// An image that shrinks is read at four points for each pixel, so that thin lines do not break up.
	samples := 1
	if shown := part.Mul(brush.Repeat); shown.X > box.Size().X || shown.Y > box.Size().Y {
		samples = 2
	}
	bounds := brush.Image.Bounds()
	columns := axis{brush.Part.Min.X, brush.Part.Size().X, bounds.Min.X, bounds.Max.X, brush.Turns >= 2}
	rows := axis{brush.Part.Min.Y, brush.Part.Size().Y, bounds.Min.Y, bounds.Max.Y, brush.Turns == 1 || brush.Turns == 2}
	if brush.Turns%2 == 1 {
		columns, rows = rows, columns
	}
	across := columns.trace(area.Min.X, area.Dx(), samples, box.Min.X, box.Size().X, brush.Repeat.X, brush.FlipX)
	down := rows.trace(area.Min.Y, area.Dy(), samples, box.Min.Y, box.Size().Y, brush.Repeat.Y, brush.FlipY)

	var factors [4]float32
	for i, factor := range brush.Tint {
		if i < 3 {
			factor *= brush.Tint[3]
		}
		factors[i] = float32(factor / float64(samples*samples) / 0x101)
	}
	for y := range area.Dy() {
		line := c.Pix[c.PixOffset(area.Min.X, area.Min.Y+y):]
		for x := range area.Dx() {
			var r, g, b, a uint32
			for _, row := range down[y*samples:][:samples] {
				for _, column := range across[x*samples:][:samples] {
					var s color.RGBA64
					if brush.Turns%2 == 0 {
						s = brush.Image.RGBA64At(column, row)
					} else {
						s = brush.Image.RGBA64At(row, column)
					}
					r += uint32(s.R)
					g += uint32(s.G)
					b += uint32(s.B)
					a += uint32(s.A)
				}
			}
			behind := 1 - float32(a)*factors[3]/255
			pixel := line[4*x:][:3]
			pixel[0] = uint8(float32(r)*factors[0] + float32(pixel[0])*behind + 0.5)
			pixel[1] = uint8(float32(g)*factors[1] + float32(pixel[1])*behind + 0.5)
			pixel[2] = uint8(float32(b)*factors[2] + float32(pixel[2])*behind + 0.5)
		}
	}
}

// An axis is the columns or the rows of a part of an image.
type axis struct {
	start, length float64 // of the part
	low, high     int     // the image's bounds
	backwards     bool
}

// trace returns the image's coordinate for each sample of some pixels. from and span are those of the painted box.
func (a axis) trace(first, count, samples int, from, span, repeat float64, flipped bool) []int {
	traced := make([]int, count*samples)
	for i := range traced {
		share := (float64(first) + (float64(i)+0.5)/float64(samples) - from) / span
		share = min(max(share, 1e-9), 1-1e-9)
		if flipped {
			share = 1 - share
		}
		if a.backwards {
			share = 1 - share
		}
		_, share = math.Modf(share * repeat)
		traced[i] = int(min(max(math.Floor(a.start+share*a.length), float64(a.low)), float64(a.high-1)))
	}
	return traced
}
