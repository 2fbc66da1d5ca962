//go:build !wasm

package watch

import (
	"context"
	"time"
)

const (
	// settleTime is how long files must be quiet before a reload, as an editor saves in several steps.
	settleTime = 60 * time.Millisecond
	// emptyFileDelay is how long a file must stay empty or gone before that counts as an edit.
	emptyFileDelay = 3 * time.Second
	// pollInterval is how often the watched folders are checked for having been replaced.
	pollInterval = time.Second
)

// Run reloads the target whenever one of its paths changes, until ctx ends. It then returns nil.
func Run(ctx context.Context, target Target) error {
	w := watcher{target: target, changed: make(chan struct{}, 1), current: new(watchSet)}
	defer func() { w.current.stop() }()
	reloadTimer := time.NewTimer(settleTime)
	defer reloadTimer.Stop()
	poll := time.NewTicker(pollInterval)
	defer poll.Stop()
	waitIfEmptied := true
	pathsMayDiffer := true
	for {
		if pathsMayDiffer {
			grew, err := w.extend()
			if err != nil {
				return err
			}
			if grew { // a file may have changed before its folder was watched
				reloadTimer.Reset(settleTime)
				waitIfEmptied = true
			}
		}
		pathsMayDiffer = true
		select {
		case <-ctx.Done():
			return nil
		case <-target.PathsChanged:
		case <-poll.C:
			pathsMayDiffer = false
			if w.current.hasReplacedFolder() {
				notify(w.changed)
			}
		case <-reloadTimer.C:
			if err := w.restart(); err != nil {
				return err
			}
			waiting := target.Reload(waitIfEmptied)
			waitIfEmptied = !waiting
			if waiting {
				reloadTimer.Reset(emptyFileDelay)
			}
		case <-w.changed:
			if !w.waitUntilQuiet(ctx) {
				return nil
			}
			reloadTimer.Reset(0)
			waitIfEmptied = true
		}
	}
}

type watcher struct {
	target  Target
	current *watchSet
	changed chan struct{}
}

// waitUntilQuiet waits until the files have been quiet for a while. It reports false if ctx ends first.
func (w *watcher) waitUntilQuiet(ctx context.Context) bool {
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

// extend starts a new watch if the present one misses some of the target's paths, and reports whether it did.
func (w *watcher) extend() (grew bool, err error) {
	next, err := newWatchSet(w.target.Paths())
	if err != nil || w.current.covers(next) {
		return false, err
	}
	return true, w.switchTo(next)
}

func (w *watcher) restart() error {
	next, err := newWatchSet(w.target.Paths())
	if err != nil {
		return err
	}
	return w.switchTo(next)
}

func (w *watcher) switchTo(next *watchSet) error {
	w.current.stop()
	w.current = next
	return next.start(w.changed)
}
