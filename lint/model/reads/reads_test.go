package reads

import (
	"fmt"
	"testing"
)

const values, kinds Aspect = 1, 2

// Hashes may meet by chance, so each case is tried on many names, and may be wrong for a few in the harmless direction.
func TestAffect(t *testing.T) {
	for name, c := range map[string]struct {
		read   func(s *Set, name string)
		change func(c *Changes, name string)
		want   bool
	}{
		"the same topic": {func(s *Set, n string) { s.Add(kinds, n) }, func(c *Changes, n string) { c.Add(kinds, n) }, true},
		"another aspect": {func(s *Set, n string) { s.Add(kinds, n) }, func(c *Changes, n string) { c.Add(values, n) }, false},
		"another name":   {func(s *Set, n string) { s.Add(kinds, n) }, func(c *Changes, n string) { c.Add(kinds, n+"x") }, false},
		"the same key":   {readKey, func(c *Changes, n string) { c.AddForKeys(values, n); c.AddKey("Key" + n) }, true},
		"another key":    {readKey, func(c *Changes, n string) { c.AddForKeys(values, n); c.AddKey("Other" + n) }, false},
		"any key":        {func(s *Set, n string) { s.Add(values, n); s.AddAllKeys() }, func(c *Changes, n string) { c.AddForKeys(values, n) }, true},
		"any edit":       {func(s *Set, _ string) { s.AddAnything() }, func(c *Changes, _ string) { c.Edit = true }, true},
		"a level":        {func(s *Set, _ string) { s.AddAnything() }, func(*Changes, string) {}, false},
	} {
		const tries = 500
		affected := 0
		for i := range tries {
			var set Set
			var changes Changes
			c.read(&set, fmt.Sprint(i))
			c.change(&changes, fmt.Sprint(i))
			if changes.Affect(&set) {
				affected++
			}
		}
		if c.want && affected != tries || !c.want && affected > tries/10 {
			t.Errorf("%s: %d of %d are affected", name, affected, tries)
		}
	}
}

func readKey(s *Set, name string) {
	s.Add(values, name)
	s.AddKey("Key" + name)
}
