package resolver

import "github.com/hashicorp/golang-lru/v2/simplelru"

// A cache remembers, for the sections that one cursor keeps coming back to, where their keys led.
// It is consulted once for a section, not for each key, and takes no lock.
type cache struct {
	memos *simplelru.LRU[id, *memo]
	// A section gets in only after several misses close together, so a sweep over
	// many sections neither allocates nor pushes out the ones in use.
	misses [256]struct {
		section id
		count   uint8
	}
}

const missesToEnter = 4

// A memo is the lookups of one section in one version of the config. A write empties no memo: the next read finds it out of date.
type memo struct {
	version uint64
	filled  uint64 // a bit for each slot
	slots   [64]struct {
		key   id
		entry *entry
	}
}

func (c *Cursor) memoOf(section id) *memo {
	if c.cache == nil {
		memos, _ := simplelru.NewLRU[id, *memo](c.cacheSize, nil) // it fails only for a size below 1
		c.cache = &cache{memos: memos}
	}
	if m, found := c.cache.memos.Get(section); found {
		return m
	}
	miss := &c.cache.misses[section%id(len(c.cache.misses))]
	if miss.section != section {
		miss.section, miss.count = section, 0
	}
	if miss.count++; miss.count < missesToEnter {
		return nil
	}
	m := new(memo)
	miss.count = 0
	c.cache.memos.Add(section, m)
	return m
}

// find looks up a key of a section, through its memo if it has one.
func (c *Cursor) find(s *Section, key id) *entry {
	st, m := c.state(), s.memo
	if key == 0 {
		return nil
	}
	if m == nil || c.writing > 0 { // a load changes the state many times under one version
		if s.id == 0 {
			return c.findInUnknown(s, key)
		}
		return c.config.lookup(st, s.id, key, nil)
	}
	if m.version != st.version {
		m.version, m.filled = st.version, 0
	}
	slot, bit := &m.slots[key%64], uint64(1)<<(key%64)
	if m.filled&bit == 0 || slot.key != key {
		slot.key, slot.entry = key, c.config.lookup(st, s.id, key, nil)
		m.filled |= bit
	}
	return slot.entry
}

// findInUnknown looks in a section whose name had no id when its handle was made.
func (c *Cursor) findInUnknown(s *Section, key id) *entry {
	if s.name == "" {
		return nil
	}
	of := s.find()
	if of == 0 { // it still has the default parent
		of = noParent - 1
	}
	return c.config.lookup(c.state(), of, key, nil)
}
