package lsp

import (
	"context"
	"fmt"
	"maps"
	"os"
	"path"
	"slices"
	"sync"

	"go.lsp.dev/uri"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/internal/parallel"
	"github.com/cfgtool/cfgtool/internal/pathname"
	"github.com/cfgtool/cfgtool/lint"
	"github.com/cfgtool/cfgtool/lint/model"
	"github.com/cfgtool/cfgtool/lint/project"
)

// An analysis is one project at one moment. It never changes.
type analysis struct {
	project *project.Project
	model   *model.Model
	// result runs the rules when it is first called, as most requests do without them.
	result func() (*lint.Result, error)
	uris   map[string]uri.URI // of the open documents
}

// findings may return some beside an error, if that is a fault in one rule.
func (a *analysis) findings() ([]ast.Diagnostic, error) {
	result, err := a.result()
	if result == nil {
		return nil, err
	}
	return result.Findings, err
}

// survive turns a panic into an error. Work that is spread over goroutines panics on the one that started it.
func survive(failure *error) {
	fault := recover()
	if spread, isSpread := fault.(*parallel.Panic); isSpread {
		fault = spread.Value
	}
	if fault != nil {
		*failure = fmt.Errorf("%w: %v", ErrFault, fault)
	}
}

// analyzeAll returns an analysis for the project of each open document. It builds on the earlier ones, given which documents have changed.
func analyzeAll(ctx context.Context, dir string, open map[string]buffer, changed map[string]bool, earlier []*analysis) (latest []*analysis, failure error) {
	defer survive(&failure)
	options := project.Options{Dir: dir, Unsaved: map[string][]byte{}}
	edits := map[string][]byte{}
	uris := map[string]uri.URI{}
	for name, b := range open {
		options.Unsaved[name] = []byte(b.text)
		uris[name] = b.uri
		if changed[name] {
			edits[name] = options.Unsaved[name]
		}
	}
	for _, name := range slices.Sorted(maps.Keys(open)) {
		root := project.RootOf(options, existingFolder(name))
		if withRoot(latest, root) != nil {
			continue
		}
		a, err := analyze(ctx, options, root, edits, withRoot(earlier, root))
		if err != nil {
			failure = err
			continue
		}
		a.uris = uris
		latest = append(latest, a)
	}
	return latest, failure
}

func withRoot(analyses []*analysis, root string) *analysis {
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

// analyze opens a project, or applies edits to an earlier analysis of it, which may be nil.
func analyze(ctx context.Context, options project.Options, root string, edits map[string][]byte, earlier *analysis) (*analysis, error) {
	var p *project.Project
	var earlierModel *model.Model
	check := lint.Options{Keep: true}
	var err error
	if earlier == nil {
		p, err = openProject(ctx, options, root)
	} else {
		p, err = earlier.project.Edit(ctx, edits)
		earlierModel = earlier.model
		check.Earlier, _ = earlier.result() // its error has been told
	}
	if err != nil {
		return nil, err
	}
	m, err := model.Analyze(ctx, p, p.Games, earlierModel)
	if err != nil {
		return nil, err
	}
	result := sync.OnceValues(func() (_ *lint.Result, failure error) {
		defer survive(&failure)
		return lint.Check(ctx, m, check)
	})
	return &analysis{project: p, model: m, result: result}, nil
}

func openProject(ctx context.Context, options project.Options, root string) (*project.Project, error) {
	projects, err := project.Open(ctx, options, root)
	if err != nil {
		return nil, err
	}
	return projects[0], nil
}
