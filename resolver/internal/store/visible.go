package store

import (
	"github.com/cfgtool/cfgtool/resolver/internal/entry"
	"github.com/cfgtool/cfgtool/resolver/internal/names"
)

// AppendVisible appends the nearest entry for each key of a section, except for its own built-in ones.
func (st *Store) AppendVisible(entries []*entry.Entry, id names.ID) []*entry.Entry {
	var seen keySet
	for owner, s := range st.Lineage(id) {
		isLast := st.ParentOf(owner, s) == 0
		for e := range s.All() {
			if seen.has(e.Key) {
				continue
			}
			if !isLast {
				seen.add(e.Key)
			}
			if owner != id || e.Author() != entry.BuiltIn {
				entries = append(entries, e)
			}
		}
	}
	return entries
}

// A keySet needs no allocation for the low ids, which the keys of most games have.
type keySet struct {
	low  [8]uint64
	high map[names.ID]bool
}

func (s *keySet) has(key names.ID) bool {
	if int(key/64) < len(s.low) {
		return s.low[key/64]&(1<<(key%64)) != 0
	}
	return s.high[key]
}

func (s *keySet) add(key names.ID) {
	if int(key/64) < len(s.low) {
		s.low[key/64] |= 1 << (key % 64)
		return
	}
	if s.high == nil {
		s.high = map[names.ID]bool{}
	}
	s.high[key] = true
}
