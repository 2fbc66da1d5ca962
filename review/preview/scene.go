package preview

import (
	"math"

	"github.com/cfgtool/cfgtool/review/preview/internal/canvas"
)

// margin is the room around a picture, in pixels. The mark of a pivot at a corner fits in it.
const margin = 8

var spriteSizes = sizes{full: 512, thumbnail: 176}

var (
	pivotInk  = canvas.Ink(0)
	solidInk  = canvas.Ink(1)
	sensorInk = canvas.Ink(3)
)

// A scene is sprites that are shown in turn, and a body, all around one pivot at (0, 0).
type scene struct {
	sprites    []sprite
	scale      point
	body       []shape
	hidesPivot bool
}

func newScene(s sprite) *scene { return &scene{sprites: []sprite{s}, scale: point{X: 1, Y: 1}} }

func (s *scene) still(caption string) *drawing {
	render := func(size int) []byte { return s.paint(s.sprites[0], s.camera(size)).Encode() }
	return &drawing{format: PNG, caption: caption, sizes: spriteSizes, render: render}
}

// place returns where a sprite lies. orx flips it about its pivot, and leaves the body as it is.
func (s *scene) place(shown sprite) canvas.Box {
	box, factor := shown.box(), s.scale.Mul(shown.mirror())
	return canvas.Around(box.Min.Mul(factor), box.Max.Mul(factor))
}

// A camera maps a part of a scene or of a sheet to pixels.
type camera struct {
	bounds canvas.Box
	zoom   float64
	corner point // where bounds.Min goes
}

func (c camera) point(p point) point { return p.Sub(c.bounds.Min).Times(c.zoom).Add(c.corner) }

func (c camera) box(b canvas.Box) canvas.Box {
	return canvas.Box{Min: c.point(b.Min), Max: c.point(b.Max)}
}

// fit returns the zoom at which a length takes up some room. Above 1 it is whole, so that pixels stay square.
func fit(length, room float64) float64 {
	zoom := room / max(length, 1e-6)
	if zoom > 1 {
		return math.Floor(zoom)
	}
	return zoom
}

// camera takes in the pivot, the body and every sprite.
func (s *scene) camera(size int) camera {
	var bounds canvas.Box
	for _, shown := range s.sprites {
		box := s.place(shown)
		bounds = bounds.With(box.Min, box.Max)
	}
	for _, part := range s.body {
		bounds = bounds.With(part.outline...)
	}
	// The zoom is whole in pixels of the texture, whatever the scale.
	texel := max(min(math.Abs(s.scale.X), math.Abs(s.scale.Y)), 1e-6)
	longest := max(bounds.Size().X, bounds.Size().Y)
	zoom := fit(longest/texel, max(float64(size-2*margin), 1)) / texel
	return camera{bounds, zoom, point{X: margin, Y: margin}}
}

// canvasSize returns the size of a picture of what the camera takes in.
func (c camera) canvasSize() (width, height int) {
	far := c.point(c.bounds.Max)
	return int(math.Round(far.X)) + margin, int(math.Round(far.Y)) + margin
}

func (s *scene) paint(shown sprite, view camera) *canvas.Canvas {
	c := canvas.New(view.canvasSize())
	box := view.box(s.place(shown))
	c.Checker(box)
	if shown.image != nil {
		factor := s.scale.Mul(shown.mirror())
		brush := canvas.Brush{
			Image:  shown.image,
			Part:   canvas.Box{Min: shown.origin, Max: shown.origin.Add(shown.size)},
			Turns:  shown.turns,
			Repeat: shown.repeat,
			FlipX:  factor.X < 0,
			FlipY:  factor.Y < 0,
			Tint:   canvas.NoTint,
		}
		if shown.tint != nil {
			brush.Tint = *shown.tint
		}
		c.Paint(box, brush)
	}
	s.paintBody(c, view)
	if !s.hidesPivot {
		p := view.point(point{})
		const arm = 5
		level := []point{{X: p.X - arm, Y: p.Y}, {X: p.X + arm, Y: p.Y}}
		upright := []point{{X: p.X, Y: p.Y - arm}, {X: p.X, Y: p.Y + arm}}
		c.Stroke(canvas.Background, 4, level, upright)
		c.Stroke(pivotInk, 2, level, upright)
	}
	return c
}

func (s *scene) paintBody(c *canvas.Canvas, view camera) {
	var solids, sensors [][]point
	for _, part := range s.body {
		line := make([]point, len(part.outline))
		for i, p := range part.outline {
			line[i] = view.point(p)
		}
		if part.solid {
			solids = append(solids, line)
		} else {
			sensors = append(sensors, line)
		}
	}
	c.Stroke(sensorInk, 2, sensors...)
	c.Stroke(solidInk, 2, solids...)
}
