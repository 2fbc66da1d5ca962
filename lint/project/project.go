// Package project finds the orx config of a folder, and works out how the game loads it:
// which files are entries, which are included, and which the game's code loads on top.
//
// [Open] gives a [Project], with its [Settings], its schema, the names in its [Code], and a [Game]
// for each entry. [Project.Load] loads one. To lint, only [Options] are needed.
//
// Paths are absolute, with /. [Project.Display] gives the form that findings use, and [Project.Abs] undoes it.
package project

import (
	"cmp"
	"context"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/go-git/go-git/v5/plumbing/format/gitignore"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/internal/pathname"
	"github.com/cfgtool/cfgtool/lint/schema"
)

// Options say where and how to look. Relative paths start from Dir.
type Options struct {
	// Dir is the working folder, to which the names in findings are relative. "" is that of the process.
	Dir string
	// Search is folders in which to look for included files. They may be read even outside the checkout.
	Search []string
	// Unsaved is the contents of files that differ from the disk's, or are not on it.
	Unsaved map[string][]byte
	// Schemas are loaded after those of the settings.
	Schemas []schema.File
	// EncryptionKey is the game's own key, in place of that of the settings.
	EncryptionKey string
	// Load is files that each game loads last, by the game's name for them or by a path from Dir.
	Load []string
}

// A Project is a folder with all that the linter needs to know about it.
type Project struct {
	*tree
	// Root is the project's top folder. Like every path here, it is absolute, with /.
	Root     string
	Settings *Settings
	Schema   *schema.Schema
	Code     *Code
	Games    []*Game

	asked, load []string
	surveys     map[string]*survey
	search      []string
	named       []string // files that were asked for by name, and so are config whatever they look like
	excluded    gitignore.Matcher
}

func newDisk(o Options) (*disk, error) {
	workDir, err := filepath.Abs(o.Dir)
	d := &disk{workDir: filepath.ToSlash(workDir), overlay: &sync.Map{}, listings: &sync.Map{}}
	for name, data := range o.Unsaved {
		d.overlay.Store(d.Abs(name), data)
	}
	return d, err
}

// Open returns the projects that files or folders belong to.
func Open(ctx context.Context, o Options, paths ...string) (projects []*Project, err error) {
	d, err := newDisk(o)
	if err != nil {
		return nil, err
	}
	for _, name := range paths {
		abs := d.Abs(name)
		info, err := os.Stat(abs)
		if _, unsaved := d.overlay.Load(abs); err != nil && !unsaved {
			return nil, fmt.Errorf("cannot read %s: %w", name, err.(*fs.PathError).Err)
		}
		dir, isFile := abs, err != nil || !info.IsDir()
		if isFile {
			dir = path.Dir(abs)
		}
		root := d.findRoot(dir)
		i := slices.IndexFunc(projects, func(p *Project) bool { return p.Root == root })
		if i < 0 {
			i, projects = len(projects), append(projects, &Project{Root: root, load: o.Load})
		}
		projects[i].asked = append(projects[i].asked, abs)
		if isFile {
			projects[i].named = append(projects[i].named, abs)
		}
	}
	for _, p := range projects {
		if err := p.open(o); err != nil {
			return nil, err
		}
	}
	return projects, ctx.Err()
}

// RootOf returns the top folder of the project that a folder belongs to.
func RootOf(o Options, dir string) string {
	d, _ := newDisk(Options{Dir: o.Dir}) // without a working folder, Open fails in its turn
	return d.findRoot(d.Abs(dir))
}

func has(dir string, names ...string) bool {
	return slices.ContainsFunc(names, func(name string) bool {
		_, err := os.Lstat(path.Join(dir, name))
		return err == nil
	})
}

func firstWith(dir string, names ...string) string {
	for _, dir := range pathname.Upwards(dir) {
		if has(dir, names...) {
			return dir
		}
	}
	return ""
}

// findRoot returns the nearest folder with settings or a checkout. Without either, it
// goes up past the folders that games keep config in, and those with more config above them.
func (d *disk) findRoot(dir string) string {
	if root := firstWith(dir, SettingsFile, ".git", ".hg"); root != "" {
		return root
	}
	root := dir
	for i, above := range pathname.Upwards(dir) {
		hasConfig := func() bool {
			return slices.ContainsFunc(d.list(above), func(e fs.DirEntry) bool { return path.Ext(e.Name()) == ".ini" && !isAppleDouble(e.Name()) })
		}
		if i > 0 && i <= 3 && pathname.Contains(d.workDir, above) && hasConfig() {
			root = above
		}
	}
	for slices.Contains(strings.Fields("config configs data bin assets res resources levels"), strings.ToLower(path.Base(root))) {
		root = path.Dir(root)
	}
	return root
}

