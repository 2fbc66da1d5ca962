package field

import (
	"fmt"
	"image/color"
	"math"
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
		if item.IsRange() || shape.Kind == Vector && shape.IsWhole() {
			return d.number(shape, -1, item, into)
		}
	case Range:
		return d.keepRange(shape, item, into)
	case Color:
		return d.color(shape, item, into)
	case Enum:
		return word(shape, item, into)
	case SectionName:
		return d.sectionName(item, into)
	case Item:
		return d.reference(item, into)
	}
	d.pointers = d.pointers || d.Probe != nil && shape.hasPointers()
	return item.Decode(into.Addr().Interface())
}

// number draws a number, a duration or a vector. With an axis, the item is a vector and into takes that component.
func (d *decoder) number(shape *Shape, axis int, item resolver.Value, into reflect.Value) error {
	if shape.IsWhole() {
		d.noteWhole()
	}
	sp, err := d.checkedSpread(shape, axis, item, slices.Contains(d.Whole, d.source.stream), into)
	if err != nil {
		return err
	}
	sp.drawInto(d.Cursor.Random(), shape, axis, into)
	return nil
}

func (r *Reader) checkedSpread(
	shape *Shape, axis int, item resolver.Value, whole bool, scratch reflect.Value,
) (*spread, error) {
	written := shape
	if axis >= 0 {
		written = &Shape{Kind: Vector, Elem: shape}
	}
	sp, err := r.spreadOf(item, written, whole)
	if err != nil {
		return nil, err
	}
	return sp, sp.check(shape, axis, scratch)
}

func (sp *spread) drawInto(random *value.Random, shape *Shape, axis int, into reflect.Value) {
	drawn := sp.draw(random)
	if axis >= 0 {
		drawn = drawn.axis(axis)
	}
	drawn.store(shape, into)
}

func (d *decoder) keepRange(shape *Shape, item resolver.Value, into reflect.Value) error {
	sp, err := d.spreadOf(item, shape.Elem, false)
	if err != nil {
		return err
	}
	for i, bound := range sp.bounds() {
		if err := bound.checkedStore(shape.Elem, into.Field(i)); err != nil {
			return err
		}
	}
	return nil
}

func word(shape *Shape, item resolver.Value, into reflect.Value) error {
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
		return into.Addr().Interface().(interface{ UnmarshalText([]byte) error }).UnmarshalText([]byte(shape.Words[index]))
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
	d.References, d.Drew = true, true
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

const opaque = 255

// color reads what the resolver does, and also (r, g, b, a) for a type that has an alpha.
func (d *decoder) color(shape *Shape, item resolver.Value, into reflect.Value) error {
	bounds, alphas := cutAlphas(item.Raw())
	for _, bound := range bounds {
		if !isBracketed(bound) {
			d.Look("Color", strings.TrimSpace(bound)) // the plan depends on the colours that it names
		}
	}
	if alphas == nil || shape.Type == reflect.TypeFor[resolver.Color]() {
		return item.Decode(into.Addr().Interface())
	}
	var c color.NRGBA
	err := d.withText(strings.Join(bounds, "~"), true, func(v resolver.Value) error { return v.Decode(&c) })
	if err != nil {
		return err
	}
	alpha := value.Range[float64]{Low: alphas[0], High: alphas[len(alphas)-1], Random: len(alphas) > 1}
	if !(min(alpha.Low, alpha.High) >= 0 && max(alpha.Low, alpha.High) <= opaque) {
		return typeError("the alpha of %s is not from 0 to 255", item.Raw())
	}
	c.A = uint8(math.Round(d.Cursor.Random().Float(alpha)))
	if shape.Type == reflect.TypeFor[color.RGBA]() {
		into.Set(reflect.ValueOf(color.RGBAModel.Convert(c)))
	} else {
		into.Set(reflect.ValueOf(c))
	}
	return nil
}

// cutAlphas splits a colour or a range of them into bounds without a fourth number, and those numbers.
// Alphas is nil if no bound has one.
func cutAlphas(text string) (bounds []string, alphas []float64) {
	found := false
	for bound := range strings.SplitSeq(text, "~") {
		alpha := float64(opaque)
		if strings.Count(bound, ",") == 3 {
			comma := strings.LastIndexByte(bound, ',')
			if number, rest, isNumber := value.Float(bound[comma+1:]); isNumber {
				bound, alpha, found = bound[:comma]+rest, number, true
			}
		}
		bounds, alphas = append(bounds, bound), append(alphas, alpha)
	}
	if !found {
		return bounds, nil
	}
	return bounds, alphas
}
