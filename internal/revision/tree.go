package revision

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"strings"
	"sync"
	"time"

	"github.com/cfgtool/cfgtool/internal/git"
)

// A node is a file, a symbolic link or a folder of the revision. It serves as its own [fs.FileInfo].
type node struct {
	name string
	mode fs.FileMode
	// size is 0 in the tree, because git tells it only when the file is read.
	size       int64
	hash       string
	repository *repository
	path       string // from the repository's top
	parent     *node
	children   map[string]*node
}

func (n *node) Name() string       { return n.name }
func (n *node) Size() int64        { return n.size }
func (n *node) Mode() fs.FileMode  { return n.mode | 0o555 }
func (n *node) IsDir() bool        { return n.mode.IsDir() }
func (n *node) ModTime() time.Time { return time.Time{} }
func (n *node) Sys() any           { return nil }

func (n *node) info() (fs.FileInfo, error) { return n, nil }

func (n *node) diskPath() string { return path.Join(n.repository.top, n.path) }

// comesFromDisk reports whether a name that the revision lacks in this folder is one that git does not keep at all.
func (n *node) comesFromDisk(name string) bool {
	return !n.repository.notIgnored[path.Join(n.path, name)]
}

func (n *node) linkTarget() (string, error) {
	if n.mode != fs.ModeSymlink {
		return "", fs.ErrInvalid
	}
	target, _, err := n.repository.read(n.hash)
	return string(target), err
}

// These limit the tree of one revision. A tree can name the same subtree many times, so a repository of a few
// kilobytes can have billions of files.
const (
	maxNodes     = 500_000
	maxPathBytes = 64 << 20
)

var errTreeTooLarge = fmt.Errorf(
	"a revision may have %d files and folders, and %d MiB of paths", maxNodes, maxPathBytes>>20)

// These are the modes that git gives the entries of a tree which are no plain files.
const (
	gitSymlinkMode   = "120000"
	gitSubmoduleMode = "160000"
)

// mount fills a folder with a tree of the repository whose top that folder is.
func (f *FS) mount(ctx context.Context, folder *node, top, tree string) error {
	r := newRepository(ctx, top)
	folder.repository = r
	folder.path = ""

	var diskErr error
	var listingDisk sync.WaitGroup
	listingDisk.Go(func() { r.notIgnored, diskErr = notIgnoredPaths(ctx, top) })
	treeErr := listTree(ctx, top, tree, func(entry treeEntry) error { return f.addEntry(ctx, folder, entry) })
	listingDisk.Wait()
	if err := errors.Join(treeErr, diskErr); err != nil {
		return err
	}
	f.repositories = append(f.repositories, r)
	return nil
}

// notIgnoredPaths returns the files and folders on the disk that git does not ignore.
func notIgnoredPaths(ctx context.Context, top string) (map[string]bool, error) {
	files, err := git.Files(ctx, top, ".")
	paths := make(map[string]bool, len(files))
	for _, file := range files {
		for name := file.Path; name != "." && !paths[name]; name = path.Dir(name) {
			paths[name] = true
		}
	}
	return paths, err
}

type treeEntry struct{ mode, hash, path string }

// listTree visits each file of a tree as git lists it. It stops git at the first error.
func listTree(ctx context.Context, top, tree string, visit func(treeEntry) error) error {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	cmd := git.Command(ctx, top, "ls-tree", "-r", "-z", "--full-tree", "--end-of-options", tree)
	var message bytes.Buffer
	cmd.Stderr = &message
	out, err := cmd.StdoutPipe()
	if err != nil {
		return err
	}
	if err := cmd.Start(); err != nil {
		return err
	}
	if err := readTreeEntries(bufio.NewReaderSize(out, 64<<10), visit); err != nil {
		stop()
		_ = cmd.Wait() // This only says that git was stopped.
		return err
	}
	if err := cmd.Wait(); err != nil {
		return fmt.Errorf("git: %s (%w)", bytes.TrimSpace(message.Bytes()), err)
	}
	return nil
}

// readTreeEntries reads records of the form "MODE TYPE HASH\tPATH\x00". One must fit in the reader's buffer.
func readTreeEntries(in *bufio.Reader, visit func(treeEntry) error) error {
	for {
		record, err := in.ReadSlice(0)
		if errors.Is(err, bufio.ErrBufferFull) {
			return errTreeTooLarge
		}
		if err != nil {
			return nil // The list has ended. Git's exit status says whether it is whole.
		}
		header, name, _ := strings.Cut(string(record[:len(record)-1]), "\t")
		fields := strings.Fields(header)
		if len(fields) != 3 {
			return fmt.Errorf("git lists %q, which is no entry of a tree", record)
		}
		if err := visit(treeEntry{mode: fields[0], hash: fields[2], path: name}); err != nil {
			return err
		}
	}
}

func (f *FS) addEntry(ctx context.Context, top *node, entry treeEntry) error {
	f.nodeCount++
	f.pathBytes += len(entry.path)
	if f.nodeCount > maxNodes || f.pathBytes > maxPathBytes {
		return errTreeTooLarge
	}
	if !fs.ValidPath(strings.ToValidUTF8(entry.path, "?")) {
		return nil // Git would not check out a path with "..", either.
	}
	r := top.repository
	r.files = append(r.files, git.File{Path: entry.path})
	n := f.addNode(top, entry.path)
	n.hash = entry.hash
	switch entry.mode {
	case gitSymlinkMode:
		n.mode = fs.ModeSymlink
	case gitSubmoduleMode:
		return f.mountSubmodule(ctx, n, r.top+"/"+entry.path)
	default:
		n.mode = 0
	}
	return nil
}

// addNode returns the node at a path below a repository's top. It adds that node and those above it as folders.
func (f *FS) addNode(top *node, name string) *node {
	n := top
	end := -1 // of the part of the name that leads to n
	for part := range strings.SplitSeq(name, "/") {
		end += len("/") + len(part)
		if n.children == nil {
			n.children = map[string]*node{}
		}
		if n.children[part] == nil {
			folder := &node{name: part, mode: fs.ModeDir, repository: n.repository, path: name[:end], parent: n}
			n.children[part] = folder
			if end < len(name) {
				f.nodeCount++ // The caller has counted only the last one.
			}
		}
		n = n.children[part]
	}
	return n
}

// mountSubmodule fills a submodule's folder. One that is not checked out stays empty, as it is on the disk.
func (f *FS) mountSubmodule(ctx context.Context, folder *node, top string) error {
	if _, err := os.Lstat(top + "/.git"); err != nil {
		return nil
	}
	err := f.mount(ctx, folder, top, folder.hash)
	if err == nil || errors.Is(err, errTreeTooLarge) {
		return err
	}
	f.Unavailable = append(f.Unavailable, Submodule{Path: top, Commit: folder.hash})
	// With no nodes and no paths that git keeps, everything in the folder comes from the disk.
	folder.repository = newRepository(ctx, top)
	folder.children = nil
	return nil
}
