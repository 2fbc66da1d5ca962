package lsp

import (
	"bytes"
	"context"
	"os"
	"path"
	"path/filepath"
	"slices"
	"time"

	"github.com/fsnotify/fsnotify"

	"github.com/cfgtool/cfgtool/lint/project"
	"github.com/cfgtool/cfgtool/refactor"
)

// The server works on a snapshot of the disk. Edits that are planned on a stale one would land at old offsets.

// freshWorkspace opens a project again, with the open documents, to plan edits to several files. So it has
// new files too, and does not count on a watch, whose news may still be on its way.
func (s *server) freshWorkspace(ctx context.Context, root string) (*refactor.Workspace, error) {
	options := project.Options{Dir: s.dir, Unsaved: map[string][]byte{}}
	for _, d := range s.documents {
		if d.uri.IsFile() {
			options.Unsaved[d.path] = []byte(d.source.Text)
		}
	}
	return refactor.Open(ctx, root, options)
}

// lookAtDisk makes the next answer come from the disk as it is now, if a config file that is not open has changed.
func (s *server) lookAtDisk() {
	for _, a := range s.analyses(forever) {
		for _, game := range a.model.Games {
			for _, f := range game.Files {
				if s.documents[f.Path] != nil {
					continue
				}
				if data, err := os.ReadFile(f.Path); err != nil || !bytes.Equal(data, f.Encode(f.Text)) {
					s.diskChanged()
					return
				}
			}
		}
	}
}

const (
	// settle is how long the disk must be quiet before a new look, since a checkout writes many files.
	settle = 100 * time.Millisecond
	// followEvery is how often the watch catches up with the projects that have been opened.
	followEvery = 250 * time.Millisecond
	// mostWatched bounds the folders of one project, because the system has a limit for each user.
	mostWatched = 2000
)

// watchDisk takes a new look whenever files change, for an editor that does not tell of that. It ends with ctx.
func (c *checker) watchDisk(ctx context.Context) {
	watcher, err := fsnotify.NewWatcher()
	if err != nil {
		return // a save and a rename still bring a new look
	}
	defer watcher.Close()
	follow, quiet := time.NewTicker(followEvery), time.NewTimer(settle)
	defer follow.Stop()
	quiet.Stop()
	var followed []*analysis
	for {
		select {
		case <-ctx.Done():
			return
		case <-follow.C:
			c.mu.Lock()
			latest := c.latest
			c.mu.Unlock()
			// An edit keeps the project's code and its list of files.
			if slices.EqualFunc(latest, followed, func(a, b *analysis) bool { return a.project.Code == b.project.Code }) {
				continue
			}
			followed = latest
			if addFolders(watcher, latest) { // a file may have changed before its folder was watched
				quiet.Reset(settle)
			}
		case event := <-watcher.Events:
			if event.Has(fsnotify.Create) {
				watchIfFolder(watcher, event.Name, followed)
			}
			if event.Op != fsnotify.Chmod && matters(filepath.ToSlash(event.Name), followed) {
				quiet.Reset(settle)
			}
		case <-watcher.Errors: // events were lost
			quiet.Reset(settle)
		case <-quiet.C:
			c.diskChanged()
		}
	}
}

// matters reports whether a file is one that a project sees. A build writes many that git ignores.
func matters(file string, analyses []*analysis) bool {
	return path.Base(file) != ".git" && slices.ContainsFunc(analyses, func(a *analysis) bool {
		return !a.project.Hidden(file) || path.Ext(file) == ".ini"
	})
}

// watchIfFolder watches a new folder, which is in no project's list for as long as it is empty.
func watchIfFolder(watcher *fsnotify.Watcher, name string, analyses []*analysis) {
	if info, err := os.Stat(name); err == nil && info.IsDir() && matters(filepath.ToSlash(name), analyses) {
		_ = watcher.Add(name) // past the system's limit, the folder goes unwatched
	}
}

// addFolders watches the folders of each project, those with config first. It reports whether any is new.
func addFolders(watcher *fsnotify.Watcher, analyses []*analysis) (added bool) {
	watched := map[string]bool{}
	for _, name := range watcher.WatchList() {
		watched[filepath.ToSlash(name)] = true
	}
	for _, a := range analyses {
		var files []string
		for _, game := range a.project.Games {
			files = append(files, game.Files...)
		}
		seen := map[string]bool{}
		for _, file := range slices.Concat(files, a.project.Files()) {
			for dir := path.Dir(file); !seen[dir] && len(seen) < mostWatched; dir = path.Dir(dir) {
				seen[dir] = true
				added = !watched[dir] && watcher.Add(dir) == nil || added
				if len(dir) <= len(a.project.Root) {
					break
				}
			}
		}
	}
	return added
}
