package refactor

import (
	"context"
	"errors"
	"strings"

	"github.com/cfgtool/cfgtool/ast"
)

// CheckFix returns an error that wraps [ErrRefused] if the fix of one finding fails the proof.
func (w *Workspace) CheckFix(ctx context.Context, finding ast.Diagnostic) error {
	_, violations, err := w.tryFixes(ctx, []ast.Diagnostic{finding}, maxFollowUps)
	if err != nil {
		return err
	}
	return refusalFor(violations)
}

// maxFollowUps is how many times in a row a fix may reveal another fixable mistake on its line.
// For example, a value is checked only once its key is spelt right.
const maxFollowUps = 3

// tryFixes makes fixes on a copy, and then the fixes of the mistakes that they reveal. It returns a trial for each
// of those steps.
func (w *Workspace) tryFixes(
	ctx context.Context, fixes []ast.Diagnostic, followUps int,
) ([]*trial, []*violation, error) {
	t, err := w.try(ctx, draftOf(fixes), nil)
	if errors.Is(err, ErrRefused) {
		return nil, []*violation{violationOf(err)}, nil
	}
	if err != nil {
		return nil, nil, err
	}
	if len(t.files) == 0 {
		return nil, []*violation{newViolation(nowhere, "its fix changes nothing")}, nil
	}
	// The linter takes longer than these checks, and need not run on a trial that has failed already.
	violations := append(t.checkValues(byFix), t.checkLinks()...)
	if len(violations) > 0 {
		return nil, violations, nil
	}
	mistakes, err := t.newMistakes(ctx, matchMessage)
	if err != nil {
		return nil, nil, err
	}
	var revealed []ast.Diagnostic
	for _, mistake := range mistakes {
		// A new mistake on another line is damage, even if it has a fix.
		isOnEditedLine := t.backward.isEdited(wholeLines(mistake.Place))
		if len(mistake.Fix) > 0 && isOnEditedLine && followUps > 0 {
			revealed = append(revealed, mistake)
		} else {
			violations = append(violations, t.violationFor(mistake))
		}
	}
	if len(violations) > 0 || len(revealed) == 0 {
		return []*trial{t}, violations, nil
	}
	return t.tryFollowUps(ctx, revealed, followUps-1)
}

// tryFollowUps fixes the mistakes that a trial has revealed. The trials that it returns start with that one.
func (t *trial) tryFollowUps(
	ctx context.Context, revealed []ast.Diagnostic, followUps int,
) ([]*trial, []*violation, error) {
	fixes := compatibleFixes(revealed, func(ast.Diagnostic) bool { return true })
	trials, violations, err := t.after.tryFixes(ctx, fixes, followUps)
	for _, v := range violations {
		v.place = t.oldPlace(v.place)
		v.culprit = t.oldPlace(v.culprit)
	}
	isTried := fixIDsOf(fixes)
	for _, mistake := range revealed {
		if !isTried[fixIDOf(mistake)] {
			violations = append(violations, t.violationFor(mistake))
		}
	}
	return append([]*trial{t}, trials...), violations, err
}

func draftOf(fixes []ast.Diagnostic) draft {
	d := draft{}
	for _, finding := range fixes {
		editor := d.editor(finding.Source)
		for _, edit := range finding.Fix {
			oldText := edit.Of(finding.Source.Text)
			// An edit of a name alone goes through Rename, which keeps the = of a key in line with its neighbours.
			if oldText != "" && !strings.ContainsAny(oldText+edit.Text, "\r\n=") {
				editor.Rename(edit.Span, edit.Text)
			} else {
				editor.Replace(edit)
			}
		}
	}
	return d
}

// editedLines returns the lines that a finding's fix edits.
func editedLines(d ast.Diagnostic) ast.Place {
	at := ast.Place{Source: d.Source, Span: d.Fix[0].Span}
	for _, edit := range d.Fix {
		at.Start = min(at.Start, edit.Start)
		at.End = max(at.End, edit.End)
	}
	return wholeLines(at)
}

// compatibleFixes returns those of the wanted findings whose fixes can be made together. The findings must be in order
// of place. Only one rule at a time gets to fix an entry, because a value may be a mistake only for as long as its key
// is misspelt.
func compatibleFixes(findings []ast.Diagnostic, isWanted func(ast.Diagnostic) bool) (fixes []ast.Diagnostic) {
	var previous ast.Diagnostic
	var previousEnd int // of the lines that the previous fix edits
	parsed := map[*ast.Source]*ast.File{}
	for _, d := range findings {
		if len(d.Fix) == 0 || d.Source == nil || !isWanted(d) {
			continue
		}
		if parsed[d.Source] == nil {
			parsed[d.Source] = ast.Parse(d.Source)
		}
		file := parsed[d.Source]
		lines := editedLines(d)
		entry := &file.Nodes[file.IndexAt(lines.Start)] // A list may have begun on an earlier line.
		if previous.File() == d.File() && entry.Span.Start <= previousEnd {
			overlaps := d.Fix[0].Start < previous.Fix[len(previous.Fix)-1].End
			if previous.Rule != d.Rule || overlaps {
				continue
			}
		}
		previous = d
		previousEnd = lines.End
		fixes = append(fixes, d)
	}
	return fixes
}
