package resolver

import (
	"fmt"
	"slices"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/resolver/internal/layers"
	"github.com/cfgtool/cfgtool/resolver/internal/loader"
	"github.com/cfgtool/cfgtool/resolver/internal/writes"
)

// A reloadAttempt is one reload. It builds and checks the new state while others go on writing,
// and holds them up only to add their latest writes and publish the result.
type reloadAttempt struct {
	Update
	config        *Config
	waitIfEmptied bool
	exclusive     bool // writers wait for all of it

	waiting     bool             // it found a file emptied
	unpublished []*loader.Result // what it read, unless it took effect
}

// run reports false if the layers changed while it ran, so that it must run again.
func (a *reloadAttempt) run() (done bool) {
	c := a.config
	if a.exclusive {
		c.writeLock.Lock()
		defer c.writeLock.Unlock()
	}
	old := c.current.Load()
	a.Update = Update{config: c, before: old, after: old}

	reloaded, err := a.readLayers(old)
	a.waiting = a.waitIfEmptied && anyFileEmptied(old.Results(), slices.Values(a.unpublished))
	if a.waiting || err != nil {
		a.Err = err
		return true
	}
	next := reloaded.WithWritesOf(old)
	a.Diagnostics = diagnose(next)
	if sameSources(old.Files(), next.Files()) {
		return true
	}
	a.Err = a.validate(old, next)
	if a.Err != nil {
		return true
	}
	return a.publish(old, next, reloaded)
}

// readLayers reads the layers of a state again, and records each result in a.unpublished.
func (a *reloadAttempt) readLayers(old *layers.State) (layers.Reload, error) {
	a.unpublished = nil
	builder := a.config.builder(false)
	load := builder.Run
	builder.Run = func(st *layers.State, job loader.Job, draws *layers.Draws) (*loader.Result, error) {
		result, err := load(st, job, draws)
		a.unpublished = append(a.unpublished, result)
		return result, err
	}
	keepAll := func(all writes.Set) writes.Set { return all }
	return builder.Reload(old, a.config.emptyStore(), keepAll)
}

// publish makes next the current state, with any writes since old. It reports false if the layers have changed since.
func (a *reloadAttempt) publish(old, next *layers.State, reloaded layers.Reload) (done bool) {
	c := a.config
	if !a.exclusive {
		c.writeLock.Lock()
		defer c.writeLock.Unlock()
	}
	latest := c.current.Load()
	if !latest.SameLayers(old) {
		return false
	}
	if latest != old {
		next = reloaded.WithWritesOf(latest)
	}
	c.publish(next)
	a.before = latest
	a.after = next
	a.unpublished = nil
	return true
}

// validate returns why a new state must not take the place of the old one, or nil.
func (a *reloadAttempt) validate(old, next *layers.State) error {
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

// addsError reports whether after has an error that before lacks. It ignores lines, as any edit above moves them.
func addsError(before, after []ast.Diagnostic) bool {
	type identity struct{ file, rule, message string }
	counts := map[identity]int{}
	for _, d := range before {
		counts[identity{d.File(), d.Rule, d.Message}]++
	}
	return slices.ContainsFunc(after, func(d ast.Diagnostic) bool {
		key := identity{d.File(), d.Rule, d.Message}
		counts[key]--
		return d.Severity == ast.Error && counts[key] < 0
	})
}

// sameSources reports whether two loads read the same files with the same contents.
func sameSources(a, b []*File) bool {
	return slices.EqualFunc(a, b, func(a, b *File) bool { return a.Source == b.Source })
}
