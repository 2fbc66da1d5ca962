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
		found = st.follow(asked, key, new(Trace))
	}
	return found
}

// TraceLookup is Lookup, with a record of each section that it looked in.
func (st *Store) TraceLookup(asked, key names.ID) (*entry.Entry, *Trace) {
	trace := new(Trace)
	return st.TraceLookupInto(trace, asked, key), trace
}

// TraceLookupInto is TraceLookup into an empty trace that the caller has.
func (st *Store) TraceLookupInto(trace *Trace, asked, key names.ID) *entry.Entry {
	found := st.follow(asked, key, trace)
	if found == entry.Endless && trace.Loop != nil {
		trace.Hops = trace.Hops[:trace.loopEnd] // going round again shows nothing new
	}
	return found
}

// Loops reports whether a lookup comes back to where it has been, or does not end for another reason.
func (st *Store) Loops(asked, key names.ID) bool {
	found := st.follow(asked, key, nil)
	return found == nil || found == entry.Endless
}

// follow does the work of every lookup. What a reference means when it is met a second time depends on the
// way there, so without a trace it returns nil as soon as it notices that.
func (st *Store) follow(asked, key names.ID, trace *Trace) *entry.Entry {
	var checkpoint *entry.Entry // the reference at the last power of two, as in Brent's cycle detection
	at := asked
	references := 0
	for range MaxChain {
		s := st.Section(at)
		e := s.Find(key)
		shortened := false
		if trace != nil {
			hop := trace.add(Hop{Section: at, Key: key, Entry: e})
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
		if e == checkpoint && trace == nil {
			return nil
		}
		references++
		if isPowerOfTwo(references) {
			checkpoint = e
		}
		at = st.ReferenceTarget(e, asked)
		if _, otherKey := e.Target(); otherKey != 0 && !shortened {
			key = otherKey
		}
	}
	if trace == nil && references > 0 { // it may have been on a loop too long to notice
		return nil
	}
	return entry.Endless
}

func isPowerOfTwo(n int) bool { return n&(n-1) == 0 }

// ReferenceTarget returns the section in which a lookup goes on from a reference.
func (st *Store) ReferenceTarget(reference *entry.Entry, asked names.ID) names.ID {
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
		at := id
		var checkpoint names.ID // the section at the last power of two, as in Brent's cycle detection
		for steps := 1; steps <= MaxChain; steps++ {
			s := st.Section(at)
			if !yield(at, s) {
				return
			}
			if isPowerOfTwo(steps) {
				checkpoint = at
			}
			at = st.ParentOf(at, s)
			if at == 0 || at == checkpoint {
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
