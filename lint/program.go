package lint

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"sync"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/internal/parallel"
	"github.com/cfgtool/cfgtool/internal/suggest"
	"github.com/cfgtool/cfgtool/lint/project"
	"github.com/cfgtool/cfgtool/lint/schema"
	"github.com/cfgtool/cfgtool/resolver"
)

// A Program is a game's config in one way that it can be put together: one entry,
// one outcome of each conditional include, and some of the files that go on top.
type Program struct {
	*project.Project
	Game *project.Game
	// Config is shared by all rules. A rule reads it through [Pass.Cursor].
	Config *resolver.Config
	// Sections are those that a header opens or a key fills, oldest first.
	Sections []*Section

	load *project.Loaded
	game *gameFacts
	*vocabulary
	byName    map[string]*Section
	files     []*resolver.File // those that were loaded, each once
	fileNames map[string]*resolver.File
	textures  map[string]bool // the names that viewports draw into

	names     func() spelt
	assets    memo[[2]string, asset]
	orphans   memo[bool, map[string]string]
	ownKeys   memo[string, spelt]
	fractions memo[listAt, ast.Place]
	groups    memo[bool, groups]
	byKind    memo[schema.Kinds, []*Section]
	fileTails memo[int, *suggest.Index] // by the number of folders in them
	lacking   memo[string, bool]
	commands  func() *suggest.Index
	diagnosed []ast.Diagnostic
}

// A Section is what the linter has worked out about a section.
type Section struct {
	Name   string
	Parent *Section
	// Kinds is what the engine reads the section as.
	Kinds schema.Kinds
	// Reach is Kinds, and those of all its heirs.
	Reach schema.Kinds

	named    schema.Kinds // those of Kinds that a key, a command or its name gives it
	hinted   schema.Kinds // those of Kinds that only a weak sign gives it
	namedBy  schema.Kinds // the kinds of the sections that name it
	heirs    []*Section
	forwards []string // its keys, inherited too, that are references and so may differ from its parent's
	freeKeys []string // keys that the game names itself, such as animations
	attached bool     // the engine gives it more parents while it reads it
	index    int
	done     schema.Kinds
}

// A vocabulary is what follows from the schema alone, and so is the same for every program.
type vocabulary struct {
	kinds      wellKnown
	signs      memo[string, sign]
	keyNames   memo[schema.Kinds, *suggest.Index]
	inputNames func() *suggest.Index

	settings        map[string]*schema.Kind // by the name of their section
	settingsNames   *suggest.Index
	longestSettings int
	sectionLists    map[string]bool // the keys that list sections, in any kind
}

func newVocabulary(s *schema.Schema) *vocabulary {
	v := &vocabulary{kinds: wellKnownOf(s), settings: map[string]*schema.Kind{}, sectionLists: map[string]bool{}}
	v.inputNames = sync.OnceValue(func() *suggest.Index { return suggest.Of(s.Words("Input")) })
	for _, kind := range s.Kinds {
		for _, name := range kind.Sections {
			v.settings[name], v.longestSettings = kind, max(v.longestSettings, len(name))
		}
		for _, key := range kind.Keys {
			if key.List && len(key.Alternatives) == 1 && key.Has(schema.Section) {
				v.sectionLists[key.Name] = true
			}
		}
	}
	v.settingsNames = suggest.Of(slices.Sorted(maps.Keys(v.settings)))
	return v
}

// A memo computes the value for each key once. It is safe for concurrent use.
type memo[K comparable, V any] struct {
	mu     sync.Mutex
	values map[K]V
}

func (m *memo[K, V]) get(key K, compute func() V) V {
	m.mu.Lock()
	defer m.mu.Unlock()
	value, known := m.values[key]
	if !known {
		if value = compute(); m.values == nil {
			m.values = map[K]V{}
		}
		m.values[key] = value
	}
	return value
}

// Sources returns each file that the program loads.
func (p *Program) Sources() (sources []*ast.Source) {
	for _, f := range p.files {
		sources = append(sources, f.Source)
	}
	return sources
}

// Loads reports whether the program loads a file, by its name in findings, and to which section the keys above its first header go.
func (p *Program) Loads(name string) (first string, loads bool) {
	if f := p.fileNames[name]; f != nil {
		return f.Section, true
	}
	return "", false
}

// Forwards returns the section's keys, inherited ones too, that are references. The caller must not change them.
func (s *Section) Forwards() []string { return s.forwards }

