package refactor_test

import (
	"os"
	"strings"
	"testing"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/lint"
	"github.com/cfgtool/cfgtool/lint/model"
	"github.com/cfgtool/cfgtool/refactor"
)

const hero = "[Hero] / Graphic = @ / Texture = pixel / "

func TestAKeyIsMendedBeforeItsValue(t *testing.T) {
	g := files{
		"game.ini":      "[Resource] / Watchlist = Config # Texture / ",
		"config/a.txt":  "",
		"texture/a.png": "",
	}.write(t)
	g.fix()
	g.want(files{"game.ini": "[Resource] / WatchList = Config # Texture / "})
}

func TestAFixThatRevealsAnother(t *testing.T) {
	g := files{"game.ini": hero + "alpha = 0,5 / smoothing = maybe / "}.write(t)
	notes := g.fix()
	g.want(files{"game.ini": hero + "Alpha = 0.5 / smoothing = maybe / "})
	if !strings.Contains(notes, "game.ini:5:1: note: misspelt-key is not fixed: there would be a new") {
		t.Errorf("the notes are %q", notes)
	}
}

func TestAFixClosesNoCycle(t *testing.T) {
	g := files{"game.ini": "[A@b] / [B@a] / "}.write(t)
	g.fix()
	if got := g.read("game.ini"); got == "[A@B]\n[B@A]\n" {
		t.Errorf("it is now %q", got)
	}
	for _, project := range []files{
		{"game.ini": "[Config] / DefaultParent = default / [Default@Base] / [Base] / K = 1 / "},
		{"game.ini": "@more.ini@ / [Display] / Title = A / ", "more.ini": "[More] / K = 1 / @GAME.ini@ / "},
		{"game.ini": "[A@b] / [B@A] / ", ".cfgtool.ini": "[rules] / parent-cycle = off"},
	} {
		g := project.write(t)
		g.fix()
		g.want(nil)
	}
}

func TestAReferenceKeepsItsValue(t *testing.T) {
	for _, reader := range []string{
		"[Fx] / Lifetime = @Hero / ",
		"[Fx] / Wait = % * &Hero.Lifetime 2 / ",
		"[Fx] / Graphic = @ / Texture = pixel / OnCreate = > Get Hero Lifetime, Object.SetLifeTime ^ < / ",
	} {
		g := files{"game.ini": hero + "Lifetime = 5 / " + reader}.write(t)
		g.fix()
		g.want(nil)
	}
}

func TestAnIgnoredFileKeepsItsValue(t *testing.T) {
	g := files{
		"game.ini": "[Display] / Title = A / " + hero + "Lifetime = 5 / ", "local.ini": "[Fx] / Lifetime = @Hero / ",
		".git/HEAD": "", ".gitignore": "local.ini", "main.c": `void f() { orxConfig_Load("local.ini"); }`,
	}.write(t)
	g.fix()
	g.want(nil)
}

func TestALevelKeepsItsValues(t *testing.T) {
	for _, test := range []struct{ base, level string }{
		{"", "[Level] / Lifetime = @Hero"},
		{"", "[Level] / Wait = % * &Hero.Lifetime 2"},
		// Only with the level does the base's reference lead to the key.
		{"[Fx] / Lifetime = @Level / [Level] / K = 1 / ", "[Level@Hero]"},
	} {
		g := files{
			"game.ini":   "[Display] / Title = A / " + hero + "Lifetime = 5 / " + test.base,
			"level1.ini": test.level, "level2.ini": "[Level] / K = 2", "main.c": `"level%d.ini"`,
		}.write(t)
		g.fix()
		g.want(nil)
	}
}

func TestARespeltKeyHidesNoValue(t *testing.T) {
	g := files{"game.ini": hero + "Alpha = 0,5 / [Wolf@Hero] / alpha = @Nowhere / "}.write(t)
	g.fix()
	g.want(files{"game.ini": hero + "Alpha = 0.5 / [Wolf@Hero] / alpha = @Nowhere / "})
}

func TestTwoGamesShareAFile(t *testing.T) {
	for _, path := range []string{".", "one.ini", "shared.ini"} {
		g := files{
			"one.ini":    "@shared.ini@ / [Display] / Title = One / [Boss] / Alpha = 1 / ",
			"two.ini":    "@shared.ini@ / [Display] / Title = Two / [boss] / Alpha = 1 / ",
			"shared.ini": "[Scene] / ChildList = Boss / ",
		}.write(t)
		g.fix(path)
		g.want(nil)
	}
}

func TestFixFollowsNoLinkOutOfTheProject(t *testing.T) {
	outside := files{"theirs.ini": hero + "alpha = 1 / "}.write(t)
	g := files{"game.ini": "@link.ini@ / [Scene] / ChildList = hero / "}.write(t)
	if err := os.Symlink(outside.path("theirs.ini"), g.path("link.ini")); err != nil {
		t.Skip(err)
	}
	notes := g.fix(".", "link.ini")
	outside.want(nil)
	g.want(files{"game.ini": "@link.ini@ / [Scene] / ChildList = Hero / "})
	if !strings.Contains(notes, "leads out of the project") {
		t.Errorf("the notes are %q", notes)
	}
}

// replacing is a rule whose fix replaces a text, wherever it stands.
func replacing(old, text string) *lint.Rule {
	check := func(p *lint.Pass, b *model.Block) {
		for _, n := range b.Nodes {
			if at := strings.Index(n.Span.Of(b.File.Text), old); at >= 0 {
				span := ast.Span{Start: n.Span.Start + at, End: n.Span.Start + at + len(old)}
				p.Reportf(b.File.At(span), "replace it").Fix = []ast.Edit{{Span: span, Text: text}}
			}
		}
	}
	return &lint.Rule{Name: "replace", Severity: ast.Hint, Summary: "A test", Block: check}
}

func TestAFixChangesOnlyWhatItMeansTo(t *testing.T) {
	const project = "[Base] / Old = 0 / [A@Base] / Mine = 1 / Other = 2 / [Heir@A] / [Reader] / X = @A.Other / "
	for _, test := range []struct{ old, text, refusal string }{
		{"Mine = 1", "Ours = 7\nMore = 8", ""},
		{"Mine = 1\n", "", ""},
		{"Other = 2", "Other = 3", ""},
		{"Other = 2", "Another = 2", "Reader.X would lose its value"},
		{"Mine = 1", "[B]", "A.Other would lose its value"},
		{"[A@Base]", "[A@Reader]", `"Base" is right as it is`},
	} {
		g := files{"game.ini": project}.write(t)
		rules := []*lint.Rule{replacing(test.old, test.text)}
		fixed, err := refactor.Fix(t.Context(), lint.Options{Options: g.options, Rules: rules})
		must(t, err)
		notes := notesOf(fixed.Change)
		if (len(fixed.Files) == 1) != (test.refusal == "") || !strings.Contains(notes, test.refusal) {
			t.Errorf("%q to %q changes %d files, with the notes %q", test.old, test.text, len(fixed.Files), notes)
		}
	}
}
