package review_test

import (
	"maps"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"

	"github.com/cfgtool/cfgtool/lint/project"
	"github.com/cfgtool/cfgtool/review"
)

type fileTexts = map[string]string

// deleted stands for the text of a file that an edit deletes.
const deleted = "\x00"

func versionOf(t *testing.T, texts fileTexts) review.Version {
	fsys := fstest.MapFS{"top/.git/HEAD": {}}
	for name, text := range texts {
		if text != deleted {
			fsys["top/"+name] = &fstest.MapFile{Data: []byte(text)}
		}
	}
	projects, err := project.Open(t.Context(), project.Options{Dir: "/top", FS: fsys}, ".")
	if err != nil {
		t.Fatal(err)
	}
	return review.Version{Project: projects[0], Folder: "/top"}
}

// expectDiff compares a project with itself after edits. It leaves out the last line of the text, which has the totals.
func expectDiff(t *testing.T, before, edits fileTexts, want ...string) {
	t.Helper()
	after := maps.Clone(before)
	maps.Copy(after, edits)
	result, err := review.CompareProjects(t.Context(), versionOf(t, before), versionOf(t, after))
	if err != nil {
		t.Fatal(err)
	}
	var out strings.Builder
	if err := review.WriteText(&out, result.Causes); err != nil {
		t.Fatal(err)
	}
	got, _, _ := strings.Cut(out.String(), "\n\n")
	if diff := cmp.Diff(strings.Join(want, "\n"), got); diff != "" {
		t.Errorf("after %q: -want +got:\n%s", edits, diff)
	}
}

func TestCompareSaysWhereAChangeApplies(t *testing.T) {
	game := fileTexts{
		"game.ini":          "[Display]\nTitle = A\n@units.ini@\n@windows?win.ini@\n@Cheats?cheats.ini@\n",
		"units.ini":         "[Unit]\nHealth = 1\nOS = @System.Platform\n[Guard@Unit]\n[Clock]\nLeft = @Level.Time\n",
		"win.ini":           "[Keys]\nQuit = F4\n",
		"cheats.ini":        "[Cheat]\nGold = 1\n",
		"gamed.ini":         "@game.ini@\n[Display]\nTitle = Debug\n",
		"levels/level1.ini": "[Level]\nTime = 10\n[Boss@Unit]\n",
		"levels/level2.ini": "[Level]\nTime = 20\n",
		"ui.ini":            "[Button]\nLabel = Go\n",
		"draft.ini":         "[Sketch@Unit]\nHealth = 5\n",
		"vendor/demo.ini":   "[Demo@Unit]\n",
		"main.c":            `load("ui.ini"); sprintf(name, "levels/level%d.ini", n);`,
	}
	replace := func(file, old, text string) fileTexts {
		return fileTexts{file: strings.Replace(game[file], old, text, 1)}
	}
	expectDiff(t, game, nil)
	expectDiff(t, game, replace("units.ini", "= 1", "= 2"), "units.ini:2: Unit.Health 1 -> 2, and so in 2 heirs")
	expectDiff(t, game, replace("win.ini", "F4", "F5"), "win.ini:2: Keys.Quit F4 -> F5 (on windows)")
	expectDiff(t, game, replace("cheats.ini", "1", "2"), "cheats.ini:2: Cheat.Gold 1 -> 2 (if Cheats)")
	expectDiff(t, game, replace("gamed.ini", "Debug", "Test"),
		"gamed.ini:3: Display.Title Debug -> Test (in debug builds)")
	expectDiff(t, game, replace("game.ini", "= A", "= B"), "game.ini:2: Display.Title A -> B (except in debug builds)")
	expectDiff(t, game, fileTexts{"gamed.ini": deleted}, "game.ini:2: Display.Title Debug -> A (in debug builds)")
	expectDiff(t, game, replace("levels/level2.ini", "20", "30"),
		"levels/level2.ini:2: Level.Time 20 -> 30 (with levels/level2.ini)", "    Clock.Left 20 -> 30")
	expectDiff(t, game, fileTexts{"levels/level2.ini": deleted},
		"levels/level2.ini:1: [Level] removed (with levels/level2.ini)",
		"    Level.Time 20 -> nothing",
		"    Clock.Left 20 -> nothing")
	expectDiff(t, game, fileTexts{"ui.ini": deleted}, "ui.ini:1: [Button] removed", "    Button.Label Go -> nothing")
	expectDiff(t, game, replace("main.c", `load("ui.ini");`, ""),
		"ui.ini:1: [Button] removed", "    Button.Label Go -> nothing")
	expectDiff(t, game, replace("game.ini", "@windows?", ";@windows?"),
		"win.ini:1: [Keys] removed (on windows)", "    Keys.Quit F4 -> nothing")
	expectDiff(t, game, replace("draft.ini", "5", "6"),
		"draft.ini:2: Sketch.Health 5 -> 6 (with draft.ini, which nothing is seen to load)")
	expectDiff(t, game, replace("vendor/demo.ini", "Demo", "Show"),
		"vendor/demo.ini: this file was changed, but no game is seen to load it, so what that does is not known")
	expectDiff(t, game, replace("vendor/demo.ini", "\n", " ; a comment\r\n"))
	expectDiff(t, game, replace("draft.ini", "[Sketch", "[Unit]\nHealth = 1\n[Sketch"),
		"draft.ini: this file was changed, but no game is seen to load it, so what that does is not known")
	expectDiff(t, game, replace("units.ini", "[Clock]", "[Ogre@Unit]\nClub = 1\n[Clock]"),
		"units.ini:5: [Ogre] added, with 2 inherited values", "    Ogre.Club nothing -> 1")
}

