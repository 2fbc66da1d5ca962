package project

import (
	"maps"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/cfgtool/cfgtool/internal/pathname"
	"github.com/cfgtool/cfgtool/resolver"
)

// guessedDirs are search folders in which missing includes would be found.
type guessedDirs struct {
	likely []string // the game may well search these
	stray  []string // the game does not search these
}

// maxStrayDirs bounds the folders that are searched only for strays, since each include is looked for in all of them.
// A stray in a further folder is still reported, but it is not loaded.
const maxStrayDirs = 64

// add reports whether any of the folders was added.
func (g *guessedDirs) add(more guessedDirs) bool {
	newStray := more.stray[:min(len(more.stray), maxStrayDirs-len(g.stray))]
	g.stray = append(g.stray, newStray...)
	g.likely = append(g.likely, more.likely...)
	return len(more.likely)+len(newStray) > 0
}

func (g *guessedDirs) isEmpty() bool { return len(g.likely)+len(g.stray) == 0 }

// guessDirs returns folders in which the missing ones among files would be found, and adds to l.Strays.
func (l *Loaded) guessDirs(files []*resolver.File) (guessed guessedDirs) {
	declared := sync.OnceValue(l.declaredDirs)
	strays := map[string]string{}
	for _, f := range files {
		if f.Source != nil || f.Skipped {
			continue
		}
		dir, strayFile := l.dirFor(f.Name, declared)
		switch {
		case dir == "" || slices.Contains(f.Searched, dir):
		case strayFile == "":
			guessed.likely = appendIfNew(guessed.likely, dir)
		default:
			strays[f.Name] = strayFile
			if l.project.mode == lenient && len(guessed.stray) < maxStrayDirs {
				guessed.stray = appendIfNew(guessed.stray, dir)
			}
		}
	}
	if len(strays) > 0 {
		all := make(map[string]string, len(l.Strays)+len(strays)) // the old map may be shared with a base
		maps.Copy(all, l.Strays)
		maps.Copy(all, strays)
		l.Strays = all
	}
	return guessed
}

func appendIfNew(dirs []string, dir string) []string {
	if slices.Contains(dirs, dir) {
		return dirs
	}
	return append(dirs, dir)
}

// declaredDirs returns the folders for config files that the game's config and code name.
func (l *Loaded) declaredDirs() []string {
	inConfig := l.Cursor.Snapshot().Section("Resource").Value("Config").RawItems()
	return slices.Concat(inConfig, l.project.Code.Storages)
}

// dirFor returns a folder from which an include would be found, or "".
// If the game is unlikely to search that folder, it also returns the file.
func (l *Loaded) dirFor(name string, declared func() []string) (dir, strayFile string) {
	p := l.project
	tail := pathname.Tail(name)
	files := pathname.NearestSorted(p.EndingIn(tail), l.Entry.Path)
	if len(files) == 0 || tail == "" || len(files[0]) <= len(tail) {
		return "", ""
	}
	baseOf := func(file string) string { return file[:len(file)-len(tail)-len("/")] }
	// Each .. of the name needs a folder to leave. That folder need not exist, as bin often does not.
	levelsUp := strings.Count(path.Clean(withSlashes(name)), "../")
	if levelsUp > 0 {
		return baseOf(files[0]) + strings.Repeat("/bin", levelsUp), ""
	}
	for _, file := range files {
		base := baseOf(file)
		if p.Searches(base, l.Entry.Path, declared()) || l.namedDirs()[base] {
			return base, ""
		}
	}
	return baseOf(files[0]), files[0]
}

// namedDirs returns the folders of the files that a game's code loads by a bare name.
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
	isBinFolder := path.Base(dir) == "bin" && pathname.Contains(path.Dir(dir), entry)
	couldRunThere := pathname.Contains(dir, entry) || isBinFolder
	if couldRunThere || slices.Contains(p.searchDirs, dir) {
		return true
	}
	return slices.ContainsFunc(declared, func(folder string) bool {
		tail := pathname.Tail(folder)
		return tail != "" && strings.HasSuffix(strings.ToLower(dir), "/"+strings.ToLower(tail))
	})
}
