package project

import (
	"cmp"
	"context"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/internal/files"
	"github.com/cfgtool/cfgtool/internal/pathname"
	"github.com/cfgtool/cfgtool/resolver"
)

// Loaded is a game's config, put together in one way.
type Loaded struct {
	// Cursor is a snapshot. Take a snapshot of it to read from.
	Cursor *resolver.Cursor
	Entry  Entry
	// Strays are included files that exist, but in no folder that the game searches, by the name that includes them.
	Strays map[string]string
}

// Load loads one of a game's entries, and then its Later files. Files that earlier has compiled are not compiled again.
func (p *Project) Load(ctx context.Context, g *Game, entry Entry, earlier *Loaded, options ...resolver.Option) (*Loaded, error) {
	if earlier != nil {
		options = append(slices.Clip(options), resolver.WithEarlier(earlier.Cursor.Config()))
	}
	cfg, found, err := p.guess(entry.Path, g.Later, options...)
	if err != nil {
		return nil, err
	}
	return &Loaded{Cursor: cfg.Snapshot(), Entry: entry, Strays: found.Strays}, ctx.Err()
}

// With returns l with one more file on top.
func (l *Loaded) With(ctx context.Context, file string) (*Loaded, error) {
	more := *l
	more.Cursor = l.Cursor.Snapshot()
	return &more, cmp.Or(ctx.Err(), more.Cursor.Load(file))
}

type guesses struct {
	Entry  string
	Strays map[string]string

	later []string // loaded on top, in order
	dirs  []string // searched before the entry's folder
}

// maxGuesses bounds how often a config is loaded again with more folders.
const maxGuesses = 6

// guess loads an entry and files on top of it. The folder in which the game runs is not written down anywhere,
// so it tries those from which a missing include would be found. It loads strays too, so that each is one mistake.
func (p *Project) guess(entry string, later []string, options ...resolver.Option) (*resolver.Config, guesses, error) {
	l := guesses{Entry: entry, later: later, dirs: slices.Clip(p.search), Strays: map[string]string{}}
	var strayDirs []string
	for guesses := 0; ; guesses++ {
		dirs := slices.Concat(l.dirs, strayDirs)
		cfg, err := p.loadFrom(decodedFiles{p}, entry, later, dirs, options)
		if err != nil {
			return nil, l, err
		}
		found := false
		for _, f := range cfg.Files() {
			if f.Source != nil || f.Skipped || guesses == maxGuesses {
				continue
			}
			dir, file := p.folderFor(f, l, cfg)
			if dir == "" || slices.Contains(dirs, dir) {
				continue
			}
			if found = true; len(l.dirs) == len(p.search) {
				l.dirs = append(l.dirs, path.Dir(entry)) // so that it still comes before any guess
			}
			if file == "" {
				l.dirs = append(l.dirs, dir)
			} else {
				l.Strays[f.Name], strayDirs = file, append(strayDirs, dir)
			}
		}
		if !found {
			return cfg, l, nil
		}
	}
}

// folderFor returns a folder from which a missing include would be found. If the game is unlikely to search it, stray is the file.
func (p *Project) folderFor(f *resolver.File, l guesses, cfg *resolver.Config) (dir, stray string) {
	tail := pathname.Tail(f.Name)
	files := pathname.Nearest(p.EndingIn(tail), l.Entry)
	if len(files) == 0 || tail == "" || len(files[0]) <= len(tail) {
		return "", ""
	}
	// Each .. of the name needs a folder to leave. It need not exist, as bin often does not.
	ups := strings.Repeat("/bin", strings.Count(path.Clean(strings.ReplaceAll(f.Name, `\`, "/")), "../"))
	declared := append(cfg.Cursor().Section("Resource").Value("Config").RawItems(), p.Code.Storages...)
	for _, file := range files {
		if base := file[:len(file)-len(tail)-1]; ups != "" || p.Searches(base, l.Entry, declared) || p.holdsLater(base, l) {
			return base + ups, ""
		}
	}
	return files[0][:len(files[0])-len(tail)-1], files[0]
}

// holdsLater reports whether dir has a file that is loaded later by a name without a folder, which shows that the game searches it.
func (p *Project) holdsLater(dir string, l guesses) bool {
	return slices.ContainsFunc(l.later, func(name string) bool { return path.Dir(name) == dir && p.Code.Mentions(path.Base(name)) })
}

// Searches reports whether a game may look for files in dir: it could run there, or dir ends like one of the folders that it declares.
func (p *Project) Searches(dir, entry string, declared []string) bool {
	if pathname.Contains(dir, entry) || path.Base(dir) == "bin" && pathname.Contains(path.Dir(dir), entry) || slices.Contains(p.search, dir) {
		return true
	}
	return slices.ContainsFunc(declared, func(folder string) bool {
		tail := pathname.Tail(folder)
		return tail != "" && strings.HasSuffix(strings.ToLower(dir), "/"+strings.ToLower(tail))
	})
}

// later returns what is loaded on top of a game's entry: what the settings list, in their order, or else what its code names.
func (p *Project) later(g *Game) (names []string) {
	for _, name := range p.Settings.load {
		names = append(names, cmp.Or(p.likelyFile(name, g.Entries[0].Path), name))
	}
	if names != nil {
		return names
	}
	// Files that the code names outright, in its order. Those behind a format, as levels are, stand in for each other.
	names = slices.DeleteFunc(slices.Clone(g.loaded), func(name string) bool { return p.Code.order(parts(p.Root, name)) == 0 })
	slices.SortStableFunc(names, func(a, b string) int { return p.Code.order(parts(p.Root, a)) - p.Code.order(parts(p.Root, b)) })
	return names
}

// LoadAsGame loads a game's entry, and then the files that the settings or its code name. It finds only what orx would on this system.
// If files is not nil, it stands for the disk, as at an earlier time, and a later file that it lacks is left out.
func (p *Project) LoadAsGame(g *Game, files fs.FS, options ...resolver.Option) (*resolver.Config, error) {
	_, found, err := p.guess(g.Entries[0].Path, p.later(g), options...)
	if err != nil {
		return nil, err
	}
	if files == nil {
		return p.loadFrom(exactDisk{p.disk}, found.Entry, found.later, found.dirs, options)
	}
	later := slices.DeleteFunc(found.later, func(name string) bool {
		_, err := fs.Stat(files, name)
		return err != nil
	})
	return p.loadFrom(files, found.Entry, later, found.dirs, options)
}

func (p *Project) loadFrom(files fs.FS, entry string, later, dirs []string, options []resolver.Option) (*resolver.Config, error) {
	own := []resolver.Option{resolver.WithFS(files), resolver.WithSearchDirs(dirs...), resolver.WithEncryptionKey(p.Settings.EncryptionKey)}
	cfg, err := resolver.Load(entry, slices.Concat(options, own)...)
	for _, name := range later {
		if err == nil {
			err = cfg.Cursor().Load(name)
		}
	}
	return cfg, err
}

// decodedFiles serves the resolver the sources that the project has already decoded.
type decodedFiles struct{ *Project }

type decodedFile struct {
	fs.File
	source *ast.Source
}

func (f decodedFile) Source() *ast.Source { return f.source }

func (d decodedFiles) Open(name string) (fs.File, error) {
	if source := d.Source(d.Spelling(name)); source != nil && source.Text != "" {
		return decodedFile{files.InMemory(nil), source}, nil
	}
	return anyCaseDisk{d.disk}.Open(name)
}
