// Package safefile replaces files so that a failure leaves the old contents whole.
//
// Writing has two steps. First each new text goes to a temporary file beside its target, with the target's
// mode and owner. Nearly all that can fail, such as a full disk or a read-only folder, fails there, before
// any target is touched. Then each temporary file takes its target's name. If that fails part of the way,
// the targets that were replaced get their old contents back.
package safefile

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"sync"
)

// ErrChanged means that somebody else wrote a file after it was read.
var ErrChanged = errors.New("it changed after it was read, so it is left alone")

// Write replaces or creates a file. It writes through a symbolic link, keeps the file's mode and owner,
// and refuses a read-only file.
func Write(name string, data []byte) error {
	if _, err := os.Stat(name); errors.Is(err, fs.ErrNotExist) {
		return create(name, data)
	}
	file, err := stage(name, data)
	if err != nil {
		return cannotWrite(name, err)
	}
	defer file.discard()
	return cannotWrite(name, file.commit())
}

// create makes the file empty first, so that the umask gives it its mode.
func create(name string, data []byte) error {
	if err := os.WriteFile(name, nil, 0o666); err != nil {
		return err
	}
	err := Write(name, data)
	if err == nil {
		return nil
	}
	// The empty file is removed again. If the name is a symbolic link, that was there before, and stays.
	target, linkErr := filepath.EvalSymlinks(name)
	if linkErr != nil {
		return err
	}
	return errors.Join(err, os.Remove(target))
}

// A Change is new contents for a file that exists.
type Change struct {
	Name     string
	Old, New []byte
}

// ReplaceAll makes all of the changes or none. Each file must still hold its old contents.
// The error names every file that cannot be written.
func ReplaceAll(changes []Change) error {
	files, err := stageAll(changes)
	defer func() {
		for _, file := range files {
			file.discard()
		}
	}()
	if err != nil {
		return err
	}
	// Staging waits for the disk, so this check comes after it, as close to the renames as it can.
	if err := checkTargets(changes, files); err != nil {
		return err
	}
	for i, file := range files {
		if err := file.commit(); err != nil {
			return errors.Join(cannotWrite(changes[i].Name, err), restore(changes[:i+1]))
		}
	}
	return nil
}

// maxWriters is how many files are staged at once. They wait for the disk, not for a processor.
const maxWriters = 16

// stageAll stages each change. The result has nil for each that fails.
func stageAll(changes []Change) ([]*stagedFile, error) {
	files := make([]*stagedFile, len(changes))
	errs := make([]error, len(changes))
	var writers sync.WaitGroup
	for first := range min(len(changes), maxWriters) {
		writers.Go(func() {
			for i := first; i < len(changes); i += maxWriters {
				file, err := stage(changes[i].Name, changes[i].New)
				files[i] = file
				errs[i] = cannotWrite(changes[i].Name, err)
			}
		})
	}
	writers.Wait()
	return files, errors.Join(errs...)
}

// checkTargets checks that no file has changed, and that two links to one file do not give it two texts.
func checkTargets(changes []Change, files []*stagedFile) error {
	var errs []error
	byTarget := map[string]Change{}
	for i, change := range changes {
		other, seen := byTarget[files[i].target]
		byTarget[files[i].target] = change
		current, err := os.ReadFile(change.Name)
		switch {
		case seen && !bytes.Equal(other.New, change.New):
			err = fmt.Errorf("it is the same file as %s, which gets other contents", other.Name)
		case err == nil && !bytes.Equal(current, change.Old):
			err = ErrChanged
		}
		errs = append(errs, cannotWrite(change.Name, err))
	}
	return errors.Join(errs...)
}

// restore gives files their old contents back.
func restore(changes []Change) error {
	var errs []error
	for _, change := range changes {
		if current, err := os.ReadFile(change.Name); err == nil && bytes.Equal(current, change.Old) {
			continue
		}
		if err := Write(change.Name, change.Old); err != nil {
			errs = append(errs, fmt.Errorf("%s could not be put back as it was: %w", change.Name, err))
		}
	}
	return errors.Join(errs...)
}

// cannotWrite names the file as the caller knows it, in place of a temporary file.
func cannotWrite(name string, err error) error {
	if err == nil {
		return nil
	}
	if pathErr, isPathErr := err.(*fs.PathError); isPathErr {
		err = pathErr.Err
	}
	return fmt.Errorf("cannot write %s: %w", name, err)
}
