package field

import (
	"reflect"
	"strconv"
	"unsafe"

	"github.com/cfgtool/cfgtool/objects/internal/deep"
)

// A Span is a run of bytes in a component's value.
type Span struct{ offset, size uintptr }

// Spans returns the memory of the fields that config fills, except for those in skip.
// While those bytes stay the same, [Layout.AppendChanges] finds nothing, so most writes need no reflection.
func (l *Layout) Spans(skip Paths) []Span {
	var spans []Span
	l.eachInlineField(func(path string, span Span) {
		last := len(spans) - 1
		switch {
		case skip.covers(path):
		case last >= 0 && spans[last].offset+spans[last].size == span.offset:
			spans[last].size += span.size
		default:
			spans = append(spans, span)
		}
	})
	return spans
}

// InlinePaths returns the paths of the fields that config fills, with those of nested structs in place of these.
func (l *Layout) InlinePaths() Paths {
	var paths []string
	l.eachInlineField(func(path string, _ Span) { paths = append(paths, path) })
	return Paths(nil).With(paths...)
}

func (l *Layout) eachInlineField(visit func(path string, span Span)) {
	var walk func(fields []Field, path string, offset uintptr)
	walk = func(fields []Field, path string, offset uintptr) {
		for _, f := range fields {
			if f.Shape.Kind == Struct {
				walk(f.Shape.Fields, join(path, f.Path), offset+f.offset)
			} else {
				visit(join(path, f.Path), Span{offset + f.offset, f.Shape.Type.Size()})
			}
		}
	}
	walk(l.Fields, "", 0)
}

// SameBytes reports whether two values of one component are the same within the spans. It is small enough to inline.
func SameBytes(spans []Span, a, b unsafe.Pointer) bool {
	for _, span := range spans {
		if span.differs(unsafe.Add(a, span.offset), unsafe.Add(b, span.offset)) {
			return false
		}
	}
	return true
}

func (s Span) differs(a, b unsafe.Pointer) bool {
	if s.size == 8 { // One number is the most common span, and needs no call.
		return *(*[8]byte)(a) != *(*[8]byte)(b)
	}
	return unsafe.String((*byte)(a), s.size) != unsafe.String((*byte)(b), s.size)
}

// AppendChanges appends the paths of the parts in which a write changes a value, except for those in skip.
// The parts are those that [Layout.Merge] handles one by one, so it needs the value that config gave, too.
func (l *Layout) AppendChanges(paths []string, old, next, baseline reflect.Value, skip Paths) []string {
	finder := changeFinder{skip: skip, paths: paths}
	finder.fields(l.Fields, versions{live: old, baseline: baseline, fresh: next}, "")
	return finder.paths
}

type changeFinder struct {
	skip  Paths
	paths []string
}

func (c *changeFinder) fields(fields []Field, v versions, path string) {
	for i := range fields {
		f := &fields[i]
		c.value(f.Shape, v.field(f), join(path, f.Path))
	}
}

func (c *changeFinder) value(shape *Shape, v versions, path string) {
	switch {
	case c.skip.covers(path) || deep.Equal(v.live, v.fresh):
	case !v.linesUp(shape):
		c.paths = append(c.paths, path)
	case shape.Kind == Struct:
		c.fields(shape.Fields, v, path)
	case shape.Kind == Pointer:
		c.fields(shape.Elem.Fields, v.part(reflect.Value.Elem), path)
	case shape.Kind == Map:
		c.entries(shape, v, path)
	default:
		for i := range v.live.Len() {
			c.value(shape.Elem, v.element(i), join(path, strconv.Itoa(i)))
		}
	}
}

// entries looks only at the keys that config gave. The game may add and delete others without end.
func (c *changeFinder) entries(shape *Shape, v versions, path string) {
	for _, key := range v.baseline.MapKeys() {
		entry := v.entry(key)
		inner := entryPath(path, key)
		switch {
		case entry.live.IsValid() && entry.fresh.IsValid():
			c.value(shape.Elem, entry, inner)
		case entry.live.IsValid() != entry.fresh.IsValid() && !c.skip.covers(inner):
			c.paths = append(c.paths, inner)
		}
	}
}
