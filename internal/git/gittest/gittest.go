// Package gittest makes folders and git checkouts for tests.
package gittest

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// A Folder is a temporary folder. Its path has / and no links.
type Folder struct {
	Path string
	t    testing.TB
}

// NewFolder returns a folder with files, by their paths in it. Git reads no configuration of the machine's there.
func NewFolder(t testing.TB, files map[string]string) Folder {
	dir, err := filepath.EvalSymlinks(t.TempDir())
	f := Folder{filepath.ToSlash(dir), t}
	f.check(err)
	t.Setenv("GIT_CONFIG_GLOBAL", os.DevNull)
	t.Setenv("GIT_CONFIG_NOSYSTEM", "1")
	t.Setenv("XDG_CONFIG_HOME", dir)
	f.Write(files)
	return f
}

// NewCheckout returns a folder with a repository in which all files that are not ignored are committed.
func NewCheckout(t testing.TB, files map[string]string) Folder {
	f := NewFolder(t, files)
	f.Git("init", "-q", "-b", "main")
	f.Commit(nil)
	return f
}

func (f Folder) check(err error) {
	f.t.Helper()
	if err != nil {
		f.t.Fatal(err)
	}
}

// Write writes files. A text that starts with "-> " makes a link.
func (f Folder) Write(files map[string]string) {
	for name, text := range files {
		name = filepath.Join(f.Path, name)
		f.check(os.MkdirAll(filepath.Dir(name), 0o755))
		if target, isLink := strings.CutPrefix(text, "-> "); isLink {
			f.check(os.Symlink(target, name))
		} else {
			f.check(os.WriteFile(name, []byte(text), 0o755))
		}
	}
}

// Commit writes files, and commits all changes.
func (f Folder) Commit(files map[string]string) {
	f.Write(files)
	f.Git("add", "-A")
	f.Git("commit", "-q", "--allow-empty", "-m", "change")
}

// Git runs git in the folder and returns what it prints. It skips the test if there is no git.
func (f Folder) Git(args ...string) string {
	f.t.Helper()
	if _, err := exec.LookPath("git"); err != nil {
		f.t.Skip("there is no git")
	}
	options := []string{
		"-C", f.Path, "-c", "user.name=test", "-c", "user.email=test@example.com", "-c", "protocol.file.allow=always",
	}
	out, err := exec.Command("git", append(options, args...)...).CombinedOutput()
	if err != nil {
		f.t.Fatalf("git %s: %v: %s", args, err, out)
	}
	return string(out)
}
