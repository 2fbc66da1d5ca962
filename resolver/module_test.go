//go:build !wasm

package resolver_test

import (
	"debug/buildinfo"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

const engine = `package main

import (
	"embed"
	"fmt"

	_ "github.com/cfgtool/cfgtool/objects"
	"github.com/cfgtool/cfgtool/resolver"
)

//go:embed config
var files embed.FS

func main() {
	cfg, err := resolver.Load("config/game.ini", resolver.WithFS(files))
	if err != nil {
		panic(err)
	}
	fmt.Println(cfg.Cursor().Section("Guard").Value("Health").Int())
}
`

func TestAnotherModuleLinksOnlyTheLibrary(t *testing.T) {
	root, err := filepath.Abs("..")
	must(t, err)
	sums, err := os.ReadFile("../go.sum")
	must(t, err)
	requirements, err := os.ReadFile("../go.mod")
	must(t, err)
	_, versions, _ := strings.Cut(string(requirements), "\n")
	dir := t.TempDir()
	for name, text := range map[string]string{
		"go.mod":          fmt.Sprintf(engineModule, versions, root),
		"go.sum":          string(sums),
		"main.go":         engine,
		"config/game.ini": "@unit.ini@\n[Guard@Unit]\n",
		"config/unit.ini": "[Unit]\nHealth = 12\n",
	} {
		save(t, filepath.Join(dir, name), text)
	}
	build := exec.Command("go", "build", "-buildvcs=false", "-o", "engine.exe")
	build.Dir = dir
	if out, err := build.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	binary := filepath.Join(dir, "engine.exe")
	if out, err := exec.Command(binary).Output(); string(out) != "12 <nil>\n" {
		t.Errorf("printed %q with %v", out, err)
	}
	info, err := buildinfo.ReadFile(binary)
	must(t, err)
	if !strings.Contains(info.String(), "golang-lru") {
		t.Errorf("the binary does not list its modules:\n%s", info)
	}
	for _, unwanted := range []string{"cobra", "sarif", "lsp.dev", "udiff", "fatih/color"} {
		if strings.Contains(info.String(), unwanted) {
			t.Errorf("it links %s", unwanted)
		}
	}
}

func TestAnEngineLinksNothingThatItCannotUse(t *testing.T) {
	for platform, unwanted := range map[string][]string{
		"linux/amd64": {"testing"},
		"js/wasm":     {"testing", "github.com/fsnotify/"},
		"wasip1/wasm": {"testing", "github.com/fsnotify/"},
	} {
		goos, goarch, _ := strings.Cut(platform, "/")
		list := exec.Command("go", "list", "-deps", ".", "../objects")
		list.Env = append(os.Environ(), "GOOS="+goos, "GOARCH="+goarch)
		packages, err := list.Output()
		must(t, err)
		for _, prefix := range unwanted {
			if strings.Contains(string(packages), "\n"+prefix) {
				t.Errorf("for %s it links %s", platform, prefix)
			}
		}
	}
}

const engineModule = `module engine
%s
require github.com/cfgtool/cfgtool v0.0.0
replace github.com/cfgtool/cfgtool => %q
`
