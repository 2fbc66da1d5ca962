// Package memo keeps the results of % values that only read, for as long as their inputs stay the same.
//
// While a line runs, its [Dependencies] record each key and section that it reads, and whether it does anything else.
// A [Cache] keeps the result with those inputs. If the store has the same version at the next read, the result
// holds. Otherwise the inputs are looked up again, which costs much less than running the line. So a write
// needs to know nothing of caches, and one to an unrelated key costs no result.
//
// Results are kept by the text of their line. A line that never asks for the current section has one result
// for all the sections that inherit it.
package memo

import (
	"math"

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

// An Outcome is what running a line gave.
type Outcome struct {
	Text string
	Ran  bool
	Err  error
}

// Succeeded reports whether a command ran, and nothing went wrong.
func (o Outcome) Succeeded() bool { return o.Ran && o.Err == nil }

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
	// Failure is where the caller caches the error that it makes of the outcome.
	// It is zeroed with each new outcome.
	Failure Failure

	section  names.ID // that it is kept under
	version  uint64   // the last in which it was known to hold
	inputs   []input
	readsAll bool
	// lineID is not 0 for the placeholder of a line that has a result for each section, in bySection.
	lineID uint32
}

// A sectionKey is what the result of a line that asks for the current section is kept under.
type sectionKey struct {
	lineID  uint32 // that of its placeholder
	section names.ID
}

// A Cache belongs to one goroutine. The zero Cache keeps nothing.
type Cache struct {
	// Size is how many results it keeps by line, and again by section.
	// When it is full, the one that was used least recently goes.
	Size int
	// Hits and Misses count the reads that it answered, and those that had to run their line.
	Hits, Misses uint64

	byLine     *simplelru.LRU[string, *Result]
	bySection  *simplelru.LRU[sectionKey, *Result]
	lastLineID uint32
	// environment changes with the aliases, which any result may depend on. It also changes at each
	// load and unload, which is when results would otherwise keep old files in memory.
	environment *store.Environment
}

// Get returns the result of a line in a section, and whether it holds for the store.
// One that does not hold, or nil, is to be passed to Put.
func (c *Cache) Get(st *store.Store, line string, section names.ID) (r *Result, holds bool) {
	if c.environment == st.Environment {
		r, _ = c.byLine.Get(line)
		if r != nil && r.lineID != 0 {
			r, _ = c.bySection.Get(sectionKey{r.lineID, section})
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
		if !r.inputs[i].isCurrent(st) {
			return false
		}
	}
	r.version = st.Version
	return true
}

// Put caches the outcome of a line, unless the line is volatile. The store must not have changed while the line ran.
// Stale is what Get returned.
func (c *Cache) Put(st *store.Store, line string, section names.ID, stale *Result, outcome Outcome, d *Dependencies) {
	if c.Size <= 0 || d.Volatile || len(outcome.Text) > maxText {
		return
	}
	if c.environment != st.Environment || c.lastLineID == math.MaxUint32 {
		c.byLine, _ = simplelru.NewLRU[string, *Result](c.Size, nil) // it fails only for a size below 1
		c.bySection, _ = simplelru.NewLRU[sectionKey, *Result](c.Size, nil)
		c.environment = st.Environment
		c.lastLineID = 0
		stale = nil
	}
	if stale == nil || d.UsesSection && stale.section == 0 {
		stale = c.add(line, section, d.UsesSection)
	}
	stale.Outcome = outcome
	stale.Failure = Failure{}
	stale.version = st.Version
	stale.readsAll = d.ReadsAll
	stale.inputs = append(stale.inputs[:0], d.inputs...)
}

// add stores an empty result, and returns it.
func (c *Cache) add(line string, section names.ID, usesSection bool) *Result {
	r := new(Result)
	placeholder, _ := c.byLine.Peek(line)
	switch {
	case placeholder != nil && placeholder.lineID != 0:
	case usesSection:
		c.lastLineID++
		placeholder = &Result{lineID: c.lastLineID}
		c.byLine.Add(line, placeholder)
	default:
		c.byLine.Add(line, r)
		return r
	}
	r.section = section
	c.bySection.Add(sectionKey{placeholder.lineID, section}, r)
	return r
}
