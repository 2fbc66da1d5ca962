//go:build unix

package main

import (
	"fmt"
	"os"
	"os/exec"
	"strings"
	"syscall"
	"testing"
	"time"
)

// rewriters each change every file of a messy game.
var rewriters = []string{"fmt", "lint --fix", "rename . Base Root"}

func messyGame(t *testing.T, files int) (dir string, texts map[string]string) {
	dir = t.TempDir()
	texts = map[string]string{}
	for i := range files {
		name := fmt.Sprint(i, ".ini")
		texts[name] = fmt.Sprintf("[S%d@Base]\nLifetime=1 \n", i) + strings.Repeat("; padding\n", 300)
		texts["main.ini"] += "@" + name + "@\n"
	}
	texts["main.ini"] += "[Base]\nGraphic=@\nTexture=pixel\n" + strings.Repeat("; padding\n", 300)
	for name, text := range texts {
		write(t, dir, name, text)
	}
	return dir, texts
}

func count(t *testing.T, dir string) int {
	entries, err := os.ReadDir(dir)
	must(t, err)
	return len(entries)
}

// A cap on the size of files makes a write fail part of the way, as a full disk does.
func TestAFailedWriteLosesNothing(t *testing.T) {
	for _, command := range rewriters {
		dir, texts := messyGame(t, 2)
		out, status := shell(t, dir, "ulimit -f 1 && exec cfgtool "+command)
		if status != 2 || !strings.Contains(out, "cannot write") {
			t.Errorf("%s: status %d, %s", command, status, out)
		}
		for name, text := range texts {
			if read(t, dir, name) != text || count(t, dir) != len(texts) {
				t.Errorf("%s changed %s, or left a file behind", command, name)
			}
		}
	}
}

func TestASignalMidwayLosesNothing(t *testing.T) {
	for _, command := range rewriters {
		finished, _ := messyGame(t, 60)
		shell(t, finished, "cfgtool "+command)
		for _, signal := range []syscall.Signal{syscall.SIGKILL, syscall.SIGINT} {
			dir, texts := messyGame(t, 60)
			cmd := exec.Command("cfgtool", strings.Fields(command)...)
			cmd.Dir = dir
			must(t, cmd.Start())
			for deadline := time.Now().Add(time.Minute); read(t, dir, "0.ini") == texts["0.ini"]; {
				if time.Now().After(deadline) {
					t.Fatalf("%s wrote nothing", command)
				}
			}
			must(t, cmd.Process.Signal(signal))
			_ = cmd.Wait() // it may have got to its end first
			for name, old := range texts {
				// Ctrl-C lets all files be written. A kill may leave some as they were.
				got := read(t, dir, name)
				mayBeOld := signal == syscall.SIGKILL
				if got != read(t, finished, name) && !(mayBeOld && got == old) {
					t.Errorf("%s, %v: %s holds %.40q", command, signal, name, got)
				}
			}
			if signal == syscall.SIGINT && count(t, dir) != len(texts) {
				t.Errorf("%s left a file behind", command)
			}
		}
	}
}
