package resolver_test

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/cfgtool/cfgtool/resolver"
)

func TestLoadDiagnostics(t *testing.T) {
	for text, want := range map[string]string{
		"[A@B]\n[B@C]\n[C@A]\n":                        "main.ini:3:4: error: a cycle of parents: C -> A -> B -> C;",
		"[A]\nX = @B\n[B]\nX = @A.Y\n[A]\nY = @.X\n":   "main.ini:6:5: error: a cycle of references: A.Y -> A.X -> B.X -> A.Y;",
		"[A@A]\nL += x\n[A@@]\n":                       "main.ini:1:4: error: a cycle of parents: A -> A;",
		"@a.ini@\n":                                    "b.ini:1:1: error: a cycle of includes: a.ini -> b.ini -> a.ini;",
		"@linux?main.ini@\n":                           "error: a cycle of includes: main.ini -> main.ini;",
		"[A]\nX = % Get A Y\nY = % Get A X\n% Get A X": "main.ini:4:1: error: a cycle of commands: A.X -> A.Y -> A.X;",
		"[Pickup]\n[Coin@Pickp]\n":                     `main.ini:2:7: warning: there is no section "Pickp", so "Coin" inherits nothing from it; did you mean "Pickup"?`,
		"@sub\\a.ini@\n":                               "separates folders on Windows only",
		"% Game.Start\n":                               `main.ini:1:1: warning: unknown command "Game.Start"`,
		"% Set @ K 1\n":                                "main.ini:1:1: error: this command uses the current section",
		"[A]\n% Config.ClearSection A\n\nK = 1\n":      "main.ini:4:1: error: the current section",
		"% > Return " + strings.Repeat("x", 256):       "error: orx differs: it cuts a pushed text at 255 bytes",
	} {
		fsys := files(map[string]string{"main.ini": text, "a.ini": "@b.ini@", "b.ini": "@a.ini@"})
		cfg, err := resolver.Load("main.ini", resolver.WithFS(fsys), resolver.WithSystem("Platform", "linux"))
		must(t, err)
		wantDiagnostic(t, cfg, want)
	}
}

// Each expected value was checked against orx.
func TestLoadQuirks(t *testing.T) {
	for text, want := range map[string]string{
		"[Resource]\nConfig = sub\n[A]\n@x.ini@\n":                                      "sub",
		"[Resource]\nSound = s\n@none.ini@\nConfig = sub\n[A]\n@x.ini@\n":               "home", // the folders are read once
		"[A]\n@x.ini@\n[Resource]\nConfig = sub\n[A]\n@x.ini@\n":                        "home", // and where a file was found is kept
		"% Resource.AddStorage Config sub\n\n[A]\n% Load x.ini\n":                       "sub",
		"[A]\n% >.K Config.CreateSection B\n":                                           "B",
		"[D]\nK = d\n% Config.SetDefaultParent D\n\n[A]\n% >.K Config.GetDefaultParent": "D",
		"[A]\n% >.K Vector.X (1.5, 2)\n":                                                "1.500000",
		"[P]\nK = p\n% Get N@P K\n\n[A]\nK = @N\n":                                      "p",
		"[A]\nK = 0\n@LT &A.K 3?count.ini@\n":                                           "3",
	} {
		fsys := files(map[string]string{"x.ini": "K = home", "sub/x.ini": "K = sub", "count.ini": "% >A.K + &A.K 1\n\n@LT &A.K 3?count.ini@"})
		t.Run(text, func(t *testing.T) { wantText(t, load(t, text, resolver.WithFS(fsys)).Cursor(), "A.K", want) })
	}
}

func TestLaterLoads(t *testing.T) {
	c := load(t, "[A]\nK = 1\n", resolver.WithFS(files(map[string]string{"mod.ini": "[A]\nK += 2\n"}))).Cursor()
	c.Push("A")
	must(t, errors.Join(c.Load("mod.ini"), c.LoadBytes("save", []byte("[A]\nK += 3\n"))))
	if got := values(c)["A.K"]; got != "1|2|3" || c.Current().Name() != "A" {
		t.Errorf("got %q in %q", got, c.Current().Name())
	}
	if err := c.Load("absent.ini"); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("got %v", err)
	}
}

func TestLimits(t *testing.T) {
	chain := func(format string, count int) string {
		var text strings.Builder
		for i := range count {
			fmt.Fprintf(&text, format, i, i+1)
		}
		return text.String()
	}
	doubling := map[string]string{}
	for i := range 40 {
		doubling[fmt.Sprint(i, ".ini")] = fmt.Sprintf("@%d.ini@\n@%[1]d.ini@\n", i+1)
	}
	for text, want := range map[string]string{
		"@0.ini@":                                       "a config may load 50000 files",
		chain("[S%d@S%d]\n", 5000):                      "is more than 4096 long",
		chain("[S%d]\nK = @S%d\n", 4200):                "is more than 4096 long",
		"% Repeat -1 \"\"":                              "more than 1000000 steps",
		"% Repeat 70000 \"> Return 1\"":                 "more than 65536 values on the stack",
		"% Set A K x, Repeat 40 \"Set A K &&A.K&&A.K\"": "more than 65536 bytes of arguments",
		"% Command.AddAlias Go Eval Go, Go":             "more than 200 commands inside each other",
	} {
		wantDiagnostic(t, load(t, text, resolver.WithFS(files(doubling))), want)
	}
}

func TestHugeFileIsRefusedUnread(t *testing.T) {
	name := save(t, filepath.Join(t.TempDir(), "huge.ini"), "")
	must(t, os.Truncate(name, resolver.MaxBytes+1))
	if _, err := resolver.Load(name); !errors.Is(err, resolver.ErrLimit) {
		t.Errorf("got %v", err)
	}
}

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
				if direct := s.Value(key); fmt.Sprint(v.RawItems()) != fmt.Sprint(direct.RawItems()) || fmt.Sprint(v.RawItems()) != fmt.Sprint(x.Value.RawItems()) {
					t.Fatalf("%s.%s is %q, %q and %q", s.Name(), key, v.RawItems(), direct.RawItems(), x.Value.RawItems())
				}
				for item := range x.Value.Items() {
					_, err := item.Color()
					resolver.Diagnose(err)
					item.Place()
				}
			}
		}
		// A default parent that is drawn from a list may be another one after the next load.
		if data, err := c.Marshal(resolver.SaveOptions{}); err == nil && c.Section("Config").Value("DefaultParent").Len() < 2 {
			if again, err := load(t, string(data)).Cursor().Marshal(resolver.SaveOptions{}); err != nil || len(again) != len(data) {
				t.Fatalf("saved as %q, then as %q with %v", data, again, err)
			}
		}
	})
}

func FuzzCommand(f *testing.F) {
	for _, line := range []string{
		"> + 1 2, * < (4, 5)", `>X Get Kid Lazy, EvalIf &X "Set A@B K &&X" ""`, "Config.RenameSection Base Root, Config.Clear true, Reload",
		`Command.AddAlias T Repeat 2, T "String.Sub abc -2 1"`, "Random (1, 2) 3 0.5", "Config.AppendValue @ L <, Config.SetParent Base Kid", "Eval >^.A 1",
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
