package schema

import (
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"
	"sync"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/internal/suggest"
	"github.com/cfgtool/cfgtool/resolver"
)

//go:embed orx/*.ini *.ini
var builtInFiles embed.FS

// The prefixes of the sections that describe a kind.
const (
	kindPrefix   = "Kind:"
	checksPrefix = "Checks:"
)

// otherSections are the sections of a schema that do not describe a kind.
var otherSections = []string{"Words", "Commands", "Aliases", "Names", "Namespaces", "Calls", "Formats"}

const (
	// MaxFileSize is the size of the largest schema file, in bytes. All of orx's schema takes about 130 kB.
	MaxFileSize = 4 << 20
	// maxEntries is how many keys all sections may have together. An inherited key counts for each section that has it.
	maxEntries = 100_000
	// maxErrors is how many mistakes are reported. A file that is no schema at all has one on every line.
	maxErrors = 100
)

var errTooManyEntries = fmt.Errorf("a schema may have %d keys, counting those that its kinds inherit", maxEntries)

// A File is a game's or an engine's own schema.
type File struct {
	Name string
	Data []byte
}

// defaultSchema is shared, since most projects have no schema of their own.
var defaultSchema = sync.OnceValues(func() (*Schema, error) { return load(true, nil) })

// Load reads files on top of the built-in schemas: those of the config language, of the objects package and, if
// withOrx is set, of orx. A later file adds to the kinds of an earlier one, and its keys win.
// Each mistake in a file is an [ast.DiagnosticError].
func Load(withOrx bool, files ...File) (*Schema, error) {
	if withOrx && len(files) == 0 {
		return defaultSchema()
	}
	return load(withOrx, files)
}

// EngineSections returns [Schema.Sections] of the built-in schema. It is much faster than [Load], because it reads
// only the one file that lists them.
func EngineSections() []string {
	config, err := resolver.Load("orx/scroll.ini", resolver.WithFS(builtInFiles))
	if err != nil {
		return nil
	}
	return suppliedSections(config.Cursor())
}

func suppliedSections(config *resolver.Cursor) []string {
	return config.Section("Names").Value("Sections").RawItems()
}

// A loader fills a schema from config, and collects the mistakes.
type loader struct {
	*Schema
	config  *resolver.Cursor
	readers map[*ast.Source]Reader // of the built-in files
	types   map[string]Type        // by their text, since a few types serve most keys
	errs    []error

	wordCount  int // in all lists so far
	entryCount int // the keys of the schema that have been read
}

func load(withOrx bool, files []File) (*Schema, error) {
	config, err := loadBuiltIn(withOrx)
	if err != nil {
		return nil, err
	}
	l := loader{Schema: newSchema(), config: config.Cursor(), readers: readersOf(config), types: map[string]Type{}}
	for _, file := range files {
		if len(file.Data) > MaxFileSize {
			return nil, fmt.Errorf("%s: a schema may have %d MiB; split it", file.Name, MaxFileSize>>20)
		}
		if err := l.config.LoadBytes(file.Name, file.Data); err != nil {
			return nil, err
		}
	}
	for _, d := range config.Diagnostics() {
		l.fail(d.Place, errors.New(d.Message))
	}
	l.read()
	return l.Schema, errors.Join(l.errs...)
}

// loadBuiltIn loads the built-in files as the includes of one file, which lets the resolver read them in parallel.
func loadBuiltIn(withOrx bool) (*resolver.Config, error) {
	patterns := []string{"*.ini"}
	if withOrx {
		patterns = []string{"orx/*.ini", "*.ini"}
	}
	var includes []byte
	for _, pattern := range patterns {
		names, _ := fs.Glob(builtInFiles, pattern) // it fails only on a malformed pattern
		for _, name := range names {
			includes = fmt.Appendf(includes, "@%s@\n", name)
		}
	}
	return resolver.LoadBytes("schema", includes, resolver.WithFS(builtInFiles))
}

func readersOf(builtIn *resolver.Config) map[*ast.Source]Reader {
	readers := map[*ast.Source]Reader{}
	for _, file := range builtIn.Files() {
		readers[file.Source] = Objects
		if strings.HasPrefix(file.Name, "orx/") {
			readers[file.Source] = Orx
		}
	}
	return readers
}

// readerOf returns who reads a key, which follows from the file that describes it.
func (l *loader) readerOf(v resolver.Value) Reader {
	if reader, isBuiltIn := l.readers[v.Place().Source]; isBuiltIn {
		return reader
	}
	return Game
}

// fail records a mistake.
func (l *loader) fail(at ast.Place, err error) {
	if len(l.errs) < maxErrors {
		l.errs = append(l.errs, ast.NewError(nil, ast.Diagnostic{Place: at, Severity: ast.Error, Message: err.Error()}))
	}
}

// read fills the schema. Kinds, namespaces and words are listed first, since types refer to them.
func (l *loader) read() {
	l.listKinds()
	l.readSection("Namespaces", l.readNamespace)
	l.readSection("Words", l.readWords)
	l.readAliases()
	l.Sections = suppliedSections(l.config)
	l.Keys = l.config.Section("Names").Value("Keys").RawItems()
	l.readSection("Commands", l.readCommand)
	for _, kind := range l.Kinds {
		l.readKind(kind)
		l.readChecks(kind)
	}
	l.readSection("Calls", l.readFunction)
	for group, v := range l.config.Section("Formats").All() {
		l.formats[group] = v.RawItems()
	}
}

// readSection calls read for each key of a section, and records its error at the key's value.
func (l *loader) readSection(section string, read func(name string, v resolver.Value) error) {
	for name, v := range l.config.Section(section).All() {
		l.entryCount++
		if l.entryCount == maxEntries+1 {
			l.fail(v.Place(), errTooManyEntries)
		}
		if l.entryCount > maxEntries || len(l.errs) == maxErrors {
			return
		}
		if err := read(name, v); err != nil {
			l.fail(v.Place(), err)
		}
	}
}

// listKinds adds an empty kind for each [Kind:Name], and reports the sections that a schema cannot have.
func (l *loader) listKinds() {
	for section := range l.config.Sections() {
		if err := l.listKind(section.Name()); err != nil {
			l.fail(section.Place(), err)
		}
	}
}

func (l *loader) listKind(section string) error {
	if name, isKind := strings.CutPrefix(section, kindPrefix); isKind {
		return l.addKind(name)
	}
	if name, isChecks := strings.CutPrefix(section, checksPrefix); isChecks {
		if !l.config.Section(kindPrefix + name).Declared() {
			return fmt.Errorf("there is no [Kind:%s]", name)
		}
		return nil
	}
	if !slices.Contains(otherSections, section) {
		known := strings.Join(otherSections, "], [")
		return fmt.Errorf("a schema has [Kind:Name], [Checks:Name], [%s], and no %s", known, ast.Quote(section))
	}
	return nil
}

func (l *loader) addKind(name string) error {
	if len(l.Kinds) == maxKinds {
		return fmt.Errorf("a schema may have %d kinds", maxKinds)
	}
	kind := &Kind{Name: name, Self: kindAt(len(l.Kinds))}
	l.kinds[name] = kind
	l.Kinds = append(l.Kinds, kind)
	l.All = l.All.With(kind.Self)
	return nil
}

// didYouMean returns the end of a message that suggests the nearest of names, or "".
func didYouMean[T ~string](wrong string, names []T) string {
	return suggest.Of(names).Nearest(wrong).Advice()
}
