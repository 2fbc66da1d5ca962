package main

import (
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

var (
	codeBlock = regexp.MustCompile("(?ms)^```(\\w+)\n(.*?)^```$")
	fileName  = regexp.MustCompile(`^(?:;|//) (\S+\.(?:ini|go))\n`)
	link      = regexp.MustCompile(`\]\(([^):#]*)(?:#([^)]+))?\)`)
)

func pages(t *testing.T) []string {
	top, err := filepath.Glob("../../*.md")
	must(t, err)
	docs, err := filepath.Glob("../../docs/*.md")
	must(t, err)
	return append(top, docs...)
}

// TestDocExamples follows each page in a folder with a go.mod that uses this module, and testdata/town if the page names it.
// A block that starts with a comment naming a file is saved. A console block is run, and must print what it shows.
func TestDocExamples(t *testing.T) {
	module, err := filepath.Abs("../..")
	must(t, err)
	for _, page := range pages(t) {
		t.Run(filepath.Base(page), func(t *testing.T) {
			dir := t.TempDir()
			text := read(t, "", page)
			if strings.Contains(text, "testdata/town") {
				must(t, os.CopyFS(filepath.Join(dir, "testdata/town"), os.DirFS("../../testdata/town")))
			}
			write(t, dir, "go.mod", "module game\ngo 1.26.0\n")
			write(t, dir, "go.work", "go 1.26.0\nuse .\nuse "+strconv.Quote(module)+"\n")
			for _, block := range codeBlock.FindAllStringSubmatch(text, -1) {
				if name := fileName.FindStringSubmatch(block[2]); name != nil {
					write(t, dir, name[1], block[2])
				} else if block[1] == "console" {
					for _, step := range strings.Split("\n"+strings.TrimSuffix(block[2], "\n"), "\n$ ")[1:] {
						line, want, _ := strings.Cut(step, "\n")
						if got, _ := shell(t, dir, line); strings.TrimSuffix(got, "\n") != want {
							t.Errorf("%s: -shown +printed:\n%s", line, cmp.Diff(want, strings.TrimSuffix(got, "\n")))
						}
					}
				}
			}
		})
	}
}

func TestDocLinks(t *testing.T) {
	rules, err := filepath.Glob("../../docs/rules/*.md")
	must(t, err)
	for _, page := range append(pages(t), rules...) {
		for _, to := range link.FindAllStringSubmatch(codeBlock.ReplaceAllString(read(t, "", page), ""), -1) {
			target := page
			if to[1] != "" {
				target = filepath.Join(filepath.Dir(page), to[1])
			}
			if _, err := os.Stat(target); err != nil {
				t.Errorf("%s: %v", page, err)
			} else if heading := "# " + strings.ReplaceAll(to[2], "-", " ") + "\n"; to[2] != "" && !strings.Contains(strings.ToLower(read(t, "", target)), heading) {
				t.Errorf("%s: %s has no heading for #%s", page, target, to[2])
			}
		}
	}
}
