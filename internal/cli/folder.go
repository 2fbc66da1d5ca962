package cli

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/internal/disk"
	"github.com/cfgtool/cfgtool/lint"
	"github.com/cfgtool/cfgtool/lint/model"
	"github.com/cfgtool/cfgtool/lint/project"
	"github.com/cfgtool/cfgtool/resolver"
)

func isFolder(name string) bool {
	info, err := os.Stat(name)
	return err == nil && info.IsDir()
}

// statIn describes a file in files, or on the disk if that is nil.
func statIn(files fs.FS, name string) (fs.FileInfo, error) {
	abs, err := filepath.Abs(name)
	if files == nil || err != nil {
		return os.Stat(name)
	}
	return fs.Stat(files, disk.Name(filepath.ToSlash(abs)))
}

func hasEntry(g *project.Game, file string) bool {
	return slices.ContainsFunc(g.Entries, func(e project.Entry) bool { return e.Path == file })
}

// mostListed is how many entry files an error names.
const mostListed = 10

func (s *source) openProject(ctx context.Context, files fs.FS, file string) (*project.Project, error) {
	if info, err := statIn(files, file); err == nil && !info.IsDir() && !info.Mode().IsRegular() {
		return nil, fmt.Errorf("%s is a pipe or a device, so it has no project; save it as a file", file)
	}
	projects, err := project.Open(ctx, s.projectOptions(files), file)
	if err != nil {
		return nil, err
	}
	return projects[0], nil
}

// layout returns the game that FILE stands for: the one that it is an entry or a part of, or a folder's main one.
func (in *input) layout() (*project.Project, *project.Game, error) {
	p, err := in.project()
	if err != nil {
		return nil, nil, err
	}
	games := p.AskedGames()
	if !in.isFolder { // even one that the settings exclude
		file := p.Abs(in.file)
		games = slices.DeleteFunc(slices.Clone(p.Games), func(g *project.Game) bool { return !g.Has(file) })
		if i := slices.IndexFunc(games, func(g *project.Game) bool { return hasEntry(g, file) }); i >= 0 {
			return p, games[i], nil
		}
	}
	switch main := p.MainGame(); {
	case len(games) == 0:
		return nil, nil, fmt.Errorf("%w in %s", lint.ErrNoFiles, in.file)
	case main != nil:
		return p, main, nil
	case !in.isFolder:
		return p, games[0], nil
	}
	const advice = "%s has %d games, so name the entry file of one, here or in %s:"
	message := fmt.Sprintf(advice, in.file, len(games), project.SettingsFile)
	for _, g := range games[:min(len(games), mostListed)] {
		message += "\n" + p.Display(g.Entries[0].Path)
	}
	return nil, nil, errors.New(message)
}

func (in *input) analyze(ctx context.Context) (*model.Game, error) {
	p, layout, err := in.layout()
	if err != nil {
		return nil, err
	}
	m, err := model.Analyze(ctx, p.AskingAll(), []*project.Game{layout}, nil)
	if err != nil {
		return nil, err
	}
	return m.Games[0], nil
}

// loadFolder loads the entry that suits the platform and the build, and what the game always loads on top.
func (s *source) loadFolder(ctx context.Context, in *input, options []resolver.Option) (*resolver.Config, error) {
	p, game, err := in.layout()
	if err != nil {
		return nil, err
	}
	entry, err := game.EntryFor(options...)
	if err != nil {
		return nil, err
	}
	atStartUp := &project.Game{Later: p.StartUp(game), Alternatives: game.Alternatives}
	loaded, err := p.Live().Load(ctx, atStartUp, entry, nil, options...)
	if err != nil {
		return nil, err
	}
	return loaded.Cursor.Config(), nil
}

// pointAtEntry says that a FILE is only a part of its game, if it is, where that may be why something is missing.
func (a *app) pointAtEntry(in *input) {
	if in.isFolder || in.pointedAt {
		return
	}
	in.pointedAt = true
	p, game, err := in.layout()
	if err != nil || hasEntry(game, p.Abs(in.file)) {
		return
	}
	const advice = "%s was loaded alone, but is a part of the game whose entry is %s; " +
		"give that, or the project's folder, and add --load %[1]s if only the game's code loads it"
	fmt.Fprintln(a.err, "cfgtool:", ast.Printable(fmt.Sprintf(advice, in.file, p.Display(game.Entries[0].Path))))
}
