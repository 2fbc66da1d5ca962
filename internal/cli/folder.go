package cli

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"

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

// mostListed is how many entry files an error names.
const mostListed = 10

// mainGame returns the one game that a folder stands for.
func mainGame(p *project.Project, folder string) (*project.Game, error) {
	if game := p.MainGame(); game != nil {
		return game, nil
	}
	games := p.AskedGames()
	if len(games) == 0 {
		return nil, fmt.Errorf("%w in %s", lint.ErrNoFiles, folder)
	}
	message := fmt.Sprintf("%s has %d games, so name the entry file of one, here or in %s:", folder, len(games), project.SettingsFile)
	for _, g := range games[:min(len(games), mostListed)] {
		message += "\n" + p.Display(g.Entries[0].Path)
	}
	return nil, errors.New(message)
}

// loadFolder loads a project's entry, and what its settings or its code load on top.
func (s *source) loadFolder(files fs.FS, name string, options []resolver.Option) (*resolver.Config, error) {
	projects, err := project.Open(context.Background(), project.Options{Search: s.dirs, EncryptionKey: s.key, FS: files}, name)
	if err != nil {
		return nil, err
	}
	p := projects[0]
	game, err := mainGame(p, name)
	if err != nil {
		return nil, err
	}
	started := *game
	started.Later = p.StartUp(game)
	loaded, err := p.Live().Load(context.Background(), &started, game.Entries[0], nil, options...)
	if err != nil {
		return nil, err
	}
	return loaded.Cursor.Config(), nil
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
