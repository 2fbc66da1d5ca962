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
	// lenient finds a file in any letter case and in any folder, so that each such mistake is reported only once.
	lenient loadMode = iota
	// exact finds only what orx would.
	exact
	// live is exact, and reads the disk in place of the snapshot.
	live
)

// Exact returns the same snapshot, whose loads find only what orx would on this system: no stray file, and none in
// the wrong letter case where that matters. It suits tools that print values, and not the linter.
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
	if p.options.Withheld == nil {
		return false
	}
	holdsFile := func(dir string) bool { return pathname.Contains(dir, path.Clean(file)) }
	if slices.ContainsFunc(p.givenDirs, holdsFile) {
		return false
	}
	real, err := p.files.Real(file)
	return err == nil && p.options.Withheld(real)
}

// A snapshotFS serves the project's own sources, so that each file is decoded once and all places point into it.
type snapshotFS struct{ project *Project }

func (s snapshotFS) Open(name string) (fs.File, error) {
	p := s.project
	file := p.Spelling(name)
	failsHere := p.mode == exact && file != name && !p.files.Exists(name) // this system minds the letter case
	if file == "" || failsHere || p.withholds(file) {
		return nil, p.readError(name, fs.ErrNotExist)
	}
	source, err := p.read(file)
	if errors.Is(err, tree.ErrNotRegular) || errors.Is(err, tree.ErrTooLarge) {
		return p.Open(file) // the resolver has its own messages for these
	}
	if err != nil {
		return nil, err
	}
	return decodedFile{files.InMemory(nil), source}, nil
}

// A decodedFile hands the resolver a source in place of bytes.
type decodedFile struct {
	fs.File
	source *ast.Source
}

// Source tells the resolver that there is nothing to read.
func (f decodedFile) Source() *ast.Source { return f.source }

// Confine returns a file system for [resolver.WithFS] that reads only what the project around a file may, without
// opening that project. It returns nil if the file is in no checkout.
func Confine(o Options, file string) (fs.FS, error) {
	o, _, err := o.withDefaults()
	if err != nil {
		return nil, err
	}
	p := newProject(o, path.Dir(pathname.Abs(o.Dir, file)))
	if p.confine() == "" {
		return nil, nil
	}
	return liveFS{p}, nil
}

// A liveFS serves files as they are now, within the project's restrictions.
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
