package cli

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing/fstest"

	"github.com/spf13/cobra"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/internal/limit"
	"github.com/cfgtool/cfgtool/internal/suggest"
	"github.com/cfgtool/cfgtool/lint"
	"github.com/cfgtool/cfgtool/lint/model"
	"github.com/cfgtool/cfgtool/lint/project"
	"github.com/cfgtool/cfgtool/resolver"
)

// A source is the flags that say how a FILE is loaded.
type source struct {
	dirs, loads, sets, system []string
	key                       string
	seed                      uint64
	confined                  bool // it reads only what lint may
	withheld                  func(file string) bool
}

func addSource(cmd *cobra.Command) *source {
	s := &source{}
	flags := cmd.Flags()
	addSearch(cmd, &s.dirs)
	flags.StringArrayVar(&s.loads, "load", nil, "load `FILE` afterwards, as the game's code does")
	flags.StringArrayVar(&s.sets, "set", nil, "apply `Section.Key=Value` last")
	flags.StringArrayVar(&s.system, "system", nil, "set `Key=Value` in [System], such as Platform=windows or Build=debug")
	flags.StringVar(&s.key, "encryption-key", "", "the game's own `KEY` for encrypted files")
	flags.Uint64Var(&s.seed, "seed", 0, "make random draws repeat, by `N`")
	s.seed = rand.Uint64() // after the flag has noted its default, so that help shows none
	return s
}

func addSearch(cmd *cobra.Command, dirs *[]string) {
	cmd.Flags().StringArrayVarP(dirs, "include-dir", "I", nil, "look for files in `DIR`, before the entry file's folder")
	cobra.CheckErr(cmd.MarkFlagDirname("include-dir"))
}

func (s *source) options() ([]resolver.Option, error) {
	options := []resolver.Option{resolver.WithEncryptionKey(s.key), resolver.WithSeed(s.seed)}
	for _, pair := range s.system {
		key, value, found := strings.Cut(pair, "=")
		if !found || key == "" {
			return nil, fmt.Errorf("--system %s: write Key=Value, such as Platform=windows", ast.Quote(pair))
		}
		options = append(options, resolver.WithSystem(key, value))
	}
	return options, nil
}

// projectOptions are for the project around a FILE, on the disk or in files if that is not nil.
func (s *source) projectOptions(files fs.FS) project.Options {
	return project.Options{Search: s.dirs, EncryptionKey: s.key, Load: s.loads, FS: files, Withheld: s.withheld}
}

// An input is a FILE as a command has loaded it. The project and the model take longer than the config, so they are
// worked out only when they are asked for.
type input struct {
	// cursor reads and writes the config, with the flags applied.
	cursor *resolver.Cursor
	// project returns the project around FILE.
	project func() (*project.Project, error)
	// game returns the model of FILE's game, in all the ways that it loads.
	game func() (*model.Game, error)

	file             string
	exists, isFolder bool
	pointedAt        bool // the user has been told that it is only a part of a game
}

// program returns what the engine makes of the config as it is loaded now.
func (in *input) program() (*model.Program, error) {
	game, err := in.game()
	if err != nil {
		return nil, err
	}
	return game.ProgramOf(in.cursor), nil
}

// newInput returns an input that has no cursor yet.
func (s *source) newInput(ctx context.Context, files fs.FS, file string) *input {
	info, err := statIn(files, file)
	in := &input{file: file, exists: err == nil, isFolder: err == nil && info.IsDir()}
	in.project = sync.OnceValues(func() (*project.Project, error) { return s.openProject(ctx, files, file) })
	in.game = sync.OnceValues(func() (*model.Game, error) { return in.analyze(ctx) })
	return in
}

// read is the one way in which commands load a FILE. It reads from files in place of the disk, if that is not nil.
func (s *source) read(ctx context.Context, files fs.FS, file string) (*input, error) {
	options, err := s.options()
	if err != nil {
		return nil, err
	}
	in := s.newInput(ctx, files, file)
	var config *resolver.Config
	if in.isFolder {
		config, err = s.loadFolder(ctx, in, options)
	} else {
		config, err = s.loadFile(files, file, options)
	}
	if files != nil && isAbsent(err) { // at an old revision, a game that is new has no values
		config, err = resolver.LoadBytes(file, nil, append(options, resolver.WithFS(fstest.MapFS{}))...)
	}
	if err != nil {
		return nil, err
	}
	in.cursor = config.Cursor()
	return in, s.applyFlags(in.cursor, files != nil)
}

func isAbsent(err error) bool {
	return errors.Is(err, fs.ErrNotExist) || errors.Is(err, lint.ErrNoFiles)
}

