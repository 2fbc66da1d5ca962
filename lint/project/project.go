// Package project finds the orx config of a folder, and works out how the game loads it: which files are entries,
// which are included, and which the game's code loads on top.
//
// [Open] gives a [Project], with its [Settings], its schema, the names in its [Code], and each [Game].
// [Project.Load] loads a game's entry, and [Loaded.With] a level on top of that. To lint, only [Options] are needed.
//
// A project is a snapshot. It lists the folders when it is opened and reads each file at most once, so any number of
// goroutines see the same files however the disk changes. [Project.Edit] gives a new snapshot that shares all that an
// edit leaves alone. Every file comes through one [fs.FS], which is the disk unless [Options] give another, such as
// a git revision. Inside a checkout, nothing outside it is read.
//
// Paths are absolute, with /. [Project.Display] gives the form that findings use, and [Project.Abs] undoes it.
package project

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/internal/disk"
	"github.com/cfgtool/cfgtool/internal/pathname"
	"github.com/cfgtool/cfgtool/lint/project/internal/games"
	"github.com/cfgtool/cfgtool/lint/project/internal/ignore"
	"github.com/cfgtool/cfgtool/lint/project/internal/listing"
	"github.com/cfgtool/cfgtool/lint/project/internal/outline"
	"github.com/cfgtool/cfgtool/lint/project/internal/tree"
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
	// Load is files that a game loads after all others, by the game's name for them or by a path from Dir.
	Load []string
	// WithIgnored adds the files that the settings or the code load although git ignores them, as an edit must.
	WithIgnored bool
	// FS stands for the disk, from its root: the path /game/a.ini has the name "game/a.ini" in it.
	FS fs.FS
	// Withheld, if it is set, says which files an include must not find. It gets paths without links.
	Withheld func(file string) bool
}

// A Project is a snapshot of a folder, with all that the tools need to know about it. It is safe for concurrent use.
type Project struct {
	// Root is the project's top folder. Like every path here, it is absolute, with /.
	Root     string
	Settings *Settings
	Schema   *schema.Schema
	Code     *Code
	Games    []*Game

	*shared
	unsaved   map[string]*ast.Source
	configs   map[string]*games.File
	loadFiles []string // the paths of the files of [Options.Load]
	mode      loadMode
	askedDirs []string
}

// shared is what no edit changes.
type shared struct {
	workDir    string
	inCheckout bool
	files      *tree.Tree
	listing    *listing.Listing
	sources    sync.Map // path to func() (*ast.Source, error)
	scanner    *outline.Scanner

	askedFiles  map[string]bool
	search      []string
	loadLast    []string
	withIgnored bool
	withheld    func(file string) bool
	givenDirs   []string // the search folders of the options
	excluded    *ignore.Patterns
}

// start returns the working folder, and a view of the files without limits.
func (o *Options) start() (workDir string, files *tree.Tree, err error) {
	if o.FS == nil {
		o.FS = disk.FS{}
	}
	workDir, err = filepath.Abs(o.Dir)
	workDir = filepath.ToSlash(workDir)
	return workDir, tree.New(o.FS, workDir), err
}

// Open returns the projects that files or folders belong to.
func Open(ctx context.Context, o Options, paths ...string) ([]*Project, error) {
	workDir, files, err := o.start()
	if err != nil {
		return nil, err
	}
	unsaved := map[string][]byte{}
	for name, data := range o.Unsaved {
		unsaved[pathname.Abs(workDir, name)] = data
	}
	o.Unsaved = unsaved

	var projects []*Project
	byRoot := map[string]*Project{}
	for _, name := range paths {
		abs := pathname.Abs(workDir, name)
		info, err := files.Stat(abs)
		if _, isUnsaved := unsaved[abs]; err != nil && !isUnsaved {
			return nil, fmt.Errorf("cannot read %s: %w", name, withoutPath(err))
		}
		dir := abs
		if err != nil || !info.IsDir() {
			dir = path.Dir(abs)
		}
		root := findRoot(files, workDir, dir)
		p := byRoot[root]
		if p == nil {
			p = &Project{Root: root, shared: &shared{workDir: workDir, askedFiles: map[string]bool{}, loadLast: o.Load}}
			byRoot[root], projects = p, append(projects, p)
		}
		if dir == abs {
			p.askedDirs = append(p.askedDirs, dir)
		} else {
			p.askedFiles[abs] = true
		}
	}
	for _, p := range projects {
		if err := p.open(ctx, o); err != nil {
			return nil, err
		}
	}
	return projects, nil
}

func withoutPath(err error) error {
	if inPath, has := errors.AsType[*fs.PathError](err); has {
		return inPath.Err
	}
	return err
}

