//go:build !wasm

package resolver_test

import (
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/cfgtool/cfgtool/resolver"
)

// A watched is a config in the working folder, whose files set A.K.
type watched struct {
	*resolver.Config
	t *testing.T
}

func watchEntry(t *testing.T, entry string) watched {
	cfg, err := resolver.Load(entry)
	must(t, err)
	var watching sync.WaitGroup
	watching.Go(func() {
		if err := cfg.Watch(t.Context()); err != nil {
			t.Error(err)
		}
	})
	t.Cleanup(watching.Wait)
	return watched{cfg, t}
}

func startWatch(t *testing.T, includes ...string) watched {
	main := "@" + strings.Join(includes, "@\n@") + "@\n"
	w := watchEntry(t, save(t, "main.ini", main))
	save(t, "main.ini", main+"[A]\nStarted = yes\n")
	w.await("Started", "yes")
	return w
}

// await waits until a key has a value. It then lets the reloads end,
// so that none of them can stand in for one that the next change should bring.
func (w watched) await(key, want string) {
	w.t.Helper()
	deadline := time.Now().Add(10 * time.Second)
	for w.Cursor().Section("A").Value(key).Raw() != want {
		time.Sleep(5 * time.Millisecond)
		if time.Now().After(deadline) {
			w.t.Fatalf("%s did not become %s", key, want)
		}
	}
	time.Sleep(200 * time.Millisecond)
}

func setK(t *testing.T, name, value string) { save(t, name, "[A]\nK = "+value+"\n") }

func link(t *testing.T, target, name string) {
	must(t, os.Symlink(target, name+".new"))
	must(t, os.Rename(name+".new", name))
}

func TestWatchSeesAFolderReplacedAboveAllItsFiles(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("it needs to rename folders that are open")
	}
	t.Chdir(t.TempDir())
	setK(t, "game/data/main.ini", "0")
	setK(t, "update/data/main.ini", "2")
	w := watchEntry(t, "game/data/main.ini")
	setK(t, "game/data/main.ini", "1")
	w.await("K", "1")

	must(t, os.Rename("game", "old"))
	must(t, os.Rename("update", "game"))
	w.await("K", "2")
}

func TestWatchFollowsFoldersAndLinks(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("it needs links, and to rename folders that are open")
	}
	// Each changes K from 1 to 2, and leaves it in the file at last.
	for name, c := range map[string]struct {
		include, last string
		change        func(*testing.T)
	}{
		"a folder made again": {"v1/a/k.ini", "v1/a/k.ini", func(t *testing.T) {
			must(t, os.RemoveAll("v1"))
			setK(t, "v1/a/k.ini", "2")
		}},
		"a folder above swapped": {"v1/a/k.ini", "v1/a/k.ini", func(t *testing.T) {
			must(t, os.Rename("v1", "old"))
			must(t, os.Rename("v2", "v1"))
		}},
		"a link to a folder turned": {"current/a/k.ini", "v2/a/k.ini", func(t *testing.T) { link(t, "v2", "current") }},
		"a folder behind a link swapped": {"current/a/k.ini", "v1/a/k.ini", func(t *testing.T) {
			must(t, os.Rename("v1/a", "v1/old"))
			must(t, os.Rename("v2/a", "v1/a"))
		}},
		"a link in a chain turned": {"first.ini", "v2/a/k.ini", func(t *testing.T) {
			link(t, "../v2/a/k.ini", "links/second.ini")
		}},
		"a link's target made": {"dangling.ini", "v3/k.ini", func(t *testing.T) { setK(t, "v3/k.ini", "2") }},
		"only attributes told": {"v1/a/k.ini", "v1/a/k.ini", func(t *testing.T) {
			unwatched := filepath.Join(t.TempDir(), "k.ini")
			must(t, os.Link("v1/a/k.ini", unwatched))
			must(t, os.WriteFile(unwatched, []byte("[A]\nK = 2\n"), 0o644))
			must(t, os.Chmod("v1/a/k.ini", 0o400))
		}},
	} {
		t.Run(name, func(t *testing.T) {
			t.Chdir(t.TempDir())
			setK(t, "v1/a/k.ini", "1")
			setK(t, "v2/a/k.ini", "2")
			must(t, os.Mkdir("links", 0o755))
			for name, target := range map[string]string{
				"current": "v1", "first.ini": "links/second.ini", "links/second.ini": "../v1/a/k.ini",
				"dangling.ini": "v3/k.ini", "loop.ini": "loop.ini",
			} {
				link(t, target, name)
			}
			w := startWatch(t, c.include, "loop.ini")
			c.change(t)
			w.await("K", "2")
			setK(t, c.last, "3")
			w.await("K", "3")
		})
	}
}

