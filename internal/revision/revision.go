// Package revision reads files as they were at a git revision.
package revision

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"sync"

	"github.com/cfgtool/cfgtool/internal/files"
	"github.com/cfgtool/cfgtool/resolver"
)

// Files is a file system that takes paths on disk. What git does not keep, because
// it is ignored or lies outside the checkout, is the same at every revision, and comes from the disk.
type Files struct {
	name, commit, top string

	mu      sync.Mutex
	process *exec.Cmd
	ask     io.WriteCloser
	answers *bufio.Reader
}

func git(dir string, args ...string) (string, error) {
	out, err := exec.Command("git", append([]string{"-C", dir}, args...)...).Output()
	if exit, exited := errors.AsType[*exec.ExitError](err); exited {
		err = fmt.Errorf("git: %s", bytes.TrimSpace(exit.Stderr))
	}
	return strings.TrimRight(string(out), "\r\n"), err
}

// Open returns the files of a revision of the checkout that holds path.
func Open(name, path string) (*Files, error) {
	dir := path
	if info, err := os.Stat(path); err != nil || !info.IsDir() {
		dir = filepath.Dir(path)
	}
	top, err := git(dir, "rev-parse", "--show-toplevel")
	if err != nil {
		return nil, err
	}
	f := &Files{name: name, top: top, process: exec.Command("git", "-C", top, "cat-file", "--batch", "--follow-symlinks")}
	if f.commit, err = git(top, "rev-parse", "--verify", "--end-of-options", name+"^{tree}"); err != nil {
		return nil, fmt.Errorf("there is no revision %q: %w", name, err)
	}
	if f.ask, err = f.process.StdinPipe(); err != nil {
		return nil, err
	}
	answers, err := f.process.StdoutPipe()
	if err != nil {
		return nil, err
	}
	f.answers = bufio.NewReader(answers)
	return f, f.process.Start()
}

// Close ends the git process.
func (f *Files) Close() error { return errors.Join(f.ask.Close(), f.process.Wait()) }

// inCheckout returns a path from the top of the checkout, whose own path has no links.
func (f *Files) inCheckout(name string) (relative string, inside bool) {
	abs, _ := filepath.Abs(name)
	for dir, rest := filepath.Split(abs); ; dir, rest = filepath.Dir(dir), filepath.Join(filepath.Base(dir), rest) {
		if real, err := filepath.EvalSymlinks(dir); err == nil || dir == filepath.Dir(dir) {
			relative, err := filepath.Rel(f.top, filepath.Join(real, rest))
			return filepath.ToSlash(relative), err == nil && filepath.IsLocal(relative)
		}
	}
}

// Open opens a file. Its name in diagnostics is REVISION:PATH.
func (f *Files) Open(name string) (fs.File, error) {
	relative, inside := f.inCheckout(name)
	if !inside {
		return files.Open(name)
	}
	data, err := f.read(relative)
	if _, onDisk := os.Stat(name); errors.Is(err, fs.ErrNotExist) && onDisk == nil {
		if _, tracked := git(f.top, "check-ignore", "--quiet", "--", relative); tracked == nil {
			return files.Open(name)
		}
	}
	if err != nil {
		return nil, &fs.PathError{Op: "open", Path: f.name + ":" + relative, Err: err}
	}
	// Git may keep a file with LF, and check it out with CRLF. A block holds its line ends.
	if now := start(name); bytes.Contains(now, []byte("\r\n")) && !bytes.Contains(data, []byte("\r")) {
		if converted, err := exec.Command("git", "-C", f.top, "cat-file", "--filters", f.commit+":"+relative).Output(); err == nil {
			data = converted
		}
	}
	return files.Named{File: files.InMemory(data), Name: f.name + ":" + relative}, nil
}

func (f *Files) read(relative string) ([]byte, error) {
	if strings.ContainsAny(relative, "\r\n") {
		return nil, fs.ErrNotExist
	}
	f.mu.Lock()
	defer f.mu.Unlock()
	if _, err := fmt.Fprintf(f.ask, "%s:%s\n", f.commit, relative); err != nil {
		return nil, err
	}
	header, err := f.answers.ReadString('\n')
	if err != nil {
		return nil, err
	}
	// "HASH blob SIZE", "NAME missing", or another word and a size for a link that leads nowhere.
	fields := strings.Fields(header)
	size, err := strconv.ParseInt(fields[len(fields)-1], 10, 64)
	if err != nil {
		return nil, fs.ErrNotExist
	}
	data := make([]byte, min(size, resolver.MaxBytes+1))
	if _, err := io.ReadFull(f.answers, data); err != nil {
		return nil, err
	}
	if _, err := io.CopyN(io.Discard, f.answers, size+1-int64(len(data))); err != nil {
		return nil, err
	}
	if len(fields) != 3 || fields[1] != "blob" {
		return nil, fs.ErrNotExist
	}
	return data, nil
}

// start returns the first bytes of a file on disk, if it can.
func start(name string) []byte {
	f, err := files.Open(name)
	if err != nil {
		return nil
	}
	defer f.Close()
	data := make([]byte, 4096)
	n, _ := f.Read(data)
	return data[:n]
}
