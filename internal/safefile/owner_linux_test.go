package safefile

import (
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
)

const someUser, otherUser = 60001, 60002

// openDir returns a folder that any user can enter and write to.
func openDir(t *testing.T) string {
	dir := t.TempDir()
	must(t, os.Chmod(filepath.Dir(dir), 0o755))
	must(t, os.Chmod(dir, 0o777))
	return dir
}

// dropRoot makes permissions count for the rest of a test that runs as the superuser.
func dropRoot(t *testing.T) {
	if os.Geteuid() == 0 {
		must(t, syscall.Seteuid(someUser))
		t.Cleanup(func() { must(t, syscall.Seteuid(0)) })
	}
}

func TestAReadOnlyFolderStopsAll(t *testing.T) {
	dir := openDir(t)
	dropRoot(t)
	changes := oldFiles(t, dir, "a.ini", "locked/b.ini")
	must(t, os.Chmod(filepath.Join(dir, "locked"), 0o555))
	defer os.Chmod(filepath.Join(dir, "locked"), 0o755)
	if err := ReplaceAll(changes); err == nil || !strings.Contains(err.Error(), "b.ini: its folder is read-only") {
		t.Errorf("got %v", err)
	}
	wantTexts(t, changes, "old", "old")
}

func TestOwnerAndModeAreKept(t *testing.T) {
	if os.Geteuid() != 0 {
		t.Skip("only the superuser can make a file for another user")
	}
	for _, writer := range []string{"the superuser", "another user"} {
		t.Run(writer, func(t *testing.T) {
			changes := oldFiles(t, openDir(t), "a.ini")
			changes[0].New = []byte("n")
			must(t, os.Chown(changes[0].Name, otherUser, otherUser))
			must(t, os.Chmod(changes[0].Name, 0o646))
			if writer == "another user" {
				dropRoot(t)
			}
			must(t, ReplaceAll(changes))
			wantTexts(t, changes, "n")
			info, err := os.Stat(changes[0].Name)
			must(t, err)
			owner := info.Sys().(*syscall.Stat_t)
			if owner.Uid != otherUser || owner.Gid != otherUser || info.Mode() != 0o646 {
				t.Errorf("it belongs to %d:%d, with mode %v", owner.Uid, owner.Gid, info.Mode())
			}
		})
	}
}

func TestTwoLinksToOneFile(t *testing.T) {
	dir := t.TempDir()
	changes := oldFiles(t, dir, "a.ini")
	link := Change{Name: filepath.Join(dir, "link.ini"), Old: []byte("old"), New: []byte("other")}
	must(t, os.Symlink("a.ini", link.Name))
	if err := ReplaceAll(append(changes, link)); err == nil || !strings.Contains(err.Error(), "the same file") {
		t.Errorf("got %v", err)
	}
	link.New = changes[0].New
	changes = append(changes, link)
	must(t, ReplaceAll(changes))
	wantTexts(t, changes, "new", "new")
	if _, err := os.Readlink(link.Name); err != nil {
		t.Errorf("the link is gone: %v", err)
	}
}
