// Package listing walks a project's folders once, and finds files by the ends of their paths.
//
// It leaves out what git ignores, and follows a link only if that stays in the checkout and makes no cycle.
// Config names a file from a folder that is not written down, so the end of a path, its tail, is all that is known.
package listing

import (
	"path"
	"slices"
	"strings"

	"github.com/cfgtool/cfgtool/internal/memo"
	"github.com/cfgtool/cfgtool/lint/project/internal/ignore"
)

// A Listing is the files below some folders. It is immutable, and safe for concurrent use.
type Listing struct {
	// Files are the regular files, sorted. A file that a link leads to as well is here once.
	Files []string

	names     []string                 // every path to a file or a folder, sorted
	deadEnds  map[string]bool          // links that lead nowhere, or out of the checkout
	rules     *ignore.Rules            // of the project's own checkout
	checkouts map[string]*ignore.Rules // of the checkouts nested in it, by their top folders
	// byTail has an index of names for each number of slashes in a tail. An index of last elements alone would be
	// slow where thousands of folders each hold a 1.png.
	byTail memo.Map[int, map[string][]string]
}

// IsAppleDouble reports whether macOS made a file to keep another one's attributes on a foreign disk.
func IsAppleDouble(name string) bool { return strings.HasPrefix(path.Base(name), "._") }

// Has reports whether a path is one of Files.
func (l *Listing) Has(name string) bool {
	_, found := slices.BinarySearch(l.Files, name)
	return found
}

// lookUpwards returns the value for a path, or else for the nearest folder above it that has one.
func lookUpwards[V any](values map[string]V, name string) (value V) {
	for len(values) > 0 && name != "" {
		if value, found := values[name]; found {
			return value
		}
		slash := strings.LastIndexByte(name, '/')
		name = name[:max(0, slash)]
	}
	return value
}

// Ignored reports whether ignore patterns cover a file, which need not exist.
func (l *Listing) Ignored(name string) bool {
	if nested := lookUpwards(l.checkouts, name); nested != nil {
		return nested.Match(name, false)
	}
	return l.rules.Match(name, false)
}

// Hidden reports whether a file may exist without being in the checkout, because it is ignored or lies behind a link
// that leads out.
func (l *Listing) Hidden(name string) bool { return lookUpwards(l.deadEnds, name) || l.Ignored(name) }

// NestedCheckout returns the top of the submodule or other checkout within the project that holds a file, or "".
func (l *Listing) NestedCheckout(name string) string {
	if nested := lookUpwards(l.checkouts, name); nested != nil {
		return nested.Top
	}
	return ""
}

// EndingIn returns the files and folders whose paths end in tail, in any letter case, sorted.
// The caller must not change them.
func (l *Listing) EndingIn(tail string) []string {
	slashes := strings.Count(tail, "/")
	index := l.byTail.Get(slashes, func() map[string][]string { return l.indexTails(slashes) })
	return slices.Clip(index[strings.ToLower(tail)])
}

// indexTails maps each tail with that many slashes, in lower case, to the names that end in it.
func (l *Listing) indexTails(slashes int) map[string][]string {
	index := make(map[string][]string, len(l.names))
	for i, name := range l.names {
		tail, found := tailOf(name, slashes)
		if !found {
			continue
		}
		tail = strings.ToLower(tail)
		if others := index[tail]; others != nil {
			index[tail] = append(others, name)
		} else {
			index[tail] = l.names[i : i+1 : i+1] // most tails are unique, and this allocates nothing
		}
	}
	return index
}

// tailOf returns the end of a path that has a number of slashes, if the path is long enough.
func tailOf(name string, slashes int) (tail string, found bool) {
	start := len(name)
	for range slashes + 1 {
		start = strings.LastIndexByte(name[:start], '/')
		if start < 0 {
			return "", false
		}
	}
	return name[start+1:], true
}
