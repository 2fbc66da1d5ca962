package model

import (
	"iter"
	"slices"
	"strings"

	"github.com/cfgtool/cfgtool/lint/schema"
	"github.com/cfgtool/cfgtool/resolver"
)

// A Use is one key that the engine reads from one section, with its resolved value.
type Use struct {
	Section *Section
	Key     string
	Value   resolver.Value
	Type    *schema.KeyType
	// Mismatches are the items that no alternative of the type accepts.
	Mismatches []Mismatch
}

// A Mismatch is an item, and the alternative that it seems to be meant as.
type Mismatch struct {
	resolver.Value
	Intended *schema.Alternative
}

// Uses yields each key that the engine reads from a section. Each Use is overwritten by the next.
func (v *View) Uses(s *Section) iter.Seq[*Use] { return v.UsesAs(s, s.Kinds) }

// UsesAs is Uses for a section that is read as some kinds, whichever it has.
func (v *View) UsesAs(s *Section, kinds schema.Kinds) iter.Seq[*Use] {
	return func(yield func(*Use) bool) {
		if kinds.Empty() {
			return
		}
		use := &Use{Section: s}
		for _, key := range v.allKeys(s) {
			if !v.visitUsesOfKey(use, key, kinds, yield) {
				return
			}
		}
	}
}

// OwnUses is Uses without the keys that the section reads just as its parent does, and without its named keys.
func (v *View) OwnUses(s *Section) iter.Seq[*Use] {
	return func(yield func(*Use) bool) { v.visitOwnUses(s, yield) }
}

func (v *View) visitOwnUses(s *Section, visit func(*Use) bool) {
	if s.Kinds.Empty() {
		return
	}
	use := v.spareUse
	if use == nil {
		use = &Use{}
	}
	v.spareUse = nil
	use.Section = s
	defer func() { v.spareUse = use }()

	visitKey := func(key string) bool {
		return s.HasNamedKey(key) || v.visitUsesOfKey(use, key, s.Kinds, visit)
	}
	if !s.SameKindsAsParent {
		for _, key := range v.allKeys(s) {
			if !v.isReadAsInParent(s, key) && !visitKey(key) {
				return
			}
		}
		return
	}
	// An inherited key is checked in the parent, unless it is a reference.
	for _, key := range v.OwnKeys(s.Name) {
		if !slices.Contains(s.ReferenceKeys, key) && !visitKey(key) {
			return
		}
	}
	for _, key := range s.ReferenceKeys {
		if !visitKey(key) {
			return
		}
	}
}

// isReadAsInParent reports whether a section inherits a key's value, and the same kinds read it here and in the parent.
func (v *View) isReadAsInParent(s *Section, key string) bool {
	if s.Parent == "" || slices.Contains(s.ReferenceKeys, key) || v.handle(s.Name).Sets(key) {
		return false
	}
	parent := v.Section(s.Parent)
	readers := v.TypeOf(key, s.Kinds).Kinds
	if readers != v.TypeOf(key, parent.Kinds).Kinds || readers.Meets(v.Schema.Independent) {
		return false
	}
	return readers.Without(s.Hinted) == readers.Without(parent.Hinted) && !parent.HasNamedKey(key)
}

// allKeys returns a section's keys, inherited ones too.
// Of the default parent's, it has only those that the engine asks for by name.
func (v *View) allKeys(s *Section) []string {
	section := v.Config(s.Name)
	if s.parent == noSection && section.Parent() == "" && v.DefaultParent() == "" && !hasBuiltInKeys(s.Name) {
		return v.OwnKeys(s.Name)
	}
	var keys []string
	for key := range section.All() {
		if isListedKey(section, key) || v.TypeOf(key, s.Kinds).Listed || s.HasNamedKey(key) {
			keys = append(keys, key)
		}
	}
	return keys
}

// hasBuiltInKeys reports whether the engine fills a section before it loads any file.
func hasBuiltInKeys(section string) bool { return section == systemSection || section == colorSection }

// visitUsesOfKey visits a key once for the kinds that share it, and once for each kind that reads it by itself.
// It reports whether to go on.
func (v *View) visitUsesOfKey(use *Use, key string, kinds schema.Kinds, visit func(*Use) bool) bool {
	shared := kinds.Without(v.Schema.Independent)
	if v.fillUse(use, key, v.typeIn(use.Section, key, shared)) && !visit(use) {
		return false
	}
	for rest := kinds.Without(shared); !rest.Empty(); {
		kind := v.Schema.First(rest)
		rest = rest.Without(kind.Self)
		if v.fillUse(use, key, v.TypeOf(key, kind.Self)) && !visit(use) {
			return false
		}
	}
	return true
}

// typeIn is TypeOf, and also knows the section's named keys.
func (v *View) typeIn(s *Section, key string, kinds schema.Kinds) *schema.KeyType {
	t := v.TypeOf(key, kinds)
	if t.Listed || !s.HasNamedKey(key) {
		return t
	}
	for _, kind := range v.Schema.Kinds {
		if kind.Named != nil && kind.Self.Meets(kinds) {
			return kind.Named.OwnType()
		}
	}
	return t
}

// fillUse reports whether the engine reads a value for the key.
func (v *View) fillUse(use *Use, key string, t *schema.KeyType) bool {
	if t.Key == nil {
		return false
	}
	use.Key = key
	use.Type = t
	use.Value = v.Value(use.Section.Name, key)
	use.Mismatches = use.Mismatches[:0]
	for i := range use.Value.Len() {
		item := use.Value.Item(i)
		text := item.Raw()
		mayRange := !strings.Contains(text, "~") || item.IsRange()
		as, fits := classify(text, mayRange, &t.Type)
		if !fits && !(t.Has(schema.Color) && v.IsColorName(item)) {
			use.Mismatches = append(use.Mismatches, Mismatch{item, as})
		}
	}
	return use.Value.Exists()
}

// IsColorName reports whether an item is the name of a colour, here or in a file that the program does not load.
func (v *View) IsColorName(item resolver.Value) bool {
	_, err := v.Color(item)
	return err == nil || v.IsSetElsewhere(colorSection, item.Raw())
}
