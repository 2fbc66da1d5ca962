package files_test

import (
	"testing"

	"github.com/cfgtool/cfgtool/internal/files"
)

func TestReadAllKeepsToItsLimit(t *testing.T) {
	// The size is only a hint, since a file may grow while it is read.
	for _, size := range []int64{0, 6} {
		data, err := files.ReadAll(files.InMemory([]byte("abcdef")), size, 4)
		if string(data) != "abcd" || err != nil {
			t.Errorf("with the size %d, got %q and %v", size, data, err)
		}
	}
}

func TestAFileInMemoryIsRegular(t *testing.T) {
	info, err := files.InMemory([]byte("abc")).Stat()
	if err != nil || !info.Mode().IsRegular() || info.Size() != 3 {
		t.Errorf("got %v and %v", info, err)
	}
}
