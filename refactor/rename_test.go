package refactor_test

import (
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/cfgtool/cfgtool/ast"
)

// Each case has ¤ where the old name is edited, and the old name itself where it stays.
func TestRename(t *testing.T) {
	for _, test := range []struct{ name, target, old, text, note string }{
		{
			"a section", "", "Hero",
			"[¤] / Speed = (1, 0) / [Heir@¤] / [Scene] / ChildList = ¤ # Heir / Speed = @¤ / Title = Hero",
			`Title has "Hero"`,
		},
		{
			"in keys", "", "Hero",
			"[¤] / TriggerList = T / [T] / Collide:¤ = Object.Delete ^ / Separate:¤ = @.Collide:¤", "",
		},
		{
			"in a list of keys", "", "Lib",
			"[¤] / Noise = \"void f() {}\" / [S] / ParamList = t / t = time / CodeList = ¤.Noise / " +
				"[O] / ShaderList = S",
			"",
		},
		{
			"in quoted commands", "", "Hero",
			`[¤] / K = 1 / [S] / Graphic = @ / Texture = pixel / OnCreate = "EvalIf true ""Object.Create ¤"""`, "",
		},
		{
			"a key", "Guard.", "Hp",
			"[Unit] / ¤ = 1 / Max = @.¤ / [Guard@Unit] / ¤ = 2 / [Wolf@Unit] / ¤ += 3 / " +
				"[Bar] / ¤ = @Wolf / V = % * &Guard.¤ 2 / W = % Get Unit ¤ / " +
				"[Rock] / Hp = 9 / X = % > Config.GetCurrentSection, Get < Hp",
			"or \"Hp\" of another section",
		},
		{
			"a key that only heirs have", "A.", "Tint",
			"[Base] / Shade = @.¤ / [A@Base] / ¤ = 1 / [B@Base] / ¤ = 2", "",
		},
		{
			"a key of any section", "", "Hp",
			"[A] / ¤ = 1 / [B] / ¤ = 2 / X = % > Config.GetCurrentSection, Get < ¤", "",
		},
		{
			"an animation", "", "Fly",
			"[O] / AnimationSet = Set / OnCreate = Object.SetAnim ^ ¤ / " +
				"[Set] / Texture = pixel / FrameSize = (1, 1) / KeyDuration = 1 / StartAnim = ¤ / ¤ = 1 / " +
				"Sit = 1 / ¤-> = ¤ # .Sit / Sit-> = !¤ / [¤] / KeyDuration = 2 / [¤0001] / KeyDuration = 3",
			"",
		},
		{
			"a set that is its own prefix", "", "Bat",
			"[O] / AnimationSet = ¤ / " +
				"[¤] / Prefix = @ / Texture = pixel / FrameSize = (1, 1) / KeyDuration = 1 / StartAnim = Fly / " +
				"Fly = 1 / [¤Fly] / KeyDuration = 2",
			"",
		},
		{
			"a collision flag", "", "wall",
			"[Physics] / CollisionFlagList = ¤ # hero / [O] / Body = B / [B] / PartList = P / " +
				"[P] / Type = box / SelfFlags = ¤ / CheckMask = hero # ¤",
			"",
		},
		{
			"a group", "", "Hud",
			"[V] / Camera = C / [C] / GroupList = default # ¤ / ¤ = raw / " +
				"[O] / Graphic = @ / Texture = pixel / Group = ¤ / OnCreate = Object.SetGroup ^ ¤",
			"",
		},
		{
			"a translation", "", "Hello",
			"[Locale] / LanguageList = En # Fr / [En] / ¤ = Hi / [Fr] / ¤ = Salut / " +
				"[O] / Graphic = @ / Text = @ / String = $¤",
			"",
		},
	} {
		t.Run(test.name, func(t *testing.T) {
			g := files{"game.ini": strings.ReplaceAll(test.text, "¤", test.old)}.write(t)
			notes, err := g.rename(".", test.target+test.old, "Other")
			must(t, err)
			g.want(files{"game.ini": strings.ReplaceAll(test.text, "¤", "Other")})
			if !strings.Contains(notes, test.note) {
				t.Errorf("the notes are %q", notes)
			}
			_, err = g.rename(".", test.target+"Other", test.old)
			must(t, err)
			g.want(nil)
		})
	}
}

