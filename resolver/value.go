package resolver

import (
	"errors"
	"iter"
	"strings"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/resolver/value"
)

// A Vector has three components. Text that gives two leaves Z at 0.
type Vector = value.Vector

// A Color has components from 0 to 255, and is an opaque [image/color.Color].
type Color = value.Color

const anyItem = -1

// A Value is what a key resolved to when it was looked up, or one item of that.
//
// Each typed read of it draws anew: an item from a list, a number from a range,
// and the result of a % command. If the key is absent, the error is [ErrNotFound].
type Value struct {
	cursor *Cursor
	entry  *entry
	question
	index int32 // an item, or anyItem
}

// Value has no more than four fields and four words, so that the compiler keeps it in registers.
type question struct{ section, key id }

func (v Value) asked() string { return v.cursor.config.sections.text(v.section) }

// Exists reports whether there is a value.
func (v Value) Exists() bool { return v.entry != nil && v.entry != absent && v.entry != endless }

// Err returns why there is no value: [ErrNotFound], or an error that names a cycle. Otherwise it returns nil.
func (v Value) Err() error {
	switch v.entry {
	case nil, absent:
		return ErrNotFound
	case endless:
		c := v.cursor
		return &endlessLookup{c.config, c.state().fork(), v.section, v.key}
	}
	return nil
}

// Len returns the number of items: 0 without a value, and 1 for one that is no list.
func (v Value) Len() int {
	switch {
	case !v.Exists():
		return 0
	case v.index != anyItem:
		return 1
	}
	return v.entry.count()
}

// Item returns one item, from 0. It does not exist if i is out of range.
func (v Value) Item(i int) Value {
	switch {
	case !v.Exists():
	case i < 0 || i >= v.Len():
		v.entry = absent
	case v.index == anyItem:
		v.index = int32(i)
	}
	return v
}

// Items yields each item.
func (v Value) Items() iter.Seq[Value] {
	return func(yield func(Value) bool) {
		for i := range v.Len() {
			if !yield(v.Item(i)) {
				return
			}
		}
	}
}

// Raw returns the first item as it is written, with no range drawn and no command run.
// For @, that is the name of the section that was asked.
func (v Value) Raw() string {
	switch {
	case !v.Exists():
		return ""
	case v.entry.form() == self:
		return v.asked()
	}
	return v.entry.item(int(max(v.index, 0)))
}

// RawItems returns each item as Raw does.
func (v Value) RawItems() []string {
	items := make([]string, v.Len())
	for i := range items {
		items[i] = v.Item(i).Raw()
	}
	return items
}

// Place returns where the value is written, at the end of any references. For a whole list, it is that of the last assignment.
func (v Value) Place() ast.Place {
	switch {
	case !v.Exists():
		return ast.Place{}
	case v.index == anyItem && v.entry.form() == listed:
		return v.entry.place()
	}
	return v.entry.itemPlace(int(max(v.index, 0)))
}

// IsCommand reports whether the first item is computed by a % command.
func (v Value) IsCommand() bool {
	return v.Exists() && v.entry.form() != self && ast.IsCommand(v.Raw())
}

// IsRange reports whether a number read from the first item may be drawn from a range.
func (v Value) IsRange() bool {
	return v.Exists() && v.entry.form() != self && v.entry.ranged() && hasTilde(v.Raw())
}

// IsConstant reports whether each read gives the same: there is one item, with no range and no command.
func (v Value) IsConstant() bool { return v.Len() == 1 && !v.IsCommand() && !hasTilde(v.Raw()) }

// one returns an item, drawn at random if the value is a whole list.
func (v Value) one() Value {
	if v.index == anyItem {
		if v.index = 0; v.entry.form() == listed {
			v.index = int32(v.cursor.random.Below(uint64(v.entry.count())))
		}
	}
	return v
}

// String reads the value as text. If its command cannot be computed, it
// returns the text as written, as orx does, with an error that wraps [ErrUncomputed].
func (v Value) String() (string, error) {
	if v.entry != nil && v.entry.form() <= cleared {
		return v.entry.simpleText(v.asked())
	}
	return v.drawText()
}

func (v Value) drawText() (string, error) {
	if !v.Exists() {
		return "", v.Err()
	}
	return v.one().text()
}

func (v Value) text() (string, error) {
	switch text := v.Raw(); {
	case v.entry.form() == self || !strings.HasPrefix(text, "%"):
		return text, nil
	case !ast.IsCommand(text):
		return text[1:], nil
	}
	return v.cursor.compute(v)
}

// read reads one item with parse.
func read[T any](v Value, parse func(v Value, text string) (result T, rest string, ok bool)) (result T, err error) {
	if !v.Exists() {
		return result, v.Err()
	}
	v = v.one()
	text, err := v.text()
	if err != nil && !Usable(err) {
		return result, err
	}
	parsed, rest, ok := parse(v, text)
	switch {
	case !ok && v.entry.form() != listed && v.entry.form() != percent:
		return result, mistyped[T]{v.entry}
	case !ok:
		return result, typeProblem[T](v.Place(), text)
	case err == nil && rest != "":
		err = partialProblem(v, text, rest, parsed)
	}
	return parsed, err
}

