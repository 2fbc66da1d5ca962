package deep

import (
	"bytes"
	"reflect"
	"slices"
	"unsafe"
)

// A simpleSlice is a slice within a value, whose elements are strings or have no pointers.
// Those are the commonest, and are copied in a third of the time that reflection takes.
type simpleSlice struct {
	offset    uintptr
	ofStrings bool
	size      int // of an element
}

// simpleSlices returns the simple slices in a type, and whether it owns nothing else.
func simpleSlices(t reflect.Type, offset uintptr) (found []simpleSlice, isAll bool) {
	switch t.Kind() {
	case reflect.Slice:
		ofStrings := t.Elem().Kind() == reflect.String
		slice := simpleSlice{offset: offset, ofStrings: ofStrings, size: int(t.Elem().Size())}
		return []simpleSlice{slice}, ofStrings || !HasPointers(t.Elem())
	case reflect.Struct:
		for f := range t.Fields() {
			inner, isAll := simpleSlices(f.Type, offset+f.Offset)
			if !isAll {
				return nil, false
			}
			found = append(found, inner...)
		}
		return found, true
	}
	return nil, !Contains(t, reflect.Slice, reflect.Map)
}

// bytes returns the memory of a slice without pointers. Its header is passed as a []byte whose length counts elements.
func (s simpleSlice) bytes(header []byte) []byte {
	return unsafe.Slice(unsafe.SliceData(header), len(header)*s.size)
}

func (s simpleSlice) detach(slice unsafe.Pointer) {
	header := *(*[]byte)(slice)
	switch {
	case len(header) == 0 || s.size == 0:
		*(*[]byte)(slice) = slices.Clip(header)
	case s.ofStrings:
		own := make([]string, len(header))
		copy(own, *(*[]string)(slice))
		*(*[]string)(slice) = own
	default:
		const word = 8 // Memory for words is aligned for any element.
		words := make([]uint64, (len(header)*s.size+word-1)/word)
		own := unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(words))), len(header))
		copy(s.bytes(own), s.bytes(header))
		*(*[]byte)(slice) = own
	}
}

// reuseIfEqual replaces a slice by another, if that has the same elements.
func (s simpleSlice) reuseIfEqual(slice, other unsafe.Pointer) (equal bool) {
	a := *(*[]byte)(slice)
	b := *(*[]byte)(other)
	switch {
	case len(a) != len(b) || len(a) == 0:
	case s.ofStrings:
		equal = slices.Equal(*(*[]string)(slice), *(*[]string)(other))
	default:
		equal = bytes.Equal(s.bytes(a), s.bytes(b))
	}
	if equal {
		*(*[]byte)(slice) = b
	}
	return equal
}
