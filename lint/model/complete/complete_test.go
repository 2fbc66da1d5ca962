package complete_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/lint/model"
	"github.com/cfgtool/cfgtool/lint/model/complete"
	"github.com/cfgtool/cfgtool/lint/project"
)

const game = `@units.ini@
[Resource]
Texture = bundle: # ../data/art
[Locale]
Language = English
[English]
Hello = Hi
Bye   = So long
[Input]
KEY_SPACE = Jump
[Camera]
FrustumWidth = 1
GroupList    = Sky # Ground
[Hero]
AnimationSet = Moves
Body         = @
PartList     = Feet
TriggerList  = Events
SoundList    = Step
OnCreate     = Object.FireTrigger ^ Hit:Hard, Set Score Best 0, >Count + 1 1
[Feet]
Type      = box
SelfFlags = player
[Moves]
StartAnim = Idle
Idle->    = Run
[Step]
Sound = ../data/audio/step.ogg
Bus   = Effects
[Label]
String = $Hello
[Events]
[Score]
`

// typed returns the game with a text at its end, and the offset of the | in that, or else the end.
// The model has not seen the text's last line, as when a check is still under way.
func typed(t *testing.T, text string) (*model.View, *model.File, int) {
	before, after, _ := strings.Cut(game+text, "|")
	dir := t.TempDir()
	for name, data := range map[string]string{
		"data/config/game.ini":       before[:strings.LastIndexByte(before, '\n')+1],
		"data/config/units.ini":      "[Unit]\nHealth = 1\n",
		"data/config/levels/one.ini": "[One]\n", "data/art/hero.png": "", "data/art/tiles/sand.webp": "",
		"data/art/notes.txt": "", "data/audio/step.ogg": "", "data/audio/jump.ogg": "", "site/banner.png": "",
	} {
		must(t, os.MkdirAll(filepath.Dir(filepath.Join(dir, name)), 0o777))
		must(t, os.WriteFile(filepath.Join(dir, name), []byte(data), 0o666))
	}
	projects, err := project.Open(t.Context(), project.Options{Dir: dir}, dir)
	must(t, err)
	m, err := model.Analyze(t.Context(), projects[0], projects[0].Games, nil)
	must(t, err)
	const name = "data/config/game.ini"
	g := m.GamesWith(name)[0]
	return g.Main().NewView(), g.File(name).WithSource(&ast.Source{Text: before + after}), len(before)
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestAt(t *testing.T) {
	// want is the last line once a choice is taken. unwanted is the text of a choice that must not be there.
	for _, c := range []struct{ text, want, unwanted string }{
		{"[Hero]\nGraphic = @\nTexture = ", "Texture = hero.png", "notes.txt"},
		{"[Hero]\nGraphic = @\nTexture = tiles/s", "Texture = tiles/sand.webp", "hero.png"},
		{"[Hero]\nGraphic = @\nTexture = n", "Texture = hero.png", "../../site/banner.png"},
		{"[Step]\nSound = ju", "Sound = ../data/audio/jump.ogg", ""},
		{"@lev", "@levels/one.ini@", "units.ini"},
		{"@windows?un|@", "@windows?units.ini@", "game.ini"},
		{"@win", "@windows?", ""},
		{"[Feet]\nCheckMask = wall # p", "CheckMask = wall # player", "Ground"},
		{"[Hero]\nGroup = ", "Group = Sky", "player"},
		{"[Step]\nBus = ", "Bus = Effects", "Sky"},
		{"[Moves]\nRun-> = Run # .I", "Run-> = Run # .Idle", ""},
		{"[Moves]\nRu", "Run->", ""},
		{"[Label]\nString = $B", "String = $Bye", "Hello"},
		{"[Input]\nJumpT", "JumpThreshold", ""},
		{"[Input]\nKEY_ESC", "KEY_ESCAPE", ""},
		{"[Events]\nHi", "Hit", "KEY_RSHIFT"},
		{"[Events]\n!Coll", "!Collide:", ""},
		{"[Events]\nHit:", "Hit:Hard", ""},
		{"[Events]\nCollide:He", "Collide:Hero", ""},
		{"[Events]\nCollide:He| = Object.Delete ^", "Collide:Hero = Object.Delete ^", ""},
		{"[Events]\nPartCollide:Feet:", "PartCollide:Feet:Feet", "Hero"},
		{"[Events]\nAnim:Idle:R", "Anim:Idle:Run", ""},
		{"[Events]\nInput:.J", "Input:.Jump", ""},
		{"[Events]\nCreate = Object.SetAnim ^ ", "Create = Object.SetAnim ^ Run", "Hero"},
		{"[Events]\nCreate = Object.SetA", "Create = Object.SetAnim", ""},
		{"[Hero]\nOnDelete = Object.FireTrigger ^ Hit:", "OnDelete = Object.FireTrigger ^ Hit:Hard", ""},
		{"[Hero]\nOnDelete = Input.IsActive ", "OnDelete = Input.IsActive Jump", ""},
		{"[Hero]\nA = % + 1 &Un", "A = % + 1 &Unit", ""},
		{"[Hero]\nA = % + 1 &Unit.", "A = % + 1 &Unit.Health", "Body"},
		{"[Hero]\nA = % + 1 &Cou", "A = % + 1 &Count", ""},
		{"[Hero]\nA = % Get Unit ", "A = % Get Unit Health", "Body"},
		{"[Hero]\nA = % Get Unit.H", "A = % Get Unit.Health", ""},
		{"[Hero]\nA = % Get Score ", "A = % Get Score Best", ""},
		{"[Hero]\nA = % > @, Get < Heal", "A = % > @, Get < Health", ""},
		{`[Hero]` + "\n" + `A = "% EvalIf true ""Get Unit H|"""`, `A = "% EvalIf true ""Get Unit Health"""`, ""},
		{"[Hero]\nOnDelete = Set Made A 1\nA = % Get Mad", "A = % Get Made", ""},
		{"[Kid@Score]\nAge = 1\n[Score]\nA = @.", "A = @.Age", ""},
		{"[Score]\nAction = Object.Cr", "Action = Object.Create", ""},
		{"[Score]\nAction = Object.Create H", "Action = Object.Create Hero", ""},
		{"[Hero]\nSmoothing = t", "Smoothing = true", ""},
		{"[Hero]\nColor = darkr", "Color = DarkRed", "dark red"},
	} {
		t.Run(c.text, func(t *testing.T) {
			view, file, offset := typed(t, c.text)
			var lines []string
			for _, choice := range complete.At(view, file, offset).Choices {
				text := file.Text[:choice.Start] + choice.Text + choice.Suffix + file.Text[offset:]
				lines = append(lines, text[strings.LastIndexByte(text, '\n')+1:])
				if choice.Text == c.unwanted {
					t.Errorf("%s is offered", c.unwanted)
				}
			}
			if !slices.Contains(lines, c.want) {
				t.Errorf("%q is not among %q", c.want, lines)
			}
		})
	}
}

func TestCommentsGetNothing(t *testing.T) {
	if list := complete.At(typed(t, "[Hero]\nGroup = Sky ; S")); len(list.Choices) > 0 {
		t.Errorf("got %+v", list)
	}
}

func TestRequiredKeysComeFirst(t *testing.T) {
	for text, want := range map[string]string{
		"[Hero]\nGraphic = New\n[New]\n":                "Texture",
		"[Hero]\nPartList = New\n[New]\n":               "Type",
		"[Hero]\nPartList = New\n[New]\nType = chain\n": "VertexList",
	} {
		first := complete.At(typed(t, text)).Choices[0]
		if first.Text != want || !strings.HasPrefix(first.Detail, "required") {
			t.Errorf("after %q comes %+v", text, first)
		}
	}
}

func TestCallAt(t *testing.T) {
	for _, c := range []struct {
		text, command string
		argument      int
	}{
		{"OnDelete = Object.SetPosition ^ (1, ", "Object.SetPosition", 1},
		{"OnDelete = Object.Delete ^, Object.Create ", "Object.Create", 0},
		{"OnDelete = Object.Create| Hero", "Object.Create", -1},
		{`A = % EvalIf true "Get Unit `, "Config.GetValue", 1},
		{`A = % EvalIf true "Get Unit A" `, "Command.EvaluateIf", 2},
		{"% Set A B ", "Config.SetValue", 2},
	} {
		call, argument := complete.CallAt(typed(t, "[Hero]\n"+c.text))
		if call == nil || call.Command == nil || call.Command.Name != c.command || argument != c.argument {
			t.Errorf("%s: got argument %d of %+v", c.text, argument, call)
		}
	}
}

func TestMissingKeys(t *testing.T) {
	view, _, _ := typed(t, "")
	for kind, want := range map[string][]string{
		"FXSlot":  {"Type", "EndTime", "StartValue"},
		"Spawner": {"Object", "WaveSize"},
		"Object":  nil,
	} {
		if got := view.MissingKeys("New", view.Schema.Named(kind)); !slices.Equal(got, want) {
			t.Errorf("a new %s needs %q, want %q", kind, got, want)
		}
	}
}
