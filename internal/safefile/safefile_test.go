//go:build linux

package safefile_test

import (
	"errors"
	"io/fs"
	"os"
	"os/signal"
	"path/filepath"
	"syscall"
	"testing"

	"github.com/cfgtool/cfgtool/internal/safefile"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func oldFile(t *testing.T, mode fs.FileMode) string {
	name := filepath.Join(t.TempDir(), "a.ini")
	must(t, os.WriteFile(name, []byte("old"), mode))
	return name
}

func wantOnly(t *testing.T, name, text string) {
	t.Helper()
	data, _ := os.ReadFile(name)
	if beside, _ := os.ReadDir(filepath.Dir(name)); string(data) != text || len(beside) != 1 {
		t.Errorf("the file holds %q, want %q; its folder has %v", data, text, beside)
	}
}

func TestKeepsLinkAndMode(t *testing.T) {
	name, link := oldFile(t, 0o750), filepath.Join(t.TempDir(), "link.ini")
	must(t, os.Symlink(name, link))
	must(t, safefile.Replace(link, []byte("old"), []byte("new")))
	wantOnly(t, name, "new")
	if info, _ := os.Stat(name); info.Mode() != 0o750 {
		t.Errorf("the mode is %v", info.Mode())
	}
}

func TestRefusals(t *testing.T) {
	readOnly, changed := oldFile(t, 0o444), oldFile(t, 0o644)
	if err := safefile.Write(readOnly, []byte("new")); !errors.Is(err, fs.ErrPermission) {
		t.Errorf("a read-only file gave %v", err)
	}
	if err := safefile.Replace(changed, []byte("older"), []byte("new")); !errors.Is(err, safefile.ErrChanged) {
		t.Errorf("a changed file gave %v", err)
	}
	wantOnly(t, readOnly, "old")
	wantOnly(t, changed, "old")
}

// A limit on the size of files fails a write midway, as a full disk does.
func TestFailedWriteLeavesTheOldFile(t *testing.T) {
	const room = 1 << 20
	name := oldFile(t, 0o644)
	var limit syscall.Rlimit
	must(t, syscall.Getrlimit(syscall.RLIMIT_FSIZE, &limit))
	signal.Ignore(syscall.SIGXFSZ)
	must(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &syscall.Rlimit{Cur: room, Max: limit.Max}))
	replacing, creating := safefile.Write(name, make([]byte, 2*room)), safefile.Write(name+".new", make([]byte, 2*room))
	must(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &limit))
	if replacing == nil || creating == nil {
		t.Errorf("got %v and %v", replacing, creating)
	}
	wantOnly(t, name, "old")
}
