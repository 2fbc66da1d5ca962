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
	chains := chainDepths{store: st, dense: make([]int32, 2*len(ids)+1), sparse: map[names.ID]int32{}}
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
	// A depth of 0 is not measured yet. When all sections are checked, nearly all ids fit in dense.
	// When a few are, as for each of many levels, sparse keeps the cost from growing with the whole config.
	dense  []int32
	sparse map[names.ID]int32
	path   []names.ID
}

const (
	measuring = -1
	tooDeep   = store.MaxChain + 1
)

func (d *chainDepths) depthOf(id names.ID) int32 {
	if int(id) < len(d.dense) {
		return d.dense[id]
	}
	return d.sparse[id]
}

func (d *chainDepths) setDepth(id names.ID, depth int32) {
	if int(id) < len(d.dense) {
		d.dense[id] = depth
	} else {
		d.sparse[id] = depth
	}
}

// findsNewCycle reports whether a section's parents form a cycle, or too long a chain, that no earlier call has found.
func (d *chainDepths) findsNewCycle(id names.ID) (isNew bool) {
	d.path = d.path[:0]
	for id != 0 && d.depthOf(id) == 0 {
		d.path = append(d.path, id)
		d.setDepth(id, measuring)
		id = d.store.ParentOf(id, d.store.Section(id))
	}
	depth := d.depthOf(id)
	if depth == measuring {
		depth = tooDeep
		isNew = true
	}
	for _, id := range slices.Backward(d.path) {
		isNew = isNew || depth == store.MaxChain
		depth = min(depth+1, tooDeep)
		d.setDepth(id, depth)
	}
	return isNew
}
