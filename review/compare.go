// Package review shows config to those who review it: what an edit changes, and how sections hang together.
package review

import (
	"cmp"
	"slices"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/resolver"
)

// An Edit is the kind of thing that was done to the config.
type Edit string

// The edits.
const (
	Changed        Edit = "changed"
	Added          Edit = "added"
	Removed        Edit = "removed"
	Reparented     Edit = "reparented"
	SectionAdded   Edit = "section-added"
	SectionRemoved Edit = "section-removed"
	Recomputed     Edit = "recomputed" // a % value computes to something else, although no key that it reads has changed
)

// A Cause is one edit, with every resolved value that it changes.
type Cause struct {
	Edit         Edit
	Section, Key string
	// Before and After are the items as written, or the parent's name. They are nil where there is none.
	Before, After []string
	// Place is in the new config, or for a removal in the old.
	Place   ast.Place
	Effects []Effect
}

// An Effect is one resolved value. Before or After is nil where the key has no value.
type Effect struct {
	Section, Key  string
	Before, After []string
	// Inherited is whether Section is an heir of the edited section, and gets the edited key from it.
	Inherited bool
}

// Compare returns each resolved value that differs between two configs, under the line that caused it.
func Compare(before, after *resolver.Cursor) []*Cause {
	type identity struct {
		edit         Edit
		section, key string
	}
	var causes []*Cause
	known := map[identity]*Cause{}
	for change := range resolver.Diff(before, after) {
		found := causeOf(before.Section(change.Section), after.Section(change.Section), change.Key)
		effect := Effect{Section: change.Section, Key: change.Key, Before: items(change.Before), After: items(change.After)}
		recomputed := found.Edit == Recomputed
		if recomputed {
			effect.Before, effect.After = computed(change.Before), computed(change.After)
			if section, key := changedInput(before, after, change); key != "" {
				found = causeOf(before.Section(section), after.Section(section), key)
			}
		} else if slices.Equal(effect.Before, effect.After) { // only one of them is a range
			effect.Before, effect.After = quotedIf(change.After.IsRange(), effect.Before), quotedIf(change.Before.IsRange(), effect.After)
		}
		id := identity{found.Edit, found.Section, found.Key}
		if known[id] == nil {
			known[id], causes = &found, append(causes, &found)
		}
		if !recomputed && change.Section != found.Section && cmp.Or(found.Key, change.Key) == change.Key {
			for ancestor := range after.Section(change.Section).Lineage() {
				effect.Inherited = effect.Inherited || ancestor.Name() == found.Section
			}
		}
		known[id].Effects = append(known[id].Effects, effect)
	}
	slices.SortStableFunc(causes, func(a, b *Cause) int {
		return cmp.Or(cmp.Compare(a.Place.File(), b.Place.File()), cmp.Compare(a.Place.Start, b.Place.Start))
	})
	return causes
}

// changedInput returns the first key that a % value reads and that is now written differently, if there is one.
func changedInput(before, after *resolver.Cursor, change resolver.Change) (section, key string) {
	for _, v := range [...]resolver.Value{change.After, change.Before} {
		for section, key := range v.Inputs() {
			if !slices.Equal(items(before.Section(section).Value(key)), items(after.Section(section).Value(key))) {
				return section, key
			}
		}
	}
	return "", ""
}

func items(v resolver.Value) []string {
	if !v.Exists() {
		return nil
	}
	return v.RawItems()
}

// quotedIf is for a value of which only the quotes have changed.
func quotedIf(quoted bool, items []string) []string {
	if quoted {
		return []string{`"` + items[0] + `"`}
	}
	return items
}

func computed(v resolver.Value) (results []string) {
	for item := range v.Items() {
		text, _ := item.Trial() // what cannot be computed stays as written
		results = append(results, text)
	}
	return results
}

// causeOf follows a key's two lookups side by side, to where they part.
func causeOf(was, now resolver.Section, key string) Cause {
	switch {
	case !was.Declared():
		return Cause{Edit: SectionAdded, Section: now.Name(), Place: now.Place()}
	case !now.Declared():
		return Cause{Edit: SectionRemoved, Section: was.Name(), Place: was.Place()}
	}
	old, fresh := was.Explain(key).Steps, now.Explain(key).Steps
	a, b := old[len(old)-1], fresh[len(fresh)-1]
	// If both end at one assignment, the way there does not matter.
	if a.Kind != resolver.Finds || b.Kind != resolver.Finds || a.Section != b.Section || a.Key != b.Key {
		for i := 0; i < min(len(old), len(fresh)); i++ {
			if a, b = old[i], fresh[i]; a.Next != b.Next || !slices.Equal(written(a.Parts), written(b.Parts)) {
				break
			}
		}
	}
	cause := Cause{Section: b.Section, Key: b.Key, Before: written(a.Parts), After: written(b.Parts), Place: b.Place}
	switch {
	case a.Declared && !b.Declared:
		return Cause{Edit: SectionRemoved, Section: a.Section, Place: was.Cursor().Section(a.Section).Place()}
	case b.Declared && !a.Declared:
		return Cause{Edit: SectionAdded, Section: b.Section, Place: now.Cursor().Section(b.Section).Place()}
	case a.Parts == nil && b.Parts == nil && was.Cursor().Section(a.Section).Parent() == now.Cursor().Section(b.Section).Parent():
		const section, key = "Config", "DefaultParent"
		return Cause{Edit: Changed, Section: section, Key: key, Before: nameIfAny(was.Cursor().DefaultParent()), After: nameIfAny(now.Cursor().DefaultParent()),
			Place: cmp.Or(now.Cursor().Section(section).Value(key).Place(), was.Cursor().Section(section).Value(key).Place())}
	case a.Parts == nil && b.Parts == nil:
		return Cause{Edit: Reparented, Section: b.Section, Before: nameIfAny(a.Next), After: nameIfAny(b.Next), Place: cmp.Or(now.Cursor().Section(b.Section).ParentPlace(), now.Cursor().Section(b.Section).Place())}
	case a.Parts == nil:
		cause.Edit = Added
	case b.Parts == nil:
		cause.Edit, cause.Place = Removed, a.Place
	case slices.Equal(cause.Before, cause.After) && a.Parts[0].Quoted == b.Parts[0].Quoted:
		cause.Edit = Recomputed
	case slices.Equal(cause.Before, cause.After):
		cause.Edit, cause.Before, cause.After = Changed, quotedIf(a.Parts[0].Quoted, cause.Before), quotedIf(b.Parts[0].Quoted, cause.After)
	default:
		return changedPart(cause, a.Parts, b.Parts)
	}
	return cause
}

// changedPart narrows a cause to one assignment, if only one of those that make up a list has changed.
func changedPart(cause Cause, was, now []resolver.Assignment) Cause {
	cause.Edit = Changed
	for i := range min(len(was), len(now)) {
		if slices.Equal(was[i].Items, now[i].Items) {
			continue
		}
		if cause.Place = now[i].Place; now[i].Section != cause.Section && now[i].Section == was[i].Section && slices.Equal(written(was[i+1:]), written(now[i+1:])) {
			cause.Section, cause.Before, cause.After = now[i].Section, written(was[:i+1]), written(now[:i+1])
		}
		break
	}
	return cause
}

func written(parts []resolver.Assignment) (all []string) {
	for _, part := range parts {
		all = append(all, part.Items...)
	}
	return all
}

func nameIfAny(name string) []string {
	if name == "" {
		return nil
	}
	return []string{name}
}
