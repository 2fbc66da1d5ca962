package refactor

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/lint"
	"github.com/cfgtool/cfgtool/lint/model"
	"github.com/cfgtool/cfgtool/lint/project"
)

// Fixed is the outcome of [Fix]. Its notes name each fix that is left, and why.
type Fixed struct {
	Change
	// Result has the findings that remain, in the new text. None has a Fix that was found to do harm.
	Result *lint.Result
}

// Fix lints as [lint.Run] does, and makes each certain fix that passes the proof.
func Fix(ctx context.Context, o lint.Options) (*Fixed, error) {
	if len(o.Paths) == 0 {
		o.Paths = []string{"."}
	}
	o.WithIgnored = true // such a file is not fixed, but it may depend on one that is
	projects, err := project.Open(ctx, o.Options, o.Paths...)
	if err != nil {
		return nil, err
	}
	fixed := &Fixed{Result: &lint.Result{}}
	for _, p := range projects {
		m, err := model.Analyze(ctx, p, p.AskedGames(), nil)
		if err != nil {
			return nil, err
		}
		f := &fixer{now: &Workspace{project: p, model: m, options: o}, files: map[string]File{}, left: map[fixID]*Refusal{}}
		if err := f.run(ctx, fixed); err != nil {
			return nil, err
		}
	}
	if fixed.Result.Files == 0 {
		return nil, fmt.Errorf("%w in %s", lint.ErrNoFiles, strings.Join(o.Paths, ", "))
	}
	fixed.Result.Findings = ast.SortDiagnostics(fixed.Result.Findings)
	return fixed, nil
}

// CheckFix returns a [Refusal] if the fix of one finding fails the proof.
func (w *Workspace) CheckFix(ctx context.Context, finding ast.Diagnostic) error {
	_, harms, err := w.tryFixes(ctx, []ast.Diagnostic{finding}, maxFollowUps)
	return cmp.Or(err, refusalOf(harms))
}

// A fixer makes the fixes of one project, in rounds.
type fixer struct {
	now   *Workspace
	files map[string]File // by path
	// left holds the fixes that failed, by their places in the present text.
	left map[fixID]*Refusal
}

type fixID struct {
	file, rule string
	start      int
}

func idOf(d ast.Diagnostic) fixID { return fixID{d.File(), d.Rule, d.Start} }

// maxRounds bounds the rounds, each of which makes at most one fix on a line.
const maxRounds = 64

func (f *fixer) run(ctx context.Context, fixed *Fixed) error {
	for round := 0; ; round++ {
		result, err := f.now.lint(ctx)
		if err != nil {
			return err
		}
		isLeft := func(d ast.Diagnostic) bool { return f.left[idOf(d)] != nil }
		fixes := compatible(slices.DeleteFunc(slices.Clone(result.Findings), isLeft))
		if len(fixes) == 0 || round == maxRounds || f.now.unreadable() != nil {
			f.report(result, fixed)
			return nil
		}
		if err := f.make(ctx, fixes); err != nil {
			return err
		}
	}
}

func (f *fixer) report(result *lint.Result, fixed *Fixed) {
	for _, d := range result.Findings {
		if why := f.left[idOf(d)]; why != nil && d.Fix != nil {
			message := fmt.Sprintf("%s is not fixed: %s", d.Rule, why.Cause)
			if at := why.Place.String(); at != "" && at != d.Place.String() {
				message = fmt.Sprintf("%s is not fixed: at %s, %s", d.Rule, at, why.Cause)
			}
			fixed.Notes = append(fixed.Notes, ast.Note{Place: d.Place, Message: message})
			d.Fix, d.Guess = nil, d.Fix
		}
		fixed.Result.Findings = append(fixed.Result.Findings, d)
	}
	fixed.Result.Files += result.Files
	fixed.Result.Baselined += result.Baselined
	fixed.Result.Models = append(fixed.Result.Models, result.Models...)
	for _, path := range slices.Sorted(maps.Keys(f.files)) {
		if file := f.files[path]; file.Text != file.Source.Text {
			fixed.Files = append(fixed.Files, file)
		}
	}
}

// extent returns the lines that a finding's fix edits.
func extent(d ast.Diagnostic) ast.Place {
	at := ast.Place{Source: d.Source, Span: d.Fix[0].Span}
	for _, edit := range d.Fix {
		at.Start, at.End = min(at.Start, edit.Start), max(at.End, edit.End)
	}
	return wholeLines(at)
}

// compatible returns the findings, which are in order, whose fixes can be made together. Two rules get no
// fix in one entry at once, since a value may be a mistake only for as long as its key is misspelt.
func compatible(findings []ast.Diagnostic) (fixes []ast.Diagnostic) {
	type taken struct {
		ast.Diagnostic
		entry ast.Span
	}
	var last taken
	parsed := map[*ast.Source]*ast.File{}
	for _, d := range findings {
		if len(d.Fix) == 0 || d.Source == nil {
			continue
		}
		if parsed[d.Source] == nil {
			parsed[d.Source] = ast.Parse(d.Source)
		}
		file, lines := parsed[d.Source], extent(d)
		entry := ast.Span{Start: file.Nodes[file.IndexAt(lines.Start)].Span.Start, End: lines.End}
		if last.File() == d.File() && entry.Start <= last.entry.End {
			if last.Rule != d.Rule || d.Fix[0].Start < last.Fix[len(last.Fix)-1].End {
				continue
			}
		}
		last = taken{d, entry}
		fixes = append(fixes, d)
	}
	return fixes
}

