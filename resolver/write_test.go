package resolver_test

import (
	"errors"
	"fmt"
	"runtime"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/cfgtool/cfgtool/resolver"
)

func TestStructuralWrites(t *testing.T) {
	c := load(t, "[P]\nK = p\nL = a\n[A@P]\nR = @P.K\n[B]\nK = b\n").Cursor()
	a := c.Section("A")
	must(t, c.Section("P").Rename("Q"))
	must(t, a.Append("L", "b"))
	must(t, c.Section("B").Clear())
	must(t, c.Section("N@A").Create())
	want := map[string]string{"Q.K": "p", "Q.L": "a", "A.K": "p", "A.L": "a|b", "N.K": "p", "N.L": "a|b"}
	for err, kind := range map[error]error{
		a.Rename("Q"): resolver.ErrRefused, a.Append("R", "x"): resolver.ErrRefused,
		c.Set("K", "no section"):      resolver.ErrRefused,
		c.Section("Q").SetParent("N"): resolver.ErrCycle, c.SetDefaultParent("A"): resolver.ErrCycle,
	} {
		if !errors.Is(err, kind) {
			t.Errorf("got %v, want %v", err, kind)
		}
	}
	if diff := cmp.Diff(want, values(c)); diff != "" {
		t.Errorf("-want +got:\n%s", diff)
	}
}

func TestANameWithAParent(t *testing.T) {
	c := load(t, "[Base]\nY = 2\n").Cursor()
	must(t, c.Section("Kid@Base").Set("X", "1"))
	must(t, c.Section("Kid@Base").Append("X", "3"))
	if err := c.Section("Kid@example.com").Set("X", "4"); !errors.Is(err, resolver.ErrRefused) {
		t.Errorf("another name wrote to the same section: %v", err)
	}
	if diff := cmp.Diff(map[string]string{"Base.Y": "2", "Kid.X": "1|3", "Kid.Y": "2"}, values(c)); diff != "" {
		t.Error(diff)
	}
}

func TestManyWrites(t *testing.T) {
	cfg := load(t, "")
	c, before, want := cfg.Cursor(), cfg.Snapshot(), map[string]string{}
	for i := range 3000 {
		must(t, c.Section("Wide").Set(fmt.Sprint("K", i), "x"))
		must(t, c.Section(fmt.Sprint("S", i)).Set("K", "y"))
		want[fmt.Sprint("Wide.K", i)], want[fmt.Sprint("S", i, ".K")] = "x", "y"
		if i%3 == 0 {
			must(t, c.Section("Wide").Unset(fmt.Sprint("K", i/2)))
			delete(want, fmt.Sprint("Wide.K", i/2))
		}
	}
	if diff := cmp.Diff(want, values(c)); diff != "" || len(values(before)) > 0 {
		t.Errorf("the snapshot has %d values; -want +got:\n%.500s", len(values(before)), diff)
	}
}

func heap() int64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return int64(stats.HeapAlloc)
}

