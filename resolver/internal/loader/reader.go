package loader

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path"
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

// A readResult is what a location held: a file, or the reason why there is none.
type readResult struct {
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
	reads map[location]readResult

	bytes, lines atomic.Int64
	finished     atomic.Bool
	workers      sync.WaitGroup
}

func newReader(n *names.Names, key string, job Job) *reader {
	r := &reader{names: n, key: key, earlier: job.Earlier, reads: map[location]readResult{}}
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
		r.reuseEarlierReads()
	}
	return r
}

// reuseEarlierReads takes what the earlier load read for what the files hold now. No worker may be running.
func (r *reader) reuseEarlierReads() { maps.Copy(r.reads, r.earlier.reads) }

// finish stops reading ahead, and returns all that was read.
func (r *reader) finish() map[location]readResult {
	r.finished.Store(true)
	r.workers.Wait()
	return r.reads
}

// search returns the first file called name in folders.
func (r *reader) search(folders []location, name string) readResult {
	for _, folder := range folders {
		found := r.read(location{folder.volume, joinPath(folder.path, name)}, regularOnly)
		if !errors.Is(found.err, fs.ErrNotExist) {
			return found
		}
	}
	return readResult{err: fs.ErrNotExist}
}

// read returns what a location holds. It reads each only once, and counts it against the limits each time.
func (r *reader) read(at location, kind fileKind) readResult {
	r.mu.Lock()
	found, known := r.reads[at]
	r.mu.Unlock()
	if known {
		if found.err == nil && !r.countAgainstLimits(found) {
			return readResult{at: at, err: ErrTooLarge}
		}
		return found
	}
	src, size, err := r.decode(at, kind)
	if err != nil {
		return r.record(readResult{at: at, err: err})
	}
	return r.record(r.compileOnce(at, src, size))
}

// compile is read for a text in memory.
func (r *reader) compile(src *ast.Source) readResult {
	return r.record(r.compileOnce(location{path: src.Name}, src, len(src.Text)))
}

// record stores a result and returns it. If another goroutine has stored one for the location, it returns that.
func (r *reader) record(found readResult) readResult {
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
	if isImpossiblePath(err) {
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

// isImpossiblePath reports whether an error says that no file can have such a path.
func isImpossiblePath(err error) bool {
	return errors.Is(err, fs.ErrInvalid) || errors.Is(err, syscall.ENOTDIR) ||
		errors.Is(err, syscall.EINVAL) || errors.Is(err, syscall.ENAMETOOLONG)
}

// compileOnce counts a source against the limits, and compiles it unless the earlier load did.
func (r *reader) compileOnce(at location, src *ast.Source, size int) readResult {
	found := readResult{
		at:    at,
		bytes: int64(max(size, len(src.Text))),
		lines: int64(max(strings.Count(src.Text, "\n"), strings.Count(src.Text, "\r"))),
	}
	if !r.countAgainstLimits(found) {
		return readResult{at: at, err: ErrTooLarge}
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

// countAgainstLimits adds a file to the totals of the load, and reports whether they are still within the limits.
func (r *reader) countAgainstLimits(found readResult) bool {
	return r.bytes.Add(found.bytes) <= MaxBytes && r.lines.Add(found.lines) <= MaxLines
}
