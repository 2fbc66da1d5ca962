// Package tree reads a file system by absolute paths with /, and remembers each folder that it lists.
//
// It matches names against those listings itself, so it gives the same answers on every operating system. It also
// follows links itself, so that it can refuse what lies outside a checkout on any [fs.FS].
package tree

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/cfgtool/cfgtool/internal/disk"
	"github.com/cfgtool/cfgtool/internal/files"
	"github.com/cfgtool/cfgtool/internal/pathname"
)

// The reasons for which a file is not read.
var (
	ErrOutside    = errors.New("it lies outside the checkout; name its folder with -I to have it read")
	ErrRepository = errors.New("it belongs to version control, which may keep credentials there")
	ErrUnfit      = errors.New("it is no regular file")
)

// A Tree is a view of a file system. It is safe for concurrent use.
type Tree struct {
	fsys    fs.FS
	given   []string // folders that the user has spelt, whose letter case is not in question
	allowed []string // the real folders that may be read, or nil for any

	folders sync.Map // path to *folder
	reals   sync.Map // path to the same path without links
}

type folder struct {
	entries []fs.DirEntry
	// byLowerName is made on the first lookup in the wrong letter case.
	byLowerName func() map[string]string
}

// New returns a view of fsys, whose names are those of [disk.Name]. The given folders are taken as they are spelt.
func New(fsys fs.FS, given ...string) *Tree { return &Tree{fsys: fsys, given: given} }

// Confined returns a new view that reads nothing outside dirs, even through a link.
func (t *Tree) Confined(dirs ...string) *Tree {
	confined := &Tree{fsys: t.fsys, given: slices.Concat(t.given, dirs), allowed: []string{}}
	for _, dir := range dirs {
		if real, err := confined.Real(dir); err == nil {
			confined.allowed = append(confined.allowed, real)
		}
	}
	return confined
}

// Fresh returns a view with the same limits that remembers nothing yet.
func (t *Tree) Fresh() *Tree { return &Tree{fsys: t.fsys, given: t.given, allowed: t.allowed} }

// Stat describes a file, or what a link leads to.
func (t *Tree) Stat(name string) (fs.FileInfo, error) { return fs.Stat(t.fsys, disk.Name(name)) }

// Exists reports whether there is a file, a folder or a link of that name.
func (t *Tree) Exists(name string) bool {
	_, err := fs.Lstat(t.fsys, disk.Name(name))
	return err == nil
}

// maxLinks is how many links one path may lead through, as on Linux.
const maxLinks = 40

// Real returns a path without its links.
func (t *Tree) Real(name string) (string, error) {
	links := 0
	return t.real(name, &links)
}

func (t *Tree) real(name string, links *int) (string, error) {
	parent, base := path.Split(name)
	if parent == "" || base == "" {
		return name, nil
	}
	if known, found := t.reals.Load(name); found {
		return known.(string), nil
	}
	dir, err := t.real(path.Clean(parent), links)
	if err != nil {
		return "", err
	}
	real := path.Join(dir, base)
	if t.isListedAsPlain(dir, base) {
		return real, nil
	}
	info, err := fs.Lstat(t.fsys, disk.Name(real))
	if err != nil {
		return "", err
	}
	if info.Mode()&linkModes != 0 {
		target, err := fs.ReadLink(t.fsys, disk.Name(real))
		if err == nil {
			real, err = t.follow(dir, target, links)
		} else if info.Mode()&fs.ModeSymlink == 0 {
			err = nil
		}
		if err != nil {
			return "", err
		}
	}
	t.reals.Store(name, real)
	return real, nil
}

// linkModes are those that a link may have. A junction on Windows is irregular.
const linkModes = fs.ModeSymlink | fs.ModeIrregular

// isListedAsPlain reports whether an earlier listing shows that a name is no link, which saves asking the system.
func (t *Tree) isListedAsPlain(dir, name string) bool {
	known, found := t.folders.Load(dir)
	if !found {
		return false
	}
	entry := known.(*folder).entry(name)
	return entry != nil && entry.Type()&linkModes == 0
}

