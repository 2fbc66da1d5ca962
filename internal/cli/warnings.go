package cli

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"sync"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/lint"
	"github.com/cfgtool/cfgtool/lint/model"
	"github.com/cfgtool/cfgtool/lint/project"
	"github.com/cfgtool/cfgtool/lint/schema"
	"github.com/cfgtool/cfgtool/resolver"
)

// warn reports the mistakes that the resolver met in loading, less those that lint suppresses in this project.
// The resolver alone cannot know that dev.ini is optional, or that the game's code binds a parent.
//
// Running lint takes several times as long as loading. So the commonest cases are settled first: those that need
// nothing more, and then those that need only the project.
func (a *app) warn(ctx context.Context, in *input, mistakes []ast.Diagnostic) {
	mistakes = withoutHarmless(mistakes, nil)
	if len(mistakes) == 0 {
		return
	}
	if checkLimits(mistakes) != nil || !in.projectOpensInTime() {
		a.report(mistakes...)
		return
	}
	p, layout, err := in.findGame()
	isWholeGame := err == nil && (in.isFolder || hasEntry(layout, p.Abs(in.file)))
	if isWholeGame {
		mistakes = withoutHarmless(mistakes, p.Code)
	}
	if len(mistakes) == 0 {
		return
	}
	game, err := in.game()
	if err != nil {
		// The command can do without a project, and lint will say what is wrong with it.
		a.report(mistakes...)
		return
	}
	for _, d := range a.reportUnsuppressed(ctx, game, mistakes) {
		isInAnotherFile := d.Rule == resolver.RuleUndeclaredParent && game.ProgramWith(d.Text()) != nil
		if isInAnotherFile {
			a.suggestEntryFile(in)
			return
		}
	}
}

// warnOfGame is warn for every way in which a game loads.
func (a *app) warnOfGame(ctx context.Context, game *model.Game) {
	mistakes := game.Main().NewCursor().Config().Diagnostics()
	for _, program := range game.Programs[1:] {
		mistakes = append(mistakes, program.Diagnostics...)
	}
	mistakes = withoutHarmless(mistakes, game.Project.Code)
	if len(mistakes) > 0 {
		a.reportUnsuppressed(ctx, game, ast.SortDiagnostics(mistakes))
	}
}

// engineSections returns the patterns of the sections that the engine supplies.
var engineSections = sync.OnceValue(schema.EngineSections)

// withoutHarmless returns the mistakes that only lint can judge. code is nil if the project has not been opened.
func withoutHarmless(mistakes []ast.Diagnostic, code *project.Code) []ast.Diagnostic {
	return slices.DeleteFunc(slices.Clone(mistakes), func(d ast.Diagnostic) bool { return isHarmless(d, code) })
}

func isHarmless(d ast.Diagnostic, code *project.Code) bool {
	if d.Severity == ast.Hint {
		return true
	}
	if d.Severity != ast.Warning || d.Source == nil {
		return false
	}
	switch d.Rule {
	case resolver.RuleMissingInclude:
		line := ast.NodeAt(d.Source, d.Start)
		return line.Kind == ast.Include && project.IsPersonal(line.Name.Of(d.Source.Text))
	case resolver.RuleUndeclaredParent:
		return model.IsSupplied(d.Text(), engineSections(), code)
	}
	return false
}

// reportUnsuppressed reports the mistakes that lint does not suppress, and returns the others.
func (a *app) reportUnsuppressed(
	ctx context.Context, game *model.Game, mistakes []ast.Diagnostic,
) (suppressed []ast.Diagnostic) {
	outcome, err := lintRulesOf(ctx, game, mistakes)
	for _, d := range mistakes {
		if err == nil && outcome.suppresses(d) {
			suppressed = append(suppressed, d)
			continue
		}
		d.Severity = cmp.Or(game.Project.Settings.Rules[d.Rule], d.Severity)
		a.report(d)
	}
	return suppressed
}

// A mistakeID identifies a mistake by its line, since the resolver and lint may mark different parts of that.
type mistakeID struct {
	file, rule string
	line       int
}

func idOf(p *project.Project, d ast.Diagnostic) mistakeID {
	if d.Source == nil {
		return mistakeID{}
	}
	return mistakeID{file: p.Abs(d.File()), rule: d.Rule, line: d.Source.LineOf(d.Start)}
}

// A lintOutcome is what some of lint's rules make of a game.
type lintOutcome struct {
	game     *model.Game
	applied  map[string]bool    // the names of those rules
	seen     map[mistakeID]bool // the mistakes that lint's own loads of the game met
	reported map[mistakeID]bool // its errors and warnings
}

// lintRulesOf lints a game with only the rules that the mistakes belong to.
func lintRulesOf(ctx context.Context, game *model.Game, mistakes []ast.Diagnostic) (*lintOutcome, error) {
	p, applied := withOnlyRulesOf(game.Project, mistakes)
	result, err := lint.Check(ctx, &model.Model{Project: p, Games: []*model.Game{game}}, lint.Options{})
	if err != nil {
		return nil, err
	}
	outcome := &lintOutcome{game: game, applied: applied, seen: map[mistakeID]bool{}, reported: map[mistakeID]bool{}}
	for _, d := range result.Findings {
		if d.Severity > ast.Hint {
			outcome.reported[idOf(p, d)] = true
		}
	}
	for _, program := range game.Programs {
		for _, d := range program.Diagnostics {
			outcome.seen[idOf(p, d)] = true
		}
	}
	return outcome, nil
}

// withOnlyRulesOf returns a copy of a project whose settings turn off all rules but the mistakes', and those rules.
func withOnlyRulesOf(p *project.Project, mistakes []ast.Diagnostic) (*project.Project, map[string]bool) {
	const off ast.Severity = 0
	settings := *p.Settings
	settings.Rules = map[string]ast.Severity{}
	maps.Copy(settings.Rules, p.Settings.Rules)
	kept := map[string]bool{}
	for _, rule := range lint.Rules() {
		if slices.ContainsFunc(mistakes, func(d ast.Diagnostic) bool { return d.Rule == rule.Name }) {
			kept[rule.Name] = true
		} else {
			settings.Rules[rule.Name] = off
		}
	}
	narrowed := *p
	narrowed.Settings = &settings
	return &narrowed, kept
}

// suppresses reports whether lint meets a mistake too, and does not report it. A mistake that only this command meets
// is not suppressed, as when a flag causes it, or an include is found only from another working folder.
func (o *lintOutcome) suppresses(d ast.Diagnostic) bool {
	p := o.game.Project
	id := idOf(p, d)
	switch {
	case d.Source == nil || !o.applied[d.Rule] || o.reported[id]:
		return false
	case d.Severity == ast.Error && !p.Asked(id.file):
		// Lint skips an ignored file, but the game crashes on it all the same.
		return false
	case d.Rule == resolver.RuleUndeclaredParent:
		return o.game.File(p.Display(id.file)) != nil
	}
	return o.seen[id]
}
