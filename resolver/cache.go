package resolver

import "github.com/hashicorp/golang-lru/v2/simplelru"

// A view is a section's chain of parents, folded so that finding the nearest assignment to a key
// takes no loop. It holds for one version of the config: a write empties no cache, and the next read finds the view out of date.
type view struct {
	version uint64
	section id
	touched id // never read: summing it up fetches the entries from memory side by side, ahead of the reads
	// For each of the 64 bits that keys have, planes spell the position in tables of the nearest section that has it.
	planes [4]uint64
	tables [16]*table
}

var (
	// nothing is the table for a bit that no section of the chain has.
	nothing = table{entries: []entry{{from: &origin{}, meta: uint32(cleared), number: noValue}}}
	// undecided is the table for a bit that only a lookup can settle.
	undecided = table{entries: []entry{{key: noParent}}}
)

// nearest returns the nearest entry for key or absent, and whether it is sure of that.
func (v *view) nearest(key id) (e *entry, sure bool) {
	bit := key % 64
	level := v.planes[0]>>bit&1 | v.planes[1]>>bit&1<<1 | v.planes[2]>>bit&1<<2 | v.planes[3]>>bit&1<<3
	e = v.tables[level].likely(key)
	return e, uint64(e.key^key)*level == 0
}

// fold fills the view from at most the given number of sections, and reports whether that was the whole chain.
func (v *view) fold(st *state, of id, most int) (whole bool) {
	v.version, v.section, v.tables[0] = st.version, of, &nothing
	var seen, p0, p1, p2, p3 uint64
	for level := uint64(1); of != 0; most-- {
		s := st.section(of)
		t, fresh := &s.table, s.bits&^seen
		if of = st.parentOf(of, s); s.large != nil || most == 0 || level == uint64(len(v.tables)-1) {
			t, fresh, of = &undecided, ^seen, 0
		}
		v.tables[level%16], seen = t, seen|fresh
		if n := uint(len(t.entries)); fresh != 0 {
			v.touched += t.entries[0].key + t.entries[n/3].key + t.entries[n*2/3].key + t.entries[n-1].key
		}
		p0, p1, p2, p3 = p0|fresh&-(level&1), p1|fresh&-(level>>1&1), p2|fresh&-(level>>2&1), p3|fresh&-(level>>3)
		level += min(fresh, 1)
	}
	v.planes = [4]uint64{p0, p1, p2, p3}
	return most >= 0
}

const (
	// Folding a chain shorter than this is quicker than asking the LRU cache.
	shortChain = 8
	// Past this many parents, a view leaves the rest to the lookup.
	longChain = 128
	// A view gets into the LRU cache only after this many misses close together,
	// so a sweep over many sections neither allocates nor pushes out the ones in use.
	missesToEnter = 4
)

// A cache holds the views of one cursor, so it takes no lock.
type cache struct {
	recent [8]view // by section
	dear   *simplelru.LRU[id, *view]
	misses [256]struct {
		section id
		count   uint8
	}
}

// refresh makes v the view of a section.
func (k *cache) refresh(v *view, st *state, of id, size int) {
	if v.fold(st, of, shortChain) {
		return
	}
	if k.dear == nil {
		k.dear, _ = simplelru.NewLRU[id, *view](size, nil) // it fails only for a size below 1
	}
	kept, found := k.dear.Get(of)
	if found && kept.version == st.version {
		*v = *kept
		return
	}
	v.fold(st, of, longChain)
	if !found {
		miss := &k.misses[of%id(len(k.misses))]
		if miss.section != of {
			miss.section, miss.count = of, 0
		}
		if miss.count++; miss.count%missesToEnter != 0 {
			return
		}
		kept = new(view)
		k.dear.Add(of, kept)
	}
	*kept = *v
}

// find looks up a key of a section. A view answers where it can, and the lookup everywhere else.
func (c *Cursor) find(s Section, key id) *entry {
	st := c.state()
	if c.cache == nil || s.id == 0 || c.writing > 0 { // a load changes the state many times under one version
		return c.findUncached(s, key)
	}
	v := &c.cache.recent[s.id%id(len(c.cache.recent))]
	if v.section != s.id || v.version != st.version {
		c.cache.refresh(v, st, s.id, c.cacheSize)
	}
	e, sure := v.nearest(key)
	if sure && e.form() != reference {
		return e
	}
	if sure && e.from.section == 0 { // @.Key starts again from the same section
		if e, sure = v.nearest(e.from.key); sure && e.form() != reference {
			return e
		}
	}
	return c.lookup(st, s.id, key)
}

func (c *Cursor) findUncached(s Section, key id) *entry {
	if c.cache == nil && c.cacheSize > 0 {
		c.cache = new(cache)
	}
	of := s.find()
	if of == 0 && s.name == "" {
		return absent
	} else if of == 0 { // it has the default parent all the same
		of = noParent - 1
	}
	return c.lookup(c.state(), of, key)
}

func (c *Cursor) lookup(st *state, of, key id) *entry {
	if key == 0 && c.loader == nil { // no section has ever had it; while loading, a passing cycle must still be seen
		return absent
	}
	return c.config.lookup(st, of, key, nil)
}
