package resolver_test

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/cfgtool/cfgtool/resolver"
)

func wantValues(t *testing.T, c *resolver.Cursor, want map[string]string) {
	t.Helper()
	if diff := cmp.Diff(want, values(c)); diff != "" {
		t.Errorf("-want +got:\n%s", diff)
	}
}

func TestAModIncludesItsOwnFilesFirst(t *testing.T) {
	cfg, err := resolver.Load("data/game.ini", resolver.WithFS(files(map[string]string{
		"data/game.ini":   "@items.ini@\n",
		"data/items.ini":  "[Sword]\nDamage = 1\n",
		"data/common.ini": "[Common]\nK = base\n",
		"data/level.ini":  "@items.ini@\n",
	})))
	must(t, err)
	c := cfg.Cursor()
	mod := files(map[string]string{
		"m/game.ini":  "@items.ini@\n@common.ini@\n@root.ini@\n",
		"m/items.ini": "[Sword]\nDamage = 9\n",
		"root.ini":    "[Root]\nK = mod\n",
	})
	must(t, c.LoadFS(mod, "m/game.ini"))
	wantValues(t, c, map[string]string{"Sword.Damage": "9", "Common.K": "base", "Root.K": "mod"})
	step := c.Section("Sword").Explain("Damage").Steps[0]
	if got := fmt.Sprint(step.Parts[0].Layer, " ", step.Overridden[0].Layer); got != "m/game.ini data/game.ini" {
		t.Errorf("the layers are %s", got)
	}

	must(t, c.Load("level.ini")) // the mod's file does not stand in for the game's
	wantText(t, c, "Sword.Damage", "1")
	must(t, c.Unload("level.ini"))
	clear(mod) // nor the game's for that of a mod that is gone
	must(t, cfg.Reload().Err)
	wantText(t, c, "Sword.Damage", "9")

	must(t, c.Unload("m/game.ini"))
	wantValues(t, c, map[string]string{"Sword.Damage": "1"})
	if len(cfg.Files()) != 2 || len(cfg.Diagnostics()) > 0 || fmt.Sprint(c.Layers()) != "[data/game.ini]" {
		t.Errorf("left are %d files, %v and %v", len(cfg.Files()), cfg.Diagnostics(), c.Layers())
	}
}

func TestWhatCannotBeLoadedOrUnloaded(t *testing.T) {
	c := load(t, "[A]\nK = 1\n", resolver.WithFS(files(map[string]string{"mod.ini": "[A]\nK = 2\n"}))).Cursor()
	for err, want := range map[error]error{
		c.LoadFS(files(nil), "mod.ini"):    fs.ErrNotExist,
		c.LoadFS(files(nil), "../mod.ini"): fs.ErrNotExist,
		c.Unload("mod.ini"):                resolver.ErrRefused,
		c.Unload("main.ini"):               resolver.ErrRefused,
	} {
		if !errors.Is(err, want) {
			t.Errorf("got %v, want %v", err, want)
		}
	}
	wantText(t, c, "A.K", "1")
}

func TestTwoModsOfOneName(t *testing.T) {
	c := load(t, "").Cursor()
	first := save(t, filepath.Join(t.TempDir(), "mod.ini"), "[A]\nFirst = 1\n")
	second := save(t, filepath.Join(t.TempDir(), "mod.ini"), "[A]\nSecond = 2\n")
	for _, name := range []string{first, second} {
		must(t, c.LoadFS(os.DirFS(filepath.Dir(name)), "mod.ini"))
	}
	all := c.Snapshot()
	must(t, all.Unload("mod.ini"))
	wantValues(t, all, map[string]string{})
	must(t, c.Unload(c.Section("A").Value("First").Place().File()))
	wantValues(t, c, map[string]string{"A.Second": "2"})
}

func TestUnloadReadsNoFileAndDrawsTheSame(t *testing.T) {
	fsys := files(map[string]string{"a.ini": "[A]\nL += a\n", "b.ini": "[A]\nL += b\n% >A.N Random 1000000\n"})
	c := load(t, "[A]\nL = x\n", resolver.WithFS(fsys)).Cursor()
	must(t, errors.Join(c.Load("a.ini"), c.Section("A").Append("L", "w"), c.Load("b.ini")))
	drawn := values(c)["A.N"]
	fsys["b.ini"].Data = []byte("[Broken")
	must(t, c.Unload("a.ini"))
	wantValues(t, c, map[string]string{"A.L": "x|w|b", "A.N": drawn})
}

