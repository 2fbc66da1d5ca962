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

// A Workspace is a snapshot of a project, on which changes are planned. It belongs to one goroutine.
// It does not follow the disk, so open another after writing a change.
type Workspace struct {
	project *project.Project
	options lint.Options
	// model has the games that were asked for, and each other game that an edit has reached.
	model       *model.Model
	gameByEntry map[project.Entry]*model.Game
	// allGames is a model of the whole project, or nil until it is needed.
	allGames *model.Model
	// result is the linter's result for the model, or nil until it is needed.
	result *lint.Result
	// reusable is the linter's result for a similar model, or nil. The linter then checks only what differs.
	reusable *lint.Result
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
	if v := w.checkReadable(); v != nil {
		return nil, refuse(v.place, "%s", v.message)
	}
	return w, nil
}

// NewWorkspace returns a workspace for a tool that already has a model. result is nil, or what [lint.Check] gave
// for that model.
func NewWorkspace(m *model.Model, result *lint.Result) *Workspace {
	w := newWorkspace(m, lint.Options{NoBaseline: true})
	w.result = result
	return w
}

func newWorkspace(m *model.Model, options lint.Options) *Workspace {
	w := &Workspace{project: m.Project, options: options}
	w.setModel(m)
	return w
}

func (w *Workspace) setModel(m *model.Model) {
	w.model = m
	w.gameByEntry = map[project.Entry]*model.Game{}
	for _, g := range slices.Backward(m.Games) { // The first game with an entry wins.
		for _, entry := range g.Layout.Entries {
			w.gameByEntry[entry] = g
		}
	}
}

// counterpart returns this workspace's version of another workspace's game, or nil.
func (w *Workspace) counterpart(g *model.Game) *model.Game { return w.gameByEntry[g.Layout.Entries[0]] }

// HasSection reports whether any game of the workspace has a section, in any way that it is loaded.
func (w *Workspace) HasSection(name string) bool {
	return slices.ContainsFunc(w.model.Games, func(g *model.Game) bool { return g.ProgramWith(name) != nil })
}

// checkReadable returns a violation if a game is past a limit, or has a file that is encrypted with another key.
// Nothing can be proved about config that cannot be read whole.
func (w *Workspace) checkReadable() *violation {
	for _, g := range w.model.Games {
		if d := g.Refusal(); d != nil {
			return newViolation(d.Place, "%s", d.Message)
		}
		for _, p := range g.Programs {
			for _, d := range p.Diagnostics {
				if d.Rule == ast.RuleEncoding && d.Source.Key != "" && !p.Unloaded {
					return newViolation(d.Place, "%s", d.Message)
				}
			}
		}
	}
	return nil
}

// modelOfAllGames returns a model of the whole project. Only loading a game shows all the files that it reads,
// because its layout leaves out some that are behind symbolic links or that git ignores.
func (w *Workspace) modelOfAllGames(ctx context.Context) (m *model.Model, err error) {
	if len(w.model.Games) == len(w.project.Games) {
		return w.model, nil
	}
	if w.allGames == nil {
		w.allGames, err = model.Analyze(ctx, w.project, w.project.Games, w.model)
	}
	return w.allGames, err
}

// addGamesThatLoad adds to the model each other game of the project that loads an edited file.
func (w *Workspace) addGamesThatLoad(ctx context.Context, edited editedFiles, allGames *model.Model) error {
	var layouts []*project.Game
	isInModel := map[*project.Game]bool{}
	for _, g := range w.model.Games {
		layouts = append(layouts, g.Layout)
		isInModel[g.Layout] = true
	}
	for _, g := range allGames.Games {
		if !isInModel[g.Layout] && edited.hasAny(g.Files) {
			layouts = append(layouts, g.Layout)
		}
	}
	if len(layouts) == len(w.model.Games) {
		return nil
	}
	m, err := model.Analyze(ctx, w.project, layouts, allGames)
	if err != nil {
		return err
	}
	w.setModel(m)
	if w.result != nil {
		w.reusable = w.result
		w.result = nil
	}
	return nil
}

// withEdits returns a copy of the workspace with new texts, and with some names changed in the game's code.
// The copy has the same games, and any other game that now loads an edited file.
func (w *Workspace) withEdits(
	ctx context.Context, edited editedFiles, codeRenames map[string]string,
) (*Workspace, error) {
	contents := map[string][]byte{}
	for _, f := range edited {
		contents[f.Path] = f.Source.Encode(f.Text)
	}
	p, err := w.project.Edit(ctx, contents)
	if err != nil {
		return nil, err
	}
	p = p.WithCodeRenamed(codeRenames)

	isEdited := func(path string) bool {
		_, found := contents[path]
		return found
	}
	var layouts []*project.Game
	for _, g := range p.Games {
		if w.gameByEntry[g.Entries[0]] != nil || slices.ContainsFunc(g.Files, isEdited) {
			layouts = append(layouts, g)
		}
	}
	m, err := model.Analyze(ctx, p, layouts, w.model)
	if err != nil {
		return nil, err
	}
	after := newWorkspace(m, w.options)
	after.reusable = w.result
	return after, nil
}

// lint returns the linter's result for the model, which it computes once.
func (w *Workspace) lint(ctx context.Context) (*lint.Result, error) {
	if w.result != nil {
		return w.result, nil
	}
	options := w.options
	options.Keep = true
	if w.reusable != nil && w.reusable.Models[0].Project.Code == w.project.Code {
		options.Earlier = w.reusable
	}
	result, err := lint.Check(ctx, w.model, options)
	if err != nil {
		return nil, err
	}
	w.result = result
	w.reusable = nil
	return result, nil
}

// mistakes returns the errors and warnings of every game. Errors that make the engine crash or stop loading count
// even if their rules are turned off.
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
