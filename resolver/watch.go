package resolver

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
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
//
// It does not see the renaming of a folder above all those that hold files of the config.
func (c *Config) Watch(ctx context.Context) error {
	locate := func(name string) string { return name }
	if onDisk, isOnDisk := c.files.(interface{ DiskPath(string) string }); isOnDisk {
		locate = onDisk.DiskPath
	} else if c.files != nil {
		return fmt.Errorf("only files on disk can be watched; call Reload: %w", errors.ErrUnsupported)
	}
	current, changed := &watch{}, make(chan struct{}, 1)
	defer func() { current.stop() }()
	quiet := time.NewTimer(settle)
	quiet.Stop()
	for due := false; ; {
		next, err := planWatch(c.dependencies(), locate)
		if err != nil {
			return err
		}
		// Each reload gets a new watch, since an old one stays with a folder that has been replaced.
		if due || !current.covers(next) {
			current.stop()
			if current = next; !due {
				quiet.Reset(settle) // a file may have changed before its folder was watched
			}
			if err := current.start(changed); err != nil {
				return err
			}
		}
		if due {
			c.Reload()
			due = false
			continue
		}
		for waiting := true; waiting; {
			select {
			case <-ctx.Done():
				return nil
			case <-changed:
				quiet.Reset(settle)
			case <-c.reloads.filesChanged:
				waiting = false
			case <-quiet.C:
				due, waiting = true, false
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
// It has everything under its real name, since events come under one name only.
type watch struct {
	events  *fsnotify.Watcher
	paths   map[string]fs.FileInfo // the files that matter and all on the way to them; nil for what is missing
	folders map[string]bool        // true for the nearest above a file, which it cannot do without
}

func planWatch(files []string, locate func(string) string) (*watch, error) {
	w, seen := &watch{paths: map[string]fs.FileInfo{}, folders: map[string]bool{}}, map[string]bool{}
	for _, file := range files {
		file, err := filepath.Abs(locate(file))
		if err != nil {
			return nil, err
		}
		w.add(file, true, seen)
		if target, err := filepath.EvalSymlinks(file); err == nil {
			w.add(target, true, seen)
		}
	}
	// A folder between two that hold files may be replaced too. Higher ones are left, as macOS opens each file in a watched folder.
	for _, folder := range slices.Collect(maps.Keys(w.folders)) {
		var between []string
		for above := filepath.Dir(folder); above != folder; folder, above = above, filepath.Dir(above) {
			if between = append(between, above); w.folders[above] {
				for _, folder := range between {
					w.addFolder(folder, false)
				}
			}
		}
	}
	return w, nil
}

func (w *watch) addFolder(folder string, needed bool) {
	w.folders[folder] = w.folders[folder] || needed
}

// add notes each step of a path, and where each link on it leads. For a file, it watches the nearest folder that exists.
func (w *watch) add(path string, isFile bool, seen map[string]bool) {
	for parent := filepath.Dir(path); parent != path && (isFile || !seen[path]); path, parent = parent, filepath.Dir(parent) {
		real, err := filepath.EvalSymlinks(parent)
		if info, statErr := os.Stat(real); err != nil || statErr != nil || !info.IsDir() {
			continue
		}
		step := filepath.Join(real, filepath.Base(path))
		_, known := w.paths[step]
		w.paths[step], _ = os.Stat(step)
		if seen[path] = true; isFile {
			w.addFolder(real, true)
		}
		if target, err := os.Readlink(step); err == nil && !known {
			if !filepath.IsAbs(target) {
				target = filepath.Join(real, target)
			}
			w.addFolder(real, false)
			w.add(filepath.Clean(target), isFile, seen)
		}
		isFile = false
	}
}

func (w *watch) covers(other *watch) bool {
	return hasKeys(w.paths, other.paths) && hasKeys(w.folders, other.folders)
}

func hasKeys[V any](all, some map[string]V) bool {
	for key := range some {
		if _, found := all[key]; !found {
			return false
		}
	}
	return true
}

func (w *watch) start(changed chan<- struct{}) (err error) {
	if w.events, err = fsnotify.NewWatcher(); err != nil {
		return err
	}
	go w.listen(changed) // fsnotify can hold the lock that Add needs until an error is taken
	// Parents go first, so that they tell of a folder that is replaced meanwhile.
	for _, folder := range slices.Sorted(maps.Keys(w.folders)) {
		if err := w.events.Add(folder); err != nil && w.folders[folder] && !errors.Is(err, fs.ErrNotExist) {
			return fmt.Errorf("cannot watch %s: %w", folder, err)
		}
	}
	return nil
}

func (w *watch) stop() {
	if w.events != nil {
		w.events.Close()
	}
}

// listen takes an error for a change. Events have overflowed, or a folder went as it was renamed, and a new watch mends both.
func (w *watch) listen(changed chan<- struct{}) {
	for {
		select {
		case event, open := <-w.events.Events:
			if !open {
				return
			} else if !w.matters(event) {
				continue
			}
		case _, open := <-w.events.Errors:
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

func (w *watch) matters(event fsnotify.Event) bool {
	before, found := w.paths[filepath.Clean(event.Name)]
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
