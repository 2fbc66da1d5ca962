package resolver_test

import (
	"errors"
	"io/fs"
	"strings"
	"testing"

	"github.com/cfgtool/cfgtool/resolver"
)

func TestLoadDiagnostics(t *testing.T) {
	for _, test := range []struct{ text, want string }{
		{"[A@B]\n[B@C]\n[C@A]\n", "main.ini:3:4: error: a cycle of parents: C -> A -> B -> C;"},
		{
			"[A]\nX = @B\n[B]\nX = @A.Y\n[A]\nY = @.X\n",
			"main.ini:6:5: error: a cycle of references: A.Y -> A.X -> B.X -> A.Y;",
		},
		{"[A@A]\nL += x\n[A@@]\n", "main.ini:1:4: error: a cycle of parents: A -> A;"},
		{"@a.ini@\n", "b.ini:1:1: error: a cycle of includes: a.ini -> b.ini -> a.ini;"},
		{"@linux?main.ini@\n", "error: a cycle of includes: main.ini -> main.ini;"},
		{
			"[A]\nX = % Get A Y\nY = % Get A X\n% Get A X",
			"main.ini:4:1: error: a cycle of commands: A.X -> A.Y -> A.X;",
		},
		{
			"[Pickup]\n[Coin@Pickp]\n",
			`main.ini:2:7: warning: there is no section "Pickp", ` +
				`so "Coin" inherits nothing from it; did you mean "Pickup"?`,
		},
		{"@sub\\a.ini@\n", "separates folders on Windows only"},
		{"% Game.Start\n", `main.ini:1:1: warning: unknown command "Game.Start"`},
		{"% Set @ K 1\n", "main.ini:1:1: error: this command uses the current section"},
		{"[A]\n% Config.ClearSection A\n\nK = 1\n", "main.ini:4:1: error: the current section"},
		{"% > Return " + strings.Repeat("x", 256), "error: orx differs: it cuts a pushed text at 255 bytes"},
	} {
		fsys := files(map[string]string{"main.ini": test.text, "a.ini": "@b.ini@", "b.ini": "@a.ini@"})
		cfg, err := resolver.Load("main.ini", resolver.WithFS(fsys), resolver.WithSystem("Platform", "linux"))
		must(t, err)
		wantDiagnostic(t, cfg, test.want)
	}
}

// Each expected value was checked against orx.
func TestLoadQuirks(t *testing.T) {
	for _, test := range []struct{ text, want string }{
		{"[Resource]\nConfig = sub\n[A]\n@x.ini@\n", "sub"},
		// The folders are read once.
		{"[Resource]\nSound = s\n@none.ini@\nConfig = sub\n[A]\n@x.ini@\n", "home"},
		// Where a file was found is kept.
		{"[A]\n@x.ini@\n[Resource]\nConfig = sub\n[A]\n@x.ini@\n", "home"},
		{"% Resource.AddStorage Config sub\n\n[A]\n% Load x.ini\n", "sub"},
		{"[A]\n% >.K Config.CreateSection B\n", "B"},
		{"[D]\nK = d\n% Config.SetDefaultParent D\n\n[A]\n% >.K Config.GetDefaultParent", "D"},
		{"[A]\n% >.K Vector.X (1.5, 2)\n", "1.500000"},
		{"[P]\nK = p\n% Get N@P K\n\n[A]\nK = @N\n", "p"},
		{"[A]\nK = 0\n@LT &A.K 3?count.ini@\n", "3"},
	} {
		fsys := files(map[string]string{
			"x.ini": "K = home", "sub/x.ini": "K = sub",
			"count.ini": "% >A.K + &A.K 1\n\n@LT &A.K 3?count.ini@",
		})
		t.Run(test.text, func(t *testing.T) {
			wantText(t, load(t, test.text, resolver.WithFS(fsys)).Cursor(), "A.K", test.want)
		})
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
