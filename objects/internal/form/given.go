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
	// Kept are the parts that a refresh leaves: those that were drawn, and those that the game is known to have written.
	Kept field.Paths
	// Written is whether the game is known to have written to any of those.
	Written bool

	tracked    []field.Span // caches the result of TrackedSpans
	hasTracked bool
}

// Untracked returns the parts in which a further write tells nothing new.
// The first write to a drawn part does, since it keeps the component from being removed.
func (o *Origin) Untracked() field.Paths {
	if o.Written {
		return o.Kept
	}
	return nil
}

// TrackedSpans returns the memory of the fields that are not among [Origin.Untracked].
func (o *Origin) TrackedSpans(layout *field.Layout) []field.Span {
	if !o.hasTracked {
		o.tracked = layout.Spans(o.Untracked())
		o.hasTracked = true
	}
	return o.tracked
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
