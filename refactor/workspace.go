package refactor

import (
	"context"
	"fmt"
	"slices"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/lint"
	"github.com/cfgtool/cfgtool/lint/model"
	"github.com/cfgtool/cfgtool/lint/project"
)

// A Workspace is a project at one moment, to plan changes on. It belongs to one goroutine.
// It does not follow the disk, so open another once a change is written.
type Workspace struct {
	project *project.Project
	options lint.Options
	// model has the games that were asked for, and each other one that an edit has reached.
	model *model.Model
	whole *model.Model // of all games, or nil until it is needed
	// result is that of linting the model, or nil until it is needed. earlier may make that quicker.
	result, earlier *lint.Result
}

// Open opens the project of a game's entry file, of another of its files, or of its folder.
func Open(ctx context.Context, path string, options project.Options) (*Workspace, error) {
	options.WithIgnored = true
	projects, err := project.Open(ctx, options, path)
	if err != nil {
		return nil, err
	}
	p := projects[0]
	games := p.AskedGames()
	if len(games) == 0 {
		return nil, fmt.Errorf("%w in %s", lint.ErrNoFiles, path)
	}
	m, err := model.Analyze(ctx, p, games, nil)
	if err != nil {
		return nil, err
	}
	w := NewWorkspace(m, nil)
	if refusal := w.unreadable(); refusal != nil {
		return nil, refusal
	}
	return w, nil
}

// unreadable returns why the config of a game cannot be read whole, or nil: it is past a limit, or a file
// has another encryption key. Nothing can be proved of such a game.
func (w *Workspace) unreadable() *Refusal {
	for _, g := range w.model.Games {
		if d := g.Refusal(); d != nil {
			return &Refusal{Place: d.Place, Cause: d.Message}
		}
		for _, p := range g.Programs {
			for _, d := range p.Diagnostics {
				if d.Rule == ast.RuleEncoding && d.Source.Key != "" && !p.Unloaded {
					return &Refusal{Place: d.Place, Cause: d.Message}
				}
			}
		}
	}
	return nil
}

// NewWorkspace is for a tool that already has a model. result is that of [lint.Check] on it, or nil.
func NewWorkspace(m *model.Model, result *lint.Result) *Workspace {
	return &Workspace{project: m.Project, model: m, result: result, options: lint.Options{NoBaseline: true}}
}

// everyGame returns a model of the whole project. Only loading a game shows all the files that it reads:
// its layout leaves out some that are behind links or that git ignores.
func (w *Workspace) everyGame(ctx context.Context) (m *model.Model, err error) {
	if len(w.model.Games) == len(w.project.Games) {
		return w.model, nil
	}
	if w.whole == nil {
		w.whole, err = model.Analyze(ctx, w.project, w.project.Games, w.model)
	}
	return w.whole, err
}

// include makes sure that the model has each game of the whole project that loads any of the files.
func (w *Workspace) include(ctx context.Context, whole *model.Model, files []File) error {
	var games []*project.Game
	for _, g := range w.model.Games {
		games = append(games, g.Layout)
	}
	for _, g := range whole.Games {
		loads := func(f File) bool { return g.File(f.Source.Name) != nil }
		if !slices.Contains(games, g.Layout) && slices.ContainsFunc(files, loads) {
			games = append(games, g.Layout)
		}
	}
	if len(games) == len(w.model.Games) {
		return nil
	}
	m, err := model.Analyze(ctx, w.project, games, whole)
	if err != nil {
		return err
	}
	if w.result != nil {
		w.earlier = w.result
	}
	w.model, w.result = m, nil
	return nil
}

func (w *Workspace) lint(ctx context.Context) (*lint.Result, error) {
	if w.result != nil {
		return w.result, nil
	}
	options := w.options
	options.Keep = true
	if w.earlier != nil && w.earlier.Models[0].Project.Code == w.project.Code {
		options.Earlier = w.earlier
	}
	result, err := lint.Check(ctx, w.model, options)
	if err != nil {
		return nil, err
	}
	w.result, w.earlier = result, nil
	return result, nil
}

// mistakes returns the errors and warnings of every game. Those on which the engine crashes
// or stops loading count even where their rules are turned off.
func (w *Workspace) mistakes(ctx context.Context) ([]ast.Diagnostic, error) {
	result, err := w.lint(ctx)
	if err != nil {
		return nil, err
	}
	all := slices.DeleteFunc(result.Anywhere(), func(d ast.Diagnostic) bool { return d.Severity < ast.Warning })
	for _, g := range w.model.Games {
		for _, p := range g.Programs {
			for _, d := range p.Diagnostics {
				if d.Severity == ast.Error && !p.Unloaded {
					all = append(all, d)
				}
			}
		}
	}
	return ast.SortDiagnostics(all), nil
}

// edited returns the workspace with new texts. It has the same games, and any other that now loads one of the files.
// inCode holds names that the code is taken to have changed too.
func (w *Workspace) edited(ctx context.Context, files []File, inCode map[string]string) (*Workspace, error) {
	contents := map[string][]byte{}
	for _, f := range files {
		contents[f.Path] = f.Source.Encode(f.Text)
	}
	p, err := w.project.Edit(ctx, contents)
	if err != nil {
		return nil, err
	}
	p = p.WithCodeRenamed(inCode)
	games := slices.DeleteFunc(slices.Clone(p.Games), func(g *project.Game) bool {
		loadsEdited := slices.ContainsFunc(files, func(f File) bool { return g.Has(f.Path) })
		return !loadsEdited && w.gameWithEntry(g.Entries[0]) == nil
	})
	m, err := model.Analyze(ctx, p, games, w.model)
	if err != nil {
		return nil, err
	}
	return &Workspace{project: p, options: w.options, model: m, earlier: w.result}, nil
}

func (w *Workspace) gameWithEntry(entry project.Entry) *model.Game {
	for _, g := range w.model.Games {
		if slices.Contains(g.Layout.Entries, entry) {
			return g
		}
	}
	return nil
}
