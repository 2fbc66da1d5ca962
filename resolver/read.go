package resolver

import (
	"strings"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/resolver/command"
	"github.com/cfgtool/cfgtool/resolver/internal/entry"
	"github.com/cfgtool/cfgtool/resolver/value"
)

// Each typed read tries three things in turn: what is packed into the entry, what an earlier
// read has parsed, and the text itself. Only the last knows of errors and of commands.

// isSimpleText reports whether simpleText can read an entry.
func isSimpleText(e *entry.Entry) bool { return e.Scalar().IsText() }

// An engine asks for keys that are there and keys that are not, in an order that a processor cannot predict.
// So the next three functions work out each possible result, and the compiler picks one without a branch.

func notFoundIf(isAbsent bool) error {
	notFound := ErrNotFound
	var err error
	if isAbsent {
		err = notFound
	}
	return err
}

func simpleText(e *entry.Entry, sectionName string) (string, error) {
	text := e.Text()
	if e.Form() == entry.Self {
		text = sectionName
	}
	return text, notFoundIf(e.Scalar().IsAbsent())
}

// simpleFloat reads an entry whose scalar, s, has a float result.
func simpleFloat(e *entry.Entry, s entry.Scalar) (float64, error) {
	notFound := ErrNotFound
	var err error = lazyTypeError[float64]{e}
	if s.IsFloat() {
		err = nil
	}
	if s.IsAbsent() {
		err = notFound
	}
	return s.Float(), err
}

func drawInt(random *value.Random, s entry.Scalar) int64 {
	count := s.HighInt() - s.Int() + 1
	return s.Int() + int64(random.Below(uint64(count)))
}

// String reads the value as text. If its command cannot be computed, it
// returns the text as written, as orx does, with an error that wraps [ErrUncomputed].
func (v Value) String() (string, error) {
	if v.entry != nil && isSimpleText(v.entry) {
		return simpleText(v.entry, v.sectionName())
	}
	if v.entry != nil && v.index != anyItem {
		if items := v.entry.TextItems(); items != nil {
			return (*items)[v.index], nil
		}
	}
	return v.drawText()
}

func (v Value) drawText() (string, error) {
	if !v.Exists() {
		return "", v.Err()
	}
	return v.drawItem().text()
}

// text reads one item.
func (v Value) text() (string, error) {
	switch text := v.Raw(); {
	case v.entry.Form() == entry.Self || !strings.HasPrefix(text, "%"):
		return text, nil
	case !ast.IsCommand(text): // %% stands for %
		return text[1:], nil
	default:
		return v.cursor.ensureInterpreter().compute(v, text)
	}
}

// parse reads the text of one item.
func parse[T any](v Value, read func(v Value, text string) (result T, rest string, ok bool)) (result T, err error) {
	text, err := v.text()
	if err != nil && !Usable(err) {
		return result, err
	}
	parsed, rest, ok := read(v, text)
	switch {
	case !ok && v.entry.Form() != entry.List && v.entry.Form() != entry.Percent:
		return result, lazyTypeError[T]{v.entry}
	case !ok:
		return result, typeError[T](v.Place(), text)
	case err == nil && rest != "":
		err = partialError(v, text, rest, parsed)
	}
	return parsed, err
}

// Int reads the value as an integer, in any base.
func (v Value) Int() (int64, error) {
	if !v.Exists() {
		return 0, v.Err()
	}
	switch s := v.entry.Scalar(); {
	case s.IsInt():
		return s.Int(), nil
	case s.IsHex():
		return s.Hex(), nil
	case s.IsIntRange():
		return drawInt(&v.cursor.random, s), nil
	}
	v = v.drawItem()
	if p := v.entry.Parse(int(v.index)); p.IsInt {
		return v.cursor.random.Int(p.Ints), nil
	}
	return parse(v, Value.parseInt)
}

func (v Value) parseInt(text string) (int64, string, bool) {
	n, rest, ok := value.Int(text)
	if !ok || rest == "" || !v.entry.AllowsRanges() {
		return n, rest, ok
	}
	r, rest, ok := value.IntRange(text)
	if r.Random && r.Low > r.High {
		rest = reversedRange
	}
	return v.cursor.random.Int(r), rest, ok
}