// make makes as many of the fixes as pass the proof, or notes that some do not. The next round takes the rest.
func (f *fixer) make(ctx context.Context, fixes []ast.Diagnostic) error {
	for len(fixes) > 0 {
		steps, harms, err := f.now.tryFixes(ctx, fixes, maxFollowUps)
		if err != nil {
			return err
		}
		if len(harms) == 0 {
			f.accept(steps)
			return nil
		}
		count := len(fixes)
		fixes = f.withoutCulprits(fixes, harms)
		if len(fixes) == count { // nothing shows which one is to blame
			return f.makeHalves(ctx, fixes)
		}
	}
	return nil
}

func (f *fixer) makeHalves(ctx context.Context, fixes []ast.Diagnostic) error {
	before := f.now
	first, second := fixes[:len(fixes)/2], fixes[len(fixes)/2:]
	// The later half goes first, because that moves none of the other's text.
	if err := f.make(ctx, second); err != nil {
		return err
	}
	if f.now == before {
		return f.make(ctx, first)
	}
	result, err := f.now.lint(ctx)
	if err != nil {
		return err
	}
	wanted := map[fixID]bool{}
	for _, d := range first {
		wanted[idOf(d)] = true
	}
	isOther := func(d ast.Diagnostic) bool { return !wanted[idOf(d)] }
	return f.make(ctx, compatible(slices.DeleteFunc(slices.Clone(result.Findings), isOther)))
}

func (f *fixer) withoutCulprits(fixes []ast.Diagnostic, harms []harm) []ast.Diagnostic {
	type line struct {
		file  string
		start int
	}
	blamed := map[line]*Refusal{}
	for _, h := range slices.Backward(harms) {
		blamed[line{h.culprit.File(), wholeLines(h.culprit).Start}] = h.Refusal
	}
	return slices.DeleteFunc(slices.Clone(fixes), func(d ast.Diagnostic) bool {
		why := blamed[line{d.File(), extent(d).Start}]
		if why == nil && len(fixes) == 1 {
			why = harms[0].Refusal
		}
		if why != nil {
			f.left[idOf(d)] = why
		}
		return why != nil
	})
}

func (f *fixer) accept(steps []*trial) {
	for _, t := range steps {
		for _, file := range t.written {
			if earlier, isEdited := f.files[file.Path]; isEdited {
				file.Source, file.Edits = earlier.Source, nil
			}
			f.files[file.Path] = file
		}
		moved := map[fixID]*Refusal{}
		for id, why := range f.left {
			id.start = t.forward.move(id.file, id.start)
			moved[id] = why
		}
		f.left, f.now = moved, t.after
	}
}

// maxFollowUps allows for a fix that brings another mistake to light, as that of a key may for its value.
const maxFollowUps = 3

// tryFixes makes fixes on a copy, and then those of the findings that they bring to light. It returns each step.
func (w *Workspace) tryFixes(ctx context.Context, fixes []ast.Diagnostic, followUps int) ([]*trial, []harm, error) {
	d := draft{}
	for _, finding := range fixes {
		for _, edit := range finding.Fix {
			if edit.Len() > 0 && !strings.ContainsAny(edit.Text+edit.Of(finding.Source.Text), "\r\n=") {
				d.editor(finding.Source).Rename(edit.Span, edit.Text)
			} else {
				d.editor(finding.Source).Replace(edit)
			}
		}
	}
	t, err := w.try(ctx, d, nil)
	if refusal, isRefused := errors.AsType[*Refusal](err); isRefused {
		return nil, []harm{{Refusal: refusal}}, nil
	}
	if err != nil {
		return nil, nil, err
	}
	if len(t.files) == 0 {
		return nil, []harm{{Refusal: refuse(ast.Place{}, "its fix changes nothing")}}, nil
	}
	harms, mistakes, err := t.prove(ctx, true, func() []harm { return append(t.valueHarms(false), t.brokenLinks()...) })
	if err != nil {
		return nil, nil, err
	}
	var fixable []ast.Diagnostic
	for _, mistake := range mistakes {
		// A mistake on another line is harm that the fix does, and not one that it has brought to light.
		_, isOnEditedLine := t.backward.touching(wholeLines(mistake.Place))
		if len(mistake.Fix) > 0 && isOnEditedLine && followUps > 0 {
			fixable = append(fixable, mistake)
		} else {
			harms = append(harms, t.harmOf(mistake))
		}
	}
	if len(harms) > 0 || len(fixable) == 0 {
		return []*trial{t}, harms, nil
	}
	next := compatible(fixable)
	steps, harms, err := t.after.tryFixes(ctx, next, followUps-1)
	for i, h := range harms {
		harms[i] = harm{&Refusal{Place: t.placeBefore(h.Place), Cause: h.Cause}, t.placeBefore(h.culprit)}
	}
	for _, mistake := range fixable {
		if !slices.ContainsFunc(next, func(d ast.Diagnostic) bool { return idOf(d) == idOf(mistake) }) {
			harms = append(harms, t.harmOf(mistake))
		}
	}
	return append([]*trial{t}, steps...), harms, err
}
