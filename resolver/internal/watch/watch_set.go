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

// A watchSet is the folders to watch, and the paths in them whose changes matter.
// It holds each under its real name, with links resolved, since events come under one name only.
type watchSet struct {
	events *fsnotify.Watcher
	// paths has the config's files and each step on the way to them. What is missing has a nil value.
	paths map[string]fs.FileInfo
	// folders has each folder to watch. The value is true if the watch is required, as for the one nearest to a file.
	folders map[string]bool
	// watched has each required folder as it was when its watch started.
	watched map[string]fs.FileInfo
}

func newWatchSet(files []string) (*watchSet, error) {
	s := &watchSet{paths: map[string]fs.FileInfo{}, folders: map[string]bool{}}
	seen := map[string]bool{}
	for _, file := range files {
		file, err := filepath.Abs(file)
		if err != nil {
			return nil, err
		}
		s.add(file, true, seen)
		if target, err := filepath.EvalSymlinks(file); err == nil {
			s.add(target, true, seen)
		}
	}
	for _, folder := range slices.Collect(maps.Keys(s.folders)) {
		s.addFoldersBetween(folder)
	}
	return s, nil
}

// addFoldersBetween adds the folders between one that holds files and a higher one that does, as they may
// be replaced too. Those above all files are left alone, because macOS opens each file in a watched folder.
func (s *watchSet) addFoldersBetween(folder string) {
	var between []string
	for above := filepath.Dir(folder); above != folder; folder, above = above, filepath.Dir(above) {
		between = append(between, above)
		if !s.folders[above] {
			continue
		}
		for _, folder := range between {
			s.addFolder(folder, false)
		}
	}
}

func (s *watchSet) addFolder(folder string, required bool) {
	s.folders[folder] = s.folders[folder] || required
}

// add records each step of a path, and where each link on it leads.
// For a file, it watches the nearest folder above it that exists.
func (s *watchSet) add(path string, isFile bool, seen map[string]bool) {
	for parent := filepath.Dir(path); parent != path; path, parent = parent, filepath.Dir(parent) {
		if !isFile && seen[path] {
			return
		}
		folder, exists := realFolder(parent)
		if !exists {
			continue
		}
		step := filepath.Join(folder, filepath.Base(path))
		_, known := s.paths[step]
		s.paths[step], _ = os.Stat(step)
		seen[path] = true
		if isFile {
			s.addFolder(folder, true)
		}
		if target, err := os.Readlink(step); err == nil && !known {
			if !filepath.IsAbs(target) {
				target = filepath.Join(folder, target)
			}
			s.addFolder(folder, false)
			s.add(filepath.Clean(target), isFile, seen)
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

func (s *watchSet) covers(other *watchSet) bool {
	return hasKeys(s.paths, other.paths) && hasKeys(s.folders, other.folders)
}

func hasKeys[V any](all, some map[string]V) bool {
	for key := range some {
		if _, found := all[key]; !found {
			return false
		}
	}
	return true
}

func (s *watchSet) start(changed chan<- struct{}) (err error) {
	s.events, err = fsnotify.NewWatcher()
	if err != nil {
		return err
	}
	go s.listen(changed) // fsnotify can hold the lock that Add needs until an error is taken
	s.watched = map[string]fs.FileInfo{}
	// Parents go first, so that they tell of a folder that is replaced meanwhile.
	for _, folder := range slices.Sorted(maps.Keys(s.folders)) {
		isRequired := s.folders[folder]
		if info, err := os.Stat(folder); err == nil && isRequired {
			s.watched[folder] = info
		}
		if err := s.events.Add(folder); err != nil && isRequired && !errors.Is(err, fs.ErrNotExist) {
			return fmt.Errorf("cannot watch %s: %w", folder, err)
		}
	}
	return nil
}

// hasReplacedFolder reports whether the path of a watched folder now leads elsewhere, or nowhere.
func (s *watchSet) hasReplacedFolder() bool {
	for folder, before := range s.watched {
		if now, err := os.Stat(folder); err != nil || !os.SameFile(before, now) {
			return true
		}
	}
	return false
}

func (s *watchSet) stop() {
	if s.events != nil {
		s.events.Close()
	}
}

// listen passes on each relevant event. An error counts as a change: it means that events have
// overflowed, or that a folder was renamed as its watch started, and a new watch mends both.
func (s *watchSet) listen(changed chan<- struct{}) {
	for {
		select {
		case event, open := <-s.events.Events:
			if !open {
				return
			}
			if !s.isRelevant(event) {
				continue
			}
		case _, open := <-s.events.Errors:
			if !open {
				return
			}
		}
		notify(changed)
	}
}

// notify signals a change, unless a signal is already waiting.
func notify(changed chan<- struct{}) {
	select {
	case changed <- struct{}{}:
	default:
	}
}

func (s *watchSet) isRelevant(event fsnotify.Event) bool {
	before, found := s.paths[filepath.Clean(event.Name)]
	switch {
	case !found || before == nil || event.Has(fsnotify.Create|fsnotify.Remove|fsnotify.Rename):
		return found
	case event.Has(fsnotify.Write):
		return !before.IsDir() // some systems send that for any file in the folder
	}
	// File indexers cause many Chmod events. But those are also the only sign of new permissions,
	// and on macOS of a truncation.
	now, err := os.Stat(event.Name)
	return err != nil || now.Mode() != before.Mode() || !now.IsDir() && now.Size() != before.Size()
}
