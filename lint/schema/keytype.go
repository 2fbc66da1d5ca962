package schema

import (
	"slices"

	"github.com/cfgtool/cfgtool/resolver/value"
)

// A KeyOfKinds is the name of a key, in a section that has some kinds.
type KeyOfKinds struct {
	Key   string
	Kinds Kinds
}

// A KeyType is what some kinds say of one key. Where they differ, it accepts what any of them does.
type KeyType struct {
	Type
	// Key is the first kind's description of it, or nil if none of them reads it.
	Key *Key
	// Kinds are those that read it.
	Kinds Kinds
	// Listed is whether any kind has it by name or by family, and not just as one of its other keys.
	Listed bool
	// Removed is its description in a kind that no longer reads it, or nil.
	Removed *Key
}

// unknownKey is the type of a key that none of a section's kinds has.
var unknownKey = &KeyType{}

// TypeOf returns what kinds say of a key. It is never nil, and the caller must not change it.
func (s *Schema) TypeOf(key string, kinds Kinds) *KeyType {
	var listed, others []*Key
	var removed *Key
	for kind := range s.Each(kinds) {
		switch spec := kind.Key(key); {
		case spec != nil && spec.Removed:
			removed = spec
		case spec != nil:
			listed = append(listed, spec)
		case kind.Others != nil && kind.Others.acceptsName(key):
			others = append(others, kind.Others)
		}
	}
	if listed == nil && others == nil && removed == nil {
		return unknownKey
	}
	t := &KeyType{Listed: listed != nil, Removed: removed}
	if !t.Listed {
		listed = others
	}
	for _, spec := range listed {
		t.add(spec)
	}
	return t
}

// OwnType returns the type of the key alone.
func (k *Key) OwnType() *KeyType { return &KeyType{Type: k.Type, Key: k, Kinds: k.Kind.Self} }

// add widens the type to accept what one more kind does.
func (t *KeyType) add(spec *Key) {
	t.Kinds = t.Kinds.With(spec.Kind.Self)
	if t.Key == nil {
		t.Key = spec
		t.Type = spec.Type
		return
	}
	t.Alternatives = slices.Concat(t.Alternatives, spec.Alternatives)
	t.List = t.List || spec.List
	t.Least = min(t.Least, spec.Least)
	t.links = t.links || spec.links
	if t.Most == 0 || spec.Most == 0 { // one of them reads all items
		t.Most = 0
	} else {
		t.Most = max(t.Most, spec.Most)
	}
}

// acceptsName reports whether a name can be one of a kind's other keys. If those are numbers, as the times of a track
// are, the name must start with a number.
func (k *Key) acceptsName(name string) bool {
	if len(k.Parts) == 0 || !k.Parts[0].Has(Float) {
		return true
	}
	_, _, isNumber := value.Float(name)
	return isNumber && name[0] < 'A' // a first letter would be that of inf or nan
}