func (p *Project) open(o Options) error {
	d, err := newDisk(o)
	if err != nil {
		return err
	}
	for _, dir := range o.Search {
		p.search = append(p.search, d.Abs(dir))
	}
	checkout := firstWith(p.Root, ".git", ".hg")
	if checkout != "" {
		for _, dir := range append([]string{checkout}, p.search...) {
			if real, err := realPath(dir); err == nil {
				d.allowed = append(d.allowed, real)
			}
		}
	}
	if err := p.configure(d, o.Schemas); err != nil {
		return err
	}
	p.Settings.EncryptionKey = cmp.Or(o.EncryptionKey, p.Settings.EncryptionKey)
	p.search = append(p.search, p.Settings.search...)
	p.tree = walk(d, cmp.Or(checkout, p.Root), p.Root, p.search)
	p.Code = readCode(p.tree, p.Root)
	if err := p.refresh(); err != nil {
		return err
	}
	return p.checkLoad()
}

// checkLoad looks for the settings' later files, whose names need not start at the top folder. An ignored one may be absent.
func (p *Project) checkLoad() error {
	for _, name := range p.Settings.load {
		finds := func(g *Game) bool {
			return p.likelyFile(name, g.Entries[0].Path) != "" || p.Hidden(path.Join(path.Dir(g.Entries[0].Path), name))
		}
		if len(p.Games) > 0 && !slices.ContainsFunc(p.Games, finds) {
			return p.Settings.ErrorAt("load", "there is no "+name)
		}
	}
	return nil
}

// Edit returns a snapshot in which files have new, unsaved contents. It does not look at the disk again.
func (p *Project) Edit(ctx context.Context, unsaved map[string][]byte) (*Project, error) {
	edited, files, reader := *p, *p.tree, *p.disk
	reader.overlay = &sync.Map{}
	for name, data := range p.overlay.Range {
		reader.overlay.Store(name, data)
	}
	files.disk, edited.tree, edited.surveys = &reader, &files, maps.Clone(p.surveys)
	for name, data := range unsaved {
		reader.overlay.Store(p.Abs(name), data)
		delete(edited.surveys, p.Abs(name))
	}
	return &edited, cmp.Or(edited.refresh(), ctx.Err())
}

// Source returns the text of a config file, or nil if there is none.
func (p *Project) Source(file string) *ast.Source {
	if s := p.surveys[file]; s != nil {
		return s.source
	}
	return nil
}

// Sections returns the sections that the headers of a config file open, in order.
func (p *Project) Sections(file string) []string {
	if s := p.surveys[file]; s != nil {
		return s.sections
	}
	return nil
}

func (p *Project) refresh() error {
	all, err := p.surveyAll()
	p.Games = nil
	p.findGames(all)
	return err
}

func (p *Project) configure(d *disk, more []schema.File) error {
	p.Settings = &Settings{}
	if name := path.Join(p.Root, SettingsFile); has(p.Root, SettingsFile) {
		data, err := d.ReadFile(name)
		if err != nil {
			return err
		}
		if p.Settings, err = readSettings(d.Display(name), p.Root, data); err != nil {
			return err
		}
	}
	for key, names := range map[string][]string{"entries": p.Settings.Entries, "search": p.Settings.search, "schemas": p.Settings.schemas} {
		for _, name := range names {
			if d.Spelling(name) != name {
				return p.Settings.ErrorAt(key, "there is no "+d.Display(name))
			}
		}
	}
	var patterns []gitignore.Pattern
	for _, pattern := range p.Settings.exclude {
		patterns = append(patterns, gitignore.ParsePattern(strings.ReplaceAll(pattern, `\`, "/"), nil))
	}
	p.excluded = gitignore.NewMatcher(patterns)

	var files []schema.File
	for _, name := range p.Settings.schemas {
		data, err := d.ReadFile(name)
		if err != nil {
			return err
		}
		files = append(files, schema.File{Name: d.Display(name), Data: data})
	}
	var err error
	p.Schema, err = schema.Load(!p.Settings.withoutOrx, append(files, more...)...)
	return err
}

// Excludes reports whether a file is left out even when it is asked for by name: the settings exclude it, or macOS made it.
func (p *Project) Excludes(name string) bool {
	return isAppleDouble(name) || p.Settings.exclude != nil && p.excluded.Match(parts(p.Root, name), false)
}

// Asked reports whether a file is one to report on and to format, given the paths that were asked for.
func (p *Project) Asked(name string) bool {
	if slices.Contains(p.named, name) {
		return !p.Excludes(name)
	}
	return slices.ContainsFunc(p.asked, func(dir string) bool { return pathname.Contains(dir, name) }) && !p.Excludes(name) && (!p.gitIgnores(name, false) || p.tracks(name, false))
}

// AskedGames returns the games that have a file which was asked for.
func (p *Project) AskedGames() []*Game {
	return slices.DeleteFunc(slices.Clone(p.Games), func(g *Game) bool {
		return !slices.ContainsFunc(g.Files, p.Asked)
	})
}
