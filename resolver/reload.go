package resolver

import (
	"errors"
	"fmt"
	"iter"
	"slices"
	"sync"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/resolver/internal/layers"
	"github.com/cfgtool/cfgtool/resolver/internal/loader"
	"github.com/cfgtool/cfgtool/resolver/internal/writes"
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

type reloads struct {
	running sync.Mutex // held from a reload's start until its subscribers have heard of it
	failed  bool

	subscribers callbacks[func(Update)]
	checks      callbacks[func(*Cursor) error]

	mu sync.Mutex
	// unpublished is what the last reload read, if it did not take effect. The mistake may be mended in any of it.
	unpublished  []*loader.Result
	pathsChanged chan struct{}
}

// callbacks is a list that may change while it is being called.
type callbacks[F any] struct {
	mu  sync.Mutex
	all []*F
}

func (c *callbacks[F]) add(f F) (remove func()) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.all = append(c.all, &f)
	return func() {
		c.mu.Lock()
		defer c.mu.Unlock()
		c.all = slices.DeleteFunc(slices.Clone(c.all), func(other *F) bool { return other == &f })
	}
}

func (c *callbacks[F]) list() []*F {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.all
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

// reload is Reload. If patient is set and a file on disk has lost all of its text, it only reports that it is waiting.
func (c *Config) reload(patient bool) (u Update, waiting bool) {
	r := &c.reloads
	r.running.Lock()
	defer r.running.Unlock()
	a := attempt{config: c, patient: patient}
	for tries := 1; !a.run(); tries++ {
		a.exclusive = tries >= sharedTries
	}
	r.mu.Lock()
	r.unpublished = a.read
	r.mu.Unlock()
	if a.waiting {
		return a.Update, true
	}
	if a.before != a.after || a.Err != nil || r.failed {
		for _, notify := range r.subscribers.list() {
			(*notify)(a.Update)
		}
	}
	r.failed = a.Err != nil
	return a.Update, false
}

// sharedTries is how often a reload lets writers go on. Without a bound, a load in each frame would starve it.
const sharedTries = 3

// An attempt is one reload. It builds and checks the new state while others go on writing,
// and holds them up only to add their latest writes and publish the result.
type attempt struct {
	Update
	config           *Config
	patient, waiting bool
	exclusive        bool             // writers wait for all of it
	read             []*loader.Result // unless it is published
}

// run reports false if the layers changed while it ran, so that it must run again.
func (a *attempt) run() (done bool) {
	c := a.config
	if a.exclusive {
		c.writing.Lock()
		defer c.writing.Unlock()
	}
	old := c.current.Load()
	a.Update, a.read = Update{config: c, before: old, after: old}, nil

	builder := c.builder(false)
	load := builder.Run
	builder.Run = func(st *layers.State, job loader.Job, draws *layers.Draws) (*loader.Result, error) {
		result, err := load(st, job, draws)
		a.read = append(a.read, result)
		return result, err
	}
	reloaded, err := builder.Reload(old, c.emptyStore(), func(all writes.Set) writes.Set { return all })
	a.waiting = a.patient && lostText(old.Results(), slices.Values(a.read))
	if a.waiting || err != nil {
		a.Err = err
		return true
	}
	next := reloaded.With(old)
	a.Diagnostics = diagnose(next)
	if sameSources(old.Files(), next.Files()) {
		return true
	}
	a.Err = a.judge(old, next)
	if a.Err != nil {
		return true
	}

	if !a.exclusive {
		c.writing.Lock()
		defer c.writing.Unlock()
	}
	latest := c.current.Load()
	if !latest.SameLayers(old) {
		return false
	}
	if latest != old {
		next = reloaded.With(latest)
	}
	c.publish(next)
	a.before, a.after, a.read = latest, next, nil
	return true
}

// judge returns why a new state must not take the place of the old one, or nil.
func (a *attempt) judge(old, next *layers.State) error {
	if ast.HasError(a.Diagnostics) && addsError(diagnose(old), a.Diagnostics) {
		return ErrRejected
	}
	for _, check := range a.config.reloads.checks.list() {
		snapshot := a.config.newCursor(next.Fork())
		snapshot.Seed(a.config.seed)
		if err := (*check)(snapshot); err != nil {
			return fmt.Errorf("%w: %w", ErrRejected, err)
		}
	}
	return nil
}

// addsError compares errors without their lines, which any edit above them moves.
func addsError(before, after []ast.Diagnostic) bool {
	counts := map[[3]string]int{}
	for _, d := range before {
		counts[[3]string{d.File(), d.Rule, d.Message}]++
	}
	return slices.ContainsFunc(after, func(d ast.Diagnostic) bool {
		key := [3]string{d.File(), d.Rule, d.Message}
		counts[key]--
		return d.Severity == ast.Error && counts[key] < 0
	})
}

// sameSources reports whether two loads read the same files with the same contents.
func sameSources(a, b []*File) bool {
	return slices.EqualFunc(a, b, func(a, b *File) bool { return a.Source == b.Source })
}
