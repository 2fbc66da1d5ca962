package spec

import (
	"slices"

	"github.com/cfgtool/cfgtool/objects/internal/column"
	"github.com/cfgtool/cfgtool/objects/internal/field"
)

// A Baseline is the value that config gave one component.
// A field that no longer has that value was written by the game.
type Baseline struct {
	Component *column.Property
	Value     column.Value
	// Kept are the parts that a refresh leaves: those that were drawn or are known to be written by the game.
	Kept field.Paths
	// Written is whether the game is known to have written to any of those.
	Written bool

	tracked    []field.Span // caches the result of TrackedSpans
	hasTracked bool
}

// Untracked returns the parts in which a further write tells nothing new.
// The first write to a drawn part does, since it keeps the component from being removed.
func (b *Baseline) Untracked() field.Paths {
	if b.Written {
		return b.Kept
	}
	return nil
}

// TrackedSpans returns the memory of the fields that are not among [Baseline.Untracked].
func (b *Baseline) TrackedSpans(layout *field.Layout) []field.Span {
	if !b.hasTracked {
		b.tracked = layout.Spans(b.Untracked())
		b.hasTracked = true
	}
	return b.tracked
}

// IsWritten reports whether the game has written to a value, in a part that was not drawn.
func (b *Baseline) IsWritten(live column.Value) bool {
	return b.Written || field.Differs(live.Reflect(), b.Value.Reflect(), b.Kept)
}

// A Prototype is all that config gave an item.
type Prototype struct {
	*Spec
	// Baselines lack the components that the game added with a value. They may have some that the item has lost.
	Baselines []*Baseline
}

// Baseline returns the baseline of a component, or nil.
func (p *Prototype) Baseline(component *column.Property) *Baseline {
	for _, baseline := range p.Baselines {
		if baseline.Component == component {
			return baseline
		}
	}
	return nil
}

// With returns a copy in which a component has another baseline, or none.
func (p *Prototype) With(component *column.Property, baseline *Baseline) *Prototype {
	isReplaced := func(old *Baseline) bool { return old.Component == component }
	baselines := slices.DeleteFunc(slices.Clone(p.Baselines), isReplaced)
	if baseline != nil {
		baselines = append(baselines, baseline)
	}
	return &Prototype{p.Spec, baselines}
}
