package preview

import (
	"math"

	"github.com/cfgtool/cfgtool/review/preview/internal/canvas"
)

// A camera maps a part of a scene or of a sheet to pixels.
type camera struct {
	bounds canvas.Box
	zoom   float64
	corner point // the pixel that bounds.Min goes to
}

func (c camera) point(p point) point { return p.Sub(c.bounds.Min).Times(c.zoom).Add(c.corner) }

func (c camera) box(b canvas.Box) canvas.Box {
	return canvas.Box{Min: c.point(b.Min), Max: c.point(b.Max)}
}

// canvasSize returns the size of a picture of the camera's bounds.
func (c camera) canvasSize() (width, height int) {
	far := c.point(c.bounds.Max)
	return int(math.Round(far.X)) + margin, int(math.Round(far.Y)) + margin
}

// innerSize returns the room that a picture of some size has between its margins.
func innerSize(size int) float64 { return max(float64(size-2*margin), 1) }

// zoomToFit returns the zoom at which a length fills some room. Above 1 it is a whole number, so that all pixels of a
// texture get the same size.
func zoomToFit(length, room float64) float64 {
	zoom := room / max(length, 1e-6)
	if zoom > 1 {
		return math.Floor(zoom)
	}
	return zoom
}
