package main

import (
	"bufio"
	"bytes"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

const asGame = "DUNGEON_TEST_IS_THE_GAME"

func TestMain(m *testing.M) {
	if os.Getenv(asGame) != "" {
		main()
		return
	}
	os.Exit(m.Run())
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// run plays a script in a process of its own, and returns all that the game printed.
func run(t *testing.T, script string, args ...string) string {
	t.Helper()
	game := exec.Command(os.Args[0], args...)
	game.Env = append(os.Environ(), asGame+"=1")
	game.Stdin = strings.NewReader(script)
	out, err := game.CombinedOutput()
	if err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	return string(out)
}

func wantInOrder(t *testing.T, out string, texts ...string) {
	t.Helper()
	rest := out
	for _, text := range texts {
		_, after, found := strings.Cut(rest, text)
		if !found {
			t.Fatalf("%q does not come next in:\n%s", text, out)
		}
		rest = after
	}
}

const (
	firstHalf  = "dgdgdg\nds\nd\ndg\nuu\nrr\nsave\n"
	secondHalf = "sdd\n....\ndd\nq\ndg\ndg\ndg\ndg\ndg\ndrop Sword\nu\n"
)

func TestAGameGoesOnInANewProcess(t *testing.T) {
	save := filepath.Join(t.TempDir(), "game.save")
	whole := run(t, firstHalf+secondHalf, "-save", save)
	wantInOrder(t, whole,
		"No: the contents of /Game/Hero would come to 25, and its MaxWeight is 8",
		"Rat dies.", "Torch, Sword, ", " Gold", "Saved.",
		"You go down to the Crypt.", "night", "Ghost hits Hero", "Ghost dies.", "Flask (1 Tonic), Torch, Sword, 10")

	resumed := run(t, "load\n"+secondHalf, "-save", save, "-seed", "99")
	_, want, _ := strings.Cut(whole, "Saved.\n")
	if _, got, _ := strings.Cut(resumed, "Loaded.\n"); got != want {
		t.Errorf("after loading, the game went\n%s\nand without, it went\n%s", got, want)
	}
}

func TestConfigIsTunedWhileTheGameRuns(t *testing.T) {
	config := filepath.Join(t.TempDir(), "dungeon.ini")
	must(t, os.WriteFile(config, builtIn, 0o644))
	in, keyboard := io.Pipe()
	screen, out := io.Pipe()
	go func() { out.CloseWithError(play(settings{config: config, seed: 1}, in, out)) }()
	lines := make(chan string, 1000)
	go func() {
		defer close(lines)
		for scanner := bufio.NewScanner(screen); scanner.Scan(); {
			lines <- scanner.Text()
		}
	}()
	// await repeats an action until a line has a text, since the watcher may not have started yet.
	await := func(text string, action func()) {
		t.Helper()
		action()
		for giveUp := time.After(time.Minute); ; {
			select {
			case line := <-lines:
				if strings.Contains(line, text) {
					return
				}
			case <-time.After(2 * time.Second):
				action()
			case <-giveUp:
				t.Fatalf("the game never said %q", text)
			}
		}
	}
	edit := func(old, with string) func() {
		return func() { must(t, os.WriteFile(config, bytes.Replace(builtIn, []byte(old), []byte(with), 1), 0o644)) }
	}
	press := func(keys string) func() {
		return func() {
			_, err := io.WriteString(keyboard, keys+"\n")
			must(t, err)
		}
	}
	await("MaxWeight is 8", press("dddg"))
	await(`"lots" is not a number`, edit("MaxWeight    = 8", "MaxWeight = lots"))
	await(`there is no section "Ghots"`, edit("ChildList = Ghost", "ChildList = Ghots")) // which no live item reads
	await("Carrying 1 of 30", edit("MaxWeight    = 8", "MaxWeight = 30"))
	await("Carrying 21 of 30: Flask (2 Tonic), Anvil", press("g"))
	keyboard.Close()
	for range lines {
	}
}
