package review_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/cfgtool/cfgtool/lint/model"
	"github.com/cfgtool/cfgtool/lint/project"
	"github.com/cfgtool/cfgtool/review"
)

const gameWithLeftovers = `[Resource]
Texture = art
[Scene]
ChildList    = Hero # self.png
Map          = one.map
AnimationSet = Set
[Hero@Base]
Graphic = @
Texture = hero.png
Weapon  = Sword
[Base]
[Sword]
[Tile]
[self.png]
Graphic = @
Texture = @
[Set]
StartAnim   = Fly
Fly         = fly # png
KeyDuration = 1
[OldBoss]
ChildList = OldMinion
[OldMinion]
ChildList = OldBoss
Graphic   = @
Texture   = minion.png
`

func unusedIn(t *testing.T, files map[string]string) string {
	dir := t.TempDir()
	for _, name := range strings.Fields("hero self fly1 fly2 minion stray code ../docs/screenshot") {
		files["art/"+name+".png"] = ""
	}
	for name, text := range files {
		path := filepath.Join(dir, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	projects, err := project.Open(t.Context(), project.Options{Dir: dir}, "game.ini")
	if err != nil {
		t.Fatal(err)
	}
	p := projects[0]
	m, err := model.Analyze(t.Context(), p, p.Games, nil)
	if err != nil {
		t.Fatal(err)
	}
	unused, err := review.FindUnused(m, p.MainGame(), "")
	if err != nil {
		t.Fatal(err)
	}
	var names []string
	for _, header := range unused.Sections {
		names = append(names, header.Text())
	}
	for _, file := range unused.Files {
		names = append(names, p.Display(file))
	}
	return strings.Join(names, " ")
}

func TestUnused(t *testing.T) {
	const code = `void f() { create("Scene"); load("code.png"); }`
	const other = "[Display]\nTitle = Two\n[Resource]\nTexture = art\n[Scene]\nGraphic = @\nTexture = stray.png\n"
	for want, files := range map[string]map[string]string{
		"OldBoss OldMinion art/minion.png art/stray.png": {"main.c": code},
		"OldBoss OldMinion art/minion.png": {
			"main.c": code, "two.ini": other, ".cfgtool.ini": "[project]\nentries = game.ini, two.ini",
		},
		"Scene OldBoss OldMinion art/code.png art/minion.png art/stray.png": {},
	} {
		files["game.ini"], files["one.map"] = gameWithLeftovers, "[Cell]\nName = Tile\n"
		if got := unusedIn(t, files); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
