package field

import (
	"reflect"
	"strconv"

	"github.com/cfgtool/cfgtool/objects/internal/deep"
)

// Merge brings a live value up to date, part by part. It is a three-way merge:
// given is what config gave the value, and fresh what config gives now.
// A part takes the fresh value unless it is kept, or differs from what config gave, which means that the game wrote it.
//
// It returns the written parts that would have changed. Live takes over parts of fresh, and its own slices
// and maps are written to. What its pointers lead to is not.
func (l *Layout) Merge(live, baseline, fresh reflect.Value, kept Paths) (changed bool, written Paths) {
	m := merger{kept: kept}
	m.fields(l.Fields, versions{live, baseline, fresh}, "")
	return m.changed, written.With(m.written...)
}

type merger struct {
	kept    Paths
	written []string
	changed bool
}

// versions are the three values of one part that a merge compares.
type versions struct{ live, baseline, fresh reflect.Value }

func (v versions) part(get func(reflect.Value) reflect.Value) versions {
	return versions{get(v.live), get(v.baseline), get(v.fresh)}
}

func (v versions) field(f *Field) versions {
	return v.part(func(owner reflect.Value) reflect.Value { return owner.FieldByIndex(f.index) })
}

func (v versions) element(index int) versions {
	return v.part(func(list reflect.Value) reflect.Value { return list.Index(index) })
}

func (v versions) entry(key reflect.Value) versions {
	return v.part(func(entries reflect.Value) reflect.Value { return entries.MapIndex(key) })
}

// linesUp reports whether the three values have matching parts, which can then be handled one by one.
func (v versions) linesUp(shape *Shape) bool {
	switch shape.Kind {
	case Struct, Map:
		return true
	case Pointer:
		anyNil := v.live.IsNil() || v.baseline.IsNil() || v.fresh.IsNil()
		return !anyNil && shape.Elem.Kind == Struct
	case List, Array:
		sameLength := v.live.Len() == v.baseline.Len() && v.live.Len() == v.fresh.Len()
		return sameLength && shape.hasSections()
	}
	return false
}

func (m *merger) fields(fields []Field, v versions, path string) {
	for i := range fields {
		f := &fields[i]
		m.value(f.Shape, v.field(f), join(path, f.Path))
	}
}

func (m *merger) value(shape *Shape, v versions, path string) {
	if m.kept.covers(path) || deep.Equal(v.baseline, v.fresh) {
		return
	}
	partlyKept := m.kept.hasBelow(path)
	switch {
	case !partlyKept && deep.Equal(v.live, v.baseline):
		v.live.Set(v.fresh)
		m.changed = true
	case v.linesUp(shape):
		m.parts(shape, v, path)
	case !partlyKept:
		m.written = append(m.written, path)
	}
}

// parts merges each part of a value by itself.
func (m *merger) parts(shape *Shape, v versions, path string) {
	switch shape.Kind {
	case Struct:
		m.fields(shape.Fields, v, path)
	case Pointer:
		m.pointee(shape.Elem, v, path)
	case List, Array:
		v.live.Set(shallowCopy(v.live))
		for i := range v.live.Len() {
			m.value(shape.Elem, v.element(i), join(path, strconv.Itoa(i)))
		}
	case Map:
		m.entries(shape, v, path)
	}
}

// pointee merges into a copy, since undo does not cover what a pointer leads to.
func (m *merger) pointee(shape *Shape, v versions, path string) {
	own := reflect.New(shape.Type)
	own.Elem().Set(v.live.Elem())
	changed := m.changed
	m.changed = false
	m.fields(shape.Fields, versions{own.Elem(), v.baseline.Elem(), v.fresh.Elem()}, path)
	if m.changed {
		v.live.Set(own)
	}
	m.changed = m.changed || changed
}

// shallowCopy copies a slice or a map, which may lie behind a pointer and so be shared with the history.
func shallowCopy(v reflect.Value) reflect.Value {
	switch v.Kind() {
	case reflect.Slice:
		return reflect.AppendSlice(reflect.MakeSlice(v.Type(), 0, v.Len()), v)
	case reflect.Map:
		own := reflect.MakeMap(v.Type())
		for key, element := range v.Seq2() {
			own.SetMapIndex(key, element)
		}
		return own
	}
	return v
}

func (m *merger) entries(shape *Shape, v versions, path string) {
	v.live.Set(shallowCopy(v.live))
	keys := v.fresh.MapKeys()
	for _, key := range v.baseline.MapKeys() {
		if !v.fresh.MapIndex(key).IsValid() {
			keys = append(keys, key)
		}
	}
	for _, key := range keys {
		inner := entryPath(path, key)
		entry := v.entry(key)
		switch {
		case m.kept.covers(inner):
		case entry.live.IsValid() != entry.baseline.IsValid(): // The game has added or deleted it.
			m.written = append(m.written, inner)
		case entry.live.IsValid() && entry.fresh.IsValid():
			own := reflect.New(shape.Elem.Type).Elem()
			own.Set(entry.live)
			m.value(shape.Elem, versions{own, entry.baseline, entry.fresh}, inner)
			v.live.SetMapIndex(key, own)
		case !entry.live.IsValid() || !m.kept.hasBelow(inner) && deep.Equal(entry.live, entry.baseline):
			v.live.SetMapIndex(key, entry.fresh) // This deletes an entry that config no longer has.
			m.changed = true
		}
	}
}

// Differs reports whether two values of a struct differ in a field of which no part is kept, exported or not.
func Differs(live, baseline reflect.Value, kept Paths) bool {
	for i := range live.NumField() {
		name := live.Type().Field(i).Name
		if !kept.Overlaps(name) && !deep.Equal(live.Field(i), baseline.Field(i)) {
			return true
		}
	}
	return false
}
