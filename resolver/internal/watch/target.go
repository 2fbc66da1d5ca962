// Package watch reloads a config whenever one of its files changes on disk.
//
// It watches folders, because a watch on a file ends when an editor saves by renaming. Before each reload it
// starts a new watch, since an old one stays with a folder that has been replaced. No event tells of a folder
// that is replaced above all the watched ones, so it also checks each second that they are still the same.
//
// A build for WebAssembly has none of this, and so does not link the file watcher.
package watch

// A Target is the config that is watched.
type Target struct {
	// Paths returns each path at which a change would change the config.
	Paths func() []string
	// PathsChanged tells when Paths may have more to return.
	PathsChanged <-chan struct{}
	// Reload reads the files again. If waitIfEmptied is set and a file has lost
	// all of its text, it changes nothing and reports that it is waiting.
	Reload func(waitIfEmptied bool) (waiting bool)
}
