package field

import (
	"fmt"
	"reflect"
	"strconv"
	"strings"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/objects/internal/fault"
	"github.com/cfgtool/cfgtool/resolver"
)

// maxSections bounds the sections that one component reads, since lists of nested sections can double at each level.
const maxSections = 100_000

// A decoder fills one component. It fills every field that it can, and keeps an error for each of the others.
type decoder struct {
	*Session
	skip  Paths
	drawn []string
	errs  []*ast.DiagnosticError

	madePointer bool // it has made a pointer

	open     []nestedSection
	probed   map[nestedSection]bool
	sections int
	item     int // the index of the list's item that is being read
}

// A nestedSection is a section that fills a struct or a map.
type nestedSection struct {
	section string
	shape   *Shape
}

// field fills a field of the struct in owner.
func (d *decoder) field(f *Field, from source, owner reflect.Value, path string) {
	path = join(path, f.Path)
	if d.skips(f.Shape, path) {
		return
	}
	if !from.IsSet() {
		if f.Required {
			d.fail(f.label, from.Lookup, resolver.ErrNotFound)
		}
		return
	}
	into := owner.FieldByIndex(f.index)
	err := d.withSource(from.Lookup, func() error { return d.read(f.Shape, from.axis, from.Value, into, path) })
	switch {
	case err == nil:
	case from.axis >= 0:
		d.fail("X or Y", from.Lookup, err) // It is one mistake, whichever of them finds it.
	default:
		d.fail(f.label, from.Lookup, err)
	}
}

// read fills a field from a value, or with an axis from that component of a vector.
func (d *decoder) read(shape *Shape, axis int, v resolver.Value, into reflect.Value, path string) error {
	if axis < 0 {
		return d.value(shape, v, into, path)
	}
	return d.leaf(v, path, func(item resolver.Value) error { return d.number(shape, axis, item, into) })
}

func (d *decoder) skips(shape *Shape, path string) bool {
	return d.skip.covers(path) || !shape.hasParts() && d.skip.hasBelow(path)
}

func (d *decoder) fail(label string, lookup *Lookup, err error) {
	if d.sections > maxSections+1 { // The limit has been reported once already.
		return
	}
	failure := fault.About(err, d.Place(lookup), lookup.Name()+", for the field "+label)
	if lookup.IsLeftToHeirs {
		failure = fault.WithCause(failure, resolver.ErrNotFound)
	}
	last := len(d.errs) - 1
	if last < 0 || d.errs[last].Error() != failure.Error() {
		d.errs = append(d.errs, failure)
	}
}

func (d *decoder) value(shape *Shape, v resolver.Value, into reflect.Value, path string) error {
	if shape.Fallback != nil && !v.IsCommand() && !isBracketed(v.Raw()) {
		shape = shape.Fallback
	}
	switch {
	case shape.isContainer() && isBlank(v):
		into.SetZero()
		return nil
	case shape.Kind == Pointer:
		return d.pointer(shape, v, into, path)
	case shape.Kind == List:
		into.Set(reflect.MakeSlice(shape.Type, v.Len(), v.Len()))
		return d.elements(shape, v, into, path)
	case shape.Kind == Array && v.Len() != into.Len():
		return wrongType{fmt.Sprintf("it takes a list of %d items, and has %d", into.Len(), v.Len())}
	case shape.Kind == Array:
		return d.elements(shape, v, into, path)
	case shape.Kind == Struct || shape.Kind == Map:
		return d.section(shape, v, into, path)
	}
	return d.leaf(v, path, func(item resolver.Value) error { return d.scalar(shape, item, into) })
}

func isBracketed(text string) bool {
	text = strings.TrimSpace(text)
	return strings.HasPrefix(text, "(") || strings.HasPrefix(text, "{")
}

// leaf reads one item of a value, and notes the path if the result was drawn.
func (d *decoder) leaf(v resolver.Value, path string, read func(item resolver.Value) error) error {
	drew := d.Drew
	d.Drew = false
	err := d.pick(v, func(item resolver.Value, partial error) error {
		if partial != nil {
			return partial
		}
		return read(item)
	})
	if d.Drew {
		d.drawn = append(d.drawn, path)
	}
	d.Drew = d.Drew || drew
	return err
}

func (d *decoder) pointer(shape *Shape, v resolver.Value, into reflect.Value, path string) error {
	// What the field points to now may be a default that others share, so it is copied.
	// A type with UnmarshalText starts from zero instead, since that may write into what a copy still shares.
	fresh := reflect.New(shape.Elem.Type)
	if !into.IsNil() && shape.Elem.Kind != Text {
		fresh.Elem().Set(into.Elem())
	}
	into.Set(fresh)
	d.madePointer = true
	return d.value(shape.Elem, v, fresh.Elem(), path)
}

func (d *decoder) elements(shape *Shape, v resolver.Value, into reflect.Value, path string) error {
	defer func(outer int) { d.item = outer }(d.item)
	for i := range v.Len() {
		inner := path // A list of plain values is drawn, written and refreshed as a whole.
		if shape.hasSections() {
			inner = join(path, strconv.Itoa(i))
		}
		if d.skip.covers(inner) {
			continue
		}
		d.item = i
		if err := d.value(shape.Elem, v.Item(i), into.Index(i), inner); err != nil {
			return err
		}
	}
	return nil
}
