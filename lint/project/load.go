package project

import (
	"context"
	"maps"
	"path"
	"slices"
	"strings"
	"sync"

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

// maxGuesses bounds how often a file is loaded again with more folders.
const maxGuesses = 6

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
	var guessed, strayDirs []string
	for guesses := 0; ; guesses++ {
		dirs := slices.Clip(p.search)
		if len(guessed)+len(strayDirs) > 0 { // the entry's folder still comes before any guess
			dirs = slices.Concat(dirs, []string{path.Dir(entry.Path)}, guessed, strayDirs)
		}
		own := []resolver.Option{
			resolver.WithFS(p.resolverFS()), resolver.WithSearchDirs(dirs...),
			resolver.WithEncryptionKey(p.Settings.EncryptionKey),
		}
		if earlier != nil {
			own = append(own, resolver.WithEarlier(earlier.Cursor.Config()))
		}
		cursor, err := loadAll(ctx, entry.Path, g.Later, slices.Concat(options, own))
		if err != nil {
			return nil, err
		}
		l.Cursor, earlier = cursor, l
		if guesses == maxGuesses {
			return l, nil
		}
		more, moreStrays := l.guessDirs(cursor.Files())
		if len(more)+len(moreStrays) == 0 {
			return l, nil
		}
		guessed, strayDirs = append(guessed, more...), append(strayDirs, moreStrays...)
	}
}

func loadAll(ctx context.Context, entry string, later []string, options []resolver.Option) (*resolver.Cursor, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	config, err := resolver.Load(entry, options...)
	if err != nil {
		return nil, err
	}
	cursor := config.Cursor()
	for _, file := range later {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		if err := cursor.Load(file); err != nil {
			return nil, err
		}
	}
	return config.Snapshot(), nil
}

// With returns l with one more file on top. It takes time in proportion to that file, and leaves l as it is.
func (l *Loaded) With(ctx context.Context, file string) (*Loaded, error) {
	more, before := *l, len(l.Cursor.Files())
	var dirs []string
	for guesses := 0; ; guesses++ {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		cursor := l.Cursor.Snapshot()
		for _, dir := range dirs {
			addSearchDir(cursor, pathname.Relative(path.Dir(l.Entry.Path), dir))
		}
		if err := cursor.Load(file); err != nil {
			return nil, err
		}
		more.Cursor = cursor.Snapshot() // one that has not been written to can be shared
		if guesses == maxGuesses {
			return &more, nil
		}
		files := cursor.Files()
		guessed, strayDirs := more.guessDirs(files[min(before, len(files)):])
		if len(guessed)+len(strayDirs) == 0 {
			return &more, nil
		}
		dirs = slices.Concat(dirs, guessed, strayDirs)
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

// guessDirs returns folders in which the missing ones among files would be found, and notes the strays.
func (l *Loaded) guessDirs(files []*resolver.File) (dirs, strayDirs []string) {
	var strays map[string]string
	for _, f := range files {
		if f.Source != nil || f.Skipped {
			continue
		}
		dir, stray := l.dirFor(f.Name)
		switch {
		case dir == "" || slices.Contains(f.Searched, dir):
		case stray == "" && !slices.Contains(dirs, dir):
			dirs = append(dirs, dir)
		case stray != "":
			if strays == nil {
				strays = map[string]string{}
				maps.Copy(strays, l.Strays)
				l.Strays = strays
			}
			strays[f.Name] = stray
			if l.project.mode == forgiving && !slices.Contains(strayDirs, dir) {
				strayDirs = append(strayDirs, dir)
			}
		}
	}
	return dirs, strayDirs
}

// dirFor returns a folder from which an include would be found. If the game hardly searches it, stray is the file.
func (l *Loaded) dirFor(name string) (dir, stray string) {
	p, tail := l.project, pathname.Tail(name)
	files := pathname.NearestSorted(p.EndingIn(tail), l.Entry.Path)
	if len(files) == 0 || tail == "" || len(files[0]) <= len(tail) {
		return "", ""
	}
	// Each .. of the name needs a folder to leave. It need not exist, as bin often does not.
	below := strings.Repeat("/bin", strings.Count(path.Clean(strings.ReplaceAll(name, `\`, "/")), "../"))
	declared := slices.Concat(l.Cursor.Snapshot().Section("Resource").Value("Config").RawItems(), p.Code.Storages)
	for _, file := range files {
		base := file[:len(file)-len(tail)-1]
		if below != "" || p.Searches(base, l.Entry.Path, declared) || l.namedDirs()[base] {
			return base + below, ""
		}
	}
	return files[0][:len(files[0])-len(tail)-1], files[0]
}

func (p *Project) namedDirs(g *Game) map[string]bool {
	dirs := map[string]bool{}
	for _, file := range slices.Concat(g.Later, g.Alternatives) {
		if p.Code.Mentions(path.Base(file)) {
			dirs[path.Dir(file)] = true
		}
	}
	return dirs
}

// Searches reports whether a game may look for files in dir: it could run there, or dir ends like one of the folders
// that it declares.
func (p *Project) Searches(dir, entry string, declared []string) bool {
	couldRunThere := pathname.Contains(dir, entry) || path.Base(dir) == "bin" && pathname.Contains(path.Dir(dir), entry)
	if couldRunThere || slices.Contains(p.search, dir) {
		return true
	}
	return slices.ContainsFunc(declared, func(folder string) bool {
		tail := pathname.Tail(folder)
		return tail != "" && strings.HasSuffix(strings.ToLower(dir), "/"+strings.ToLower(tail))
	})
}
