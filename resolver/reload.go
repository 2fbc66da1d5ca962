package resolver

import (
	"errors"
	"iter"
	"sync"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/resolver/internal/layers"
	"github.com/cfgtool/cfgtool/resolver/internal/loader"
)

// ErrRejected means that a reload found an error that the config did not have,
// or that a check refused it, and that the last good config stays.
var ErrRejected = errors.New("the files have a new error, so the last good config stays")

// An Update is the outcome of a reload.
type Update struct {
	// Err is nil if the reload took effect. Otherwise it says why a file could not be read, or it
	// is [ErrRejected]. If a check refused the reload, it wraps both that and the check's error.
	Err error
	// Diagnostics are those of the files as they are now.
	Diagnostics []ast.Diagnostic

	config        *Config
	before, after *layers.State
}

// Changes yields each resolved value that the reload changed, as [Diff] does.
func (u Update) Changes() iter.Seq[Change] {
	if u.before == u.after {
		return func(func(Change) bool) {}
	}
	return Diff(u.config.newCursor(u.before.Fork()), u.config.newCursor(u.after.Fork()))
}

// reloadState is the part of a Config that reloads use.
type reloadState struct {
	running    sync.Mutex // held from a reload's start until its subscribers have been called
	lastFailed bool

	subscribers callbacks[func(Update)]
	checks      callbacks[func(*Cursor) error]

	mu sync.Mutex
	// unpublished is what the last reload read, if it did not take effect. The mistake may be mended in any of it.
	unpublished  []*loader.Result
	pathsChanged chan struct{}
}

// Subscribe has notify called after each reload that finds a file changed, until stop is called.
// Calls come one at a time, on the goroutine that reloads, so notify must not itself reload.
func (c *Config) Subscribe(notify func(Update)) (stop func()) {
	return c.reloads.subscribers.add(notify)
}

// AddCheck has check called before each reload takes effect, until remove is called. It gets a snapshot of
// the config as it would be. If it returns an error, the last good config stays, and [Update.Err] wraps the error.
//
// It is called on the goroutine that reloads, and must neither reload nor write through another cursor.
// If a layer is loaded or unloaded meanwhile, the reload starts again, and so check is called again.
func (c *Config) AddCheck(check func(*Cursor) error) (remove func()) {
	return c.reloads.checks.add(check)
}

// Reload loads every layer again, in order, from the latest text of its files. After each layer it puts back
// what the program wrote before the next: keys, parents and sections as the program left them, and appended
// items at the end of their list, unless the list has gained them since.
//
// Readers see all of the result at once. If it has a new error, or a check refuses it, they keep the config they had.
func (c *Config) Reload() Update {
	u, _ := c.reload(false)
	return u
}

// reload is Reload. If waitIfEmptied is set and a file on disk has lost all of its text,
// it changes nothing and reports that it is waiting.
func (c *Config) reload(waitIfEmptied bool) (u Update, waiting bool) {
	r := &c.reloads
	r.running.Lock()
	defer r.running.Unlock()
	a := reloadAttempt{config: c, waitIfEmptied: waitIfEmptied}
	for tries := 1; !a.run(); tries++ {
		a.exclusive = tries >= maxConcurrentTries
	}
	r.mu.Lock()
	r.unpublished = a.unpublished
	r.mu.Unlock()
	if a.waiting {
		return a.Update, true
	}
	if a.before != a.after || a.Err != nil || r.lastFailed {
		for _, notify := range r.subscribers.list() {
			(*notify)(a.Update)
		}
	}
	r.lastFailed = a.Err != nil
	return a.Update, false
}

// maxConcurrentTries is how often a reload tries while others go on writing. After that it locks them out,
// or a load in each frame would starve it.
const maxConcurrentTries = 3
