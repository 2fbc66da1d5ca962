// Package check finds the mistakes that show only in a whole config: parents that nothing declares, and cycles.
package check

import (
	"slices"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/internal/suggest"
	"github.com/cfgtool/cfgtool/resolver/internal/entry"
	"github.com/cfgtool/cfgtool/resolver/internal/names"
	"github.com/cfgtool/cfgtool/resolver/internal/problem"
	"github.com/cfgtool/cfgtool/resolver/internal/store"
)

// MaxCycleReports bounds the lookups that are traced to name their cycle, as each may take store.MaxChain steps.
const MaxCycleReports = 1000

// UndeclaredParents reports each of the sections that a file gives a parent that nothing declares.
func UndeclaredParents(st *store.Store, ids []names.ID) (found []ast.Diagnostic) {
	var declared *suggest.Index
	for _, id := range ids {
		s := st.Section(id)
		if s.Parent == 0 || s.Parent == store.NoParent || s.Linked == nil || st.Section(s.Parent).Declared() {
			continue
		}
		if declared == nil {
			declared = SectionNames(st)
		}
		name, parent := st.Names.Sections.Text(id), st.Names.Sections.Text(s.Parent)
		found = append(found, problem.Warningf(parentPlace(st, s), problem.RuleUndeclaredParent,
			"there is no section %s, so %s inherits nothing from it%s",
			ast.Quote(parent), ast.Quote(name), declared.NearestBut(parent, name).Advice()))
	}
	return found
}

// SectionNames returns the declared sections, for suggestions.
func SectionNames(st *store.Store) *suggest.Index {
	return suggest.New(func(yield func(string) bool) {
		for _, id := range st.IDs() {
			if st.Section(id).Declared() && !yield(st.Names.Sections.Text(id)) {
				return
			}
		}
	})
}

// parentPlace returns the parent's name in the header that links s to it, or else the whole line that does.
func parentPlace(st *store.Store, s *store.Section) ast.Place {
	at := s.Linked.Place()
	if s.Linked == nil || s.Linked.Kind != ast.Header || s.Parent == store.NoParent {
		return at
	}
	header, parent := s.Linked.NameSpan(), st.Names.Sections.Text(s.Parent)
	for name := range ast.HeaderNames(at.Source.Text, header) {
		if name.Start != header.Start && name.Of(at.Source.Text) == parent {
			return ast.Place{Source: at.Source, Span: name}
		}
	}
	return at
}

// Cycles reports each cycle of parents above the sections, and each of references that one of their own keys runs into.
func Cycles(st *store.Store, ids []names.ID) (found []ast.Diagnostic) {
	report := func(id, key names.ID) (goOn bool) {
		end, trail := st.Trace(id, key)
		found = append(found, describe(st, end, trail).Diagnostic())
		// Without a loop the chain is too long, and each section on the rest of it would say the same.
		return len(found) < MaxCycleReports && trail.Loop != nil
	}
	chains := depths{store: st, byID: make([]int32, 1, len(ids)+1)}
	for _, id := range ids {
		if chains.isFirstEndless(id) && !report(id, 0) {
			return found
		}
		for e := range st.Section(id).All() {
			isOwnReference := e.Form() == entry.Reference && e.Author() != entry.BuiltIn
			if isOwnReference && st.Loops(id, e.Key) && !report(id, e.Key) {
				return found
			}
		}
	}
	return found
}

// depths measures chains of parents, passing each section once.
type depths struct {
	store *store.Store
	byID  []int32 // 0 is not measured yet
	path  []names.ID
}

const (
	measuring = -1
	tooDeep   = store.MaxChain + 1
)

func (d *depths) of(id names.ID) int32 {
	if missing := int(id) + 1 - len(d.byID); missing > 0 {
		d.byID = append(d.byID, make([]int32, missing)...)
	}
	return d.byID[id]
}

// isFirstEndless reports whether a section's parents have no end, for a reason that no earlier section had.
func (d *depths) isFirstEndless(id names.ID) (first bool) {
	d.path = d.path[:0]
	for id != 0 && d.of(id) == 0 {
		d.path = append(d.path, id)
		d.byID[id] = measuring
		id = d.store.ParentOf(id, d.store.Section(id))
	}
	depth := d.byID[id]
	if depth == measuring {
		depth, first = tooDeep, true
	}
	for _, id := range slices.Backward(d.path) {
		first = first || depth == store.MaxChain
		depth = min(depth+1, tooDeep)
		d.byID[id] = depth
	}
	return first
}
