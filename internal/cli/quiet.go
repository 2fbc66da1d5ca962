package cli

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/lint"
	"github.com/cfgtool/cfgtool/lint/model"
	"github.com/cfgtool/cfgtool/lint/project"
	"github.com/cfgtool/cfgtool/resolver"
)

// warn reports the mistakes that were met in loading, less those that lint excuses under the project's settings.
// The resolver alone cannot know that dev.ini is optional, or that the game's code binds a parent.
func (a *app) warn(ctx context.Context, in *input, mistakes []ast.Diagnostic) {
	if lacksParts := a.reportUnexcused(ctx, in.game, mistakes); lacksParts {
		a.pointAtEntry(in)
	}
}

// warnOfGame is warn for every way in which a game loads.
func (a *app) warnOfGame(ctx context.Context, game *model.Game) {
	mistakes := game.Main().NewCursor().Config().Diagnostics()
	for _, program := range game.Programs[1:] {
		mistakes = append(mistakes, program.Diagnostics...)
	}
	a.reportUnexcused(ctx, func() (*model.Game, error) { return game, nil }, ast.SortDiagnostics(mistakes))
}

// reportUnexcused asks for the game only if there is a mistake, so that loading stays quick where there is none.
// It returns whether a parent was excused for being in a part of the game that was not loaded.
func (a *app) reportUnexcused(
	ctx context.Context, gameOf func() (*model.Game, error), mistakes []ast.Diagnostic,
) (lacksParts bool) {
	mistakes = slices.DeleteFunc(slices.Clone(mistakes), func(d ast.Diagnostic) bool { return d.Severity == ast.Hint })
	if len(mistakes) == 0 || withinLimits(mistakes) != nil {
		a.report(mistakes...)
		return false
	}
	game, err := gameOf()
	var v *verdicts
	if err == nil {
		v, err = lintFor(ctx, game, mistakes)
	}
	if err != nil { // the command can do without a project, and lint will say what is wrong with it
		a.report(mistakes...)
		return false
	}
	for _, d := range mistakes {
		if !v.excuses(d) {
			d.Severity = cmp.Or(game.Project.Settings.Rules[d.Rule], d.Severity)
			a.report(d)
		} else if d.Rule == resolver.RuleUndeclaredParent {
			lacksParts = lacksParts || game.ProgramWith(d.Text()) != nil
		}
	}
	return lacksParts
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