// Int reads the value as an integer, in any base.
func (v Value) Int() (int64, error) {
	if v.entry != nil && v.entry.number.isInteger() {
		return v.entry.number.mantissa(lowDecimal), nil
	}
	return read(v, Value.readInt)
}

func (v Value) readInt(text string) (int64, string, bool) {
	n, rest, ok := value.Int(text)
	if !ok || rest == "" || !v.entry.ranged() {
		return n, rest, ok
	}
	r, rest, ok := value.IntRange(text)
	if r.Random && r.Low > r.High {
		rest = reversedRange
	}
	return v.cursor.random.Int(r), rest, ok
}

// Uint is Int for numbers from 0 to the largest of 64 bits, such as hashes and masks. A negative one is of the wrong type.
func (v Value) Uint() (uint64, error) {
	return read(v, func(v Value, text string) (uint64, string, bool) {
		if n, rest, ok := value.Uint(text); ok && rest == "" && !strings.Contains(text, "-") {
			return n, "", true
		}
		n, rest, ok := v.readInt(text)
		return uint64(n), rest, ok && n >= 0
	})
}

// Float reads the value as a number.
func (v Value) Float() (float64, error) {
	if e := v.entry; e != nil && e.number.isSimple(v.asked()) {
		return e.simpleFloat()
	} else if e != nil && e.number.class() == rangeNumber {
		return v.cursor.random.Float(e.number.bounds()), nil
	}
	return read(v, func(v Value, text string) (float64, string, bool) {
		f, rest, ok := value.Float(text)
		if !ok || rest == "" || !v.entry.ranged() {
			return f, rest, ok
		}
		r, rest, ok := value.FloatRange(text)
		return v.cursor.random.Float(r), rest, ok
	})
}

// Bool reads the value as true, false or a number.
func (v Value) Bool() (bool, error) {
	if v.entry != nil && v.entry.form() == plain {
		if text := v.entry.text(); text == "true" || text == "false" {
			return text == "true", nil
		}
	}
	return read(v, func(_ Value, text string) (bool, string, bool) { return value.Bool(text) })
}

// Vector reads the value as two or three numbers in brackets.
func (v Value) Vector() (Vector, error) {
	return read(v, func(v Value, text string) (Vector, string, bool) {
		if !v.entry.ranged() {
			return value.ReadVector(text)
		}
		r, rest, ok := value.VectorRange(text)
		return v.cursor.random.Vector(r), rest, ok
	})
}

// Color reads the value as a vector, or as the name of a key of [Color].
func (v Value) Color() (Color, error) {
	return read(v, func(v Value, text string) (Color, string, bool) {
		rgb, rest, ok := v.cursor.readColor(text)
		return Color{R: rgb.X, G: rgb.Y, B: rgb.Z}, rest, ok
	})
}

func (c *Cursor) readColor(text string) (rgb Vector, rest string, ok bool) {
	if !hasTilde(text) {
		return c.readColorBound(text, text)
	}
	// Unlike a number, a colour fails if its range is malformed. A name may be either bound, but not the step.
	first, others, _ := strings.Cut(text, "~")
	r := value.Range[Vector]{Random: true}
	r.Low, _, ok = c.readColorBound(first, strings.TrimRight(first, " \t"))
	if step, tail, isVector := value.ReadVector(others); isVector && hasTilde(tail) {
		r.Step, ok = step, ok && value.ValidVectorStep(step)
		_, others, _ = strings.Cut(tail, "~")
	}
	high, rest, highOK := c.readColorBound(others, value.SkipBlanks(others))
	if r.High = high; !ok || !highOK {
		return Vector{}, "", false
	}
	return c.random.Vector(r), rest, true
}

func (c *Cursor) readColorBound(text, name string) (rgb Vector, rest string, ok bool) {
	if rgb, rest, ok = value.ReadVector(text); ok {
		return rgb, rest, true
	}
	rgb, err := c.Section(colorSection).Value(name).Vector()
	return rgb, "", Usable(err)
}

// List reads every item of a value, as in List(v, Value.Float). It stops at the first that
// cannot be read. After a partial read it goes on, and returns that error with the items.
func List[T any](v Value, read func(Value) (T, error)) ([]T, error) {
	if !v.Exists() {
		return nil, v.Err()
	}
	items := make([]T, v.Len())
	var first error
	for i := range items {
		var err error
		if items[i], err = read(v.Item(i)); !Usable(err) {
			return nil, err
		} else if first == nil {
			first = err
		}
	}
	return items, first
}

// Or reads a value, as in Or(v, Value.Float, 1), and gives fallback if the key is absent. Other errors remain errors.
func Or[T any](v Value, read func(Value) (T, error), fallback T) (T, error) {
	result, err := read(v)
	if errors.Is(err, ErrNotFound) {
		return fallback, nil
	}
	return result, err
}
