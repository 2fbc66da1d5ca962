package project

import (
	"context"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/internal/pathname"
	"github.com/cfgtool/cfgtool/resolver"
)

// Loaded is a game's config, put together in one way. It never changes.
type Loaded struct {
	// Cursor is a snapshot that all users share. Each reads through a Cursor.Snapshot() of its own.
	Cursor *resolver.Cursor
	Entry  Entry
	// Strays are included files that exist, but in no folder that the game searches, by the name that includes them.
	// They are loaded all the same, so that each is one mistake and not one for each of its sections.
	Strays map[string]string

	project *Project
	// namedDirs are the folders of the files that the code loads by a bare name, which shows that it searches them.
	namedDirs func() map[string]bool
}

// maxRetries bounds how often a file is loaded again with more search folders.
const maxRetries = 6

// Load loads an entry of a game, and then its Later files. It does not compile again what earlier, which may be nil,
// has loaded.
//
// The folder in which a game runs is not written down anywhere, so Load tries those from which a missing include
// would be found. It opens a file in any letter case.
func (p *Project) Load(
	ctx context.Context, g *Game, entry Entry, earlier *Loaded, options ...resolver.Option,
) (*Loaded, error) {
	l := &Loaded{Entry: entry, project: p}
	l.namedDirs = sync.OnceValue(func() map[string]bool { return p.namedDirs(g) })
	var guessed guessedDirs
	for retries := 0; ; retries++ {
		all := slices.Concat(options, p.loadOptions(entry, guessed, earlier))
		cursor, err := p.loadAll(ctx, entry.Path, g.Later, all)
		if err != nil {
			return nil, err
		}
		l.Cursor = cursor
		if retries == maxRetries || !guessed.add(l.guessDirs(cursor.Files())) {
			return l, nil
		}
		earlier = l
	}
}

func (p *Project) loadOptions(entry Entry, guessed guessedDirs, earlier *Loaded) []resolver.Option {
	dirs := slices.Clip(p.searchDirs)
	if !guessed.isEmpty() { // the entry's folder still comes before any guess
		dirs = slices.Concat(dirs, []string{path.Dir(entry.Path)}, guessed.likely, guessed.stray)
	}
	options := []resolver.Option{
		resolver.WithFS(p.resolverFS()),
		resolver.WithSearchDirs(dirs...),
		resolver.WithEncryptionKey(p.Settings.EncryptionKey),
	}
	if earlier != nil {
		options = append(options, resolver.WithEarlier(earlier.Cursor.Config()))
	}
	return options
}

func (p *Project) loadAll(
	ctx context.Context, entry string, later []string, options []resolver.Option,
) (*resolver.Cursor, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	config, err := resolver.Load(entry, options...)
	if err != nil {
		return nil, p.loadError(entry, err)
	}
	cursor := config.Cursor()
	for _, file := range later {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		if err := cursor.Load(file); err != nil {
			return nil, p.loadError(file, err)
		}
	}
	return config.Snapshot(), nil
}

// loadError adds a file's name to the resolver's error about a limit, since the user may not have named that file.
func (p *Project) loadError(file string, err error) error {
	if errors.Is(err, resolver.ErrLimit) && ast.Diagnose(err).Source == nil {
		return fmt.Errorf("%s: %w", p.Display(file), err)
	}
	return err
}

// With returns l with one more file on top. It takes time in proportion to that file, and leaves l as it is.
func (l *Loaded) With(ctx context.Context, file string) (*Loaded, error) {
	extended := *l
	baseFiles := len(l.Cursor.Files())
	var guessed guessedDirs
	for retries := 0; ; retries++ {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		cursor := l.Cursor.Snapshot()
		for _, dir := range slices.Concat(guessed.likely, guessed.stray) {
			addSearchDir(cursor, pathname.Relative(path.Dir(l.Entry.Path), dir))
		}
		if err := cursor.Load(file); err != nil {
			return nil, l.project.loadError(file, err)
		}
		extended.Cursor = cursor.Snapshot() // only a cursor that has not been written to can be shared
		if retries == maxRetries {
			return &extended, nil
		}
		files := cursor.Files()
		ownFiles := files[min(baseFiles, len(files)):]
		if !guessed.add(extended.guessDirs(ownFiles)) {
			return &extended, nil
		}
	}
}

// addSearchDir adds a folder, by its path from the entry's, as a game would while it runs. A command has no way to
// write a <, so a file in such a folder stays missing, and is reported so.
func addSearchDir(cursor *resolver.Cursor, dir string) {
	if !strings.Contains(dir, "<") {
		escaped := strings.NewReplacer(`"`, `""`, "&", "&&").Replace(dir)
		_, _ = cursor.Eval(`Resource.AddStorage Config "` + escaped + `"`)
	}
}
