package deep

import (
	"bytes"
	"math"
	"reflect"
	"unsafe"
)

// Equal reports whether two values of one type have the same contents, also behind their pointers.
// Unlike reflect.DeepEqual, it takes a NaN and a function to equal themselves, and an empty slice to equal nil.
func Equal(a, b reflect.Value) bool { return (&comparison{followsPointers: true}).equal(a, b) }

// Identical is [Equal], but two pointers must be the same pointer.
func Identical(a, b reflect.Value) bool { return new(comparison).equal(a, b) }

// IdenticalSlices is [Identical] for each pair of elements. It is as quick as a copy where their bytes are the same.
func IdenticalSlices[T any](a, b []T) bool {
	if bytes.Equal(bytesOf(a), bytesOf(b)) {
		return true
	}
	for i := range a {
		sameBytes := bytes.Equal(bytesOf(a[i:i+1]), bytesOf(b[i:i+1]))
		if !sameBytes && !Identical(reflect.ValueOf(&a[i]).Elem(), reflect.ValueOf(&b[i]).Elem()) {
			return false
		}
	}
	return true
}

func bytesOf[T any](values []T) []byte {
	first := unsafe.SliceData(values)
	return unsafe.Slice((*byte)(unsafe.Pointer(first)), uintptr(len(values))*unsafe.Sizeof(*first))
}

type comparison struct {
	followsPointers bool
	followed        map[[2]unsafe.Pointer]bool // so that a ring of pointers ends
}

func (c *comparison) equal(a, b reflect.Value) bool {
	switch a.Kind() {
	case reflect.Float32, reflect.Float64:
		return math.Float64bits(a.Float()) == math.Float64bits(b.Float())
	case reflect.Struct:
		return c.all(a, b, a.NumField(), reflect.Value.Field)
	case reflect.Array, reflect.Slice:
		return a.Len() == b.Len() && c.all(a, b, a.Len(), reflect.Value.Index)
	case reflect.Map:
		return c.equalMaps(a, b)
	case reflect.Func:
		return a.UnsafePointer() == b.UnsafePointer()
	case reflect.Pointer:
		return c.equalPointers(a, b)
	case reflect.Interface:
		if a.IsNil() || b.IsNil() {
			return a.IsNil() == b.IsNil()
		}
		return a.Elem().Type() == b.Elem().Type() && c.equal(a.Elem(), b.Elem())
	}
	return a.Equal(b)
}

func (c *comparison) all(a, b reflect.Value, count int, part func(reflect.Value, int) reflect.Value) bool {
	for i := range count {
		if !c.equal(part(a, i), part(b, i)) {
			return false
		}
	}
	return true
}

func (c *comparison) equalMaps(a, b reflect.Value) bool {
	if a.Len() != b.Len() {
		return false
	}
	for entries := a.MapRange(); entries.Next(); {
		other := b.MapIndex(entries.Key())
		if !other.IsValid() || !c.equal(entries.Value(), other) {
			return false
		}
	}
	return true
}

func (c *comparison) equalPointers(a, b reflect.Value) bool {
	pair := [2]unsafe.Pointer{a.UnsafePointer(), b.UnsafePointer()}
	if pair[0] == pair[1] || c.followed[pair] {
		return true
	}
	if !c.followsPointers || a.IsNil() || b.IsNil() {
		return false
	}
	if c.followed == nil {
		c.followed = map[[2]unsafe.Pointer]bool{}
	}
	c.followed[pair] = true
	return c.equal(a.Elem(), b.Elem())
}