func TestALoadSeesAndLeavesTheCommandStack(t *testing.T) {
	c := load(t, "", resolver.WithFS(files(map[string]string{"twice.ini": "% > * < 2\n"}))).Cursor()
	if got, err := c.Eval("> Return 21, Load twice.ini, Return <"); got != "42" || err != nil {
		t.Errorf("got %q with %v", got, err)
	}
}

func TestABatchTakesBackLayers(t *testing.T) {
	c := load(t, "[A]\nK = 1\n").Cursor()
	must(t, c.LoadBytes("old", []byte("[A]\nK = 2\n")))
	err := c.Batch(func() error { return errors.Join(c.Unload("old"), c.RevertAll(), c.Load("absent.ini")) })
	if wantText(t, c, "A.K", "2"); err == nil || len(c.Layers()) != 2 {
		t.Errorf("got %v and %v", err, c.Layers())
	}
}

func TestARenamedSectionKeepsItsValues(t *testing.T) {
	dir := t.TempDir()
	name := save(t, filepath.Join(dir, "save.ini"), "[Auto]\nLevel = 3\n")
	cfg := load(t, "")
	c := cfg.Cursor()
	must(t, c.LoadFS(os.DirFS(dir), "save.ini"))
	must(t, errors.Join(c.Section("Auto").Rename("Backup"), c.Section("Auto").Set("Level", "4")))
	must(t, c.Save(name, resolver.SaveOptions{}))
	must(t, cfg.Reload().Err)
	wantValues(t, c, map[string]string{"Backup.Level": "3", "Auto.Level": "4"})
}

func TestAnAppendFollowsEditsOfItsList(t *testing.T) {
	for edit, want := range map[string]string{
		"[Unit]\nItems = axe # bow\n[Hero@Unit]\n":                     "axe|bow|potion",
		"[Unit]\nItems = sword\n[Hero@Unit]\nItems = own\n":            "own|potion",
		"[Unit]\nItems = sword\n[Hero@Unit]\nItems = sword # potion\n": "sword|potion", // as a save leaves it
		"[Other]\nItems = net\n[Hero@Other]\n":                         "net|potion",
		"[Other]\nKit = map # rope\n[Hero]\nItems = @Other.Kit\n":      "map|rope|potion",
		"[Hero]\n": "potion",
	} {
		fsys := files(map[string]string{"main.ini": "[Unit]\nItems = sword\n[Hero@Unit]\n"})
		cfg, err := resolver.Load("main.ini", resolver.WithFS(fsys))
		must(t, err)
		c := cfg.Cursor()
		must(t, c.Section("Hero").Append("Items", "potion"))
		_, err = cfg.Snapshot().Marshal(resolver.SaveOptions{})
		must(t, err)
		fsys["main.ini"].Data = []byte(edit)
		must(t, cfg.Reload().Err)
		if got := values(c)["Hero.Items"]; got != want {
			t.Errorf("%q: got %s, want %s", edit, got, want)
		}
	}
}

func TestRevert(t *testing.T) {
	const text = "[Config]\nDefaultParent = D\n[D]\n[A]\nK = 1\nL = 2\n[B@A]\n"
	c, want := load(t, text).Cursor(), describe(load(t, text).Cursor(), []string{"A", "B", "New"})
	a, b, fresh := c.Section("A"), c.Section("B"), c.Section("New")
	for name, steps := range map[string]func() error{
		"a key":         func() error { return errors.Join(a.Set("K", "9"), a.Revert("K")) },
		"a removal":     func() error { return errors.Join(a.Unset("K"), a.Revert("K")) },
		"a new section": func() error { return errors.Join(fresh.Set("K", "9"), fresh.Revert("K")) },
		"a section":     func() error { return errors.Join(b.SetParent(""), b.Clear(), b.RevertAll()) },
		"everything":    func() error { return errors.Join(a.Rename("New"), c.SetDefaultParent(""), c.RevertAll()) },
		"the default parent": func() error {
			return errors.Join(c.SetDefaultParent("A"), c.Section("Config").Revert("DefaultParent"))
		},
		"below a layer": func() error {
			return errors.Join(a.Set("K", "9"), c.LoadBytes("empty", nil), a.Revert("K"))
		},
	} {
		must(t, steps())
		if diff := cmp.Diff(want, describe(c, []string{"A", "B", "New"})); diff != "" {
			t.Fatalf("%s, -want +got:\n%s", name, diff)
		}
	}
}

func TestAliasesAndFoldersOutlastAReload(t *testing.T) {
	fsys := files(map[string]string{"main.ini": "[A]\nSum = % Plus 1 2\n", "more/x.ini": "[A]\nK = 1\n"})
	cfg, err := resolver.Load("main.ini", resolver.WithFS(fsys))
	must(t, err)
	c := cfg.Cursor()
	_, err = c.Eval("Command.AddAlias Plus +, Resource.AddStorage Config more, Load x.ini")
	must(t, err)
	fsys["more/x.ini"].Data = []byte("[A]\nK = 2\n")
	must(t, cfg.Reload().Err)
	wantText(t, c, "A.Sum", "3")
	wantText(t, c, "A.K", "2")
}

