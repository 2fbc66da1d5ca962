// Package lint finds the mistakes in a game's config, with no set-up.
//
// [Run] finds the project around each path, loads it in each way that the game can,
// infers what each section is for, and applies the rules. An engine can call it from
// its own tests. [Result.Fixes] gives the certain fixes, [WriteBaseline] records
// today's findings as known, and package report prints them.
//
// # Rules of your own
//
// Put a [Rule] in [Options]. Its hooks get a [Pass], which reads the config and reports,
// and each [File], [Section] or [Use] of a key. For keys and types alone, a schema is enough.
//
// # Editors and other tools
//
// Run is three steps, which a tool can take by itself: [project.Open] finds the games, [Analyze]
// loads each as one [Program] or several, and [Check] applies the rules. [Program.NewPass] gives
// what was inferred, and [Mentions] each place that names a section or a file.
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
	"github.com/cfgtool/cfgtool/internal/suggest"
	"github.com/cfgtool/cfgtool/lint/project"
)

// ErrNoFiles means that no orx config was found at the paths.
var ErrNoFiles = errors.New("found no orx config file")

// Options say what to check. The zero value checks the working folder.
type Options struct {
	project.Options
	// Paths are the files and folders to report on.
	Paths []string
	// Rules are applied as well as the built-in ones.
	Rules []*Rule
	// Baseline is a file of findings to leave out, in place of the project's own.
	Baseline string
	// NoBaseline reports every finding.
	NoBaseline bool
}

// A Result is the outcome of a run.
type Result struct {
	// Findings are in order of place. Their files are named relative to the working folder.
	Findings []ast.Diagnostic
	// Files counts the files that were checked, and Baselined the findings that the baseline holds.
	Files, Baselined int

	projects []*project.Project
}

// Failed reports whether there is an error or a warning. Hints alone are no failure.
func (r *Result) Failed() bool {
	return slices.ContainsFunc(r.Findings, func(d ast.Diagnostic) bool { return d.Severity > ast.Hint })
}

// Run checks the config at the paths. An error means that it could not be read; mistakes are findings.
func Run(o Options) (*Result, error) {
	if len(o.Paths) == 0 {
		o.Paths = []string{"."}
	}
	projects, err := project.Open(context.Background(), o.Options, o.Paths...)
	if err != nil {
		return nil, err
	}
	result := &Result{projects: projects}
	for _, p := range projects {
		programs, err := Analyze(p, p.AskedGames())
		if err != nil {
			return nil, err
		}
		part, err := Check(p, programs, o)
		if err != nil {
			return nil, err
		}
		result.Findings = append(result.Findings, part.Findings...)
		result.Files, result.Baselined = result.Files+part.Files, result.Baselined+part.Baselined
	}
	if result.Files == 0 {
		return nil, fmt.Errorf("%w in %s", ErrNoFiles, strings.Join(o.Paths, ", "))
	}
	if len(projects) > 1 {
		result.Findings = ast.SortDiagnostics(result.Findings)
	}
	return result, nil
}

// Check applies the rules to a project's programs, and returns the findings in the files that were asked for.
func Check(p *project.Project, programs []*Program, o Options) (*Result, error) {
	rules, err := configure(p, slices.Concat(Rules(), o.Rules))
	if err != nil {
		return nil, err
	}
	sources := map[string]*ast.Source{}
	for _, program := range programs {
		for _, f := range program.files {
			if name := f.Source.Name; sources[name] == nil && p.Asked(p.Abs(name)) {
				sources[name] = f.Source
			}
		}
	}
	findings := slices.DeleteFunc(merge(programs, applyRules(programs, rules.active), rules), func(d ast.Diagnostic) bool { return sources[d.File()] == nil })
	for _, name := range slices.Sorted(maps.Keys(sources)) {
		findings = suppress(sources[name], findings, rules)
	}
	findings = slices.DeleteFunc(findings, func(d ast.Diagnostic) bool { return !rules.on(d.Rule) })
	for i, d := range findings {
		findings[i].Severity = cmp.Or(p.Settings.Rules[d.Rule], d.Severity)
	}
	result := &Result{Findings: ast.SortDiagnostics(findings), Files: len(sources), projects: []*project.Project{p}}
	if !o.NoBaseline {
		err = result.applyBaseline(p, o.Baseline)
	}
	// A refusal comes after every filter, since nothing else of its program was checked.
	for _, program := range programs {
		if d := program.Refusal(); d != nil {
			result.Findings = ast.SortDiagnostics(append(result.Findings, *d))
		}
	}
	return result, err
}

