// Package lint finds the mistakes in a game's config, with no set-up.
//
// [Run] finds the project around each path, works out what the engine will make of it, and applies
// the rules. An engine can call it from its own tests. Package refactor makes the certain fixes,
// [WriteBaseline] records today's findings as known, and package report prints them.
//
// # Rules of your own
//
// Put a [Rule] in [Options]. Package rule describes its hooks. For keys and types alone, a schema is enough.
//
// # Editors and other tools
//
// Run is three steps, which a tool can take by itself: [project.Open] finds the games, [model.Analyze]
// works out what their texts mean, and [Check] applies the rules. After an edit, each step takes its earlier result.
package lint

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/lint/internal/rules"
	"github.com/cfgtool/cfgtool/lint/model"
	"github.com/cfgtool/cfgtool/lint/project"
	"github.com/cfgtool/cfgtool/lint/rule"
)

// These are what a rule of your own needs first.
type (
	Rule    = rule.Rule
	Pass    = rule.Pass
	File    = model.File
	Section = model.Section
	Use     = model.Use
)

// Rules returns the built-in rules, in the order of their documentation.
func Rules() []*Rule { return append(rules.All(), unusedIgnore) }

// ErrNoFiles means that no orx config was found at the paths.
var ErrNoFiles = errors.New("found no orx config file")

// Options say what to check. The zero value checks the working folder.
type Options struct {
	project.Options
	// Paths are the files and folders to report on.
	Paths []string
	// Rules are applied as well as the built-in ones.
	Rules []*Rule
	// Select, unless it is empty, names the only rules to apply. They apply even if the settings turn them off.
	Select []string
	// Baseline is a file of findings to leave out, in place of the project's own.
	Baseline string
	// NoBaseline reports every finding.
	NoBaseline bool

	// Earlier is the result of [Check] before an edit, whose work the next call reuses. It may be nil.
	Earlier *Result
	// Keep makes a result fit to be the next call's Earlier.
	Keep bool
}

// A Result is the outcome of a run.
type Result struct {
	// Findings are in order of place. Their files are named relative to the working folder.
	Findings []ast.Diagnostic
	// Files counts the files that were checked, and Baselined the findings that the baseline holds.
	Files, Baselined int
	// Models are those that were checked, one for each project.
	Models []*model.Model

	applied  *rule.Results
	anywhere func() []ast.Diagnostic
}

// Anywhere returns what any one game has in any of its files, whether or not those were asked for or the
// baseline holds it. It is for checking an edit. A result of several projects has none.
func (r *Result) Anywhere() []ast.Diagnostic {
	if r.anywhere == nil {
		return nil
	}
	return r.anywhere()
}

// Failed reports whether there is an error or a warning. Hints alone are no failure.
func (r *Result) Failed() bool {
	return slices.ContainsFunc(r.Findings, func(d ast.Diagnostic) bool { return d.Severity > ast.Hint })
}

// Run checks the config at the paths. An error means that it could not be read; mistakes are findings.
func Run(o Options) (*Result, error) { return RunContext(context.Background(), o) }

// RunContext is [Run], and gives up when the context ends.
func RunContext(ctx context.Context, o Options) (*Result, error) {
	if len(o.Paths) == 0 {
		o.Paths = []string{"."}
	}
	projects, err := project.Open(ctx, o.Options, o.Paths...)
	if err != nil {
		return nil, err
	}
	result := &Result{}
	for _, p := range projects {
		m, err := model.Analyze(ctx, p, p.AskedGames(), nil)
		if err != nil {
			return nil, err
		}
		part, err := Check(ctx, m, o)
		if err != nil {
			return nil, err
		}
		if len(projects) == 1 {
			result.applied = part.applied
			result.anywhere = part.anywhere
		}
		result.Findings = append(result.Findings, part.Findings...)
		result.Files += part.Files
		result.Baselined += part.Baselined
		result.Models = append(result.Models, m)
	}
	if result.Files == 0 {
		return nil, fmt.Errorf("%w in %s", ErrNoFiles, strings.Join(o.Paths, ", "))
	}
	if len(projects) > 1 {
		result.Findings = ast.SortDiagnostics(result.Findings)
	}
	return result, nil
}

// Check applies the rules to a model, and returns the findings in the files that were asked for.
// If a rule panics, it returns a [*rule.Fault] beside the findings of the others.
func Check(ctx context.Context, m *model.Model, o Options) (*Result, error) {
	p := m.Project
	set, err := configure(p, slices.Concat(Rules(), o.Rules), o.Select)
	if err != nil {
		return nil, err
	}
	reuse := rule.Options{Keep: o.Keep}
	if o.Earlier != nil {
		reuse.Earlier = o.Earlier.applied
	}
	applied, fault := rule.Apply(ctx, m, set.active, reuse)
	if applied == nil {
		return nil, fault
	}
	asked := filesOf(m, p.Asked)
	findings := askedOnly(p, applied.Findings(), asked)
	result := &Result{Findings: filter(p, findings, asked, set), Files: len(asked), Models: []*model.Model{m}}
	result.anywhere = func() []ast.Diagnostic {
		allFiles := filesOf(m, func(string) bool { return true })
		return filter(p, applied.InAnyGame(), allFiles, set)
	}
	if o.Keep {
		result.applied = applied
	}
	if !o.NoBaseline {
		err = result.applyBaseline(p, o.Baseline)
	}
	// A refusal comes after every filter, since nothing else of its program was checked.
	for _, g := range m.Games {
		if d := g.Refusal(); d != nil {
			result.Findings = ast.SortDiagnostics(append(result.Findings, *d))
		}
	}
	return result, cmp.Or(err, fault)
}

// filesOf returns the config files whose paths pass a test, by their names in findings.
func filesOf(m *model.Model, wanted func(path string) bool) map[string]*model.File {
	files := map[string]*model.File{}
	for _, g := range m.Games {
		for _, f := range g.Files {
			if files[f.Name] == nil && wanted(f.Path) {
				files[f.Name] = f
			}
		}
	}
	return files
}

// askedOnly drops the findings in files that were not asked for.
func askedOnly(p *project.Project, findings []ast.Diagnostic, asked map[string]*model.File) []ast.Diagnostic {
	isAsked := map[string]bool{}
	return slices.DeleteFunc(findings, func(d ast.Diagnostic) bool {
		name := d.File()
		if _, known := isAsked[name]; !known {
			isAsked[name] = asked[name] != nil || p.Asked(p.Abs(name))
		}
		return !isAsked[name]
	})
}

// filter drops the findings that are ignored, and gives the others the severities of the settings.
func filter(p *project.Project, findings []ast.Diagnostic, files map[string]*model.File, set ruleSet) []ast.Diagnostic {
	findings = suppress(slices.Collect(maps.Values(files)), findings, set)
	findings = slices.DeleteFunc(findings, func(d ast.Diagnostic) bool { return set.off[d.Rule] })
	for i, d := range findings {
		findings[i].Severity = cmp.Or(p.Settings.Rules[d.Rule], d.Severity)
	}
	return ast.SortDiagnostics(findings)
}
