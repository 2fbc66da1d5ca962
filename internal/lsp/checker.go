package lsp

import (
	"cmp"
	"context"
	"maps"
	"math"
	"sync"
	"time"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"
)

// A checker analyses and lints the projects of the open documents, in the background.
// All the changes that come during one run are taken together in the next.
type checker struct {
	*editor
	// wake holds a value while a run is due.
	wake chan struct{}

	mu sync.Mutex
	// analyzed is signalled whenever a run has new analyses.
	analyzed *sync.Cond

	// The server's handlers write these.
	open        map[string]buffer // by path
	changed     map[string]bool   // the paths of the documents that have changed since the last run began
	diskIsStale bool

	latest   []*analysis
	isBehind bool          // latest lacks a change
	lastTook time.Duration // how long latest took to make
	stopped  bool

	// Only the checker's own goroutine uses these, so mu does not guard them.
	published map[string]fileFindings // by path
	lastError string
}

// A buffer is a document at one version.
type buffer struct {
	uri     uri.URI
	version int32
	text    string
}

func newChecker(e *editor) *checker {
	c := &checker{editor: e, wake: make(chan struct{}, 1), open: map[string]buffer{}, changed: map[string]bool{}}
	c.analyzed = sync.NewCond(&c.mu)
	return c
}

func (c *checker) edited(d *document) {
	if !d.uri.IsFile() {
		return
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	c.open[d.path] = buffer{uri: d.uri, version: d.version, text: d.source.Text}
	c.changed[d.path] = true
	c.scheduleLocked()
}

func (c *checker) closed(path string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	delete(c.open, path)
	c.diskIsStale = true // The file on the disk takes the place of the buffer.
	c.scheduleLocked()
}

func (c *checker) diskChanged() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.diskIsStale = true
	c.scheduleLocked()
}

func (c *checker) scheduleLocked() {
	c.isBehind = true
	select {
	case c.wake <- struct{}{}:
	default:
	}
}

// untilChecked is the wait of a request that must not be stale.
const untilChecked = time.Duration(math.MaxInt64)

// analyses waits for the analyses of the text as it is now.
// If the last run took longer than maxWait, it returns that run's at once.
func (c *checker) analyses(maxWait time.Duration) []*analysis {
	c.mu.Lock()
	defer c.mu.Unlock()
	for c.isBehind && !c.stopped {
		if c.latest != nil && c.lastTook > maxWait {
			break
		}
		c.analyzed.Wait()
	}
	return c.latest
}

// lastAnalyses returns those of the last run, without waiting.
func (c *checker) lastAnalyses() []*analysis {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.latest
}

// run checks after each change, until ctx ends.
func (c *checker) run(ctx context.Context) {
	for {
		select {
		case <-c.wake:
			c.check(ctx, c.takeRequest())
		case <-ctx.Done():
			c.stop()
			return
		}
	}
}

func (c *checker) takeRequest() *checkRequest {
	c.mu.Lock()
	defer c.mu.Unlock()
	request := &checkRequest{folder: c.folder, open: maps.Clone(c.open), changed: c.changed}
	if !c.diskIsStale {
		request.previous = c.latest
	}
	c.changed = map[string]bool{}
	c.diskIsStale = false
	return request
}

func (c *checker) check(ctx context.Context, request *checkRequest) {
	start := time.Now()
	analyses, err := request.analyzeAll(ctx)
	// Requests that need no findings can go on now.
	c.setLatest(analyses, time.Since(start))
	for _, a := range analyses {
		_, rulesErr := a.findings()
		err = cmp.Or(err, rulesErr)
	}
	// The next run builds on the findings, so the wait after an edit includes the rules.
	c.setLatest(analyses, time.Since(start))

	c.publish(ctx, analyses, request)
	hasUnchangedDocuments := len(request.changed) < len(request.open)
	if hasUnchangedDocuments {
		c.refresh(ctx)
	}
	c.showNewError(ctx, err)
}

func (c *checker) setLatest(analyses []*analysis, took time.Duration) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.latest = analyses
	c.lastTook = took
	c.isBehind = len(c.wake) > 0
	c.analyzed.Broadcast()
}

// showNewError shows the error of a run, unless the run before had the same.
func (c *checker) showNewError(ctx context.Context, err error) {
	if err == nil {
		c.lastError = ""
	} else if err.Error() != c.lastError {
		c.lastError = err.Error()
		c.showMessage(ctx, protocol.MessageTypeError, c.lastError)
	}
}

// stop ends every wait for analyses, now and later.
func (c *checker) stop() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.stopped = true
	c.latest = nil
	c.analyzed.Broadcast()
}
