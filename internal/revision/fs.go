package revision

import (
	"bytes"
	"context"
	"errors"
	"io/fs"
	"path"
	"slices"
	"strings"
	"time"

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

	tops         [2]string // the checkout's top as it is spelt, and without links
	root         *node
	repositories []*repository
}

// A Submodule is a folder with the commit that a revision gives it.
type Submodule struct{ Path, Commit string }

// A node is a file, a link or a folder of the revision. It serves as its own [fs.FileInfo].
type node struct {
	name       string
	mode       fs.FileMode
	hash       string
	repository *repository
	path       string // from the repository's top
	parent     *node
	children   map[string]*node
}

func (n *node) Name() string       { return n.name }
func (n *node) Mode() fs.FileMode  { return n.mode | 0o555 }
func (n *node) IsDir() bool        { return n.mode.IsDir() }
func (n *node) ModTime() time.Time { return time.Time{} }
func (n *node) Sys() any           { return nil }

// Size is not known before a file is opened.
func (n *node) Size() int64 { return 0 }

// create returns the node at a path below a folder, and makes it and those on the way as folders.
func (n *node) create(name string) *node {
	for part := range strings.SplitSeq(name, "/") {
		if n.children == nil {
			n.children = map[string]*node{}
		}
		if n.children[part] == nil {
			n.children[part] = &node{
				name: part, mode: fs.ModeDir, repository: n.repository, path: path.Join(n.path, part), parent: n,
			}
		}
		n = n.children[part]
	}
	return n
}

func (n *node) onDisk() string { return path.Join(n.repository.top, n.path) }

// takesFromDisk reports whether a name in a folder, which the revision lacks, is one that git does not keep.
func (n *node) takesFromDisk(name string) bool { return !n.repository.keptNow[path.Join(n.path, name)] }

// maxLinks is how many links one path may lead through, as on Linux.
const maxLinks = 40

// locate returns the node that a name leads to, or else the name on the disk that stands for it.
func (f *FS) locate(name string, followLast bool, links int) (n *node, onDisk string, err error) {
	abs := disk.Path(name)
	top := slices.IndexFunc(f.tops[:], func(top string) bool { return pathname.Contains(top, abs) })
	if top < 0 {
		return nil, name, nil
	}
	n = f.root
	for rest := abs[len(f.tops[top]):]; rest != ""; {
		var part string
		part, rest, _ = strings.Cut(rest, "/")
		switch child := n.children[part]; {
		case part == "" || part == ".":
		case !n.IsDir():
			return nil, "", fs.ErrNotExist
		case part == ".." && n == f.root:
			return f.locate(disk.Name(path.Dir(f.tops[1])+"/"+rest), followLast, links)
		case part == "..":
			n = n.parent
		case child == nil && n.takesFromDisk(part):
			return nil, disk.Name(n.onDisk() + "/" + part + "/" + rest), nil
		case child == nil || links > maxLinks:
			return nil, "", fs.ErrNotExist
		case child.mode == fs.ModeSymlink && (rest != "" || followLast):
			target, err := child.repository.read(child.hash)
			if err != nil {
				return nil, "", err
			}
			if !bytes.HasPrefix(target, []byte("/")) {
				target = slices.Concat([]byte(n.onDisk()+"/"), target)
			}
			return f.locate(disk.Name(string(target)+"/"+rest), followLast, links+1)
		default:
			n = child
		}
	}
	return n, "", nil
}

// at does one thing with a name, in the revision or on the disk.
func at[T any](
	f *FS, name string, followLast bool, inRevision func(*node) (T, error), onDisk func(string) (T, error),
) (T, error) {
	var result T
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

func describe(n *node) (fs.FileInfo, error) { return n, nil }

// Stat describes a file, or what a link leads to.
func (f *FS) Stat(name string) (fs.FileInfo, error) { return at(f, name, true, describe, f.FS.Stat) }

// Lstat describes a file or a link.
func (f *FS) Lstat(name string) (fs.FileInfo, error) { return at(f, name, false, describe, f.FS.Lstat) }

// ReadLink returns where a link leads.
func (f *FS) ReadLink(name string) (string, error) {
	return at(f, name, false, func(n *node) (string, error) {
		if n.mode != fs.ModeSymlink {
			return "", fs.ErrInvalid
		}
		target, err := n.repository.read(n.hash)
		return string(target), err
	}, f.FS.ReadLink)
}

// ReadDir lists a folder, sorted by name.
func (f *FS) ReadDir(name string) ([]fs.DirEntry, error) {
	return at(f, name, true, func(n *node) (entries []fs.DirEntry, err error) {
		if !n.IsDir() {
			return nil, fs.ErrInvalid
		}
		for _, child := range n.children {
			entries = append(entries, fs.FileInfoToDirEntry(child))
		}
		now, _ := f.FS.ReadDir(disk.Name(n.onDisk())) // the folder may be gone
		for _, entry := range now {
			if n.children[entry.Name()] == nil && n.takesFromDisk(entry.Name()) {
				entries = append(entries, entry)
			}
		}
		slices.SortFunc(entries, func(a, b fs.DirEntry) int { return strings.Compare(a.Name(), b.Name()) })
		return entries, nil
	}, f.FS.ReadDir)
}

// Open opens a file. A folder can only be described; [FS.ReadDir] lists it.
func (f *FS) Open(name string) (fs.File, error) {
	return at(f, name, true, func(n *node) (fs.File, error) {
		if n.IsDir() {
			return openFolder{files.InMemory(nil), n}, nil
		}
		data, err := n.repository.read(n.hash)
		if err != nil {
			return nil, err
		}
		if isTextWithLF(data) && f.hasCRLF(n.onDisk()) {
			data = bytes.ReplaceAll(data, []byte("\n"), []byte("\r\n"))
		}
		return files.InMemory(data), nil
	}, f.FS.Open)
}

type openFolder struct {
	fs.File
	node *node
}

func (o openFolder) Stat() (fs.FileInfo, error) { return o.node, nil }

// isTextWithLF reports whether git may have checked a file out with CRLF. That matters, since a block holds its line
// ends. Git is not asked to convert the file, because it would run the checkout's filters too.
func isTextWithLF(data []byte) bool {
	isControl := func(r rune) bool { return r < ' ' && r != '\n' && r != '\t' }
	return !bytes.ContainsFunc(data, isControl)
}

func (f *FS) hasCRLF(onDisk string) bool {
	file, err := f.FS.Open(disk.Name(onDisk))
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
