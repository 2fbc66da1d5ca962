package schema

import (
	"iter"
	"math/bits"
)

// maxKinds is the most kinds that a schema can have.
const maxKinds = 128

// Kinds is a set of a schema's kinds, with one bit for each index in [Schema.Kinds].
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

// First returns the first kind of a set that is not empty. Hot loops use it, since Each may allocate.
func (s *Schema) First(kinds Kinds) *Kind {
	if kinds.low != 0 {
		return s.Kinds[bits.TrailingZeros64(kinds.low)]
	}
	return s.Kinds[64+bits.TrailingZeros64(kinds.high)]
}

// Named returns the set of the kinds with these names, leaving out any that the schema lacks.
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
