package codec

import (
	"encoding"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/cfgtool/cfgtool/objects/internal/deep"
)

// A Loss is a value for which a type has no place.
type Loss struct {
	// Field is the path of the field, or "" for the whole value.
	Field string
	Text  string
	// Unknown is whether there is no such field. Otherwise its type cannot hold the value.
	Unknown bool
}

// A Decoder reads values off a line.
type Decoder struct {
	Scanner
	Codecs *Cache
	// SetItem stores the reference to the item with a number, and reports whether there can be one.
	SetItem func(into reflect.Value, number int64) bool
	// Losses grow with each value that is passed over.
	Losses []Loss
	// TooDeep is set, together with Malformed, for a value that is nested past the limit.
	TooDeep bool

	pointers map[string]reflect.Value
	recent   [64]string // a cache of texts, by a few of their bytes
	depth    int
	path     []string // the names of the fields that are being read, outermost first
	rescans  int      // how many more bytes may be scanned a second time
}

// maxRescans is how many times its own length a line may be scanned again for values that do not fit.
// Only a value that misfits at each of many levels comes near it, and would take quadratic time.
const maxRescans = 64

// Decode reads the next value into an addressable one. What does not fit stays as it is, and becomes a loss.
func (d *Decoder) Decode(c *Codec, into reflect.Value) {
	d.rescans = min(len(d.Rest), math.MaxInt/maxRescans) * maxRescans
	d.valueOrLoss(c, into)
}

func (d *Decoder) valueOrLoss(c *Codec, into reflect.Value) {
	start := d.Rest
	losses := len(d.Losses)
	if d.takeDefault() || d.value(c, into) || d.Malformed {
		return
	}
	d.Rest = start
	text := d.Next()
	d.Losses = append(d.Losses[:losses], Loss{Field: fieldName(d.path), Text: text})
	d.rescans -= len(text)
	if d.rescans < 0 {
		d.failTooDeep()
	}
}

func (d *Decoder) failTooDeep() {
	d.TooDeep = true
	d.fail()
}

// fieldName joins the names of nested fields. It leaves out the middle of a long path, as into a linked list.
func fieldName(path []string) string {
	const shown = 4 // at each end
	if len(path) <= 2*shown {
		return strings.Join(path, ".")
	}
	return strings.Join(path[:shown], ".") + "..." + strings.Join(path[len(path)-shown:], ".")
}

func (d *Decoder) takeDefault() bool {
	return d.Rest != "" && d.Rest[0] == 'd' && d.Take("default")
}

// value reports whether the text fits. If not, it has left into as it was, and the scanner anywhere.
func (d *Decoder) value(c *Codec, into reflect.Value) bool {
	if c.style == asItem {
		return d.item(into)
	}
	if c.style != byKind && strings.HasPrefix(d.Rest, `"`) {
		return d.styled(c, into)
	}
	switch c.kind {
	case reflect.Bool:
		b, err := strconv.ParseBool(d.Next())
		return store(err == nil, into, reflect.Value.SetBool, b)
	case reflect.Int, reflect.Int8, reflect.Int16, reflect.Int32, reflect.Int64:
		n, err := strconv.ParseInt(d.Next(), 10, 64)
		return store(err == nil && !into.OverflowInt(n), into, reflect.Value.SetInt, n)
	case reflect.Uint, reflect.Uint8, reflect.Uint16, reflect.Uint32, reflect.Uint64, reflect.Uintptr:
		n, err := strconv.ParseUint(d.Next(), 10, 64)
		return store(err == nil && !into.OverflowUint(n), into, reflect.Value.SetUint, n)
	case reflect.Float32:
		f, err := strconv.ParseFloat(d.Next(), 32)
		return store(err == nil, into, reflect.Value.SetFloat, f)
	case reflect.Float64:
		f, err := strconv.ParseFloat(d.Next(), 64)
		return store(err == nil, into, reflect.Value.SetFloat, f)
	case reflect.Complex64, reflect.Complex128:
		z, err := strconv.ParseComplex(d.Next(), 128)
		return store(err == nil, into, reflect.Value.SetComplex, z)
	case reflect.String:
		text, ok := d.Quoted()
		return store(ok, into, reflect.Value.SetString, d.intern(text))
	case reflect.Struct:
		return c.style == byKind && d.fields(c, into)
	}
	return d.nested(c, into)
}

// intern returns a copy of a text, which would otherwise keep the whole save alive. Equal ones mostly share one.
func (d *Decoder) intern(text string) string {
	if text == "" {
		return ""
	}
	hash := len(text)*7 + int(text[0])*3 + int(text[len(text)-1])
	known := &d.recent[hash%len(d.recent)]
	if *known != text {
		*known = strings.Clone(text)
	}
	return *known
}

// store sets a value if it fits, and reports whether it does.
func store[T any](fits bool, into reflect.Value, set func(reflect.Value, T), value T) bool {
	if fits {
		set(into, value)
	}
	return fits
}

func (d *Decoder) item(into reflect.Value) bool {
	if d.Take("nil") {
		into.SetZero()
		return true
	}
	if !d.takeByte('#') {
		return false
	}
	number, err := strconv.ParseInt(d.Next(), 10, 64)
	return err == nil && d.SetItem(into, number)
}

