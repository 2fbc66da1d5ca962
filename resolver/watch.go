package resolver

import (
	"context"
	"iter"
	"maps"
	"slices"

	"github.com/cfgtool/cfgtool/resolver/internal/loader"
	"github.com/cfgtool/cfgtool/resolver/internal/watch"
)

// Watch calls [Config.Reload] whenever a file of a layer changes on disk, or an include that was missing appears,
// until ctx ends. It then returns nil. It follows the layers as they are loaded and unloaded. In WebAssembly it
// fails with [errors.ErrUnsupported].
//
// A file system is on disk if it comes from [os.DirFS] or [os.Root.FS], or has a method DiskPath(name string) string.
//
// An editor may empty or remove a file before it writes it, so Watch reloads such a file only after three seconds.
func (c *Config) Watch(ctx context.Context) error {
	return watch.Run(ctx, watch.Target{
		Paths:        c.watchedPaths,
		PathsChanged: c.reloads.pathsChanged,
		Reload: func(waitIfEmptied bool) bool {
			_, waiting := c.reload(waitIfEmptied)
			return waiting
		},
	})
}

func (r *reloadState) notifyWatcher() {
	select {
	case r.pathsChanged <- struct{}{}:
	default:
	}
}

func (c *Config) watchedPaths() []string {
	c.reloads.mu.Lock()
	results := slices.Clone(c.reloads.unpublished)
	c.reloads.mu.Unlock()
	results = slices.AppendSeq(results, c.current.Load().Results())
	return slices.Sorted(maps.Keys(diskPaths(slices.Values(results))))
}

// diskPaths returns each path on disk that the loads tried, and whether one found text there.
func diskPaths(results iter.Seq[*loader.Result]) map[string]bool {
	paths := map[string]bool{}
	for result := range results {
		for path, hasText := range result.DiskPaths() {
			paths[path] = paths[path] || hasText
		}
	}
	return paths
}

// anyFileEmptied reports whether a file on disk had text at some loads, and was empty or gone at later ones.
func anyFileEmptied(before, after iter.Seq[*loader.Result]) bool {
	hadText := diskPaths(before)
	for path, hasText := range diskPaths(after) {
		if hadText[path] && !hasText {
			return true
		}
	}
	return false
}
