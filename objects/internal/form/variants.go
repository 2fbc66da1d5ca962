package form

import "github.com/cfgtool/cfgtool/objects/internal/column"

// Variants caches changed copies of prototypes and origins. Items to which the same happens then go on sharing one,
// and adding a component or writing to a field allocates nothing.
type Variants struct {
	givens  map[givenChange]*Given
	origins map[originChange]*Origin
}

type givenChange struct {
	from      *Given
	component *column.Property
	origin    *Origin
}

type originChange struct {
	from    *Origin
	written string // the paths, each followed by a zero byte
}

// maxVariants bounds the memory of each cache. A full one starts again empty.
const maxVariants = 4096

// With is [Given.With].
func (v *Variants) With(g *Given, c *column.Property, origin *Origin) *Given {
	old := g.Origin(c)
	if old == origin {
		return g
	}
	if cached := v.givens[givenChange{g, c, origin}]; cached != nil {
		return cached
	}
	if v.givens == nil || len(v.givens) >= maxVariants {
		v.givens = map[givenChange]*Given{}
	}
	result := g.With(c, origin)
	v.givens[givenChange{g, c, origin}] = result
	v.givens[givenChange{result, c, old}] = g
	return result
}

// WithWritten returns a copy of an origin in which some more parts are marked as written by the game.
func (v *Variants) WithWritten(old *Origin, paths []string) *Origin {
	key := make([]byte, 0, 128)
	for _, path := range paths {
		key = append(key, path...)
		key = append(key, 0)
	}
	if cached := v.origins[originChange{old, string(key)}]; cached != nil {
		return cached
	}
	if v.origins == nil || len(v.origins) >= maxVariants {
		v.origins = map[originChange]*Origin{}
	}
	result := &Origin{Component: old.Component, Value: old.Value, Kept: old.Kept.With(paths...), Written: true}
	v.origins[originChange{old, string(key)}] = result
	return result
}
