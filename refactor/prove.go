package refactor

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/internal/parallel"
	"github.com/cfgtool/cfgtool/lint/model"
	"github.com/cfgtool/cfgtool/resolver"
)

// A harm is one way in which a trial fails its proof.
type harm struct {
	*Refusal
	// culprit is a place on the edited line that is to blame, in the old text, or nowhere if that is not known.
	culprit ast.Place
}

// mostHarms is how many causes a refusal names.
const mostHarms = 5

func refusalOf(harms []harm) error {
	var errs []error
	for _, h := range harms {
		isRepeat := slices.ContainsFunc(errs, func(err error) bool { return err.(*Refusal).Place == h.Place })
		if !isRepeat && len(errs) < mostHarms {
			errs = append(errs, h.Refusal)
		}
	}
	return errors.Join(errs...)
}

// A pair is one way of loading a game, before and after a trial.
type pair struct{ before, after *model.Program }

// where says which program a message is about, if there is any doubt.
func (t *trial) where(p *model.Program) (text string) {
	if len(t.before.model.Games) > 1 {
		text = " in the game " + t.before.project.Display(p.Game.Layout.Entries[0].Path)
	}
	if when := p.When(); when != "" {
		text += " " + when
	}
	return text
}

// pairs returns each program that loads an edited file. It is a harm if one is no longer loaded in the same way.
func (t *trial) pairs() (pairs []pair, harms []harm) {
	if refusal := t.before.unreadable(); refusal != nil {
		return nil, []harm{{Refusal: refusal}}
	}
	if refusal := t.after.unreadable(); refusal != nil {
		return nil, []harm{{Refusal: &Refusal{Place: t.placeBefore(refusal.Place), Cause: refusal.Cause}}}
	}
	for _, g := range t.before.model.Games {
		after := t.after.gameWithEntry(g.Layout.Entries[0])
		for i, p := range g.Programs {
			if !slices.ContainsFunc(t.files, func(f File) bool { return p.Loads(f.Source.Name) }) {
				continue
			}
			if counterpart := counterpartOf(p, i, after); counterpart != nil {
				pairs = append(pairs, pair{p, counterpart})
			} else if !p.Unloaded { // a file that nothing loaded may now be included
				harms = append(harms, harm{Refusal: refuse(ast.Place{}, "other files would be loaded%s", t.where(p))})
			}
		}
	}
	return pairs, harms
}

func counterpartOf(p *model.Program, index int, after *model.Game) *model.Program {
	if after == nil {
		return nil
	}
	// A variant holds the text of its conditions, which an edit may change.
	if len(after.Programs) == len(p.Game.Programs) {
		if other := after.Programs[index]; other.Entry == p.Entry && other.Level == p.Level {
			return other
		}
	}
	return after.Counterpart(p)
}

// eachProgram runs a check on each pair of programs.
func (t *trial) eachProgram(check func(pair) []harm) []harm {
	pairs, harms := t.pairs()
	found := make([][]harm, len(pairs))
	parallel.For(len(pairs), func(i int) { found[i] = check(pairs[i]) })
	return append(harms, slices.Concat(found...)...)
}

// prove runs an operation's own comparison beside the linter, and returns the harms and the new mistakes.
func (t *trial) prove(
	ctx context.Context, byMessage bool, compare func() []harm,
) (harms []harm, mistakes []ast.Diagnostic, err error) {
	parallel.For(2, func(i int) {
		if i == 0 {
			mistakes, err = t.newMistakes(ctx, byMessage)
		} else {
			harms = compare()
		}
	})
	return harms, mistakes, err
}

// newMistakes returns the errors and warnings that only the new text has. Two findings are the same if they
// have one rule and one line. With byMessage, those on an edited line must also say the same.
func (t *trial) newMistakes(ctx context.Context, byMessage bool) ([]ast.Diagnostic, error) {
	after, err := t.after.mistakes(ctx)
	if len(after) == 0 {
		return nil, err
	}
	if t.before.result == nil {
		t.before.earlier = t.after.result // taking the edit back is an edit too
	}
	before, err := t.before.mistakes(ctx)
	if err != nil {
		return nil, err
	}
	type identity struct {
		file, rule, message string
		line                int
	}
	identify := func(d ast.Diagnostic, old ast.Place) identity {
		line := wholeLines(ast.Place{Source: old.Source, Span: ast.Span{Start: old.Start, End: old.Start}})
		id := identity{file: d.File(), rule: d.Rule, line: line.Start}
		if _, isEdited := t.forward.touching(line); isEdited && byMessage {
			id.message = d.Message
		}
		return id
	}
	known := map[identity]int{}
	for _, d := range before {
		known[identify(d, d.Place)]++
	}
	return slices.DeleteFunc(after, func(d ast.Diagnostic) bool {
		id := identify(d, t.placeBefore(d.Place))
		known[id]--
		return known[id] >= 0 && !t.bringsCycleAbout(d)
	}), nil
}

// bringsCycleAbout reports whether a finding is a cycle through an include whose path is edited. The linter opens
// a file in any letter case, so it saw that cycle before. On most systems the engine did not.
func (t *trial) bringsCycleAbout(d ast.Diagnostic) bool {
	if d.Rule != resolver.RuleIncludeCycle {
		return false
	}
	return t.culpritOf(d).Source != nil
}

// culpritOf returns the old place of an edit on any line that a finding in the new text points at.
func (t *trial) culpritOf(d ast.Diagnostic) ast.Place {
	places := []ast.Place{d.Place}
	for _, note := range d.Notes {
		places = append(places, note.Place)
	}
	for _, at := range places {
		if edit, found := t.backward.touching(wholeLines(at)); found {
			return ast.Place{Source: t.placeBefore(at).Source, Span: edit.to}
		}
	}
	return ast.Place{}
}

func (t *trial) harmOf(d ast.Diagnostic) harm {
	cause := fmt.Sprintf("there would be a new %s: %s [%s]", d.Severity, d.Message, d.Rule)
	return harm{&Refusal{Place: t.placeBefore(d.Place), Cause: cause}, t.culpritOf(d)}
}

// dotted names a key in a message.
func dotted(section, key string) string { return section + "." + key }
