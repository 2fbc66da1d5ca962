//go:build !wasm

package watch

import (
	"context"
	"time"
)

const (
	// settleTime is how long files must be quiet before a reload, as an editor saves in several steps.
	settleTime = 60 * time.Millisecond
	// patience is how long a file must stay empty or gone, and all be quiet, before that is taken to be meant.
	patience = 3 * time.Second
)

// Run reloads the target whenever one of its paths changes, until ctx ends. It then returns nil.
func Run(ctx context.Context, target Target) error {
	w := watcher{target: target, changed: make(chan struct{}, 1), plan: new(plan)}
	defer func() { w.plan.stop() }()
	quiet := time.NewTimer(settleTime)
	defer quiet.Stop()
	patient := true
	for {
		// A file may have changed before its folder was watched, so a watch that grows is followed by a reload.
		grew, err := w.cover()
		if err != nil {
			return err
		}
		if grew {
			quiet.Reset(settleTime)
			patient = true
		}
		select {
		case <-ctx.Done():
			return nil
		case <-target.PathsChanged:
		case <-quiet.C:
			if err := w.restart(); err != nil {
				return err
			}
			waiting := target.Reload(patient)
			patient = !waiting
			if waiting {
				quiet.Reset(patience)
			}
		case <-w.changed:
			if !w.settle(ctx) {
				return nil
			}
			quiet.Reset(0)
			patient = true
		}
	}
}

type watcher struct {
	target  Target
	plan    *plan
	changed chan struct{}
}

// settle waits until the files have been quiet for a while. It reports false if ctx ends first.
func (w *watcher) settle(ctx context.Context) bool {
	for {
		select {
		case <-ctx.Done():
			return false
		case <-w.changed:
		case <-time.After(settleTime):
			return true
		}
	}
}

// cover starts a new watch if the present one misses some of the target's paths, and reports whether it did.
func (w *watcher) cover() (grew bool, err error) {
	next, err := newPlan(w.target.Paths())
	if err != nil || w.plan.covers(next) {
		return false, err
	}
	return true, w.switchTo(next)
}

func (w *watcher) restart() error {
	next, err := newPlan(w.target.Paths())
	if err != nil {
		return err
	}
	return w.switchTo(next)
}

func (w *watcher) switchTo(next *plan) error {
	w.plan.stop()
	w.plan = next
	return next.start(w.changed)
}
