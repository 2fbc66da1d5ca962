// Package canvas draws images, lines and text, and encodes the result as PNG, GIF or SVG.
//
// A [Canvas] holds pixels, and an [SVG] holds markup. Both are a [Surface], so that a chart is laid out once for
// either. Coordinates are in pixels from the top left corner. The package knows nothing of orx.
package canvas

import (
	"bytes"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"math"
	"sync"

	"golang.org/x/image/font"
	"golang.org/x/image/vector"
)

// A Surface is something to draw on.
type Surface interface {
	// Stroke draws lines, each through its points.
	Stroke(paint color.RGBA, width float64, lines ...[]Point)
	// Text draws one line of text whose baseline starts at a point.
	Text(paint color.RGBA, at Point, text string)
	// Encode returns the contents of a file.
	Encode() []byte
}

// The colours of all pictures. The squares behind an image are grey, so that both white and black show on them.
var (
	Background    = color.RGBA{0x25, 0x27, 0x2b, 0xff}
	Foreground    = color.RGBA{0xdc, 0xde, 0xe2, 0xff}
	Faint         = color.RGBA{0x45, 0x48, 0x4e, 0xff}
	checkerColors = [2]color.RGBA{{0x58, 0x58, 0x58, 0xff}, {0x68, 0x68, 0x68, 0xff}}
	palette       = []color.RGBA{
		{0xff, 0x7b, 0x72, 0xff}, {0x7e, 0xe7, 0x87, 0xff}, {0x79, 0xc0, 0xff, 0xff}, {0xff, 0xd8, 0x66, 0xff},
		{0xd2, 0xa8, 0xff, 0xff}, {0x56, 0xe0, 0xd8, 0xff}, {0xff, 0xa6, 0x57, 0xff}, {0xff, 0x9b, 0xce, 0xff},
	}
)

// Palette returns the colour of the i'th of several things. The first three are red, green and blue.
func Palette(i int) color.RGBA { return palette[i%len(palette)] }

// A Canvas is an image to draw on.
type Canvas struct {
	*image.RGBA
	rasterizer vector.Rasterizer
	face       font.Face
}

// New returns a canvas that has the background's colour.
func New(width, height int) *Canvas {
	c := NewLayer(width, height)
	c.Fill(Background, c.Rect)
	return c
}

// NewLayer returns a canvas that is transparent.
func NewLayer(width, height int) *Canvas {
	return &Canvas{RGBA: image.NewRGBA(image.Rect(0, 0, width, height))}
}

// Overlay draws a layer over the canvas. The layer may be nil.
func (c *Canvas) Overlay(layer *Canvas) {
	if layer != nil {
		draw.Draw(c.RGBA, c.Rect, layer.RGBA, image.Point{}, draw.Over)
	}
}

// Fill gives some pixels one colour.
func (c *Canvas) Fill(paint color.RGBA, area image.Rectangle) {
	draw.Draw(c.RGBA, area, image.NewUniform(paint), image.Point{}, draw.Src)
}

// Checker fills a box with the squares that stand for transparency.
func (c *Canvas) Checker(box Box) {
	const side = 8
	area := box.Pixels().Intersect(c.Rect)
	row := func(y int) []uint8 { return c.Pix[c.PixOffset(area.Min.X, y):c.PixOffset(area.Max.X, y)] }
	for y := area.Min.Y; y < area.Max.Y; y++ {
		if above := y - 2*side; above >= area.Min.Y { // The pattern repeats after two squares.
			copy(row(y), row(above))
			continue
		}
		for x := area.Min.X; x < area.Max.X; x++ {
			c.SetRGBA(x, y, checkerColors[(x/side+y/side)%2])
		}
	}
}

// Stroke implements [Surface].
func (c *Canvas) Stroke(paint color.RGBA, width float64, lines ...[]Point) {
	// The rasterizer's time depends on its area, so that is only the box around the lines.
	var area image.Rectangle
	for _, line := range lines {
		if len(line) > 0 {
			box := Around(line[0], line...)
			padding := Point{width + 1, width + 1}
			area = area.Union(Box{box.Min.Sub(padding), box.Max.Add(padding)}.Pixels())
		}
	}
	area = area.Intersect(c.Rect)
	if area.Empty() {
		return
	}
	c.rasterizer.Reset(area.Dx(), area.Dy())
	origin := Point{float64(area.Min.X), float64(area.Min.Y)}
	for _, line := range lines {
		for i := 1; i < len(line); i++ {
			c.addSegment(line[i-1].Sub(origin), line[i].Sub(origin), width)
		}
	}
	c.rasterizer.Draw(c.RGBA, area, image.NewUniform(paint), image.Point{})
}

// addSegment adds a rectangle that reaches half its width past each end, which closes the corners of a line.
func (c *Canvas) addSegment(from, to Point, width float64) {
	along := Point{width / 2, 0}
	if length := math.Hypot(to.X-from.X, to.Y-from.Y); length > 0 {
		along = to.Sub(from).Times(width / 2 / length)
	}
	across := Point{-along.Y, along.X}
	from = from.Sub(along)
	to = to.Add(along)
	start := from.Add(across)
	c.rasterizer.MoveTo(float32(start.X), float32(start.Y))
	for _, corner := range [...]Point{to.Add(across), to.Sub(across), from.Sub(across)} {
		c.rasterizer.LineTo(float32(corner.X), float32(corner.Y))
	}
	c.rasterizer.ClosePath()
}

// Border draws a line of one pixel just inside a box.
func (c *Canvas) Border(paint color.RGBA, box Box) {
	r := box.Pixels()
	c.Fill(paint, image.Rect(r.Min.X, r.Min.Y, r.Max.X, r.Min.Y+1))
	c.Fill(paint, image.Rect(r.Min.X, r.Max.Y-1, r.Max.X, r.Max.Y))
	c.Fill(paint, image.Rect(r.Min.X, r.Min.Y, r.Min.X+1, r.Max.Y))
	c.Fill(paint, image.Rect(r.Max.X-1, r.Min.Y, r.Max.X, r.Max.Y))
}

// Encode returns a PNG file.
func (c *Canvas) Encode() []byte {
	var out bytes.Buffer
	encoder := png.Encoder{CompressionLevel: png.BestSpeed, BufferPool: &encoderBuffers}
	// This fails only for an empty image or a writer that fails.
	_ = encoder.Encode(&out, c.RGBA)
	return out.Bytes()
}

// encoderBuffers saves making a compressor, which takes longer than compressing a small picture.
var encoderBuffers bufferPool

type bufferPool struct{ pool sync.Pool }

func (p *bufferPool) Put(buffer *png.EncoderBuffer) { p.pool.Put(buffer) }

func (p *bufferPool) Get() *png.EncoderBuffer {
	buffer, _ := p.pool.Get().(*png.EncoderBuffer)
	return buffer
}
