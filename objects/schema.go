package objects

import (
	"cmp"
	"encoding"
	"fmt"
	"image/color"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/cfgtool/cfgtool/resolver"
)

var plainName = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^[\pL\pN_.:-]+$`) })

// Schema returns a schema for the linter, with the names of the registered components
// and behaviours and a key for each field. It adds to the schema of the model's own keys.
func (w *World) Schema() []byte {
	item := &schemaKind{name: "Item"}
	s := schema{kinds: []*schemaKind{item}, byType: map[reflect.Type]*schemaKind{}}
	if len(w.components) > 0 {
		item.add("ComponentList", exact(sortedKeys(w.components)), true, "Components that it has")
	}
	if len(w.behaviors) > 0 {
		item.add("BehaviorList", exact(sortedKeys(w.behaviors)), true, "Behaviours that run for it")
		item.add("ChildBehaviorList", exact(sortedKeys(w.behaviors)), true, "Behaviours that run for each of its children")
	}
	for _, name := range sortedKeys(w.components) {
		s.addFields(item, name, w.components[name].goType)
	}
	out := []byte("; Generated from the engine's components and behaviours.\n")
	for _, kind := range s.kinds {
		out = fmt.Appendf(out, "\n[Kind:%s]\n", kind.name)
		for _, key := range kind.keys {
			words := strings.Join(key.words, " | ")
			if key.list {
				words = "list " + words
			}
			out = fmt.Appendf(out, "%s = %s # %s\n", key.name, words, strings.Join(key.uses, ", "))
		}
	}
	return out
}

func exact(names []string) string { return "exact(" + strings.Join(names, " ") + ")" }

type schema struct {
	kinds  []*schemaKind
	byType map[reflect.Type]*schemaKind
}

type schemaKind struct {
	name string
	keys []*schemaKey
}

// A schemaKey may be read by the fields of several components, as different types.
type schemaKey struct {
	name        string
	words, uses []string
	list        bool
}

func (k *schemaKind) add(name, word string, list bool, use string) {
	i := slices.IndexFunc(k.keys, func(key *schemaKey) bool { return key.name == name })
	if i < 0 {
		i, k.keys = len(k.keys), append(k.keys, &schemaKey{name: name})
	}
	key := k.keys[i]
	if key.list, key.uses = key.list || list, append(key.uses, use); !slices.Contains(key.words, word) {
		key.words = append(key.words, word)
	}
}

func (s *schema) addFields(kind *schemaKind, owner string, t reflect.Type) {
	for _, f := range fieldsOf(t) {
		if f.nested != nil {
			f.word = "section(" + s.kindOf(f.nested).name + ")"
		}
		kind.add(f.key, f.word, f.list, "Field "+f.name+" of "+owner)
	}
}

// kindOf returns the kind for the sections that a nested struct is filled from.
func (s *schema) kindOf(t reflect.Type) *schemaKind {
	if s.byType[t] == nil {
		typeName, _, _ := strings.Cut(t.Name(), "[")
		kind := &schemaKind{name: "Item" + cmp.Or(typeName, "Struct") + "Fields"} // never one of orx's kinds
		if slices.ContainsFunc(s.kinds, func(other *schemaKind) bool { return other.name == kind.name }) {
			kind.name += fmt.Sprint(len(s.kinds))
		}
		s.byType[t], s.kinds = kind, append(s.kinds, kind)
		s.addFields(kind, cmp.Or(typeName, "a struct"), t)
	}
	return s.byType[t]
}

// A field is how [resolver.Section.Decode] fills one field of a struct, in the schema's words.
type field struct {
	name, key string
	word      string
	list      bool
	nested    reflect.Type // the struct, if the key names a section
}

func fieldsOf(t reflect.Type) (fields []field) {
	for f := range t.Fields() {
		key, _, _ := strings.Cut(f.Tag.Get("cfg"), ",")
		if f.Anonymous && f.Type.Kind() == reflect.Struct && f.Tag.Get("cfg") == "" {
			for _, promoted := range fieldsOf(f.Type) {
				if visible, found := t.FieldByName(promoted.name); found && len(visible.Index) > 1 {
					fields = append(fields, promoted)
				}
			}
		} else if f.IsExported() && key != "-" {
			if next := (field{name: f.Name, key: cmp.Or(key, f.Name)}); next.describe(f.Type) {
				fields = append(fields, next)
			}
		}
	}
	return fields
}

// describe sets the field's type, and reports whether config can fill it at all.
func (f *field) describe(t reflect.Type) bool {
	switch zero := reflect.Zero(t); {
	case t == reflect.TypeFor[time.Duration]():
		f.word = "float | text"
	case t == reflect.TypeFor[resolver.Color](), t == reflect.TypeFor[color.Color](), t == reflect.TypeFor[color.RGBA](), t == reflect.TypeFor[color.NRGBA]():
		f.word = "color"
	case t.Kind() == reflect.String, reflect.PointerTo(t).Implements(reflect.TypeFor[encoding.TextUnmarshaler]()):
		f.word = "text"
	case t.Kind() == reflect.Bool:
		f.word = "bool"
	case zero.CanFloat():
		f.word = "float"
	case zero.CanInt():
		f.word = "int"
	case zero.CanUint():
		f.word = "int(0..)"
	case resolver.DecodesAsVector(t):
		f.word = "vector"
	case t.Kind() == reflect.Struct:
		f.nested = t
	case (t.Kind() == reflect.Pointer || t.Kind() == reflect.Slice) && t.Elem() != t:
		f.list = f.list || t.Kind() == reflect.Slice
		return f.describe(t.Elem())
	default:
		return false
	}
	return true
}
