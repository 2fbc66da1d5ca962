package cli

import (
	"errors"
	"fmt"
	"strconv"

	"github.com/cfgtool/cfgtool/resolver"
)

// An itemFormat says how an item of one type is printed.
type itemFormat[T any] struct {
	appendText, appendJSON func([]byte, T) []byte
}

var (
	stringFormat = itemFormat[string]{appendString, appendJSONString}
	intFormat    = itemFormat[int64]{appendInt, appendInt}
	floatFormat  = itemFormat[float64]{appendFloat, appendJSONNumber}
	boolFormat   = itemFormat[bool]{strconv.AppendBool, strconv.AppendBool}
	vectorFormat = itemFormat[resolver.Vector]{appendVector, appendJSONVector}
)

func appendString(out []byte, text string) []byte { return append(out, text...) }
func appendInt(out []byte, n int64) []byte        { return strconv.AppendInt(out, n, 10) }
func appendFloat(out []byte, f float64) []byte    { return strconv.AppendFloat(out, f, 'g', -1, 64) }

func appendVector(out []byte, v resolver.Vector) []byte {
	return fmt.Appendf(out, "(%g, %g, %g)", v.X, v.Y, v.Z)
}

func appendJSONVector(out []byte, v resolver.Vector) []byte {
	return appendJSONArray(out, []float64{v.X, v.Y, v.Z}, appendJSONNumber)
}

// printTyped prints a value as the type that --as names.
func (r *resolveRun) printTyped(v resolver.Value) {
	switch r.as.value {
	case "string":
		printItems(r, v, r.readString, stringFormat)
	case "int":
		printItems(r, v, resolver.Value.Int, intFormat)
	case "float":
		printItems(r, v, resolver.Value.Float, floatFormat)
	case "bool":
		printItems(r, v, resolver.Value.Bool, boolFormat)
	case "vector":
		printItems(r, v, resolver.Value.Vector, vectorFormat)
	case "color":
		printItems(r, v, readColor, vectorFormat)
	}
}

// readString returns the text of a % value that cannot be computed, as orx does, and reports it.
func (r *resolveRun) readString(item resolver.Value) (string, error) {
	text, err := item.String()
	if errors.Is(err, resolver.ErrUncomputed) && !errors.Is(err, resolver.ErrLimit) {
		r.report(resolver.Diagnose(err))
		return text, nil
	}
	return text, err
}

func readColor(item resolver.Value) (resolver.Vector, error) {
	color, err := item.Color()
	return resolver.Vector{X: color.R, Y: color.G, Z: color.B}, err
}

// printItems prints every item of a value, or nothing if one cannot be read.
func printItems[T any](r *resolveRun, v resolver.Value, read func(resolver.Value) (T, error), format itemFormat[T]) {
	asJSON := r.format.value == "json"
	items, err := resolver.List(v, func(item resolver.Value) (T, error) {
		result, err := read(item)
		if err != nil {
			r.report(resolver.Diagnose(err))
		} else if asJSON {
			r.checkUTF8(string(format.appendText(nil, result)), item.Place)
		}
		return result, err
	})
	switch {
	case !resolver.Usable(err):
		r.status = statusFindings
	case asJSON:
		r.printLine(appendJSONArray(nil, items, format.appendJSON))
	default:
		for _, item := range items {
			r.printLine(format.appendText(nil, item))
		}
	}
}
