package refactor

import (
	"cmp"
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
	// editRefers means that the edited line is itself a reference.
	editRefers bool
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
		refers := step.Kind == resolver.Refers || step.Kind == resolver.Restarts
		if passes(step.Place) {
			r.editRefers = refers
			return r
		}
		for _, part := range step.Parts {
			r.byCommand = r.byCommand || part.Author == resolver.ByCommand
			if passes(part.Place) || slices.ContainsFunc(part.IncludedBy, passes) {
				return r
			}
		}
		if refers {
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
	// byUser means that the user chose the new values. A reference may then go on to an inherited value
	// once the line that it led to is gone, and a new one may await a value that the game sets.
	byUser bool
}

// valueHarms returns the values that differ in a way that the edits do not mean.
func (t *trial) valueHarms(byUser bool) []harm {
	return t.eachProgram(func(p pair) (harms []harm) {
		proof := valueProof{t, p, p.before.NewCursor(), p.after.NewCursor(), byUser}
		lost := map[string]map[string]ast.Place{} // by key and section, with the edit to blame
		for _, change := range proof.changes() {
			old := routeOf(proof.was, change.Section, change.Key, t.forward)
			if h := proof.check(change, old); h.Refusal != nil {
				harms = append(harms, h)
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

// check returns the zero harm if a change is meant.
func (p *valueProof) check(change resolver.Change, old route) harm {
	isDirect := old.passesEdit() && old.reference.Source == nil
	if isDirect && (change.After.Exists() || p.byUser) {
		return harm{}
	}
	now := routeOf(p.now, change.Section, change.Key, p.backward)
	isLost := change.Before.Exists() && !change.After.Exists()
	switch {
	case isLost && now.editRefers && !p.byUser: // a reference that leads nowhere hides an inherited value
		at := p.placeBefore(now.edit)
		return harm{p.lose(change, at), at}
	case isDirect, now.editRefers:
		return harm{}
	case isLost:
		return harm{p.lose(change, cmp.Or(old.reference, change.Before.Place())), old.edit}
	case now.passesEdit(), old.passesEdit() && p.byUser:
		return harm{}
	case !old.passesEdit() && now.byCommand: // it follows what its command reads
		return harm{}
	}
	at := cmp.Or(change.Before.Place(), p.placeBefore(change.After.Place()))
	return harm{refuse(at, "%s would change from %s to %s%s", dotted(change.Section, change.Key),
		describe(change.Before), describe(change.After), p.where(p.pair.before)), old.edit}
}

func (p *valueProof) lose(change resolver.Change, at ast.Place) *Refusal {
	return refuse(at, "%s would lose its value%s", dotted(change.Section, change.Key), p.where(p.pair.before))
}

// changes returns the values whose items differ. A % value that only computes to something else follows what it reads.
func (p *valueProof) changes() (changes []resolver.Change) {
	seen := map[string]bool{}
	for _, name := range slices.Concat(p.sectionsOf(p.pair.before, p.was), p.sectionsOf(p.pair.after, p.now)) {
		if seen[name] {
			continue
		}
		seen[name] = true
		was, now := p.was.Section(name), p.now.Section(name)
		for key, before := range was.All() {
			if after := now.Value(key); before.Exists() && !sameItems(before, after) {
				changes = append(changes, resolver.Change{Section: name, Key: key, Before: before, After: after})
			}
		}
		for key, after := range now.All() {
			if before := was.Value(key); after.Exists() && !before.Exists() {
				changes = append(changes, resolver.Change{Section: name, Key: key, Before: before, After: after})
			}
		}
	}
	return changes
}

func sameItems(a, b resolver.Value) bool {
	if a.Len() != b.Len() {
		return false
	}
	for i := range a.Len() {
		if a.Item(i).Raw() != b.Item(i).Raw() {
			return false
		}
	}
	return true
}

func describe(v resolver.Value) string {
	if !v.Exists() {
		return "no value"
	}
	return ast.Quote(strings.Join(v.RawItems(), " # "))
}

// lostReads returns the commands that read a key which has lost its value. Those of levels count too.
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
			if isLost && reads && !isEdited && link.Role != model.AsReference {
				name := dotted(link.Target.Section, key)
				harms = append(harms, harm{refuse(link.Place, "this reads %s, which would lose its value", name), culprit})
			}
		}
	}
	return harms
}
