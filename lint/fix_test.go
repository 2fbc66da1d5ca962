package lint_test

import (
	"strings"
	"testing"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/lint"
	"github.com/cfgtool/cfgtool/refactor"
)

const hero = "[Hero]\nGraphic = @\nTexture = pixel\n"

// warnings returns the errors and warnings of a project as lines, and game.ini after --fix.
func warnings(t *testing.T, project files) (lines, fixed string) {
	t.Helper()
	o := project.write(t)
	o.Paths = []string{"game.ini"}
	result := run(t, o)
	for _, d := range result.Findings {
		if d.Severity > ast.Hint {
			lines += d.String() + "\n"
		}
	}
	fixed = project["game.ini"]
	for _, file := range fix(t, o).Files {
		fixed = file.Text
	}
	return lines, fixed
}

func fix(t *testing.T, o lint.Options) *refactor.Fixed {
	t.Helper()
	fixed, err := refactor.Fix(t.Context(), o)
	if err != nil {
		t.Fatal(err)
	}
	return fixed
}

func TestCertainFixes(t *testing.T) {
	for _, c := range []struct{ before, wrong, right string }{
		{hero + "Alpha = ", "0,5", "0.5"},
		{hero + "Alpha = ", "0,125", "0.125"},
		{hero + "LifeTime = ", "0,5 ~ 1,0", "0.5 ~ 1.0"},
		{hero + "Smoothing = ", "yes", "true"},
		{hero + "Color = ", "#FF8800", "(255, 136, 0)"},
		{hero, "lifetime = 1", "LifeTime = 1"},
		{hero + "[Scene]\nChildList = ", "hero", "Hero"},
		{hero, "[Knight@hero]", "[Knight@Hero]"},
		{"[Tune]\nSize = 2\n" + hero + "Scale = ", "@Tune.size", "@Tune.Size"},
		{"[Tune]\nSize = 2\n" + hero + "Scale = ", "@tune.Size", "@Tune.Size"},
		{"[Display]\nScreenWidth = ", "0640", "640"},
		{"[Input]\n", "key_a = Jump", "KEY_A = Jump"},
	} {
		if _, fixed := warnings(t, files{"game.ini": c.before + c.wrong}); fixed != c.before+c.right {
			t.Errorf("%q becomes %q, want %q", c.wrong, fixed, c.before+c.right)
		}
	}
}

func TestAGuessIsNoFix(t *testing.T) {
	check := func(project files, want string) {
		t.Helper()
		if lines, fixed := warnings(t, project); fixed != project["game.ini"] || !strings.Contains(lines, want) {
			t.Errorf("%q becomes %q, with\n%swant no change, and %s", project["game.ini"], fixed, lines, want)
		}
	}
	for text, want := range map[string]string{
		hero + "Position = 10,20":                       "write (10, 20) [",
		hero + "Position = 100,200":                     "write (100, 200) [",
		hero + "Position = -1.5, 2, 0":                  "write (-1.5, 2, 0) [",
		hero + "Position = 0,0 ~ 10,20":                 "write (0, 0) ~ (10, 20) [",
		hero + "Scale = 2,3":                            "write (2, 3), or 2.3 if",
		hero + "Scale = 0,5 ~ 1,5":                      "or 0.5 ~ 1.5 if",
		hero + "Scale = 0,5 ~ 1":                        "write 0.5 ~ 1",
		hero + "Position = 1,2,3,4":                     "two or three in brackets",
		hero + "Alpha = 1,":                             "write one number",
		hero + "Speed = 10,0":                           "write (10, 0) [",
		hero + "Size = 10,20":                           "write (10, 20) [",
		hero + "Color = 255,0,0":                        "write (255, 0, 0) [",
		hero + "Rotation = 0,90":                        "write 0.90",
		hero + "Alpha = 1,5":                            "write 1.5",
		hero + "LifeTime = 1,000 ~ 2,000":               "write 1000 ~ 2000, or",
		hero + "HSL = #FF8800":                          "write Color = (255, 136, 0)",
		hero + "RGB = #FF8800":                          "write Color = (255, 136, 0)",
		hero + "Alpha = @Tune.V\n[Tune]\nV = 0,5":       "write 0.5",
		hero + "Alpha = 0,5\nSize = @.Alpha":            `"0,5"`,
		hero + "Smoothing = @Menu.V\n[Menu]\nV = on":    "write true",
		"[Slot]\nType = hsl\nEndValue = #FF8800":        "write (255, 136, 0)",
		"[Camera]\nFrustumWidth = 1,280":                "write 1280, or 1.280 if",
		"[Display]\nScreenWidth = 1,280":                "write 1280 [",
		"[Font]\nCharacterWidthList = 8,9":              "write 8 # 9, or 8.9 if",
		"[Stats]\nposition = 3":                         `did you mean "Position"`,
		"[Input]\nKEY_A = Left\nkey_a = Jump":           `did you mean "KEY_A"`,
		hero + "lifetime = 1\nLifetime = 2":             `did you mean "LifeTime"`,
		hero + "[HERO]\n[Scene]\nChildList = hero":      `did you mean "HERO"`,
		"[Tree]\nChildList = branch\n[Branch@Tree]":     `did you mean "Branch"`,
		"[One@two]\n[Two@One]":                          `did you mean "Two"`,
		"[T]\nHp = 1\nHP = 2\n[A]\nLife = @T.hp":        `did you mean "Hp"`,
		"[P]\nHp = 1\n[T@P]\nHP = 2\n[A]\nLife = @T.hp": `did you mean "HP"`,
		"[A]\nOne = @A.two\nTwo = @A.One":               `did you mean "Two"`,
		"[One]\nK = @two\n[Two]\nK = @One":              `did you mean "Two"`,
		"[S]\nChildList = A\n[A]\nGraphic = @\nK = @.tint\nTint = 1\n[B@A]\ntint = 2": `did you mean "Tint"`,
	} {
		check(files{"game.ini": text}, want)
	}
	check(files{"game.ini": hero + "Smoothing = on", "a.c": `is("Smoothing", "on")`}, "write true")
	check(files{"game.ini": "[A]\nGraphic = @\nTexture = map.png", "a/Map.png": "", "b/MAP.png": ""}, `write "Map.png"`)
}
