package schema

import (
	"iter"
	"math/bits"
	"strings"

	"github.com/cfgtool/cfgtool/ast"
)

// A Kind is one use of a section, such as an object or a body part.
type Kind struct {
	Name, About string
	// Self holds this kind alone.
	Self Kinds
	// Sections are the names that have this kind from the start, as settings do.
	Sections []string
	// Markers are keys that show that a section has this kind. Hints suggest it, where nothing else does.
	Markers, Hints []string
	// UsualNames are names of sections that suggest it too.
	UsualNames []string
	// WordMarkers are markers only with one of their words, or a misspelling of one.
	WordMarkers []string
	// WhenKey, if it is set, gives this kind to each section whose value of that key has an item of WhenItems.
	// Such a kind reads its keys by itself, so a value must suit it whatever the section's other kinds accept.
	WhenKey   string
	WhenItems []string
	// Written are the keys that the engine sets while it runs.
	Written []string
	// Keys are its keys, in the schema's order.
	Keys []*Key
	// Required are those of Keys that a section must have.
	Required []*Key
	// Others describes any other key, or is nil if the engine reads no others.
	Others *Key
	// Named describes the keys that a section's own values name, as ParamList does for a shader. It may be nil.
	Named *Key

	// Checks relate its keys to each other.
	Checks []*Check

	byName   map[string]*Key
	families []*Key // keys with a *, longest first
}

// Key returns the kind's key of that name, or else the family that it belongs to, or nil.
func (k *Kind) Key(name string) *Key {
	if key := k.byName[name]; key != nil {
		return key
	}
	for _, family := range k.families {
		if match(family.Name, name) {
			return family
		}
	}
	return nil
}

// A Key is a key of one kind, or with a * in its name a family of keys.
type Key struct {
	Name, About string
	Kind        *Kind
	Reader      Reader
	Type
	// Parts are the types of what the * stands for. If there are several, a : separates their texts.
	Parts []Type
	// Marks are characters that may stand before a name, in the value or in a part, and are not part of it.
	Marks string
	// Required means that a section of this kind must have the key, or else one of Substitutes.
	Required    bool
	Substitutes []string
	// Children means that the sections that it names are made as children of this one.
	Children bool
	// Old keys still work and Removed ones do not. Either may have a Successor.
	Old, Removed bool
	Successor    string
	// Becomes is, for an old key, the key that takes its value and then any lines to add, if that changes nothing for the reader.
	Becomes []string
	// Instead says how to do without an old key that is not simply renamed.
	Instead string
	// NoGaps means that the reader complains of an empty item.
	NoGaps bool
	// AnyFormat means that the file that it names has a decoder of its own, so the formats of its group do not apply.
	AnyFormat bool
	// Otherwise says what the reader does with a value that does not fit, and Overflow with a list that is too long.
	Otherwise, Overflow string
}

// IsFamily reports whether the key stands for many.
func (k *Key) IsFamily() bool { return strings.Contains(k.Name, "*") }

// PartsOf yields each typed part of a key of this family, as a span of its name.
func (k *Key) PartsOf(name string) iter.Seq2[ast.Span, *Type] {
	return func(yield func(ast.Span, *Type) bool) {
		start, end, _ := cutPattern(k.Name, name)
		for i := 0; i < len(k.Parts) && start <= end; i++ {
			part := ast.Span{Start: start, End: end}
			if colon := strings.IndexByte(part.Of(name), ':'); colon >= 0 && len(k.Parts) > 1 {
				part.End = start + colon
			}
			if !yield(part, &k.Parts[i]) {
				return
			}
			start = part.End + 1
		}
	}
}

// A Reader is what reads a key, as a message names it. It follows from the schema that has the key.
type Reader string

// The readers.
const (
	Orx     Reader = "orx"
	Objects Reader = "the objects package"
	Game    Reader = "the game"
)

// maxKinds is the most kinds that a schema can have.
const maxKinds = 128

// Kinds is a set of a schema's kinds.
type Kinds struct{ low, high uint64 }

// kindAt returns the set that holds only the kind with this index.
func kindAt(index int) Kinds {
	if index < 64 {
		return Kinds{low: 1 << index}
	}
	return Kinds{high: 1 << (index - 64)}
}

// With returns the union of two sets.
func (k Kinds) With(other Kinds) Kinds { return Kinds{k.low | other.low, k.high | other.high} }

// Without returns the kinds that are not in other.
func (k Kinds) Without(other Kinds) Kinds { return Kinds{k.low &^ other.low, k.high &^ other.high} }

// Meets reports whether two sets have a kind in common.
func (k Kinds) Meets(other Kinds) bool { return k.low&other.low|k.high&other.high != 0 }

// Within reports whether other has each of these kinds.
func (k Kinds) Within(other Kinds) bool { return k.Without(other).Empty() }

// Len counts the kinds.
func (k Kinds) Len() int { return bits.OnesCount64(k.low) + bits.OnesCount64(k.high) }

// Empty reports whether the set has no kind.
func (k Kinds) Empty() bool { return k == Kinds{} }

// Each yields the kinds of a set.
func (s *Schema) Each(kinds Kinds) iter.Seq[*Kind] {
	return func(yield func(*Kind) bool) {
		for half, rest := range [...]uint64{kinds.low, kinds.high} {
			for ; rest != 0; rest &= rest - 1 {
				if !yield(s.Kinds[64*half+bits.TrailingZeros64(rest)]) {
					return
				}
			}
		}
	}
}

// First returns the first kind of a set that is not empty. Loops that run very often use it, since Each may allocate.
func (s *Schema) First(kinds Kinds) *Kind {
	if kinds.low != 0 {
		return s.Kinds[bits.TrailingZeros64(kinds.low)]
	}
	return s.Kinds[64+bits.TrailingZeros64(kinds.high)]
}

// Named returns the set of the kinds with these names, less any that the schema lacks.
func (s *Schema) Named(names ...string) (kinds Kinds) {
	for _, name := range names {
		if kind := s.kinds[name]; kind != nil {
			kinds = kinds.With(kind.Self)
		}
	}
	return kinds
}

// KindNames returns the name of each kind of a set.
func (s *Schema) KindNames(kinds Kinds) (names []string) {
	for kind := range s.Each(kinds) {
		names = append(names, kind.Name)
	}
	return names
}
