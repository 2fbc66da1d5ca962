// Package ignore tells which files of a checkout git ignores.
//
// Where there is a repository, git itself lists the files that it keeps. It runs once, in the background.
// [Patterns] match the ignore files for all that this list does not cover: a folder without a repository, a machine
// without git, a file that does not exist, a path beyond a link, and the files that [git.Files] leaves unchecked.
package ignore

import (
	"context"
	"path"
	"path/filepath"
	"strings"
	"sync"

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

const (
	// FileName is the name of an ignore file.
	FileName = ".gitignore"
	// MaxFileSize is the size of the largest ignore file that is read, in bytes.
	MaxFileSize = 1 << 20
)

// Rules are the ignore rules of one checkout, or of a folder without one. They are safe for concurrent use.
type Rules struct {
	// Top is the folder at which the rules start.
	Top string

	files *tree.Tree
	scope string // the folder that git is asked about
	// ready is closed once git has answered. listed is then its answer, or nil if there is none.
	ready  chan struct{}
	listed *gitListing
	// global returns the patterns of core.excludesFile and of info/exclude.
	global  func() *Patterns
	folders sync.Map // path to *folder
}

// A folder is what the patterns say of one folder.
type folder struct {
	ignored bool
	// ignoreFiles are those that apply inside the folder, the deepest first.
	ignoreFiles []ignoreFile
}

type ignoreFile struct {
	dir      string
	patterns *Patterns
}

// Start returns the rules that start at top. If that is a repository and git is not nil, it has git list the files
// in the folder scope, and does not wait for the answer.
func Start(ctx context.Context, files *tree.Tree, git Git, top, scope string) *Rules {
	r := &Rules{Top: top, files: files, scope: scope, ready: make(chan struct{})}
	r.global = sync.OnceValue(func() *Patterns {
		return r.readGlobal(context.WithoutCancel(ctx), git) // the rules outlive the context
	})
	if git == nil || !files.Exists(top+"/.git") {
		close(r.ready)
		return r
	}
	go func() {
		defer close(r.ready)
		listed, err := git.GitFiles(ctx, top, path.Clean(pathname.Relative(top, scope)))
		if err == nil { // otherwise there is no git, or it cannot read this repository
			r.listed = newGitListing(listed)
		}
	}()
	return r
}

func (r *Rules) readGlobal(ctx context.Context, git Git) *Patterns {
	<-r.ready
	names := []string{r.Top + "/.git/info/exclude"}
	if r.listed != nil {
		names = git.GitExcludeFiles(ctx, r.Top)
	}
	return readPatterns(r.files.Unconfined(), names...)
}

// Prefetch asks git for the global patterns in the background, so that the first [Rules.Match] need not wait for it.
func (r *Rules) Prefetch() {
	if r.Ready() && r.listed != nil {
		go r.global()
	}
}

func readPatterns(files *tree.Tree, names ...string) *Patterns {
	isLineEnd := func(r rune) bool { return r == '\r' || r == '\n' }
	var lines []string
	for _, name := range names {
		data, _ := files.Read(filepath.ToSlash(name), MaxFileSize) // git, too, skips a file that it cannot read
		text := ast.Decode(name, data, "").Text
		lines = append(lines, strings.FieldsFunc(text, isLineEnd)...)
	}
	return Parse(lines)
}

// Ready reports whether [Rules.Skips] would answer without waiting for git.
func (r *Rules) Ready() bool {
	select {
	case <-r.ready:
		return true
	default:
		return false
	}
}

// Skips reports whether a file or folder is ignored and not tracked. It must exist, with no link above it.
func (r *Rules) Skips(name string, isDir bool) bool {
	<-r.ready
	if r.listed == nil || !pathname.Contains(r.scope, name) {
		return r.Match(name, isDir)
	}
	status := r.listed.statusOf(pathname.Relative(r.Top, name))
	if status == unchecked {
		return r.Match(name, isDir)
	}
	return status == unlisted
}

// Match reports whether the patterns cover a path, which need not exist.
func (r *Rules) Match(name string, isDir bool) bool {
	if name == r.Top || !pathname.Contains(r.Top, name) {
		return false
	}
	parentEnd := max(len(r.Top), strings.LastIndexByte(name, '/'))
	parent := r.folder(name[:parentEnd])
	if parent.ignored {
		return true
	}
	for _, file := range parent.ignoreFiles {
		if last := file.patterns.lastMatch(pathname.Relative(file.dir, name), isDir); last != nil {
			return !last.negated
		}
	}
	last := r.global().lastMatch(pathname.Relative(r.Top, name), isDir)
	return last != nil && !last.negated
}

func (r *Rules) folder(dir string) *folder {
	if cached, found := r.folders.Load(dir); found {
		return cached.(*folder)
	}
	f := &folder{ignored: r.Match(dir, true)}
	if len(dir) > len(r.Top) {
		f.ignoreFiles = r.folder(path.Dir(dir)).ignoreFiles
	}
	if !f.ignored && r.files.HasEntry(dir, FileName) {
		own := ignoreFile{dir, readPatterns(r.files, path.Join(dir, FileName))}
		f.ignoreFiles = append([]ignoreFile{own}, f.ignoreFiles...)
	}
	first, _ := r.folders.LoadOrStore(dir, f)
	return first.(*folder)
}
