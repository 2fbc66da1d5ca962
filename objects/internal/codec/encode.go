package codec

import (
	"bytes"
	"encoding"
	"fmt"
	"math"
	"reflect"
	"slices"
	"strconv"
	"time"

	"github.com/cfgtool/cfgtool/objects/internal/deep"
)

// An Encoder appends values to its text. After an error, the text is of no use.
type Encoder struct {
	Codecs *Cache
	Text   []byte
	// ItemNumber returns the number of a reference to an item, or 0 for none.
	ItemNumber func(reflect.Value) (int64, error)
	// Sparse is whether fields that are zero are left out, for a reader that starts from zero.
	Sparse bool

	pointers map[pointer]int
	depth    int
}

type pointer struct {
	address uintptr
	goType  reflect.Type
}

// Encode appends an addressable value. Where it shares something with initial, which may be the zero Value,
// it writes only that it does.
func (e *Encoder) Encode(c *Codec, v, initial reflect.Value) error {
	if c.style != byKind {
		if done, err := e.styled(c, v); done {
			return err
		}
	}
	switch c.kind {
	case reflect.Bool:
		e.Text = strconv.AppendBool(e.Text, v.Bool())
	case reflect.Int, reflect.Int8, reflect.Int16, reflect.Int32, reflect.Int64:
		e.Text = strconv.AppendInt(e.Text, v.Int(), 10)
	case reflect.Uint, reflect.Uint8, reflect.Uint16, reflect.Uint32, reflect.Uint64, reflect.Uintptr:
		e.Text = strconv.AppendUint(e.Text, v.Uint(), 10)
	case reflect.Float32:
		e.float(v.Float(), 32)
	case reflect.Float64:
		e.float(v.Float(), 64)
	case reflect.Complex64, reflect.Complex128:
		e.Text = append(e.Text, strconv.FormatComplex(v.Complex(), 'g', -1, 128)...)
	case reflect.String:
		e.Quote(v.String())
	case reflect.Struct:
		return e.fields(c, v, initial)
	default:
		return e.nested(c, v)
	}
	return nil
}

// Quote appends a string.
func (e *Encoder) Quote(text string) {
	for i := range len(text) {
		if c := text[i]; c < ' ' || c > '~' || c == '"' || c == '\\' {
			e.Text = strconv.AppendQuote(e.Text, text)
			return
		}
	}
	// Text that needs no escapes is appended several times as quickly by hand.
	out := append(e.Text, '"')
	out = append(out, text...)
	e.Text = append(out, '"')
}

// float writes a whole number as an integer, which is quicker. Comparing bits keeps the sign of -0.
func (e *Encoder) float(f float64, bits int) {
	whole := int32(f)
	if math.Float64bits(float64(whole)) == math.Float64bits(f) {
		e.Text = strconv.AppendInt(e.Text, int64(whole), 10)
	} else {
		e.Text = strconv.AppendFloat(e.Text, f, 'g', -1, bits)
	}
}

// styled writes a value in its type's style, unless it must be written by its kind after all.
func (e *Encoder) styled(c *Codec, v reflect.Value) (done bool, err error) {
	switch c.style {
	case asItem:
		number, err := e.ItemNumber(v)
		if number == 0 {
			e.Text = append(e.Text, "nil"...)
		} else {
			e.Text = append(e.Text, '#')
			e.Text = strconv.AppendInt(e.Text, number, 10)
		}
		return true, err
	case asDuration:
		e.Quote(time.Duration(v.Int()).String())
	case asWord:
		index := v.Convert(reflect.TypeFor[uint64]()).Uint()
		if index >= uint64(len(c.words)) {
			return false, nil
		}
		e.Quote(c.words[index])
	case asText:
		text, err := v.Addr().Interface().(encoding.TextMarshaler).MarshalText()
		if c.kind != reflect.Struct && (err != nil || !readsBack(text, v)) {
			return false, nil
		}
		e.Quote(string(text))
		return true, err
	}
	return true, nil
}

// readsBack reports whether a text gives the value again, which that of an enum out of its range does not.
func readsBack(text []byte, v reflect.Value) bool {
	again := reflect.New(v.Type())
	err := again.Interface().(encoding.TextUnmarshaler).UnmarshalText(text)
	return err == nil && deep.Equal(again.Elem(), v)
}

