package resolver_test

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/cfgtool/cfgtool/resolver"
	"github.com/cfgtool/cfgtool/resolver/command"
)

func changes(u resolver.Update) (all []string) {
	for c := range u.Changes() {
		all = append(all, fmt.Sprintf("%s.%s %s>%s", c.Section, c.Key, c.Before.Raw(), c.After.Raw()))
	}
	slices.Sort(all)
	return all
}

func TestAnOldErrorDoesNotBlockReloads(t *testing.T) {
	name := save(t, filepath.Join(t.TempDir(), "main.ini"), "[A]\nK = 1\n[Broken\n")
	cfg, err := resolver.Load(name)
	must(t, err)
	save(t, name, "; moved down\n[A]\nK = 2\n[Broken\n")
	must(t, cfg.Reload().Err)
	wantText(t, cfg.Cursor(), "A.K", "2")
	must(t, os.Remove(name))
	if err := cfg.Reload().Err; !errors.Is(err, os.ErrNotExist) {
		t.Errorf("got %v", err)
	}
	wantText(t, cfg.Cursor(), "A.K", "2")
}

func TestReadersSeeNoMixedOrStaleState(t *testing.T) {
	if runtime.GOARCH == "wasm" {
		t.Skip("there is one thread, and busy readers would keep it from ever finishing a write to a file")
	}
	dir := t.TempDir()
	writeEdition := func(n int) {
		guard := fmt.Sprintf("[Guard@Creature]\nDay = day\nNight = night\nEdition = %d\n", n)
		save(t, filepath.Join(dir, "a.ini"), guard)
		save(t, filepath.Join(dir, "b.ini"), fmt.Sprintf("[Baker@Guard]\nEdition = %d\n", n))
	}
	writeEdition(0)
	const main = "[Creature]\nColor = @.Day\n[Clock]\nTick = 0\n@a.ini@\n@b.ini@\n"
	cfg, err := resolver.Load(save(t, filepath.Join(dir, "main.ini"), main))
	must(t, err)

	var tick, edition atomic.Int64 // the newest that the writer has finished
	var done atomic.Bool
	var readers sync.WaitGroup
	for range 8 {
		readers.Go(func() {
			frame, live, tickKey := cfg.Snapshot(), cfg.Cursor(), cfg.Key("Tick")
			for !done.Load() && !t.Failed() {
				leastTick, leastEdition := tick.Load(), edition.Load()
				frame.Refresh()
				n, _ := frame.Section("Clock").Value("Tick").Int()
				color, _ := frame.Section("Baker").Value("Color").String()
				a, _ := frame.Section("Guard").Value("Edition").Int()
				b, _ := frame.Section("Baker").Value("Edition").Int()
				now, _ := live.Section("Clock").At(tickKey).Int()
				if color != [...]string{"day", "night"}[n%2] || a != b || n < leastTick || a < leastEdition || now < n {
					t.Errorf("tick %d (at least %d, then %d) has %s and the editions %d and %d (at least %d)",
						n, leastTick, now, color, a, b, leastEdition)
				}
				time.Sleep(time.Microsecond)
			}
		})
	}
	c := cfg.Cursor()
	for n := 1; n <= 600; n++ {
		must(t, c.Batch(func() error {
			color := [...]string{"@.Day", "@.Night"}[n%2]
			tickErr := c.Section("Clock").Set("Tick", strconv.Itoa(n))
			return errors.Join(tickErr, c.Section("Creature").Set("Color", color))
		}))
		if tick.Store(int64(n)); n%10 == 0 {
			writeEdition(n)
			must(t, cfg.Reload().Err)
			edition.Store(int64(n))
		}
	}
	done.Store(true)
	readers.Wait()
}

func TestAReloadKeepsTheOrderOfClears(t *testing.T) {
	const text = "[A]\nK = 1\n[B@A]\n[C@B]\n"
	fsys := files(map[string]string{"main.ini": text})
	cfg, err := resolver.Load("main.ini", resolver.WithFS(fsys))
	must(t, err)
	c := cfg.Cursor()
	for _, name := range []string{"C", "B", "C"} { // B can be deleted only once C is
		must(t, c.Section(name).Clear())
	}
	fsys["main.ini"].Data = []byte(text + "[D]\n")
	must(t, cfg.Reload().Err)
	if c.Section("B").Exists() || !c.Section("D").Exists() {
		t.Errorf("after the reload there are %v", values(c))
	}
}

