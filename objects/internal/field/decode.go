package field

import (
	"fmt"
	"reflect"
	"slices"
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

	pointers bool // it has made a pointer

	open     []nested
	probed   map[nested]bool
	sections int
	item     int // the index of the list's item that is being read
}

type nested struct {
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
	err := d.within(from.Lookup, func() error { return d.read(f.Shape, from.axis, from.Value, into, path) })
	switch {
	case err == nil:
	case from.axis >= 0:
		d.fail("X or Y", from.Lookup, err) // one mistake, whichever of them finds it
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
	return d.skip.covers(path) || shape.Kind < Struct && d.skip.hasBelow(path)
}

func (d *decoder) fail(label string, l *Lookup, err error) {
	if d.sections > maxSections+1 {
		return
	}
	failure := fault.About(err, d.Place(l), l.Name()+", for the field "+label)
	if l.Forwards {
		failure = fault.WithCause(failure, resolver.ErrNotFound)
	}
	if last := len(d.errs) - 1; last < 0 || d.errs[last].Error() != failure.Error() {
		d.errs = append(d.errs, failure)
	}
}

func (d *decoder) value(shape *Shape, v resolver.Value, into reflect.Value, path string) error {
	if shape.Otherwise != nil && !v.IsCommand() && !isBracketed(v.Raw()) {
		shape = shape.Otherwise
	}
	switch {
	case shape.Kind > Struct && isBlank(v):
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
	// What the field points to now may be a default that others share. UnmarshalText may write even into a copy's parts.
	fresh := reflect.New(shape.Elem.Type)
	if !into.IsNil() && shape.Elem.Kind != Text {
		fresh.Elem().Set(into.Elem())
	}
	into.Set(fresh)
	d.pointers = true
	return d.value(shape.Elem, v, fresh.Elem(), path)
}

func (d *decoder) elements(shape *Shape, v resolver.Value, into reflect.Value, path string) error {
	defer func(outer int) { d.item = outer }(d.item)
	for i := range v.Len() {
		inner := path // a list of plain values is drawn, written and refreshed as a whole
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

// section fills a struct or a map from the section that a value names.
func (d *decoder) section(shape *Shape, v resolver.Value, into reflect.Value, path string) error {
	var names []string // a probe gets each that can be drawn
	err := d.leaf(v, path, func(item resolver.Value) error {
		name, _ := item.String()
		if name == "" {
			return nil
		}
		names = append(names, name)
		return d.checkNested(nested{name, shape})
	})
	if err != nil {
		return err
	}
	outerScope, outerItem := d.scope, d.item
	d.scope, d.item = mix(d.scope^d.source.stream+uint64(d.item)), 0
	for _, name := range names {
		d.fillNested(nested{name, shape}, into, path)
	}
	d.scope, d.item = outerScope, outerItem
	return nil
}

// mix scrambles a number, as the last step of SplitMix64 does.
func mix(n uint64) uint64 {
	n = (n ^ n>>30) * 0xbf58476d1ce4e5b9
	n = (n ^ n>>27) * 0x94d049bb133111eb
	return n ^ n>>31
}

func (d *decoder) checkNested(n nested) error {
	d.sections++
	switch {
	case !d.Exists(n.section) || !d.Cursor.Section(n.section).Declared():
		return fault.From(wrongType{d.Sections.Missing(n.section).Error()})
	case d.sections > maxSections:
		return fmt.Errorf("%w: one struct may hold %d sections", fault.ErrLimit, maxSections)
	case slices.Contains(d.open, n) && (d.Probe == nil || len(d.drawn) == 0): // a draw may end it in time
		return fmt.Errorf("%w: %s contains itself", fault.ErrCycle, ast.Quote(n.section))
	case len(d.open) > resolver.MaxChain:
		return fmt.Errorf("%w: structs may be %d deep", fault.ErrLimit, resolver.MaxChain)
	}
	return nil
}

func (d *decoder) fillNested(n nested, into reflect.Value, path string) {
	if d.Probe != nil {
		if d.probed[n] {
			return
		}
		d.probed[n] = true
	}
	d.open = append(d.open, n)
	if n.shape.Kind == Map {
		d.entries(n, into, path)
	}
	for i := range n.shape.Fields {
		f := &n.shape.Fields[i]
		d.field(f, source{d.Look(n.section, f.Key), -1}, into, path)
	}
	d.open = d.open[:len(d.open)-1]
}

// entries makes a map of a section's keys. A blank one is left out, so that an heir can drop an entry.
func (d *decoder) entries(n nested, into reflect.Value, path string) {
	shape := n.shape
	into.Set(reflect.MakeMap(shape.Type))
	for _, name := range d.keys(n.section) {
		l := d.Look(n.section, name)
		if l.IsBlank() || !l.IsSet() {
			continue
		}
		key, element := reflect.New(shape.Key.Type).Elem(), reflect.New(shape.Elem.Type).Elem()
		err := d.within(l, func() error {
			err := d.withText(name, false, func(text resolver.Value) error { return d.scalar(shape.Key, text, key) })
			if inner := entryPath(path, key); err == nil && !d.skip.covers(inner) {
				err = d.value(shape.Elem, l.Value, element, inner)
				into.SetMapIndex(key, element)
			}
			return err
		})
		if err != nil {
			d.fail(path, l, err)
		}
	}
}

func entryPath(path string, key reflect.Value) string { return join(path, fmt.Sprint(key)) }
