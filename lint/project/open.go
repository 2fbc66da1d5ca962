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
	"sync"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/internal/disk"
	"github.com/cfgtool/cfgtool/internal/pathname"
	"github.com/cfgtool/cfgtool/lint/project/internal/ignore"
	"github.com/cfgtool/cfgtool/lint/project/internal/listing"
	"github.com/cfgtool/cfgtool/lint/project/internal/outline"
	"github.com/cfgtool/cfgtool/lint/project/internal/tree"
	"github.com/cfgtool/cfgtool/lint/schema"
)

// Open returns the projects that files or folders belong to.
func Open(ctx context.Context, o Options, paths ...string) ([]*Project, error) {
	o, files, err := o.withDefaults()
	if err != nil {
		return nil, err
	}
	projects, err := groupByRoot(o, files, paths)
	if err != nil {
		return nil, err
	}
	for _, p := range projects {
		if err := p.open(ctx); err != nil {
			return nil, err
		}
	}
	return projects, nil
}

// withDefaults returns the options with a file system, and with absolute paths in Dir and Unsaved.
// It also returns a view of all files.
func (o Options) withDefaults() (Options, *tree.Tree, error) {
	if o.FS == nil {
		o.FS = disk.FS{}
	}
	workDir, err := filepath.Abs(o.Dir)
	o.Dir = filepath.ToSlash(workDir)
	unsaved := make(map[string][]byte, len(o.Unsaved))
	for name, data := range o.Unsaved {
		unsaved[pathname.Abs(o.Dir, name)] = data
	}
	o.Unsaved = unsaved
	return o, tree.New(o.FS, o.Dir), err
}

func newProject(o Options, root string) *Project {
	return &Project{Root: root, shared: &shared{options: o, askedFiles: map[string]bool{}}}
}

// groupByRoot returns a project, not yet opened, for each top folder that the paths lie in.
func groupByRoot(o Options, files *tree.Tree, paths []string) ([]*Project, error) {
	var projects []*Project
	byRoot := map[string]*Project{}
	rootOf := map[string]string{} // a hook may pass thousands of files of one folder
	for _, name := range paths {
		abs := pathname.Abs(o.Dir, name)
		info, err := files.Stat(abs)
		if _, isUnsaved := o.Unsaved[abs]; err != nil && !isUnsaved {
			return nil, fmt.Errorf("cannot read %s: %w", name, withoutPath(err))
		}
		isDir := err == nil && info.IsDir()
		dir := abs
		if !isDir {
			dir = path.Dir(abs)
		}
		if rootOf[dir] == "" {
			rootOf[dir] = findRoot(files, o.Dir, dir)
		}
		p := byRoot[rootOf[dir]]
		if p == nil {
			p = newProject(o, rootOf[dir])
			byRoot[p.Root] = p
			projects = append(projects, p)
		}
		if isDir {
			p.askedDirs = append(p.askedDirs, abs)
		} else {
			p.askedFiles[abs] = true
		}
	}
	return projects, nil
}

func (p *Project) open(ctx context.Context) error {
	ctx, stopGit := context.WithCancel(ctx)
	defer stopGit()
	checkout := p.confine()
	git, _ := p.options.FS.(ignore.Git)
	rules := ignore.Start(ctx, p.files, git, cmp.Or(checkout, p.Root), p.Root)
	if err := p.applySettings(); err != nil {
		return err
	}

	// The schema is first needed to scan the config, so it loads while the files are listed and the code is scanned.
	var schemaErr error
	var loading sync.WaitGroup
	loading.Go(func() { schemaErr = p.loadSchema() })
	err := p.listFiles(ctx, git, rules)
	if err == nil {
		p.Code = p.readCode()
	}
	loading.Wait()
	if err := cmp.Or(schemaErr, err, ctx.Err()); err != nil {
		return err
	}

	p.loadOrders = newLoadOrders(p)
	if err := p.findConfigs(ctx); err != nil {
		return err
	}
	rules.Prefetch() // nearly every lint needs it, and a processor is idle while the first entry loads
	return p.checkLoadSetting()
}

// confine sets which files may be read, and returns the top of the project's checkout, or "".
// The search folders of the settings are not made readable, since whoever wrote the checkout chose those.
func (p *Project) confine() (checkout string) {
	for _, dir := range p.options.Search {
		p.givenDirs = append(p.givenDirs, p.Abs(dir))
	}
	p.files = tree.New(p.options.FS, p.options.Dir, p.Root)
	checkout = findCheckout(p.files, p.Root)
	if checkout != "" {
		p.files = p.files.Confined(append([]string{checkout}, p.givenDirs...)...)
		p.inCheckout = true
	}
	return checkout
}

// applySettings reads the settings, and sets up what depends on them.
func (p *Project) applySettings() error {
	s, err := p.readSettings()
	if err != nil {
		return err
	}
	s.EncryptionKey = cmp.Or(p.options.EncryptionKey, s.EncryptionKey)
	p.Settings = s
	p.searchDirs = slices.Concat(p.givenDirs, s.search)
	p.excluded = ignore.Parse(s.exclude)
	p.unsaved = make(map[string]*ast.Source, len(p.options.Unsaved))
	for name, data := range p.options.Unsaved {
		p.unsaved[name] = p.decode(name, slices.Clone(data))
	}
	return cmp.Or(
		p.checkExist("entries", s.Entries),
		p.checkExist("search", s.search),
		p.checkExist("schemas", s.schemas),
	)
}

func (p *Project) readSettings() (*Settings, error) {
	p.Settings = &Settings{} // reading a file asks the settings for their encryption key
	file := path.Join(p.Root, SettingsFile)
	if data, isUnsaved := p.options.Unsaved[file]; isUnsaved {
		return parseSettings(p.decode(file, slices.Clone(data)), p.Root)
	}
	if !p.files.Exists(file) {
		return p.Settings, nil
	}
	source, err := p.readWithin(file, maxSettingsSize)
	if err != nil {
		return nil, err
	}
	return parseSettings(source, p.Root)
}

// checkExist returns an error at a setting if one of its files is missing, or is in another letter case.
func (p *Project) checkExist(setting string, files []string) error {
	for _, file := range files {
		if p.Spelling(file) != file {
			return p.Settings.ErrorAt(setting, "there is no "+p.Display(file))
		}
	}
	return nil
}

func (p *Project) listFiles(ctx context.Context, git ignore.Git, rules *ignore.Rules) (err error) {
	p.listing, err = listing.Walk(ctx, p.files, git, rules, p.Root, p.searchDirs)
	if atFile, ok := errors.AsType[*fs.PathError](err); ok {
		return p.readError(atFile.Path, err)
	}
	return err
}

func (p *Project) loadSchema() error {
	var files []schema.File
	for _, name := range p.Settings.schemas {
		source, err := p.readWithin(name, schema.MaxFileSize)
		if err != nil {
			return err
		}
		files = append(files, schema.File{Name: source.Name, Data: source.Encode(source.Text)})
	}
	loaded, err := schema.Load(!p.Settings.withoutOrx, append(files, p.options.Schemas...)...)
	if err != nil {
		return err
	}
	p.Schema = loaded
	p.scanner = outline.NewScanner(loaded)
	return nil
}

// checkLoadSetting returns an error if no game finds a file that the settings load. One that git ignores may be absent.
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
