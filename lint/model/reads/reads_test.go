package reads

import (
	"fmt"
	"testing"
)

const values, kinds Aspect = 1, 2

// Hashes may be equal by chance, so each case is tried on many names. A few may be wrong in the harmless direction.
func TestAffect(t *testing.T) {
	readKinds := func(s *Set, name string) { s.Add(kinds, name) }
	readAllKeys := func(s *Set, name string) {
		s.Add(values, name)
		s.AddAllKeys()
	}
	readAnything := func(s *Set, _ string) { s.AddAnything() }
	readAnyText := func(s *Set, _ string) { s.AddAnyText() }
	changeKey := func(prefix string) func(*Changes, string) {
		return func(c *Changes, name string) {
			c.AddForKeys(values, name)
			c.AddKey(prefix + name)
		}
	}
	causedBy := func(cause Cause) func(*Changes, string) {
		return func(c *Changes, _ string) { c.Cause = cause }
	}
	for name, c := range map[string]struct {
		read   func(s *Set, name string)
		change func(c *Changes, name string)
		want   bool
	}{
		"the same topic":    {readKinds, func(c *Changes, name string) { c.Add(kinds, name) }, true},
		"another aspect":    {readKinds, func(c *Changes, name string) { c.Add(values, name) }, false},
		"another name":      {readKinds, func(c *Changes, name string) { c.Add(kinds, name+"x") }, false},
		"the same key":      {readKey, changeKey("Key"), true},
		"another key":       {readKey, changeKey("Other"), false},
		"any key":           {readAllKeys, changeKey("Other"), true},
		"anything, an edit": {readAnything, causedBy(ByEdit), true},
		"anything, a build": {readAnything, causedBy(ByBuild), true},
		"anything, a level": {readAnything, causedBy(ByLevel), false},
		"any text, an edit": {readAnyText, causedBy(ByEdit), true},
		"any text, a build": {readAnyText, causedBy(ByBuild), false},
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