// Section returns the section of that name, or nil.
func (p *Program) Section(name string) *Section { return p.byName[name] }

// maxBranches bounds the programs made for one entry's conditional includes.
const maxBranches = 32

// Analyze loads each game in every way that it can be put together, and infers what its sections are for.
func Analyze(p *project.Project, games []*project.Game) ([]*Program, error) {
	type start struct {
		facts *gameFacts
		entry project.Entry
		later []string
	}
	var starts []start
	shared := newVocabulary(p.Schema)
	for _, g := range games {
		facts := newGameFacts(p, g, shared)
		starts = append(starts, start{facts, g.Entries[0], g.Later})
		for _, file := range slices.Concat(g.Alternatives, g.Unloaded) {
			starts = append(starts, start{facts, g.Entries[0], append(slices.Clip(g.Later), file)})
		}
		for _, build := range g.Entries[1:] {
			starts = append(starts, start{facts, build, nil})
		}
	}
	if len(starts) == 1 { // inference uses one processor, so another can get ahead
		var ahead sync.WaitGroup
		ahead.Go(func() { starts[0].facts.text() })
		defer ahead.Wait()
	}
	programs, errs := make([][]*Program, len(starts)), make([]error, len(starts))
	parallel.For(len(starts), func(i int) {
		programs[i], errs[i] = branches(p, starts[i].facts, starts[i].entry, starts[i].later)
	})
	return slices.Concat(programs...), cmp.Or(errs...)
}

// branches loads an entry as it is on Linux, so that findings are the same everywhere, and then
// again with each condition that did not hold made to hold, until every include has been taken.
func branches(p *project.Project, facts *gameFacts, entry project.Entry, later []string) (programs []*Program, err error) {
	build := "release"
	if entry != facts.game.Entries[0] {
		build = "debug"
	}
	tried := map[string]bool{}
	for pending := [][]string{nil}; len(pending) > 0; pending = pending[1:] {
		forced := pending[0]
		if len(programs) >= maxBranches { // what is left is taken all at once
			forced, pending = slices.Concat(pending...), pending[:1]
		}
		var unmet []string
		decide := func(condition ast.Place, holds bool) bool {
			if !holds && !slices.Contains(forced, condition.Text()) {
				unmet = append(unmet, condition.Text())
				return false
			}
			return true
		}
		load, err := p.Load(context.Background(), &project.Game{Later: later}, entry, nil, resolver.WithConditions(decide), resolver.WithSeed(0), resolver.WithSystem("Build", build),
			resolver.WithSystem("Platform", "linux"), resolver.WithSystem("Compiler", "gcc"), resolver.WithSystem("Processor", "x86"), resolver.WithSystem("Bits", "64"))
		if err != nil {
			return nil, err
		}
		programs = append(programs, newProgram(p, facts, load.Cursor.Config(), load))
		for _, condition := range unmet {
			if !tried[condition] && len(programs) < 2*maxBranches {
				tried[condition], pending = true, append(pending, append(slices.Clip(forced), condition))
			}
		}
	}
	return programs, nil
}

func newProgram(in *project.Project, facts *gameFacts, cfg *resolver.Config, load *project.Loaded) *Program {
	p := &Program{
		Project: in, Game: facts.game, load: load, Config: cfg, game: facts, vocabulary: facts.vocabulary,
		fileNames: map[string]*resolver.File{}, textures: map[string]bool{}, diagnosed: cfg.Diagnostics(),
	}
	for _, f := range cfg.Files() {
		if f.Source != nil && p.fileNames[f.Source.Name] == nil {
			p.files, p.fileNames[f.Source.Name] = append(p.files, f), f
		}
	}
	p.names = sync.OnceValue(func() spelt {
		names := make([]string, len(p.Sections))
		for i, s := range p.Sections {
			names[i] = s.Name
		}
		return newSpelt(names)
	})
	p.commands = sync.OnceValue(func() *suggest.Index { return suggest.Of(p.CommandNames()) })
	if p.Refusal() == nil {
		p.NewPass().infer()
	}
	return p
}

// Refusal returns the first limit that the config is past, or nil. Such a program has no sections, and no other kind of finding.
func (p *Program) Refusal() *ast.Diagnostic {
	if i := slices.IndexFunc(p.diagnosed, resolver.PastLimit); i >= 0 {
		return &p.diagnosed[i]
	}
	return nil
}
