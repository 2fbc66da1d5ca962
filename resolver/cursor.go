package resolver

import (
	"iter"
	"slices"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/resolver/internal/answers"
	"github.com/cfgtool/cfgtool/resolver/internal/check"
	"github.com/cfgtool/cfgtool/resolver/internal/entry"
	"github.com/cfgtool/cfgtool/resolver/internal/layers"
	"github.com/cfgtool/cfgtool/resolver/internal/loader"
	"github.com/cfgtool/cfgtool/resolver/internal/names"
	"github.com/cfgtool/cfgtool/resolver/internal/store"
	"github.com/cfgtool/cfgtool/resolver/value"
)

// A Cursor reads and writes a [Config]. It holds a stack of sections, a source of
// random draws and caches, so it belongs to one goroutine at a time.
type Cursor struct {
	config *Config
	names  *names.Names // the same as config.names, which would cost each read another load
	// local is what the cursor reads in place of the config's current state: a snapshot, or a write in progress.
	local  *layers.State
	top    Section   // the current section
	stack  []Section // the sections that Pop goes back to
	random value.Random

	cacheSize int
	views     *store.Views
	byName    answers.ByName              // for the reads in the current section
	byKey     answers.Table[*entry.Entry] // for prepared keys
	heirIndex heirIndex

	isSnapshot bool // its writes are never published
	isTrial    bool // its commands must not change the game
	writeDepth int  // how many batches, commands and writes are in progress

	interpreter *interpreter // nil until a command runs
	// loader is set for a cursor that exists only to run the commands of one load.
	loader  *loader.Loader
	decoder decoder
}

// newCursor returns a snapshot of a state, which nothing else may change.
// With nil it returns a cursor on the config's current state.
func (c *Config) newCursor(local *layers.State) *Cursor {
	return &Cursor{config: c, names: c.names, local: local, isSnapshot: local != nil, cacheSize: c.cacheSize}
}

func (c *Cursor) state() *layers.State {
	if c.local != nil {
		return c.local
	}
	return c.config.current.Load()
}

// Config returns the config that the cursor belongs to.
func (c *Cursor) Config() *Config { return c.config }

// Refresh moves a snapshot on to the config as it is now, and drops its own writes. On another cursor it does nothing.
func (c *Cursor) Refresh() {
	if c.isSnapshot && c.loader == nil {
		c.local = c.config.current.Load().Fork()
	}
}

// Snapshot returns a snapshot of what this cursor sees now, which draws what this cursor would draw next.
func (c *Cursor) Snapshot() *Cursor {
	snapshot := c.config.newCursor(c.state().Fork())
	snapshot.isTrial = c.isTrial
	snapshot.random = c.random
	snapshot.cacheSize = c.cacheSize
	return snapshot
}

// Version identifies what the cursor sees. While it stays the same, so does every value as written.
func (c *Cursor) Version() uint64 { return c.state().Version }

// Push makes a section the current one. It need not exist.
func (c *Cursor) Push(section string) {
	c.stack = append(c.stack, c.top)
	c.top.name = section
	c.top.id = c.names.Sections.Find(section)
}

// Pop goes back to the section that was current before the last Push. With none pushed, it does nothing.
func (c *Cursor) Pop() {
	if last := len(c.stack) - 1; last >= 0 {
		c.top = c.stack[last]
		c.stack = c.stack[:last]
	}
}

// Current returns the current section, which has no name if none is pushed.
func (c *Cursor) Current() Section { return Section{c, c.top.name, c.top.id} }

// Section returns a handle to a section, which need not exist. The handle
// reads through this cursor, and follows later writes and reloads.
func (c *Cursor) Section(name string) Section { return Section{c, name, c.names.Sections.Find(name)} }

func (c *Cursor) sectionByID(id names.ID) Section { return Section{c, c.names.Sections.Text(id), id} }

// Sections yields, oldest first, each section that a header opens or that has a key or a parent of its own.
func (c *Cursor) Sections() iter.Seq[Section] {
	return func(yield func(Section) bool) {
		version := c.Version()
		for _, id := range c.state().ListedIDs() {
			// The loop's body may delete a section. During a load, that does not change the version.
			mayBeGone := c.Version() != version || c.loader != nil
			if mayBeGone && !c.state().Section(id).Listed() {
				continue
			}
			if !yield(c.sectionByID(id)) {
				return
			}
		}
	}
}

// DefaultParent returns the name of the section that ends every chain of parents, or "".
func (c *Cursor) DefaultParent() string { return c.names.Sections.Text(c.state().DefaultParent) }

// Files is [Config.Files] for what this cursor sees, so it includes what a snapshot has loaded.
func (c *Cursor) Files() []*File { return c.state().Files() }

// Diagnostics returns the mistakes that were met while loading what this cursor sees, and the cycles that
// the given sections run into. Unlike [Config.Diagnostics], it does not go over the other sections.
func (c *Cursor) Diagnostics(sections []string) []ast.Diagnostic {
	st := c.state()
	ids := make([]names.ID, 0, len(sections))
	for _, name := range sections {
		if id := c.names.Sections.Find(name); id != 0 {
			ids = append(ids, id)
		}
	}
	return ast.SortDiagnostics(slices.Concat(st.Diagnostics(), check.Cycles(&st.Store, ids)))
}
