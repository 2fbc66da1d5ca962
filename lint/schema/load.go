package schema

import (
	"cmp"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/resolver"
	"github.com/cfgtool/cfgtool/resolver/command"
)

//go:embed orx/*.ini *.ini
var builtin embed.FS

const kindPrefix = "Kind:"

// A File is a schema of a game's or an engine's own.
type File struct {
	Name string
	Data []byte
}

var builtinOnly = sync.OnceValues(func() (*Schema, error) { return load(true, nil) })

// Load reads files on top of the schema of the objects package, and of orx's if withOrx is set.
// A later file adds to the kinds of an earlier one, and its keys win.
func Load(withOrx bool, files ...File) (*Schema, error) {
	if withOrx && len(files) == 0 {
		return builtinOnly()
	}
	return load(withOrx, files)
}

func load(withOrx bool, files []File) (*Schema, error) {
	names, _ := fs.Glob(builtin, "*.ini") // the patterns are valid
	if orx, _ := fs.Glob(builtin, "orx/*.ini"); withOrx {
		names = append(orx, names...)
	}
	cfg, err := resolver.LoadBytes("schema", []byte("@"+strings.Join(names, "@\n@")+"@"), resolver.WithFS(builtin))
	if err != nil {
		return nil, err
	}
	c, readers := cfg.Cursor(), map[*ast.Source]Reader{}
	for _, f := range cfg.Files() {
		if readers[f.Source] = Objects; strings.HasPrefix(f.Name, "orx/") {
			readers[f.Source] = Orx
		}
	}
	for _, file := range files {
		if err := c.LoadBytes(file.Name, file.Data); err != nil {
			return nil, err
		}
	}
	l := loader{readers: readers, Schema: &Schema{commands: map[string]*Command{}, aliases: map[string]string{}, words: map[string][]string{}, kinds: map[string]*Kind{}}}
	for _, d := range cfg.Diagnostics() {
		l.fail(d.Place, errors.New(d.Message))
	}
	l.read(c)
	return l.Schema, errors.Join(l.errs...)
}

type loader struct {
	*Schema
	readers map[*ast.Source]Reader // of the built-in files
	errs    []error
}

func (l *loader) fail(at ast.Place, err error) {
	if err != nil {
		l.errs = append(l.errs, fmt.Errorf("%s: %w", at, err))
	}
}

func (l *loader) read(c *resolver.Cursor) {
	others := []string{"Words", "Commands", "Aliases", "Names"}
	for s := range c.Sections() {
		name, isKind := strings.CutPrefix(s.Name(), kindPrefix)
		switch n := len(l.Kinds); {
		case isKind && n == maxKinds:
			l.fail(s.Place(), fmt.Errorf("a schema may have %d kinds", maxKinds))
		case isKind:
			l.kinds[name] = &Kind{Name: name, Self: Kinds{low: 1 << n}, byName: map[string]*Key{}}
			if n >= 64 {
				l.kinds[name].Self = Kinds{high: 1 << (n - 64)}
			}
			l.Kinds = append(l.Kinds, l.kinds[name])
		case !slices.Contains(others, name):
			l.fail(s.Place(), fmt.Errorf("a schema has [Kind:Name], [%s], and no %s", strings.Join(others, "], ["), ast.Quote(name)))
		}
	}
	for name, v := range c.Section("Words").All() {
		l.words[name] = expand(v.RawItems())
	}
	for name, v := range c.Section("Aliases").All() {
		l.aliases[command.Lower(name)] = v.Raw()
	}
	l.Sections, l.Keys = c.Section("Names").Value("Sections").RawItems(), c.Section("Names").Value("Keys").RawItems()
	for name, v := range c.Section("Commands").All() {
		if err := l.readCommand(name, v); err != nil {
			l.fail(v.Place(), err)
		}
	}
	for _, kind := range l.Kinds {
		l.readKind(kind, c.Section(kindPrefix+kind.Name))
	}
}

