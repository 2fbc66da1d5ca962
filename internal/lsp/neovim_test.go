package lsp_test

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"testing"
	"time"
)

// TestNeovim drives the program from a real editor, set up as docs/editor.md says.
func TestNeovim(t *testing.T) {
	if _, err := exec.LookPath("nvim"); err != nil {
		t.Skip("there is no nvim on the PATH")
	}
	page, err := os.ReadFile("../../docs/editor.md")
	check(t, err)
	script, err := filepath.Abs("testdata/neovim.lua")
	check(t, err)
	home := t.TempDir()
	setup := filepath.Join(home, "init.lua")
	check(t, os.WriteFile(setup, regexp.MustCompile("(?s)```lua\n(.*?)```").FindSubmatch(page)[1], 0o644))
	if out, err := exec.Command("go", "build", "-o", home, "../../cmd/cfgtool").CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	files := gameFiles("\r\n")
	files[".cfgtool.ini"] = ""
	ctx, cancel := context.WithTimeout(t.Context(), 2*time.Minute)
	defer cancel()
	nvim := exec.CommandContext(ctx, "nvim", "--headless", "-n", "-i", "NONE", "-u", setup, "-l", script)
	nvim.Dir = writeProject(t, files)
	nvim.Env = append(os.Environ(), "PATH="+home+string(os.PathListSeparator)+os.Getenv("PATH"))
	for _, folder := range []string{"CONFIG", "DATA", "STATE", "CACHE"} {
		nvim.Env = append(nvim.Env, "XDG_"+folder+"_HOME="+home)
	}
	out, err := nvim.CombinedOutput()
	if err != nil || string(out) != "passed\n" {
		t.Fatalf("%v: %s", err, out)
	}
}
