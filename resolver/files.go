package resolver

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/internal/files"
)

// The limits of one load, with all that it includes. A file counts each time that it is included.
const (
	MaxBytes        = 250 << 20
	MaxLines        = 5_000_000
	MaxFiles        = 50_000
	MaxIncludeDepth = 100
)

var errIrregular = errors.New("it is a device or a pipe, not a file")

// A reader reads and compiles the files of one load. It is safe for concurrent use.
type reader struct {
	config       *Config
	compiled     [2]*trie[*file] // by earlier loads, and before a reload
	bytes, lines atomic.Int64
	finished     atomic.Bool
	workers      sync.WaitGroup
}

// within joins a folder and a name. It leaves any .. for the system to follow, as the folder may be a link.
func within(dir, name string) string {
	if dir == "." || path.IsAbs(name) || filepath.IsAbs(name) {
		return name
	}
	return dir + "/" + name
}

// search returns the first file called name in dirs, and where it is.
func (r *reader) search(dirs []string, name string) (f *file, where string, err error) {
	for _, dir := range dirs {
		where = within(dir, name)
		if f, err = r.read(where, false); !errors.Is(err, fs.ErrNotExist) {
			return f, where, err
		}
	}
	return nil, "", fs.ErrNotExist
}

func (r *reader) open(where string, anyKind bool) (fs.File, error) {
	switch {
	case r.config.files != nil:
		return r.config.files.Open(path.Clean(where))
	case anyKind:
		return os.Open(where)
	}
	return files.Open(where)
}

// read reads a regular file, or with anyKind a pipe too. A folder counts as absent, as in orx.
func (r *reader) read(where string, anyKind bool) (*file, error) {
	in, err := r.open(where, anyKind)
	if errors.Is(err, fs.ErrInvalid) || errors.Is(err, syscall.ENOTDIR) || errors.Is(err, syscall.EINVAL) || errors.Is(err, syscall.ENAMETOOLONG) {
		err = &fs.PathError{Op: "open", Path: where, Err: fs.ErrNotExist}
	}
	if err != nil {
		return nil, err
	}
	defer in.Close()
	if decoded, isDecoded := in.(interface{ Source() *ast.Source }); isDecoded {
		return r.compileSource(decoded.Source(), len(decoded.Source().Text))
	}
	info, err := in.Stat()
	switch {
	case err != nil:
		return nil, err
	case info.IsDir() && !anyKind:
		return nil, fs.ErrNotExist
	case !info.Mode().IsRegular() && !anyKind:
		return nil, errIrregular
	case info.Size() > MaxBytes-r.bytes.Load():
		return nil, errTooLarge
	}
	data, err := files.ReadAll(in, info.Size(), MaxBytes+1)
	if err != nil {
		return nil, err
	}
	if named, isNamed := in.(interface{ SourceName() string }); isNamed {
		where = named.SourceName()
	}
	return r.compile(path.Clean(where), data)
}

var errTooLarge = fmt.Errorf("%w: a config may have %d MiB and %d lines, counting a file each time that it is included", ErrLimit, MaxBytes>>20, MaxLines)

func (r *reader) compile(name string, data []byte) (*file, error) {
	return r.compileSource(ast.Decode(name, data, r.config.key), len(data))
}

func (r *reader) compileSource(src *ast.Source, size int) (*file, error) {
	lines := max(strings.Count(src.Text, "\n"), strings.Count(src.Text, "\r"))
	if r.bytes.Add(int64(max(size, len(src.Text)))) > MaxBytes || r.lines.Add(int64(lines)) > MaxLines {
		return nil, errTooLarge
	}
	for _, known := range r.compiled {
		if old := known.at(r.config.keys.id(src.Name)); old != nil && old.source.Text == src.Text && old.source.Encoding == src.Encoding && old.source.Key == src.Key {
			return old, nil
		}
	}
	return r.config.compile(src), nil
}

// A readAhead reads the files that one file includes, on every core, before the loader gets to them.
type readAhead struct {
	reader *reader
	dirs   []string
	tasks  []fetch
	next   atomic.Int64 // the first task that nobody has taken
}

type fetch struct {
	name  string
	done  chan struct{}
	file  *file
	where string
	err   error
}

func (r *reader) readAhead(dirs, names []string) *readAhead {
	a := &readAhead{reader: r, dirs: dirs, tasks: make([]fetch, len(names))}
	for i, name := range names {
		a.tasks[i] = fetch{name: name, done: make(chan struct{})}
	}
	for range min(runtime.GOMAXPROCS(0), len(names)) - 1 {
		r.workers.Go(func() {
			for a.work() {
			}
		})
	}
	return a
}

func (a *readAhead) work() (more bool) {
	i := int(a.next.Add(1)) - 1
	if i >= len(a.tasks) || a.reader.finished.Load() {
		return false
	}
	t := &a.tasks[i]
	t.file, t.where, t.err = a.reader.search(a.dirs, t.name)
	close(t.done)
	return true
}

// wait returns task i, and does later ones while another goroutine is busy with it.
func (a *readAhead) wait(i int) *fetch {
	for t := &a.tasks[i]; ; {
		select {
		case <-t.done:
			return t
		default:
			if !a.work() {
				<-t.done
			}
		}
	}
}
