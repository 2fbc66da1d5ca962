//go:build !unix

package safefile

import (
	"io/fs"
	"os"
)

// copyOwner does nothing here, where a new file takes its permissions from its folder.
func copyOwner(*os.File, fs.FileInfo) error { return nil }
