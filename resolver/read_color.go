package resolver

import (
	"strings"

	"github.com/cfgtool/cfgtool/resolver/internal/entry"
	"github.com/cfgtool/cfgtool/resolver/internal/loader"
	"github.com/cfgtool/cfgtool/resolver/value"
)

// Color reads the value as a vector, or as the name of a key of [Color].
func (v Value) Color() (Color, error) {
	if !v.Exists() {
		return Color{}, v.Err()
	}
	v = v.drawItem()
	if rgb, isParsed := v.parsedVector(); isParsed {
		return colorOf(rgb), nil
	}
	return parse(v, Value.parseColor)
}

func colorOf(rgb Vector) Color { return Color{R: rgb.X, G: rgb.Y, B: rgb.Z} }

func (v Value) parseColor(text string) (c Color, rest string, ok bool) {
	first, others, isRange := strings.Cut(text, "~")
	if !isRange {
		rgb, rest, ok := v.parseColorBound(text, text)
		return colorOf(rgb), rest, ok
	}
	// Unlike a number, a colour fails if its range is malformed. A name may be either bound, but not the step.
	r := value.Range[Vector]{Random: true}
	r.Low, _, ok = v.parseColorBound(first, strings.TrimRight(first, " \t"))
	if step, tail, isVector := value.ReadVector(others); isVector && entry.HasTilde(tail) {
		r.Step = step
		ok = ok && value.ValidVectorStep(step)
		_, others, _ = strings.Cut(tail, "~")
	}
	high, rest, highOK := v.parseColorBound(others, value.SkipBlanks(others))
	if !ok || !highOK {
		return Color{}, "", false
	}
	r.High = high
	return colorOf(v.cursor.random.VectorIn(&r)), rest, true
}

// parseColorBound reads one bound of a colour: text as a vector, or else name as a key of [Color].
func (v Value) parseColorBound(text, name string) (Vector, string, bool) {
	if rgb, rest, ok := value.ReadVector(text); ok {
		return rgb, rest, true
	}
	rgb, err := v.cursor.Section(loader.ColorSection).Value(name).Vector()
	return rgb, "", Usable(err)
}
