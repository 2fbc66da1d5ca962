package lsp

import (
	"context"
	"os"
	"path"
	"path/filepath"
	"slices"
	"time"

	"github.com/fsnotify/fsnotify"

	"github.com/cfgtool/cfgtool/lint/project"
)

const (
	// debounce is how long the disk must be quiet before it is read again, since a checkout writes many files.
	debounce = 100 * time.Millisecond
	// pollInterval is how often the watch catches up with the projects that have been opened.
	pollInterval = 250 * time.Millisecond
	// maxWatched bounds the folders of one project, because the system has a limit for each user.
	maxWatched = 2000
)

// A diskWatch watches the folders of the open projects, for an editor that does not report changes on the disk.
type diskWatch struct {
	*fsnotify.Watcher
	analyses []*analysis // of those projects
}

// watchDisk tells a checker whenever files change, until ctx ends.
func watchDisk(ctx context.Context, c *checker) {
	watcher, err := fsnotify.NewWatcher()
	if err != nil {
		return // The disk is still read again at each save and each rename.
	}
	defer watcher.Close()
	watch := &diskWatch{Watcher: watcher}
	poll := time.NewTicker(pollInterval)
	defer poll.Stop()
	quiet := time.NewTimer(debounce)
	quiet.Stop()
	for {
		select {
		case <-ctx.Done():
			return
		case <-poll.C:
			// A file may have changed before its folder was watched.
			if watch.follow(c.lastAnalyses()) {
				quiet.Reset(debounce)
			}
		case event := <-watcher.Events:
			if watch.handle(event) {
				quiet.Reset(debounce)
			}
		case <-watcher.Errors:
			quiet.Reset(debounce) // Events were lost.
		case <-quiet.C:
			c.diskChanged()
		}
	}
}

// follow watches the folders of some projects, and reports whether any of them is new.
func (w *diskWatch) follow(analyses []*analysis) (added bool) {
	// An edit keeps a project's code and its list of files, so the same code means the same folders.
	sameFolders := func(a, b *analysis) bool { return a.project.Code == b.project.Code }
	isSame := slices.EqualFunc(analyses, w.analyses, sameFolders)
	w.analyses = analyses
	if isSame {
		return false
	}
	watched := map[string]bool{}
	for _, name := range w.WatchList() {
		watched[filepath.ToSlash(name)] = true
	}
	for _, a := range analyses {
		for dir := range foldersOf(a.project) {
			if !watched[dir] && w.Add(dir) == nil {
				added = true
			}
		}
	}
	return added
}

// foldersOf returns at most maxWatched folders of a project. Those with config are taken first.
func foldersOf(p *project.Project) map[string]bool {
	var configFiles []string
	for _, game := range p.Games {
		configFiles = append(configFiles, game.Files...)
	}
	folders := map[string]bool{}
	for _, file := range slices.Concat(configFiles, p.Files()) {
		for dir := path.Dir(file); !folders[dir] && len(folders) < maxWatched; dir = path.Dir(dir) {
			folders[dir] = true
			if len(dir) <= len(p.Root) {
				break
			}
		}
	}
	return folders
}

// handle reports whether an event changes a project.
func (w *diskWatch) handle(event fsnotify.Event) bool {
	if event.Op == fsnotify.Chmod || !w.isRelevant(filepath.ToSlash(event.Name)) {
		return false
	}
	// A new folder is in no project's list for as long as it is empty, so it is watched from here.
	if event.Has(fsnotify.Create) {
		if info, err := os.Stat(event.Name); err == nil && info.IsDir() {
			_ = w.Add(event.Name) // Past the system's limit, the folder goes unwatched.
		}
	}
	return true
}

// isRelevant reports whether a file is one that a project sees. A build writes many that git ignores.
func (w *diskWatch) isRelevant(file string) bool {
	if path.Base(file) == ".git" {
		return false
	}
	if path.Ext(file) == ".ini" {
		return true
	}
	return slices.ContainsFunc(w.analyses, func(a *analysis) bool { return !a.project.Hidden(file) })
}
