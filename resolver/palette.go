package resolver

import (
	"slices"
	"strings"

	"github.com/cfgtool/cfgtool/resolver/value"
)

// A speller makes the names of colours. They share one buffer, as each load needs hundreds.
type speller struct{ strings.Builder }

func (s *speller) since(start int) string { return s.String()[start:] }

func (s *speller) reference(name string) string {
	start := s.Len()
	s.WriteString("@.")
	s.WriteString(name)
	return s.since(start)
}

// spellings returns the other names under which orx finds a colour: "Dark Red" is also "dark red", "DarkRed" and "darkred".
func (s *speller) spellings(name string) [3]string {
	var lowerRoom, camelRoom, joinedRoom [32]byte
	lower, camel, joined, startsWord := lowerRoom[:0], camelRoom[:0], joinedRoom[:0], true
	for _, letter := range []byte(name) {
		if letter-'A' < 26 {
			letter += 'a' - 'A'
		}
		switch lower = append(lower, letter); {
		case letter == '_':
			camel, joined = append(camel, ' '), append(joined, ' ')
		case startsWord && letter-'a' < 26:
			camel, joined = append(camel, letter-'a'+'A'), append(joined, letter)
		case letter != ' ':
			camel, joined = append(camel, letter), append(joined, letter)
		}
		startsWord = letter == '_' || letter == ' '
	}
	var all [3]string
	for i, spelling := range [...][]byte{lower, camel, joined} {
		start := s.Len()
		s.Write(spelling)
		all[i] = s.since(start)
	}
	return all
}

// addColors fills [Color] with the named colours, and with a reference for each
// other spelling of those and of the game's own. The game's keys come first and win.
func (c *Cursor) addColors() {
	keys, colors := &c.config.keys, value.NamedColors()
	s := c.own.edit(c.open(colorSection))
	s.heirs++ // orx never deletes this section

	var names speller
	names.Grow(48 * len(colors))
	entries := make([]entry, 0, len(s.entries)+4*len(colors))
	origins := make([]origin, 0, 2*len(colors))
	first := map[id]bool{}
	add := func(name string, from *origin, f form) id {
		key := keys.intern(name)
		// A name of one word has spellings that are the same.
		if search(entries[max(0, len(entries)-4):], key) == nil && !first[key] {
			entries = append(entries, entry{from: from, key: key, meta: uint32(len(from.text))<<lengthShift | uint32(f)})
		}
		return key
	}
	newOrigin := func(text string, key id) *origin {
		origins = append(origins, origin{text: text, key: key, author: BuiltIn})
		return &origins[len(origins)-1]
	}

	for e := range s.all() {
		entries, first[e.key] = append(entries, *e), true
	}
	for _, own := range entries {
		name := keys.text(own.key)
		from := newOrigin(names.reference(name), own.key)
		for _, spelling := range names.spellings(name) {
			if !slices.ContainsFunc(colors, func(color value.NamedColor) bool { return color.Name == spelling }) {
				first[add(spelling, from, reference)] = true
			}
		}
	}
	for _, color := range colors {
		from := newOrigin(names.reference(color.Name), add(color.Name, newOrigin(color.Text, 0), plain))
		for _, spelling := range names.spellings(color.Name) {
			add(spelling, from, reference)
		}
	}
	s.table, _ = newTable(entries)
}