func TestRenameRefusals(t *testing.T) {
	const set = "[O] / AnimationSet = S / [S] / StartAnim = Fly / KeyDuration = 1 / "
	for _, test := range []struct{ text, old, name, refusal string }{
		{"[A] / K = 1 / [B] / K = 2", "A", "B", "game.ini:3:2: there is already a section"},
		{"[A] / K = 1 / [C] / K = @B", "A", "B", `game.ini:4:6: this already names "B"`},
		{"[A] / K = 1 / [C] / K = @A", "A", "x.y", `cannot have "."`},
		{"[A] / K = 1", "A", "a;b", "a name has no"},
		{"[A] / K = 1", "a", "B", `did you mean "A"`},
		{"[Display] / Title = A", "Display", "Screen", "the engine finds the section"},
		{"[A] / Graphic = @ / Texture = pixel / Alpha = 1", "A.Alpha", "Opacity", "orx reads A.Alpha"},
		{"[A] / Graphic = @ / Texture = pixel / Mine = 1", "A.Mine", "Alpha", "orx reads A.Alpha"},
		{"[A] / K = 1 / [B@A] / L = 2", "A.K", "L", `there is already a key "L"`},
		{"[A] / K = 1 / [B] / K = caf\xe9 / L = @A.K", "A", "Été", "is not in UTF-8, so it cannot hold"},
		{"[a.png] / Graphic = @ / Texture = @", "a.png", "b.png", "new warning: there is no file"},
		{
			"[A] / V = % > Config.GetCurrentSection, Get <Data K / [AData] / K = 1", "A", "B",
			`A.V would change from "1"`,
		},
		{
			"[Hud] / Graphic = @ / Texture = pixel / Group = @ / [V] / Camera = C / [C] / GroupList = Hud", "Hud",
			"Bar", "a group",
		},
		{set + "Fly = # png", "Fly", "Soar", "Fly"},
		{
			set + "Prefix = Bat / Texture = pixel / Fly = 1 / [BatFly] / KeyDuration = 2", "BatFly", "Soar",
			`the form "Bat*"`,
		},
	} {
		g := files{"game.ini": test.text, "a.png": "", "Fly1.png": ""}.write(t)
		_, err := g.rename(".", test.old, test.name)
		g.wantRefusal(err, test.refusal)
	}
}

func TestRenameListsTheCodeAndData(t *testing.T) {
	g := files{
		"game.ini": "[Hard] / Size = 9 / [World] / Map = one.map / [Spawn] / Size = @World",
		"main.c":   `void f() { orxConfig_SetParent("World", "Hard"); }`,
		"one.map":  "[Tile1] / Name = World / [Tile2] / Name = World",
	}.write(t)
	notes, err := g.rename(".", "World", "Map")
	must(t, err)
	if notes != "main.c:1:33: note: the game's code has \"World\"\none.map:2:8: note: this data file has \"World\"\n" {
		t.Errorf("the notes are %q", notes)
	}
}

func TestRenameInGamesThatShareAFile(t *testing.T) {
	project := func(name string) files {
		return files{
			"one.ini":      "@shared.ini@ / [Display] / Title = One / [" + name + "] / Alpha = 1 / ",
			"two.ini":      "@shared.ini@ / [Display] / Title = Two / [" + name + "] / Alpha = 0 / ",
			"shared.ini":   "[Scene] / ChildList = " + name + " / ",
			"apart.ini":    "[Display] / Title = Three / [Hero] / Alpha = 1 / ",
			".cfgtool.ini": "[project] / entries = one.ini, two.ini, apart.ini",
		}
	}
	g := project("Hero").write(t)
	_, err := g.rename("one.ini", "Hero", "Knight")
	must(t, err)
	g.want(project("Knight"))
}

func TestRenameThroughALinkToASharedFile(t *testing.T) {
	g := files{
		"one/game.ini":   "@shared.ini@ / [Display] / Title = One / [Hero] / Alpha = 1",
		"one/shared.ini": "[Scene] / ChildList = Hero",
		"two/game.ini":   "@shared.ini@ / [Display] / Title = Two / [Hero] / Alpha = 0", ".cfgtool.ini": "",
	}.write(t)
	if err := os.Symlink("../one/shared.ini", g.path("two/shared.ini")); err != nil {
		t.Skip(err)
	}
	_, err := g.rename("one/game.ini", "Hero", "Knight")
	must(t, err)
	if got := g.read("two/game.ini") + g.read("two/shared.ini"); strings.Count(got, "Knight") != 2 {
		t.Errorf("the other game is now %q", got)
	}
}

func TestRenameReachesEveryFile(t *testing.T) {
	encrypted := func(text string) string { return string((&ast.Source{Key: "secret"}).Encode(lines(text))) }
	project := func(name string) files {
		return files{
			"game.ini":    "@locked.ini@ / [Display] / Title = A / [" + name + "] / Alpha = 1 / ",
			"locked.ini":  encrypted("[Locked@" + name + "] / "),
			"mods/a.cfg":  "[Mod@" + name + "] / ",
			"ignored.ini": "[Local@" + name + "] / ",
			".gitignore":  "ignored.ini / ",
			"main.c":      `void f() { orxConfig_Load("ignored.ini"); }`,
		}
	}
	g := project("Hero").write(t)
	if err := exec.Command("git", "init", "-q", g.options.Dir).Run(); err != nil {
		t.Skip(err)
	}
	_, err := g.rename("game.ini", "Hero", "Knight")
	g.wantRefusal(err, "locked.ini")

	g.options.EncryptionKey, g.options.Load = "secret", []string{"mods/a.cfg"}
	_, err = g.rename("game.ini", "Hero", "Knight")
	must(t, err)
	g.want(project("Knight"))
}
