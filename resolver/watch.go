package resolver

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/fsnotify/fsnotify"
)

// settle is how long files must be quiet before a reload, as an editor saves in several steps.
const settle = 60 * time.Millisecond

// Watch calls [Config.Reload] whenever a loaded file changes, or an include that was missing appears,
// until ctx ends. It then returns nil. It needs files on disk, so it fails with [WithFS],
// unless that has a method DiskPath(name string) string.
func (c *Config) Watch(ctx context.Context) error {
	w := watch{locate: func(name string) string { return name }}
	if onDisk, isOnDisk := c.files.(interface{ DiskPath(string) string }); isOnDisk {
		w.locate = onDisk.DiskPath
	} else if c.files != nil {
		return fmt.Errorf("only files on disk can be watched; call Reload: %w", errors.ErrUnsupported)
	}
	events, err := fsnotify.NewWatcher()
	if err != nil {
		return err
	}
	defer events.Close()
	w.events = events
	quiet := time.NewTimer(settle)
	quiet.Stop()
	for {
		// A file may have changed before its folder was watched.
		if grew, err := w.follow(c.dependencies()); err != nil {
			return err
		} else if grew {
			quiet.Reset(settle)
		}
		for waiting := true; waiting; {
			select {
			case <-ctx.Done():
				return nil
			case event := <-events.Events:
				if w.paths[event.Name] && event.Op != fsnotify.Chmod {
					quiet.Reset(settle)
				}
			case err := <-events.Errors:
				if !errors.Is(err, fsnotify.ErrEventOverflow) {
					return err
				}
				quiet.Reset(settle)
			case <-c.reloads.filesChanged:
				waiting = false
			case <-quiet.C:
				c.Reload()
				waiting = false
			}
		}
	}
}

// dependencies returns each path at which a change would change the config.
func (c *Config) dependencies() (paths []string) {
	c.reloads.mu.Lock()
	defer c.reloads.mu.Unlock()
	for _, f := range slices.Concat(c.current.Load().setting.files, c.reloads.rejected) {
		if f.Source != nil {
			paths = append(paths, f.Source.Name)
		}
		for _, dir := range f.Searched { // a new file in an earlier folder would win
			if !f.Skipped {
				paths = append(paths, within(dir, f.Name))
			}
		}
	}
	return paths
}

// A watch is on folders, because one on a file ends when an editor saves by renaming.
type watch struct {
	events *fsnotify.Watcher
	locate func(name string) string
	paths  map[string]bool // the files that matter, and the folders above them
}

func (w *watch) follow(files []string) (grew bool, err error) {
	before, watched := w.paths, w.events.WatchList()
	w.paths = map[string]bool{}
	folders := map[string]bool{}
	for _, file := range files {
		file, err := filepath.Abs(w.locate(file))
		if err != nil {
			return false, err
		}
		w.add(file, folders)
		if target, err := filepath.EvalSymlinks(file); err == nil {
			w.add(target, folders)
		}
	}
	for _, folder := range watched {
		if !folders[folder] {
			_ = w.events.Remove(folder) // it fails only if the folder is gone, and the watch with it
		}
		delete(folders, folder)
	}
	for folder := range folders {
		if err := w.events.Add(folder); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return false, fmt.Errorf("cannot watch %s: %w", folder, err)
		}
	}
	for path := range w.paths {
		grew = grew || !before[path]
	}
	return grew || len(folders) > 0, nil
}

// add notes the nearest folder above path that exists, under its real name, since events come under one name only.
func (w *watch) add(path string, folders map[string]bool) {
	for parent := filepath.Dir(path); parent != path; path, parent = parent, filepath.Dir(parent) {
		real, err := filepath.EvalSymlinks(parent)
		if info, statErr := os.Stat(real); err == nil && statErr == nil && info.IsDir() {
			folders[real], w.paths[real], w.paths[filepath.Join(real, filepath.Base(path))] = true, true, true
			return
		}
	}
}