func TestCompareAListThatABuildExtends(t *testing.T) {
	game := fileTexts{"game.ini": "[Shop]\nStock = a\n", "gamed.ini": "@game.ini@\n[Shop]\nStock += z\n"}
	expectDiff(t, game, fileTexts{"game.ini": "[Shop]\nStock = b\n"},
		"game.ini:2: Shop.Stock a -> b", "    Shop.Stock a # z -> b # z (in debug builds)")
}

func TestCompareStubsAndSeveralGames(t *testing.T) {
	stubs := fileTexts{
		"game.ini": "[Display]\nTitle = A\n[Hero]\n", "linux/game.ini": "@../game.ini@\n[Render]\nShowFPS = true\n",
		"mac/game.ini": "@../game.ini@\n", "mac/gamed.ini": "@game.ini@\n",
	}
	expectDiff(t, stubs, fileTexts{"linux/game.ini": "@../game.ini@\n[Render]\nShowFPS = false\n"},
		"linux/game.ini:3: Render.ShowFPS true -> false (on linux)")
	expectDiff(t, stubs, fileTexts{"mac/game.ini": "@../game.ini@\n[Display]\nTitle = B\n"},
		"mac/game.ini:3: Display.Title A -> B (on mac)")

	games := fileTexts{
		"a.ini":   "@all.ini@\n[A]\nK = 1\n",
		"b.ini":   "@all.ini@\n[B]\n",
		"all.ini": "[Display]\nTitle = A\n",
	}
	expectDiff(t, games, fileTexts{"a.ini": "@all.ini@\n[A]\nK = 2\n", "all.ini": "[Display]\nTitle = B\n"},
		"a.ini:3: A.K 1 -> 2 (in a.ini)", "all.ini:2: Display.Title A -> B")
	expectDiff(t, games, fileTexts{"a.ini": deleted, "c.ini": games["a.ini"]})
}

func TestCompareASecondLevelLeavesTheFirst(t *testing.T) {
	game := fileTexts{
		"game.ini": "[Display]\nTitle = A\n",
		"1.ini":    "[Level]\nTime = 1\n",
		"main.c":   `load("1.ini"); load("2.ini");`,
	}
	expectDiff(t, game, fileTexts{"2.ini": "[Level]\nTime = 2\n"},
		"2.ini:1: [Level] added (with 2.ini)", "    Level.Time nothing -> 2")
}

func TestCompareValuesAsTheEngineReadsThem(t *testing.T) {
	const text = "[Hero]\nGraphic = @\nText = @\nScale = @Tuning.Size\nSpeed = (4, 0)\nAlpha = 1.0\nString = 1.0\n" +
		"Mana = 1.0\nVersion = 1.0\n[Tuning]\nSize = 1.0\n[Heir@Hero]\n"
	edited := strings.NewReplacer("1.0", "1", "(4, 0)", "(4,0)").Replace(text)
	expectDiff(t, fileTexts{"game.ini": text, "main.c": `orxConfig_GetFloat("Mana"); orxConfig_GetString("Version");`},
		fileTexts{"game.ini": edited},
		"game.ini:7: Hero.String 1.0 -> 1, and so in 1 heir", "game.ini:9: Hero.Version 1.0 -> 1, and so in 1 heir")
}