func (p *Project) open(ctx context.Context, o Options) error {
	ctx, stopGit := context.WithCancel(ctx)
	defer stopGit()
	p.withIgnored = o.WithIgnored
	checkout := p.confine(o)
	asker, _ := o.FS.(ignore.Git)
	rules := ignore.Start(ctx, p.files, asker, cmp.Or(checkout, p.Root), p.Root)

	if err := p.readSettings(o); err != nil {
		return err
	}
	var schemaErr, walkErr error
	var loading sync.WaitGroup
	loading.Go(func() { schemaErr = p.loadSchema(o.Schemas) })
	p.listing, walkErr = listing.Walk(ctx, p.files, asker, rules, p.Root, p.search)
	if walkErr == nil {
		p.Code = p.readCode()
	}
	loading.Wait()
	if err := cmp.Or(schemaErr, walkErr, ctx.Err()); err != nil {
		return err
	}
	if err := p.findConfigs(ctx); err != nil {
		return err
	}
	return p.checkLoadSetting()
}

// confine sets which files may be read, and returns the top of the project's checkout, or "".
// The search folders of the settings are not among them, since whoever wrote the checkout chose those.
func (p *Project) confine(o Options) (checkout string) {
	for _, dir := range o.Search {
		p.search = append(p.search, p.Abs(dir))
	}
	p.withheld = o.Withheld
	p.givenDirs = slices.Clone(p.search)
	p.files = tree.New(o.FS, p.workDir, p.Root)
	checkout = findCheckout(p.files, p.Root)
	if checkout != "" {
		p.files, p.inCheckout = p.files.Confined(append([]string{checkout}, p.search...)...), true
	}
	return checkout
}

// readSettings also decodes the unsaved files, as that takes the settings' encryption key.
func (p *Project) readSettings(o Options) error {
	p.Settings = &Settings{}
	name := path.Join(p.Root, SettingsFile)
	data, isUnsaved := o.Unsaved[name]
	if isUnsaved || p.files.Exists(name) {
		var err error
		if !isUnsaved {
			data, err = p.ReadFile(name)
		}
		if err != nil {
			return err
		}
		p.Settings, err = readSettings(p.Display(name), p.Root, slices.Clone(data))
		if err != nil {
			return err
		}
	}
	s := p.Settings
	s.EncryptionKey = cmp.Or(o.EncryptionKey, s.EncryptionKey)
	p.unsaved = make(map[string]*ast.Source, len(o.Unsaved))
	for name, data := range o.Unsaved {
		p.unsaved[name] = p.decode(name, slices.Clone(data))
	}
	p.search = append(p.search, s.search...)
	var patterns []string
	for _, pattern := range s.exclude {
		patterns = append(patterns, strings.ReplaceAll(pattern, `\`, "/"))
	}
	p.excluded = ignore.Parse(patterns)
	return cmp.Or(p.checkExist("entries", s.Entries), p.checkExist("search", s.search), p.checkExist("schemas", s.schemas))
}

func (p *Project) checkExist(setting string, names []string) error {
	for _, name := range names {
		if p.Spelling(name) != name {
			return p.Settings.ErrorAt(setting, "there is no "+p.Display(name))
		}
	}
	return nil
}

func (p *Project) loadSchema(more []schema.File) error {
	var files []schema.File
	for _, name := range p.Settings.schemas {
		data, err := p.ReadFile(name)
		if err != nil {
			return err
		}
		files = append(files, schema.File{Name: p.Display(name), Data: data})
	}
	loaded, err := schema.Load(!p.Settings.withoutOrx, append(files, more...)...)
	if err != nil {
		return err
	}
	p.Schema, p.scanner = loaded, outline.NewScanner(loaded)
	return nil
}

// checkLoadSetting looks for the files that the settings load. One that git ignores may be absent.
func (p *Project) checkLoadSetting() error {
	for _, name := range p.Settings.load {
		finds := func(g *Game) bool {
			entry := g.Entries[0].Path
			return p.likelyFile(name, entry) != "" || p.Hidden(path.Join(path.Dir(entry), name))
		}
		if len(p.Games) > 0 && !slices.ContainsFunc(p.Games, finds) {
			return p.Settings.ErrorAt("load", "there is no "+name)
		}
	}
	return nil
}

// Excludes reports whether a file is left out even if it is asked for by name: by the settings, or as one of macOS's.
func (p *Project) Excludes(file string) bool {
	return listing.IsAppleDouble(file) || p.excluded != nil && p.excluded.Excludes(pathname.Relative(p.Root, file))
}

// Asked reports whether a file is one to report on and to format, given the paths that the project was opened with.
func (p *Project) Asked(file string) bool {
	if p.askedFiles[file] {
		return !p.Excludes(file)
	}
	isBelow := slices.ContainsFunc(p.askedDirs, func(dir string) bool { return pathname.Contains(dir, file) })
	return isBelow && !p.Excludes(file) && (p.listing.Has(file) || !p.listing.Ignored(file))
}

// AskingAll returns the same snapshot, in which all files below the top folder are asked for too.
func (p *Project) AskingAll() *Project {
	view := *p
	view.askedDirs = append(slices.Clip(p.askedDirs), p.Root)
	return &view
}
