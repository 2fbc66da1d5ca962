package review

import (
	"cmp"
	"slices"

	"github.com/cfgtool/cfgtool/resolver"
)

// trace returns the edit that a changed value comes from, and the value as an effect of it.
func trace(before, after *resolver.Cursor, change resolver.Change) (Cause, Effect) {
	cause := causeOf(before.Section(change.Section), after.Section(change.Section), change.Key)
	effect := effectOf(change)
	if cause.Edit == Recomputed {
		effect.Before, effect.After = computed(change.Before), computed(change.After)
		if section, key := changedInput(before, after, change); key != "" {
			cause = causeOf(before.Section(section), after.Section(section), key)
		}
		return cause, effect
	}
	switch cause.Edit {
	case SectionAdded:
		effect.fromParent = !setsItself(after.Section(change.Section), change.Key)
	case SectionRemoved:
		effect.fromParent = !setsItself(before.Section(change.Section), change.Key)
	}
	if slices.Equal(effect.Before, effect.After) { // only one of them is a range
		effect.Before = quotedIf(change.After.IsRange(), effect.Before)
		effect.After = quotedIf(change.Before.IsRange(), effect.After)
	}
	if change.Section != cause.Section && cmp.Or(cause.Key, change.Key) == change.Key {
		for ancestor := range after.Section(change.Section).Lineage() {
			effect.Inherited = effect.Inherited || ancestor.Name() == cause.Section
		}
	}
	return cause, effect
}

func setsItself(s resolver.Section, key string) bool { return s.Explain(key).Steps[0].Parts != nil }

func effectOf(change resolver.Change) Effect {
	return Effect{Section: change.Section, Key: change.Key, Before: items(change.Before), After: items(change.After)}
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
	a, b := partingSteps(was.Explain(key).Steps, now.Explain(key).Steps)
	was, now = was.Cursor().Section(a.Section), now.Cursor().Section(b.Section)
	cause := Cause{Section: b.Section, Key: b.Key, Before: written(a.Parts), After: written(b.Parts), Place: b.Place}
	switch {
	case a.Declared && !b.Declared:
		return Cause{Edit: SectionRemoved, Section: a.Section, Place: was.Place()}
	case b.Declared && !a.Declared:
		return Cause{Edit: SectionAdded, Section: b.Section, Place: now.Place()}
	case a.Parts == nil && b.Parts == nil && was.Parent() == now.Parent():
		return changedDefaultParent(was.Cursor(), now.Cursor())
	case a.Parts == nil && b.Parts == nil:
		at := cmp.Or(now.ParentPlace(), now.Place())
		return Cause{Edit: Reparented, Section: b.Section, Before: nameIfAny(a.Next), After: nameIfAny(b.Next), Place: at}
	case a.Parts == nil:
		cause.Edit = Added
	case b.Parts == nil:
		cause.Edit, cause.Place = Removed, a.Place
	case slices.Equal(cause.Before, cause.After) && a.Parts[0].Quoted == b.Parts[0].Quoted:
		cause.Edit = Recomputed
	case slices.Equal(cause.Before, cause.After):
		cause.Edit = Changed
		cause.Before, cause.After = quotedIf(a.Parts[0].Quoted, cause.Before), quotedIf(b.Parts[0].Quoted, cause.After)
	default:
		return changedPart(cause, a.Parts, b.Parts)
	}
	return cause
}

// partingSteps returns the first steps in which two lookups differ. If both end at one assignment, the way there does
// not matter, and it returns the last.
func partingSteps(old, fresh []resolver.Step) (a, b resolver.Step) {
	a, b = old[len(old)-1], fresh[len(fresh)-1]
	if a.Kind == resolver.Finds && b.Kind == resolver.Finds && a.Section == b.Section && a.Key == b.Key {
		return a, b
	}
	for i := range min(len(old), len(fresh)) {
		a, b = old[i], fresh[i]
		if a.Next != b.Next || !slices.Equal(written(a.Parts), written(b.Parts)) {
			break
		}
	}
	return a, b
}

func changedDefaultParent(before, after *resolver.Cursor) Cause {
	const section, key = "Config", "DefaultParent"
	return Cause{
		Edit: Changed, Section: section, Key: key,
		Before: nameIfAny(before.DefaultParent()), After: nameIfAny(after.DefaultParent()),
		Place: cmp.Or(after.Section(section).Value(key).Place(), before.Section(section).Value(key).Place()),
	}
}

// changedPart narrows a cause to one assignment, if only one of those that make up a list has changed.
func changedPart(cause Cause, was, now []resolver.Assignment) Cause {
	cause.Edit = Changed
	for i := range min(len(was), len(now)) {
		if slices.Equal(was[i].Items, now[i].Items) {
			continue
		}
		cause.Place = now[i].Place
		if now[i].Section == was[i].Section && slices.Equal(written(was[i+1:]), written(now[i+1:])) {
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
