// Package review shows config to those who review it: what an edit changes, and how sections hang together.
package review

import (
	"cmp"
	"iter"
	"slices"
	"strings"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/lint/model"
	"github.com/cfgtool/cfgtool/lint/schema"
	"github.com/cfgtool/cfgtool/resolver"
	"github.com/cfgtool/cfgtool/review/internal/reading"
	"github.com/cfgtool/cfgtool/review/internal/renaming"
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
	SectionRenamed Edit = "section-renamed"
	// Recomputed means that a % value computes to something else, although no key that it reads has changed.
	Recomputed Edit = "recomputed"
	// These three are for a config file that no game is seen to load, and whose values tell nothing.
	FileAdded   Edit = "file-added"
	FileRemoved Edit = "file-removed"
	FileChanged Edit = "file-changed"
)

// A Cause is one edit, with every resolved value that it changes.
type Cause struct {
	Edit         Edit
	Section, Key string
	// Before and After are the items as written, or the parent's or the section's name. They are nil where there is none.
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

	fromParent bool // Section does not set the key itself, on the one side that has the section
}

// A Config is one side of a comparison.
type Config struct {
	Cursor *resolver.Cursor
	// Program returns what the engine makes of the config, and is called only if that matters.
	// If it is nil or returns nil, each key may be text and each section may be in use.
	Program func() *model.Program
	// Revision is the git revision that the config is from, or "".
	Revision string

	view       *model.View
	numberKeys func() map[string]bool
}

// Compare returns each value that the engine reads differently in two configs, under the line that caused it.
func Compare(before, after Config) []*Cause {
	c := &comparison{before: &before, after: &after}
	return sortCauses(c.explain(resolver.Diff(before.Cursor, after.Cursor)))
}

// A comparison is of two configs that are loaded in the same way.
type comparison struct {
	before, after *Config
	renamed       renaming.Names
}

// causeID is what makes two causes in one comparison the same.
type causeID struct {
	edit         Edit
	section, key string
}

func (c *comparison) explain(all iter.Seq[resolver.Change]) (causes []*Cause) {
	before, after := c.before.Cursor, c.after.Cursor
	changes := c.withoutRespellings(slices.Collect(all))
	removed, added := c.sectionsOnOneSide(changes)
	c.renamed = renaming.Find(before, after, removed, added, c.renamed)

	known := map[causeID]*Cause{}
	for _, change := range changes {
		cause, effect := c.trace(change)
		id := causeID{cause.Edit, cause.Section, cause.Key}
		if known[id] == nil {
			known[id], causes = &cause, append(causes, &cause)
		}
		known[id].Effects = append(known[id].Effects, effect)
	}
	for _, cause := range causes {
		cause.Revision = c.after.Revision
		if cause.After == nil && cause.Edit != Reparented && cause.Edit != SectionAdded {
			cause.Revision = c.before.Revision
		}
	}
	return slices.DeleteFunc(causes, c.onlyMovesValues)
}

// withoutRespellings drops the values that are written differently and read the same. A key with no type of its own,
// which the code does not name, takes that of the keys which refer to it.
func (c *comparison) withoutRespellings(changes []resolver.Change) []resolver.Change {
	lent := map[ast.Place]*schema.Type{}
	changes = slices.DeleteFunc(changes, func(change resolver.Change) bool {
		return reading.Same(change.Before, change.After, func() *schema.Type {
			t := c.after.typeOf(change)
			if at := change.After.Place(); t != nil && at.Source != nil {
				lent[at] = t
			}
			return t
		})
	})
	if len(lent) == 0 {
		return changes
	}
	return slices.DeleteFunc(changes, func(change resolver.Change) bool {
		return reading.Same(change.Before, change.After, func() *schema.Type {
			if own := c.after.typeOf(change); own != nil || c.after.model().Code.Mentions(change.Key) {
				return own
			}
			return lent[change.After.Place()]
		})
	})
}

// sectionsOnOneSide returns the sections with values that only the old config has, and those that only the new one has.
func (c *comparison) sectionsOnOneSide(changes []resolver.Change) (removed, added []string) {
	for i, change := range changes {
		switch name := change.Section; {
		case i > 0 && changes[i-1].Section == name:
		case !c.after.Cursor.Section(name).Declared():
			removed = append(removed, name)
		case !c.before.Cursor.Section(name).Declared():
			added = append(added, name)
		}
	}
	return removed, added
}

// trace puts under a rename all that comes of it: what follows the new name, and what is lost by keeping the old.
func (c *comparison) trace(change resolver.Change) (Cause, Effect) {
	if old := c.renamed.Explain(c.before.Cursor, c.after.Cursor, change); old != "" {
		effect := effectOf(change)
		effect.Renamed = true
		return c.renameOf(old), effect
	}
	cause, effect := trace(c.before.Cursor, c.after.Cursor, change)
	switch {
	case cause.Edit == SectionRemoved && c.renamed.New[cause.Section] != "":
		cause = c.renameOf(cause.Section)
	case cause.Edit == SectionAdded && c.renamed.Old[cause.Section] != "":
		cause = c.renameOf(c.renamed.Old[cause.Section])
	}
	return cause, effect
}

func (c *comparison) renameOf(old string) Cause {
	name := c.renamed.New[old]
	at := c.after.Cursor.Section(name).Place()
	return Cause{Edit: SectionRenamed, Section: name, Before: []string{old}, After: []string{name}, Place: at}
}

// onlyMovesValues reports whether an edit adds or removes a section that is only there for others to take values from,
// and leaves those others as they were. That is what extracting or inlining a parent does.
func (c *comparison) onlyMovesValues(cause *Cause) bool {
	with, without := c.after, c.before
	if cause.Edit == SectionRemoved {
		with, without = without, with
	} else if cause.Edit != SectionAdded {
		return false
	}
	if slices.ContainsFunc(cause.Effects, func(e Effect) bool { return e.Section != cause.Section }) {
		return false
	}
	isOnBothSides := func(name string) bool { return without.Cursor.Section(name).Declared() }
	return with.onlyServes(cause.Section, isOnBothSides, map[string]bool{})
}

func sortCauses(causes []*Cause) []*Cause {
	slices.SortStableFunc(causes, func(a, b *Cause) int {
		return cmp.Or(cmp.Compare(a.Place.File(), b.Place.File()), cmp.Compare(a.Place.Start, b.Place.Start))
	})
	return causes
}

// textOf joins texts into one that can be the key of a map.
func textOf(lists ...[]string) string {
	var text strings.Builder
	for _, list := range lists {
		for _, item := range list {
			text.WriteString(item)
			text.WriteByte(0)
		}
		text.WriteByte(1)
	}
	return text.String()
}
