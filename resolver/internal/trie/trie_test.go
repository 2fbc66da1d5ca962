package trie_test

import (
	"maps"
	"testing"

	"pgregory.net/rapid"

	"github.com/cfgtool/cfgtool/internal/seeded"
	"github.com/cfgtool/cfgtool/resolver/internal/trie"
)

func contents(m trie.Map[uint32, int]) map[uint32]int {
	all := map[uint32]int{}
	for key := range m.All() {
		all[key] = m.Get(key)
	}
	return all
}

func TestAgreesWithAMapAndKeepsOldVersions(t *testing.T) {
	seeded.Check(t, 100, func(t *rapid.T) {
		var m trie.Map[uint32, int]
		want := map[uint32]int{}
		for i := range 100 {
			before, wantBefore := m, maps.Clone(want)
			if key := rapid.Uint32Range(0, 40).Draw(t, "key"); rapid.Bool().Draw(t, "put") {
				m, want[key] = m.Put(key, i+1), i+1
			} else {
				m = m.Delete(key)
				delete(want, key)
			}
			if !maps.Equal(contents(m), want) || !maps.Equal(contents(before), wantBefore) {
				t.Fatalf("got %v after %v, want %v", contents(m), contents(before), want)
			}
		}
	})
}
