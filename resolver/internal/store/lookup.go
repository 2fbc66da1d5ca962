package store

import (
	"iter"
	"strings"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/resolver/internal/entry"
	"github.com/cfgtool/cfgtool/resolver/internal/names"
)

// MaxChain is the most parents and references that one lookup follows.
const MaxChain = 4096

// Lookup returns the entry that gives a key its value, or else entry.Absent or entry.Endless.
func (st *Store) Lookup(asked, key names.ID) *entry.Entry {
	found := st.follow(asked, key, nil)
	if found == nil {
		found = st.follow(asked, key, new(Trail))
	}
	return found
}

// Trace is Lookup, with a record of each section that it looked in.
func (st *Store) Trace(asked, key names.ID) (*entry.Entry, *Trail) {
	trail := new(Trail)
	return st.TraceInto(trail, asked, key), trail
}

// TraceInto is Trace into an empty trail that the caller has.
func (st *Store) TraceInto(trail *Trail, asked, key names.ID) *entry.Entry {
	found := st.follow(asked, key, trail)
	if found == entry.Endless && trail.Loop != nil {
		trail.Hops = trail.Hops[:trail.loopEnd] // going round again shows nothing new
	}
	return found
}

// Loops reports whether a lookup comes back to where it has been, or does not end for another reason.
func (st *Store) Loops(asked, key names.ID) bool {
	found := st.follow(asked, key, nil)
	return found == nil || found == entry.Endless
}

// follow does the work of every lookup. What a reference means when it is met a second time depends on the
// way there, so without a trail it returns nil as soon as it notices that.
func (st *Store) follow(asked, key names.ID, trail *Trail) *entry.Entry {
	var milestone *entry.Entry // the reference at the last power of two, as in Brent's cycle detection
	at, references := asked, 0
	for range MaxChain {
		s := st.Section(at)
		e := s.Find(key)
		shortened := false
		if trail != nil {
			hop := trail.add(Hop{Section: at, Key: key, Entry: e})
			if hop == nil {
				return entry.Endless
			}
			shortened = hop.Shortened
		}
		if e == nil {
			at = st.ParentOf(at, s)
			if at == 0 {
				return entry.Absent
			}
			continue
		}
		if e.Form() != entry.Reference {
			return e
		}
		if e == milestone && trail == nil {
			return nil
		}
		references++
		if references&(references-1) == 0 {
			milestone = e
		}
		at = st.Referred(e, asked)
		if _, otherKey := e.Target(); otherKey != 0 && !shortened {
			key = otherKey
		}
	}
	if trail == nil && references > 0 { // it may have been on a loop too long to notice
		return nil
	}
	return entry.Endless
}

// Referred returns the section in which a lookup goes on from a reference.
func (st *Store) Referred(reference *entry.Entry, asked names.ID) names.ID {
	section, _ := reference.Target()
	switch {
	case section == 0:
		return asked
	case reference.Chained():
		return st.SectionID(reference.TargetName())
	}
	return section
}

// SectionID returns the section that a read of name looks in, or 0. orx would
// create an absent A@B as an empty heir of B, which reads the same as B.
func (st *Store) SectionID(name string) names.ID {
	found := st.Names.Sections.Find(name)
	if found != 0 || strings.IndexByte(name, '@') < 0 {
		return found
	}
	for part := range ast.HeaderNames(name, ast.Span{End: len(name)}) {
		found = st.Names.Sections.Intern(part.Of(name))
		if st.Section(found).Exists() {
			break
		}
	}
	return found
}

// ParentOf returns the section in which a lookup goes on from s, or 0.
func (st *Store) ParentOf(id names.ID, s *Section) names.ID {
	switch {
	case s.Parent == NoParent || s.Parent == 0 && id == st.DefaultParent:
		return 0
	case s.Parent == 0:
		return st.DefaultParent
	}
	return s.Parent
}

// Lineage yields a section and then its ancestors. In a cycle it may yield a few twice.
func (st *Store) Lineage(id names.ID) iter.Seq2[names.ID, *Section] {
	return func(yield func(names.ID, *Section) bool) {
		at, milestone := id, names.ID(0)
		for steps := 1; steps <= MaxChain; steps++ {
			s := st.Section(at)
			if !yield(at, s) {
				return
			}
			if steps&(steps-1) == 0 {
				milestone = at
			}
			at = st.ParentOf(at, s)
			if at == 0 || at == milestone {
				return
			}
		}
	}
}

// Nearest returns the first entry for a key in a section's lineage, and whose it is. It follows no reference.
func (st *Store) Nearest(id, key names.ID) (owner names.ID, e *entry.Entry) {
	for owner, s := range st.Lineage(id) {
		if e := s.Find(key); e != nil {
			return owner, e
		}
	}
	return 0, nil
}

// AppendVisible appends the nearest entry for each key of a section, but for its own built-in ones.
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