var numberRange = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\{(\d{1,3})\.\.(\d{1,3})\}`) })

// expand writes out the first two {1..3} of each word.
func expand(words []string) []string {
	for range 2 {
		var all []string
		for _, word := range words {
			var at []int
			if strings.Contains(word, "{") {
				at = numberRange().FindStringSubmatchIndex(word)
			}
			if at == nil {
				all = append(all, word)
				continue
			}
			first, _ := strconv.Atoi(word[at[2]:at[3]])
			last, _ := strconv.Atoi(word[at[4]:at[5]])
			for n := first; n <= last; n++ {
				all = append(all, word[:at[0]]+strconv.Itoa(n)+word[at[1]:])
			}
		}
		words = all
	}
	return words
}

func (l *loader) readKind(kind *Kind, s resolver.Section) {
	lists := map[string]*[]string{".Sections": &kind.Sections, ".Markers": &kind.Markers, ".Hints": &kind.Hints, ".WordMarkers": &kind.WordMarkers, ".Written": &kind.Written}
	own := slices.Collect(s.OwnKeys())
	for name, v := range s.All() {
		switch list := lists[name]; {
		case name == ".About":
			kind.About = v.Raw()
		case list != nil:
			if slices.Contains(own, name) { // an heir shares its parent's keys, not the signs of it
				*list = v.RawItems()
			}
		case name == ".OtherKeys":
			kind.Others = l.readKey(kind, "*", v)
		case strings.HasPrefix(name, "."):
			l.fail(v.Place(), fmt.Errorf("a kind has no %s%s", name, nearest(name, []string{".About", ".Sections", ".Markers", ".Hints", ".WordMarkers", ".Written", ".OtherKeys"})))
		default:
			key := l.readKey(kind, name, v)
			if kind.Keys = append(kind.Keys, key); key.IsFamily() {
				kind.families = append(kind.families, key)
			} else {
				kind.byName[name] = key
			}
		}
	}
	slices.SortStableFunc(kind.families, func(a, b *Key) int { return cmp.Compare(len(b.Name), len(a.Name)) })
}

// cutTag reads "tag(successor)".
func cutTag(text, tag string) (successor string, found bool) {
	if !strings.HasPrefix(text, tag) {
		return "", false
	}
	name, successor, err := cutCall(text)
	return successor, err == nil && name == tag
}

func (l *loader) readKey(kind *Kind, name string, v resolver.Value) *Key {
	key := &Key{Name: name, Kind: kind, Reader: cmp.Or(l.readers[v.Place().Source], Game), About: v.Item(1).Raw()}
	if key.Successor, key.Removed = cutTag(v.Raw(), "removed"); key.Removed {
		return key
	}
	key.Successor, key.Old = cutTag(v.Item(2).Raw(), "old")
	var err error
	if key.Type, err = l.parseType(v.Raw()); err != nil {
		l.fail(v.Place(), err)
	}
	return key
}

var paramTypes = map[Form]command.Type{Int: command.ID, Float: command.Float, Bool: command.Bool, Vector: command.Vector}

func (l *loader) readCommand(name string, v resolver.Value) error {
	c := &Command{Name: name, About: v.Item(1).Raw()}
	l.commands[command.Lower(name)] = c
	if c.Successor, c.Removed = cutTag(v.Raw(), "removed"); c.Removed || v.Raw() == "-" {
		return nil
	}
	for rest := v.Raw(); rest != ""; {
		word, after, _ := strings.Cut(rest, " ")
		if strings.Contains(word, "(") && !strings.Contains(word, ")") { // blanks in brackets end no parameter
			inside, tail, _ := strings.Cut(after, ")")
			closer, tail, _ := strings.Cut(tail, " ")
			word, after = word+" "+inside+")"+closer, tail
		}
		rest = strings.TrimSpace(after)
		paramName, typeName, _ := strings.Cut(strings.Trim(word, "[]"), ":")
		p := Param{Param: command.Param{Name: paramName, Type: command.Number, Optional: strings.HasPrefix(word, "[")}}
		if typeName != "number" {
			var err error
			if p.Refined, err = l.parseAlternative(typeName); err != nil {
				return err
			}
			p.Type = paramTypes[p.Refined.Form]
		}
		c.Params = append(c.Params, p)
	}
	return nil
}
