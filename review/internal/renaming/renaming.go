// Package renaming finds the sections that have a new name and are otherwise as they were, and tells which changed
// values only follow from that.
//
// It compares texts word by word, and so needs to know nothing of what a key or a command means.
package renaming

import (
	"cmp"
	"iter"
	"maps"
	"slices"
	"strings"

	"github.com/cfgtool/cfgtool/resolver"
)

// Names holds the new name of each renamed section, and the reverse. The zero value has none.
type Names struct {
	New, Old map[string]string
}

// words yields the names in a text and what lies between them, in turn.
func words(text string, names map[string]string) iter.Seq[string] {
	return func(yield func(string) bool) {
		if _, isName := names[text]; isName { // it may have blanks or dots of its own
			yield(text)
			return
		}
		for text != "" {
			end := strings.IndexAny(text, " \t\r\n,.:@\"()%<>&!$=^")
			if end < 0 {
				end = len(text)
			} else if end > 1 && strings.HasPrefix(text[end-1:], "->") {
				end--
			}
			if !yield(text[:max(end, 1)]) {
				return
			}
			text = text[max(end, 1):]
		}
	}
}

// replace gives each word of a text its other name. It also returns the first word that has one.
func replace(text string, names map[string]string) (result, first string) {
	var out strings.Builder
	for word := range words(text, names) {
		other, found := names[word]
		if !found {
			other = word
		} else if first == "" {
			first = word
		}
		out.WriteString(other)
	}
	return out.String(), first
}

// blank stands for any name that may have changed.
const blank = "\x01"

// Find returns known with each removed section that one of the added ones is the same as, but for names.
func Find(before, after *resolver.Cursor, removed, added []string, known Names) Names {
	if len(removed) == 0 || len(added) == 0 {
		return known
	}
	// A section may name others that are renamed too, so all such names are blanked.
	blanks := map[string]string{}
	for _, name := range slices.Concat(removed, added) {
		blanks[name] = blank
	}
	for old, name := range known.New {
		blanks[old], blanks[name] = blank, blank
	}
	candidates := map[string][]string{}
	for _, name := range added {
		if known.Old[name] == "" {
			key := signature(after.Section(name), blanks)
			candidates[key] = append(candidates[key], name)
		}
	}
	found := Names{map[string]string{}, map[string]string{}}
	maps.Copy(found.New, known.New)
	maps.Copy(found.Old, known.Old)
	for _, name := range removed {
		key := signature(before.Section(name), blanks)
		if same := candidates[key]; len(same) > 0 && known.New[name] == "" {
			found.New[name], found.Old[same[0]] = same[0], name
			candidates[key] = same[1:]
		}
	}
	return found
}

// signature is a section's parent and its own values, without the blanked names.
func signature(s resolver.Section, blanks map[string]string) string {
	blanked := func(text string) string {
		text, _ = replace(text, blanks)
		return text
	}
	var entries []string
	for key := range s.OwnKeys() {
		entry := blanked(key)
		for item := range s.Value(key).Items() {
			entry += "\x02" + blanked(item.Raw())
		}
		entries = append(entries, entry)
	}
	slices.Sort(entries)
	return blanked(s.Parent()) + "\x03" + strings.Join(entries, "\x03")
}

// Explain returns the old name of the renamed section from which a change follows and does nothing else, or "".
func (n Names) Explain(before, after *resolver.Cursor, change resolver.Change) (old string) {
	if len(n.New) == 0 {
		return ""
	}
	if change.Before.Exists() {
		return carriesOver(change.Section, change.Key, change.Before, after, n.New)
	}
	return n.Old[carriesOver(change.Section, change.Key, change.After, before, n.Old)]
}

// carriesOver looks for a value on the other side under other names, and returns the first name that this takes.
func carriesOver(section, key string, v resolver.Value, other *resolver.Cursor, names map[string]string) (first string) {
	if renamed := names[section]; renamed != "" {
		first, section = section, renamed
	}
	counterpart := other.Section(section).Value(key)
	if !counterpart.Exists() {
		renamed, word := replace(key, names)
		counterpart, first = other.Section(section).Value(renamed), cmp.Or(first, word)
	}
	if !counterpart.Exists() || counterpart.Len() != v.Len() {
		return ""
	}
	for i := range v.Len() {
		word, same := sameButNames(v.Item(i).Raw(), counterpart.Item(i).Raw(), names)
		if !same || v.Item(i).IsRange() != counterpart.Item(i).IsRange() {
			return ""
		}
		first = cmp.Or(first, word)
	}
	return first
}

// sameButNames reports whether b is a with any of its names replaced. Not all need be: Hero.png may stay.
func sameButNames(a, b string, names map[string]string) (first string, same bool) {
	if a == b {
		return "", true
	}
	for word := range words(a, names) {
		other, isName := names[word]
		rest, replaced := strings.CutPrefix(b, other)
		// Where one name starts the other, the longer one is meant.
		if isName && replaced && (len(other) > len(word) || !strings.HasPrefix(b, word)) {
			b, first = rest, cmp.Or(first, word)
			continue
		}
		if !strings.HasPrefix(b, word) {
			return "", false
		}
		b = b[len(word):]
	}
	return first, b == ""
}
