package revision

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path"
	"strconv"
	"strings"
	"sync"

	"github.com/cfgtool/cfgtool/internal/git"
)

// maxBlob is more than any reader of config takes. A larger file is cut there, and so is still too large for them.
const maxBlob = 256 << 20

// A repository is the checkout's own, or that of a submodule, at one tree.
type repository struct {
	top   string
	files []git.File
	// keptNow has the paths of the files and folders on the disk that git does not ignore.
	keptNow map[string]bool

	mu       sync.Mutex
	process  *exec.Cmd // git cat-file, started by the first read
	requests io.WriteCloser
	answers  *bufio.Reader
}

// mount fills a folder with a tree of the repository whose top that folder is.
func (f *FS) mount(ctx context.Context, folder *node, top, tree string) error {
	r := &repository{top: top, keptNow: map[string]bool{}, process: git.Command(ctx, top, "cat-file", "--batch")}
	var now []git.File
	var nowErr error
	var listing sync.WaitGroup
	listing.Go(func() { now, nowErr = git.Files(ctx, top, ".") })
	records, err := git.Output(ctx, top, "ls-tree", "-r", "-z", "--full-tree", "--end-of-options", tree)
	listing.Wait()
	if err := errors.Join(err, nowErr); err != nil {
		return err
	}
	for _, file := range now {
		for name := file.Path; name != "." && !r.keptNow[name]; name = path.Dir(name) {
			r.keptNow[name] = true
		}
	}
	f.repositories = append(f.repositories, r)
	folder.repository, folder.path = r, ""
	for record := range strings.SplitSeq(records, "\x00") {
		// "MODE TYPE HASH\tPATH"
		about, name, _ := strings.Cut(record, "\t")
		fields := strings.Fields(about)
		if len(fields) != 3 || !fs.ValidPath(strings.ToValidUTF8(name, "?")) {
			continue
		}
		r.files = append(r.files, git.File{Path: name})
		n := folder.create(name)
		n.hash = fields[2]
		switch fields[0] {
		case "120000":
			n.mode = fs.ModeSymlink
		case "160000":
			f.mountSubmodule(ctx, n, top+"/"+name)
		default:
			n.mode = 0
		}
	}
	return nil
}

// mountSubmodule leaves one that is not checked out empty, as it is on the disk.
func (f *FS) mountSubmodule(ctx context.Context, folder *node, top string) {
	if _, err := os.Lstat(top + "/.git"); err != nil {
		return
	}
	if err := f.mount(ctx, folder, top, folder.hash); err != nil {
		f.Unavailable = append(f.Unavailable, Submodule{top, folder.hash})
		folder.repository, folder.path = &repository{top: top}, "" // it keeps nothing, so all comes from the disk
	}
}

func (r *repository) start() error {
	requests, err := r.process.StdinPipe()
	if err != nil {
		return err
	}
	answers, err := r.process.StdoutPipe()
	if err != nil {
		return err
	}
	if err := r.process.Start(); err != nil {
		return err
	}
	r.requests, r.answers = requests, bufio.NewReader(answers)
	return nil
}

var errNotFetched = errors.New("the repository lacks its contents at this revision, as a partial clone may")

func (r *repository) read(hash string) ([]byte, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.answers == nil {
		if err := r.start(); err != nil {
			return nil, err
		}
	}
	if _, err := fmt.Fprintln(r.requests, hash); err != nil {
		return nil, err
	}
	// "HASH blob SIZE", or "HASH missing"
	header, err := r.answers.ReadString('\n')
	fields := strings.Fields(header)
	if err != nil || len(fields) != 3 {
		return nil, errNotFetched
	}
	size, err := strconv.ParseInt(fields[2], 10, 64)
	if err != nil {
		return nil, err
	}
	data := make([]byte, min(size, maxBlob))
	if _, err := io.ReadFull(r.answers, data); err != nil {
		return nil, err
	}
	_, err = io.CopyN(io.Discard, r.answers, size-int64(len(data))+int64(len("\n")))
	return data, err
}

func (r *repository) close() error {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.answers == nil {
		return nil
	}
	return errors.Join(r.requests.Close(), r.process.Wait())
}
