package sheet

import (
	"strings"

	"github.com/cfgtool/cfgtool/resolver"
	"github.com/cfgtool/cfgtool/resolver/value"
)

// A reader reads values without drawing at random.
type reader struct {
	observer *Observer
	// uncertain is whether any value needed the running game.
	uncertain bool
}

// open returns a section that is about to be read.
func (r *reader) open(cursor *resolver.Cursor, name string) resolver.Section {
	r.observer.ReadSection(name)
	return cursor.Section(name)
}

// text returns the first item, or "".
func (r *reader) text(v resolver.Value) string {
	if !v.Exists() {
		return ""
	}
	if !v.IsCommand() {
		return v.Raw()
	}
	text, err := v.Item(0).TrialReads(r.observer.ReadByCommand)
	if !resolver.Usable(err) || text == "" {
		r.uncertain = true
	}
	return text
}

func (r *reader) number(v resolver.Value) float64 {
	return MiddleNumber(r.text(v))
}

// MiddleNumber reads a number, or the middle of a range. Any other text gives 0.
func MiddleNumber(text string) float64 {
	bounds, _, _ := value.FloatRange(text)
	if bounds.Random {
		return (bounds.Low + bounds.High) / 2
	}
	return bounds.Low
}

// MiddleVector reads a vector, or the middle of a range.
func MiddleVector(text string) (value.Vector, bool) {
	bounds, _, ok := value.VectorRange(text)
	low, high := bounds.Low, bounds.High
	if bounds.Random {
		return value.Vector{X: (low.X + high.X) / 2, Y: (low.Y + high.Y) / 2, Z: (low.Z + high.Z) / 2}, ok
	}
	return low, ok
}

func (r *reader) integer(v resolver.Value) int {
	n, _, _ := value.Int(r.text(v))
	return int(n)
}

func (r *reader) point(v resolver.Value) (Point, bool) {
	return parsePoint(r.text(v))
}

// translated reads a key of a graphic, and looks a $Key up in the language of the graphic's locale group.
func (r *reader) translated(graphic resolver.Section, key string) string {
	text := r.text(graphic.Value(key))
	name, marked := strings.CutPrefix(text, "$")
	if !marked || name == "" || name[0] == '$' {
		return name
	}
	group := r.text(graphic.Value("Locale"))
	if group == "" {
		group = "Texture"
	}
	cursor := graphic.Cursor()
	for _, choice := range []string{group, "Language", "LanguageList"} {
		language := r.text(r.open(cursor, "Locale").Value(choice))
		if language != "" {
			text = r.text(r.open(cursor, language).Value(name))
			r.uncertain = r.uncertain || text == ""
			return text
		}
	}
	r.uncertain = true // the game's code picks the language
	return ""
}

func parsePoint(text string) (Point, bool) {
	if text == "" { // most of these keys are not set
		return Point{}, false
	}
	vector, ok := MiddleVector(text)
	return Point{vector.X, vector.Y}, ok
}

// wholeNumber reads a text that is an integer and nothing else.
func wholeNumber(text string) (int, bool) {
	n, rest, ok := value.Int(text)
	return int(int32(n)), ok && value.SkipBlanks(rest) == ""
}
