package objects

import (
	"reflect"
	"slices"
)

// holds reports whether a type, or an exported field or an element in it, is of one of the kinds.
func holds(t reflect.Type, kinds ...reflect.Kind) bool {
	switch t.Kind() {
	case reflect.Array:
		return holds(t.Elem(), kinds...)
	case reflect.Struct:
		for f := range t.Fields() {
			if (f.IsExported() || f.Anonymous) && holds(f.Type, kinds...) {
				return true
			}
		}
	}
	return slices.Contains(kinds, t.Kind())
}

// detached returns a value with slices and maps of its own, so that a write to one of their
// elements changes neither another item nor the history. What a pointer points to stays shared.
func detached[T any](value T) T {
	detach(reflect.ValueOf(&value).Elem())
	return value
}

func detach(v reflect.Value) {
	switch kind := v.Kind(); {
	case kind == reflect.Struct:
		for i := range v.NumField() {
			detach(v.Field(i))
		}
	case !v.CanSet():
	case kind == reflect.Array:
		detachElements(v)
	case kind == reflect.Slice && !v.IsNil():
		v.Set(reflect.AppendSlice(reflect.MakeSlice(v.Type(), 0, v.Len()), v))
		detachElements(v)
	case kind == reflect.Map && !v.IsNil():
		own, element := reflect.MakeMapWithSize(v.Type(), v.Len()), reflect.New(v.Type().Elem()).Elem()
		for key, shared := range v.Seq2() {
			element.Set(shared)
			detach(element)
			own.SetMapIndex(key, element)
		}
		v.Set(own)
	}
}

func detachElements(v reflect.Value) {
	if holds(v.Type().Elem(), reflect.Slice, reflect.Map) {
		for i := range v.Len() {
			detach(v.Index(i))
		}
	}
}
