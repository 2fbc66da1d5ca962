package refactor

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/lint"
	"github.com/cfgtool/cfgtool/lint/model"
	"github.com/cfgtool/cfgtool/lint/project"
)

// Fixed is the outcome of [Fix]. Its notes name each fix that was refused, and why.
type Fixed struct {
	Change
	// Result has the findings that remain, in the new text. A refused Fix has become a Guess.
	Result *lint.Result
}

// Fix lints as [lint.Run] does, and makes each certain fix that passes the proof.
func Fix(ctx context.Context, options lint.Options) (*Fixed, error) {
	if len(options.Paths) == 0 {
		options.Paths = []string{"."}
	}
	options.WithIgnored = true // A file that git ignores is not fixed, but it may depend on one that is.
	projects, err := project.Open(ctx, options.Options, options.Paths...)
	if err != nil {
		return nil, err
	}
	fixed := &Fixed{Result: &lint.Result{}}
	for _, p := range projects {
		m, err := model.Analyze(ctx, p, p.AskedGames(), nil)
		if err != nil {
			return nil, err
		}
		f := &fixer{current: newWorkspace(m, options), files: map[string]File{}, refused: map[fixID]*violation{}}
		remaining, err := f.run(ctx)
		if err != nil {
			return nil, err
		}
		f.report(remaining, fixed)
	}
	if fixed.Result.Files == 0 {
		return nil, fmt.Errorf("%w in %s", lint.ErrNoFiles, strings.Join(options.Paths, ", "))
	}
	fixed.Result.Findings = ast.SortDiagnostics(fixed.Result.Findings)
	return fixed, nil
}

// A fixer makes the fixes of one project, in rounds. Each round lints, and tries all fixes that do not conflict.
type fixer struct {
	// current is the project with the fixes that have been accepted so far.
	current *Workspace
	files   map[string]File // by path
	// refused holds the fixes that have failed the proof since the text last changed.
	refused map[fixID]*violation
}

// A fixID identifies a finding within one version of the text.
type fixID struct {
	position
	rule string
}

func fixIDOf(d ast.Diagnostic) fixID { return fixID{positionOf(d.Place), d.Rule} }

// maxRounds stops rules whose fixes undo each other.
const maxRounds = 64

// run makes the fixes, and returns the findings that remain.
func (f *fixer) run(ctx context.Context) (*lint.Result, error) {
	isUntried := func(d ast.Diagnostic) bool { return f.refused[fixIDOf(d)] == nil }
	for round := 0; ; round++ {
		result, err := f.current.lint(ctx)
		if err != nil {
			return nil, err
		}
		fixes := compatibleFixes(result.Findings, isUntried)
		if len(fixes) == 0 || round == maxRounds || f.current.checkReadable() != nil {
			return result, nil
		}
		before := f.current
		if err := f.apply(ctx, fixes); err != nil {
			return nil, err
		}
		if f.current != before {
			// A refused fix may be safe in the new text, alone or together with a fix that has appeared there.
			clear(f.refused)
		}
	}
}

// report adds the project's changed files, remaining findings and notes to fixed.
func (f *fixer) report(remaining *lint.Result, fixed *Fixed) {
	for _, d := range remaining.Findings {
		if v := f.refused[fixIDOf(d)]; v != nil && d.Fix != nil {
			fixed.Notes = append(fixed.Notes, notFixedNote(d, v))
			d.Guess = d.Fix
			d.Fix = nil
		}
		fixed.Result.Findings = append(fixed.Result.Findings, d)
	}
	fixed.Result.Files += remaining.Files
	fixed.Result.Baselined += remaining.Baselined
	fixed.Result.Models = append(fixed.Result.Models, remaining.Models...)
	for _, path := range slices.Sorted(maps.Keys(f.files)) {
		if file := f.files[path]; file.Text != file.Source.Text {
			fixed.Files = append(fixed.Files, file)
		}
	}
}

func notFixedNote(d ast.Diagnostic, v *violation) ast.Note {
	cause := v.message
	if line := v.place.String(); line != "" && line != d.Place.String() {
		cause = "at " + line + ", " + cause
	}
	return ast.Note{Place: d.Place, Message: d.Rule + " is not fixed: " + cause}
}

// apply accepts the fixes that pass the proof, and records why the others do not.
func (f *fixer) apply(ctx context.Context, fixes []ast.Diagnostic) error {
	for len(fixes) > 0 {
		trials, violations, err := f.current.tryFixes(ctx, fixes, maxFollowUps)
		if err != nil {
			return err
		}
		if len(violations) == 0 {
			f.accept(trials)
			return nil
		}
		rest := f.refuseCulprits(fixes, violations)
		if len(rest) == len(fixes) {
			return f.bisect(ctx, fixes)
		}
		fixes = rest
	}
	return nil
}

// bisect applies each half of the fixes by itself. It serves when no violation shows which fix is to blame.
func (f *fixer) bisect(ctx context.Context, fixes []ast.Diagnostic) error {
	middle := len(fixes) / 2
	before := f.current
	// The later half goes first, because that leaves the offsets of the earlier half as they are.
	if err := f.apply(ctx, fixes[middle:]); err != nil {
		return err
	}
	if f.current == before {
		return f.apply(ctx, fixes[:middle])
	}
	// The text has changed, so the earlier half is looked up among the new findings.
	result, err := f.current.lint(ctx)
	if err != nil {
		return err
	}
	inEarlierHalf := fixIDsOf(fixes[:middle])
	isWanted := func(d ast.Diagnostic) bool { return inEarlierHalf[fixIDOf(d)] }
	return f.apply(ctx, compatibleFixes(result.Findings, isWanted))
}

func fixIDsOf(findings []ast.Diagnostic) map[fixID]bool {
	ids := make(map[fixID]bool, len(findings))
	for _, d := range findings {
		ids[fixIDOf(d)] = true
	}
	return ids
}

// refuseCulprits records each fix that a violation blames, and returns the other fixes.
func (f *fixer) refuseCulprits(fixes []ast.Diagnostic, violations []*violation) (rest []ast.Diagnostic) {
	byLine := map[position]*violation{}
	for _, v := range slices.Backward(violations) { // The first violation of a line wins.
		byLine[positionOf(wholeLines(v.culprit))] = v
	}
	for _, d := range fixes {
		v := byLine[positionOf(editedLines(d))]
		if v == nil && len(fixes) == 1 {
			v = violations[0]
		}
		if v == nil {
			rest = append(rest, d)
		} else {
			f.refused[fixIDOf(d)] = v
		}
	}
	return rest
}

// accept makes the result of some consecutive trials the current text.
func (f *fixer) accept(trials []*trial) {
	for _, t := range trials {
		for _, file := range t.files {
			if earlier, wasEdited := f.files[file.Path]; wasEdited {
				file.Source = earlier.Source
				file.Edits = nil
			}
			f.files[file.Path] = file
		}
		f.current = t.after
	}
}
