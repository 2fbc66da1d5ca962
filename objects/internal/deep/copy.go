// Package deep copies and compares values of any type, with their unexported fields.
//
// A value owns its slices and maps, and shares what its pointers, functions and interfaces lead to. That is what lets
// a component hold both its own inventory and the texture that all items use.
package deep

import (
	"reflect"
	"unsafe"
)

// Field returns a field of an addressable struct, and lets the caller set it even if it is unexported.
func Field(v reflect.Value, index int) reflect.Value {
	field := v.Field(index)
	if field.CanSet() {
		return field
	}
	return reflect.NewAt(field.Type(), unsafe.Pointer(field.UnsafeAddr())).Elem()
}

// HasPointers reports whether a value of a type can keep memory alive.
func HasPointers(t reflect.Type) bool {
	return Contains(t, reflect.Pointer, reflect.UnsafePointer, reflect.String, reflect.Slice, reflect.Map,
		reflect.Func, reflect.Chan, reflect.Interface)
}

// Contains reports whether a type is of one of the kinds, or has a field or an array's element that is.
func Contains(t reflect.Type, kinds ...reflect.Kind) bool {
	for _, kind := range kinds {
		if t.Kind() == kind {
			return true
		}
	}
	switch t.Kind() {
	case reflect.Array:
		return Contains(t.Elem(), kinds...)
	case reflect.Struct:
		for f := range t.Fields() {
			if Contains(f.Type, kinds...) {
				return true
			}
		}
	}
	return false
}

// A Copier gives values of the type T slices and maps of their own.
type Copier[T any] struct {
	detach detacher
	// simple has all that a T owns, if those are only slices of strings or of plain data. Such a value is copied
	// without the detacher, through which it would escape to the heap.
	simple []simpleSlice
}

// NewCopier prepares for copies of a type, so that each takes no reflection on it.
func NewCopier[T any]() Copier[T] {
	t := reflect.TypeFor[T]()
	c := Copier[T]{detach: detacherOf(t, map[reflect.Type]*detacher{})}
	if simple, isAll := simpleSlices(t, 0); isAll {
		c.simple = simple
	}
	return c
}

// Needed reports whether a T has any slices or maps.
func (c *Copier[T]) Needed() bool { return c.detach != nil }

// Detach replaces the slices and maps in a value by copies.
func (c *Copier[T]) Detach(value *T) {
	if c.detach != nil {
		c.detach(unsafe.Pointer(value))
	}
}

// Copy returns a value with slices and maps of its own.
func (c *Copier[T]) Copy(value T) T { return c.CopyOver(value, nil) }

// CopyOver is Copy for a value that is to replace another, whose slices it reuses where they are equal.
func (c *Copier[T]) CopyOver(value T, old *T) T {
	if c.simple == nil && c.detach != nil {
		return c.detached(value)
	}
	for _, s := range c.simple {
		slice := unsafe.Add(unsafe.Pointer(&value), s.offset)
		isReused := old != nil && s.reuseIfEqual(slice, unsafe.Add(unsafe.Pointer(old), s.offset))
		if !isReused {
			s.detach(slice)
		}
	}
	return value
}

func (c *Copier[T]) detached(value T) T {
	c.detach(unsafe.Pointer(&value))
	return value
}

// A detacher replaces the slices and maps in the value at an address by copies.
type detacher func(unsafe.Pointer)

// detacherOf returns nil for a type that owns nothing. Known has those being built,
// since a type may contain itself.
func detacherOf(t reflect.Type, known map[reflect.Type]*detacher) detacher {
	if !Contains(t, reflect.Slice, reflect.Map) {
		return nil
	}
	if pending := known[t]; pending != nil {
		return func(p unsafe.Pointer) { (*pending)(p) }
	}
	var detach detacher
	known[t] = &detach
	switch t.Kind() {
	case reflect.Struct:
		detach = structDetacher(t, known)
	case reflect.Array:
		element := detacherOf(t.Elem(), known)
		detach = func(p unsafe.Pointer) { element.each(p, t.Len(), t.Elem().Size()) }
	case reflect.Slice:
		detach = sliceDetacher(t, detacherOf(t.Elem(), known))
	default:
		detach = mapDetacher(t, detacherOf(t.Elem(), known))
	}
	return detach
}

func (detach detacher) each(first unsafe.Pointer, count int, size uintptr) {
	for i := range uintptr(count) {
		detach(unsafe.Add(first, i*size))
	}
}

func structDetacher(t reflect.Type, known map[reflect.Type]*detacher) detacher {
	type owner struct {
		offset uintptr
		detach detacher
	}
	var owners []owner
	for f := range t.Fields() {
		if detach := detacherOf(f.Type, known); detach != nil {
			owners = append(owners, owner{f.Offset, detach})
		}
	}
	return func(p unsafe.Pointer) {
		for _, field := range owners {
			field.detach(unsafe.Add(p, field.offset))
		}
	}
}

func sliceDetacher(t reflect.Type, element detacher) detacher {
	if simple, isSimple := simpleSlices(t, 0); isSimple {
		return simple[0].detach
	}
	return func(p unsafe.Pointer) {
		slice := reflect.NewAt(t, p).Elem()
		if slice.IsNil() {
			return
		}
		own := reflect.MakeSlice(t, slice.Len(), slice.Len())
		reflect.Copy(own, slice)
		slice.Set(own)
		if element != nil {
			element.each(own.UnsafePointer(), own.Len(), t.Elem().Size())
		}
	}
}

func mapDetacher(t reflect.Type, element detacher) detacher {
	return func(p unsafe.Pointer) {
		shared := reflect.NewAt(t, p).Elem()
		if shared.IsNil() {
			return
		}
		own := reflect.MakeMapWithSize(t, shared.Len())
		key := reflect.New(t.Key()).Elem()
		value := reflect.New(t.Elem()).Elem()
		for entries := shared.MapRange(); entries.Next(); {
			key.SetIterKey(entries)
			value.SetIterValue(entries)
			if element != nil {
				element(value.Addr().UnsafePointer())
			}
			own.SetMapIndex(key, value)
		}
		shared.Set(own)
	}
}
