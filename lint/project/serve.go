package project

import (
	"errors"
	"io/fs"
	"path"
	"slices"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/internal/files"
	"github.com/cfgtool/cfgtool/internal/pathname"
	"github.com/cfgtool/cfgtool/lint/project/internal/tree"
)

// A loadMode says how the resolver is served a project's files.
type loadMode uint8

const (
	forgiving loadMode = iota // in any letter case and with strays, so that each such mistake is reported once
	exact
	live
)

// Exact returns the same snapshot, whose loads find only what orx would on this system: no stray file, and none in
// the wrong letter case where that matters. It suits tools that tell values, where the linter tells mistakes.
func (p *Project) Exact() *Project { return p.withMode(exact) }

// Live is like [Project.Exact], but its loads read the disk, so that their config can be reloaded and watched.
func (p *Project) Live() *Project { return p.withMode(live) }

func (p *Project) withMode(mode loadMode) *Project {
	view := *p
	view.mode = mode
	return &view
}

// resolverFS returns a file system that takes the resolver's absolute paths.
func (p *Project) resolverFS() fs.FS {
	if p.mode == live {
		return liveFS{p}
	}
	return snapshotFS{p}
}

// withholds reports whether [Options.Withheld] has a file, and the user has not named its folder.
func (p *Project) withholds(file string) bool {
	if p.withheld == nil || slices.ContainsFunc(p.givenDirs, func(dir string) bool { return pathname.Contains(dir, path.Clean(file)) }) {
		return false
	}
	real, err := p.files.Real(file)
	return err == nil && p.withheld(real)
}

// A snapshotFS serves the project's own sources, so that each file is decoded once and all places point into it.
type snapshotFS struct{ project *Project }

func (s snapshotFS) Open(name string) (fs.File, error) {
	p := s.project
	file := p.Spelling(name)
	if file == "" || p.withholds(file) || p.mode == exact && file != name && !p.files.Exists(name) {
		return nil, p.readError(name, fs.ErrNotExist)
	}
	source, err := p.read(file)
	if errors.Is(err, tree.ErrUnfit) { // the resolver has its own words for a folder, a pipe and too large a file
		return p.Open(file)
	} else if err != nil {
		return nil, err
	}
	return decodedFile{files.InMemory(nil), source}, nil
}

type decodedFile struct {
	fs.File
	source *ast.Source
}

// Source tells the resolver that there is nothing to read.
func (f decodedFile) Source() *ast.Source { return f.source }

// Confine returns a file system for [resolver.WithFS] that reads only what the project around a file may, without
// opening that project. It returns nil if the file is in no checkout.
func Confine(o Options, file string) (fs.FS, error) {
	workDir, _, err := o.start()
	if err != nil {
		return nil, err
	}
	p := &Project{Root: path.Dir(pathname.Abs(workDir, file)), shared: &shared{workDir: workDir}}
	if p.confine(o) == "" {
		return nil, nil
	}
	return liveFS{p}, nil
}

type liveFS struct{ project *Project }

func (l liveFS) Open(name string) (fs.File, error) {
	file := l.project.Abs(name)
	if l.project.withholds(file) {
		return nil, l.project.readError(file, fs.ErrNotExist)
	}
	f, err := l.project.files.Fresh().Open(file)
	if err != nil {
		return nil, l.project.readError(file, err)
	}
	return files.Named{File: f, Name: l.project.Display(file)}, nil
}

// DiskPath lets the resolver watch a file.
func (l liveFS) DiskPath(name string) string { return l.project.Abs(name) }
