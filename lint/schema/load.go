package schema

import (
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
	"github.com/cfgtool/cfgtool/internal/suggest"
	"github.com/cfgtool/cfgtool/resolver"
	"github.com/cfgtool/cfgtool/resolver/command"
)

//go:embed orx/*.ini *.ini
var builtin embed.FS

const kindPrefix = "Kind:"

// plainSections are the sections of a schema that are no kind.
var plainSections = []string{"Words", "Commands", "Aliases", "Names", "Namespaces", "Calls", "Formats"}

// A File is a schema of a game's or an engine's own.
type File struct {
	Name string
	Data []byte
}

var builtinOnly = sync.OnceValues(func() (*Schema, error) { return load(true, nil) })

// Load reads files on top of the schemas of the language itself and of the objects package, and of orx's
// if withOrx is set. A later file adds to the kinds of an earlier one, and its keys win.
func Load(withOrx bool, files ...File) (*Schema, error) {
	if withOrx && len(files) == 0 {
		return builtinOnly()
	}
	return load(withOrx, files)
}

// A loader fills a schema from config, and collects the mistakes.
type loader struct {
	*Schema
	config  *resolver.Cursor
	readers map[*ast.Source]Reader // of the built-in files
	errs    []error
}

// EngineSections returns [Schema.Sections] of the built-in schema, in a small part of the time that loading all of that takes.
func EngineSections() []string {
	cfg, err := resolver.Load("orx/scroll.ini", resolver.WithFS(builtin))
	if err != nil {
		return nil
	}
	return suppliedSections(cfg.Cursor())
}

func suppliedSections(config *resolver.Cursor) []string {
	return config.Section("Names").Value("Sections").RawItems()
}

func load(withOrx bool, files []File) (*Schema, error) {
	names, _ := fs.Glob(builtin, "*.ini") // the patterns are valid
	if withOrx {
		orx, _ := fs.Glob(builtin, "orx/*.ini")
		names = append(orx, names...)
	}
	includes := "@" + strings.Join(names, "@\n@") + "@"
	cfg, err := resolver.LoadBytes("schema", []byte(includes), resolver.WithFS(builtin))
	if err != nil {
		return nil, err
	}
	l := loader{config: cfg.Cursor(), readers: map[*ast.Source]Reader{}, Schema: &Schema{
		commands:  map[string]*Command{},
		aliases:   map[string]alias{},
		words:     map[string][]string{},
		kinds:     map[string]*Kind{},
		settings:  map[string]*Kind{},
		functions: map[string]*Function{},
		formats:   map[string][]string{},
	}}
	for _, f := range cfg.Files() {
		l.readers[f.Source] = Objects
		if strings.HasPrefix(f.Name, "orx/") {
			l.readers[f.Source] = Orx
		}
	}
	for _, file := range files {
		if err := l.config.LoadBytes(file.Name, file.Data); err != nil {
			return nil, err
		}
	}
	for _, d := range cfg.Diagnostics() {
		l.fail(d.Place, errors.New(d.Message))
	}
	l.read()
	return l.Schema, errors.Join(l.errs...)
}

func (l *loader) fail(at ast.Place, err error) {
	if err != nil {
		l.errs = append(l.errs, fmt.Errorf("%s: %w", at, err))
	}
}

// read takes the names first, since types refer to them.
func (l *loader) read() {
	l.listKinds()
	for name, v := range l.config.Section("Namespaces").All() {
		l.fail(v.Place(), l.readNamespace(name, v))
	}
	for name, v := range l.config.Section("Words").All() {
		l.words[name] = expand(expand(v.RawItems()))
	}
	l.readAliases()
	l.Sections = suppliedSections(l.config)
	l.Keys = l.config.Section("Names").Value("Keys").RawItems()
	for name, v := range l.config.Section("Commands").All() {
		if err := l.readCommand(name, v); err != nil {
			l.fail(v.Place(), err)
		}
	}
	for _, kind := range l.Kinds {
		l.readKind(kind, l.config.Section(kindPrefix+kind.Name))
		l.readChecks(kind)
	}
	for name, v := range l.config.Section("Calls").All() {
		if err := l.readFunction(name, v); err != nil {
			l.fail(v.Place(), err)
		}
	}
	for group, v := range l.config.Section("Formats").All() {
		l.formats[group] = v.RawItems()
	}
}

func (l *loader) readAliases() {
	builtIn := l.config.Config().Commands()
	for name := range builtIn.Names() {
		if target, _ := builtIn.Find(name); target != nil && target.Name != name {
			l.aliases[command.Lower(name)] = alias{name, target.Name}
		}
	}
	for name, v := range l.config.Section("Aliases").All() {
		l.aliases[command.Lower(name)] = alias{name, v.Raw()}
	}
}

func (l *loader) listKinds() {
	for s := range l.config.Sections() {
		name, isKind := strings.CutPrefix(s.Name(), kindPrefix)
		checked, isChecks := strings.CutPrefix(name, checksPrefix)
		switch {
		case isChecks && !l.config.Section(kindPrefix+checked).Declared():
			l.fail(s.Place(), fmt.Errorf("there is no [Kind:%s]", checked))
		case isChecks:
		case isKind && len(l.Kinds) == maxKinds:
			l.fail(s.Place(), fmt.Errorf("a schema may have %d kinds", maxKinds))
		case isKind:
			l.kinds[name] = &Kind{Name: name, Self: kindAt(len(l.Kinds)), byName: map[string]*Key{}}
			l.Kinds = append(l.Kinds, l.kinds[name])
			l.All = l.All.With(l.kinds[name].Self)
		case !slices.Contains(plainSections, name):
			known := strings.Join(plainSections, "], [")
			l.fail(s.Place(), fmt.Errorf("a schema has [Kind:Name], [Checks:Name], [%s], and no %s", known, ast.Quote(name)))
		}
	}
}

func (l *loader) readNamespace(name string, v resolver.Value) error {
	if len(l.Namespaces) == MaxNamespaces {
		return fmt.Errorf("a schema may have %d namespaces", MaxNamespaces)
	}
	namespace := &Namespace{Name: name, Index: len(l.Namespaces), About: v.Raw()}
	l.Namespaces = append(l.Namespaces, namespace)
	return readTags(v, 1, &namespace.About, func(tag, inside string) (bool, error) {
		switch tag {
		case "ends":
			namespace.Ends = inside
		case "otherwise":
			namespace.Otherwise = inside
		default:
			return false, nil
		}
		return true, nil
	})
}

// readTags passes each item of a value from first on to take, as tag(inside).
// An item that is no tag is the rest of a description that has a # in it.
func readTags(v resolver.Value, first int, about *string, take func(tag, inside string) (known bool, err error)) error {
	for i := first; i < v.Len(); i++ {
		item := v.Item(i).Raw()
		known := false
		if tag, inside, err := cutCall(item); err == nil {
			known, err = take(tag, inside)
			if err != nil {
				return err
			}
		}
		if !known {
			*about += " # " + item
		}
	}
	return nil
}

var numberRange = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\{(\d{1,3})\.\.(\d{1,3})\}`) })

// expand writes out the first {1..3} of each word.
func expand(words []string) (all []string) {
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
	return all
}

func nearest[T ~string](wrong string, names []T) string {
	return suggest.Of(names).Nearest(wrong).Advice()
}
