package loader

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"runtime"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/internal/files"
	"github.com/cfgtool/cfgtool/resolver/internal/entry"
	"github.com/cfgtool/cfgtool/resolver/internal/names"
	"github.com/cfgtool/cfgtool/resolver/internal/problem"
)

// ErrTooLarge is the error for text past MaxBytes or MaxLines.
var ErrTooLarge = fmt.Errorf("%w: a config may have %d MiB and %d lines, counting a file each time that it is included",
	problem.ErrLimit, MaxBytes>>20, MaxLines)

// A fetch is what a location held: a file, or why there is none.
type fetch struct {
	at           location
	file         *entry.File
	bytes, lines int64
	err          error
}

// A reader reads and compiles the files of one load. It is safe for concurrent use.
type reader struct {
	names   *names.Names
	key     string
	earlier *Result
	// compiled has the files of earlier, by the name of their source.
	compiled map[string]*entry.File

	mu    sync.Mutex
	reads map[location]fetch

	bytes, lines atomic.Int64
	finished     atomic.Bool
	workers      sync.WaitGroup
}

func newReader(n *names.Names, key string, job Job) *reader {
	r := &reader{names: n, key: key, earlier: job.Earlier, reads: map[location]fetch{}}
	if job.Earlier == nil {
		return r
	}
	r.compiled = make(map[string]*entry.File, len(job.Earlier.reads))
	for _, found := range job.Earlier.reads {
		if found.file != nil {
			r.compiled[found.file.Source.Name] = found.file
		}
	}
	if job.FromMemory {
		r.useMemory()
	}
	return r
}

// useMemory takes what the earlier load read for what the files hold now. No worker may be running.
func (r *reader) useMemory() { maps.Copy(r.reads, r.earlier.reads) }

// finish stops reading ahead, and returns all that was read.
func (r *reader) finish() map[location]fetch {
	r.finished.Store(true)
	r.workers.Wait()
	return r.reads
}

// search returns the first file called name in folders.
func (r *reader) search(folders []location, name string) fetch {
	for _, folder := range folders {
		found := r.read(location{folder.volume, within(folder.path, name)}, regularOnly)
		if !errors.Is(found.err, fs.ErrNotExist) {
			return found
		}
	}
	return fetch{err: fs.ErrNotExist}
}

// read returns what a location holds. It reads each only once, and counts it against the limits each time.
func (r *reader) read(at location, kind fileKind) fetch {
	r.mu.Lock()
	found, known := r.reads[at]
	r.mu.Unlock()
	if known {
		if found.err == nil && !r.admit(found) {
			return fetch{at: at, err: ErrTooLarge}
		}
		return found
	}
	src, size, err := r.decode(at, kind)
	if err != nil {
		return r.keep(fetch{at: at, err: err})
	}
	return r.keep(r.prepare(at, src, size))
}

// compile is read for a text in memory.
func (r *reader) compile(src *ast.Source) fetch {
	return r.keep(r.prepare(location{path: src.Name}, src, len(src.Text)))
}

// keep records a fetch, and returns it, or else the one with which another goroutine was quicker.
func (r *reader) keep(found fetch) fetch {
	r.mu.Lock()
	defer r.mu.Unlock()
	if first, known := r.reads[found.at]; known && found.at.volume != nil && found.err == nil {
		return first
	}
	r.reads[found.at] = found
	return found
}

// decode reads a file, and returns its size too. A folder counts as absent, as in orx.
func (r *reader) decode(at location, kind fileKind) (src *ast.Source, size int, err error) {
	in, err := at.volume.open(at.path, kind)
	if namesNoFile(err) {
		err = &fs.PathError{Op: "open", Path: at.path, Err: fs.ErrNotExist}
	}
	if err != nil {
		return nil, 0, err
	}
	defer in.Close()
	if decoded, isDecoded := in.(interface{ Source() *ast.Source }); isDecoded {
		return decoded.Source(), 0, nil
	}
	info, err := in.Stat()
	switch {
	case err != nil:
		return nil, 0, err
	case info.IsDir() && kind == regularOnly:
		return nil, 0, fs.ErrNotExist
	case !info.Mode().IsRegular() && kind == regularOnly:
		return nil, 0, errIrregular
	case info.Size() > MaxBytes-r.bytes.Load():
		return nil, 0, ErrTooLarge
	}
	data, err := files.ReadAll(in, info.Size(), MaxBytes+1)
	if err != nil {
		return nil, 0, err
	}
	name := at.volume.displayName(at.path)
	if named, isNamed := in.(interface{ SourceName() string }); isNamed {
		name = path.Clean(named.SourceName())
	}
	return ast.Decode(name, data, r.key), len(data), nil
}

// namesNoFile reports whether an error says that no file can have such a path.
func namesNoFile(err error) bool {
	return errors.Is(err, fs.ErrInvalid) || errors.Is(err, syscall.ENOTDIR) ||
		errors.Is(err, syscall.EINVAL) || errors.Is(err, syscall.ENAMETOOLONG)
}

// prepare counts a source against the limits, and compiles it unless the earlier load did.
func (r *reader) prepare(at location, src *ast.Source, size int) fetch {
	found := fetch{
		at:    at,
		bytes: int64(max(size, len(src.Text))),
		lines: int64(max(strings.Count(src.Text, "\n"), strings.Count(src.Text, "\r"))),
	}
	if !r.admit(found) {
		return fetch{at: at, err: ErrTooLarge}
	}
	found.file = r.compiledBefore(at, src)
	if found.file == nil {
		found.file = entry.Compile(r.names, src)
	}
	return found
}

func (r *reader) compiledBefore(at location, src *ast.Source) *entry.File {
	if r.earlier == nil {
		return nil
	}
	for _, old := range [...]*entry.File{r.earlier.reads[at].file, r.compiled[src.Name]} {
		if old != nil && sameText(old.Source, src) {
			return old
		}
	}
	return nil
}

func sameText(a, b *ast.Source) bool {
	return a.Name == b.Name && a.Text == b.Text && a.Encoding == b.Encoding && a.Key == b.Key
}

func (r *reader) admit(found fetch) bool {
	return r.bytes.Add(found.bytes) <= MaxBytes && r.lines.Add(found.lines) <= MaxLines
}

// A readAhead reads the files that one file includes, on every core, before the loader gets to them.
type readAhead struct {
	reader  *reader
	folders []location
	tasks   []task
	next    atomic.Int64 // the first task that nobody has taken
}

type task struct {
	name  string
	done  chan struct{}
	found fetch
}

func (r *reader) readAhead(folders []location, names []string) *readAhead {
	a := &readAhead{reader: r, folders: folders, tasks: make([]task, len(names))}
	for i, name := range names {
		a.tasks[i] = task{name: name, done: make(chan struct{})}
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
	t.found = a.reader.search(a.folders, t.name)
	close(t.done)
	return true
}

// wait returns what task i found, and does later ones while another goroutine is busy with it.
func (a *readAhead) wait(i int) *fetch {
	for t := &a.tasks[i]; ; {
		select {
		case <-t.done:
			return &t.found
		default:
			if !a.work() {
				<-t.done
			}
		}
	}
}
