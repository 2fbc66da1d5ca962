package lsp_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"go.lsp.dev/protocol"

	"github.com/cfgtool/cfgtool/internal/lsp/lsptest"
)

// unwatched returns a game in an editor that does not tell the server of changes on the disk.
func unwatched(t *testing.T, text map[string]string) *game {
	g := &game{t: t, text: text, dir: writeProject(t, text)}
	g.Editor = lsptest.StartWith(t, g.dir, protocol.ClientCapabilities{})
	g.Open("main.ini", text["main.ini"])
	g.Findings("main.ini")
	return g
}

func (g *game) save(name, text string) {
	g.text[name] = text
	check(g.t, os.WriteFile(filepath.Join(g.dir, name), []byte(text), 0o644))
}

func (g *game) wantRename(at, old, name string) {
	g.t.Helper()
	edit, err := g.rename(at, name)
	check(g.t, err)
	for file, text := range g.text {
		equal(g.t, applied(text, edit.Changes[g.File(file).URI]), strings.ReplaceAll(text, old, name))
	}
}

func TestRenameLooksAtTheDisk(t *testing.T) {
	g := unwatched(t, map[string]string{
		"main.ini": "@more.ini@\n@new.ini@\n[Hero]\nAlpha = 1\n",
		"more.ini": "[Scene]\nChildList = Hero\n",
	})
	g.save("more.ini", "[Scene]\nPosition = (100, 200)\nChildList = Hero\n")
	g.save("new.ini", "[Heir@Hero]\n")
	g.wantRename("[He|ro", "Hero", "Boss")
}

func TestTheServerWatchesTheDiskItself(t *testing.T) {
	g := unwatched(t, map[string]string{
		"main.ini": "@more.ini@\n[Scene]\nChildList = Hero\n",
		"more.ini": "[Hero]\nAlpha = 1\n",
	})
	for _, header := range []string{"[Gone]", "[Hero]", "[Away]"} {
		g.save("more.ini", header+"\nAlpha = 1\n")
		g.Await("main.ini", func(findings []protocol.Diagnostic) bool {
			return (len(serious(g.text["main.ini"], findings)) == 0) == (header == "[Hero]")
		})
	}
}

func TestRenameOfKeysAndDeclaredNames(t *testing.T) {
	const text = `[View]
Camera = Cam
[Cam]
GroupList = Hud
[Bar]
Graphic = @
Texture = pixel
Group = Hud
Mana = 1
Scale = @.Mana
TriggerList = T
[T]
Collide:Bar = Object.Delete ^
`
	g := unwatched(t, map[string]string{"main.ini": text})
	g.wantRename("Group = H|ud", "Hud", "Top")
	g.wantRename("Ma|na = 1", "Mana", "Power")
	g.wantRename("Collide:B|ar", "Bar", "Meter")
	_, err := g.rename("Sca|le", "Big")
	if err == nil {
		t.Error("a key of the engine was renamed")
	}
}

func TestAHarmfulFixIsNotOffered(t *testing.T) {
	const hero = "[Hero]\nGraphic = @\nTexture = pixel\nLifetime = 5\n"
	for text, want := range map[string]bool{hero: true, hero + "[Fx]\nLifetime = @Hero\n": false} {
		editor := lsptest.Start(t, writeProject(t, map[string]string{"main.ini": text}))
		editor.Open("main.ini", text)
		line := protocol.Position{Line: 3}
		params := &protocol.CodeActionParams{TextDocument: editor.File("main.ini"), Range: point(line)}
		actions, err := editor.CodeAction(t.Context(), params)
		check(t, err)
		isOffered := false
		for _, action := range actions {
			isOffered = isOffered || action.(*protocol.CodeAction).Title == `Change to "LifeTime"`
		}
		equal(t, isOffered, want)
	}
}

func TestMendedSettingsAreSeen(t *testing.T) {
	g := unwatched(t, map[string]string{".cfgtool.ini": "", "main.ini": "[Scene]\nChildList = Hero\n"})
	awaitCount := func(want int) {
		g.Await("main.ini", func(findings []protocol.Diagnostic) bool {
			return len(serious(g.text["main.ini"], findings)) == want
		})
	}
	awaitCount(1)
	g.save(".cfgtool.ini", "[project]\nentries = absent.ini\n")
	awaitCount(0)
	// The project now fails to open for longer than the watch takes to notice that.
	time.Sleep(600 * time.Millisecond)
	g.save(".cfgtool.ini", "")
	awaitCount(1)
}
