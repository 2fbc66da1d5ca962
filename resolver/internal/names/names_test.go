package names_test

import (
	"fmt"
	"strings"
	"sync"
	"testing"

	"github.com/cfgtool/cfgtool/resolver/internal/names"
)

func TestEachNameHasOneID(t *testing.T) {
	var all []string
	for i := range 3000 { // of every length, and differing only in the middle
		padding := strings.Repeat("x", i%14)
		all = append(all, fmt.Sprint(padding, i, padding))
	}
	n := names.New()
	var writers sync.WaitGroup
	for range 2 {
		writers.Go(func() {
			for _, name := range all {
				n.Keys.Intern(name)
			}
		})
	}
	writers.Wait()
	clone := n.Clone()
	if next := clone.Keys.Intern("new"); int(next) != len(all)+1 || n.Keys.Find("new") != 0 {
		t.Errorf("after %d names the clone gave the id %d", len(all), next)
	}
	for _, name := range all {
		if got := clone.Keys.Text(n.Keys.Find(name)); got != name {
			t.Fatalf("%q has the id of %q", name, got)
		}
	}
}
