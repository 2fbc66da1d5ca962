package refactor

import (
	"slices"
	"strings"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/lint/model"
	"github.com/cfgtool/cfgtool/lint/schema"
	"github.com/cfgtool/cfgtool/resolver"
)

// A route is what a lookup has to do with the edits of a trial.
type route struct {
	// edit is the first that the lookup passes, on the lookup's own side of the trial. It is nowhere if there is none.
	edit ast.Place
	// reference is a line that is not edited, and that led the lookup to that edit.
	reference ast.Place
	// byCommand means that a command gave the value while the config loaded.
	byCommand bool
}

func (r route) passesEdit() bool { return r.edit.Source != nil }

func routeOf(c *resolver.Cursor, section, key string, edits shifts) (r route) {
	passes := func(at ast.Place) bool {
		edit, found := edits.touching(wholeLines(at))
		if found {
			r.edit = ast.Place{Source: at.Source, Span: edit.from}
		}
		return found
	}
	for _, step := range c.Section(section).Explain(key).Steps {
		if passes(step.Place) {
			return r
		}
		for _, part := range step.Parts {
			r.byCommand = r.byCommand || part.Author == resolver.ByCommand
			if passes(part.Place) || slices.ContainsFunc(part.IncludedBy, passes) {
				return r
			}
		}
		if step.Kind == resolver.Refers || step.Kind == resolver.Restarts {
			r.reference = step.Place
		}
	}
	return r
}

// A valueProof checks that each value which differs in one program does so through an edited line.
type valueProof struct {
	*trial
	pair
	was, now *resolver.Cursor
	// mayFallBack lets a reference go on to an inherited value, once the line that it led to is gone.
	mayFallBack bool
}

// valueHarms returns the values that differ in a way that the edits do not mean.
func (t *trial) valueHarms(mayFallBack bool) []harm {
	return t.eachProgram(func(p pair) (harms []harm) {
		proof := valueProof{t, p, p.before.NewCursor(), p.after.NewCursor(), mayFallBack}
		lost := map[string]map[string]ast.Place{} // by key and section, with the edit to blame
		for change := range resolver.Diff(proof.was, proof.now) {
			old := routeOf(proof.was, change.Section, change.Key, t.forward)
			if refusal := proof.check(change, old); refusal != nil {
				harms = append(harms, harm{refusal, old.edit})
			} else if !change.After.Exists() {
				if lost[change.Key] == nil {
					lost[change.Key] = map[string]ast.Place{}
				}
				lost[change.Key][change.Section] = old.edit
			}
		}
		return append(harms, proof.lostReads(lost)...)
	})
}

func (p *valueProof) check(change resolver.Change, old route) *Refusal {
	name, where := dotted(change.Section, change.Key), p.where(p.pair.before)
	if old.passesEdit() && old.reference.Source == nil {
		return nil
	}
	now := routeOf(p.now, change.Section, change.Key, p.backward)
	switch {
	case change.Before.Exists() && !change.After.Exists():
		at := old.reference
		if at.Source == nil {
			at = change.Before.Place()
		}
		return refuse(at, "%s would lose its value%s", name, where)
	case now.passesEdit(), old.passesEdit() && p.mayFallBack:
		return nil
	case !old.passesEdit() && (now.byCommand || isRecomputed(change)): // it follows what its command reads
		return nil
	}
	at := change.Before.Place()
	if !change.Before.Exists() {
		at = p.placeBefore(change.After.Place())
	}
	return refuse(at, "%s would change from %s to %s%s", name, describe(change.Before), describe(change.After), where)
}

func isRecomputed(change resolver.Change) bool {
	return slices.Equal(change.Before.RawItems(), change.After.RawItems())
}

func describe(v resolver.Value) string {
	if !v.Exists() {
		return "no value"
	}
	return ast.Quote(strings.Join(v.RawItems(), " # "))
}

// lostReads returns the commands that read a key which has lost its value.
func (p *valueProof) lostReads(lost map[string]map[string]ast.Place) (harms []harm) {
	game := p.pair.before.Game
	for key, sections := range lost {
		if !p.pair.before.NewView().Has(key, model.Read) {
			continue
		}
		for _, link := range game.LinksNamed(key) {
			culprit, isLost := sections[link.Target.Section]
			_, isEdited := p.forward.touching(link.Place)
			reads := link.Sure && link.Target.Sort == model.KeySort && link.Effect == schema.Reads
			if isLost && reads && !isEdited && link.Role != model.AsReference && p.pair.before.Loads(link.File()) {
				name := dotted(link.Target.Section, key)
				harms = append(harms, harm{refuse(link.Place, "this reads %s, which would lose its value", name), culprit})
			}
		}
	}
	return harms
}
