// Package schema describes a game's components in the linter's schema language, which docs/schemas.md sets out.
//
// Each key goes into the kind Item, with any type that some component reads it as, since a game may add a component
// to any item. Each component also gets a kind of its own, for the sections that list it. That is the one in which
// a key has exactly the field's type, and may be required. A nested struct or a map gets a kind for its sections.
//
// The linter holds only so many kinds. Once they run out, the rest of the components get checks that say the same.
package schema

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/cfgtool/cfgtool/objects/internal/field"
	"github.com/cfgtool/cfgtool/objects/internal/plan"
)

// maxKinds is this schema's share of the kinds that the linter can hold. It leaves some for the game's own schema.
const maxKinds = 60

type kind struct {
	name   string
	when   []string // the components that give a section this kind
	keys   []*key
	byName map[string]*key
}

// A key may be read by the fields of several components, as different types.
type key struct {
	name         string
	list         string // the type's prefix, or ""
	alternatives []string
	uses         []string
	isRequired   bool
	substitutes  []string // the keys that may stand in for a required one
}

type writer struct {
	*plan.Registry
	kinds    []*kind
	nested   map[reflect.Type]*kind
	overflow []*kind // of the components that get checks in place of a kind
}

// Write returns the schema for a registry.
func Write(registry *plan.Registry) []byte {
	w := &writer{Registry: registry, nested: map[reflect.Type]*kind{}}
	item := w.newKind("Item")
	components := w.ComponentNames()
	if len(components) > 0 {
		item.add("ComponentList", exact(components), "Components that it has")
	}
	if names := w.BehaviorNames(); len(names) > 0 {
		item.add("BehaviorList", exact(names), "Behaviours that run for it")
		item.add("ChildBehaviorList", exact(names), "Behaviours that run for each of its children")
	}
	var layouts []*field.Layout
	for _, name := range components {
		layout := w.Layouts[w.Components[name]]
		w.addComponent(item, layout)
		layouts = append(layouts, layout)
	}
	// Components with required keys get their kinds first, as they would need the most checks.
	slices.SortStableFunc(layouts, func(a, b *field.Layout) int { return cmp.Compare(rank(a), rank(b)) })
	implying := w.implyingComponents()
	for _, layout := range layouts {
		if len(layout.Fields) > 0 {
			w.addOwnKind(layout, implying[layout.Name])
		}
	}
	return w.appendChecks(w.text(), item)
}

func rank(layout *field.Layout) int {
	if slices.ContainsFunc(layout.Fields, func(f field.Field) bool { return f.Required }) {
		return 0
	}
	return 1
}

func (w *writer) addOwnKind(layout *field.Layout, when []string) {
	var own *kind
	if len(w.kinds) < maxKinds {
		own = w.newKind(layout.Name + "Component")
	} else {
		own = &kind{name: layout.Name, byName: map[string]*key{}}
		w.overflow = append(w.overflow, own)
	}
	own.when = when
	w.addComponent(own, layout)
}

func exact(names []string) valueType {
	return valueType{"list", []string{"exact(" + strings.Join(names, " ") + ")"}}
}

// implyingComponents returns, for each component, its own name and those of the components that require it.
func (w *writer) implyingComponents() map[string][]string {
	implying := map[string][]string{}
	for _, name := range w.ComponentNames() {
		for _, implied := range w.Components[name].AppendWithRequired(nil) {
			implying[implied.Name] = append(implying[implied.Name], name)
		}
	}
	return implying
}

func (w *writer) newKind(name string) *kind {
	if slices.ContainsFunc(w.kinds, func(other *kind) bool { return other.name == name }) {
		name += fmt.Sprint(len(w.kinds))
	}
	created := &kind{name: name, byName: map[string]*key{}}
	w.kinds = append(w.kinds, created)
	return created
}

func (w *writer) addComponent(k *kind, layout *field.Layout) {
	for i := range layout.Fields {
		f := &layout.Fields[i]
		names := []string{f.Key, layout.OwnKey(f)}
		if layout.OwnKeys {
			names = names[1:]
		}
		var added []*key
		for _, name := range names {
			added = append(added, k.add(name, w.typeOf(f.Shape), "Field "+f.Name+" of "+layout.Name))
		}
		if layout.Axis(f) >= 0 {
			names = append(names, layout.Name)
		}
		if f.Required && k.when != nil {
			added[0].require(names[1:])
		}
	}
	if layout.Vector != nil {
		k.add(layout.Name, w.typeOf(layout.Vector), "Fields X and Y of "+layout.Name)
	}
}

func (k *kind) add(name string, t valueType, use string) *key {
	found := k.byName[name]
	if found == nil {
		found = &key{name: name, list: t.list}
		k.byName[name] = found
		k.keys = append(k.keys, found)
	}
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

// require marks a key as required, unless the section has one of the substitutes.
func (k *key) require(substitutes []string) {
	k.isRequired = areWords(substitutes)
	k.substitutes = substitutes
}

func (k *key) typeText() string {
	return strings.TrimSpace(k.list + " " + strings.Join(k.alternatives, " | "))
}

// definition returns what follows the = in the key's line.
func (k *key) definition() string {
	text := k.typeText() + " # " + strings.Join(k.uses, ", ")
	switch {
	case !k.isRequired:
		return text
	case len(k.substitutes) == 0:
		return text + " # required"
	}
	return text + " # required(" + strings.Join(k.substitutes, " ") + ")"
}

// syntax are the characters that mean something in a schema, and so cannot be part of a key or a word in one.
const syntax = "=;#@%*~|()[]\"\r\n"

func areWords(words []string) bool {
	isUnsafe := func(word string) bool { return word == "" || strings.ContainsAny(word, syntax+" \t") }
	return !slices.ContainsFunc(words, isUnsafe)
}

func (w *writer) text() []byte {
	out := []byte("; Generated from the engine's components and behaviours.\n")
	for _, k := range w.kinds {
		out = fmt.Appendf(out, "\n[Kind:%s]\n", k.name)
		if k.when != nil {
			out = fmt.Appendf(out, ".When = ComponentList # %s\n", strings.Join(k.when, " # "))
		}
		for _, key := range k.keys {
			isReserved := key.name[0] == '.' && key.name != otherKeys
			if !isReserved && !strings.ContainsAny(key.name, syntax) {
				out = fmt.Appendf(out, "%s = %s\n", key.name, key.definition())
			}
		}
	}
	return out
}
