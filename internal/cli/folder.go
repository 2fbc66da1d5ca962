package cli

import (
	"context"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"strings"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/lint"
	"github.com/cfgtool/cfgtool/lint/project"
	"github.com/cfgtool/cfgtool/resolver"
)

func isFolder(name string) bool {
	info, err := os.Stat(name)
	return err == nil && info.IsDir()
}

func hasEntry(g *project.Game, file string) bool {
	return slices.ContainsFunc(g.Entries, func(e project.Entry) bool { return e.Path == file })
}

// gameAt returns the one game at or below a path.
func (s *source) gameAt(name string) (*project.Project, *project.Game, error) {
	projects, err := project.Open(context.Background(), project.Options{Search: s.dirs, EncryptionKey: s.key}, name)
	if err != nil {
		return nil, nil, err
	}
	p := projects[0]
	games := p.AskedGames()
	if len(games) == 0 {
		return nil, nil, fmt.Errorf("%w in %s", lint.ErrNoFiles, name)
	} else if len(games) > 1 && p.Settings.Entries == nil {
		var entries []string
		for _, g := range games[:min(len(games), 10)] {
			entries = append(entries, p.Display(g.Entries[0].Path))
		}
		return nil, nil, fmt.Errorf("%s has %d entry files, so name one, here or in %s:\n%s", name, len(games), project.SettingsFile, strings.Join(entries, "\n"))
	}
	for _, entry := range p.Settings.Entries { // the first that is listed
		if i := slices.IndexFunc(games, func(g *project.Game) bool { return hasEntry(g, entry) }); i >= 0 {
			return p, games[i], nil
		}
	}
	return p, games[0], nil
}

// loadFolder loads a project's entry, and what its settings or its code load on top.
func (s *source) loadFolder(files fs.FS, name string, options []resolver.Option) (*resolver.Config, error) {
	p, game, err := s.gameAt(name)
	if err != nil {
		return nil, err
	}
	return p.LoadAsGame(game, files, options...)
}

// pointAtEntry says, after a failure, that a FILE is only a part of its game.
func (a *app) pointAtEntry(s *source, file string) {
	if isFolder(file) {
		return
	}
	projects, err := project.Open(context.Background(), project.Options{Search: s.dirs, EncryptionKey: s.key}, file)
	if err != nil {
		return
	}
	p := projects[0]
	if games := p.AskedGames(); len(games) > 0 && !slices.ContainsFunc(games, func(g *project.Game) bool { return hasEntry(g, p.Abs(file)) }) {
		fmt.Fprintln(a.err, "cfgtool:", ast.Printable(fmt.Sprintf("%s was loaded alone, but is a part of the game whose entry is %s; give that, or the project's folder, and add --load %[1]s if only the game's code loads it",
			file, p.Display(games[0].Entries[0].Path))))
	}
}
