package refactor

import (
	"context"
	"slices"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/internal/parallel"
	"github.com/cfgtool/cfgtool/lint/model"
	"github.com/cfgtool/cfgtool/resolver"
)

// A programPair is one way of loading a game, before and after a trial.
type programPair struct{ before, after *model.Program }

// describeProgram returns the end of a message, which names the program if the project has several.
func (t *trial) describeProgram(p *model.Program) string {
	text := ""
	if len(t.before.model.Games) > 1 {
		text = " in the game " + t.before.project.Display(p.Game.Layout.Entries[0].Path)
	}
	if when := p.When(); when != "" {
		text += " " + when
	}
	return text
}

// affectedPrograms returns each program that loads an edited file, and a violation for each one that is no longer
// loaded in the same way.
func (t *trial) affectedPrograms() (pairs []programPair, violations []*violation) {
	if v := t.before.checkReadable(); v != nil {
		return nil, []*violation{v}
	}
	if v := t.after.checkReadable(); v != nil {
		v.place = t.oldPlace(v.place)
		return nil, []*violation{v}
	}
	for _, g := range t.before.model.Games {
		newGame := t.after.counterpart(g)
		for i, p := range g.Programs {
			if !t.edited.areLoadedBy(p) {
				continue
			}
			if newProgram := matchingProgram(newGame, p, i); newProgram != nil {
				pairs = append(pairs, programPair{before: p, after: newProgram})
			} else if !p.Unloaded { // An edit may include a file that nothing loaded before.
				v := newViolation(nowhere, "other files would be loaded%s", t.describeProgram(p))
				violations = append(violations, v)
			}
		}
	}
	return pairs, violations
}

// matchingProgram returns the new version of the program that has an index in its old game, or nil.
func matchingProgram(newGame *model.Game, old *model.Program, index int) *model.Program {
	if newGame == nil {
		return nil
	}
	// A variant holds the text of its conditions, which an edit may change. So the index is tried first.
	if len(newGame.Programs) == len(old.Game.Programs) {
		if p := newGame.Programs[index]; p.Entry == old.Entry && p.Level == old.Level {
			return p
		}
	}
	return newGame.Counterpart(old)
}

// checkEachProgram runs a check on each affected program, in parallel.
func (t *trial) checkEachProgram(check func(programPair) []*violation) []*violation {
	pairs, violations := t.affectedPrograms()
	found := make([][]*violation, len(pairs))
	parallel.For(len(pairs), func(i int) { found[i] = check(pairs[i]) })
	return append(violations, slices.Concat(found...)...)
}

// A matchMode says when a finding in the new text counts as one that the old text already had.
type matchMode int

const (
	// matchLine asks for the same rule on the same line. It suits a rename, which changes what messages quote.
	matchLine matchMode = iota
	// matchMessage also asks for the same message, if the line is edited.
	matchMessage
)

// prove runs an operation's own comparison while the linter looks for new mistakes, and returns both results.
func (t *trial) prove(
	ctx context.Context, mode matchMode, compare func() []*violation,
) (violations []*violation, mistakes []ast.Diagnostic, err error) {
	tasks := []func(){
		func() { mistakes, err = t.newMistakes(ctx, mode) },
		func() { violations = compare() },
	}
	parallel.For(len(tasks), func(i int) { tasks[i]() })
	return violations, mistakes, err
}

// newMistakes returns the errors and warnings that only the new text has.
func (t *trial) newMistakes(ctx context.Context, mode matchMode) ([]ast.Diagnostic, error) {
	after, err := t.after.mistakes(ctx)
	if len(after) == 0 {
		return nil, err
	}
	if t.before.result == nil {
		t.before.reusable = t.after.result // The old text differs from the new text only by the edits.
	}
	before, err := t.before.mistakes(ctx)
	if err != nil {
		return nil, err
	}
	unmatched := map[mistakeID]int{}
	for _, d := range before {
		unmatched[t.identify(d, d.Place, mode)]++
	}
	var added []ast.Diagnostic
	for _, d := range after {
		id := t.identify(d, t.oldPlace(d.Place), mode)
		unmatched[id]--
		if unmatched[id] < 0 || t.closesIncludeCycle(d) {
			added = append(added, d)
		}
	}
	return added, nil
}

// A mistakeID is equal for the old and the new version of one finding.
type mistakeID struct {
	file, rule, message string
	lineStart           int // in the old text
}

func (t *trial) identify(d ast.Diagnostic, oldPlace ast.Place, mode matchMode) mistakeID {
	oldPlace.End = oldPlace.Start
	line := wholeLines(oldPlace)
	id := mistakeID{file: d.File(), rule: d.Rule, lineStart: line.Start}
	if mode == matchMessage && t.forward.isEdited(line) {
		id.message = d.Message
	}
	return id
}

// closesIncludeCycle reports whether a finding is a cycle through an include whose path is edited. The linter opens
// a file in any letter case, so it saw that cycle before the edit too. On most systems the engine did not.
func (t *trial) closesIncludeCycle(d ast.Diagnostic) bool {
	return d.Rule == resolver.RuleIncludeCycle && t.culpritOf(d).Source != nil
}

// culpritOf returns the old place of an edit on any line that a finding in the new text points at, or nowhere.
func (t *trial) culpritOf(d ast.Diagnostic) ast.Place {
	places := []ast.Place{d.Place}
	for _, note := range d.Notes {
		places = append(places, note.Place)
	}
	for _, at := range places {
		if edit, found := t.backward.editAt(wholeLines(at)); found {
			return ast.Place{Source: t.oldPlace(at).Source, Span: edit.to}
		}
	}
	return nowhere
}

// violationFor returns the violation that a new mistake is.
func (t *trial) violationFor(d ast.Diagnostic) *violation {
	v := newViolation(t.oldPlace(d.Place), "there would be a new %s: %s [%s]", d.Severity, d.Message, d.Rule)
	return v.blame(t.culpritOf(d))
}
