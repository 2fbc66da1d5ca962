package safefile_test

import (
	"errors"
	"os"
	"path/filepath"
	"testing"

	"github.com/cfgtool/cfgtool/internal/safefile"
)

func TestAFileThatChangedIsLeftAlone(t *testing.T) {
	name := filepath.Join(t.TempDir(), "a.ini")
	if err := safefile.Write(name, []byte("theirs")); err != nil {
		t.Fatal(err)
	}
	err := safefile.Replace(name, []byte("as it was read"), []byte("ours"))
	if got, _ := os.ReadFile(name); !errors.Is(err, safefile.ErrChanged) || string(got) != "theirs" {
		t.Errorf("it holds %q after %v", got, err)
	}
}
