package lsp

import (
	"context"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"sync"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/internal/pathname"
	"github.com/cfgtool/cfgtool/lint"
	"github.com/cfgtool/cfgtool/lint/model"
	"github.com/cfgtool/cfgtool/lint/project"
	"github.com/cfgtool/cfgtool/refactor"
)

// An analysis is one project at one moment. It never changes.
type analysis struct {
	project *project.Project
	model   *model.Model
	// result runs the rules when it is first called, as most requests do without them.
	result func() (*lint.Result, error)
	uris   map[string]uri.URI // of the open documents, by path
}

// findings may return some beside an error, if that is a fault in one rule.
func (a *analysis) findings() ([]ast.Diagnostic, error) {
	result, err := a.result()
	if result == nil {
		return nil, err
	}
	return result.Findings, err
}

// A checkRequest is what one run of the checker works from.
type checkRequest struct {
	folder  string
	open    map[string]buffer // by path
	changed map[string]bool   // the paths of the documents that have changed since the previous run
	// previous has the analyses of the previous run, to build on. It is nil if the disk must be read again.
	previous []*analysis
}

// analyzeAll returns an analysis for the project of each open document.
// A project that fails is left out, and the last such error is returned beside the others.
func (r *checkRequest) analyzeAll(ctx context.Context) (analyses []*analysis, lastErr error) {
	defer recoverFault(&lastErr)
	options := project.Options{Dir: r.folder, Unsaved: map[string][]byte{}}
	edits := map[string][]byte{}
	uris := map[string]uri.URI{}
	for name, b := range r.open {
		options.Unsaved[name] = []byte(b.text)
		uris[name] = b.uri
		if r.changed[name] {
			edits[name] = options.Unsaved[name]
		}
	}
	for _, name := range slices.Sorted(maps.Keys(r.open)) {
		root := project.RootOf(options, existingFolder(name))
		if findByRoot(analyses, root) != nil {
			continue
		}
		var a *analysis
		var err error
		if previous := findByRoot(r.previous, root); previous != nil {
			a, err = previous.edit(ctx, edits)
		} else {
			a, err = openAnalysis(ctx, options, root)
		}
		if err != nil {
			lastErr = err
			continue
		}
		a.uris = uris
		analyses = append(analyses, a)
	}
	return analyses, lastErr
}

func findByRoot(analyses []*analysis, root string) *analysis {
	for _, a := range analyses {
		if a.project.Root == root {
			return a
		}
	}
	return nil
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

func openAnalysis(ctx context.Context, options project.Options, root string) (*analysis, error) {
	projects, err := project.Open(ctx, options, root)
	if err != nil {
		return nil, err
	}
	return analyze(ctx, projects[0], nil, nil)
}

// edit returns the analysis of the same project with new texts for some files. It reuses all that it can.
func (a *analysis) edit(ctx context.Context, texts map[string][]byte) (*analysis, error) {
	p, err := a.project.Edit(ctx, texts)
	if err != nil {
		return nil, err
	}
	result, _ := a.result() // The checker has shown any error.
	return analyze(ctx, p, a.model, result)
}

// analyze builds on a previous model and result, which may be nil.
func analyze(ctx context.Context, p *project.Project, oldModel *model.Model, old *lint.Result) (*analysis, error) {
	m, err := model.Analyze(ctx, p, p.Games, oldModel)
	if err != nil {
		return nil, err
	}
	runRules := func() (_ *lint.Result, err error) {
		defer recoverFault(&err)
		return lint.Check(ctx, m, lint.Options{Keep: true, Earlier: old})
	}
	return &analysis{project: p, model: m, result: sync.OnceValues(runRules)}, nil
}

// files returns each config file of the project once, though several games may have it.
func (a *analysis) files() (files []*model.File) {
	seen := map[string]bool{}
	for _, game := range a.model.Games {
		for _, f := range game.Files {
			if !seen[f.Name] {
				seen[f.Name] = true
				files = append(files, f)
			}
		}
	}
	return files
}

// workspace returns the project to plan edits on.
func (a *analysis) workspace() *refactor.Workspace {
	result, _ := a.result() // Without a result, the workspace lints for itself and meets the error again.
	return refactor.NewWorkspace(a.model, result)
}

// uriOf returns a file's URI, in the editor's own spelling if the file is open.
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

// locations is location for many places, which are fastest in the order of their files and offsets.
func (a *analysis) locations(places []ast.Place) []protocol.Location {
	locations := make([]protocol.Location, len(places))
	var m mapper
	var file uri.URI
	for i, at := range places {
		if i == 0 || at.Source != places[i-1].Source {
			file = a.uriOf(at.File())
		}
		locations[i] = protocol.Location{URI: file, Range: m.rangeOf(at.Source, at.Span)}
	}
	return locations
}
