package rule

import (
	"fmt"
	"maps"
	"reflect"
	"slices"

	"github.com/cfgtool/cfgtool/lint/model"
	"github.com/cfgtool/cfgtool/lint/model/reads"
)

// A Fact is something that is computed once for a program, when a rule first asks for it.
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
	describe() factInfo
	compute(*Pass) any
}

// factInfo has the fields of a [Fact] that do not depend on its type.
type factInfo struct {
	name         string
	needs        []AnyFact
	sameInLevels bool
}

func (f *Fact[T]) describe() factInfo { return factInfo{f.Name, f.Needs, f.SameInLevels} }

func (f *Fact[T]) compute(p *Pass) any { return f.Compute(p) }

const factAspect = model.FirstFreeAspect

// Of returns the fact for the pass's program. It panics if the running rule does not have the fact among its Needs.
func (f *Fact[T]) Of(p *Pass) T {
	// Hooks call this for each section, and comparing pointers is much quicker than comparing interfaces.
	for i, need := range p.hook.Needs {
		if same, _ := need.(*Fact[T]); same == f {
			return p.useFact(p.hook.firstNeed+i, f).(T)
		}
	}
	panic(fmt.Sprintf("%s uses the fact %q, and does not list it in Needs", p.hook.Name, f.Name))
}

// A usedFact is a pass's copy of a fact, which spares taking the run's lock.
type usedFact struct {
	*factResult
	// task is the last task whose reads have the fact.
	task int
}

func (p *Pass) useFact(slot int, f AnyFact) any {
	used := &p.facts[slot]
	if used.factResult == nil {
		used.factResult = p.run.fact(f)
	}
	if p.Reads != nil && used.task != p.task {
		used.task = p.task
		p.Reads.Add(factAspect, f.describe().name)
	}
	return used.value
}

type factResult struct {
	value any
	reads *reads.Set // nil unless the run is tracked
}

// fact returns a fact of the run's program. A level takes that of its base, unless it changes what the fact has read.
func (r *run) fact(f AnyFact) *factResult {
	return r.facts.Get(f, func() *factResult {
		info := f.describe()
		if r.base != nil && (info.sameInLevels || r.levelChanges != nil && !r.levelChangesFact(f)) {
			return r.base.fact(f)
		}
		p := r.newPass(len(info.needs))
		p.hook = &hook{Rule: &Rule{Name: info.name, Needs: info.needs}}
		value := f.compute(p)
		return &factResult{value, p.Reads}
	})
}

// levelChangesFact reports whether a level changes a fact of its base, or another that this one needs.
func (r *run) levelChangesFact(f AnyFact) bool {
	info := f.describe()
	if info.sameInLevels {
		return false
	}
	return r.levelChanges.Affect(r.base.fact(f).reads) || slices.ContainsFunc(info.needs, r.levelChangesFact)
}

// usedFacts returns each fact that an outcome of the run may depend on.
func (r *run) usedFacts() map[AnyFact]*factResult {
	used := map[AnyFact]*factResult{}
	maps.Copy(used, r.keptFacts)
	maps.Insert(used, r.facts.Computed())
	return used
}

// addStaleFacts adds to changes each of some facts that they affect and that isStale confirms.
// It removes those facts from the map.
func addStaleFacts(changes *reads.Changes, facts map[AnyFact]*factResult, isStale func(AnyFact) bool) {
	for again := true; again; { // a stale fact affects those that need it
		again = false
		for f, result := range facts {
			if changes.Affect(result.reads) && isStale(f) {
				changes.Add(factAspect, f.describe().name)
				delete(facts, f)
				again = true
			}
		}
	}
}

// keepFacts takes the facts of an earlier run that still hold, and adds the others to changes.
// Most facts read every section and come out the same all the same, so each that is affected is computed and compared.
func (r *run) keepFacts(earlier *run, changes *reads.Changes) {
	r.keptFacts = earlier.usedFacts()
	addStaleFacts(changes, r.keptFacts, func(f AnyFact) bool { return !r.hasFact(f, r.keptFacts[f].value) })
}

// hasFact reports whether a fact has a value in the run's program.
func (r *run) hasFact(f AnyFact, value any) (same bool) {
	// If the fact panics, it does so again in a task, which reports that.
	defer func() { _ = recover() }()
	return reflect.DeepEqual(r.fact(f).value, value)
}
