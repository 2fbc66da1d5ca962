package resolver

import (
	"runtime"
	"slices"
	"strconv"
	"sync"

	"github.com/cfgtool/cfgtool/resolver/command"
	"github.com/cfgtool/cfgtool/resolver/value"
)

// The sections and keys that orx's config module itself reads or writes.
const (
	systemSection   = "System"
	colorSection    = "Color"
	configSection   = "Config"
	resourceSection = "Resource"

	defaultParentKey = "DefaultParent"
	configGroup      = "Config" // the key of [Resource] that lists folders of config files
)

func hostSystem() [][2]string {
	platform, compiler, processor, endianness := runtime.GOOS, "gcc", "x86", "little"
	switch platform {
	case "darwin":
		platform, compiler = "mac", "llvm"
	case "js", "wasip1":
		platform, compiler = "web", "llvm"
	case "ios", "android":
		compiler = "llvm"
	case "windows":
		compiler = "msvc"
	}
	switch runtime.GOARCH {
	case "arm", "arm64":
		processor = "arm"
	case "ppc64le":
		processor = "powerpc"
	case "ppc64":
		processor, endianness = "powerpc", "big"
	}
	return [][2]string{
		{"Bits", strconv.Itoa(strconv.IntSize)}, {"Endianness", endianness}, {"Platform", platform},
		{"Processor", processor}, {"Build", "release"}, {"Compiler", compiler},
	}
}

func (c *Cursor) describeSystem() {
	system := c.open(systemSection)
	for _, pair := range append(hostSystem(), c.config.system...) {
		var e entry
		c.initEntry(&e, c.config.keys.intern(pair[0]), pair[1], asCommandSets)
		e.from.author = BuiltIn
		c.own.edit(system).put(&e)
	}
	c.open(resourceSection)
}

// finishStartUp does what orx leaves until the entry file is loaded.
func (c *Cursor) finishStartUp() {
	c.open(configSection)
	named := c.Section(configSection).Value(defaultParentKey)
	if named.entry == endless {
		c.report(Diagnose(named.Err()))
	}
	name, _ := named.String()
	if c.own.defaultParent = 0; name != "" { // whatever a command has set
		c.own.defaultParent = c.open(name)
	}
	c.addColors()
	c.own.version = c.config.versions.Add(1)
}

// spellings returns the other names under which orx finds a colour: "Dark Red" is also "dark red", "DarkRed" and "darkred".
func spellings(name string) [3]string {
	joined, startsWord := make([]byte, 0, len(name)), true
	for _, letter := range []byte(command.Lower(name)) {
		switch {
		case letter == '_':
			joined = append(joined, ' ')
		case startsWord && letter-'a' < 26:
			joined = append(joined, letter-'a'+'A')
		case letter != ' ':
			joined = append(joined, letter)
		}
		startsWord = letter == '_' || letter == ' '
	}
	return [3]string{command.Lower(name), string(joined), command.Lower(string(joined))}
}

type paletteColor struct {
	value.NamedColor
	reference string
	spellings [3]string
}

var palette = sync.OnceValue(func() []paletteColor {
	colors := make([]paletteColor, len(value.NamedColors()))
	for i, color := range value.NamedColors() {
		colors[i] = paletteColor{color, "@." + color.Name, spellings(color.Name)}
	}
	return colors
})

// addColors fills [Color] with the named colours, and with a reference for each
// other spelling of those and of the game's own. The game's keys come first and win.
func (c *Cursor) addColors() {
	keys, colors := &c.config.keys, palette()
	s := c.own.edit(c.open(colorSection))
	s.heirs++ // orx never deletes this section

	entries := make([]entry, 0, len(s.entries)+4*len(colors))
	origins := make([]origin, 0, 2*len(colors))
	first := map[id]bool{}
	add := func(name string, from *origin, f form) {
		key := keys.intern(name)
		for _, e := range entries[max(0, len(entries)-4):] { // a name of one word has spellings that are the same
			if e.key == key {
				return
			}
		}
		if !first[key] {
			entries = append(entries, entry{from: from, key: key, meta: uint32(len(from.text))<<lengthShift | uint32(f)})
		}
	}
	newOrigin := func(text string, key id) *origin {
		origins = append(origins, origin{text: text, key: key, author: BuiltIn})
		return &origins[len(origins)-1]
	}

	for e := range s.all() {
		entries, first[e.key] = append(entries, *e), true
	}
	own := len(entries)
	for i := range own {
		name := keys.text(entries[i].key)
		from := newOrigin("@."+name, entries[i].key)
		for _, spelling := range spellings(name) {
			if !slices.ContainsFunc(colors, func(color paletteColor) bool { return color.Name == spelling }) {
				add(spelling, from, reference)
				first[keys.id(spelling)] = true
			}
		}
	}
	for _, color := range colors {
		add(color.Name, newOrigin(color.Text, 0), plain)
		from := newOrigin(color.reference, keys.id(color.Name))
		for _, spelling := range color.spellings {
			add(spelling, from, reference)
		}
	}
	s.table, _ = newTable(entries)
}
