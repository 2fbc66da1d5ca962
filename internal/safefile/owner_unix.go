//go:build unix

package safefile

import (
	"io/fs"
	"os"
	"syscall"
)

// copyOwner gives a file the user and the group of another.
func copyOwner(file *os.File, from fs.FileInfo) error {
	info, err := file.Stat()
	if err != nil {
		return err
	}
	have := info.Sys().(*syscall.Stat_t)
	want := from.Sys().(*syscall.Stat_t)
	if have.Uid == want.Uid && have.Gid == want.Gid {
		return nil
	}
	return file.Chown(int(want.Uid), int(want.Gid))
}