func TestWritesInEachFrameKeepNoHistory(t *testing.T) {
	for name, frame := range map[string]func(s resolver.Section, parent string) error{
		"program and command": func(s resolver.Section, _ string) error {
			_, err := s.Value("Writes").String()
			return errors.Join(err, s.Set("X", "1"))
		},
		"append and unset": func(s resolver.Section, _ string) error {
			return errors.Join(s.Append("X", "1"), s.Unset("X"))
		},
		"parent": func(s resolver.Section, parent string) error {
			return errors.Join(s.SetParent(parent), s.Set("X", "1"))
		},
		"lists in two sections": func(s resolver.Section, name string) error {
			s = s.Cursor().Section(name)
			firstList := errors.Join(s.Unset("L"), s.Append("L", "a"), s.Append("L", "b"))
			return errors.Join(firstList, s.Set("M", "a"), s.Append("M", "b"))
		},
		"scratch sections": func(s resolver.Section, name string) error {
			c := s.Cursor()
			s = c.Section(name + "Scratch")
			scratch := errors.Join(s.SetParent(name), s.Set("X", "1"), s.Clear())
			return errors.Join(scratch, c.Section("B@A").Set("X", "1"), c.Section("B").Clear())
		},
		"create": func(s resolver.Section, name string) error {
			return errors.Join(s.Create(), s.Cursor().Section("B@"+name).Create())
		},
		"alias": func(s resolver.Section, _ string) error {
			_, err := s.Cursor().Eval("Command.AddAlias Sum +, Command.RemoveAlias Sum")
			return err
		},
		"stray push": func(s resolver.Section, _ string) error {
			_, err := s.Cursor().Eval(">>>>>>>> + 1 2")
			return err
		},
		"default parent": func(s resolver.Section, parent string) error { return s.Cursor().SetDefaultParent(parent) },
		"create and clear": func(s resolver.Section, _ string) error {
			return errors.Join(s.Create(), s.Set("X", "1"), s.Clear())
		},
	} {
		s := load(t, "[A]\nX = 0\nWrites = % Set A X 2\n[Day]\n[Night]\n").Cursor().Section("A")
		before := heap()
		for i := range 10_000 {
			must(t, frame(s, []string{"Day", "Night"}[i%2]))
		}
		if grown := heap() - before; grown > 400_000 {
			t.Errorf("%s: the config has grown by %d bytes", name, grown)
		}
		runtime.KeepAlive(s)
	}
}

func TestHeirsFollowWrites(t *testing.T) {
	c := load(t, "[P]\n[A@P]\n[B@P]\n[C@A]\n").Cursor()
	heirs := func(parent string) (names string) {
		for s := range c.Section(parent).Heirs() {
			names += s.Name()
		}
		return names
	}
	before := []string{heirs("P"), heirs("A"), heirs("P")}
	must(t, c.Section("C").SetParent("P"))
	must(t, c.Section("P").Rename("Q"))
	after := []string{heirs("Q"), heirs("A"), heirs("Q"), heirs("P")}
	if got := fmt.Sprint(before, after); got != "[AB C AB] [ABC  ABC ]" {
		t.Error(got)
	}
}

func TestLevelsLoadedAgainAndAgainAreKeptOnce(t *testing.T) {
	level := func(value string) (text string) {
		for i := range 100 {
			text += fmt.Sprintf("[S%d]\nA = %s\nB = %[2]s\nC = %[2]s\n", i, value)
		}
		return text
	}
	cfg, err := resolver.Load("main.ini", resolver.WithFS(files(map[string]string{
		"main.ini": level("0"), "1.ini": "@common.ini@\n" + level("1"), "2.ini": "@common.ini@\n" + level("2"),
		"common.ini": strings.ReplaceAll(level("3"), "[S", "[T"),
	})))
	must(t, err)
	c, before := cfg.Cursor(), heap()
	for i := range 300 {
		must(t, c.Load(fmt.Sprint(1+i%2, ".ini")))
		wantText(t, c, "S7.B", fmt.Sprint(1+i%2))
	}
	if grown := heap() - before; grown > 1<<20 {
		t.Errorf("the config has grown by %d bytes", grown)
	}
	must(t, c.Load("1.ini"))
	must(t, c.Load("2.ini"))
	if by := c.Section("T7").Explain("B").Steps[0].Parts[0].IncludedBy; fmt.Sprint(by) != "[2.ini:1]" {
		t.Errorf("it was included by %v", by)
	}
	steps := c.Section("S7").Explain("B").Steps
	if len(steps[0].Overridden) != 2 || steps[0].Overridden[0].Items[0] != "1" {
		t.Errorf("it overrides %v", steps[0].Overridden)
	}
}

