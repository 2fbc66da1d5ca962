package refactor

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/internal/pathname"
	"github.com/cfgtool/cfgtool/lint/model"
	"github.com/cfgtool/cfgtool/lint/project"
	"github.com/cfgtool/cfgtool/resolver"
)

// A Scope is one way of loading a game, which decides the line that a value comes from.
// The zero Scope is how the game starts on this system.
type Scope struct {
	// File is an entry file, or another file of the game, such as a level. It may be "" if the workspace has one game.
	File string
	// System holds keys of [System], such as Platform.
	System map[string]string
	// Load lists files to load last, by their paths or by the game's names for them.
	Load []string
}

func (s Scope) loadOptions() []resolver.Option {
	options := []resolver.Option{resolver.WithSeed(0)}
	for _, key := range slices.Sorted(maps.Keys(s.System)) {
		options = append(options, resolver.WithSystem(key, s.System[key]))
	}
	return options
}

// gameOf returns the game that a scope selects.
func (w *Workspace) gameOf(s Scope) (*model.Game, error) {
	path := w.project.Abs(s.File)
	games := w.model.Games
	if s.File != "" {
		games = w.model.GamesWith(w.project.Display(path))
	}
	mainGame := w.project.MainGame()
	for _, g := range games {
		if indexOfEntry(g.Layout, path) >= 0 || s.File == "" && g.Layout == mainGame {
			return g, nil
		}
	}
	// A file that several games share has the same lines in each, so any of them serves.
	if len(games) == 1 || len(games) > 1 && s.File != "" {
		return games[0], nil
	}
	var entries []string
	for _, g := range games {
		entries = append(entries, w.project.Display(g.Layout.Entries[0].Path))
	}
	list := strings.Join(entries, ", ")
	return nil, fmt.Errorf("there are %d games, so name the entry file of one: %s", len(games), list)
}

func indexOfEntry(layout *project.Game, path string) int {
	return slices.IndexFunc(layout.Entries, func(entry project.Entry) bool { return entry.Path == path })
}

// A scopedGame is a game as a scope loads it.
type scopedGame struct {
	*model.Game
	scope  Scope
	cursor *resolver.Cursor
	// writers holds the programs that open or alter each section. It is nil until it is needed.
	writers map[string][]*model.Program
	views   viewCache
}

func loadScope(ctx context.Context, g *model.Game, s Scope) (*scopedGame, error) {
	cursor, err := loadConfig(ctx, g, s)
	return &scopedGame{Game: g, scope: s, cursor: cursor, views: viewCache{}}, err
}

// loadConfig returns the config of a game, as a scope loads it.
func loadConfig(ctx context.Context, g *model.Game, s Scope) (*resolver.Cursor, error) {
	p := g.Project
	path := p.Abs(s.File)
	name := p.Display(path)
	options := s.loadOptions()
	entry, err := g.Layout.EntryFor(options...)
	if err != nil {
		return nil, err
	}
	layout := *g.Layout
	if i := indexOfEntry(g.Layout, path); i >= 0 {
		// Like resolve, this leaves out a file that the code loads and that opens the entry's sections again.
		entry = layout.Entries[i]
	} else {
		layout.Later = p.StartUp(g.Layout)
	}

	// Most often the scope is the main program, which the model has loaded already.
	main := g.Main()
	hasSameFiles := entry == main.Entry && slices.Equal(layout.Later, g.Layout.Later) && len(s.Load) == 0
	hasNamedFile := s.File == "" || main.Loads(name)
	if hasSameFiles && hasNamedFile && len(s.System) == 0 && isForThisSystem(main.NewCursor()) {
		return main.NewCursor(), nil
	}

	loaded, err := p.Load(ctx, &layout, entry, nil, options...)
	if err != nil {
		return nil, err
	}
	var extraFiles []string
	if home := g.ProgramFor(name); s.File != "" && home != nil && !hasLoaded(loaded, name) {
		if home.Level != "" {
			extraFiles = append(extraFiles, home.Level)
		} else if len(s.System) == 0 {
			return home.NewCursor(), nil // The file is for another platform or build.
		}
	}
	for _, name := range s.Load {
		path, err := findFile(g, name)
		if err != nil {
			return nil, err
		}
		extraFiles = append(extraFiles, path)
	}
	return loadOnTop(ctx, p, loaded, extraFiles)
}

// findFile returns the path of a file of the game, given a path from the working folder or the end of one.
func findFile(g *model.Game, name string) (string, error) {
	if path := g.Project.Abs(name); g.Layout.Has(path) {
		return path, nil
	}
	tail := "/" + pathname.Tail(name)
	for _, path := range g.Layout.Files {
		if strings.HasSuffix(path, tail) {
			return path, nil
		}
	}
	return "", fmt.Errorf("the game has no file %s", ast.Quote(name))
}

// loadOnTop adds each of the files that the config does not have yet.
func loadOnTop(
	ctx context.Context, p *project.Project, loaded *project.Loaded, paths []string,
) (_ *resolver.Cursor, err error) {
	for _, path := range paths {
		if hasLoaded(loaded, p.Display(path)) {
			continue
		}
		loaded, err = loaded.With(ctx, path)
		if err != nil {
			return nil, err
		}
	}
	return loaded.Cursor.Snapshot(), nil
}

// isForThisSystem reports whether a config has the [System] that a plain load gives on this machine.
func isForThisSystem(c *resolver.Cursor) bool {
	plain, err := resolver.LoadBytes("", nil)
	if err != nil {
		return false
	}
	for key, v := range plain.Cursor().Section("System").All() {
		if c.Section("System").Value(key).Raw() != v.Raw() {
			return false
		}
	}
	return true
}

func hasLoaded(loaded *project.Loaded, name string) bool {
	return slices.ContainsFunc(loaded.Cursor.Files(), func(f *resolver.File) bool {
		return f.Source != nil && f.Source.Name == name
	})
}

// writersOf returns the programs that open or alter a section, in order. Any other has it as its base does.
func (g *scopedGame) writersOf(section string) []*model.Program {
	if g.writers == nil {
		g.writers = map[string][]*model.Program{}
		for _, p := range g.Programs {
			for _, name := range sectionsWrittenBy(p) {
				if known := g.writers[name]; len(known) == 0 || known[len(known)-1] != p {
					g.writers[name] = append(known, p)
				}
			}
		}
	}
	return g.writers[section]
}

// section returns a section as the scope has it. If the scope lacks it, it comes from the one level or platform that
// has it.
func (g *scopedGame) section(name string) (resolver.Section, error) {
	found := g.cursor.Section(name)
	if found.Declared() {
		return found, nil
	}
	for _, p := range g.writersOf(name) {
		section := g.views.get(p).Cursor.Section(name)
		switch {
		case !section.Declared():
		case !found.Declared():
			found = section
		case !p.Unloaded && section.Place().File() != found.Place().File():
			return found, refuse(nowhere, "%s and %s each have a section %s; name one of those files",
				found.Place().File(), section.Place().File(), ast.Quote(name))
		}
	}
	return found, nil
}
