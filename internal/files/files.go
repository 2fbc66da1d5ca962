// Package files has what the file systems that feed the resolver share.
package files

import (
	"bytes"
	"io"
	"io/fs"
	"os"
	"syscall"
	"testing/fstest"
)

// Open opens a file on disk without waiting, as opening a pipe would for a writer.
func Open(name string) (fs.File, error) {
	f, err := os.OpenFile(name, os.O_RDONLY|syscall.O_NONBLOCK, 0)
	if err != nil {
		return nil, err
	}
	return f, nil
}

// InMemory returns a regular file that holds data.
func InMemory(data []byte) fs.File {
	f, _ := fstest.MapFS{"file": {Data: data}}.Open("file") // the name is there
	return f
}

// Named is a file that goes by its own name in diagnostics.
type Named struct {
	fs.File
	Name string
}

// SourceName returns that name.
func (n Named) SourceName() string { return n.Name }

// ReadAll reads at most limit bytes of a file, with one allocation if it has the expected size.
func ReadAll(f fs.File, size, limit int64) ([]byte, error) {
	data := bytes.NewBuffer(make([]byte, 0, size+bytes.MinRead))
	_, err := data.ReadFrom(io.LimitReader(f, limit))
	return data.Bytes(), err
}
