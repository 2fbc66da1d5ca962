package loader

import (
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"reflect"
	"sync"

	"github.com/cfgtool/cfgtool/internal/files"
)

// A Volume is a file system that config is read from.
type Volume struct {
	files fs.FS // nil for the disk
	// folder returns the folder on disk that is the root of files, or "".
	folder func() string
	// prefix goes before the names of its files in diagnostics.
	prefix string
}

// NewVolume returns the volume of a file system, or with nil that of the disk.
func NewVolume(fsys fs.FS) *Volume {
	return &Volume{files: fsys, folder: sync.OnceValue(func() string { return folderOf(fsys) })}
}

// NewLayerVolume is NewVolume for a layer of its own. If it is on disk, its files go by their
// paths there, since several mods and the base game may each have a file of the same name.
func NewLayerVolume(fsys fs.FS) *Volume {
	v := NewVolume(fsys)
	v.prefix = filepath.ToSlash(v.folder())
	return v
}

// folderOf recognises os.DirFS, os.Root.FS and any fs.Sub of those, by the *os.File that they open.
func folderOf(fsys fs.FS) string {
	if fsys == nil {
		return ""
	}
	root, err := fsys.Open(".")
	if err != nil {
		return ""
	}
	defer root.Close()
	if onDisk, isOnDisk := root.(*os.File); isOnDisk {
		return filepath.Clean(onDisk.Name())
	}
	return ""
}

// Same reports whether two volumes, either of which may be nil, are known to hold the same files.
func (v *Volume) Same(other *Volume) bool {
	if v == nil || other == nil {
		return v == other
	}
	if v.prefix != "" {
		return v.prefix == other.prefix
	}
	a, b := reflect.ValueOf(v.files), reflect.ValueOf(other.files)
	if a.Kind() == reflect.Map && b.Kind() == reflect.Map { // such as fstest.MapFS, which == cannot compare
		return a.Pointer() == b.Pointer()
	}
	return a.Comparable() && a.Equal(b)
}

// diskPath returns where a file lies on disk, if it does.
func (v *Volume) diskPath(name string) (onDisk string, isOnDisk bool) {
	if v.files == nil {
		return name, true
	}
	if locator, canLocate := v.files.(interface{ DiskPath(string) string }); canLocate {
		return locator.DiskPath(name), true
	}
	return filepath.Join(v.folder(), name), v.folder() != "" && fs.ValidPath(path.Clean(name))
}

// displayName returns what diagnostics call a file or a folder.
func (v *Volume) displayName(name string) string { return path.Join(v.prefix, name) }

// A fileKind says which files may be read.
type fileKind bool

const (
	regularOnly fileKind = false
	anyKind     fileKind = true // the entry may be a pipe
)

var errIrregular = errors.New("it is a device or a pipe, not a file")

func (v *Volume) open(name string, kind fileKind) (fs.File, error) {
	switch {
	case v.files == nil && kind == anyKind:
		return os.Open(name)
	case v.files == nil:
		return files.Open(name)
	case v.prefix != "": // os.DirFS would wait for a pipe's writer
		info, err := fs.Stat(v.files, path.Clean(name))
		if err == nil && !info.Mode().IsRegular() && !info.IsDir() {
			return nil, errIrregular
		}
	}
	return v.files.Open(path.Clean(name))
}

// A location is where a file may be. A text in memory has no volume.
type location struct {
	volume *Volume
	path   string
}

// joinPath joins a folder and a name. It leaves any .. for the system to follow, as the folder may be a link.
func joinPath(dir, name string) string {
	if dir == "." || path.IsAbs(name) || filepath.IsAbs(name) {
		return name
	}
	return dir + "/" + name
}