// load is read for a command that needs only the values, and says nothing of mistakes.
func (s *source) load(file string) (*resolver.Cursor, error) {
	in, err := s.read(context.Background(), nil, file)
	if err != nil {
		return nil, err
	}
	return in.cursor, nil
}

func (s *source) loadFile(files fs.FS, file string, options []resolver.Option) (*resolver.Config, error) {
	options = append(slices.Clip(options), resolver.WithSearchDirs(s.dirs...))
	if s.confined {
		allowed, err := project.Confine(s.projectOptions(files), file)
		if err != nil {
			return nil, err
		}
		options = append(options, resolver.WithFS(allowed))
	}
	return resolver.Load(file, options...)
}

// applyFlags carries out --load and --set. At a revision, a file to load may not exist yet.
func (s *source) applyFlags(c *resolver.Cursor, atRevision bool) error {
	for _, name := range s.loads {
		err := c.Load(name)
		// The game's name for a file comes first; one typed as a path from here works too.
		fromHere, pathErr := filepath.Abs(name)
		if errors.Is(err, fs.ErrNotExist) && pathErr == nil && c.Load(fromHere) == nil {
			err = nil
		}
		if err != nil && !(atRevision && errors.Is(err, fs.ErrNotExist)) {
			return err
		}
	}
	for _, assignment := range s.sets {
		if err := set(c, assignment); err != nil {
			return fmt.Errorf("--set %s: %w", ast.Quote(assignment), err)
		}
	}
	return nil
}

func set(c *resolver.Cursor, assignment string) error {
	name, value, found := strings.Cut(assignment, "=")
	name, appends := strings.CutSuffix(name, "+")
	section, key, dotted := cutKey(c, strings.TrimSpace(name))
	value = strings.TrimSpace(value)
	switch {
	case !found || !dotted:
		return errors.New("write Section.Key=Value")
	case appends:
		return c.Section(section).Append(key, value)
	}
	return c.Section(section).Set(key, value)
}

// cutKey splits at the first dot, or at a later one if only that gives a section.
func cutKey(c *resolver.Cursor, name string) (section, key string, dotted bool) {
	for at := range len(name) {
		if name[at] == '.' && c.Section(name[:at]).Declared() {
			return name[:at], name[at+1:], true
		}
	}
	return strings.Cut(name, ".")
}

// openInput loads a FILE and reports its mistakes.
func (a *app) openInput(ctx context.Context, s *source, file string) (*input, error) {
	a.progress.Stage("loading " + file)
	a.checkSearchDirs(s)
	in, err := s.read(ctx, nil, file)
	if err != nil {
		return nil, err
	}
	a.progress.Stage("working on " + file)
	mistakes := in.cursor.Config().Diagnostics()
	a.warn(ctx, in, mistakes)
	return in, withinLimits(mistakes)
}

// open is openInput for a command that needs only the values.
func (a *app) open(s *source, file string) (*resolver.Cursor, error) {
	in, err := a.openInput(context.Background(), s, file)
	if err != nil {
		return nil, err
	}
	return in.cursor, nil
}

func (a *app) checkSearchDirs(s *source) {
	for _, dir := range s.dirs {
		if !isFolder(dir) {
			message := "there is no folder " + ast.Quote(dir) + ", which -I names"
			a.report(ast.Diagnostic{Severity: ast.Warning, Rule: resolver.RuleMissingInclude, Message: message})
		}
	}
}

// errRefused ends a command with the status of an error in the config.
var errRefused = errors.New("the config is past a limit")

func withinLimits(mistakes []ast.Diagnostic) error {
	if slices.ContainsFunc(mistakes, limit.Past) {
		return errRefused
	}
	return nil
}

// A target is the SECTION[.KEY] of a command line.
type target struct {
	section resolver.Section
	key     string
	hasKey  bool
}

func parseTarget(c *resolver.Cursor, args []string) target {
	if len(args) > 1 {
		return target{c.Section(args[0]), args[1], true}
	}
	if whole := c.Section(args[0]); whole.Declared() {
		return target{section: whole}
	}
	section, key, dotted := cutKey(c, args[0])
	return target{c.Section(section), key, dotted}
}

// declared reports whether a section exists, and says so if it does not.
func (a *app) declared(s resolver.Section) bool {
	if !s.Declared() {
		a.fail(noSuchSection(s))
		a.unanswered = true
	}
	return s.Declared()
}

func noSuchSection(s resolver.Section) string {
	return "there is no section " + ast.Quote(s.Name()) + suggest.OfNamed(s.Cursor().Sections()).Nearest(s.Name()).Advice()
}
