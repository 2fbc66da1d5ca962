package revision

import (
	"bytes"
	"context"
	"errors"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/cfgtool/cfgtool/internal/disk"
	"github.com/cfgtool/cfgtool/internal/files"
	"github.com/cfgtool/cfgtool/internal/git"
	"github.com/cfgtool/cfgtool/internal/pathname"
)

// FS is the files at one revision. It is safe for concurrent use.
type FS struct {
	disk.FS
	// Unavailable are the submodules that lack the revision's commit, and so are shown as they are on the disk.
	Unavailable []Submodule

	// top is the checkout's top folder as it was found, and realTop the same without symbolic links.
	top, realTop string
	root         *node
	repositories []*repository
	// nodeCount and pathBytes measure the tree, for its limits.
	nodeCount, pathBytes int
}

// A Submodule is a folder with the commit that a revision gives it.
type Submodule struct{ Path, Commit string }

// maxLinks is how many symbolic links one path may lead through, as on Linux.
const maxLinks = 40

// locate returns the node that a name leads to. If the disk has to answer instead, it returns the name to use there.
// followLast says whether to follow a symbolic link at the end of the name. links counts those followed so far.
func (f *FS) locate(name string, followLast bool, links int) (n *node, diskName string, err error) {
	rest, isInside := f.relative(disk.Path(name))
	if !isInside {
		return nil, name, nil
	}
	n = f.root
	for rest != "" {
		var part string
		part, rest, _ = strings.Cut(rest, "/")
		switch child := n.children[part]; {
		case part == "" || part == ".":
		case !n.IsDir():
			return nil, "", fs.ErrNotExist
		case part == ".." && n == f.root:
			return f.locate(disk.Name(path.Dir(f.realTop)+"/"+rest), followLast, links)
		case part == "..":
			n = n.parent
		case child == nil && n.comesFromDisk(part):
			return nil, disk.Name(n.diskPath() + "/" + part + "/" + rest), nil
		case child == nil || links > maxLinks:
			return nil, "", fs.ErrNotExist
		case child.mode == fs.ModeSymlink && (rest != "" || followLast):
			target, err := child.linkTarget()
			if err != nil {
				return nil, "", err
			}
			if !path.IsAbs(target) {
				target = n.diskPath() + "/" + target
			}
			return f.locate(disk.Name(target+"/"+rest), followLast, links+1)
		default:
			n = child
		}
	}
	return n, "", nil
}

// relative returns the part of an absolute path that is below the checkout's top.
func (f *FS) relative(abs string) (rest string, isInside bool) {
	for _, top := range []string{f.top, f.realTop} {
		if pathname.Contains(top, abs) {
			return abs[len(top):], true
		}
	}
	return "", false
}

// dispatch locates a name, and calls inRevision with its node, or onDisk with its name on the disk.
func dispatch[T any](
	f *FS, name string, followLast bool, inRevision func(*node) (T, error), onDisk func(string) (T, error),
) (result T, err error) {
	n, diskName, err := f.locate(name, followLast, 0)
	if err == nil && n == nil {
		return onDisk(diskName)
	}
	if err == nil {
		result, err = inRevision(n)
	}
	if err != nil {
		return result, &fs.PathError{Op: "open", Path: disk.Path(name), Err: err}
	}
	return result, nil
}

// Stat describes a file, or what a symbolic link leads to.
func (f *FS) Stat(name string) (fs.FileInfo, error) {
	return dispatch(f, name, true, (*node).info, f.FS.Stat)
}

// Lstat describes a file or a symbolic link.
func (f *FS) Lstat(name string) (fs.FileInfo, error) {
	return dispatch(f, name, false, (*node).info, f.FS.Lstat)
}

// ReadLink returns where a symbolic link leads.
func (f *FS) ReadLink(name string) (string, error) {
	return dispatch(f, name, false, (*node).linkTarget, f.FS.ReadLink)
}

// ReadDir lists a folder, sorted by name.
func (f *FS) ReadDir(name string) ([]fs.DirEntry, error) {
	return dispatch(f, name, true, f.readDir, f.FS.ReadDir)
}

// Open opens a file. A folder can only be described; [FS.ReadDir] lists it.
func (f *FS) Open(name string) (fs.File, error) {
	return dispatch(f, name, true, f.open, f.FS.Open)
}

func (f *FS) readDir(n *node) (entries []fs.DirEntry, err error) {
	if !n.IsDir() {
		return nil, fs.ErrInvalid
	}
	for _, child := range n.children {
		entries = append(entries, fs.FileInfoToDirEntry(child))
	}
	onDisk, _ := f.FS.ReadDir(disk.Name(n.diskPath())) // The folder may have been removed since the revision.
	for _, entry := range onDisk {
		if n.children[entry.Name()] == nil && n.comesFromDisk(entry.Name()) {
			entries = append(entries, entry)
		}
	}
	slices.SortFunc(entries, func(a, b fs.DirEntry) int { return strings.Compare(a.Name(), b.Name()) })
	return entries, nil
}

func (f *FS) open(n *node) (fs.File, error) {
	if n.IsDir() {
		return unreadableFile{info: n, err: fs.ErrInvalid}, nil
	}
	data, size, err := n.repository.read(n.hash)
	if errors.Is(err, errTooLarge) {
		// The caller sees the size, and so refuses the file as it would one on the disk.
		return unreadableFile{info: &node{name: n.name, size: size}, err: err}, nil
	}
	if err != nil {
		return nil, err
	}
	// A quoted value holds its line ends, so those of the revision must be the ones that a checkout would have.
	// Git is not asked to convert the file, because it would run the repository's filters too.
	if f.hasCRLF(n.diskPath()) && isTextWithLF(data) {
		data = bytes.ReplaceAll(data, []byte("\n"), []byte("\r\n"))
	}
	return files.InMemory(data), nil
}

// An unreadableFile is an open file that can only be described.
type unreadableFile struct {
	info fs.FileInfo
	err  error
}

func (u unreadableFile) Stat() (fs.FileInfo, error) { return u.info, nil }
func (u unreadableFile) Read([]byte) (int, error)   { return 0, u.err }
func (u unreadableFile) Close() error               { return nil }

// isTextWithLF reports whether git would convert a file's line ends, if it checks files out with CRLF.
func isTextWithLF(data []byte) bool {
	isControl := func(r rune) bool { return r < ' ' && r != '\n' && r != '\t' }
	return !bytes.ContainsFunc(data, isControl)
}

// hasCRLF reports whether a file on the disk has CRLF near its start.
func (f *FS) hasCRLF(diskPath string) bool {
	file, err := f.FS.Open(disk.Name(diskPath))
	if err != nil {
		return false
	}
	defer file.Close()
	start := make([]byte, 4096)
	n, _ := file.Read(start)
	return bytes.Contains(start[:n], []byte("\r\n"))
}

// GitFiles returns the files that the revision tracks.
func (f *FS) GitFiles(ctx context.Context, top, dir string) ([]git.File, error) {
	for _, r := range f.repositories {
		if r.top == top {
			return r.files, nil
		}
	}
	return f.FS.GitFiles(ctx, top, dir)
}

// Close ends the git processes.
func (f *FS) Close() (err error) {
	for _, r := range f.repositories {
		err = errors.Join(err, r.close())
	}
	return err
}
