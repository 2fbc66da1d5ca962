package project

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/cfgtool/cfgtool/internal/files"
	"github.com/cfgtool/cfgtool/internal/pathname"
	"github.com/cfgtool/cfgtool/resolver"
)

// errOutside means that a file lies outside the checkout and the search folders, so it is not read.
var errOutside = errors.New("it lies outside the checkout; name its folder with -I to have it read")

// A disk reads a project's files by absolute paths with /. It gives the same answers on every
// operating system, because it matches names against the folders' listings itself.
type disk struct {
	workDir string
	allowed []string  // the real folders that may be read, or nil for any
	overlay *sync.Map // of a file, its unsaved []byte

	listings *sync.Map // of a folder, its []fs.DirEntry
}

func realPath(name string) (string, error) {
	real, err := filepath.EvalSymlinks(name)
	return filepath.ToSlash(real), err
}

func (d *disk) permits(name string) bool {
	if d.allowed == nil {
		return true
	}
	real, err := realPath(name)
	return err != nil || slices.ContainsFunc(d.allowed, func(dir string) bool { return pathname.Contains(dir, real) })
}

// Writable returns an error if writing a file would go through a link that leads out of the checkout.
func (d *disk) Writable(name string) error {
	if _, err := os.Lstat(name); err == nil {
		if _, err := realPath(name); err != nil || !d.permits(name) {
			return &fs.PathError{Op: "write", Path: d.Display(name), Err: errOutside}
		}
	} else if !d.permits(path.Dir(name)) {
		return &fs.PathError{Op: "write", Path: d.Display(name), Err: errOutside}
	}
	return nil
}

// Abs returns the absolute path, with /, of a name in findings.
func (d *disk) Abs(name string) string {
	if !filepath.IsAbs(name) {
		name = filepath.Join(d.workDir, name)
	}
	return filepath.ToSlash(filepath.Clean(name))
}

// Display returns the name of a file in findings: relative to the working folder, with /.
func (d *disk) Display(abs string) string {
	if relative, err := filepath.Rel(d.workDir, abs); err == nil {
		return filepath.ToSlash(relative)
	}
	return abs
}

func (d *disk) list(dir string) []fs.DirEntry {
	if known, found := d.listings.Load(dir); found {
		return known.([]fs.DirEntry)
	}
	var entries []fs.DirEntry
	if d.permits(dir) {
		entries, _ = os.ReadDir(dir) // a folder that cannot be listed has nothing to find
	}
	d.listings.Store(dir, entries)
	return entries
}

// Spelling returns the path of the file or folder that Windows would open for name, or "".
func (d *disk) Spelling(name string) string {
	name = path.Clean(strings.ReplaceAll(name, `\`, "/"))
	if _, unsaved := d.overlay.Load(name); unsaved {
		return name
	}
	parent, base := path.Split(name)
	if base == "" || parent == "" || pathname.Contains(name, d.workDir) || slices.ContainsFunc(d.allowed, func(dir string) bool { return pathname.Contains(name, dir) }) {
		return name
	}
	if parent = d.Spelling(parent); parent == "" {
		return ""
	}
	entries := d.list(parent)
	i, exact := slices.BinarySearchFunc(entries, base, func(e fs.DirEntry, name string) int { return strings.Compare(e.Name(), name) })
	if !exact {
		i = slices.IndexFunc(entries, func(e fs.DirEntry) bool { return strings.EqualFold(e.Name(), base) })
	}
	if i >= 0 {
		return path.Join(parent, entries[i].Name())
	}
	if _, err := os.Lstat(path.Join(parent, base)); err == nil && entries == nil { // the folder may not be listed
		return path.Join(parent, base)
	}
	return ""
}

// An anyCaseDisk is a file system for the resolver. It opens a file whose letter case is
// wrong too, so that the mistake is reported once and not for each section in the file.
type anyCaseDisk struct{ *disk }

func (d anyCaseDisk) Open(name string) (fs.File, error) {
	if spelt := d.Spelling(name); spelt != "" {
		return d.openSpelt(spelt)
	}
	return nil, &fs.PathError{Op: "open", Path: d.Display(name), Err: fs.ErrNotExist}
}

func (d *disk) openSpelt(spelt string) (fs.File, error) {
	if data, unsaved := d.overlay.Load(spelt); unsaved {
		return files.Named{File: files.InMemory(data.([]byte)), Name: d.Display(spelt)}, nil
	}
	if !d.permits(spelt) {
		return nil, &fs.PathError{Op: "open", Path: d.Display(spelt), Err: errOutside}
	}
	f, err := files.Open(spelt)
	if err != nil {
		return nil, err
	}
	return files.Named{File: f, Name: d.Display(spelt)}, nil
}

// An exactDisk opens only what the operating system would.
type exactDisk struct{ *disk }

func (d exactDisk) Open(name string) (fs.File, error) { return d.openSpelt(name) }

// DiskPath lets the resolver watch a file.
func (d exactDisk) DiskPath(name string) string { return d.Abs(name) }

// ReadFile returns the bytes of a regular file, or those of its unsaved buffer.
func (d *disk) ReadFile(name string) ([]byte, error) { return d.read(name, resolver.MaxBytes) }

func (d *disk) read(name string, most int64) ([]byte, error) {
	f, err := anyCaseDisk{d}.Open(name)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	info, err := f.Stat()
	if err != nil {
		return nil, err
	} else if !info.Mode().IsRegular() || info.Size() > most {
		return nil, fmt.Errorf("cannot read %s: it is no regular file of up to %d MiB", d.Display(name), most>>20)
	}
	return files.ReadAll(f, info.Size(), most)
}
