package disk_test

import (
	"io/fs"
	"testing"
	"testing/fstest"

	"github.com/cfgtool/cfgtool/internal/disk"
	"github.com/cfgtool/cfgtool/internal/git/gittest"
)

func TestFS(t *testing.T) {
	folder := gittest.NewFolder(t, map[string]string{"a/b.ini": "[A]\n", "link.ini": "-> a/b.ini"})
	below, err := fs.Sub(disk.FS{}, disk.Name(folder.Path))
	if err != nil {
		t.Fatal(err)
	}
	if err := fstest.TestFS(below, "a/b.ini", "link.ini"); err != nil {
		t.Error(err)
	}
	for _, abs := range []string{"/", folder.Path} {
		if name := disk.Name(abs); !fs.ValidPath(name) || disk.Path(name) != abs {
			t.Errorf("%s has the name %q, which gives %s", abs, name, disk.Path(name))
		}
	}
}
