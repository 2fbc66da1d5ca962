package safefile

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// oldFiles makes files that hold "old", and returns the changes that make them hold "new".
func oldFiles(t *testing.T, dir string, names ...string) (changes []Change) {
	for _, name := range names {
		name = filepath.Join(dir, name)
		must(t, os.MkdirAll(filepath.Dir(name), 0o777))
		must(t, Write(name, []byte("old")))
		changes = append(changes, Change{Name: name, Old: []byte("old"), New: []byte("new")})
	}
	return changes
}

// wantTexts checks what the files hold, and that no temporary file is left.
func wantTexts(t *testing.T, changes []Change, texts ...string) {
	t.Helper()
	for i, change := range changes {
		if got, _ := os.ReadFile(change.Name); string(got) != texts[i] {
			t.Errorf("%s holds %q, want %q", change.Name, got, texts[i])
		}
		if left, _ := filepath.Glob(filepath.Join(filepath.Dir(change.Name), ".cfgtool-*")); left != nil {
			t.Errorf("%s is left behind", left)
		}
	}
}

func TestAllAreReplaced(t *testing.T) {
	changes := oldFiles(t, t.TempDir(), "a.ini", "sub/"+strings.Repeat("b", 250))
	must(t, ReplaceAll(changes))
	wantTexts(t, changes, "new", "new")
}

func TestAFileThatChangedStopsAll(t *testing.T) {
	changes := oldFiles(t, t.TempDir(), "a.ini", "b.ini")
	must(t, Write(changes[1].Name, []byte("theirs")))
	if err := ReplaceAll(changes); !errors.Is(err, ErrChanged) {
		t.Errorf("got %v", err)
	}
	wantTexts(t, changes, "old", "theirs")
}

func TestAReadOnlyFileStopsAll(t *testing.T) {
	changes := oldFiles(t, t.TempDir(), "a.ini", "b.ini")
	must(t, os.Chmod(changes[1].Name, 0o444))
	if err := ReplaceAll(changes); !errors.Is(err, os.ErrPermission) || !strings.Contains(err.Error(), "b.ini") {
		t.Errorf("got %v", err)
	}
	wantTexts(t, changes, "old", "old")
}

func TestRestoreUndoesWhatWasReplaced(t *testing.T) {
	changes := oldFiles(t, t.TempDir(), "a.ini", "b.ini")
	must(t, ReplaceAll(changes[:1]))
	must(t, restore(changes))
	wantTexts(t, changes, "old", "old")
}
