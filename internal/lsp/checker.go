package lsp

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"os"
	"path"
	"path/filepath"
	"reflect"
	"slices"
	"sync"
	"time"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/internal/pathname"
	"github.com/cfgtool/cfgtool/lint"
	"github.com/cfgtool/cfgtool/lint/project"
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

	published map[string][]protocol.Diagnostic
	complaint string
}

// A buffer is a document at one version.
type buffer struct {
	uri     uri.URI
	version int32
	text    string
}

// An analysis is one project at one moment. It never changes.
type analysis struct {
	project  *project.Project
	programs []*lint.Program
	findings func() ([]ast.Diagnostic, error) // the rules run last, as most requests do without them
	mentions func() []lint.Mention
	uris     map[string]uri.URI // of the open documents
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
		latest, err := c.check(open, changed, earlier)
		c.finish(latest, time.Since(start), false)
		for _, a := range latest { // the next check changes the project, so the rules must not be left for later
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

func survive(failure *error) {
	if fault := recover(); fault != nil {
		*failure = fmt.Errorf("%w: %v", ErrFault, fault)
	}
}

func (c *checker) check(open map[string]buffer, changed map[string]bool, earlier []*analysis) (latest []*analysis, failure error) {
	defer survive(&failure)
	unsaved, edits, uris := map[string][]byte{}, map[string][]byte{}, map[string]uri.URI{}
	for name, b := range open {
		if unsaved[name], uris[name] = []byte(b.text), b.uri; changed[name] {
			edits[name] = unsaved[name]
		}
	}
	options := project.Options{Dir: c.dir, Unsaved: unsaved}
	for _, name := range slices.Sorted(maps.Keys(open)) {
		root := project.RootOf(options, existingFolder(name))
		hasRoot := func(a *analysis) bool { return a.project.Root == root }
		if slices.ContainsFunc(latest, hasRoot) {
			continue
		}
		var p *project.Project
		var err error
		if i := slices.IndexFunc(earlier, hasRoot); i >= 0 {
			p, err = earlier[i].project.Edit(context.Background(), edits)
		} else if projects, openErr := project.Open(context.Background(), options, root); openErr == nil {
			p = projects[0]
		} else {
			err = openErr
		}
		var a *analysis
		if err == nil {
			a, err = analyze(p, uris)
		}
		if err != nil {
			failure = err
			continue
		}
		latest = append(latest, a)
	}
	return latest, failure
}

// existingFolder returns the nearest folder of a file that may not have been saved yet.
func existingFolder(name string) string {
	for _, dir := range pathname.Upwards(path.Dir(name)) {
		if _, err := os.Stat(dir); err == nil {
			return dir
		}
	}
	return name
}

func analyze(p *project.Project, uris map[string]uri.URI) (*analysis, error) {
	programs, err := lint.Analyze(p, p.Games)
	if err != nil {
		return nil, err
	}
	findings := sync.OnceValues(func() (_ []ast.Diagnostic, failure error) {
		defer survive(&failure)
		result, err := lint.Check(p, programs, lint.Options{})
		if err != nil {
			return nil, err
		}
		return result.Findings, nil
	})
	return &analysis{p, programs, findings, sync.OnceValue(func() []lint.Mention { return lint.Mentions(programs) }), uris}, nil
}

func (a *analysis) uriOf(name string) uri.URI {
	abs := a.project.Abs(name)
	if known, isOpen := a.uris[abs]; isOpen {
		return known
	}
	return uri.File(filepath.FromSlash(abs))
}

func (a *analysis) location(at ast.Place) protocol.Location {
	return protocol.Location{URI: a.uriOf(at.File()), Range: rangeOf(at.Source, at.Span)}
}

var severities = [...]protocol.DiagnosticSeverity{
	ast.Hint: protocol.DiagnosticSeverityHint, ast.Warning: protocol.DiagnosticSeverityWarning, ast.Error: protocol.DiagnosticSeverityError,
}

func (a *analysis) diagnostic(d ast.Diagnostic, withNotes bool) protocol.Diagnostic {
	out := protocol.Diagnostic{
		Range: rangeOf(d.Source, d.Span), Severity: severities[d.Severity], Code: protocol.String(d.Rule),
		Source: protocol.NewOptional("cfgtool"), Message: protocol.String(ast.Printable(d.Message)),
	}
	if !withNotes {
		return out
	}
	for _, note := range d.Notes {
		out.RelatedInformation = append(out.RelatedInformation, protocol.DiagnosticRelatedInformation{Location: a.location(note.Place), Message: ast.Printable(note.Message)})
	}
	return out
}

// publish sends the findings of each edited file first, and then those of any other whose findings have changed.
func (c *checker) publish(ctx context.Context, latest []*analysis, open map[string]buffer, changed map[string]bool) {
	now := map[string][]protocol.Diagnostic{}
	for _, a := range latest {
		var name, abs string
		findings, _ := a.findings()
		for _, d := range findings {
			if d.File() != name {
				name, abs = d.File(), a.project.Abs(d.File())
			}
			now[abs] = append(now[abs], a.diagnostic(d, c.can.takesNotes))
		}
	}
	sent := map[string]bool{}
	for _, name := range slices.Concat(slices.Sorted(maps.Keys(changed)), slices.Sorted(maps.Keys(now)), slices.Sorted(maps.Keys(c.published))) {
		if sent[name] || !changed[name] && reflect.DeepEqual(now[name], c.published[name]) {
			continue
		}
		sent[name] = true
		params := &protocol.PublishDiagnosticsParams{URI: uri.File(filepath.FromSlash(name)), Diagnostics: append([]protocol.Diagnostic{}, now[name]...)}
		if b, isOpen := open[name]; isOpen {
			params.URI, params.Version = b.uri, protocol.NewOptional(b.version)
		}
		_ = c.client.PublishDiagnostics(ctx, params) // it fails only if the client is gone
	}
	c.published = now
}
