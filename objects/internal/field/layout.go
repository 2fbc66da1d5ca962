package field

import (
	"reflect"
	"slices"
	"strings"
)

// A Layout is the fields of a component, and the keys that fill them.
type Layout struct {
	Name   string
	Fields []Field
	// OwnKeys is whether only keys such as Health.Max count, and not the plain Max.
	OwnKeys bool
	// Vector is the shape of a key with the component's own name, which fills its X, Y and Z, or nil.
	Vector *Shape
	// HasPointers is whether config may fill a pointer, or a type with its own UnmarshalText, which may make some.
	HasPointers bool
}

// NewLayout describes a struct. It fails for a field that config cannot fill.
func NewLayout(t reflect.Type, name string, ownKeys bool, types Types) (*Layout, error) {
	s := shapeBuilder{Types: types, known: map[reflect.Type]*Shape{}}
	fields, err := s.fieldsOf(t)
	if err != nil {
		return nil, err
	}
	layout := &Layout{Name: name, Fields: fields, OwnKeys: ownKeys}
	layout.HasPointers = slices.ContainsFunc(s.all, (*Shape).hasPointers)
	x := layout.fieldWithKey("X")
	y := layout.fieldWithKey("Y")
	hasAxes := x != nil && y != nil && x.Shape.isNumber() && y.Shape.isNumber()
	if hasAxes && layout.fieldWithKey(name) == nil {
		layout.Vector = &Shape{Kind: Vector, Elem: x.Shape}
	}
	return layout, nil
}

func (l *Layout) fieldWithKey(key string) *Field {
	if i := slices.IndexFunc(l.Fields, func(f Field) bool { return f.Key == key }); i >= 0 {
		return &l.Fields[i]
	}
	return nil
}

// OwnKey returns the key that only this component reads for a field.
func (l *Layout) OwnKey(f *Field) string { return l.Name + "." + f.Key }

// Axis returns which component of the layout's vector a field takes, or -1.
func (l *Layout) Axis(f *Field) int {
	if l.Vector == nil || len(f.Key) != 1 || !f.Shape.isNumber() {
		return -1
	}
	return strings.Index(axes, f.Key)
}

// A source is the key that fills a field in one section.
type source struct {
	*Lookup
	axis int // the component of a vector that the field takes, or -1 for the whole value
}

// sourceOf chooses a field's key. The component's own key comes first. Of a plain key and the component's vector,
// the one nearer to the section wins, as it would if both were the same key.
func (l *Layout) sourceOf(r *Reader, section string, f *Field) source {
	chosen := r.LookUp(section, l.OwnKey(f))
	if chosen.IsSet() {
		return source{chosen, -1}
	}
	if !l.OwnKeys {
		chosen = r.LookUp(section, f.Key)
	}
	if axis := l.Axis(f); axis >= 0 {
		vector := r.LookUp(section, l.Name)
		if vector.IsSet() && (!chosen.IsSet() || r.distance(vector) < r.distance(chosen)) {
			return source{vector, axis}
		}
	}
	return source{chosen, -1}
}

// Paths returns those of the layout's own fields.
func (l *Layout) Paths() (paths Paths) {
	for _, f := range l.Fields {
		paths = paths.With(f.Path)
	}
	return paths
}

// Lacks reports whether some field is not among the paths, as after a save from before it was added.
func (l *Layout) Lacks(paths Paths) bool { return lacks(l.Fields, "", paths) }

func lacks(fields []Field, path string, paths Paths) bool {
	return slices.ContainsFunc(fields, func(f Field) bool {
		inner := join(path, f.Path)
		if f.Shape.Kind == Struct && !paths.covers(inner) {
			return lacks(f.Shape.Fields, inner, paths)
		}
		return !paths.Overlaps(inner)
	})
}