// A ruleSet is every rule, and which of them are on.
type ruleSet struct {
	byName map[string]*Rule
	active []*Rule
	off    map[string]bool
}

func (s ruleSet) on(name string) bool { return !s.off[name] }

func (s ruleSet) unknown(name string) string {
	return fmt.Sprintf("there is no rule %s%s", ast.Quote(name), suggest.Of(slices.Sorted(maps.Keys(s.byName))).Nearest(name).Advice())
}

func configure(p *project.Project, rules []*Rule) (ruleSet, error) {
	set := ruleSet{byName: map[string]*Rule{}, off: map[string]bool{}}
	for _, rule := range rules {
		if set.byName[rule.Name] != nil || rule.Name == "" || rule.Severity == 0 {
			return set, fmt.Errorf("the rule %q needs a severity and a name of its own", rule.Name)
		}
		set.byName[rule.Name] = rule
		if severity, given := p.Settings.Rules[rule.Name]; given && severity == 0 {
			set.off[rule.Name] = true
		} else {
			set.active = append(set.active, rule)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(p.Settings.Rules)) {
		if set.byName[name] == nil {
			return set, p.Settings.ErrorAt(name, set.unknown(name))
		}
	}
	return set, nil
}

// A mistake is what makes two findings the same, whichever entry or heir led to them.
type mistake struct {
	file, rule string
	ast.Span
}

func mistakeOf(d *ast.Diagnostic) mistake { return mistake{d.File(), d.Rule, d.Span} }

// merge returns each mistake once. That of a unanimous rule must be found by every program that loads its file.
// A file that goes on top of several games belongs to just one, so its mistakes must be found in each.
func merge(programs []*Program, passes []*Pass, rules ruleSet) []ast.Diagnostic {
	count := 0
	for _, p := range passes {
		count += len(p.findings)
	}
	merged := make([]ast.Diagnostic, 0, count)
	type votes struct {
		programs, games int
		last            *Program
	}
	vote := func(v votes, by *Program) votes { // a game's programs come together
		if v.last == nil || v.last.Game != by.Game {
			v.games++
		}
		if v.last != by {
			v.programs++
		}
		return votes{v.programs, v.games, by}
	}
	loadedBy, foundBy, inEntry := map[string]votes{}, make(map[mistake]votes, count), map[string]bool{}
	for _, program := range programs {
		for _, f := range program.files {
			root := f
			for root.Includer != nil {
				root = root.Includer
			}
			loadedBy[f.Source.Name] = vote(loadedBy[f.Source.Name], program)
			inEntry[f.Source.Name] = inEntry[f.Source.Name] || root == program.files[0]
		}
	}
	for _, p := range passes {
		for _, d := range p.findings {
			m := mistakeOf(d)
			if foundBy[m].last == nil {
				merged = append(merged, *d)
			}
			foundBy[m] = vote(foundBy[m], p.Program)
		}
	}
	return slices.DeleteFunc(merged, func(d ast.Diagnostic) bool {
		rule, got, all := rules.byName[d.Rule], foundBy[mistakeOf(&d)], loadedBy[d.File()]
		return rule != nil && rule.Unanimous && got.programs < all.programs || !inEntry[d.File()] && got.games < all.games
	})
}
