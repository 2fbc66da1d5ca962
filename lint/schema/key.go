package schema

import (
	"iter"
	"strings"

	"github.com/cfgtool/cfgtool/ast"
)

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
	// Becomes says how to upgrade an old key without changing what the reader does: first the key that takes its
	// value, and then any lines to add. It is nil if there is no such upgrade.
	Becomes []string
	// Instead says how to do without an old key that is not simply renamed.
	Instead string
	// NoGaps means that the reader complains of an empty item.
	NoGaps bool
	// AnyFormat means that the named file has a decoder of its own, so the formats of its group do not apply.
	AnyFormat bool
	// Otherwise says what the reader does with a value that does not fit.
	Otherwise string
	// Overflow says what the reader does with a list that is too long.
	Overflow string
}

// IsFamily reports whether the key stands for many.
func (k *Key) IsFamily() bool { return strings.Contains(k.Name, "*") }

// PartsOf yields each typed part of a key of this family, as a span of its name.
func (k *Key) PartsOf(name string) iter.Seq2[ast.Span, *Type] {
	return func(yield func(ast.Span, *Type) bool) {
		family := parsePattern(k.Name)
		start := len(family.prefix)
		end := len(name) - len(family.suffix)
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
