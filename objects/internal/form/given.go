package form

import (
	"slices"

	"github.com/cfgtool/cfgtool/objects/internal/column"
	"github.com/cfgtool/cfgtool/objects/internal/field"
)

// An Origin is the value that config gave one component. A field that no longer has that value was written by the game.
type Origin struct {
	Component *column.Property
	Value     column.Value
	// Kept are the parts that a refresh leaves: those that were drawn, or that an earlier one found written.
	Kept field.Paths
	// Written is whether any of those was written.
	Written bool
}

// IsWritten reports whether the game has written to a value, in a part that was not drawn.
func (o *Origin) IsWritten(live column.Value) bool {
	return o.Written || field.Differs(live.Reflect(), o.Value.Reflect(), o.Kept)
}

// A Given is all that config gave an item.
type Given struct {
	*Form
	// Origins lack the components that the game added with a value. They may have some that the item has lost.
	Origins []*Origin
}

// Origin returns the origin of a component, or nil.
func (g *Given) Origin(c *column.Property) *Origin {
	for _, o := range g.Origins {
		if o.Component == c {
			return o
		}
	}
	return nil
}

// With returns a copy in which a component has another origin, or none.
func (g *Given) With(c *column.Property, origin *Origin) *Given {
	origins := slices.DeleteFunc(slices.Clone(g.Origins), func(o *Origin) bool { return o.Component == c })
	if origin != nil {
		origins = append(origins, origin)
	}
	return &Given{g.Form, origins}
}

// Variants remembers the results of [Given.With], so that items to which the same happens go on sharing one Given,
// and adding a component allocates nothing.
type Variants struct{ known map[variant]*Given }

type variant struct {
	of        *Given
	component *column.Property
	origin    *Origin
}

// maxVariants bounds the memory of Variants.
const maxVariants = 4096

// With is [Given.With].
func (v *Variants) With(g *Given, c *column.Property, origin *Origin) *Given {
	old := g.Origin(c)
	if old == origin {
		return g
	}
	if known := v.known[variant{g, c, origin}]; known != nil {
		return known
	}
	if v.known == nil || len(v.known) >= maxVariants {
		v.known = map[variant]*Given{}
	}
	result := g.With(c, origin)
	v.known[variant{g, c, origin}] = result
	v.known[variant{result, c, old}] = g
	return result
}