func TestASavedAppendIsNotMadeAgain(t *testing.T) {
	fsys := files(map[string]string{"main.ini": "@save.ini@\n", "save.ini": "[P]\nItems = a\n"})
	cfg, err := resolver.Load("main.ini", resolver.WithFS(fsys))
	must(t, err)
	c := cfg.Cursor()
	for round, want := range []string{"a|0", "a|0|1", "a|0|1|2"} {
		must(t, c.Section("P").Append("Items", fmt.Sprint(round)))
		must(t, c.Section("P").Append("New", fmt.Sprint(round)))
		for range 2 {
			data, err := cfg.Snapshot().Marshal(resolver.SaveOptions{})
			must(t, err)
			fsys["save.ini"].Data = fmt.Appendf(data, "; after %d bytes\n", len(fsys["save.ini"].Data))
			must(t, cfg.Reload().Err)
			if got := values(c); got["P.Items"] != want || got["P.New"] != want[2:] {
				t.Fatalf("got %v, want %s", got, want)
			}
		}
	}
}

func TestALoadedFileThatIsGoneBlocksNoReload(t *testing.T) {
	fsys := files(map[string]string{"main.ini": "[A]\nK = old\n", "slot.ini": "[Slot]\nScore = 7\n"})
	cfg, err := resolver.Load("main.ini", resolver.WithFS(fsys))
	must(t, err)
	c := cfg.Cursor()
	must(t, c.Load("slot.ini"))
	delete(fsys, "slot.ini")
	fsys["main.ini"].Data = []byte("[A]\nK = new\n")
	must(t, cfg.Reload().Err)
	wantText(t, c, "A.K", "new")
	wantText(t, c, "Slot.Score", "7")
	wantDiagnostic(t, cfg, `"slot.ini" is gone`)
}

func TestOnlyAReadRunsAnEnginesCommand(t *testing.T) {
	runs := 0
	heal := command.New("Game.Heal Amount:int", func(_ *command.Machine, args []command.Value) command.Value {
		runs++
		return args[0]
	})
	returnOne := func(*command.Machine, []command.Value) command.Value { return command.IntValue(1) }
	pure := command.New("Game.One", returnOne)
	pure.Pure = true
	const text = "[A]\nSame = % Game.Heal 2\nOther = % Game.Heal &.N\nOne = % Game.One\nN = "
	fsys := files(map[string]string{"main.ini": text + "1\n"})
	cfg, err := resolver.Load("main.ini", resolver.WithFS(fsys), resolver.WithCommands(heal, pure))
	must(t, err)
	fsys["main.ini"].Data = []byte(text + "2\n")
	var changed []string
	for change := range cfg.Reload().Changes() {
		changed = append(changed, change.Key)
	}
	a := cfg.Cursor().Section("A")
	_, explained := a.Explain("Same").Value.String()
	one, _ := a.Value("One").Trial()
	if runs > 0 || fmt.Sprint(changed) != "[Other N]" || !errors.Is(explained, resolver.ErrUncomputed) || one != "1" {
		t.Errorf("%d runs, the changes %v, the error %v and the pure result %q", runs, changed, explained, one)
	}
	wantText(t, cfg.Cursor(), "A.Same", "2")
}

func TestWritesThatChangedNothingAreMadeAgainToo(t *testing.T) {
	fsys := files(map[string]string{"main.ini": "[Day]\n[Night]\n[A@Day]\n[B]\n"})
	cfg, err := resolver.Load("main.ini", resolver.WithFS(fsys))
	must(t, err)
	c := cfg.Cursor()
	must(t, errors.Join(c.Section("A").SetParent("Day"), c.Section("B").Create()))
	fsys["main.ini"].Data = []byte("[Day]\n[Night]\n[A@Night]\n")
	must(t, cfg.Reload().Err)
	if c.Section("A").Parent() != "Day" || !c.Section("B").Exists() {
		t.Errorf("A inherits from %s, and B exists: %v", c.Section("A").Parent(), c.Section("B").Exists())
	}
}
