// Package check finds the mistakes that show only in a whole config: parents that nothing declares, and cycles.
package check

import (
	"slices"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/resolver/internal/entry"
	"github.com/cfgtool/cfgtool/resolver/internal/names"
	"github.com/cfgtool/cfgtool/resolver/internal/store"
)

// MaxCycleReports bounds the lookups that are traced to name their cycle, as each may take store.MaxChain steps.
const MaxCycleReports = 1000

// Cycles reports each cycle of parents above the sections, and each of references that one of their own keys runs into.
func Cycles(st *store.Store, ids []names.ID) (found []ast.Diagnostic) {
	report := func(id, key names.ID) (more bool) {
		end, trace := st.TraceLookup(id, key)
		found = append(found, describeLookup(st, end, trace).Diagnostic())
		// Without a loop the chain is too long, and each section on the rest of it would say the same.
		return len(found) < MaxCycleReports && trace.Loop != nil
	}
	chains := chainDepths{store: st, byID: make([]int32, 1, len(ids)+1)}
	for _, id := range ids {
		if chains.findsNewCycle(id) && !report(id, 0) {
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

// chainDepths measures chains of parents, passing each section once.
type chainDepths struct {
	store *store.Store
	byID  []int32 // 0 is not measured yet
	path  []names.ID
}

const (
	measuring = -1
	tooDeep   = store.MaxChain + 1
)

func (d *chainDepths) depthOf(id names.ID) int32 {
	if missing := int(id) + 1 - len(d.byID); missing > 0 {
		d.byID = append(d.byID, make([]int32, missing)...)
	}
	return d.byID[id]
}

// findsNewCycle reports whether a section's parents form a cycle, or too long a chain, that no earlier call has found.
func (d *chainDepths) findsNewCycle(id names.ID) (isNew bool) {
	d.path = d.path[:0]
	for id != 0 && d.depthOf(id) == 0 {
		d.path = append(d.path, id)
		d.byID[id] = measuring
		id = d.store.ParentOf(id, d.store.Section(id))
	}
	depth := d.byID[id]
	if depth == measuring {
		depth = tooDeep
		isNew = true
	}
	for _, id := range slices.Backward(d.path) {
		isNew = isNew || depth == store.MaxChain
		depth = min(depth+1, tooDeep)
		d.byID[id] = depth
	}
	return isNew
}