func TestLoadingANameAgainAppliesItAgain(t *testing.T) {
	c := load(t, "[A]\nL = x\n").Cursor()
	for _, text := range []string{"[A]\nL += m\nOld = 1\n", "[A]\nL += m\n"} {
		must(t, c.LoadBytes("mod", []byte(text)))
	}
	wantValues(t, c, map[string]string{"A.L": "x|m|m", "A.Old": "1"})

	// The second level overwrites the first, but a list has been copied from that.
	c = load(t, "[Kid@A]\n").Cursor()
	must(t, errors.Join(c.LoadBytes("level", []byte("[A]\nL = 1\n")), c.Section("Kid").Append("L", "k")))
	must(t, c.LoadBytes("level", []byte("[A]\nL = 2\n")))
	wantValues(t, c, map[string]string{"A.L": "2", "Kid.L": "1|k"})
}

func TestMemoryFollowsWhatIsLive(t *testing.T) {
	saved := func(n int) []byte {
		var text strings.Builder
		for i := range 200 {
			fmt.Fprintf(&text, "[Slot%d]\nScore = %d\nTwice = %% * &.Score 2\nNote = %0400d\n", i, n, n)
		}
		return []byte(text.String())
	}
	for name, next := range map[string]func(c *resolver.Cursor, n int) error{
		"under one name": func(c *resolver.Cursor, n int) error { return c.LoadBytes("save", saved(n)) },
		"unloaded in turn": func(c *resolver.Cursor, n int) error {
			_ = c.Unload(fmt.Sprint("save", n-1)) // there is none before the first
			return c.LoadBytes(fmt.Sprint("save", n), fmt.Appendf(saved(n), "[Only%d]\nK = 1\n", n))
		},
	} {
		c := load(t, "").Cursor()
		before := heap()
		for n := range 100 {
			must(t, errors.Join(next(c, n), c.Section("Player").Set("Round", fmt.Sprint(n))))
			wantText(t, c, fmt.Sprint("Slot", n, ".Twice"), fmt.Sprint(2*n))
			c.Section(fmt.Sprint("Only", n)).At(c.Config().Key("K"))
		}
		if grown := heap() - before; grown > 1<<20 || len(c.Layers()) != 2 {
			t.Errorf("%s: 9 MB of saves have left %d bytes in %d layers", name, grown, len(c.Layers()))
		}
		runtime.KeepAlive(c)
	}
}

func TestACheckRefusesAReload(t *testing.T) {
	fsys := files(map[string]string{"main.ini": "[A]\nHealth = 1\n"})
	cfg, err := resolver.Load("main.ini", resolver.WithFS(fsys))
	must(t, err)
	remove := cfg.AddCheck(func(c *resolver.Cursor) error {
		_, err := c.Section("A").Value("Health").Int()
		return errors.Join(err, c.Section("A").Set("Scribble", "1"))
	})
	reload := func(health string) error {
		fsys["main.ini"].Data = []byte("[A]\nHealth = " + health)
		return cfg.Reload().Err
	}
	if err := reload("much"); !errors.Is(err, resolver.ErrRejected) || !errors.Is(err, resolver.ErrType) {
		t.Errorf("got %v", err)
	}
	wantValues(t, cfg.Cursor(), map[string]string{"A.Health": "1"})
	must(t, reload("2"))
	wantValues(t, cfg.Cursor(), map[string]string{"A.Health": "2"})
	remove()
	must(t, reload("much"))
}

func TestWhatHappensDuringACheckIsKept(t *testing.T) {
	fsys := files(map[string]string{"main.ini": "[A]\nK = old\n"})
	cfg, err := resolver.Load("main.ini", resolver.WithFS(fsys))
	must(t, err)
	game := cfg.Cursor()
	meanwhile := []func() error{
		func() error { return game.LoadBytes("level", []byte("[A]\nLevel = 1\n")) },
		func() error { return game.Section("A").Set("Gold", "5") },
	}
	cfg.AddCheck(func(*resolver.Cursor) error {
		step := meanwhile[0]
		meanwhile = meanwhile[1:]
		return step()
	})
	fsys["main.ini"].Data = []byte("[A]\nK = new\n")
	must(t, cfg.Reload().Err)
	wantValues(t, game, map[string]string{"A.K": "new", "A.Level": "1", "A.Gold": "5"})
}
