package loader

import (
	"slices"
	"strings"

	"github.com/cfgtool/cfgtool/resolver/internal/entry"
	"github.com/cfgtool/cfgtool/resolver/internal/names"
	"github.com/cfgtool/cfgtool/resolver/internal/store"
	"github.com/cfgtool/cfgtool/resolver/value"
)

// namesPerColor counts a colour's own name and its other spellings.
const namesPerColor = 4

// A palette collects the entries of [Color].
type palette struct {
	keys     *names.Table
	entries  []entry.Entry
	values   *entry.Batch
	texts    strings.Builder   // shared by the texts of all the references
	gameKeys map[names.ID]bool // the game's own colours, and their spellings
}

// addColors fills [Color] with the named colours, and with a reference for each
// other spelling of those and of the game's own. The game's keys come first and win.
func addColors(st *store.Store) {
	colors := value.NamedColors()
	id := st.Open(ColorSection, store.Cause{})
	st.Protect(id) // orx never deletes this section
	p := palette{
		keys:     &st.Names.Keys,
		entries:  make([]entry.Entry, 0, namesPerColor*len(colors)),
		values:   entry.NewBatch(2 * len(colors)),
		gameKeys: map[names.ID]bool{},
	}
	p.texts.Grow(16 * len(colors))
	for e := range st.Section(id).All() {
		p.entries = append(p.entries, *e)
		p.gameKeys[e.Key] = true
	}
	for _, own := range p.entries {
		p.addGameColorSpellings(own.Key, colors)
	}
	var buffers [3][32]byte
	for _, color := range colors {
		key := p.add(color.Name, p.values.Vector(color.Text))
		reference := p.reference(key)
		for _, spelling := range spellings(color.Name, &buffers) {
			p.add(string(spelling), reference)
		}
	}
	st.Edit(id).Table = entry.NewTable(p.entries)
}

func (p *palette) addGameColorSpellings(key names.ID, colors []value.NamedColor) {
	reference := p.reference(key)
	var buffers [3][32]byte
	for _, spelling := range spellings(p.keys.Text(key), &buffers) {
		isBuiltIn := func(color value.NamedColor) bool { return color.Name == string(spelling) }
		if !slices.ContainsFunc(colors, isBuiltIn) {
			added := p.add(string(spelling), reference)
			p.gameKeys[added] = true
		}
	}
}

// add gives a name a value, unless it has one, and returns its id.
func (p *palette) add(name string, e entry.Entry) names.ID {
	e.Key = p.keys.Intern(name)
	// A name of one word has spellings that are the same.
	latest := p.entries[max(0, len(p.entries)-namesPerColor):]
	isRepeat := slices.ContainsFunc(latest, func(other entry.Entry) bool { return other.Key == e.Key })
	if !isRepeat && !p.gameKeys[e.Key] {
		p.entries = append(p.entries, e)
	}
	return e.Key
}

func (p *palette) reference(key names.ID) entry.Entry {
	start := p.texts.Len()
	p.texts.WriteString("@.")
	p.texts.WriteString(p.keys.Text(key))
	return p.values.Reference(p.texts.String()[start:], key)
}

// spellings returns the other names under which orx finds a colour: "Dark Red" is
// also "dark red", "DarkRed" and "darkred". They lie in buffers, if they fit.
func spellings(name string, buffers *[3][32]byte) [3][]byte {
	lower, camel, joined := buffers[0][:0], buffers[1][:0], buffers[2][:0]
	startsWord := true
	for _, letter := range []byte(name) {
		if 'A' <= letter && letter <= 'Z' {
			letter += 'a' - 'A'
		}
		lower = append(lower, letter)
		switch {
		case letter == '_':
			camel = append(camel, ' ')
			joined = append(joined, ' ')
		case startsWord && 'a' <= letter && letter <= 'z':
			camel = append(camel, letter-'a'+'A')
			joined = append(joined, letter)
		case letter != ' ':
			camel = append(camel, letter)
			joined = append(joined, letter)
		}
		startsWord = letter == '_' || letter == ' '
	}
	return [3][]byte{lower, camel, joined}
}
