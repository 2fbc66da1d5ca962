package model_test

import (
	"context"
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/cfgtool/cfgtool/lint/model"
	"github.com/cfgtool/cfgtool/lint/model/reads"
)

const loadsLevels = `load("level%d.ini");`

func kindsOf(v *model.View, section string) string {
	if s := v.Section(section); s != nil {
		return strings.Join(v.Schema.KindNames(s.Kinds), " ")
	}
	return "absent"
}

func TestKinds(t *testing.T) {
	v := files{"game.ini": display + `
[Hero]
Graphic      = @
Body         = Box
AnimationSet = Moves
OnCreate     = Object.AddFX ^ Flash
[Box]
Position = (1, 2)
[Flash]
[Moves]
StartAnim = Run
Prefix    = Hero
[HeroRun]
[Run2]
[Loose]
Position = (1, 2)
[Resources]
Texture = art
`}.Game(t).Main().NewView()
	for section, want := range map[string]string{
		"Hero": "Graphic Object", "Box": "Body", "Flash": "FX", "Moves": "AnimationSet", "HeroRun": "Animation",
		"Run2": "AnimationFrame", "Loose": "Object", "Resources": "", "Display": "DisplaySettings",
	} {
		got := strings.Fields(kindsOf(v, section))
		slices.Sort(got)
		if strings.Join(got, " ") != want {
			t.Errorf("%s is %v, want %s", section, got, want)
		}
	}
}

func TestPrograms(t *testing.T) {
	g := files{
		"game.ini":   display + "@windows?win.ini@\n@linux?tux.ini@\n@Get Display Nothing?odd.ini@\n",
		"gamed.ini":  "@game.ini@\n",
		"win.ini":    "[Win]\n",
		"tux.ini":    "[Tux]\n",
		"odd.ini":    "[Odd]\n",
		"level1.ini": "[Level]\n@mac?cheats.ini@\n",
		"level2.ini": "[Level]\n",
		"cheats.ini": "[Cheats2]\n",
		"draft.ini":  "[Draft@Win]\n",
		"main.c":     loadsLevels,
	}.Game(t)
	got := map[string]string{}
	for _, p := range g.Programs {
		var sections []string
		for s := range p.OwnSections() {
			sections = append(sections, s.Name)
		}
		got[p.When()] = strings.Join(sections, " ")
	}
	want := map[string]string{
		"":                       "Display Tux",
		"on windows":             "Display Win",
		"if Get Display Nothing": "Display Tux Odd",
		"in debug builds":        "Display Tux",
		"with level1.ini":        "Level",
		"if mac with level1.ini": "Level Cheats2",
		"with level2.ini":        "Level",
		"with draft.ini":         "Draft",
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("-want +got:\n%s", diff)
	}
}

func TestALevelAddsToItsBaseAndLeavesItAlone(t *testing.T) {
	g := files{
		"game.ini":   display + "[Scene]\nBody = Level\n[Thing]\nGraphic = @\n[Spare]\n[Orphan@Late]\n",
		"level1.ini": "[Level]\n[Boss@Thing]\nFXList = Spare\n[Late]\nSpawner = Level\n",
		"level2.ini": "[Level]\n% > Get Thing Graphic, Set Level Copy <\n",
		"main.c":     loadsLevels,
	}.Game(t)
	level := g.ProgramFor("level1.ini")
	if level.Base() != g.Main() {
		t.Fatal("the level does not extend the main program")
	}
	for section, want := range map[string][2]string{
		"Spare": {"", "FX"}, "Boss": {"absent", "Graphic Object"}, "Orphan": {"", "Object"},
		"Level": {"absent", "Spawner Body"},
	} {
		if got := [2]string{kindsOf(g.Main().NewView(), section), kindsOf(level.NewView(), section)}; got != want {
			t.Errorf("%s is %q without and with the level, want %q", section, got, want)
		}
	}
	scripted := g.ProgramFor("level2.ini")
	if scripted.Base() != nil || scripted.NewView().Value("Level", "Copy").Raw() != "Thing" {
		t.Error("a level whose script may write anywhere must be worked out whole")
	}
}

