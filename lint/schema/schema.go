// Package schema says what each kind of section holds. A schema is data, written in
// the config language itself: docs/schemas.md has the format. One for orx 1.17 is built in.
//
// [Load] gives a [Schema], which holds each [Kind] and [Command]. A kind has a [Key] for each
// of its keys, whose [Type] accepts any of its alternatives, each an [Alternative] of some [Form].
// A section may be of several kinds at once, so they are passed around as a set, [Kinds].
package schema

import (
	"iter"
	"math/bits"
	"slices"
	"strings"

	"github.com/cfgtool/cfgtool/resolver/command"
)

// A Schema is kinds of section, commands and names. It never changes once it is loaded.
type Schema struct {
	Kinds []*Kind
	// Sections and Keys are patterns for the names that the engine itself supplies.
	Sections, Keys []string

	commands map[string]*Command
	aliases  map[string]string
	words    map[string][]string
	kinds    map[string]*Kind
}

// A Kind is one use of a section, such as an object or a body part.
type Kind struct {
	Name, About string
	// Self holds this kind alone.
	Self Kinds
	// Sections are the names that have this kind from the start, as settings do.
	Sections []string
	// Markers are keys that show that a section has this kind. Hints suggest it, where nothing else does.
	Markers, Hints []string
	// WordMarkers are markers only with one of their words, or a misspelling of one.
	WordMarkers []string
	// Written are the keys that the engine sets while it runs.
	Written []string
	// Keys are its keys, in the schema's order.
	Keys []*Key
	// Others is the type of any other key, or nil if the engine reads no others.
	Others *Key

	byName   map[string]*Key
	families []*Key // keys with a *, longest first
}

// A Key is a key of one kind, or with a * in its name a family of keys.
type Key struct {
	Name, About string
	Kind        *Kind
	Reader      Reader
	Type
	// Old keys still work and Removed ones do not. Either may have a Successor.
	Old, Removed bool
	Successor    string
}

// A Reader is what reads a key, as a message names it. It follows from the schema that has the key.
type Reader string

// The readers.
const (
	Orx     Reader = "orx"
	Objects Reader = "the objects package"
	Game    Reader = "the game"
)

// A Command is one of the engine's commands.
type Command struct {
	Name, About string
	Params      []Param
	Removed     bool
	Successor   string
}

// A Param is one argument of a command.
type Param struct {
	command.Param
	// Refined says more about a text: that it names a section, say.
	Refined Alternative
}

// Usage returns how the command is called.
func (c *Command) Usage() string {
	plain := command.Command{Name: c.Name}
	for _, p := range c.Params {
		plain.Params = append(plain.Params, p.Param)
	}
	return plain.Usage()
}

// maxKinds is the most kinds that a schema can have.
const maxKinds = 128

// Kinds is a set of a schema's kinds.
type Kinds struct{ low, high uint64 }

// With returns the union of two sets.
func (k Kinds) With(other Kinds) Kinds { return Kinds{k.low | other.low, k.high | other.high} }

// Without returns the kinds that are not in other.
func (k Kinds) Without(other Kinds) Kinds { return Kinds{k.low &^ other.low, k.high &^ other.high} }

// Meets reports whether two sets have a kind in common.
func (k Kinds) Meets(other Kinds) bool { return k.low&other.low|k.high&other.high != 0 }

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

// Named returns the set of the kinds with these names, less any that the schema lacks.
func (s *Schema) Named(names ...string) (kinds Kinds) {
	for _, name := range names {
		if kind := s.kinds[name]; kind != nil {
			kinds = kinds.With(kind.Self)
		}
	}
	return kinds
}

// Key returns the kind's key of that name, or else the family that it belongs to, or nil.
func (k *Kind) Key(name string) *Key {
	if key := k.byName[name]; key != nil {
		return key
	}
	if i := slices.IndexFunc(k.families, func(family *Key) bool { return match(family.Name, name) }); i >= 0 {
		return k.families[i]
	}
	return nil
}

// IsFamily reports whether the key stands for many.
func (k *Key) IsFamily() bool { return strings.Contains(k.Name, "*") }

// match reports whether name fits a pattern, in which one * stands for any text.
func match(pattern, name string) bool {
	prefix, suffix, wild := strings.Cut(pattern, "*")
	if !wild {
		return pattern == name
	}
	return len(name) > len(prefix)+len(suffix) && strings.HasPrefix(name, prefix) && strings.HasSuffix(name, suffix)
}

// MatchAny reports whether name fits any of the patterns.
func MatchAny(patterns []string, name string) bool {
	return slices.ContainsFunc(patterns, func(pattern string) bool { return match(pattern, name) })
}

// Command returns the command of that name in any letter case, or nil.
func (s *Schema) Command(name string) *Command { return s.commands[command.Lower(name)] }

// Alias returns the command and the first arguments that name stands for, or "".
func (s *Schema) Alias(name string) string { return s.aliases[command.Lower(name)] }

// CommandNames returns the names of the commands that are not removed, sorted.
func (s *Schema) CommandNames() (names []string) {
	for _, c := range s.commands {
		if !c.Removed {
			names = append(names, c.Name)
		}
	}
	slices.Sort(names)
	return names
}

// Words returns a list of [Words].
func (s *Schema) Words(name string) []string { return s.words[name] }
