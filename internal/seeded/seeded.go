// Package seeded runs property tests that give the same result each time.
package seeded

import (
	"flag"
	"strconv"
	"testing"

	"pgregory.net/rapid"
)

// given is the flags that were on the command line, before Check set any.
var given map[string]bool

// Check is [rapid.Check] with a fixed seed and a number of runs. The flags -rapid.seed and -rapid.checks override them.
func Check(t *testing.T, runs int, property func(*rapid.T)) {
	t.Helper()
	if given == nil {
		given = map[string]bool{}
		flag.Visit(func(f *flag.Flag) { given[f.Name] = true })
	}
	for name, value := range map[string]string{"rapid.seed": "1", "rapid.checks": strconv.Itoa(runs), "rapid.nofailfile": "true"} {
		if !given[name] {
			if err := flag.Set(name, value); err != nil {
				t.Fatal(err)
			}
		}
	}
	rapid.Check(t, property)
}