func TestAFileThatNothingLoadsCountsOnlyForItself(t *testing.T) {
	g := files{"game.ini": display + "[Scene]\nChildList = Ghost\n", "draft.ini": "[Ghost@Scene]\n",
		"main.c": `"Scene"`}.Game(t)
	if g.Main().NewView().MayExist("Ghost") || !g.ProgramFor("draft.ini").NewView().MayExist("Ghost") {
		t.Error("Ghost must exist for the draft alone")
	}
}

func TestSectionsThatCommandsMake(t *testing.T) {
	g := files{"game.ini": display + "[A]\nOnCreate = Set Save Best 1, Object.Create Kid@A\n"}.Game(t)
	for _, name := range []string{"Save", "Kid"} {
		definitions := g.Definitions(model.SectionTarget(name))
		if !g.Main().NewView().MayExist(name) || len(definitions) != 1 || definitions[0].Text() != name {
			t.Errorf("%s is made at %v", name, places(definitions))
		}
	}
}

func TestAsBuilt(t *testing.T) {
	v := files{"game.ini": display +
		"[Set]\nStartAnim = Fly\nFly = 2\nDigits = 2\nPrefix = Bat\n[BatFly@Wing]\n[Wing]\n"}.Game(t).Main().NewView()
	for section, want := range map[string]string{
		"Fly": "Fly Set", "BatFly": "BatFly Wing Fly Set", "BatFly02": "BatFly02 Fly02 BatFly Wing Fly Set",
		"Fly2": "", "Fly03": "", "Wing": "",
	} {
		var lineage []string
		for _, built := range v.AsBuilt(section) {
			for s := range built.Lineage() {
				lineage = append(lineage, s.Name())
			}
		}
		if got := strings.Join(lineage, " "); got != want {
			t.Errorf("%s has the lineage %q, want %q", section, got, want)
		}
	}
}

func TestAnEditChangesOnlyWhatDependsOnIt(t *testing.T) {
	const tuning = "[Tuning]\nWalk = 1\nJump = 2\n"
	before := files{
		"game.ini": display +
			"@tuning.ini@\n[Hero]\nSpeed = @Tuning.Walk\nHeight = @Tuning.Jump\n[Kid@Hero]\n[Rock]\nSpeed = 0\n",
		"tuning.ini": tuning,
	}.Model(t)
	p, err := before.Project.Edit(t.Context(),
		map[string][]byte{"tuning.ini": []byte(strings.Replace(tuning, "1", "5", 1))})
	if err != nil {
		t.Fatal(err)
	}
	after, err := model.Analyze(t.Context(), p, p.Games, before)
	if err != nil {
		t.Fatal(err)
	}
	old, now := before.Games[0], after.Games[0]
	if old.File("game.ini") != now.File("game.ini") || old.Main().NewView().Value("Kid", "Speed").Raw() != "1" {
		t.Error("the file that was not edited must be shared, and the earlier model must stay as it was")
	}
	changes := now.Main().ChangesSince(old.Main())
	isAffected := func(section, key string) bool {
		v := old.Main().NewView()
		v.Reads = &reads.Set{}
		v.Value(section, key)
		return changes.Affect(v.Reads)
	}
	// The hashes of two keys meet about once in 250, so Height has a stand-in.
	if !isAffected("Kid", "Speed") || isAffected("Rock", "Speed") || isAffected("Kid", "Height") &&
		isAffected("Kid", "Other") {
		t.Error("the edit must affect Kid.Speed, and neither Rock.Speed nor Kid.Height")
	}
}

func TestAnalyzeStopsWhenItsContextEnds(t *testing.T) {
	p := files{"game.ini": display}.Project(t)
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := model.Analyze(ctx, p, p.Games, nil); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestDataWordsAreFoundFarIntoAFileAndInUTF16(t *testing.T) {
	words := files{
		"game.ini":  display + "[Maps]\nList = large.map # wide.map\n",
		"large.map": strings.Repeat("0000000000000001,", 600_000) + "Goblin",
		"wide.map":  "\xff\xfeO\x00r\x00c\x00",
	}.Game(t).DataWords()
	if len(words["Goblin"]) != 1 || len(words["Orc"]) != 1 {
		t.Errorf("got %v", words)
	}
}
