package lsp

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"sync"
	"time"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"
)

// A checker lints the projects of the open documents, in the background. Edits that come while it works are taken together.
type checker struct {
	client protocol.Client
	dir    string
	can    abilities
	wake   chan struct{}
	// refreshes ask the editor to fetch again what it shows. By itself it does that only for the document that was edited.
	refreshes  []func(context.Context) error
	background sync.WaitGroup

	mu      sync.Mutex
	idle    *sync.Cond
	open    map[string]buffer
	changed map[string]bool
	reopen  bool // the disk has changed
	pending bool
	latest  []*analysis
	took    time.Duration

	published map[string]fileFindings
	complaint string
}

// A buffer is a document at one version.
type buffer struct {
	uri     uri.URI
	version int32
	text    string
}

func newChecker(client protocol.Client) *checker {
	c := &checker{client: client, wake: make(chan struct{}, 1), open: map[string]buffer{}, changed: map[string]bool{}}
	c.idle = sync.NewCond(&c.mu)
	return c
}

func (c *checker) schedule(change func()) {
	c.mu.Lock()
	defer c.mu.Unlock()
	change()
	c.pending = true
	select {
	case c.wake <- struct{}{}:
	default:
	}
}

func (c *checker) edited(d *document) {
	if d.uri.IsFile() {
		c.schedule(func() { c.open[d.path], c.changed[d.path] = buffer{d.uri, d.version, d.source.Text}, true })
	}
}

func (c *checker) closed(name string) {
	c.schedule(func() {
		delete(c.open, name)
		c.reopen = true
	})
}

func (c *checker) diskChanged() { c.schedule(func() { c.reopen = true }) }

// analyses returns those of the text as it is now. If a check takes longer than patience, it returns the last ones.
func (c *checker) analyses(patience time.Duration) []*analysis {
	c.mu.Lock()
	defer c.mu.Unlock()
	for c.pending && (c.took <= patience || c.latest == nil) {
		c.idle.Wait()
	}
	return c.latest
}

func (c *checker) run(ctx context.Context) {
	for {
		select {
		case <-ctx.Done():
			c.finish(nil, 0, true)
			return
		case <-c.wake:
		}
		c.mu.Lock()
		open, changed, earlier := maps.Clone(c.open), c.changed, c.latest
		if c.reopen {
			earlier = nil
		}
		c.changed, c.reopen = map[string]bool{}, false
		c.mu.Unlock()

		start := time.Now()
		latest, err := analyzeAll(ctx, c.dir, open, changed, earlier)
		c.finish(latest, time.Since(start), false)
		for _, a := range latest { // the next check builds on these findings
			_, ruleErr := a.findings()
			err = cmp.Or(err, ruleErr)
		}
		c.finish(latest, time.Since(start), false) // an edit would have to wait for the rules too
		c.publish(ctx, latest, open, changed)
		if len(changed) < len(open) {
			for _, refresh := range c.refreshes {
				c.background.Go(func() { _ = refresh(ctx) }) // its answer may be queued behind a request that waits for the next check
			}
		}
		if complaint := fmt.Sprint(err); err != nil && complaint != c.complaint {
			c.tell(ctx, protocol.MessageTypeError, complaint)
		}
		c.complaint = fmt.Sprint(err)
	}
}

func (c *checker) finish(latest []*analysis, took time.Duration, forGood bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.latest, c.took, c.pending = latest, took, len(c.wake) > 0 && !forGood
	c.idle.Broadcast()
}

func (c *checker) tell(ctx context.Context, kind protocol.MessageType, message string) {
	_ = c.client.ShowMessage(ctx, &protocol.ShowMessageParams{Type: kind, Message: "cfgtool: " + message}) // it fails only if the client is gone
}
