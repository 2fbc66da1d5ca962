package cli

import (
	"errors"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/internal/suggest"
	"github.com/cfgtool/cfgtool/lint"
	"github.com/cfgtool/cfgtool/lint/project"
	"github.com/cfgtool/cfgtool/resolver"
)

// A source is the flags that say how a FILE is loaded.
type source struct {
	dirs, loads, sets, system []string
	key                       string
	seed                      uint64
	confined                  bool // it reads only what lint may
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

func (s *source) load(file string) (*resolver.Cursor, error) { return s.loadFrom(nil, file) }

// loadFrom reads from files in place of the disk, if that is not nil.
func (s *source) loadFrom(files fs.FS, file string) (*resolver.Cursor, error) {
	options, err := s.options()
	if err != nil {
		return nil, err
	}
	var cfg *resolver.Config
	alone := append(slices.Clip(options), resolver.WithSearchDirs(s.dirs...))
	if s.confined {
		allowed, err := project.Confine(project.Options{Search: s.dirs, FS: files}, file)
		if err != nil {
			return nil, err
		}
		alone = append(alone, resolver.WithFS(allowed))
	}
	if isFolder(file) {
		cfg, err = s.loadFolder(files, file, options)
	} else {
		cfg, err = resolver.Load(file, alone...)
	}
	if files != nil && (errors.Is(err, fs.ErrNotExist) || errors.Is(err, lint.ErrNoFiles)) { // at an old revision, a game that is new has no values
		cfg, err = resolver.LoadBytes(file, nil, alone...)
	}
	if err != nil {
		return nil, err
	}
	c := cfg.Cursor()
	for _, name := range s.loads {
		err := c.Load(name)
		// The game's name for a file comes first; one typed as a path from here works too.
		if fromHere, pathErr := filepath.Abs(name); errors.Is(err, fs.ErrNotExist) && pathErr == nil && c.Load(fromHere) == nil {
			err = nil
		}
		if err != nil && (files == nil || !errors.Is(err, fs.ErrNotExist)) { // an old revision may not have it yet
			return nil, err
		}
	}
	for _, assignment := range s.sets {
		if err := set(c, assignment); err != nil {
			return nil, fmt.Errorf("--set %s: %w", ast.Quote(assignment), err)
		}
	}
	return c, nil
}

func set(c *resolver.Cursor, assignment string) error {
	name, value, found := strings.Cut(assignment, "=")
	name, appends := strings.CutSuffix(name, "+")
	section, key, dotted := cutKey(c, strings.TrimSpace(name))
	switch value = strings.TrimSpace(value); {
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

// open loads a FILE and reports its mistakes.
func (a *app) open(s *source, file string) (*resolver.Cursor, error) {
	a.progress.Stage("loading " + file)
	for _, dir := range s.dirs {
		if !isFolder(dir) {
			a.report(ast.Diagnostic{Severity: ast.Warning, Rule: resolver.RuleMissingInclude, Message: "there is no folder " + ast.Quote(dir) + ", which -I names"})
		}
	}
	c, err := s.load(file)
	if err != nil {
		return nil, err
	}
	a.progress.Stage("working on " + file)
	mistakes := slices.DeleteFunc(c.Config().Diagnostics(), func(d ast.Diagnostic) bool { return d.Severity == ast.Hint })
	a.report(mistakes...)
	return c, withinLimits(mistakes)
}

// errRefused ends a command with the status of an error in the config.
var errRefused = errors.New("the config is past a limit")

func withinLimits(mistakes []ast.Diagnostic) error {
	if slices.ContainsFunc(mistakes, resolver.PastLimit) {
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
