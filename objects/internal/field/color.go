package field

import (
	"image/color"
	"math"
	"reflect"
	"strings"

	"github.com/cfgtool/cfgtool/resolver"
	"github.com/cfgtool/cfgtool/resolver/value"
)

const opaque = 255

// color reads what the resolver does, and also (r, g, b, a) for a type that has an alpha.
func (d *decoder) color(shape *Shape, item resolver.Value, into reflect.Value) error {
	bounds, alphas := cutAlphas(item.Raw())
	for _, bound := range bounds {
		if !isBracketed(bound) {
			d.LookUp("Color", strings.TrimSpace(bound)) // The plan depends on the colours that it names.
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
	isInRange := min(alpha.Low, alpha.High) >= 0 && max(alpha.Low, alpha.High) <= opaque
	if !isInRange {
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
				bound = bound[:comma] + rest
				alpha = number
				found = true
			}
		}
		bounds = append(bounds, bound)
		alphas = append(alphas, alpha)
	}
	if !found {
		return bounds, nil
	}
	return bounds, alphas
}
