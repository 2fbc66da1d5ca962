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
	// Load is files to load last, by their paths or by the game's names for them.
	Load []string
}

// gameOf returns the game that a scope is of.
func (w *Workspace) gameOf(s Scope) (*model.Game, error) {
	games := w.model.Games
	if s.File != "" {
		games = w.model.GamesWith(w.project.Display(w.project.Abs(s.File)))
	}
	main := w.project.MainGame()
	for _, g := range games {
		isEntry := slices.ContainsFunc(g.Layout.Entries, func(e project.Entry) bool { return e.Path == w.project.Abs(s.File) })
		if isEntry || g.Layout == main && s.File == "" {
			return g, nil
		}
	}
	// A file that several games share has the same lines in each.
	if len(games) == 1 || len(games) > 1 && s.File != "" {
		return games[0], nil
	}
	var entries []string
	for _, g := range games {
		entries = append(entries, w.project.Display(g.Layout.Entries[0].Path))
	}
	return nil, fmt.Errorf("there are %d games, so name the entry file of one: %s", len(games), strings.Join(entries, ", "))
}

// load returns the config of a game, as a scope loads it.
func (w *Workspace) load(ctx context.Context, g *model.Game, s Scope) (*resolver.Cursor, error) {
	options := []resolver.Option{resolver.WithSeed(0)}
	for _, key := range slices.Sorted(maps.Keys(s.System)) {
		options = append(options, resolver.WithSystem(key, s.System[key]))
	}
	entry, err := g.Layout.EntryFor(options...)
	if err != nil {
		return nil, err
	}
	layout, file := *g.Layout, w.project.Abs(s.File)
	layout.Later = w.project.StartUp(g.Layout)
	if i := slices.IndexFunc(layout.Entries, func(e project.Entry) bool { return e.Path == file }); i >= 0 {
		// Like resolve, this then leaves out a file that the code loads and that opens the entry's sections again.
		entry, layout.Later = layout.Entries[i], g.Layout.Later
	}
	main := g.Main()
	isMain := entry == main.Entry && slices.Equal(layout.Later, g.Layout.Later) && len(s.System)+len(s.Load) == 0
	if isMain && (s.File == "" || main.Loads(w.project.Display(file))) && isForThisSystem(main.NewCursor()) {
		return main.NewCursor(), nil
	}
	loaded, err := w.project.Load(ctx, &layout, entry, nil, options...)
	if err != nil {
		return nil, err
	}
	var onTop []string
	name := w.project.Display(file)
	if home := g.ProgramFor(name); s.File != "" && home != nil && !hasLoaded(loaded, name) {
		if home.Level == "" && len(s.System) == 0 {
			return home.NewCursor(), nil // the file is for another platform or build
		}
		onTop = append(onTop, home.Level)
	}
	for _, name := range s.Load {
		i := slices.IndexFunc(layout.Files, func(path string) bool { return path == w.project.Abs(name) })
		if i < 0 {
			tail := "/" + pathname.Tail(name)
			i = slices.IndexFunc(layout.Files, func(path string) bool { return strings.HasSuffix(path, tail) })
		}
		if i < 0 {
			return nil, fmt.Errorf("the game has no file %s", ast.Quote(name))
		}
		onTop = append(onTop, layout.Files[i])
	}
	for _, path := range onTop {
		if path != "" && !hasLoaded(loaded, w.project.Display(path)) {
			loaded, err = loaded.With(ctx, path)
		}
		if err != nil {
			return nil, err
		}
	}
	return loaded.Cursor.Snapshot(), nil
}

// isForThisSystem reports whether a config has the [System] that a plain load here gives.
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

// A loadedGame is a game as a scope loads it.
type loadedGame struct {
	*model.Game
	scope  Scope
	cursor *resolver.Cursor
}

func (w *Workspace) loadGame(ctx context.Context, s Scope) (*loadedGame, error) {
	g, err := w.gameOf(s)
	if err != nil {
		return nil, err
	}
	cursor, err := w.load(ctx, g, s)
	return &loadedGame{g, s, cursor}, err
}

// section returns a section as the scope has it, or else as the one level or platform that has it does.
func (g *loadedGame) section(name string) (resolver.Section, error) {
	section := g.cursor.Section(name)
	if section.Declared() || g.ProgramWith(name) == nil {
		return section, nil
	}
	section = g.ProgramWith(name).NewCursor().Section(name)
	for _, p := range g.Programs {
		other := p.NewCursor().Section(name)
		if other.Declared() && !p.Unloaded && other.Place().File() != section.Place().File() {
			return section, refuse(ast.Place{}, "%s and %s each have a section %s; name one of those files",
				section.Place().File(), other.Place().File(), ast.Quote(name))
		}
	}
	return section, nil
}
