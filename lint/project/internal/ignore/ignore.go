// Package ignore tells which files of a checkout git ignores.
//
// Where there is a repository, git itself is asked which of the files that exist it keeps. It runs once, in the
// background. [Patterns] read ignore files for all that this answer does not cover: a folder with no repository or a
// machine with no git, a file that does not exist, a path beyond a link, and what [git.Files] leaves unchecked.
package ignore

import (
	"context"
	"path"
	"path/filepath"
	"strings"
	"sync"

	"golang.org/x/text/unicode/norm"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/internal/git"
	"github.com/cfgtool/cfgtool/internal/pathname"
	"github.com/cfgtool/cfgtool/lint/project/internal/tree"
)

// Git is a file system that can ask git about its checkouts.
type Git interface {
	GitFiles(ctx context.Context, top, dir string) ([]git.File, error)
	GitExcludeFiles(ctx context.Context, top string) []string
}

// maxIgnoreFile is the size past which git, too, passes over an ignore file.
const maxIgnoreFile = 100 << 20

// Rules are the ignore rules of one checkout, or of a folder without one. They are safe for concurrent use.
type Rules struct {
	// Top is the folder at which the rules start.
	Top string

	files    *tree.Tree
	scope    string        // the folder that git is asked about
	answered chan struct{} // closed once kept is set
	kept     map[string]verdict
	// keptFolded has the names of kept in one letter case and Unicode form. On Windows and macOS, git's may differ
	// from the disk's in both.
	keptFolded func() map[string]bool
	outside    func() *Patterns // those of the user and of the repository
	folders    sync.Map         // path to *folder
}

type verdict uint8

const (
	unlisted verdict = iota
	unchecked
	kept
)

// A folder is what the patterns say of one folder.
type folder struct {
	ignored bool
	sets    []patternsAt // from the deepest ignore file up
}

type patternsAt struct {
	dir string
	*Patterns
}

// Start returns the rules that start at top. If that is a repository and asker is not nil, it has git list the files
// in scope, and does not wait for the answer.
func Start(ctx context.Context, files *tree.Tree, asker Git, top, scope string) *Rules {
	r := &Rules{Top: top, files: files, scope: scope, answered: make(chan struct{})}
	r.keptFolded = sync.OnceValue(r.foldKept)
	r.outside = sync.OnceValue(func() *Patterns {
		names := []string{top + "/.git/info/exclude"}
		<-r.answered
		if r.kept != nil {
			names = asker.GitExcludeFiles(context.WithoutCancel(ctx), top) // a snapshot outlives its context
		}
		return readPatterns(files.Unconfined(), names...)
	})
	if asker == nil || !files.Exists(top+"/.git") {
		close(r.answered)
		return r
	}
	go func() {
		defer close(r.answered)
		listed, err := asker.GitFiles(ctx, top, path.Clean(pathname.Relative(top, scope)))
		if err == nil { // or else there is no git, or this is no repository that it reads
			r.kept = verdicts(listed)
		}
	}()
	return r
}

func verdicts(listed []git.File) map[string]verdict {
	all := make(map[string]verdict, len(listed)+len(listed)/8)
	lastDir := ""
	for _, file := range listed {
		all[file.Path] = kept
		if file.Unchecked {
			all[file.Path] = unchecked
		}
		dir := file.Path[:max(0, strings.LastIndexByte(file.Path, '/'))]
		if dir == lastDir {
			continue
		}
		for lastDir = dir; dir != "." && dir != "" && all[dir] == unlisted; dir = path.Dir(dir) {
			all[dir] = kept
		}
	}
	return all
}

func fold(name string) string { return strings.ToLower(norm.NFC.String(name)) }

func (r *Rules) foldKept() map[string]bool {
	folded := make(map[string]bool, len(r.kept))
	for name := range r.kept {
		folded[fold(name)] = true
	}
	return folded
}

func readPatterns(files *tree.Tree, names ...string) *Patterns {
	var lines []string
	for _, name := range names {
		data, _ := files.Read(filepath.ToSlash(name), maxIgnoreFile) // git does without one that it cannot read
		text := ast.Decode(name, data, "").Text
		lines = append(lines, strings.FieldsFunc(text, func(r rune) bool { return r == '\r' || r == '\n' })...)
	}
	return Parse(lines)
}

// Answered reports whether [Rules.Skips] would answer without waiting for git.
func (r *Rules) Answered() bool {
	select {
	case <-r.answered:
		return true
	default:
		return false
	}
}

// Skips reports whether a file or folder that exists, with no link above it, is ignored and not tracked.
func (r *Rules) Skips(name string, isDir bool) bool {
	<-r.answered
	if r.kept == nil || !pathname.Contains(r.scope, name) {
		return r.Match(name, isDir)
	}
	relative := pathname.Relative(r.Top, name)
	switch r.kept[relative] {
	case kept:
		return false
	case unchecked:
		return r.Match(name, isDir)
	}
	return !r.keptFolded()[fold(relative)]
}

// Match reports whether the patterns cover a path, which need not exist.
func (r *Rules) Match(name string, isDir bool) bool {
	if name == r.Top || !pathname.Contains(r.Top, name) {
		return false
	}
	parent := r.folder(name[:max(len(r.Top), strings.LastIndexByte(name, '/'))])
	if parent.ignored {
		return true
	}
	for _, set := range parent.sets {
		if ignored, decided := set.decide(pathname.Relative(set.dir, name), isDir); decided {
			return ignored
		}
	}
	ignored, _ := r.outside().decide(pathname.Relative(r.Top, name), isDir)
	return ignored
}

func (r *Rules) folder(dir string) *folder {
	if known, found := r.folders.Load(dir); found {
		return known.(*folder)
	}
	f := &folder{ignored: r.Match(dir, true)}
	if !f.ignored && r.files.Lists(dir, ".gitignore") {
		f.sets = []patternsAt{{dir, readPatterns(r.files, path.Join(dir, ".gitignore"))}}
	}
	if len(dir) > len(r.Top) {
		f.sets = append(f.sets, r.folder(path.Dir(dir)).sets...)
	}
	first, _ := r.folders.LoadOrStore(dir, f)
	return first.(*folder)
}