func (e *Encoder) fields(c *Codec, v, initial reflect.Value) error {
	e.Text = append(e.Text, '{')
	start := len(e.Text)
	for i := range c.fields {
		f := &c.fields[i]
		value := deep.Field(v, f.index)
		if e.Sparse && value.IsZero() {
			continue
		}
		if len(e.Text) > start {
			e.Text = append(e.Text, ' ')
		}
		e.Text = append(e.Text, f.label...)
		var shared reflect.Value
		if initial.IsValid() && (f.mayShare || f.codec.kind == reflect.Struct) {
			shared = initial.Field(f.index)
		}
		mayBeDefault := f.mayShare && shared.IsValid() && !value.IsZero()
		if mayBeDefault && deep.Identical(value, shared) {
			e.Text = append(e.Text, "default"...)
		} else if err := e.Encode(f.codec, value, shared); err != nil {
			return inField(f.name, err)
		}
	}
	e.Text = append(e.Text, '}')
	return nil
}

// A fieldError names the outermost field on the way to a value that cannot be written.
type fieldError struct {
	name string
	err  error
}

func inField(name string, err error) error {
	if inner, isNested := err.(fieldError); isNested {
		err = inner.err
	}
	return fieldError{name, err}
}

func (e fieldError) Error() string { return "the field " + e.name + ": " + e.err.Error() }
func (e fieldError) Unwrap() error { return e.err }

func (e *Encoder) nested(c *Codec, v reflect.Value) error {
	if c.kind != reflect.Array && v.IsNil() {
		e.Text = append(e.Text, "nil"...)
		return nil
	}
	if e.depth >= maxDepth {
		return ErrTooDeep
	}
	e.depth++
	defer func() { e.depth-- }()
	switch c.kind {
	case reflect.Slice, reflect.Array:
		return e.elements(c, v)
	case reflect.Map:
		return e.entries(c, v)
	case reflect.Pointer:
		return e.pointer(c, v)
	case reflect.Interface:
		return e.dynamic(v.Elem())
	}
	return unsavable(c.goType)
}

func unsavable(t reflect.Type) error {
	return fmt.Errorf("a %s cannot be saved; tag the field `save:\"-\"`, or give its type a MarshalText", t)
}

func (e *Encoder) elements(c *Codec, v reflect.Value) error {
	e.Text = append(e.Text, '[')
	for i := range v.Len() {
		if i > 0 {
			e.Text = append(e.Text, ' ')
		}
		if err := e.Encode(c.elem, v.Index(i), reflect.Value{}); err != nil {
			return err
		}
	}
	e.Text = append(e.Text, ']')
	return nil
}

func addressable(v reflect.Value) reflect.Value {
	own := reflect.New(v.Type()).Elem()
	own.Set(v)
	return own
}

// entries writes a map in the order of its keys' texts, so that one world always gives one save.
func (e *Encoder) entries(c *Codec, v reflect.Value) error {
	type entry struct {
		order      []byte
		key, value reflect.Value
	}
	var all []entry
	for key, value := range v.Seq2() {
		next := entry{key: addressable(key), value: addressable(value)}
		keyEncoder := Encoder{Codecs: e.Codecs, ItemNumber: e.ItemNumber, depth: e.depth}
		if err := keyEncoder.Encode(c.key, next.key, reflect.Value{}); err != nil {
			return err
		}
		next.order = keyEncoder.Text
		all = append(all, next)
	}
	slices.SortFunc(all, func(a, b entry) int { return bytes.Compare(a.order, b.order) })
	e.Text = append(e.Text, '[')
	for i, next := range all {
		if i > 0 {
			e.Text = append(e.Text, ' ')
		}
		if err := e.Encode(c.key, next.key, reflect.Value{}); err != nil {
			return err
		}
		e.Text = append(e.Text, ':')
		if err := e.Encode(c.elem, next.value, reflect.Value{}); err != nil {
			return err
		}
	}
	e.Text = append(e.Text, ']')
	return nil
}

// pointer numbers each pointer, and writes what it leads to only the first time.
func (e *Encoder) pointer(c *Codec, v reflect.Value) error {
	key := pointer{v.Pointer(), c.goType}
	number, seen := e.pointers[key]
	if !seen {
		if e.pointers == nil {
			e.pointers = map[pointer]int{}
		}
		number = len(e.pointers) + 1
		e.pointers[key] = number
	}
	e.Text = append(e.Text, '&')
	e.Text = strconv.AppendInt(e.Text, int64(number), 10)
	if seen {
		return nil
	}
	e.Text = append(e.Text, '=')
	return e.Encode(c.elem, v.Elem(), reflect.Value{})
}

func (e *Encoder) dynamic(v reflect.Value) error {
	name := ""
	for known, t := range dynamicTypes {
		if t == v.Type() {
			name = known
		}
	}
	if v.Type() == e.Codecs.item {
		name = "Item"
	}
	if name == "" {
		return fmt.Errorf("an interface that holds %w", unsavable(v.Type()))
	}
	e.Text = append(e.Text, name...)
	e.Text = append(e.Text, '=')
	return e.Encode(e.Codecs.For(v.Type()), addressable(v), reflect.Value{})
}
