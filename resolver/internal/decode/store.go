package decode

import (
	"image/color"
	"reflect"

	"github.com/cfgtool/cfgtool/resolver/value"
)

func storeColor(into reflect.Value, c value.Color) {
	result := reflect.ValueOf(c)
	if !result.Type().AssignableTo(into.Type()) {
		result = reflect.ValueOf(color.RGBAModel.Convert(c)).Convert(into.Type()) // NRGBA is the same, when opaque
	}
	into.Set(result)
}

func storeInt(into reflect.Value, n int64) (fits bool) {
	if into.OverflowInt(n) {
		return false
	}
	into.SetInt(n)
	return true
}

func storeUint(into reflect.Value, n uint64) (fits bool) {
	if into.OverflowUint(n) {
		return false
	}
	into.SetUint(n)
	return true
}

func storeFloat(into reflect.Value, f float64) (fits bool) {
	if into.OverflowFloat(f) {
		return false
	}
	into.SetFloat(f)
	return true
}

func storeVector(into reflect.Value, v value.Vector) (fits bool) {
	component, count := reflect.Value.Field, reflect.Value.NumField
	if into.Kind() == reflect.Array {
		component, count = reflect.Value.Index, reflect.Value.Len
	}
	components := []float64{v.X, v.Y, v.Z}
	for i, f := range components[:count(into)] {
		if !storeFloat(component(into, i), f) {
			return false
		}
	}
	return true
}
