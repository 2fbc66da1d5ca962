// Package tree reads a file system by absolute paths with /, and caches each folder that it lists.
//
// It matches names against those listings itself, so letter case works the same on every operating system. It also
// resolves links itself, so that it can refuse what lies outside a checkout on any [fs.FS].
package tree

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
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
	ErrNotRegular = errors.New("it is no regular file")
	ErrTooLarge   = errors.New("it is larger than the limit")
)

// A Tree is a view of a file system. It is safe for concurrent use.
type Tree struct {
	fsys    fs.FS
	given   []string // folders that the user has typed, whose letter case is taken as it is
	allowed []string // the real paths of the folders that may be read, or nil if any may

	folders     sync.Map // path to *folder
	realPaths   sync.Map // path to the same path without links
	actualPaths sync.Map // path of a folder to the same path in the letter case of the disk
}

// New returns a view of fsys, whose names are those of [disk.Name]. The letter case of the given folders is trusted.
func New(fsys fs.FS, given ...string) *Tree { return &Tree{fsys: fsys, given: given} }

// Fresh returns a view with the same restrictions and empty caches.
func (t *Tree) Fresh() *Tree { return &Tree{fsys: t.fsys, given: t.given, allowed: t.allowed} }

// Stat describes a file, or what a link leads to.
func (t *Tree) Stat(name string) (fs.FileInfo, error) { return fs.Stat(t.fsys, disk.Name(name)) }

// Exists reports whether there is a file, a folder or a link of that name.
func (t *Tree) Exists(name string) bool {
	_, err := fs.Lstat(t.fsys, disk.Name(name))
	return err == nil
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
	switch {
	case err != nil:
		return nil, err
	case !info.Mode().IsRegular():
		return nil, ErrNotRegular
	case info.Size() > limit:
		return nil, TooLarge(limit)
	}
	return files.ReadAll(f, info.Size(), limit)
}

// TooLarge returns an [ErrTooLarge] that states a limit in bytes.
func TooLarge(limit int64) error {
	if limit < 1<<20 {
		return fmt.Errorf("%w of %d KiB", ErrTooLarge, limit>>10)
	}
	return fmt.Errorf("%w of %d MiB", ErrTooLarge, limit>>20)
}

// A folder is the listing of one folder.
type folder struct {
	entries []fs.DirEntry // sorted by name
	// byLowerName is built on the first lookup in the wrong letter case.
	byLowerName func() map[string]string
}

// List returns a folder's entries, sorted by name. There are none if it cannot or may not be listed.
func (t *Tree) List(dir string) []fs.DirEntry { return t.folder(dir).entries }

// HasEntry reports whether a folder has an entry of exactly that name.
func (t *Tree) HasEntry(dir, name string) bool { return t.folder(dir).entry(name) != nil }

func (t *Tree) folder(dir string) *folder {
	if cached, found := t.folders.Load(dir); found {
		return cached.(*folder)
	}
	f := &folder{}
	if t.Check(dir) == nil {
		f.entries, _ = fs.ReadDir(t.fsys, disk.Name(dir))
	}
	f.byLowerName = sync.OnceValue(f.indexByLowerName)
	first, _ := t.folders.LoadOrStore(dir, f)
	return first.(*folder)
}

// indexByLowerName keeps the first of several names that differ only in letter case.
func (f *folder) indexByLowerName() map[string]string {
	names := make(map[string]string, len(f.entries))
	for _, entry := range slices.Backward(f.entries) {
		names[strings.ToLower(entry.Name())] = entry.Name()
	}
	return names
}

func (f *folder) entry(name string) fs.DirEntry {
	i, found := slices.BinarySearchFunc(f.entries, name, func(entry fs.DirEntry, name string) int {
		return strings.Compare(entry.Name(), name)
	})
	if !found {
		return nil
	}
	return f.entries[i]
}

// ActualPath returns the path of the file or folder that Windows would open for a clean path, or "".
func (t *Tree) ActualPath(name string) string {
	parent, base := path.Split(name)
	leadsToGiven := slices.ContainsFunc(t.given, func(dir string) bool { return pathname.Contains(name, dir) })
	if base == "" || parent == "" || leadsToGiven {
		return name
	}
	dir := t.actualFolder(path.Clean(parent))
	if dir == "" {
		return ""
	}
	listed := t.folder(dir)
	exact := path.Join(dir, base)
	// A folder that may not be listed can still hold a file that may be read.
	if listed.entry(base) != nil || len(listed.entries) == 0 && t.Exists(exact) {
		return exact
	}
	if other, found := listed.byLowerName()[strings.ToLower(base)]; found {
		return path.Join(dir, other)
	}
	return ""
}

// actualFolder caches [Tree.ActualPath], so that a file deep in the tree costs no more than one near the top.
func (t *Tree) actualFolder(dir string) string {
	if cached, found := t.actualPaths.Load(dir); found {
		return cached.(string)
	}
	actual := t.ActualPath(dir)
	t.actualPaths.Store(dir, actual)
	return actual
}
