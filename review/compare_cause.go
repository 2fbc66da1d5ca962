package review

import (
	"cmp"
	"slices"

	"github.com/cfgtool/cfgtool/resolver"
)

// trace returns the edit that a changed value comes from, and the value as an effect of it.
// oldName is what the value's section is called in the old config.
func (c *comparison) trace(oldName string, change resolver.Change) (Cause, Effect) {
	oldSection := c.before.Cursor.Section(oldName)
	newSection := c.after.Cursor.Section(change.Section)
	cause := c.findCause(oldSection, newSection, change.Key)
	effect := effectOf(change)
	switch cause.Edit {
	case Recomputed:
		effect.Before = results(change.Before)
		effect.After = results(change.After)
		if input, found := c.changedInput(change); found {
			oldSection = c.before.Cursor.Section(input.section)
			newSection = c.after.Cursor.Section(input.section)
			cause = c.findCause(oldSection, newSection, input.key)
		}
		return c.attributeToRename(cause), effect
	case SectionAdded:
		effect.fromParent = !setsKey(newSection, change.Key)
	case SectionRemoved:
		effect.fromParent = !setsKey(oldSection, change.Key)
	}
	if slices.Equal(effect.Before, effect.After) { // The text is a range in one version, and quoted in the other.
		effect.Before = quoteIf(change.After.IsRange(), effect.Before)
		effect.After = quoteIf(change.Before.IsRange(), effect.After)
	}
	concernsKey := cause.Key == "" || cause.Key == change.Key
	effect.Inherited = concernsKey && isHeir(newSection, cause.Section)
	return c.attributeToRename(cause), effect
}

// attributeToRename replaces the removal or the addition of a section by its rename. A value changes in that way
// if some place has kept the old name.
func (c *comparison) attributeToRename(cause Cause) Cause {
	switch {
	case cause.Edit == SectionRemoved && c.renames.New[cause.Section] != "":
		return c.renameCause(cause.Section)
	case cause.Edit == SectionAdded && c.renames.Old[cause.Section] != "":
		return c.renameCause(c.renames.Old[cause.Section])
	}
	return cause
}

// isHeir reports whether a section inherits from another, directly or not.
func isHeir(section resolver.Section, ancestor string) bool {
	if section.Name() == ancestor {
		return false
	}
	for s := range section.Lineage() {
		if s.Name() == ancestor {
			return true
		}
	}
	return false
}

// setsKey reports whether a section has an assignment of its own for a key.
func setsKey(section resolver.Section, key string) bool {
	for first := range section.Holders(key) {
		return first.Section == section.Name()
	}
	return false
}

func effectOf(change resolver.Change) Effect {
	return Effect{
		Section: change.Section,
		Key:     change.Key,
		Before:  rawItems(change.Before),
		After:   rawItems(change.After),
	}
}

// changedInput returns the first key that a % value reads and that is now written differently.
func (c *comparison) changedInput(change resolver.Change) (input keyID, found bool) {
	for _, v := range []resolver.Value{change.After, change.Before} {
		for section, key := range v.Inputs() {
			oldItems := rawItems(c.before.Cursor.Section(section).Value(key))
			newItems := rawItems(c.after.Cursor.Section(section).Value(key))
			if !slices.Equal(oldItems, newItems) {
				return keyID{section, key}, true
			}
		}
	}
	return keyID{}, false
}

// rawItems returns the items of a value without computing them, or nil if there is no value.
func rawItems(v resolver.Value) []string {
	if !v.Exists() {
		return nil
	}
	return v.RawItems()
}

// results returns the computed items of a value. An item that cannot be computed stays as it is written.
func results(v resolver.Value) (texts []string) {
	for item := range v.Items() {
		text, _ := item.Trial()
		texts = append(texts, text)
	}
	return texts
}

// quoteIf puts the quotes back around a value, so that a change of only its quotes can be seen.
func quoteIf(isQuoted bool, items []string) []string {
	if isQuoted {
		return []string{`"` + items[0] + `"`}
	}
	return items
}

