package memo_test

import (
	"testing"

	"github.com/cfgtool/cfgtool/resolver/internal/memo"
	"github.com/cfgtool/cfgtool/resolver/internal/names"
	"github.com/cfgtool/cfgtool/resolver/internal/storetest"
)

func TestAResultFollowsItsInputsAndTheLeastUsedGoes(t *testing.T) {
	st, cache := storetest.New("A.K=1", "B@A.Other=1"), memo.Cache{Size: 2}
	read := func(line string, section names.ID) (wasKept bool) {
		stale, holds := cache.Get(st, line, section)
		if !holds {
			trace := memo.Dependencies{UsesSection: line == "own", Volatile: line == "volatile"}
			trace.ReadKey("B", "K", 0, 0, st.Lookup(storetest.IDs(st, "B.K")))
			cache.Put(st, line, section, stale, memo.Outcome{Ran: true}, &trace)
		}
		return holds
	}
	for i, step := range []struct {
		set, line string
		section   names.ID
		want      bool
	}{
		{"", "shared", 1, false}, {"", "shared", 2, true}, {"A.Other=2", "shared", 1, true},
		{"B.K=1", "shared", 1, false},
		{"", "own", 1, false}, {"", "own", 2, false}, {"", "own", 1, true},
		{"", "volatile", 1, false}, {"", "volatile", 1, false}, {"", "third", 1, false}, {"", "shared", 1, false},
	} {
		if step.set != "" {
			storetest.Set(st, step.set)
		}
		if got := read(step.line, step.section); got != step.want {
			t.Errorf("step %d: kept is %v", i, got)
		}
	}
}