// follow goes a step at a time, because a .. after a link leaves the folder that the link leads to.
func (t *Tree) follow(dir, target string, links *int) (string, error) {
	*links++
	if *links > maxLinks {
		return "", errors.New("too many links")
	}
	volume := filepath.VolumeName(target)
	if volume != "" || path.IsAbs(target) {
		dir, target = volume+"/", target[len(volume):]
	}
	for step := range strings.SplitSeq(target, "/") {
		next, err := t.real(path.Join(dir, step), links)
		if err != nil {
			return "", err
		}
		dir = next
	}
	return dir, nil
}

// Check returns why a file may not be read, or nil.
func (t *Tree) Check(name string) error {
	if t.allowed == nil {
		return nil
	}
	real, err := t.Real(name)
	if err != nil {
		return err
	}
	refusal := ErrOutside
	for _, dir := range t.allowed {
		if !pathname.Contains(dir, real) {
			continue
		}
		if !inRepository(real[len(dir):]) {
			return nil
		}
		refusal = ErrRepository
	}
	return refusal
}

func inRepository(name string) bool {
	for part := range strings.SplitSeq(name, "/") {
		if strings.EqualFold(part, ".git") || strings.EqualFold(part, ".hg") {
			return true
		}
	}
	return false
}

// List returns a folder's entries, sorted by name. It has none if it cannot or may not be listed.
func (t *Tree) List(dir string) []fs.DirEntry { return t.folder(dir).entries }

func (t *Tree) folder(dir string) *folder {
	if known, found := t.folders.Load(dir); found {
		return known.(*folder)
	}
	f := &folder{}
	if t.Check(dir) == nil {
		f.entries, _ = fs.ReadDir(t.fsys, disk.Name(dir))
	}
	f.byLowerName = sync.OnceValue(func() map[string]string {
		names := make(map[string]string, len(f.entries))
		for _, entry := range slices.Backward(f.entries) {
			names[strings.ToLower(entry.Name())] = entry.Name()
		}
		return names
	})
	first, _ := t.folders.LoadOrStore(dir, f)
	return first.(*folder)
}

// Lists reports whether a folder has an entry of exactly that name.
func (t *Tree) Lists(dir, name string) bool { return t.folder(dir).entry(name) != nil }

func (f *folder) entry(name string) fs.DirEntry {
	i, found := slices.BinarySearchFunc(f.entries, name, func(entry fs.DirEntry, name string) int {
		return strings.Compare(entry.Name(), name)
	})
	if !found {
		return nil
	}
	return f.entries[i]
}

// Spelling returns the path of the file or folder that Windows would open for a clean path, or "".
func (t *Tree) Spelling(name string) string {
	parent, base := path.Split(name)
	isAbove := func(dir string) bool { return pathname.Contains(name, dir) }
	if base == "" || parent == "" || slices.ContainsFunc(t.given, isAbove) {
		return name
	}
	dir := t.Spelling(path.Clean(parent))
	switch {
	case dir == "":
		return ""
	case t.Lists(dir, base), len(t.List(dir)) == 0 && t.Exists(path.Join(dir, base)): // it may be refused a listing
		return path.Join(dir, base)
	}
	if other, found := t.folder(dir).byLowerName()[strings.ToLower(base)]; found {
		return path.Join(dir, other)
	}
	return ""
}

// Open opens a file by its exact name.
func (t *Tree) Open(name string) (fs.File, error) {
	if err := t.Check(name); err != nil {
		return nil, err
	}
	return t.fsys.Open(disk.Name(name))
}

// Read returns the bytes of a regular file of at most limit bytes.
func (t *Tree) Read(name string, limit int64) ([]byte, error) {
	f, err := t.Open(name)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	info, err := f.Stat()
	if err != nil {
		return nil, err
	}
	if !info.Mode().IsRegular() || info.Size() > limit {
		return nil, fmt.Errorf("%w of up to %d MiB", ErrUnfit, limit>>20)
	}
	return files.ReadAll(f, info.Size(), limit)
}

// Unconfined returns a view without limits, for files that the tool itself chooses.
func (t *Tree) Unconfined() *Tree { return New(t.fsys, t.given...) }
