// Package disk is the machine's files as one [fs.FS], together with what git says of them.
// It is the only way by which a project reaches the operating system.
//
// The file system's root is that of the machine: /home/me/game.ini has the name "home/me/game.ini", and
// C:\Games\game.ini the name "C:/Games/game.ini". [Name] gives the name of an absolute path.
package disk

import (
	"cmp"
	"context"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/cfgtool/cfgtool/internal/files"
	"github.com/cfgtool/cfgtool/internal/git"
)

// FS is the machine's files.
type FS struct{}

// Name returns the name in a file system of an absolute path with /.
func Name(abs string) string { return cmp.Or(strings.Trim(abs, "/"), ".") }

// Path returns the absolute path of a name in the file system. It is the inverse of [Name].
func Path(name string) string {
	switch volume := filepath.VolumeName(name); {
	case name == ".":
		return "/"
	case volume == "":
		return "/" + name
	case volume == name:
		return name + "/"
	}
	return name
}

// Open opens a file. It does not wait for the writer of a pipe.
func (FS) Open(name string) (fs.File, error) { return files.Open(Path(name)) }

// ReadDir lists a folder, sorted by name.
func (FS) ReadDir(name string) ([]fs.DirEntry, error) { return os.ReadDir(Path(name)) }

// Stat describes a file, or what a link leads to.
func (FS) Stat(name string) (fs.FileInfo, error) { return os.Stat(Path(name)) }

// Lstat describes a file or a link.
func (FS) Lstat(name string) (fs.FileInfo, error) { return os.Lstat(Path(name)) }

// ReadLink returns where a link leads, with /.
func (FS) ReadLink(name string) (string, error) {
	target, err := os.Readlink(Path(name))
	return filepath.ToSlash(target), err
}

// GitFiles is [git.Files].
func (FS) GitFiles(ctx context.Context, top, dir string) ([]git.File, error) {
	return git.Files(ctx, top, dir)
}

// GitExcludeFiles is [git.ExcludeFiles].
func (FS) GitExcludeFiles(ctx context.Context, top string) []string {
	return git.ExcludeFiles(ctx, top)
}
