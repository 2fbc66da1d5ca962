package preview

import (
	"math"
	"strings"

	"github.com/lucasb-eyer/go-colorful"
)

// A colorSpace is a way to write a colour. Each has the name of the key that takes it.
type colorSpace string

const (
	bytesSpace colorSpace = "Color" // from 0 to 255. The others go from 0 to 1
	rgbSpace   colorSpace = "RGB"
	hslSpace   colorSpace = "HSL"
	hsvSpace   colorSpace = "HSV"
)

func (s colorSpace) toColor(v [3]float64) colorful.Color {
	hue := 360 * (v[0] - math.Floor(v[0]))
	switch s {
	case bytesSpace:
		return colorful.Color{R: v[0] / 255, G: v[1] / 255, B: v[2] / 255}
	case hslSpace:
		return colorful.Hsl(hue, v[1], v[2])
	case hsvSpace:
		return colorful.Hsv(hue, v[1], v[2])
	}
	return colorful.Color{R: v[0], G: v[1], B: v[2]}
}

// fromBytes converts red, green and blue from 0 to 255 into this space.
func (s colorSpace) fromBytes(v [3]float64) [3]float64 {
	c := bytesSpace.toColor(v)
	switch s {
	case rgbSpace:
		return [3]float64{c.R, c.G, c.B}
	case hslSpace:
		hue, saturation, lightness := c.Hsl()
		return [3]float64{hue / 360, saturation, lightness}
	case hsvSpace:
		hue, saturation, brightness := c.Hsv()
		return [3]float64{hue / 360, saturation, brightness}
	}
	return v
}

// color reads a vector or a colour's name, or the middle of a range of those.
func (r sectionReader) color(key string, space colorSpace) ([3]float64, bool) {
	ends := strings.Split(r.text(key), "~")
	low, ok := r.job.parseColor(ends[0], space)
	high, isRange := r.job.parseColor(ends[len(ends)-1], space)
	if ok && isRange {
		for i := range low {
			low[i] = (low[i] + high[i]) / 2
		}
	}
	return low, ok
}

func (j *job) parseColor(text string, space colorSpace) ([3]float64, bool) {
	text = strings.TrimSpace(text)
	if v, ok := parseVector(text); ok || text == "" {
		return v, ok
	}
	v, ok := parseVector(j.reader("Color").text(text))
	return space.fromBytes(v), ok
}
