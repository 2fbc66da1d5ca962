package model_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/cfgtool/cfgtool/lint/model"
	"github.com/cfgtool/cfgtool/lint/model/modeltest"
)

type files = modeltest.Files

const display = "[Display]\nTitle = 1\n"

// describe writes a link as "role sort Name", with what else there is to say of it.
func describe(link model.Link) string {
	text := fmt.Sprint(link.Role, " ", link.Target.Category, " ")
	if link.Target.Category == model.KeyCategory {
		text += link.Target.Section + "."
	}
	text += link.Target.Name
	if link.Effect != model.Names {
		text += " " + string(link.Effect)
	}
	if link.Implied {
		text += " at " + link.Text()
	} else if link.Text() != link.Target.Name {
		text += " MISPLACED AT " + link.Text()
	}
	return text
}

// TestLinks checks the sure links of the last line of each text, but for the one of its key.
func TestLinks(t *testing.T) {
	const object = "[A]\nGraphic = @\n"
	const track = "[A]\nTrackList = T\n[T]\n"
	const trigger = "[A]\nTriggerList = T\n[T]\n"
	for text, want := range map[string]string{
		"[A@B@C]":                          "header section A declares; parent section B declares; parent section C",
		"[A]\nK = @B.L":                    "reference section B; reference key B.L reads",
		"[A]\nK = @B":                      "reference key B.K reads at @B; reference section B",
		"[A]\nK = @.L":                     "reference key A.L reads",
		"@windows?win.ini@":                "include file win.ini",
		"[A]\nChildList = B # C@D":         "value section B; value section C makes; value section D",
		"[A]\nChildList = @.Kids\nKids=B":  "value section B",
		"[Config]\nDefaultParent = B":      "parent section B",
		object + "Texture = a.png # pixel": "value file a.png",
		object + "Texture = $Logo":         "value Translation Logo",
		object + "Group = Front":           "value Group Front",
		object + "Weapon = Sword":          "",
		object + "Note = Get Ready Player": "",
		object + "Run = Object.Create B":   "command Command Object.Create; command section B",

		"[P]\nSelfFlags = hero # 0x2":            "value CollisionFlag hero declares",
		"[S]\nParamList = time\nCodeList = L.N":  "value section L; value key L.N reads",
		"[S]\nParamList = mask\nmask = mask.png": "key Parameter mask; value file mask.png",
		"[Input]\nKEY_A = Jump":                  "value Input Jump declares",
		"[Input]\nJumpThreshold = 1":             "key Input Jump",
		"[S]\nStartAnim = A\nA-> = .!B":          "key Animation A declares; value Animation B declares",
		"[Fly2]\n[S]\nStartAnim = Fly":           "value section Fly2 at Fly; value Animation Fly declares",
		trigger + "Collide:Wall = 1":             "key section Wall",
		trigger + "Input:.-Jump = 1":             "key Input Jump",
		trigger + "Hit:Hard = 1":                 "key Event Hit declares",

		"[A]\nK = % Get B L": "command Command Get; command section B reads; " +
			"command key B.L reads",
		"[A]\nK = % Get B.L": "command Command Get; command section B reads; " +
			"command key B.L reads",
		"[A]\nK = % Get @ L": "command Command Get; command key A.L reads",
		"[A]\n% Set B.L 1": "command Command Set; command section B writes; " +
			"command key B.L writes",
		"[A]\nK = % >B.L + &C.M 1": "command section B writes; command key B.L writes; " +
			"command Command +; command section C reads; command key C.M reads",
		track + "1 = Get ^ L":                       "command Command Get; command key .L reads",
		track + "1 = Explode, loudly":               "",
		track + "1 = Object.Create Orc<":            "command Command Object.Create",
		track + "1 = Object.FireTrigger ^ Hit:Hard": "command Command Object.FireTrigger; command Event Hit",
		track + "1 = Object.AddShader ^ S":          "command Command Object.AddShader; command section S",

		track + `1 = Eval "Eval ""Object.Create B"""`: "command Command Eval; command Command Eval; " +
			"command Command Object.Create; command section B",
		"[A]\nOnCreate = \"Eval \"\"Object.Create B\"\"\"": "command Command Eval; command Command Object.Create; " +
			"command section B",
		"[Console]\nScore = Set Save Best\n" + track + "1 = Score 3": "command section Save writes at Score; " +
			"command key Save.Best writes at Score; command Command Score",
		"% Command.AddAlias Make Object.Create\n\n" + track + "1 = Make B": "command Command Make; command section B",
	} {
		g := files{"game.ini": display + text}.Game(t)
		f := g.File("game.ini")
		lastLine := strings.LastIndexByte(f.Text, '\n')
		var got []string
		for _, link := range g.LinksIn(f) {
			if link.Start > lastLine && link.Certain && link.Role != model.AsKey {
				got = append(got, describe(link))
			}
		}
		if diff := cmp.Diff(want, strings.Join(got, "; ")); diff != "" {
			t.Errorf("%q: -want +got:\n%s", text, diff)
		}
	}
}

func places(links []model.Link) (all []string) {
	for _, link := range links {
		all = append(all, fmt.Sprint(link.Place, " ", link.Role, " ", link.Certain))
	}
	return all
}

func TestLinksToAKeyFollowInheritance(t *testing.T) {
	g := files{
		"game.ini": "[Base]\nSize = @.Health\n[Hero@Base]\nHealth = 1\n[Kid@Hero]\nHealth = 2\n[Other]\nHealth = 3\n" +
			"A = @Kid.Health\nB = @Base.Health\nOnCreate = Get ^ Health\n",
		"main.c": `orxConfig_GetFloat("Health");`,
	}.Game(t)
	want := []string{
		"game.ini:2 reference true", "game.ini:4 assignment true", "game.ini:6 assignment true",
		"game.ini:9 reference true", "game.ini:11 command false", "main.c:1 code false",
	}
	if diff := cmp.Diff(want, places(g.LinksTo(model.KeyTarget("Hero", "Health")))); diff != "" {
		t.Errorf("-want +got:\n%s", diff)
	}
}

func TestLinksToAFileTakeTheFolderThatTheGameSearches(t *testing.T) {
	g := files{
		"game.ini": display +
			"@more.ini@\n[Resource]\nTexture = art\n[A]\nGraphic = @\nTexture = a.png\nIcon = a.png\n",
		"more.ini":  "[B]\n",
		"art/a.png": "", "old/a.png": "",
	}.Game(t)
	for file, want := range map[string][]string{
		"/game/art/a.png": {"game.ini:8 value true", "game.ini:9 value false"},
		"/game/more.ini":  {"game.ini:3 include true"},
		"/game/old/a.png": nil,
	} {
		if diff := cmp.Diff(want, places(g.LinksToFile(file))); diff != "" {
			t.Errorf("%s: -want +got:\n%s", file, diff)
		}
	}
}

func TestAnAliasThatCallsItselfEnds(t *testing.T) {
	g := files{"game.ini": display +
		"[Console]\nA = Log \"A again\"\nB = B\nC = Eval C\n[X]\nOnCreate = A, C, B\n"}.Game(t)
	if links := g.LinksTo(model.Target{Category: model.CommandCategory, Name: "A"}); len(links) == 0 {
		t.Error("the alias has no links")
	}
}
