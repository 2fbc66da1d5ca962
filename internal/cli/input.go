package cli

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/internal/disk"
	"github.com/cfgtool/cfgtool/internal/limit"
	"github.com/cfgtool/cfgtool/lint"
	"github.com/cfgtool/cfgtool/lint/model"
	"github.com/cfgtool/cfgtool/lint/project"
	"github.com/cfgtool/cfgtool/resolver"
)

// An input is the FILE of a command line, which may be a folder.
// The project and the model take longer than the config, so they are worked out only when they are asked for.
type input struct {
	file             string
	exists, isFolder bool

	// cursor reads and writes the config, with the flags applied.
	cursor *resolver.Cursor
	// project returns the project around FILE.
	project func() (*project.Project, error)
	// projectOpensInTime waits up to projectTimeout, once, and reports whether the project has opened.
	projectOpensInTime func() bool
	// game returns the model of FILE's game, in all the ways that it loads.
	game func() (*model.Game, error)

	// suggestedEntry means that [app.suggestEntryFile] has run.
	suggestedEntry bool
}

// newInput returns an input that has no cursor yet.
func (l *loader) newInput(ctx context.Context, files fs.FS, file string) *input {
	info, err := statIn(files, file)
	in := &input{file: file, exists: err == nil}
	in.isFolder = in.exists && info.IsDir()
	in.project = sync.OnceValues(func() (*project.Project, error) {
		if in.exists && !in.isFolder && !info.Mode().IsRegular() {
			return nil, fmt.Errorf("%s is a pipe or a device, so it has no project; save it as a file", file)
		}
		return openProject(ctx, l.projectOptions(files), file)
	})
	in.projectOpensInTime = sync.OnceValue(in.waitForProject)
	in.game = sync.OnceValues(func() (*model.Game, error) { return in.analyze(ctx) })
	return in
}

// projectTimeout is how long warnings and advice wait for the project.
// For a loose file, that may be all of a home folder.
const projectTimeout = 3 * time.Second

func (in *input) waitForProject() bool {
	opened := make(chan error, 1)
	go func() {
		_, err := in.project()
		opened <- err
	}()
	select {
	case err := <-opened:
		return err == nil
	case <-time.After(projectTimeout):
		return false
	}
}

// open loads a FILE from the disk and reports its mistakes.
func (a *app) open(ctx context.Context, load *loader, file string) (*input, error) {
	a.progress.Stage("loading " + file)
	a.checkSearchDirs(load)
	in, err := load.read(ctx, nil, file)
	if err != nil {
		return nil, err
	}
	a.progress.Stage("working on " + file)
	mistakes := in.cursor.Config().Diagnostics()
	a.warn(ctx, in, mistakes)
	return in, checkLimits(mistakes)
}

func (a *app) checkSearchDirs(load *loader) {
	for _, dir := range load.searchDirs {
		if !isFolder(dir) {
			a.warnOfMissingFiles("there is no folder " + ast.Quote(dir) + ", which -I names")
		}
	}
}

func (a *app) warnOfMissingFiles(message string) {
	a.report(ast.Diagnostic{Severity: ast.Warning, Rule: resolver.RuleMissingInclude, Message: message})
}

// errPastLimit ends a command with the status of an error in the config.
var errPastLimit = errors.New("the config is past a limit")

func checkLimits(mistakes []ast.Diagnostic) error {
	if slices.ContainsFunc(mistakes, limit.Past) {
		return errPastLimit
	}
	return nil
}

// openProject opens the project around one file or folder.
func openProject(ctx context.Context, options project.Options, path string) (*project.Project, error) {
	projects, err := project.Open(ctx, options, path)
	if err != nil {
		return nil, err
	}
	return projects[0], nil
}

// findGame returns the game that FILE stands for: the one that it is an entry or a part of, or a folder's main one.
func (in *input) findGame() (*project.Project, *project.Game, error) {
	p, err := in.project()
	if err != nil {
		return nil, nil, err
	}
	games := p.AskedGames()
	if !in.isFolder {
		// A file that the user names has its game even if the settings exclude it.
		games = gamesWith(p, p.Abs(in.file))
		for _, game := range games {
			if hasEntry(game, p.Abs(in.file)) {
				return p, game, nil
			}
		}
	}
	if len(games) == 0 {
		return nil, nil, fmt.Errorf("%w in %s", lint.ErrNoFiles, in.file)
	}
	if main := p.MainGame(); main != nil {
		return p, main, nil
	}
	if !in.isFolder {
		return p, games[0], nil
	}
	return nil, nil, severalGamesError(p, in.file, games)
}

func gamesWith(p *project.Project, file string) (games []*project.Game) {
	for _, game := range p.Games {
		if game.Has(file) {
			games = append(games, game)
		}
	}
	return games
}

func hasEntry(game *project.Game, file string) bool {
	return slices.ContainsFunc(game.Entries, func(e project.Entry) bool { return e.Path == file })
}

func severalGamesError(p *project.Project, folder string, games []*project.Game) error {
	const maxListed = 10
	const format = "%s has %d games, so name the entry file of one, here or in %s:"
	message := fmt.Sprintf(format, folder, len(games), project.SettingsFile)
	for _, game := range games[:min(len(games), maxListed)] {
		message += "\n" + p.Display(game.Entries[0].Path)
	}
	return errors.New(message)
}

func (in *input) analyze(ctx context.Context) (*model.Game, error) {
	p, game, err := in.findGame()
	if err != nil {
		return nil, err
	}
	m, err := model.Analyze(ctx, p.AskingAll(), []*project.Game{game}, nil)
	if err != nil {
		return nil, err
	}
	return m.Games[0], nil
}

// program returns what the engine makes of the config as it is loaded now.
func (in *input) program() (*model.Program, error) {
	game, err := in.game()
	if err != nil {
		return nil, err
	}
	return game.ProgramOf(in.cursor), nil
}

// suggestEntryFile names the entry file of FILE's game, if FILE is only a part of it.
// Commands call it when something is missing, since that may be the cause.
func (a *app) suggestEntryFile(in *input) {
	if in.isFolder || in.suggestedEntry || !in.projectOpensInTime() {
		return
	}
	in.suggestedEntry = true
	p, game, err := in.findGame()
	if err != nil || hasEntry(game, p.Abs(in.file)) {
		return
	}
	verb := "is"
	if slices.Contains(game.Unloaded, p.Abs(in.file)) {
		verb = "may be"
	}
	const format = "%s was loaded alone, but %s a part of the game whose entry is %s; " +
		"give that, or the project's folder, and add --load %[1]s if only the game's code loads it"
	a.remark(fmt.Sprintf(format, in.file, verb, p.Display(game.Entries[0].Path)))
}

func isFolder(name string) bool {
	info, err := os.Stat(name)
	return err == nil && info.IsDir()
}

// statIn describes a file in files, or on the disk if that is nil.
func statIn(files fs.FS, name string) (fs.FileInfo, error) {
	if files == nil {
		return os.Stat(name)
	}
	abs, err := filepath.Abs(name)
	if err != nil {
		return nil, err
	}
	return fs.Stat(files, disk.Name(filepath.ToSlash(abs)))
}