// inotify reports an error for a folder that is gone by the time that its renaming is read.
func TestWatchOutlivesAFolderRenamedAndRemoved(t *testing.T) {
	t.Chdir(t.TempDir())
	setK(t, "a/k.ini", "1")
	w := startWatch(t, "a/k.ini")
	for _, value := range []string{"2", "3", "4"} {
		busy, done := make(chan struct{}), make(chan struct{})
		stop := w.Subscribe(func(resolver.Update) {
			busy <- struct{}{}
			<-done
		})
		setK(t, "a/k.ini", "busy")
		<-busy
		stop()
		setK(t, "a/k.ini", "unread")
		must(t, os.Rename("a", "old"))
		must(t, os.RemoveAll("old"))
		setK(t, "a/k.ini", value)
		close(done)
		w.await("K", value)
	}
}

func TestWatchIgnoresOtherChanges(t *testing.T) {
	t.Chdir(t.TempDir())
	setK(t, "a/k.ini", "1")
	w := startWatch(t, "a/k.ini")
	updates := make(chan resolver.Update, 100)
	w.Subscribe(func(u resolver.Update) { updates <- u })
	save(t, "a/k.ini", "[Broken\n") // from here on, subscribers hear of every reload
	<-updates
	w.await("K", "1")
	before := len(updates)
	save(t, "a/log.txt", "text")
	must(t, os.Chtimes("a/k.ini", time.Now(), time.Now()))
	if w.await("K", "1"); len(updates) > before {
		t.Error("the config was reloaded")
	}
}

func TestWatch(t *testing.T) {
	dir := t.TempDir()
	const mainText = "[Unit]\nHp = 1\n[Kid@Unit]\nTwice = % * &.Hp 2\n@mods/a/extra.ini@\n@link.ini@\n"
	main := save(t, filepath.Join(dir, "main.ini"), mainText)
	linked := save(t, filepath.Join(t.TempDir(), "linked.ini"), "")
	must(t, os.Symlink(linked, filepath.Join(dir, "link.ini")))
	cfg, err := resolver.Load(main)
	must(t, err)
	c := cfg.Cursor()
	must(t, c.Section("Kid").Set("Own", "kept"))

	updates := make(chan resolver.Update, 100)
	cfg.Subscribe(func(u resolver.Update) { updates <- u })
	var watching sync.WaitGroup
	watching.Go(func() {
		if err := cfg.Watch(t.Context()); err != nil {
			t.Error(err)
		}
	})
	t.Cleanup(watching.Wait)
	after := func(name, text string, wantErr error, want ...string) {
		t.Helper()
		save(t, name, text)
		select {
		case u := <-updates:
			if got := changes(u); !errors.Is(u.Err, wantErr) || !slices.Equal(got, want) {
				t.Fatalf("got %q with %v, want %q with %v", got, u.Err, want, wantErr)
			}
		case <-time.After(30 * time.Second):
			t.Fatalf("no update after writing %s", name)
		}
	}

	extra := filepath.Join(dir, "mods/a/extra.ini")
	after(extra, "[Unit]\nHp = 2\n", nil, "Kid.Hp 1>2", "Kid.Twice % * &.Hp 2>% * &.Hp 2", "Unit.Hp 1>2")
	after(extra, "[Unit]\nHp = 3\n[Broken\n", resolver.ErrRejected)
	wantText(t, c, "Kid.Hp", "2")
	after(extra, "[Unit]\nHp = 2\n[New]\nK = 1\n", nil, "New.K >1")
	after(linked, "[New]\nK = 2\n", nil, "New.K 1>2")
	wantText(t, c, "Kid.Own", "kept")
}

// watchMod watches an embedded config, and then loads the mod.ini of a new folder, which includes items.ini.
func watchMod(t *testing.T) (w watched, items string) {
	w = watched{load(t, "[A]\nK = base\n"), t}
	var watching sync.WaitGroup
	watching.Go(func() {
		if err := w.Watch(t.Context()); err != nil {
			t.Error(err)
		}
	})
	t.Cleanup(watching.Wait)
	dir := t.TempDir()
	items = filepath.Join(dir, "items.ini")
	setK(t, items, "1")
	save(t, filepath.Join(dir, "mod.ini"), "@items.ini@\n")
	must(t, w.Cursor().LoadFS(os.DirFS(dir), "mod.ini"))
	setK(t, items, "2")
	w.await("K", "2")
	return w, items
}

func TestWatchWaitsForAnEmptiedFile(t *testing.T) {
	w, items := watchMod(t)
	updates := make(chan resolver.Update, 100)
	w.Subscribe(func(u resolver.Update) { updates <- u })
	for _, empty := range []func() error{
		func() error { return os.Truncate(items, 0) },
		func() error { return os.Remove(items) },
	} {
		must(t, empty())
		time.Sleep(400 * time.Millisecond)
		if len(updates) > 0 {
			t.Fatalf("it has published %q", changes(<-updates))
		}
	}
	setK(t, items, "3")
	w.await("K", "3")
	must(t, os.Truncate(items, 0)) // this time it is meant
	w.await("K", "base")
}
