package listing

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/cfgtool/cfgtool/internal/pathname"
	"github.com/cfgtool/cfgtool/lint/project/internal/ignore"
	"github.com/cfgtool/cfgtool/lint/project/internal/tree"
)

// The limits of a walk. What git ignores does not count.
const (
	maxNames = 1_000_000 // files and folders
	maxDepth = 256       // folders inside each other
)

const adviceAtLimit = "have git ignore what is no part of the game"

var (
	errTooMany = fmt.Errorf("the project has more than %d files and folders; %s", maxNames, adviceAtLimit)
	errTooDeep = fmt.Errorf("it lies more than %d folders deep; %s", maxDepth, adviceAtLimit)
)

type walker struct {
	*Listing
	ctx      context.Context
	files    *tree.Tree
	git      ignore.Git
	realRoot string
	entered  map[string]bool // the real paths of the folders that links have led to
	err      error           // the first limit that was passed
}

// A route is how the walk came to a folder.
type route struct {
	rules    *ignore.Rules
	depth    int
	linked   bool // through a link, beyond which git does not look
	repeated bool // through a link to something that the walk visits anyway
}

// Walk lists root, and those of moreDirs that lie outside it. Past a limit, it returns an [fs.PathError].
func Walk(
	ctx context.Context, files *tree.Tree, git ignore.Git, rules *ignore.Rules, root string, moreDirs []string,
) (*Listing, error) {
	l := &Listing{rules: rules, deadEnds: map[string]bool{}, checkouts: map[string]*ignore.Rules{}}
	w := &walker{Listing: l, ctx: ctx, files: files, git: git, entered: map[string]bool{}}
	w.realRoot, _ = files.Real(root)
	w.readAhead(root)
	w.enter(root, route{rules: rules})
	for _, dir := range moreDirs {
		if !pathname.Contains(root, dir) {
			w.enter(dir, route{rules: rules})
		}
	}
	if err := errors.Join(ctx.Err(), w.err); err != nil {
		return nil, err
	}
	slices.Sort(l.names)
	slices.Sort(l.Files)
	l.Files = slices.Compact(l.Files)
	return l, nil
}

func isAlwaysSkipped(base string) bool {
	return base == ".git" || base == ".hg" || base == ".svn" || base == "node_modules" || IsAppleDouble(base)
}

// readAhead fills the tree's cache of folders, from the top down, for as long as git is running.
func (w *walker) readAhead(root string) {
	for queue := []string{root}; len(queue) > 0 && !w.rules.Ready(); queue = queue[1:] {
		dir := queue[0]
		for _, entry := range w.files.List(dir) {
			if entry.IsDir() && !isAlwaysSkipped(entry.Name()) {
				queue = append(queue, path.Join(dir, entry.Name()))
			}
		}
	}
}

func (w *walker) enter(dir string, via route) {
	w.checkLimits(dir, via)
	if w.err != nil || w.ctx.Err() != nil {
		return
	}
	if dir != via.rules.Top && w.files.HasEntry(dir, ".git") { // a nested checkout has rules of its own
		via.rules = ignore.Start(w.ctx, w.files, w.git, dir, dir)
		via.linked = false
		w.checkouts[dir] = via.rules
	}
	via.depth++
	prefix := strings.TrimSuffix(dir, "/") + "/"
	for _, entry := range w.files.List(dir) {
		name := prefix + entry.Name()
		switch {
		case w.err != nil:
			return
		case isAlwaysSkipped(entry.Name()):
		case entry.Type()&fs.ModeSymlink != 0:
			w.followLink(name, via)
		case !via.skips(name, entry.IsDir()):
			w.add(name, entry.Type(), via)
		}
	}
}

// checkLimits fails the walk if a folder is too deep, or if its ignore file is too large to be obeyed.
func (w *walker) checkLimits(dir string, via route) {
	if via.depth > maxDepth {
		w.fail(dir, errTooDeep)
	}
	if w.files.HasEntry(dir, ignore.FileName) {
		name := path.Join(dir, ignore.FileName)
		if info, err := w.files.Stat(name); err == nil && info.Size() > ignore.MaxFileSize {
			w.fail(name, tree.TooLarge(ignore.MaxFileSize))
		}
	}
}

func (w *walker) fail(name string, err error) {
	if w.err == nil {
		w.err = &fs.PathError{Op: "open", Path: name, Err: err}
	}
}

func (via route) skips(name string, isDir bool) bool {
	if via.linked {
		return via.rules.Match(name, isDir)
	}
	return via.rules.Skips(name, isDir)
}

func (w *walker) add(name string, mode fs.FileMode, via route) {
	if len(w.names) >= maxNames {
		w.fail(name, errTooMany)
		return
	}
	w.names = append(w.names, name)
	if mode.IsDir() {
		w.enter(name, via)
	} else if mode.IsRegular() && !via.repeated {
		w.Files = append(w.Files, name)
	}
}

func (w *walker) followLink(name string, via route) {
	info, err := w.files.Stat(name)
	if err != nil || w.files.Check(name) != nil {
		w.deadEnds[name] = true
		return
	}
	if via.skips(name, info.IsDir()) {
		return
	}
	target, _ := w.files.Real(name)
	parent, _ := w.files.Real(path.Dir(name))
	isCycle := pathname.Contains(target, parent)
	if info.IsDir() && (isCycle || w.entered[target]) {
		w.names = append(w.names, name)
		return
	}
	w.entered[target] = true
	via.linked = true
	if pathname.Contains(w.realRoot, target) && !via.rules.Match(target, info.IsDir()) {
		via.repeated = true
	}
	w.add(name, info.Mode().Type(), via)
}