func (d *Decoder) styled(c *Codec, into reflect.Value) bool {
	text, ok := d.Quoted()
	switch {
	case !ok:
		return false
	case c.style == asDuration:
		duration, err := time.ParseDuration(text)
		return store(err == nil, into, reflect.Value.SetInt, int64(duration))
	case c.style == asWord:
		index := slices.Index(c.words, text)
		return store(index >= 0, into, reflect.Value.Set, reflect.ValueOf(index).Convert(c.goType))
	}
	fresh := reflect.New(c.goType)
	err := fresh.Interface().(encoding.TextUnmarshaler).UnmarshalText([]byte(text))
	return store(err == nil, into, reflect.Value.Set, fresh.Elem())
}

func (d *Decoder) fields(c *Codec, into reflect.Value) bool {
	if !d.takeByte('{') {
		return false
	}
	for next := 0; d.more('}'); {
		index := d.takeLabel(c, next)
		if index < 0 {
			d.skipField()
			continue
		}
		f := &c.fields[index]
		d.path = append(d.path, f.name)
		d.valueOrLoss(f.codec, deep.Field(into, f.index))
		d.path = d.path[:len(d.path)-1]
		next = index + 1
	}
	return true
}

// takeLabel returns the index of the field that is named next, or -1. It tries the likely one first.
func (d *Decoder) takeLabel(c *Codec, likely int) int {
	for i := range c.fields {
		index := likely + i
		if index >= len(c.fields) {
			index -= len(c.fields)
		}
		if label := c.fields[index].label; d.Rest[0] == label[0] && d.Take(label) {
			return index
		}
	}
	return -1
}

func (d *Decoder) skipField() {
	name := d.Next()
	if !d.takeByte(':') {
		d.fail()
	}
	name = fieldName(append(d.path, name))
	d.Losses = append(d.Losses, Loss{Field: name, Text: d.Next(), Unknown: true})
}

func (d *Decoder) nested(c *Codec, into reflect.Value) bool {
	if c.kind != reflect.Array && d.Take("nil") {
		into.SetZero()
		return true
	}
	if d.depth >= maxDepth {
		d.failTooDeep()
		return false
	}
	d.depth++
	defer func() { d.depth-- }()
	switch c.kind {
	case reflect.Slice, reflect.Array:
		return d.takeByte('[') && d.elements(c, into)
	case reflect.Map:
		return d.takeByte('[') && d.entries(c, into)
	case reflect.Pointer:
		return d.takeByte('&') && d.pointer(c, into)
	case reflect.Interface:
		return d.dynamic(into)
	}
	return false
}

// elements reads into a spare value, so that a list which does not fit leaves the field as it was.
func (d *Decoder) elements(c *Codec, into reflect.Value) bool {
	fresh := c.spare
	c.spare = reflect.Value{}
	if !fresh.IsValid() {
		fresh = reflect.New(c.goType).Elem()
	}
	fresh.SetZero()
	if c.kind == reflect.Array {
		fresh.Set(into)
	}
	count := 0
	for ; d.more(']'); count++ {
		if c.kind == reflect.Slice {
			if count == fresh.Cap() {
				fresh.Grow(max(count, 4))
			}
			fresh.SetLen(count + 1)
		}
		if count >= fresh.Len() || !d.value(c.elem, fresh.Index(count)) {
			return false
		}
	}
	if count == 0 && c.kind == reflect.Slice {
		fresh.Set(reflect.MakeSlice(c.goType, 0, 0))
	}
	into.Set(fresh)
	c.spare = fresh
	return true
}

func (d *Decoder) entries(c *Codec, into reflect.Value) bool {
	fresh := reflect.MakeMap(c.goType)
	for d.more(']') {
		key := reflect.New(c.key.goType).Elem()
		value := reflect.New(c.elem.goType).Elem()
		if !d.value(c.key, key) || !d.takeByte(':') || !d.value(c.elem, value) {
			return false
		}
		fresh.SetMapIndex(key, value)
	}
	into.Set(fresh)
	return true
}

// pointer reads "1=value", which defines a pointer, or "1", which repeats it.
func (d *Decoder) pointer(c *Codec, into reflect.Value) bool {
	rest := strings.TrimLeft(d.Rest, "0123456789")
	number := d.Rest[:len(d.Rest)-len(rest)]
	d.Rest = rest
	if !d.takeByte('=') {
		known, found := d.pointers[number]
		return store(found && known.Type().AssignableTo(c.goType), into, reflect.Value.Set, known)
	}
	if d.pointers == nil {
		d.pointers = map[string]reflect.Value{}
	}
	fresh := reflect.New(c.elem.goType)
	d.pointers[number] = fresh
	if !d.value(c.elem, fresh.Elem()) {
		delete(d.pointers, number)
		return false
	}
	into.Set(fresh)
	return true
}

// dynamic reads "Type=value" into an interface.
func (d *Decoder) dynamic(into reflect.Value) bool {
	const longestName = 16
	name, _, _ := strings.Cut(d.Rest[:min(len(d.Rest), longestName)], "=")
	t := dynamicTypes[name]
	if name == "Item" {
		t = d.Codecs.item
	}
	if t == nil || !t.AssignableTo(into.Type()) || !d.Take(name+"=") {
		return false
	}
	fresh := reflect.New(t).Elem()
	return store(d.value(d.Codecs.For(t), fresh), into, reflect.Value.Set, fresh)
}
