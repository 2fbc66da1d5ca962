package project

import (
	"bytes"
	"io/fs"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/go-git/go-git/v5/plumbing/format/gitignore"
	"github.com/go-git/go-git/v5/plumbing/format/index"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/internal/pathname"
)

// A tree is the files below a project's top folder, less those that git ignores.
type tree struct {
	*disk
	top     string // of the checkout, or the project's own without one
	root    string // the real path of where the walk starts
	twice   int    // links above this point of the walk that lead to what it passes anyway
	files   []string
	byBase  map[string][]string // files and folders, by their last name in lower case
	opaque  []string            // links that lead out of the checkout
	ignores []gitignore.Pattern
	hg      []*regexp.Regexp
	tracked func() []string
	visited map[string]bool
}

func parts(top, name string) []string {
	return strings.Split(strings.TrimPrefix(strings.TrimPrefix(name, top), "/"), "/")
}

func walk(d *disk, top, root string, also []string) *tree {
	t := &tree{disk: d, top: top, byBase: map[string][]string{}, visited: map[string]bool{}}
	t.tracked = sync.OnceValue(t.readIndex)
	t.readIgnores(top, ".git/info/exclude")
	t.readHgIgnore()
	var above []string
	for dir := root; dir != top && pathname.Contains(top, dir); {
		dir = path.Dir(dir)
		above = append(above, dir)
	}
	for _, dir := range slices.Backward(above) {
		t.readIgnores(dir, ".gitignore")
	}
	t.root, _ = realPath(root)
	t.enter(root, false)
	for _, dir := range also {
		if !pathname.Contains(root, dir) {
			t.enter(dir, false)
		}
	}
	return t
}

func (t *tree) lines(name string) []string {
	data, _ := t.ReadFile(name) // most folders have none
	return strings.FieldsFunc(ast.Decode("", data, "").Text, func(r rune) bool { return r == '\r' || r == '\n' })
}

func (t *tree) readIgnores(dir, name string) {
	var domain []string
	if dir != t.top {
		domain = parts(t.top, dir)
	}
	for _, line := range t.lines(dir + "/" + name) {
		if !strings.HasPrefix(line, "#") && strings.TrimSpace(line) != "" {
			t.ignores = append(t.ignores, gitignore.ParsePattern(line, domain))
		}
	}
}

// Mercurial's patterns are regular expressions, until a line says that they are globs.
func (t *tree) readHgIgnore() {
	globs := false
	for _, line := range t.lines(t.top + "/.hgignore") {
		line = strings.TrimSpace(line)
		if syntax, found := strings.CutPrefix(line, "syntax:"); found {
			globs = strings.HasSuffix(syntax, "glob")
		} else if glob, found := strings.CutPrefix(line, "glob:"); line == "" || line[0] == '#' {
			continue
		} else if found || globs {
			t.hg = append(t.hg, regexp.MustCompile(`(^|/)`+strings.NewReplacer(`\*\*`, `.*`, `\*`, `[^/]*`, `\?`, `.`).Replace(regexp.QuoteMeta(strings.ToValidUTF8(glob, "?")))+`(/|$)`))
		} else if pattern, err := regexp.Compile(strings.TrimPrefix(line, "re:")); err == nil {
			t.hg = append(t.hg, pattern)
		}
	}
}

// readIndex returns the files that git tracks, sorted. No pattern makes git ignore those.
func (t *tree) readIndex() (names []string) {
	var tracked index.Index
	if data, err := t.ReadFile(t.top + "/.git/index"); err == nil {
		_ = index.NewDecoder(bytes.NewReader(data)).Decode(&tracked) // the entries come before any extension that it does not know
	}
	for _, entry := range tracked.Entries {
		names = append(names, t.top+"/"+entry.Name)
	}
	return names
}

func (t *tree) tracks(name string, isDir bool) bool {
	if isDir {
		name += "/"
	}
	tracked := t.tracked()
	i, found := slices.BinarySearch(tracked, name)
	return found || isDir && i < len(tracked) && strings.HasPrefix(tracked[i], name)
}

func (t *tree) gitIgnores(name string, isDir bool) bool {
	return len(t.ignores) > 0 && pathname.Contains(t.top, name) && gitignore.NewMatcher(t.ignores).Match(parts(t.top, name), isDir)
}

// Hidden reports whether a file may exist without being in the checkout: it is ignored, or behind a link that leads out.
func (t *tree) Hidden(name string) bool {
	relative := strings.TrimPrefix(name, t.top+"/")
	return t.gitIgnores(name, false) ||
		slices.ContainsFunc(t.hg, func(pattern *regexp.Regexp) bool { return pattern.MatchString(relative) }) ||
		slices.ContainsFunc(t.opaque, func(link string) bool { return pathname.Contains(link, name) })
}

// isAppleDouble reports whether macOS made the file, to keep another one's attributes on a foreign disk or in an archive.
func isAppleDouble(name string) bool { return strings.HasPrefix(path.Base(name), "._") }

func (t *tree) enter(dir string, linked bool) {
	if linked {
		real, _ := realPath(dir)
		if here, _ := realPath(path.Dir(dir)); t.visited[real] || pathname.Contains(real, here) {
			return
		}
		t.visited[real] = true
	}
	entries := t.list(dir)
	if pathname.Contains(t.top, dir) && slices.ContainsFunc(entries, func(e fs.DirEntry) bool { return e.Name() == ".gitignore" }) {
		t.readIgnores(dir, ".gitignore")
	}
	for _, entry := range entries {
		name, kind := path.Join(dir, entry.Name()), entry.Type()
		isLink := kind&fs.ModeSymlink != 0
		if isLink {
			info, err := os.Stat(name)
			if err != nil || !t.permits(name) {
				t.opaque = append(t.opaque, name)
				continue
			}
			kind = info.Mode().Type()
		}
		if slices.Contains([]string{".git", ".hg", ".svn", "node_modules"}, entry.Name()) || isAppleDouble(name) || t.gitIgnores(name, kind.IsDir()) && !t.tracks(name, kind.IsDir()) {
			continue
		}
		base, twice := strings.ToLower(entry.Name()), t.twice
		if isLink {
			if real, _ := realPath(name); pathname.Contains(t.root, real) && !t.gitIgnores(real, kind.IsDir()) {
				t.twice++
			}
		}
		if t.byBase[base] = append(t.byBase[base], name); kind.IsDir() {
			t.enter(name, isLink)
		} else if kind.IsRegular() && t.twice == 0 {
			t.files = append(t.files, name)
		}
		t.twice = twice
	}
}

// EndingIn returns the files and folders whose paths end in tail, in any letter case.
func (t *tree) EndingIn(tail string) (found []string) {
	tail = strings.ToLower("/" + tail)
	for _, name := range t.byBase[path.Base(tail)] {
		if strings.HasSuffix(strings.ToLower(name), tail) {
			found = append(found, name)
		}
	}
	return found
}

// Files returns every file of the project.
func (t *tree) Files() []string { return t.files }
