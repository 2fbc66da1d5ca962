package cli

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"
	"testing/fstest"

	"github.com/spf13/cobra"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/lint"
	"github.com/cfgtool/cfgtool/lint/project"
	"github.com/cfgtool/cfgtool/resolver"
)

// A loader loads the FILE of a command line as the flags say.
//
// Its methods take the files to read from. Those are nil for the disk, and otherwise the files of a git revision.
type loader struct {
	searchDirs    []string // -I
	loads         []string // --load
	sets          []string // --set
	system        []string // --system
	encryptionKey string
	seed          uint64

	// confined keeps includes to the files that lint may read.
	confined bool
	// withheld, if it is not nil, reports whether a file must not be read.
	withheld func(file string) bool
}

func addLoadFlags(cmd *cobra.Command) *loader {
	l := &loader{}
	flags := cmd.Flags()
	addSearchFlag(cmd, &l.searchDirs)
	flags.StringArrayVar(&l.loads, "load", nil, "load `FILE` afterwards, as the game's code does")
	flags.StringArrayVar(&l.sets, "set", nil, "apply `Section.Key=Value` last")
	flags.StringArrayVar(&l.system, "system", nil,
		"set `Key=Value` in [System], such as Platform=windows or Build=debug")
	flags.StringVar(&l.encryptionKey, "encryption-key", "", "the game's own `KEY` for encrypted files")
	flags.Uint64Var(&l.seed, "seed", 0, "make random draws repeat, by `N`")
	// The real default is set after the flag has noted its own, so that the help shows none.
	l.seed = rand.Uint64()
	return l
}

func addSearchFlag(cmd *cobra.Command, dirs *[]string) {
	const usage = "look for files in `DIR`, before the entry file's folder"
	cmd.Flags().StringArrayVarP(dirs, "include-dir", "I", nil, usage)
	cobra.CheckErr(cmd.MarkFlagDirname("include-dir"))
}

// picksOneVariant reports whether the flags ask for one way to load the game, out of its platforms, builds and levels.
func (l *loader) picksOneVariant() bool {
	return len(l.loads) > 0 || len(l.sets) > 0 || len(l.system) > 0
}

// systemValues returns the keys and values of the --system flags.
func (l *loader) systemValues() (map[string]string, error) {
	values := map[string]string{}
	for _, pair := range l.system {
		key, value, found := strings.Cut(pair, "=")
		if !found || key == "" {
			return nil, fmt.Errorf("--system %s: write Key=Value, such as Platform=windows", ast.Quote(pair))
		}
		values[key] = value
	}
	return values, nil
}

func (l *loader) resolverOptions() ([]resolver.Option, error) {
	system, err := l.systemValues()
	if err != nil {
		return nil, err
	}
	options := []resolver.Option{resolver.WithEncryptionKey(l.encryptionKey), resolver.WithSeed(l.seed)}
	for _, key := range slices.Sorted(maps.Keys(system)) {
		options = append(options, resolver.WithSystem(key, system[key]))
	}
	return options, nil
}

func (l *loader) projectOptions(files fs.FS) project.Options {
	return project.Options{
		Search:        l.searchDirs,
		EncryptionKey: l.encryptionKey,
		Load:          l.loads,
		FS:            files,
		Withheld:      l.withheld,
	}
}

// read loads a FILE, and says nothing of its mistakes. All commands load through it.
func (l *loader) read(ctx context.Context, files fs.FS, file string) (*input, error) {
	options, err := l.resolverOptions()
	if err != nil {
		return nil, err
	}
	in := l.newInput(ctx, files, file)
	var config *resolver.Config
	if in.isFolder {
		config, err = loadFolder(ctx, in, options)
	} else {
		config, err = l.loadFile(files, file, options)
	}
	atRevision := files != nil
	isAbsent := errors.Is(err, fs.ErrNotExist) || errors.Is(err, lint.ErrNoFiles)
	if atRevision && isAbsent {
		// The game is newer than the revision, so it has no values there.
		options = append(options, resolver.WithFS(fstest.MapFS{}))
		config, err = resolver.LoadBytes(file, nil, options...)
	}
	if err != nil {
		return nil, err
	}
	in.cursor = config.Cursor()
	if err := l.applyLoads(in.cursor, atRevision); err != nil {
		return nil, err
	}
	return in, l.applySets(in.cursor)
}

func (l *loader) loadFile(files fs.FS, file string, options []resolver.Option) (*resolver.Config, error) {
	options = append(slices.Clip(options), resolver.WithSearchDirs(l.searchDirs...))
	if l.confined {
		allowed, err := project.Confine(l.projectOptions(files), file)
		if err != nil {
			return nil, err
		}
		options = append(options, resolver.WithFS(allowed))
	}
	return resolver.Load(file, options...)
}

// loadFolder loads the entry that suits the platform and the build, and what the game always loads on top.
func loadFolder(ctx context.Context, in *input, options []resolver.Option) (*resolver.Config, error) {
	p, game, err := in.findGame()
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

// applyLoads carries out --load. At a revision, a file to load may not exist yet.
func (l *loader) applyLoads(c *resolver.Cursor, atRevision bool) error {
	for _, name := range l.loads {
		err := loadLayer(c, name)
		isNewer := atRevision && errors.Is(err, fs.ErrNotExist)
		if err != nil && !isNewer {
			return err
		}
	}
	return nil
}

// loadLayer takes a name as the game would. If that finds no file, it takes it as a path from the working folder.
func loadLayer(c *resolver.Cursor, name string) error {
	err := c.Load(name)
	if !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	path, pathErr := filepath.Abs(name)
	if pathErr == nil && c.Load(path) == nil {
		return nil
	}
	return err
}

// applySets carries out --set.
func (l *loader) applySets(c *resolver.Cursor) error {
	for _, arg := range l.sets {
		if err := applySet(c, arg); err != nil {
			return fmt.Errorf("--set %s: %w", ast.Quote(arg), err)
		}
	}
	return nil
}

func applySet(c *resolver.Cursor, arg string) error {
	set, err := parseAssignment(arg, declaredIn(c))
	if err != nil {
		return err
	}
	section := c.Section(set.section)
	if set.appends {
		return section.Append(set.key, set.value)
	}
	return section.Set(set.key, set.value)
}
