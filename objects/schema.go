package objects

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/cfgtool/cfgtool/resolver"
)

// Schema returns a schema for the linter, with the names of the registered components
// and behaviours and a key for each field. It adds to the schema of the model's own keys.
func (w *World) Schema() []byte {
	item := &schemaKind{name: "Item"}
	s := schema{kinds: []*schemaKind{item}, byType: map[reflect.Type]*schemaKind{}}
	if len(w.plans.Registry.Components) > 0 {
		item.add("ComponentList", exact(w.plans.Registry.ComponentNames()), true, "Components that it has")
	}
	if len(w.behaviors) > 0 {
		item.add("BehaviorList", exact(w.plans.Registry.BehaviorNames()), true, "Behaviours that run for it")
		item.add("ChildBehaviorList", exact(w.plans.Registry.BehaviorNames()), true, "Behaviours that run for each of its children")
	}
	for _, name := range w.plans.Registry.ComponentNames() {
		s.addFields(item, name, w.plans.Registry.Components[name].Type)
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

var schemaWords = map[resolver.Reading]string{
	resolver.AsText: "text", resolver.AsBool: "bool", resolver.AsInt: "int", resolver.AsUint: "int(0..)", resolver.AsFloat: "float",
	resolver.AsDuration: "float | text", resolver.AsVector: "vector", resolver.AsColor: "color",
}

func (s *schema) addFields(kind *schemaKind, owner string, t reflect.Type) {
	for _, f := range resolver.Fields(t) {
		word := schemaWords[f.Reading]
		if f.Reading == resolver.AsSection {
			word = "section(" + s.kindOf(f.Item).name + ")"
		}
		if f.Reading != resolver.Unreadable {
			kind.add(f.Key, word, f.List, "Field "+f.Name+" of "+owner)
		}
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
