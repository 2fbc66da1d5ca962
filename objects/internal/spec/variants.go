package spec

import "github.com/cfgtool/cfgtool/objects/internal/column"

// Variants caches changed copies of prototypes and baselines. Items to which the same happens then go on sharing one,
// and adding a component or writing to a field allocates nothing.
type Variants struct {
	prototypes map[prototypeChange]*Prototype
	baselines  map[baselineChange]*Baseline
}

type prototypeChange struct {
	from      *Prototype
	component *column.Property
	baseline  *Baseline
}

type baselineChange struct {
	from    *Baseline
	written string // the paths, each followed by a zero byte
}

// maxVariants bounds the memory of each cache. A full one starts again empty.
const maxVariants = 4096

// With is [Prototype.With].
func (v *Variants) With(prototype *Prototype, component *column.Property, baseline *Baseline) *Prototype {
	old := prototype.Baseline(component)
	if old == baseline {
		return prototype
	}
	if cached := v.prototypes[prototypeChange{prototype, component, baseline}]; cached != nil {
		return cached
	}
	if v.prototypes == nil || len(v.prototypes) >= maxVariants {
		v.prototypes = map[prototypeChange]*Prototype{}
	}
	result := prototype.With(component, baseline)
	v.prototypes[prototypeChange{prototype, component, baseline}] = result
	v.prototypes[prototypeChange{result, component, old}] = prototype
	return result
}

// WithWritten returns a copy of a baseline in which some more parts are marked as written by the game.
func (v *Variants) WithWritten(old *Baseline, paths []string) *Baseline {
	key := make([]byte, 0, 128)
	for _, path := range paths {
		key = append(key, path...)
		key = append(key, 0)
	}
	if cached := v.baselines[baselineChange{old, string(key)}]; cached != nil {
		return cached
	}
	if v.baselines == nil || len(v.baselines) >= maxVariants {
		v.baselines = map[baselineChange]*Baseline{}
	}
	result := &Baseline{Component: old.Component, Value: old.Value, Kept: old.Kept.With(paths...), Written: true}
	v.baselines[baselineChange{old, string(key)}] = result
	return result
}
