// Package listing walks a project's folders once, and finds files by the ends of their paths.
//
// It leaves out what git ignores, and enters a link only if that stays in the checkout and makes no cycle.
package listing

import (
	"context"
	"io/fs"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/cfgtool/cfgtool/internal/pathname"
	"github.com/cfgtool/cfgtool/lint/project/internal/ignore"
	"github.com/cfgtool/cfgtool/lint/project/internal/tree"
)

// A Listing is the files below some folders. It never changes, and is safe for concurrent use.
type Listing struct {
	// Files are the regular files, sorted. One that a link leads to a second time is here once.
	Files []string

	names     []string                 // of files and folders, by every way to them
	deadEnds  map[string]bool          // links that lead nowhere, or out of the checkout
	rules     *ignore.Rules            // of the project's own checkout
	checkouts map[string]*ignore.Rules // those nested in it, by their top folder
	byTail    sync.Map                 // a number of slashes to a func() map[string][]string
}

type walker struct {
	*Listing
	ctx      context.Context
	files    *tree.Tree
	asker    ignore.Git
	realRoot string
	entered  map[string]bool // the real paths of the folders that links have led to
}

// A route is how the walk came to a folder.
type route struct {
	rules    *ignore.Rules
	linked   bool // through a link, beyond which git does not look
	repeated bool // through a link to what the walk passes anyway
}

// Walk lists root, and those of more that lie outside it.
func Walk(
	ctx context.Context, files *tree.Tree, asker ignore.Git, rules *ignore.Rules, root string, more []string,
) (*Listing, error) {
	l := &Listing{rules: rules, deadEnds: map[string]bool{}, checkouts: map[string]*ignore.Rules{}}
	w := &walker{Listing: l, ctx: ctx, files: files, asker: asker, entered: map[string]bool{}}
	w.realRoot, _ = files.Real(root)
	w.readAhead(root)
	w.enter(root, route{rules: rules})
	for _, dir := range more {
		if !pathname.Contains(root, dir) {
			w.enter(dir, route{rules: rules})
		}
	}
	slices.Sort(l.names)
	slices.Sort(l.Files)
	l.Files = slices.Compact(l.Files)
	return l, ctx.Err()
}

// IsAppleDouble reports whether macOS made a file, to keep another one's attributes on a foreign disk.
func IsAppleDouble(name string) bool { return strings.HasPrefix(path.Base(name), "._") }

func isAlwaysSkipped(base string) bool {
	return base == ".git" || base == ".hg" || base == ".svn" || base == "node_modules" || strings.HasPrefix(base, "._")
}

// readAhead has the tree list folders, from the top down, for as long as git is at work.
func (w *walker) readAhead(root string) {
	for queue := []string{root}; len(queue) > 0 && !w.rules.Answered(); queue = queue[1:] {
		for _, entry := range w.files.List(queue[0]) {
			if entry.IsDir() && !isAlwaysSkipped(entry.Name()) {
				queue = append(queue, path.Join(queue[0], entry.Name()))
			}
		}
	}
}

func (w *walker) enter(dir string, by route) {
	if w.ctx.Err() != nil {
		return
	}
	if dir != by.rules.Top && w.files.Lists(dir, ".git") {
		by.rules, by.linked = ignore.Start(w.ctx, w.files, w.asker, dir, dir), false
		w.checkouts[dir] = by.rules
	}
	prefix := strings.TrimSuffix(dir, "/") + "/"
	for _, entry := range w.files.List(dir) {
		switch name := prefix + entry.Name(); {
		case isAlwaysSkipped(entry.Name()):
		case entry.Type()&fs.ModeSymlink != 0:
			w.followLink(name, by)
		case !by.skips(name, entry.IsDir()):
			w.add(name, entry.Type(), by)
		}
	}
}

func (by route) skips(name string, isDir bool) bool {
	if by.linked {
		return by.rules.Match(name, isDir)
	}
	return by.rules.Skips(name, isDir)
}

func (w *walker) add(name string, kind fs.FileMode, by route) {
	w.names = append(w.names, name)
	if kind.IsDir() {
		w.enter(name, by)
	} else if kind.IsRegular() && !by.repeated {
		w.Files = append(w.Files, name)
	}
}

func (w *walker) followLink(name string, by route) {
	info, err := w.files.Stat(name)
	if err != nil || w.files.Check(name) != nil {
		w.deadEnds[name] = true
		return
	}
	if by.skips(name, info.IsDir()) {
		return
	}
	real, _ := w.files.Real(name)
	here, _ := w.files.Real(path.Dir(name))
	if info.IsDir() && (w.entered[real] || pathname.Contains(real, here)) {
		w.names = append(w.names, name)
		return
	}
	w.entered[real], by.linked = true, true
	by.repeated = by.repeated || pathname.Contains(w.realRoot, real) && !by.rules.Match(real, info.IsDir())
	w.add(name, info.Mode().Type(), by)
}

// Has reports whether a path is one of Files.
func (l *Listing) Has(name string) bool {
	_, found := slices.BinarySearch(l.Files, name)
	return found
}

// above returns the value of the nearest of a path and its folders that is in a map.
func above[V comparable](values map[string]V, name string) (value V) {
	for len(values) > 0 && name != "" {
		if value, found := values[name]; found {
			return value
		}
		name = name[:max(0, strings.LastIndexByte(name, '/'))]
	}
	return value
}

// Ignored reports whether ignore patterns cover a file, which need not exist.
func (l *Listing) Ignored(name string) bool {
	if nested := above(l.checkouts, name); nested != nil {
		return nested.Match(name, false)
	}
	return l.rules.Match(name, false)
}

// Hidden reports whether a file may exist without being in the checkout: it is ignored, or behind a link that leads out.
func (l *Listing) Hidden(name string) bool { return above(l.deadEnds, name) || l.Ignored(name) }

// NestedCheckout returns the top of the submodule or other checkout within the project that holds a file, or "".
func (l *Listing) NestedCheckout(name string) string {
	if nested := above(l.checkouts, name); nested != nil {
		return nested.Top
	}
	return ""
}

// EndingIn returns the files and folders whose paths end in tail, in any letter case, sorted.
// The caller must not change them.
func (l *Listing) EndingIn(tail string) []string {
	slashes := strings.Count(tail, "/")
	index, found := l.byTail.Load(slashes)
	if !found {
		index, _ = l.byTail.LoadOrStore(slashes, sync.OnceValue(func() map[string][]string { return l.tails(slashes) }))
	}
	return slices.Clip(index.(func() map[string][]string)()[strings.ToLower(tail)])
}

// tails files each path under its end with that many slashes. An index of last names alone would be slow where
// thousands of folders each hold a 1.png.
func (l *Listing) tails(slashes int) map[string][]string {
	index := make(map[string][]string, len(l.names))
	for i, name := range l.names {
		start := len(name)
		for n := 0; n <= slashes && start >= 0; n++ {
			start = strings.LastIndexByte(name[:start], '/')
		}
		if start < 0 {
			continue
		}
		tail := strings.ToLower(name[start+1:])
		if others := index[tail]; others != nil {
			index[tail] = append(others, name)
		} else {
			index[tail] = l.names[i : i+1 : i+1]
		}
	}
	return index
}
