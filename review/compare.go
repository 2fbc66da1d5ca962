package review

import (
	"cmp"
	"iter"
	"slices"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/lint/model"
	"github.com/cfgtool/cfgtool/lint/schema"
	"github.com/cfgtool/cfgtool/resolver"
	"github.com/cfgtool/cfgtool/review/internal/equivalent"
	"github.com/cfgtool/cfgtool/review/internal/renaming"
)

// An Edit is the kind of change that was made to the config.
type Edit string

// The edits.
const (
	Changed        Edit = "changed"
	Added          Edit = "added"
	Removed        Edit = "removed"
	Reparented     Edit = "reparented"
	SectionAdded   Edit = "section-added"
	SectionRemoved Edit = "section-removed"
	SectionRenamed Edit = "section-renamed"
	// Recomputed means that a % value computes to something else, although no key that it reads has changed.
	Recomputed Edit = "recomputed"
	// These three are for a config file that no game is seen to load, and whose change shows in no value.
	FileAdded   Edit = "file-added"
	FileRemoved Edit = "file-removed"
	FileChanged Edit = "file-changed"
)

// A Cause is one edit, with every resolved value that it changes.
type Cause struct {
	Edit         Edit
	Section, Key string
	// Before and After are the items as written, or the name of the parent or of the section. Each is nil if
	// that version has none.
	Before, After []string
	// Place is in the new config, or for a removal in the old. Revision is that config's, or "" for the disk.
	Place    ast.Place
	Revision string
	// Where lists the ways of loading in which the edit changes something, as in "on windows". It is nil for all.
	Where   []string
	Effects []Effect
}

// An Effect is one resolved value. Before or After is nil where the key has no value.
type Effect struct {
	Section, Key  string
	Before, After []string
	// Inherited is whether Section is an heir of the edited section, and gets the edited key from it.
	Inherited bool
	// Renamed is whether the value only follows a section's new name.
	Renamed bool
	// Where is like the cause's, and nil if it is the same.
	Where []string

	// fromParent means that Section was added or removed, and does not set the key itself.
	fromParent bool
}

// A Config is one side of a comparison.
type Config struct {
	Cursor *resolver.Cursor
	// Program returns what the engine makes of the config, and is called only if that matters.
	// If it is nil or returns nil, each key may be text and each section may be in use.
	Program func() *model.Program
	// Revision is the git revision that the config is from, or "".
	Revision string

	// These are filled in when they are first needed.
	view       *model.View
	numberKeys map[string]bool
}

// Compare returns each value that the engine reads differently in two configs, under the line that caused it.
func Compare(before, after Config) []*Cause {
	c := &comparison{before: &before, after: &after}
	return sortCauses(c.causesOf(resolver.Diff(before.Cursor, after.Cursor)))
}

func sortCauses(causes []*Cause) []*Cause {
	slices.SortStableFunc(causes, func(a, b *Cause) int {
		return cmp.Or(cmp.Compare(a.Place.File(), b.Place.File()), cmp.Compare(a.Place.Start, b.Place.Start))
	})
	return causes
}

// A comparison compares two configs that are loaded in the same way.
type comparison struct {
	before, after *Config
	renames       renaming.Names
	// causes is the result so far, and causeByID indexes it.
	causes    []*Cause
	causeByID map[causeID]*Cause
}

// A causeID identifies a cause within one comparison.
type causeID struct {
	edit         Edit
	section, key string
}

// causesOf groups changed values by the edit that causes them.
func (c *comparison) causesOf(diff iter.Seq[resolver.Change]) []*Cause {
	c.causeByID = map[causeID]*Cause{}
	changes := c.withoutRespellings(slices.Collect(diff))
	removed, added := c.removedAndAddedSections(changes)
	c.renames = renaming.Find(c.before.Cursor, c.after.Cursor, removed, added, c.renames)

	var inRenamedSections []resolver.Change
	for _, change := range changes {
		if oldName := c.renames.Explain(c.before.Cursor, c.after.Cursor, change); oldName != "" {
			effect := effectOf(change)
			effect.Renamed = true
			c.add(c.renameCause(oldName), effect)
		} else if _, _, isRenamed := c.bothNames(change.Section); isRenamed {
			inRenamedSections = append(inRenamedSections, change)
		} else {
			c.add(c.trace(change.Section, change))
		}
	}
	c.addEditsToRenamedSections(inRenamedSections)

	for _, cause := range c.causes {
		cause.Revision = c.after.Revision
		if isRemoval := cause.After == nil && cause.Edit != Reparented && cause.Edit != SectionAdded; isRemoval {
			cause.Revision = c.before.Revision
		}
	}
	return slices.DeleteFunc(c.causes, c.onlyMovesValues)
}

