package store_test

import (
	"fmt"
	"testing"

	"github.com/cfgtool/cfgtool/resolver/internal/entry"
	"github.com/cfgtool/cfgtool/resolver/internal/store"
	"github.com/cfgtool/cfgtool/resolver/internal/storetest"
)

func TestAForkOutlastsPatchesAndCopiedPages(t *testing.T) {
	st := storetest.New("S0.K=0")
	var forks []store.Store
	for i := 1; i < 300; i++ {
		forks = append(forks, st.Fork())
		storetest.Set(st, fmt.Sprint("S", i, ".K=new"), fmt.Sprint("S0.K=", i))
	}
	for i := range forks {
		if got := storetest.Read(&forks[i], "S0.K"); got != fmt.Sprint(i) || len(forks[i].IDs()) != i+1 {
			t.Fatalf("fork %d has %s and %d sections", i, got, len(forks[i].IDs()))
		}
	}
}

func TestLookupAndViewsAgree(t *testing.T) {
	st := storetest.New("B.M=@.T", "C@B.T=@E.M", "E@B.T=e", "X.K=@X.K")
	var views store.Views
	for name, want := range map[string]string{"C.T": "e", "E.M": "e", "E.T": "e", "C.None": ""} {
		section, key := storetest.IDs(st, name)
		viewed := views.Find(st, section, key)
		if got := storetest.Read(st, name); got != want || viewed != nil && viewed.Text() != want {
			t.Errorf("%s is %q, and %v in a view; want %q", name, got, viewed, want)
		}
	}
	if st.Lookup(storetest.IDs(st, "X.K")) != entry.Endless {
		t.Error("a reference to itself has an end")
	}
}
