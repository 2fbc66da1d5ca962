// Package renaming finds the sections that have been renamed between two configs, and tells which changed values
// only follow from that.
//
// [Find] pairs removed sections with added ones by their contents, as git pairs files. Texts are compared word by
// word, so the package needs to know nothing of what a key or a command means.
package renaming

import (
	"cmp"

	"github.com/cfgtool/cfgtool/resolver"
)

// Names holds the new name of each renamed section by its old name, and the reverse. The zero value has none.
type Names struct {
	New, Old map[string]string
}

// SameText reports whether a new text is an old one with any of the renamed sections under their new names.
func (n Names) SameText(oldText, newText string) bool {
	_, isSame := equalExceptNames(oldText, newText, n.New)
	return isSame
}

// Explain returns the old name of a renamed section, if a change is nothing but the result of that rename.
// Otherwise it returns "".
func (n Names) Explain(before, after *resolver.Cursor, change resolver.Change) (oldName string) {
	if len(n.New) == 0 {
		return ""
	}
	if change.Before.Exists() {
		return findRenamedValue(change.Section, change.Key, change.Before, after, n.New)
	}
	newName := findRenamedValue(change.Section, change.Key, change.After, before, n.Old)
	return n.Old[newName]
}

// findRenamedValue looks for a value in the other config, with names replaced in its section, its key or its items.
// It returns the first name that had to be replaced, or "" if the other config has no such value.
func findRenamedValue(section, key string, v resolver.Value, other *resolver.Cursor, names map[string]string) string {
	first := ""
	if otherName := names[section]; otherName != "" {
		first = section
		section = otherName
	}
	counterpart := other.Section(section).Value(key)
	if !counterpart.Exists() {
		otherKey, replaced := replaceWords(key, names)
		counterpart = other.Section(section).Value(otherKey)
		first = cmp.Or(first, replaced)
	}
	if !counterpart.Exists() || counterpart.Len() != v.Len() {
		return ""
	}
	for i := range v.Len() {
		item, otherItem := v.Item(i), counterpart.Item(i)
		replaced, isSame := equalExceptNames(item.Raw(), otherItem.Raw(), names)
		if !isSame || item.IsRange() != otherItem.IsRange() {
			return ""
		}
		first = cmp.Or(first, replaced)
	}
	return first
}
