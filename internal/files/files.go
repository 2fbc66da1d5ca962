// Package files has the small pieces of io/fs that the resolver and the tools' file systems share.
//
// The resolver reads from the disk, from unsaved buffers and from git revisions, all through [fs.FS]. This package lets
// each of those open a file without blocking, serve one from memory, and give one a name for diagnostics.
package files

import (
	"bytes"
	"io"
	"io/fs"
	"os"
	"time"
)

// Open opens a file on the disk. Unlike [os.Open], it does not wait for a writer if the file is a pipe.
func Open(name string) (fs.File, error) {
	f, err := os.OpenFile(name, os.O_RDONLY|nonBlocking, 0)
	if err != nil {
		return nil, err
	}
	return f, nil
}

// InMemory returns a regular file that holds data.
func InMemory(data []byte) fs.File { return memoryFile{bytes.NewReader(data)} }

// A memoryFile is its own [fs.FileInfo]. Taking it from testing/fstest would link that package into every engine.
type memoryFile struct{ *bytes.Reader }

func (f memoryFile) Stat() (fs.FileInfo, error) { return f, nil }
func (memoryFile) Close() error                 { return nil }
func (memoryFile) Name() string                 { return "file" }
func (memoryFile) Mode() fs.FileMode            { return 0o444 }
func (memoryFile) ModTime() time.Time           { return time.Time{} }
func (memoryFile) IsDir() bool                  { return false }
func (memoryFile) Sys() any                     { return nil }

// Named is a file that goes by its own name in diagnostics.
type Named struct {
	fs.File
	Name string
}

// SourceName returns the name for diagnostics. The resolver looks for this method.
func (n Named) SourceName() string { return n.Name }

// ReadAll reads at most limit bytes of a file, with one allocation if it has the expected size.
func ReadAll(f fs.File, size, limit int64) ([]byte, error) {
	data := bytes.NewBuffer(make([]byte, 0, size+bytes.MinRead))
	_, err := data.ReadFrom(io.LimitReader(f, limit))
	return data.Bytes(), err
}
