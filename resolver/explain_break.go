package resolver

import (
	"iter"
	"slices"

	"github.com/cfgtool/cfgtool/internal/suggest"
	"github.com/cfgtool/cfgtool/resolver/internal/check"
)

// A Break is where the lookup of a key without a value went wrong.
type Break struct {
	// Section and Key are what was looked for last, after any references.
	Section, Key string
	// Undeclared is a section on the way that nothing declares, or "".
	Undeclared string
	// Nearest is the name that may have been meant for Undeclared or else for Key, or "".
	Nearest          string
	NearestIsSection bool
}

// Break says where the lookup ended, if it found no value.
func (x Explanation) Break() Break {
	steps := x.stepsAfterLastReference()
	c := x.Value.cursor
	b := Break{Section: steps[0].Section, Key: steps[0].Key}
	if i := slices.IndexFunc(steps, func(s Step) bool { return !s.Declared }); i >= 0 {
		b.Undeclared = steps[i].Section
		b.Nearest = check.SectionNames(&c.local.Store).NearestBut(b.Undeclared, b.Section).Name
		b.NearestIsSection = b.Nearest != ""
	}
	if !b.NearestIsSection {
		b.Nearest = suggest.New(explainer{c}.inheritedKeys(b.Section)).Nearest(b.Key).Name
	}
	return b
}

func (x Explanation) stepsAfterLastReference() []Step {
	start := 0
	for i, step := range x.Steps[:len(x.Steps)-1] {
		if step.Kind == Refers || step.Kind == Restarts {
			start = i + 1
		}
	}
	return x.Steps[start:]
}

// inheritedKeys yields the keys of a section and of its ancestors.
func (x explainer) inheritedKeys(section string) iter.Seq[string] {
	st := x.cursor.local
	return func(yield func(string) bool) {
		for _, s := range st.Lineage(x.sectionID(section)) {
			for e := range s.All() {
				if !yield(st.Names.Keys.Text(e.Key)) {
					return
				}
			}
		}
	}
}
