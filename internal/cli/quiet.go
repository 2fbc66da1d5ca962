package cli

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/lint"
	"github.com/cfgtool/cfgtool/lint/model"
	"github.com/cfgtool/cfgtool/lint/project"
	"github.com/cfgtool/cfgtool/lint/schema"
	"github.com/cfgtool/cfgtool/resolver"
)

// warn reports the mistakes that were met in loading, less those that lint excuses under the project's settings.
// The resolver alone cannot know that dev.ini is optional, or that the game's code binds a parent.
//
// Asking lint takes several times as long as loading. So the commonest excuses are tried first: those that take
// nothing, and then those that take only the project.
func (a *app) warn(ctx context.Context, in *input, mistakes []ast.Diagnostic) {
	mistakes = slices.DeleteFunc(slices.Clone(mistakes), isAlwaysExcused)
	if len(mistakes) == 0 || withinLimits(mistakes) != nil || !in.opensPromptly() {
		a.report(mistakes...)
		return
	}
	p, layout, err := in.layout()
	if err == nil && (in.isFolder || hasEntry(layout, p.Abs(in.file))) {
		mistakes = slices.DeleteFunc(mistakes, func(d ast.Diagnostic) bool {
			return d.Rule == resolver.RuleUndeclaredParent && p.Code.Mentions(d.Text())
		})
	}
	if len(mistakes) == 0 {
		return
	}
	game, err := in.game()
	if err != nil { // the command can do without a project, and lint will say what is wrong with it
		a.report(mistakes...)
		return
	}
	isInAnotherPart := func(d ast.Diagnostic) bool {
		return d.Rule == resolver.RuleUndeclaredParent && game.ProgramWith(d.Text()) != nil
	}
	if excused := a.reportUnexcused(ctx, game, mistakes); slices.ContainsFunc(excused, isInAnotherPart) {
		a.pointAtEntry(in)
	}
}

// warnOfGame is warn for every way in which a game loads.
func (a *app) warnOfGame(ctx context.Context, game *model.Game) {
	mistakes := game.Main().NewCursor().Config().Diagnostics()
	for _, program := range game.Programs[1:] {
		mistakes = append(mistakes, program.Diagnostics...)
	}
	mistakes = slices.DeleteFunc(mistakes, isAlwaysExcused)
	if len(mistakes) > 0 {
		a.reportUnexcused(ctx, game, ast.SortDiagnostics(mistakes))
	}
}

// engineSections are the patterns of the sections that the engine supplies.
var engineSections = sync.OnceValue(schema.EngineSections)

// isAlwaysExcused reports whether lint lets a mistake pass in any orx project.
func isAlwaysExcused(d ast.Diagnostic) bool {
	switch {
	case d.Severity != ast.Warning || d.Source == nil:
		return d.Severity == ast.Hint
	case d.Rule == resolver.RuleMissingInclude:
		line := ast.NodeAt(d.Source, d.Start)
		return line.Kind == ast.Include && project.IsPersonal(line.Name.Of(d.Source.Text))
	}
	return d.Rule == resolver.RuleUndeclaredParent && schema.MatchAny(engineSections(), d.Text())
}

// patience is how long warnings wait for the project. For a loose file, that may be all of a home folder.
const patience = 3 * time.Second

func (in *input) opensPromptly() bool {
	opened := make(chan error, 1)
	go func() {
		_, err := in.project()
		opened <- err
	}()
	select {
	case err := <-opened:
		return err == nil
	case <-time.After(patience):
		return false
	}
}

// reportUnexcused reports the mistakes that lint does not let pass, and returns the others.
func (a *app) reportUnexcused(ctx context.Context, game *model.Game, mistakes []ast.Diagnostic) (excused []ast.Diagnostic) {
	v, err := lintFor(ctx, game, mistakes)
	for _, d := range mistakes {
		if err == nil && v.excuses(d) {
			excused = append(excused, d)
			continue
		}
		d.Severity = cmp.Or(game.Project.Settings.Rules[d.Rule], d.Severity)
		a.report(d)
	}
	return excused
}

// A mistakeLine identifies a mistake, since the resolver and lint may mark different parts of its line.
type mistakeLine struct {
	file, rule string
	line       int
}

func lineOf(p *project.Project, d ast.Diagnostic) mistakeLine {
	if d.Source == nil {
		return mistakeLine{}
	}
	return mistakeLine{p.Abs(d.File()), d.Rule, d.Source.LineOf(d.Start)}
}

// verdicts are what lint makes of a game, by some of its rules.
type verdicts struct {
	game          *model.Game
	rules         map[string]bool
	met, reported map[mistakeLine]bool
}

// lintFor applies only the rules that the mistakes are of.
func lintFor(ctx context.Context, game *model.Game, mistakes []ast.Diagnostic) (*verdicts, error) {
	v := &verdicts{game: game, rules: map[string]bool{}, met: map[mistakeLine]bool{}, reported: map[mistakeLine]bool{}}
	p, settings := *game.Project, *game.Project.Settings
	p.Settings, settings.Rules = &settings, map[string]ast.Severity{}
	maps.Copy(settings.Rules, game.Project.Settings.Rules)
	for _, rule := range lint.Rules() {
		v.rules[rule.Name] = slices.ContainsFunc(mistakes, func(d ast.Diagnostic) bool { return d.Rule == rule.Name })
		if !v.rules[rule.Name] {
			settings.Rules[rule.Name] = 0
		}
	}
	result, err := lint.Check(ctx, &model.Model{Project: &p, Games: []*model.Game{game}}, lint.Options{})
	if err != nil {
		return nil, err
	}
	for _, d := range result.Findings {
		if d.Severity > ast.Hint {
			v.reported[lineOf(&p, d)] = true
		}
	}
	for _, program := range game.Programs {
		for _, d := range program.Diagnostics {
			v.met[lineOf(&p, d)] = true
		}
	}
	return v, nil
}

// excuses reports whether lint comes upon a mistake and lets it pass. One that only this command meets is not excused,
// as when a flag causes it, or an include is found only from another working folder.
func (v *verdicts) excuses(d ast.Diagnostic) bool {
	p := v.game.Project
	at := lineOf(p, d)
	switch {
	case d.Source == nil || !v.rules[d.Rule] || v.reported[at]:
		return false
	case d.Severity == ast.Error && !p.Asked(at.file): // lint skips an ignored file, but the game crashes on it all the same
		return false
	case d.Rule == resolver.RuleUndeclaredParent:
		return v.game.File(p.Display(at.file)) != nil
	}
	return v.met[at]
}
