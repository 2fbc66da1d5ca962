// Package seeded runs property tests that give the same result each time.
//
// The rapid package takes its seed and its number of runs only from flags, so this package sets those.
package seeded

import (
	"flag"
	"strconv"
	"sync"
	"testing"

	"pgregory.net/rapid"
)

// userFlags returns the names of the flags that were on the command line, before Check set any.
var userFlags = sync.OnceValue(func() map[string]bool {
	names := map[string]bool{}
	flag.Visit(func(f *flag.Flag) { names[f.Name] = true })
	return names
})

// Check is [rapid.Check] with a fixed seed and a number of runs. The flags -rapid.seed and -rapid.checks override them.
func Check(t *testing.T, runs int, property func(*rapid.T)) {
	t.Helper()
	defaults := map[string]string{
		"rapid.seed":       "1",
		"rapid.checks":     strconv.Itoa(runs),
		"rapid.nofailfile": "true",
	}
	for name, value := range defaults {
		if userFlags()[name] {
			continue
		}
		if err := flag.Set(name, value); err != nil {
			t.Fatal(err)
		}
	}
	rapid.Check(t, property)
}
