package resolver_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/cfgtool/cfgtool/resolver"
)

// fataler is what *testing.T and *rapid.T share.
type fataler interface {
	Helper()
	Fatal(...any)
}

func must(t fataler, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func load(t fataler, text string, options ...resolver.Option) *resolver.Config {
	t.Helper()
	options = append([]resolver.Option{resolver.WithFS(fstest.MapFS{})}, options...)
	cfg, err := resolver.LoadBytes("main.ini", []byte(text), options...)
	must(t, err)
	return cfg
}

func files(texts map[string]string) fstest.MapFS {
	fsys := fstest.MapFS{}
	for name, text := range texts {
		fsys[name] = &fstest.MapFile{Data: []byte(text)}
	}
	return fsys
}

// save writes a file as editors do, by renaming.
func save(t *testing.T, name, text string) string {
	t.Helper()
	must(t, os.MkdirAll(filepath.Dir(name), 0o755))
	must(t, os.WriteFile(name+".new", []byte(text), 0o644))
	must(t, os.Rename(name+".new", name))
	return name
}

// values returns each "Section.Key" with its items as written.
func values(c *resolver.Cursor) map[string]string {
	all := map[string]string{}
	for s := range c.Sections() {
		for key, v := range s.All() {
			if v.Exists() {
				all[s.Name()+"."+key] = strings.Join(v.RawItems(), "|")
			}
		}
	}
	return all
}

func wantText(t *testing.T, c *resolver.Cursor, name, want string) {
	t.Helper()
	section, key, _ := strings.Cut(name, ".")
	if got, err := c.Section(section).Value(key).String(); got != want || err != nil {
		t.Errorf("%s is %q with the error %v, want %q", name, got, err, want)
	}
}

func wantDiagnostic(t *testing.T, cfg *resolver.Config, part string) {
	t.Helper()
	var lines []string
	for _, d := range cfg.Diagnostics() {
		lines = append(lines, d.String())
	}
	if all := strings.Join(lines, "\n"); !strings.Contains(all, part) {
		t.Errorf("no %q in the diagnostics:\n%.2000s", part, all)
	}
}
