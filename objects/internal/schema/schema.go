// Package schema describes a game's components in the linter's schema language, which docs/schemas.md sets out.
//
// Each key goes into the kind Item, with any type that some component reads it as, since a game may add a component
// to any item. Each component also gets a kind of its own, for the sections that list it. That is the one in which
// a key has exactly the field's type, and may be required. A nested struct or a map gets a kind for its sections.
package schema

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/cfgtool/cfgtool/objects/internal/column"
	"github.com/cfgtool/cfgtool/objects/internal/field"
	"github.com/cfgtool/cfgtool/objects/internal/plan"
)

// maxKinds is this schema's share of the kinds that the linter can hold. It leaves some for the game's own schema.
const maxKinds = 60

type kind struct {
	name string
	when []string // the components that give a section this kind
	keys []*key
}

// A key may be read by the fields of several components, as different types.
type key struct {
	name         string
	list         string // the type's prefix, or ""
	alternatives []string
	uses         []string
	required     string // the tag, or ""
}

type writer struct {
	*plan.Registry
	kinds  []*kind
	nested map[reflect.Type]*kind
}

// Write returns the schema for a registry.
func Write(registry *plan.Registry) []byte {
	item := &kind{name: "Item"}
	w := &writer{Registry: registry, kinds: []*kind{item}, nested: map[reflect.Type]*kind{}}
	if names := w.ComponentNames(); len(names) > 0 {
		item.add("ComponentList", exact(names), "Components that it has")
	}
	if names := w.BehaviorNames(); len(names) > 0 {
		item.add("BehaviorList", exact(names), "Behaviours that run for it")
		item.add("ChildBehaviorList", exact(names), "Behaviours that run for each of its children")
	}
	var layouts []*field.Layout
	for _, name := range w.ComponentNames() {
		layouts = append(layouts, w.Layouts[w.Components[name]])
		w.addComponent(item, layouts[len(layouts)-1])
	}
	// If the kinds run out, those with required keys come first. The others lose least, as Item has their types.
	slices.SortStableFunc(layouts, func(a, b *field.Layout) int { return cmp.Compare(rank(a), rank(b)) })
	for _, l := range layouts {
		if len(l.Fields) > 0 && len(w.kinds) < maxKinds {
			own := w.newKind(l.Name + "Component")
			own.when = w.implying(w.Components[l.Name])
			w.addComponent(own, l)
		}
	}
	return w.text()
}

func rank(l *field.Layout) int {
	if slices.ContainsFunc(l.Fields, func(f field.Field) bool { return f.Required }) {
		return 0
	}
	return 1
}

func exact(names []string) valueType {
	return valueType{"list", []string{"exact(" + strings.Join(names, " ") + ")"}}
}

// implying returns the name of a component, and of those that require it.
func (w *writer) implying(c *column.Property) (names []string) {
	for _, name := range w.ComponentNames() {
		if other := w.Components[name]; other == c || slices.Contains(other.Requires, c) {
			names = append(names, name)
		}
	}
	return names
}

func (w *writer) newKind(name string) *kind {
	if slices.ContainsFunc(w.kinds, func(other *kind) bool { return other.name == name }) {
		name += fmt.Sprint(len(w.kinds))
	}
	w.kinds = append(w.kinds, &kind{name: name})
	return w.kinds[len(w.kinds)-1]
}

func (w *writer) addComponent(k *kind, l *field.Layout) {
	for i := range l.Fields {
		f := &l.Fields[i]
		names := []string{f.Key, l.OwnKey(f)}
		if l.OwnKeys {
			names = names[1:]
		}
		var added []*key
		for _, name := range names {
			added = append(added, k.add(name, w.typeOf(f.Shape), "Field "+f.Name+" of "+l.Name))
		}
		if l.Axis(f) >= 0 {
			names = append(names, l.Name)
		}
		if f.Required && k.when != nil {
			added[0].require(names[1:])
		}
	}
	if l.Vector != nil {
		k.add(l.Name, w.typeOf(l.Vector), "Fields X and Y of "+l.Name)
	}
}

func (k *kind) add(name string, t valueType, use string) *key {
	i := slices.IndexFunc(k.keys, func(other *key) bool { return other.name == name })
	if i < 0 {
		i, k.keys = len(k.keys), append(k.keys, &key{name: name, list: t.list})
	}
	found := k.keys[i]
	if found.list != t.list {
		found.list = "list"
	}
	for _, alternative := range t.alternatives {
		if !slices.Contains(found.alternatives, alternative) {
			found.alternatives = append(found.alternatives, alternative)
		}
	}
	found.uses = append(found.uses, use)
	return found
}

// require marks a key as required, unless the section has one of the others.
func (k *key) require(others []string) {
	switch {
	case len(others) == 0:
		k.required = "required"
	case areWords(others):
		k.required = "required(" + strings.Join(others, " ") + ")"
	}
}

// syntax are the characters that mean something in a schema, and so cannot be part of a key or a word in one.
const syntax = "=;#@%*~|()[]\"\r\n"

func areWords(words []string) bool {
	isOdd := func(word string) bool { return word == "" || strings.ContainsAny(word, syntax+" \t") }
	return !slices.ContainsFunc(words, isOdd)
}

func (w *writer) text() []byte {
	out := []byte("; Generated from the engine's components and behaviours.\n")
	for _, k := range w.kinds {
		out = fmt.Appendf(out, "\n[Kind:%s]\n", k.name)
		if k.when != nil {
			out = fmt.Appendf(out, ".When = ComponentList # %s\n", strings.Join(k.when, " # "))
		}
		for _, key := range k.keys {
			if strings.ContainsAny(key.name, syntax) || key.name[0] == '.' && key.name != otherKeys {
				continue
			}
			valueType := strings.TrimSpace(key.list + " " + strings.Join(key.alternatives, " | "))
			line := strings.Join([]string{valueType, strings.Join(key.uses, ", "), key.required}, " # ")
			out = fmt.Appendf(out, "%s = %s\n", key.name, strings.TrimSuffix(line, " # "))
		}
	}
	return out
}
