package writes_test

import (
	"testing"

	"github.com/cfgtool/cfgtool/resolver/internal/store"
	"github.com/cfgtool/cfgtool/resolver/internal/storetest"
	"github.com/cfgtool/cfgtool/resolver/internal/writes"
)

func editorOf(st *store.Store) writes.Editor {
	return writes.Editor{Store: st, Set: new(writes.Set), Loaded: new(st.Fork())}
}

func TestReplayOnOtherFiles(t *testing.T) {
	live := storetest.New("A.List=a", "A.Set=1", "A.Unset=1", "A.Other=1")
	edited := live.Fork()
	e := editorOf(live)
	section, value := storetest.Parse(live, "A.Set=2")
	e.Assign(section, &value)
	e.Unset(storetest.IDs(live, "A.Unset"))
	if err := e.Extend(storetest.Parse(live, "A.List=x#y")); err != nil {
		t.Fatal(err)
	}
	storetest.Set(&edited, "A.List=b#x", "A.Set=9", "A.Unset=9", "A.Other=9")
	for filesRead, list := range map[bool]string{false: "b x x y", true: "b x y"} {
		st := edited.Fork()
		editorOf(&st).Replay(*e.Set, live, filesRead)
		for name, want := range map[string]string{"A.List": list, "A.Set": "2", "A.Unset": "", "A.Other": "9"} {
			if got := storetest.Read(&st, name); got != want {
				t.Errorf("with the files read %v, %s is %q, want %q", filesRead, name, got, want)
			}
		}
	}
}

func TestWritingAgainAddsNoMark(t *testing.T) {
	e := editorOf(storetest.New())
	var sets []writes.Set
	for _, assignment := range []string{"A.K=1", "A.K=2"} {
		section, value := storetest.Parse(e.Store, assignment)
		e.Assign(section, &value)
		sets = append(sets, *e.Set)
	}
	if sets[0] != sets[1] || !sets[1].WithoutKey(storetest.IDs(e.Store, "A.K")).IsEmpty() {
		t.Error("two writes to one key are not one mark")
	}
}
