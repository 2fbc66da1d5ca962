// Package safefile replaces files so that a crash or a full disk leaves the old contents whole.
package safefile

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/natefinch/atomic"
)

// ErrChanged means that somebody else wrote a file after it was read.
var ErrChanged = errors.New("it changed after it was read, so it is left alone")

// Write replaces or creates a file. It writes through a symbolic link, keeps the file's mode, and refuses a read-only file.
func Write(name string, data []byte) (err error) {
	if _, err := os.Stat(name); errors.Is(err, fs.ErrNotExist) {
		return create(name, data)
	}
	target, err := filepath.EvalSymlinks(name)
	if err != nil {
		return err
	}
	if err := writable(name); err != nil {
		return err
	}
	if err := atomic.WriteFile(target, bytes.NewReader(data)); err != nil {
		return fmt.Errorf("cannot write %s: %w", name, err)
	}
	return nil
}

// create makes the file empty first, so that the umask gives it its mode.
func create(name string, data []byte) error {
	if err := os.WriteFile(name, nil, 0o666); err != nil {
		return err
	}
	err := Write(name, data)
	if target, linkErr := filepath.EvalSymlinks(name); err != nil && linkErr == nil {
		return errors.Join(err, os.Remove(target))
	}
	return err
}

// A rename asks only for the folder's permission, so the file's is checked here.
func writable(name string) error {
	info, err := os.Stat(name)
	switch {
	case err != nil:
		return err
	case !info.Mode().IsRegular():
		return fmt.Errorf("cannot write %s: it is no regular file", name)
	case info.Mode().Perm()&0o200 == 0:
		return &fs.PathError{Op: "write", Path: name, Err: fs.ErrPermission}
	}
	return nil
}

// Check returns why Replace would refuse a file, or nil.
func Check(name string, was []byte) error {
	now, err := os.ReadFile(name)
	if err != nil {
		return err
	} else if !bytes.Equal(now, was) {
		return fmt.Errorf("cannot write %s: %w", name, ErrChanged)
	}
	return writable(name)
}

// Replace is Write for a file that must still hold what it held when it was read.
func Replace(name string, was, data []byte) error {
	if err := Check(name, was); err != nil {
		return err
	}
	return Write(name, data)
}
