package preview

import (
	"math"
	"strconv"
	"strings"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/lint/model/sheet"
	"github.com/cfgtool/cfgtool/resolver"
	"github.com/cfgtool/cfgtool/resolver/value"
	"github.com/cfgtool/cfgtool/review/preview/internal/canvas"
)

type point = canvas.Point

// unit is the scale, and the number of repeats, that changes nothing.
var unit = point{X: 1, Y: 1}

// A sectionReader reads one section as the engine does, except that nothing is random and every number is finite.
type sectionReader struct {
	section resolver.Section
	job     *job
}

func (j *job) reader(section string) sectionReader {
	return sectionReader{j.view.Cursor.Section(section), j}
}

// named returns the section that a key names, and whether there is one.
func (r sectionReader) named(key string) (sectionReader, bool) {
	name := r.text(key)
	other := r.job.reader(name)
	if name != "" && !other.section.Exists() {
		r.job.note("there is no [%s], which %s.%s names", ast.Printable(name), r.name(), key)
	}
	return other, name != "" && other.section.Exists()
}

func (r sectionReader) name() string { return ast.Printable(r.section.Name()) }

func (r sectionReader) has(key string) bool { return r.section.Value(key).Exists() }

func (r sectionReader) text(key string) string { return r.read(key, r.section.Value(key)) }

// word returns a text in lower case.
func (r sectionReader) word(key string) string { return strings.ToLower(r.text(key)) }

func (r sectionReader) list(key string) (items []string) {
	for item := range r.section.Value(key).Items() {
		items = append(items, r.read(key, item))
	}
	return items
}

func (r sectionReader) read(key string, v resolver.Value) string {
	text, sure := sheet.Text(v)
	if !sure {
		r.job.note("%s needs the running game, so it is left out", key)
	}
	return text
}

func (r sectionReader) flag(key string) bool {
	set, _, _ := value.Bool(r.text(key))
	return set
}

// number returns fallback if the key has no value.
func (r sectionReader) number(key string, fallback float64) float64 {
	text := r.text(key)
	if text == "" {
		return fallback
	}
	return finite(sheet.MiddleNumber(text))
}

func (r sectionReader) point(key string) (point, bool) { return parsePoint(r.text(key)) }

// vectorOrNumber reads a key for which a number stands for a vector of three of it.
func (r sectionReader) vectorOrNumber(key string, fallback float64) [3]float64 {
	if v, ok := parseVector(r.text(key)); ok {
		return v
	}
	n := r.number(key, fallback)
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

func finitePoint(p point) point { return point{X: finite(p.X), Y: finite(p.Y)} }

func parseVector(text string) ([3]float64, bool) {
	v, ok := sheet.MiddleVector(text)
	return [3]float64{finite(v.X), finite(v.Y), finite(v.Z)}, ok
}

func parsePoint(text string) (point, bool) {
	v, ok := parseVector(text)
	return point{X: v[0], Y: v[1]}, ok
}

// formatNumber adds 0, which turns -0 into 0.
func formatNumber(n float64) string { return strconv.FormatFloat(n+0, 'g', 6, 64) }

func formatSize(p point) string { return formatNumber(p.X) + "x" + formatNumber(p.Y) }

func formatPoint(p point) string { return "(" + formatNumber(p.X) + ", " + formatNumber(p.Y) + ")" }
