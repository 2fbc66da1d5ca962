// Package memo keeps the results of % values that only read, for as long as their inputs stay the same.
//
// While a line runs, a [Trace] notes each key and section that it reads, and whether it does anything else.
// A [Cache] keeps the result with those inputs. If the store has the same version at the next read, the result
// holds. Otherwise the inputs are looked up again, which costs much less than running the line. So a write
// needs to know nothing of caches, and one to an unrelated key costs no result.
//
// Results are kept by the text of their line. A line that never asks for the current section has one result
// for all the sections that inherit it.
package memo

import (
	"cmp"
	"math"
	"slices"

	"github.com/hashicorp/golang-lru/v2/simplelru"

	"github.com/cfgtool/cfgtool/resolver/internal/entry"
	"github.com/cfgtool/cfgtool/resolver/internal/names"
	"github.com/cfgtool/cfgtool/resolver/internal/store"
)

// These bound the memory of one result. One with more inputs holds for only one version of the store.
const (
	maxInputs = 64
	maxText   = 2048
)

// An input is something that a line read. It has names too, as one that nothing has used yet has no id.
type input struct {
	section, key     string
	sectionID, keyID names.ID
	// entry is where the key led. It is nil for an input that is the section itself: its own keys and its parent.
	entry    *entry.Entry
	revision uint64
}

func (in *input) holds(st *store.Store) bool {
	if in.sectionID == 0 {
		in.sectionID = st.Names.Sections.Find(in.section)
	}
	if in.entry == nil {
		return st.Section(in.sectionID).Revision == in.revision
	}
	if in.keyID == 0 {
		in.keyID = st.Names.Keys.Find(in.key)
	}
	now := entry.Absent
	if in.keyID != 0 && in.section != "" {
		now = st.Lookup(cmp.Or(in.sectionID, store.Unnamed), in.keyID)
	}
	if now != in.entry && *now != *in.entry {
		return false
	}
	in.entry = now // a write to another key of the section has copied it, and the old table can go
	return true
}

// A Trace is what one line depends on.
type Trace struct {
	inputs []input
	// Volatile means that the line did more than read the config, so that it must run at each read.
	Volatile bool
	// UsesSection means that it asked for the current section.
	UsesSection bool
	// ReadsAll means that it read something that no input stands for, so that any write may change its result.
	ReadsAll bool
}

// Reset readies the trace for another line.
func (t *Trace) Reset() { *t = Trace{inputs: t.inputs[:0]} }

// ReadKey notes where a key of a section led. Either id may be 0.
func (t *Trace) ReadKey(section, key string, sectionID, keyID names.ID, found *entry.Entry) {
	t.add(input{section: section, key: key, sectionID: sectionID, keyID: keyID, entry: found})
}

// ReadSection notes that the line looked at a section's own keys, its parent or whether it exists.
func (t *Trace) ReadSection(name string, s *store.Section) {
	t.add(input{section: name, revision: s.Revision})
}

func (t *Trace) add(in input) {
	switch {
	case t.ReadsAll || slices.Contains(t.inputs, in):
	case len(t.inputs) == maxInputs:
		t.ReadsAll = true
	default:
		t.inputs = append(t.inputs, in)
	}
}

// An Outcome is what running a line gave.
type Outcome struct {
	Text string
	Ran  bool
	Err  error
}

// A Failure is what a read returned for an outcome that went wrong. Its error names the place of one item.
type Failure struct {
	Entry *entry.Entry
	Item  int32
	Text  string
	Err   error
}

// A Result is an outcome that is kept.
type Result struct {
	Outcome
	// Failure is for the caller. It is zeroed with each new outcome.
	Failure Failure

	section  names.ID // that it is kept under
	version  uint64   // the last in which it was known to hold
	inputs   []input
	readsAll bool
	// serial is not 0 for the stand-in of a line whose results are kept under each section.
	serial uint32
}

// A sectionKey is what the result of a line that asks for the current section is kept under.
type sectionKey struct {
	line    uint32 // the serial of its stand-in
	section names.ID
}

// A Cache belongs to one goroutine. The zero Cache keeps nothing.
type Cache struct {
	// Size is how many results it keeps by line, and again by section.
	// When it is full, the one that was used least recently goes.
	Size int
	// Hits and Misses count the reads that it answered, and those that had to run their line.
	Hits, Misses uint64

	byLine    *simplelru.LRU[string, *Result]
	bySection *simplelru.LRU[sectionKey, *Result]
	serials   uint32
	// setting changes with the aliases, which any result may depend on. It also changes at each
	// load and unload, which is when results would otherwise keep old files in memory.
	setting *store.Setting
}

// Get returns the result of a line in a section, and whether it holds for the store.
// One that does not hold, or nil, is to be passed to Put.
func (c *Cache) Get(st *store.Store, line string, section names.ID) (r *Result, holds bool) {
	if c.setting == st.Setting {
		r, _ = c.byLine.Get(line)
		if r != nil && r.serial != 0 {
			r, _ = c.bySection.Get(sectionKey{r.serial, section})
		}
	}
	if r == nil || r.version != st.Version && !r.revalidate(st) {
		c.Misses++
		return r, false
	}
	c.Hits++
	return r, true
}

func (r *Result) revalidate(st *store.Store) bool {
	if r.readsAll {
		return false
	}
	for i := range r.inputs {
		if !r.inputs[i].holds(st) {
			return false
		}
	}
	r.version = st.Version
	return true
}

// Put keeps the outcome of a line that ran while the store stayed as it is, if it only read. Stale is what Get returned.
func (c *Cache) Put(st *store.Store, line string, section names.ID, stale *Result, outcome Outcome, t *Trace) {
	if c.Size <= 0 || t.Volatile || len(outcome.Text) > maxText {
		return
	}
	if c.setting != st.Setting || c.serials == math.MaxUint32 {
		c.byLine, _ = simplelru.NewLRU[string, *Result](c.Size, nil) // it fails only for a size below 1
		c.bySection, _ = simplelru.NewLRU[sectionKey, *Result](c.Size, nil)
		c.setting, c.serials, stale = st.Setting, 0, nil
	}
	if stale == nil || t.UsesSection && stale.section == 0 {
		stale = c.add(line, section, t.UsesSection)
	}
	stale.Outcome, stale.Failure = outcome, Failure{}
	stale.version, stale.readsAll = st.Version, t.ReadsAll
	stale.inputs = append(stale.inputs[:0], t.inputs...)
}

// add makes a place for a result.
func (c *Cache) add(line string, section names.ID, usesSection bool) *Result {
	r := new(Result)
	standIn, _ := c.byLine.Peek(line)
	switch {
	case standIn != nil && standIn.serial != 0:
	case usesSection:
		c.serials++
		standIn = &Result{serial: c.serials}
		c.byLine.Add(line, standIn)
	default:
		c.byLine.Add(line, r)
		return r
	}
	r.section = section
	c.bySection.Add(sectionKey{standIn.serial, section}, r)
	return r
}
