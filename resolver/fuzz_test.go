package resolver_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/cfgtool/cfgtool/resolver"
)

func FuzzLoad(f *testing.F) {
	names, _ := filepath.Glob("../testdata/cases/*/*/*.ini")
	for _, name := range names {
		if data, err := os.ReadFile(name); err == nil && len(data) < 500 {
			f.Add(string(data))
		}
	}
	f.Fuzz(func(t *testing.T, text string) {
		cfg := load(t, text, resolver.WithFS(files(map[string]string{"x.ini": "L += item\n[X@A]\n"})))
		cfg.Diagnostics()
		c := cfg.Cursor()
		for s := range c.Sections() {
			for key, v := range s.All() {
				x := s.Explain(key)
				listed, direct, explained := v.RawItems(), s.Value(key).RawItems(), x.Value.RawItems()
				if !slices.Equal(listed, direct) || !slices.Equal(listed, explained) {
					t.Fatalf("%s.%s is %q, %q and %q", s.Name(), key, listed, direct, explained)
				}
				for item := range x.Value.Items() {
					_, err := item.Color()
					resolver.Diagnose(err)
					item.Place()
				}
			}
		}
		// A default parent that is drawn from a list may be another one after the next load.
		data, err := c.Marshal(resolver.SaveOptions{})
		if err != nil || c.Section("Config").Value("DefaultParent").Len() > 1 {
			return
		}
		again, err := load(t, string(data)).Cursor().Marshal(resolver.SaveOptions{})
		if err != nil || len(again) != len(data) {
			t.Fatalf("saved as %q, then as %q with %v", data, again, err)
		}
	})
}

func FuzzCommand(f *testing.F) {
	for _, line := range []string{
		"> + 1 2, * < (4, 5)", `>X Get Kid Lazy, EvalIf &X "Set A@B K &&X" ""`,
		"Config.RenameSection Base Root, Config.Clear true, Reload",
		`Command.AddAlias T Repeat 2, T "String.Sub abc -2 1"`, "Random (1, 2) 3 0.5",
		"Config.AppendValue @ L <, Config.SetParent Base Kid", "Eval >^.A 1",
	} {
		f.Add(line)
	}
	f.Fuzz(func(t *testing.T, line string) {
		const text = "[Base]\nL = a # (1, 2)\nLazy = % * &.N 2\n[Kid@Base]\nN = 1 ~ 2\n"
		run := func(cacheSize int) string {
			c := load(t, text, resolver.WithSeed(1), resolver.WithCacheSize(cacheSize)).Cursor()
			c.Push("Kid")
			result, err := c.Eval(line)
			return fmt.Sprint(result, resolver.Usable(err), values(c), c.Config().Diagnostics())
		}
		if cached, plain := run(1), run(0); cached != plain {
			t.Fatalf("with the cache %q, and without %q", cached, plain)
		}
	})
}