// add records a cause, unless it is known already, and adds effects to it.
func (c *comparison) add(cause Cause, effects ...Effect) {
	id := causeID{cause.Edit, cause.Section, cause.Key}
	known := c.causeByID[id]
	if known == nil {
		known = new(cause)
		c.causeByID[id] = known
		c.causes = append(c.causes, known)
	}
	known.Effects = append(known.Effects, effects...)
}

// withoutRespellings drops the values that are written differently and read the same. A key that has no type of its
// own, and that the code does not name, takes the type of the keys which refer to it.
func (c *comparison) withoutRespellings(changes []resolver.Change) []resolver.Change {
	typeByLine := map[ast.Place]*schema.Type{}
	changes = slices.DeleteFunc(changes, func(change resolver.Change) bool {
		return equivalent.Values(change.Before, change.After, func() *schema.Type {
			t := c.after.typeOf(change)
			if at := change.After.Place(); t != nil && at.Source != nil {
				typeByLine[at] = t
			}
			return t
		})
	})
	if len(typeByLine) == 0 {
		return changes
	}
	return slices.DeleteFunc(changes, func(change resolver.Change) bool {
		return equivalent.Values(change.Before, change.After, func() *schema.Type {
			if own := c.after.typeOf(change); own != nil || c.after.modelView().Code.Mentions(change.Key) {
				return own
			}
			return typeByLine[change.After.Place()]
		})
	})
}

// removedAndAddedSections returns the sections of the changes that only one of the configs has.
func (c *comparison) removedAndAddedSections(changes []resolver.Change) (removed, added []string) {
	for i, change := range changes {
		switch name := change.Section; {
		case i > 0 && changes[i-1].Section == name: // The changes of one section come together.
		case !c.after.declares(name):
			removed = append(removed, name)
		case !c.before.declares(name):
			added = append(added, name)
		}
	}
	return removed, added
}

func (c *Config) declares(section string) bool { return c.Cursor.Section(section).Declared() }

// bothNames returns the old and the new name of a renamed section, given either. It does not count as renamed if one
// config has both names, as it does when a level still opens the old one.
func (c *comparison) bothNames(section string) (oldName, newName string, isRenamed bool) {
	oldName = cmp.Or(c.renames.Old[section], section)
	newName = cmp.Or(c.renames.New[section], section)
	isRenamed = oldName != newName && !c.after.declares(oldName) && !c.before.declares(newName)
	return oldName, newName, isRenamed
}

func (c *comparison) renameCause(oldName string) Cause {
	newName := c.renames.New[oldName]
	return Cause{
		Edit:    SectionRenamed,
		Section: newName,
		Before:  []string{oldName},
		After:   []string{newName},
		Place:   c.after.Cursor.Section(newName).Place(),
	}
}

// addEditsToRenamedSections reports each edited value of a renamed section as one change. The resolver reports it as
// removed under the old name, and added under the new one.
func (c *comparison) addEditsToRenamedSections(changes []resolver.Change) {
	var merged []resolver.Change
	seen := map[keyID]bool{}
	for _, change := range changes {
		oldName, newName, _ := c.bothNames(change.Section)
		id := keyID{newName, change.Key}
		if seen[id] {
			continue
		}
		seen[id] = true
		c.add(c.renameCause(oldName))
		merged = append(merged, resolver.Change{
			Section: newName,
			Key:     change.Key,
			Before:  c.before.Cursor.Section(oldName).Value(change.Key),
			After:   c.after.Cursor.Section(newName).Value(change.Key),
		})
	}
	for _, change := range c.withoutRespellings(merged) {
		c.add(c.trace(c.renames.Old[change.Section], change))
	}
}

// A keyID is one key of one section.
type keyID struct{ section, key string }

// onlyMovesValues reports whether an edit adds or removes a section that exists only for others to take values from,
// and leaves those others as they were. That is what extracting or inlining a parent does.
func (c *comparison) onlyMovesValues(cause *Cause) bool {
	var with, without *Config
	switch cause.Edit {
	case SectionAdded:
		with, without = c.after, c.before
	case SectionRemoved:
		with, without = c.before, c.after
	default:
		return false
	}
	if slices.ContainsFunc(cause.Effects, func(e Effect) bool { return e.Section != cause.Section }) {
		return false
	}
	return with.isOnlyTemplateFor(cause.Section, without.declares, map[string]bool{})
}
