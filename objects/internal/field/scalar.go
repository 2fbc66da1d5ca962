package field

import (
	"encoding"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/internal/suggest"
	"github.com/cfgtool/cfgtool/objects/internal/fault"
	"github.com/cfgtool/cfgtool/resolver"
	"github.com/cfgtool/cfgtool/resolver/value"
)

// scalar fills a value that has no parts from one item that is no command.
func (d *decoder) scalar(shape *Shape, item resolver.Value, into reflect.Value) error {
	switch shape.Kind {
	case Int, Uint, Float, Duration, Vector:
		if item.IsRange() || shape.Kind == Vector && shape.IsInteger() {
			return d.number(shape, -1, item, into)
		}
	case Range:
		return d.keepRange(shape, item, into)
	case Color:
		return d.color(shape, item, into)
	case Enum:
		return readWord(shape, item, into)
	case SectionName:
		return d.sectionName(item, into)
	case Item:
		return d.reference(item, into)
	}
	if d.Probe != nil && shape.hasPointers() {
		d.madePointer = true
	}
	return item.Decode(into.Addr().Interface())
}

// number draws a number, a duration or a vector. With an axis, the item is a vector and into takes that component.
func (d *decoder) number(shape *Shape, axis int, item resolver.Value, into reflect.Value) error {
	if shape.IsInteger() {
		d.noteIntegerSource()
	}
	parsed, err := d.checkedRange(shape, axis, item, d.isIntegerSource(), into)
	if err != nil {
		return err
	}
	parsed.drawInto(d.Cursor.Random(), shape, axis, into)
	return nil
}

// checkedRange parses an item, and fails unless the shape can hold each draw. It overwrites scratch.
func (r *Reader) checkedRange(
	shape *Shape, axis int, item resolver.Value, whole bool, scratch reflect.Value,
) (*parsedRange, error) {
	written := shape
	if axis >= 0 {
		written = &Shape{Kind: Vector, Elem: shape}
	}
	parsed, err := r.parseRange(item, written, whole)
	if err != nil {
		return nil, err
	}
	return parsed, parsed.check(shape, axis, scratch)
}

func (p *parsedRange) drawInto(random *value.Random, shape *Shape, axis int, into reflect.Value) {
	drawn := p.draw(random)
	if axis >= 0 {
		drawn = drawn.axis(axis)
	}
	drawn.store(shape, into)
}

func (d *decoder) keepRange(shape *Shape, item resolver.Value, into reflect.Value) error {
	parsed, err := d.parseRange(item, shape.Elem, false)
	if err != nil {
		return err
	}
	for i, bound := range parsed.bounds() {
		if err := bound.checkedStore(shape.Elem, into.Field(i)); err != nil {
			return err
		}
	}
	return nil
}

func readWord(shape *Shape, item resolver.Value, into reflect.Value) error {
	text, _ := item.String()
	index := slices.Index(shape.Words, text)
	if index < 0 {
		index = slices.IndexFunc(shape.Words, func(word string) bool { return strings.EqualFold(word, text) })
	}
	switch {
	case index < 0:
		advice := suggest.Of(shape.Words).Nearest(text).Advice()
		return wrongType{fmt.Sprintf("%s is not one of %s%s", ast.Quote(text), strings.Join(shape.Words, ", "), advice)}
	case unmarshals(shape.Type):
		unmarshaler := into.Addr().Interface().(encoding.TextUnmarshaler)
		return unmarshaler.UnmarshalText([]byte(shape.Words[index]))
	case into.CanInt():
		into.SetInt(int64(index))
	case into.CanUint():
		into.SetUint(uint64(index))
	default:
		into.SetString(shape.Words[index])
	}
	return nil
}

func (d *decoder) sectionName(item resolver.Value, into reflect.Value) error {
	name, _ := item.String()
	if name != "" && !d.Exists(name) {
		return d.Sections.Missing(name)
	}
	into.SetString(name)
	return nil
}

// reference finds an item by its path. That counts as a draw, since the path may lead elsewhere later.
func (d *decoder) reference(item resolver.Value, into reflect.Value) error {
	path, _ := item.String()
	into.SetZero()
	if path == "" {
		return nil
	}
	d.NamedItem = true
	d.Drew = true
	if d.Locate == nil {
		return nil
	}
	target, found := d.Locate(path)
	if !found {
		return fault.New(fault.ErrMissing, "there is no item at %s", ast.Quote(path))
	}
	into.Set(target)
	return nil
}
