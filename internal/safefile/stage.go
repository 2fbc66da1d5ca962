package safefile

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/natefinch/atomic"
)

// A stagedFile is new contents that are on the disk, and wait to replace their target.
type stagedFile struct {
	target    string // with symbolic links followed
	temporary string
	data      []byte
	// inPlace means that the temporary file could not be given to the target's owner. The target is then
	// overwritten, and the temporary file is only a copy that survives a crash.
	inPlace bool
}

// stage writes new contents to a temporary file beside their target.
func stage(name string, data []byte) (*stagedFile, error) {
	target, err := filepath.EvalSymlinks(name)
	if err != nil {
		return nil, err
	}
	info, err := statWritable(target)
	if err != nil {
		return nil, err
	}
	temporary, err := os.CreateTemp(filepath.Dir(target), ".cfgtool-*.tmp")
	if errors.Is(err, fs.ErrPermission) {
		return nil, fmt.Errorf("its folder is read-only: %w", fs.ErrPermission)
	}
	if err != nil {
		return nil, err
	}
	file := &stagedFile{target: target, temporary: temporary.Name(), data: data}
	// The owner comes first, because a change of owner clears some bits of the mode.
	file.inPlace = copyOwner(temporary, info) != nil
	err = writeAndClose(temporary, data)
	if err == nil && !file.inPlace {
		err = copyMode(file.temporary, info)
	}
	if err != nil {
		file.discard()
		return nil, err
	}
	return file, nil
}

// statWritable checks the file's own permission, since a rename asks only for the folder's.
func statWritable(name string) (fs.FileInfo, error) {
	info, err := os.Stat(name)
	switch {
	case err != nil:
		return nil, err
	case !info.Mode().IsRegular():
		return nil, errors.New("it is no regular file")
	case info.Mode().Perm()&0o200 == 0: // The superuser could write it, but it is marked read-only for a reason.
		return nil, fs.ErrPermission
	}
	file, err := os.OpenFile(name, os.O_WRONLY, 0)
	if err != nil {
		return nil, err
	}
	return info, file.Close()
}

// copyMode changes nothing if the modes agree, because some file systems have one mode and refuse any change.
func copyMode(name string, from fs.FileInfo) error {
	info, err := os.Stat(name)
	if err != nil || info.Mode() == from.Mode() {
		return err
	}
	return os.Chmod(name, from.Mode())
}

// writeAndClose truncates after writing, so that a file which is overwritten in place is never empty.
func writeAndClose(file *os.File, data []byte) error {
	_, err := file.Write(data)
	if err == nil {
		err = file.Truncate(int64(len(data)))
	}
	if err == nil {
		err = file.Sync()
	}
	if closeErr := file.Close(); err == nil {
		return closeErr
	}
	return err
}

func (f *stagedFile) commit() error {
	if !f.inPlace {
		return atomic.ReplaceFile(f.temporary, f.target)
	}
	target, err := os.OpenFile(f.target, os.O_WRONLY, 0)
	if err != nil {
		return err
	}
	return writeAndClose(target, f.data)
}

// discard removes the temporary file, if it is still there.
func (f *stagedFile) discard() {
	if f != nil {
		os.Remove(f.temporary)
	}
}
