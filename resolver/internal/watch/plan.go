//go:build !wasm

package watch

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/fsnotify/fsnotify"
)

// A plan is the folders to watch, and the paths in them that matter.
// It has everything under its real name, since events come under one name only.
type plan struct {
	events  *fsnotify.Watcher
	paths   map[string]fs.FileInfo // the files that matter and all on the way to them; nil for what is missing
	folders map[string]bool        // true for the nearest above a file, which it cannot do without
}

func newPlan(files []string) (*plan, error) {
	p := &plan{paths: map[string]fs.FileInfo{}, folders: map[string]bool{}}
	seen := map[string]bool{}
	for _, file := range files {
		file, err := filepath.Abs(file)
		if err != nil {
			return nil, err
		}
		p.add(file, true, seen)
		if target, err := filepath.EvalSymlinks(file); err == nil {
			p.add(target, true, seen)
		}
	}
	for _, folder := range slices.Collect(maps.Keys(p.folders)) {
		p.addFoldersBetween(folder)
	}
	return p, nil
}

// addFoldersBetween adds the folders between one that holds files and a higher one that does, as they may
// be replaced too. Those above all files are left alone, because macOS opens each file in a watched folder.
func (p *plan) addFoldersBetween(folder string) {
	var between []string
	for above := filepath.Dir(folder); above != folder; folder, above = above, filepath.Dir(above) {
		between = append(between, above)
		if !p.folders[above] {
			continue
		}
		for _, folder := range between {
			p.addFolder(folder, false)
		}
	}
}

func (p *plan) addFolder(folder string, needed bool) {
	p.folders[folder] = p.folders[folder] || needed
}

// add notes each step of a path, and where each link on it leads. For a file, it watches the nearest folder that exists.
func (p *plan) add(path string, isFile bool, seen map[string]bool) {
	for parent := filepath.Dir(path); parent != path; path, parent = parent, filepath.Dir(parent) {
		if !isFile && seen[path] {
			return
		}
		folder, exists := realFolder(parent)
		if !exists {
			continue
		}
		step := filepath.Join(folder, filepath.Base(path))
		_, known := p.paths[step]
		p.paths[step], _ = os.Stat(step)
		seen[path] = true
		if isFile {
			p.addFolder(folder, true)
		}
		if target, err := os.Readlink(step); err == nil && !known {
			if !filepath.IsAbs(target) {
				target = filepath.Join(folder, target)
			}
			p.addFolder(folder, false)
			p.add(filepath.Clean(target), isFile, seen)
		}
		isFile = false
	}
}

func realFolder(path string) (folder string, exists bool) {
	folder, err := filepath.EvalSymlinks(path)
	if err != nil {
		return "", false
	}
	info, err := os.Stat(folder)
	return folder, err == nil && info.IsDir()
}

func (p *plan) covers(other *plan) bool {
	return hasKeys(p.paths, other.paths) && hasKeys(p.folders, other.folders)
}

func hasKeys[V any](all, some map[string]V) bool {
	for key := range some {
		if _, found := all[key]; !found {
			return false
		}
	}
	return true
}

func (p *plan) start(changed chan<- struct{}) (err error) {
	p.events, err = fsnotify.NewWatcher()
	if err != nil {
		return err
	}
	go p.listen(changed) // fsnotify can hold the lock that Add needs until an error is taken
	// Parents go first, so that they tell of a folder that is replaced meanwhile.
	for _, folder := range slices.Sorted(maps.Keys(p.folders)) {
		if err := p.events.Add(folder); err != nil && p.folders[folder] && !errors.Is(err, fs.ErrNotExist) {
			return fmt.Errorf("cannot watch %s: %w", folder, err)
		}
	}
	return nil
}

func (p *plan) stop() {
	if p.events != nil {
		p.events.Close()
	}
}

// listen takes an error for a change: events have overflowed, or a folder
// went as it was renamed, and a new watch mends both.
func (p *plan) listen(changed chan<- struct{}) {
	for {
		select {
		case event, open := <-p.events.Events:
			if !open {
				return
			} else if !p.matters(event) {
				continue
			}
		case _, open := <-p.events.Errors:
			if !open {
				return
			}
		}
		select {
		case changed <- struct{}{}:
		default:
		}
	}
}

func (p *plan) matters(event fsnotify.Event) bool {
	before, found := p.paths[filepath.Clean(event.Name)]
	switch {
	case !found || before == nil || event.Has(fsnotify.Create|fsnotify.Remove|fsnotify.Rename):
		return found
	case event.Has(fsnotify.Write):
		return !before.IsDir() // some systems send that for any file in the folder
	}
	// Indexers cause many a Chmod, but it is also all that tells of new permissions, and on macOS of a truncation.
	now, err := os.Stat(event.Name)
	return err != nil || now.Mode() != before.Mode() || !now.IsDir() && now.Size() != before.Size()
}