// findCause follows the old and the new lookup of a key side by side, and describes the step at which they diverge.
func (c *comparison) findCause(oldSection, newSection resolver.Section, key string) Cause {
	switch {
	case !oldSection.Declared():
		return sectionCause(SectionAdded, newSection)
	case !newSection.Declared():
		return sectionCause(SectionRemoved, oldSection)
	}
	oldStep, newStep := c.divergingSteps(oldSection.Explain(key).Steps, newSection.Explain(key).Steps)
	oldSection = c.before.Cursor.Section(oldStep.Section)
	newSection = c.after.Cursor.Section(newStep.Section)
	switch {
	case oldStep.Declared && !newStep.Declared:
		return sectionCause(SectionRemoved, oldSection)
	case newStep.Declared && !oldStep.Declared:
		return sectionCause(SectionAdded, newSection)
	case oldStep.Parts != nil || newStep.Parts != nil:
		return assignmentCause(oldStep, newStep)
	case c.isSameSection(oldSection.Parent(), newSection.Parent()):
		return c.defaultParentCause()
	}
	return Cause{
		Edit:    Reparented,
		Section: newStep.Section,
		Before:  optionalName(oldStep.Next),
		After:   optionalName(newStep.Next),
		Place:   cmp.Or(newSection.ParentPlace(), newSection.Place()),
	}
}

func sectionCause(edit Edit, section resolver.Section) Cause {
	return Cause{Edit: edit, Section: section.Name(), Place: section.Place()}
}

func (c *comparison) isSameSection(oldName, newName string) bool {
	return oldName == newName || newName != "" && c.renames.New[oldName] == newName
}

// divergingSteps returns the first steps in which two lookups differ. If both end at the same key of the same section,
// the steps before that do not matter, and it returns the last ones.
func (c *comparison) divergingSteps(oldSteps, newSteps []resolver.Step) (oldStep, newStep resolver.Step) {
	oldStep, newStep = oldSteps[len(oldSteps)-1], newSteps[len(newSteps)-1]
	bothFind := oldStep.Kind == resolver.Finds && newStep.Kind == resolver.Finds
	if bothFind && c.isSameSection(oldStep.Section, newStep.Section) && oldStep.Key == newStep.Key {
		return oldStep, newStep
	}
	for i := range min(len(oldSteps), len(newSteps)) {
		oldStep, newStep = oldSteps[i], newSteps[i]
		hasSameText := slices.EqualFunc(itemsOf(oldStep.Parts), itemsOf(newStep.Parts), c.renames.SameText)
		if !hasSameText || !c.isSameSection(oldStep.Next, newStep.Next) {
			break
		}
	}
	return oldStep, newStep
}

func (c *comparison) defaultParentCause() Cause {
	const section, key = "Config", "DefaultParent"
	before, after := c.before.Cursor, c.after.Cursor
	return Cause{
		Edit:    Changed,
		Section: section,
		Key:     key,
		Before:  optionalName(before.DefaultParent()),
		After:   optionalName(after.DefaultParent()),
		Place:   cmp.Or(after.Section(section).Value(key).Place(), before.Section(section).Value(key).Place()),
	}
}

// assignmentCause describes two steps of which at least one assigns the key.
func assignmentCause(oldStep, newStep resolver.Step) Cause {
	cause := Cause{
		Edit:    Changed,
		Section: newStep.Section,
		Key:     newStep.Key,
		Before:  itemsOf(oldStep.Parts),
		After:   itemsOf(newStep.Parts),
		Place:   newStep.Place,
	}
	switch {
	case oldStep.Parts == nil:
		cause.Edit = Added
	case newStep.Parts == nil:
		cause.Edit = Removed
		cause.Place = oldStep.Place
	case !slices.Equal(cause.Before, cause.After):
		narrowToChangedLine(&cause, oldStep.Parts, newStep.Parts)
	case oldStep.Parts[0].Quoted == newStep.Parts[0].Quoted:
		cause.Edit = Recomputed
	default:
		cause.Before = quoteIf(oldStep.Parts[0].Quoted, cause.Before)
		cause.After = quoteIf(newStep.Parts[0].Quoted, cause.After)
	}
	return cause
}

// narrowToChangedLine points a cause at the first changed line of a list that += builds up. If the later lines are
// unchanged, it leaves their items out.
func narrowToChangedLine(cause *Cause, oldLines, newLines []resolver.Assignment) {
	for i := range min(len(oldLines), len(newLines)) {
		if slices.Equal(oldLines[i].Items, newLines[i].Items) {
			continue
		}
		cause.Place = newLines[i].Place
		restIsSame := slices.Equal(itemsOf(oldLines[i+1:]), itemsOf(newLines[i+1:]))
		if restIsSame && oldLines[i].Section == newLines[i].Section {
			cause.Section = newLines[i].Section
			cause.Before = itemsOf(oldLines[:i+1])
			cause.After = itemsOf(newLines[:i+1])
		}
		return
	}
}

// itemsOf returns the items of some assignments, as they are written.
func itemsOf(lines []resolver.Assignment) (items []string) {
	for _, line := range lines {
		items = append(items, line.Items...)
	}
	return items
}

// optionalName returns a name as a list of one item, or nil for no name.
func optionalName(name string) []string {
	if name == "" {
		return nil
	}
	return []string{name}
}
