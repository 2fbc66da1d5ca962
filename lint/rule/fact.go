package rule

import (
	"fmt"
	"slices"

	"github.com/cfgtool/cfgtool/lint/model"
	"github.com/cfgtool/cfgtool/lint/model/reads"
)

// A Fact is something that is worked out once for a program, when a rule first asks for it.
type Fact[T any] struct {
	// Name must differ from that of every other fact.
	Name string
	// Needs are the facts that Compute uses.
	Needs []AnyFact
	// SameInLevels gives a level the fact of the program below it, whatever the level changes.
	SameInLevels bool
	// Compute reads as the hooks of a tracked rule do, and reports nothing. All goroutines share its result.
	Compute func(*Pass) T
}

// AnyFact is a [*Fact] of any type.
type AnyFact interface {
	describe() (name string, needs []AnyFact, sameInLevels bool)
	compute(*Pass) any
}

func (f *Fact[T]) describe() (string, []AnyFact, bool) { return f.Name, f.Needs, f.SameInLevels }

func (f *Fact[T]) compute(p *Pass) any { return f.Compute(p) }

const factAspect = model.FirstFreeAspect

// Of returns the fact for the pass's program. It panics if the running rule does not have the fact among its Needs.
func (f *Fact[T]) Of(p *Pass) T {
	if !slices.Contains(p.rule.Needs, AnyFact(f)) {
		panic(fmt.Sprintf("%s uses the fact %q, and does not list it in Needs", p.rule.Name, f.Name))
	}
	p.Reads.Add(factAspect, f.Name)
	result := p.facts[f]
	if result == nil {
		result = p.run.fact(f)
		p.facts[f] = result
	}
	return result.value.(T)
}

type factResult struct {
	value any
	reads *reads.Set // nil unless the run is tracked
}

// fact returns a fact of the run's program. A level takes that of its base, unless it changes something that the fact has read.
func (r *run) fact(f AnyFact) *factResult {
	return r.facts.Get(f, func() *factResult {
		name, needs, sameInLevels := f.describe()
		if r.base != nil && (sameInLevels || r.changes != nil && !r.changesFact(f)) {
			return r.base.fact(f)
		}
		p := r.newPass()
		p.rule = &Rule{Name: name, Needs: needs}
		value := f.compute(p)
		return &factResult{value, p.Reads}
	})
}

// changesFact reports whether a level changes a fact of its base, or one that this needs.
func (r *run) changesFact(f AnyFact) bool {
	_, needs, sameInLevels := f.describe()
	return !sameInLevels && (r.changes.Affect(r.base.fact(f).reads) || slices.ContainsFunc(needs, r.changesFact))
}

// readsOfFacts returns what each fact that the run's tasks have used has read.
func (r *run) readsOfFacts() map[AnyFact]*reads.Set {
	all := map[AnyFact]*reads.Set{}
	for f, set := range r.carriedFacts {
		all[f] = set
	}
	for f, result := range r.facts.Computed() {
		all[f] = result.reads
	}
	return all
}

// addStaleFacts adds to changes each fact of an earlier run that they affect, and returns the reads of the others.
func addStaleFacts(changes *reads.Changes, earlier *run, inLevel bool) map[AnyFact]*reads.Set {
	fresh := earlier.readsOfFacts()
	for more := true; more; { // a stale fact makes stale those that use it
		more = false
		for f, set := range fresh {
			name, _, sameInLevels := f.describe()
			if !(inLevel && sameInLevels) && changes.Affect(set) {
				changes.Add(factAspect, name)
				delete(fresh, f)
				more = true
			}
		}
	}
	return fresh
}
