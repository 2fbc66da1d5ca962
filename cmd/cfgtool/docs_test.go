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

// TestDocExamples follows each page in an empty folder, with a go.mod that uses this module.
// The folder also has testdata/town, if the page names that.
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
					runConsole(t, dir, block[2])
				}
			}
		})
	}
}

// runConsole runs each line that starts with $, and compares its output with the lines below it.
func runConsole(t *testing.T, dir, block string) {
	steps := strings.Split("\n"+strings.TrimSuffix(block, "\n"), "\n$ ")
	for _, step := range steps[1:] {
		line, want, _ := strings.Cut(step, "\n")
		got, _ := shell(t, dir, line)
		if diff := cmp.Diff(want, strings.TrimSuffix(got, "\n")); diff != "" {
			t.Errorf("%s: -shown +printed:\n%s", line, diff)
		}
	}
}

func TestDocLinks(t *testing.T) {
	rules, err := filepath.Glob("../../docs/rules/*.md")
	must(t, err)
	for _, page := range append(pages(t), rules...) {
		prose := codeBlock.ReplaceAllString(read(t, "", page), "")
		for _, match := range link.FindAllStringSubmatch(prose, -1) {
			checkLink(t, page, match[1], match[2])
		}
	}
}

func checkLink(t *testing.T, page, file, anchor string) {
	target := page
	if file != "" {
		target = filepath.Join(filepath.Dir(page), file)
	}
	if _, err := os.Stat(target); err != nil {
		t.Errorf("%s: %v", page, err)
		return
	}
	heading := "# " + strings.ReplaceAll(anchor, "-", " ") + "\n"
	if anchor != "" && !strings.Contains(strings.ToLower(read(t, "", target)), heading) {
		t.Errorf("%s: %s has no heading for #%s", page, target, anchor)
	}
}
