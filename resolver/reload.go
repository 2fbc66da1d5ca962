package resolver

import (
	"errors"
	"io/fs"
	"iter"
	"slices"
	"sync"

	"github.com/cfgtool/cfgtool/ast"
)

// ErrRejected means that a reload found an error that the config did not have, and kept the last good config.
var ErrRejected = errors.New("the files have a new error, so the last good config stays")

// An Update is the outcome of a reload.
type Update struct {
	// Err is nil if the reload took effect. Otherwise it is [ErrRejected], or why a file could not be read.
	Err error
	// Diagnostics are those of the files as they are now.
	Diagnostics []ast.Diagnostic

	config        *Config
	before, after *state
}

// Changes yields each resolved value that the reload changed, as [Diff] does.
func (u Update) Changes() iter.Seq[Change] {
	if u.before == u.after {
		return func(func(Change) bool) {}
	}
	at := func(st *state) *Cursor {
		return &Cursor{config: u.config, own: st, private: true, cacheSize: u.config.cacheSize}
	}
	return Diff(at(u.before), at(u.after))
}

type reloads struct {
	running sync.Mutex // held from a reload's start until its subscribers have heard of it
	failed  bool

	mu          sync.Mutex
	subscribers []*func(Update)
	rejected    []*File // the files of the last reload, if it was rejected

	filesChanged chan struct{}
}

func (r *reloads) tellWatcher() {
	select {
	case r.filesChanged <- struct{}{}:
	default:
	}
}

// Subscribe has notify called after each reload that finds a file changed, until stop is called.
// Calls come one at a time, on the goroutine that reloads, so notify must not itself reload.
func (c *Config) Subscribe(notify func(Update)) (stop func()) {
	r := &c.reloads
	r.mu.Lock()
	defer r.mu.Unlock()
	r.subscribers = append(r.subscribers, &notify)
	return func() {
		r.mu.Lock()
		defer r.mu.Unlock()
		r.subscribers = slices.DeleteFunc(slices.Clone(r.subscribers), func(s *func(Update)) bool { return s == &notify })
	}
}

// Reload reads the files again, and makes the program's own writes and later loads again on top.
// Readers see all of the result at once. If it has a new error, they keep the config that they had.
func (c *Config) Reload() Update {
	r := &c.reloads
	r.running.Lock()
	defer r.running.Unlock()
	u, rejected := c.reload()
	r.mu.Lock()
	r.rejected = rejected
	subscribers := r.subscribers
	r.mu.Unlock()
	if u.before != u.after || u.Err != nil || r.failed {
		for _, notify := range subscribers {
			(*notify)(u)
		}
	}
	r.failed = u.Err != nil
	return u
}

func (c *Config) reload() (u Update, rejected []*File) {
	c.writing.Lock()
	defer c.writing.Unlock()
	old := c.current.Load()
	u = Update{config: c, before: old, after: old}
	fresh, err := c.loadAfresh(old.setting.compiled)
	if u.Err = err; err != nil {
		return u, nil
	}
	for _, ch := range c.journal.changes {
		// A write may no longer apply, as a rename of a section that is gone. A file that cannot be read is another matter.
		err := fresh.write(&ch)
		if _, unreadable := errors.AsType[*fs.PathError](err); unreadable || errors.Is(err, ErrLimit) {
			u.Err = err
			return u, nil
		}
	}
	next := fresh.own.freeze()
	u.Diagnostics = c.diagnose(next)
	switch {
	case sameSources(old.setting.files, next.setting.files):
	case ast.HasError(u.Diagnostics) && addsError(c.diagnose(old), u.Diagnostics):
		u.Err, rejected = ErrRejected, next.setting.files
	default:
		u.after = next
		c.current.Store(next)
	}
	return u, rejected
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