func TestCompareARenamedSection(t *testing.T) {
	const text = "[Scene]\nChildList = Guard # Captain\nPower = % Get Guard Health\n" +
		"[Guard]\nGraphic = @\nTexture = Guard.png\nHealth = 3\n" +
		"[Captain@Guard]\n[Laser]\nCollide:Guard = Object.Delete ^\n"
	game := fileTexts{"game.ini": text, "level.ini": "[Scene]\nChildList = Guard\n", "main.c": `load("level.ini");`}
	rename := strings.NewReplacer("Guard.png", "Guard.png", "Guard", "Sentry").Replace
	expectDiff(t, game, fileTexts{"game.ini": rename(text), "level.ini": rename(game["level.ini"])},
		"game.ini:4: [Guard] renamed to [Sentry]")

	forgotten := strings.Replace(rename(text), "@Sentry]", "@Guard]", 1)
	expectDiff(t, game, fileTexts{"game.ini": forgotten, "level.ini": rename(game["level.ini"])},
		"game.ini:4: [Guard] renamed to [Sentry]",
		"    Captain.Graphic Captain -> nothing",
		"    Captain.Texture Guard.png -> nothing",
		"    Captain.Health 3 -> nothing")
}

func TestCompareARenamedAndEditedSection(t *testing.T) {
	const text = "[Scene]\nChildList = Guard\nPower = @Guard.Health\n" +
		"[Guard]\nGraphic = @\nTexture = pixel\nHealth = 3\nAlpha = 1.0\nMana = 1\nGold = 2\n[Captain@Guard]\n"
	const renamed = "game.ini:4: [Guard] renamed to [Sentry]"
	game := fileTexts{"game.ini": text}
	edited := func(replacements ...string) fileTexts {
		replacer := strings.NewReplacer(append(replacements, "Guard", "Sentry")...)
		return fileTexts{"game.ini": replacer.Replace(text)}
	}
	expectDiff(t, game, edited("= 3", "= 5"),
		renamed, "game.ini:7: Sentry.Health 3 -> 5, and so in 1 heir", "    Scene.Power 3 -> 5")
	expectDiff(t, game, edited("Gold = 2\n", ""), renamed,
		"game.ini:10: Sentry.Gold removed, which was 2, and so in 1 heir")
	expectDiff(t, game, edited("1.0", "1"), renamed)

	// These two have too little in common.
	expectDiff(t, fileTexts{"game.ini": "[A]\nK = 1\n"}, fileTexts{"game.ini": "[B]\nK = 2\n"},
		"game.ini:1: [B] added", "    B.K nothing -> 2", "game.ini:1: [A] removed", "    A.K 1 -> nothing")
}

func TestCompareAnExtractedParent(t *testing.T) {
	const (
		scene  = "[Scene]\nChildList = Bat # Rat\n"
		inline = scene + "[Bat]\nGraphic = @\nTexture = pixel\nHealth = 1\n" +
			"[Rat]\nGraphic = @\nTexture = pixel\nHealth = 1\n"
		extracted = scene + "[Beast]\nGraphic = @\nTexture = pixel\nHealth = @Tuning.Weak\n" +
			"[Bat@Beast]\n[Rat@Beast]\n[Tuning]\nWeak = 1\n"
	)
	expectDiff(t, fileTexts{"game.ini": inline}, fileTexts{"game.ini": extracted})
	expectDiff(t, fileTexts{"game.ini": extracted}, fileTexts{"game.ini": inline})
	expectDiff(t, fileTexts{"game.ini": inline, "main.c": `push("Tuning");`}, fileTexts{"game.ini": extracted},
		"game.ini:9: [Tuning] added", "    Tuning.Weak nothing -> 1")
	expectDiff(t, fileTexts{"game.ini": inline}, fileTexts{"game.ini": inline + "[Unused]\nK = 1\n"},
		"game.ini:11: [Unused] added", "    Unused.K nothing -> 1")
	expectDiff(t, fileTexts{"game.ini": "[A]\nTitle = x\n"},
		fileTexts{"game.ini": "[Display]\nTitle = x\n[A@Display]\n"},
		"game.ini:1: [Display] added", "    Display.Title nothing -> x")
}