func TestBatchShowsAllOrNothing(t *testing.T) {
	cfg := load(t, "[A]\nX = 0\n")
	c, other := cfg.Cursor(), cfg.Cursor()
	must(t, c.Batch(func() error {
		must(t, c.Section("A").Set("X", "1"))
		wantText(t, c, "A.X", "1")
		wantText(t, other, "A.X", "0")
		_ = c.Batch(func() error { return errors.Join(c.Section("A").Set("X", "2"), errors.ErrUnsupported) })
		return nil
	}))
	wantText(t, other, "A.X", "1")
	must(t, c.Section("A").Set("X", "1"))
	must(t, c.Batch(func() error {
		wantText(t, c, "A.X", "1")
		must(t, c.Section("A").Set("Z", "kept"))
		wantText(t, c, "A.X", "1") // this is cached, and must outlast the write that is taken back
		_ = c.Batch(func() error { return errors.Join(c.Section("A").Set("X", "2"), errors.ErrUnsupported) })
		wantText(t, c, "A.X", "1")
		return nil
	}))
	func() {
		defer func() { _ = recover() }()
		_ = c.Batch(func() error {
			must(t, c.Section("A").Set("X", "3"))
			panic("midway")
		})
	}()
	must(t, other.Section("A").Set("Y", "free to write"))
	wantText(t, c, "A.X", "1")
}

func TestNoCacheKeepsAWriteThatIsTakenBack(t *testing.T) {
	cfg := load(t, "[P]\nGold = 1\n")
	c := cfg.Cursor()
	wantText(t, c, "P.Gold", "1")
	must(t, c.Section("P").Set("Gold", "10"))
	_ = c.Batch(func() error {
		wantText(t, c, "P.Gold", "10")
		return errors.Join(c.Section("P").Unset("Gold"), errors.ErrUnsupported)
	})
	wantText(t, c, "P.Gold", "10")

	snapshot := cfg.Snapshot()
	for range 2 { // the second read is cached
		wantText(t, snapshot, "P.Gold", "10")
	}
	must(t, snapshot.Section("P").Set("Gold", "99"))
	snapshot.Refresh()
	wantText(t, snapshot, "P.Gold", "10")
}

func TestAFileThatTwoLoadsIncludeKeepsBothIncluders(t *testing.T) {
	cfg, err := resolver.Load("main.ini", resolver.WithFS(files(map[string]string{
		"main.ini": "[A]\n@stats.ini@", "level.ini": "[B]\n@stats.ini@", "stats.ini": "Health = 1",
	})))
	must(t, err)
	c := cfg.Cursor()
	must(t, c.Load("level.ini"))
	for section, want := range map[string]string{"A": "[main.ini:2]", "B": "[level.ini:2]"} {
		if got := fmt.Sprint(c.Section(section).Explain("Health").Steps[0].Parts[0].IncludedBy); got != want {
			t.Errorf("%s: got %s, want %s", section, got, want)
		}
	}
}

func TestCommandWritesStayInASnapshot(t *testing.T) {
	cfg := load(t, "[A]\nN = 0\nNext = % >.N + &.N 1\n")
	snapshot, live := cfg.Snapshot(), cfg.Cursor()
	wantText(t, snapshot, "A.Next", "1")
	wantText(t, snapshot, "A.Next", "2")
	wantText(t, live, "A.N", "0")
	if text, _ := live.Section("A").Explain("Next").Value.String(); text != "1" {
		t.Errorf("the explanation computes %q", text)
	}
	wantText(t, live, "A.Next", "1")
	wantText(t, cfg.Cursor(), "A.N", "1")
	wantText(t, snapshot, "A.N", "2")
	snapshot.Refresh()
	wantText(t, snapshot, "A.N", "1")
}

func TestCreatingASectionThatExistsMakesNoParent(t *testing.T) {
	fsys := files(map[string]string{"main.ini": "[A]\n"})
	cfg, err := resolver.Load("main.ini", resolver.WithFS(fsys))
	must(t, err)
	for name, c := range map[string]*resolver.Cursor{"snapshot": cfg.Snapshot(), "cursor": cfg.Cursor()} {
		must(t, c.Section("A@B").Create())
		exists, parent := c.Section("B").Exists(), c.Section("A").Parent()
		if exists || parent != "" {
			t.Errorf("through a %s, B exists: %v, and A's parent is %q", name, exists, parent)
		}
	}
}

func TestSectionsLeavesOutOneThatTheLoopDeletes(t *testing.T) {
	c := load(t, "[A]\n[B]\n[C]\n").Cursor()
	var seen string
	for s := range c.Sections() {
		seen += s.Name()
		must(t, c.Section("B").Clear())
	}
	if seen != "AC" {
		t.Errorf("got %q, want AC", seen)
	}
}
