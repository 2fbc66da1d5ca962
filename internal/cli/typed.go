package cli

import (
	"errors"
	"strconv"

	"github.com/cfgtool/cfgtool/resolver"
)

// forms says how an item is printed bare, and in JSON.
type forms[T any] struct{ bare, json func([]byte, T) []byte }

func appendText(out []byte, text string) []byte { return append(out, text...) }
func appendInt(out []byte, n int64) []byte      { return strconv.AppendInt(out, n, 10) }
func appendFloat(out []byte, f float64) []byte  { return strconv.AppendFloat(out, f, 'g', -1, 64) }

var (
	textForms   = forms[string]{appendText, appendString}
	vectorForms = forms[resolver.Vector]{
		func(out []byte, v resolver.Vector) []byte {
			start := len(out)
			out = appendArray(out, []float64{v.X, v.Y, v.Z}, appendFloat)
			out[start], out[len(out)-1] = '(', ')'
			return out
		},
		func(out []byte, v resolver.Vector) []byte {
			return appendArray(out, []float64{v.X, v.Y, v.Z}, appendNumber)
		},
	}
)

func (r *resolveRun) printTyped(v resolver.Value) {
	switch r.as.word {
	case "string":
		printItems(r, v, func(item resolver.Value) (string, error) {
			text, err := item.String()
			if errors.Is(err, resolver.ErrUncomputed) && !errors.Is(err, resolver.ErrLimit) { // orx keeps the text
				r.report(resolver.Diagnose(err))
				return text, nil
			}
			return text, err
		}, textForms)
	case "int":
		printItems(r, v, resolver.Value.Int, forms[int64]{appendInt, appendInt})
	case "float":
		printItems(r, v, resolver.Value.Float, forms[float64]{appendFloat, appendNumber})
	case "bool":
		printItems(r, v, resolver.Value.Bool, forms[bool]{strconv.AppendBool, strconv.AppendBool})
	case "vector":
		printItems(r, v, resolver.Value.Vector, vectorForms)
	case "color":
		printItems(r, v, func(item resolver.Value) (resolver.Vector, error) {
			c, err := item.Color()
			return resolver.Vector{X: c.R, Y: c.G, Z: c.B}, err
		}, vectorForms)
	}
}

// printItems prints every item of a value, or nothing if one cannot be read.
func printItems[T any](r *resolveRun, v resolver.Value, read func(resolver.Value) (T, error), as forms[T]) {
	items, err := resolver.List(v, func(item resolver.Value) (T, error) {
		result, err := read(item)
		if err != nil {
			r.report(resolver.Diagnose(err))
		} else if r.format.word == "json" {
			r.checkUTF8(string(as.bare(nil, result)), item.Place)
		}
		return result, err
	})
	switch {
	case !resolver.Usable(err):
		r.status = statusFindings
	case r.format.word == "json":
		r.out.Write(append(appendArray(nil, items, as.json), '\n'))
	default:
		for _, item := range items {
			r.out.Write(append(as.bare(nil, item), '\n'))
		}
	}
}
