package preview

import (
	"math"
	"strconv"
	"strings"

	"github.com/lucasb-eyer/go-colorful"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/lint/model/sheet"
	"github.com/cfgtool/cfgtool/resolver"
	"github.com/cfgtool/cfgtool/resolver/value"
	"github.com/cfgtool/cfgtool/review/preview/internal/canvas"
)

type point = canvas.Point

// keys reads one section as the engine does, except that nothing is random and every number is finite.
type keys struct {
	section resolver.Section
	job     *job
}

func (j *job) keysOf(section string) keys { return keys{j.view.Cursor.Section(section), j} }

// named returns the section that a key names, and whether there is one.
func (k keys) named(key string) (keys, bool) {
	name := k.text(key)
	other := k.job.keysOf(name)
	if name != "" && !other.section.Exists() {
		k.job.note("there is no [%s], which %s.%s names", ast.Printable(name), k.name(), key)
	}
	return other, name != "" && other.section.Exists()
}

func (k keys) name() string { return ast.Printable(k.section.Name()) }

func (k keys) has(key string) bool { return k.section.Value(key).Exists() }

func (k keys) text(key string) string { return k.read(key, k.section.Value(key)) }

func (k keys) word(key string) string { return strings.ToLower(k.text(key)) }

func (k keys) list(key string) (items []string) {
	for item := range k.section.Value(key).Items() {
		items = append(items, k.read(key, item))
	}
	return items
}

func (k keys) read(key string, v resolver.Value) string {
	text, sure := sheet.Text(v)
	if !sure {
		k.job.note("%s needs the running game, so it is left out", key)
	}
	return text
}

func (k keys) flag(key string) bool {
	set, _, _ := value.Bool(k.text(key))
	return set
}

// number returns fallback if the key has no value.
func (k keys) number(key string, fallback float64) float64 {
	text := k.text(key)
	if text == "" {
		return fallback
	}
	return finite(sheet.MiddleNumber(text))
}

func (k keys) point(key string) (point, bool) { return parsePoint(k.text(key)) }

// vectorOrNumber reads a key for which a number stands for a vector of three of it.
func (k keys) vectorOrNumber(key string, fallback float64) [3]float64 {
	if v, ok := parseVector(k.text(key)); ok {
		return v
	}
	n := k.number(key, fallback)
	return [3]float64{n, n, n}
}

// finite keeps a number within what can be laid out.
func finite(n float64) float64 {
	const limit = 1e9
	if math.IsNaN(n) {
		return 0
	}
	return min(max(n, -limit), limit)
}

func parseVector(text string) ([3]float64, bool) {
	v, ok := sheet.MiddleVector(text)
	return [3]float64{finite(v.X), finite(v.Y), finite(v.Z)}, ok
}

func parsePoint(text string) (point, bool) {
	v, ok := parseVector(text)
	return point{X: v[0], Y: v[1]}, ok
}

// A space is a way to write a colour. Each has the name of the key that takes it.
type space string

const (
	bytesSpace space = "Color" // from 0 to 255. The others go from 0 to 1
	rgbSpace   space = "RGB"
	hslSpace   space = "HSL"
	hsvSpace   space = "HSV"
)

func (s space) toColor(v [3]float64) colorful.Color {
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

func (s space) fromBytes(v [3]float64) [3]float64 {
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
func (k keys) color(key string, in space) ([3]float64, bool) {
	ends := strings.Split(k.text(key), "~")
	low, ok := k.job.parseColor(ends[0], in)
	high, isRange := k.job.parseColor(ends[len(ends)-1], in)
	if ok && isRange {
		for i := range low {
			low[i] = (low[i] + high[i]) / 2
		}
	}
	return low, ok
}

func (j *job) parseColor(text string, in space) ([3]float64, bool) {
	text = strings.TrimSpace(text)
	if v, ok := parseVector(text); ok || text == "" {
		return v, ok
	}
	v, ok := parseVector(j.keysOf("Color").text(text))
	return in.fromBytes(v), ok
}

func formatNumber(n float64) string { return strconv.FormatFloat(n+0, 'g', 6, 64) }

func formatSize(p point) string { return formatNumber(p.X) + "x" + formatNumber(p.Y) }

func formatPoint(p point) string { return "(" + formatNumber(p.X) + ", " + formatNumber(p.Y) + ")" }
