package revision

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os/exec"
	"strconv"
	"strings"
	"sync"

	"github.com/cfgtool/cfgtool/internal/git"
)

// maxFileSize is as much as one load of config may have.
const maxFileSize = 250 << 20

var (
	errTooLarge   = fmt.Errorf("a file at a revision may have %d MiB", maxFileSize>>20)
	errNotFetched = errors.New("the repository lacks its contents at this revision, as a partial clone may")
)

// A repository is the checkout's own, or that of a submodule, at one tree.
type repository struct {
	top string
	// files are those of the tree.
	files []git.File
	// notIgnored has the paths of the files and folders on the disk that git does not ignore.
	notIgnored map[string]bool

	newProcess func() *exec.Cmd
	mu         sync.Mutex
	// process is git cat-file, or nil until a file is read.
	process  *exec.Cmd
	requests io.WriteCloser
	answers  *bufio.Reader
}

func newRepository(ctx context.Context, top string) *repository {
	newProcess := func() *exec.Cmd { return git.Command(ctx, top, "cat-file", "--batch") }
	return &repository{top: top, newProcess: newProcess}
}

func (r *repository) start() error {
	process := r.newProcess()
	requests, err := process.StdinPipe()
	if err != nil {
		return err
	}
	answers, err := process.StdoutPipe()
	if err != nil {
		return err
	}
	if err := process.Start(); err != nil {
		return err
	}
	r.process = process
	r.requests = requests
	r.answers = bufio.NewReader(answers)
	return nil
}

// read returns the contents of a blob. For one that is too large, it returns only the size, and errTooLarge.
func (r *repository) read(hash string) (data []byte, size int64, err error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.process == nil {
		if err := r.start(); err != nil {
			return nil, 0, err
		}
	}
	if _, err := fmt.Fprintln(r.requests, hash); err != nil {
		return nil, 0, err
	}
	// The answer is the line "HASH missing", or "HASH blob SIZE" with the contents and a line end after it.
	header, err := r.answers.ReadString('\n')
	fields := strings.Fields(header)
	if err != nil || len(fields) != 3 {
		return nil, 0, errNotFetched
	}
	size, err = strconv.ParseInt(fields[2], 10, 64)
	if err != nil {
		return nil, 0, err
	}
	if size > maxFileSize {
		r.kill() // Starting git again is quicker than skipping the contents.
		return nil, size, errTooLarge
	}
	data = make([]byte, size+1)
	if _, err := io.ReadFull(r.answers, data); err != nil {
		return nil, 0, err
	}
	return data[:size], size, nil
}

// kill stops git in the middle of an answer. The errors would only say that.
func (r *repository) kill() {
	_ = r.process.Process.Kill()
	_ = r.process.Wait()
	r.process = nil
}

func (r *repository) close() error {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.process == nil {
		return nil
	}
	return errors.Join(r.requests.Close(), r.process.Wait())
}