// Uint is Int for numbers from 0 to the largest of 64 bits, such as hashes and masks.
// A negative one is of the wrong type.
func (v Value) Uint() (uint64, error) {
	if !v.Exists() {
		return 0, v.Err()
	}
	switch s := v.entry.Scalar(); {
	case s.IsInt() && s.Int() >= 0:
		return uint64(s.Int()), nil
	case s.IsHex():
		return uint64(s.Hex()), nil
	}
	return parse(v.drawItem(), Value.parseUint)
}

func (v Value) parseUint(text string) (uint64, string, bool) {
	if n, rest, ok := value.Uint(text); ok && rest == "" && !strings.Contains(text, "-") {
		return n, "", true
	}
	n, rest, ok := v.parseInt(text)
	return uint64(n), rest, ok && n >= 0
}

// Float reads the value as a number.
func (v Value) Float() (float64, error) {
	if v.entry != nil && v.entry.Scalar().HasFloatResult(v.sectionName()) {
		return simpleFloat(v.entry, v.entry.Scalar())
	}
	if !v.Exists() {
		return 0, v.Err()
	}
	if s := v.entry.Scalar(); s.IsRange() {
		return v.cursor.random.Between(s.Float(), s.HighFloat()), nil
	}
	v = v.drawItem()
	if p := v.entry.Parse(int(v.index)); p.IsFloat {
		return v.cursor.random.Float(p.Floats), nil
	}
	return parse(v, Value.parseFloat)
}

func (v Value) parseFloat(text string) (float64, string, bool) {
	f, rest, ok := value.Float(text)
	if !ok || rest == "" || !v.entry.AllowsRanges() {
		return f, rest, ok
	}
	r, rest, ok := value.FloatRange(text)
	return v.cursor.random.Float(r), rest, ok
}

// Bool reads the value as true, false or a number.
func (v Value) Bool() (bool, error) {
	if !v.Exists() {
		return false, v.Err()
	}
	switch s := v.entry.Scalar(); {
	case s.IsBool():
		return s.Bool(), nil
	case s.IsInt():
		return s.Int() != 0, nil
	}
	return parse(v.drawItem(), func(_ Value, text string) (bool, string, bool) { return value.Bool(text) })
}

// Vector reads the value as two or three numbers in brackets.
func (v Value) Vector() (Vector, error) {
	if !v.Exists() {
		return Vector{}, v.Err()
	}
	v = v.drawItem()
	if vector, isParsed := v.parsedVector(); isParsed {
		return vector, nil
	}
	return parse(v, Value.parseVector)
}

func (v Value) parsedVector() (vector Vector, isParsed bool) {
	p := v.entry.Parse(int(v.index))
	if p.IsVectorRange {
		return v.cursor.random.VectorIn(&p.Vectors), true
	}
	return p.Vectors.Low, p.IsVector
}

func (v Value) parseVector(text string) (Vector, string, bool) {
	if !v.entry.AllowsRanges() {
		return value.ReadVector(text)
	}
	r, rest, ok := value.VectorRange(text)
	return v.cursor.random.Vector(r), rest, ok
}

// Compute reads one item as its final text: it runs a command as [Value.String] does,
// and also draws from a range of vectors, numbers or colours.
func (v Value) Compute() (string, error) {
	if !v.Exists() {
		return "", v.Err()
	}
	v = v.drawItem()
	if v.IsRange() && !v.IsCommand() {
		if drawn, isNumeric := v.numericText(); isNumeric {
			return drawn, nil
		}
		if c, err := v.Color(); err == nil {
			return c.String(), nil
		}
	}
	return v.text()
}

// numericText returns an item that is a vector, or a number from a range, as orx's commands write it.
func (v Value) numericText() (text string, isNumeric bool) {
	if vector, err := v.Vector(); Usable(err) {
		return command.VectorValue(vector).String(), true
	}
	if v.entry.AllowsRanges() {
		if f, err := v.Float(); Usable(err) {
			return command.FloatValue(f).String(), true
		}
	}
	return "", false
}
