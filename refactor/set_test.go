package refactor_test

import (
	"strings"
	"testing"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/refactor"
)

// assignment reads Section.Key=Value, Section.Key+=Value, or Section.Key for a removal.
func assignment(text string) refactor.Assignment {
	name, value, hasValue := strings.Cut(text, "=")
	name, appends := strings.CutSuffix(name, "+")
	section, key, _ := strings.Cut(name, ".")
	a := refactor.Assignment{Section: section, Key: key, Append: appends}
	if hasValue {
		a.Value = ast.ParseLiteral(value)
	}
	return a
}

func (g *game) set(scope refactor.Scope, assignments ...refactor.Assignment) (*refactor.Assigned, error) {
	assigned, err := g.open(".").Set(g.t.Context(), scope, assignments...)
	if err != nil {
		return nil, err
	}
	return assigned, assigned.Write()
}

func TestSet(t *testing.T) {
	for _, test := range []struct {
		before, change, after string
		heirs                 int
	}{
		{
			"[A] / K = 1 ; why / [B@A] / [C@B] / [D@A] / K = 5", "A.K=2",
			"[A] / K = 2 ; why / [B@A] / [C@B] / [D@A] / K = 5", 2,
		},
		{"[A] / K = 1 / [A] / K = 2", "A.K=3", "[A] / K = 1 / [A] / K = 3", 0},
		{
			"[A] / K = 1 / [B@A] / Size  = 2 / L     = 3 /  / [C]", "B.K=2",
			"[A] / K = 1 / [B@A] / Size  = 2 / L     = 3 / K     = 2 /  / [C]", 0,
		},
		{"[T] / V = 1 / [A] / K = @T.V", "A.K=2", "[T] / V = 1 / [A] / K = 2", 0},
		{"[T] / V = 1 / [A] / K = 1", "A.K=@T.V", "[T] / V = 1 / [A] / K = @T.V", 0},
		{"[A] / K = a / K += b", "A.K=a#c#d", "[A] / K = a / K += c # d", 0},
		{"[A] / K = a / K += b / L = 1", "A.K=c", "[A] / K = c / L = 1", 0},
		{"[A] / K = a / [B@A] / K += b", "A.K+=c", "[A] / K = a # c / [B@A] / K += b", 0},
		{"[A@B@C] / K = 1 /  / [C] / L = 1 / ", "B.K=2", "[A@B@C] / K = 1 /  / [C] / L = 1 /  / [B] / K = 2 / ", 0},
		{"[A] / K = 1 / ", "Display.Title=a;b", "[A] / K = 1 /  / [Display] / Title = \"a;b\" / ", 0},
		{
			"[A] / K = 1 / [B@A] / K = 2 / K += 3 / L = @.K / [B] / K = 4 / [C@B]", "B.K",
			"[A] / K = 1 / [B@A] / L = @.K / [B] / [C@B]", 1,
		},
		{"[A] / ; cfgtool: ignore[misspelt-key] / K = 1 / L = 2", "A.K", "[A] / L = 2", 0},
	} {
		g := files{"game.ini": test.before}.write(t)
		assigned, err := g.set(refactor.Scope{}, assignment(test.change))
		if err != nil || assigned.Outcomes[0].Heirs != test.heirs {
			t.Errorf("%s in %q: %+v, %v", test.change, test.before, assigned, err)
		}
		g.want(files{"game.ini": test.after})
	}
}

func TestSetRefusals(t *testing.T) {
	for _, test := range []struct{ text, change, refusal string }{
		{hero, "Hero.Alpha=much", "wrong-type"},
		{hero, "Hero.ChildList=Hero", "child-cycle"},
		{hero, "hero.Alpha=1", `did you mean "Hero"`},
		{hero, "Hero.K=a;b # c", "orx syntax cannot hold it"},
		{hero + "[B@Hero]", "B.Texture", "game.ini:3:11: B.Texture has no value of its own"},
		{"[A] / K = 1 / [B] / L = @A.K", "A.K", "game.ini:4:1: B.L would lose its value"},
		{"[A] / K = 1 / %Set A K 2 /  / ", "A.K=3", "game.ini:3:1: this command gives A.K its value"},
		{"[A] / K = @B / [B] / K = 1", "A.K+=2", "appends nothing"},
	} {
		g := files{"game.ini": test.text}.write(t)
		_, err := g.set(refactor.Scope{}, assignment(test.change))
		g.wantRefusal(err, test.refusal)
	}
}

func TestSetProvesEveryGame(t *testing.T) {
	g := files{
		"one.ini":    "@shared.ini@ / [Display] / Title = One / [Boss] / Alpha = 1 / ",
		"two.ini":    "@shared.ini@ / [Display] / Title = Two / ",
		"shared.ini": "[Scene] / ChildList = Rock / [Rock] / Alpha = 1 / ",
	}.write(t)
	_, err := g.open("one.ini").Set(t.Context(), refactor.Scope{File: "one.ini"}, assignment("Scene.ChildList=Boss"))
	g.wantRefusal(err, `there is no section "Boss"`)
}

func TestTheScopeDecidesTheLine(t *testing.T) {
	project := files{
		"game.ini": "[Display] / Title = A / [A] / K = 1 / @windows?win.ini@ / ", "win.ini": "[A] / K = 2 / ",
		"level1.ini": "[Level] / K = 1 / ", "level2.ini": "[Level] / K = 2 / ", "main.c": `"level%d.ini"`,
	}
	onLinux := refactor.Scope{System: map[string]string{"Platform": "linux"}}
	g := project.write(t)
	assigned, err := g.set(onLinux, assignment("A.K=7"))
	must(t, err)
	g.want(files{"game.ini": strings.Replace(project["game.ini"], "K = 1", "K = 7", 1)})
	if notes := notesOf(assigned.Change); notes != "win.ini:2:1: note: A.K is still \"2\" on windows\n" {
		t.Errorf("the notes are %q", notes)
	}

	g = project.write(t)
	_, err = g.set(onLinux, assignment("Level.K=7"))
	g.wantRefusal(err, "name one of those files")
	_, err = g.set(refactor.Scope{System: map[string]string{"Platform": "windows"}}, assignment("A.K=7"))
	must(t, err)
	_, err = g.set(refactor.Scope{File: "level1.ini"}, assignment("Level.K=7"))
	must(t, err)
	_, err = g.set(refactor.Scope{Load: []string{"level2.ini"}}, assignment("Level.K"))
	must(t, err)
	g.want(files{"win.ini": "[A] / K = 7 / ", "level1.ini": "[Level] / K = 7 / ", "level2.ini": "[Level] / "})
}

func TestSetFromJSONWritesOnlyWhatDiffers(t *testing.T) {
	g := files{"game.ini": "[A] / K = 1 / Name = @ / Gone = 1 / Say = \"a ~ b\" / [B@A] / L = @A.K / "}.write(t)
	assignments, err := refactor.ReadAssignments(&ast.Source{Text: `{
		"A": {"K": [2.50], "Name": ["A"], "Gone": null, "Say": "a ~ c"},
		"B": {"K": ["1"], "Name": "B", "L": ["1"], "Mail": ["@home"], "Absent": null}}`})
	must(t, err)
	_, err = g.set(refactor.Scope{}, assignments...)
	must(t, err)
	g.want(files{"game.ini": "[A] / K = 2.50 / Name = @ / Say = \"a ~ c\" / [B@A] / L = @A.K / Mail = \"@home\" / "})
}

func TestSetFromJSONKeepsTextThatIsNotUTF8(t *testing.T) {
	g := files{"game.ini": "@old.ini@ / [B@A] / K = 1 / ", "old.ini": "[A] / Name = caf\xe9 / "}.write(t)
	assignments, err := refactor.ReadAssignments(&ast.Source{Text: `{"B": {"Name": ["caf\ufffd"]}}`})
	must(t, err)
	_, err = g.set(refactor.Scope{}, assignments...)
	must(t, err)
	g.want(nil)
}

func TestBadJSON(t *testing.T) {
	for text, want := range map[string]string{
		``:                       "a.json:1:1: the JSON ends too soon",
		`{"K": ["1"]}`:           `a.json:1:8: expected an object of keys for "K"`,
		"{\"A\": {\n\"K\": []}}": "a.json:2:8: a list needs an item",
		`{"A": {"K": [[1]]}}`:    "an item must be",
		`{"A": {"K": 1,}}`:       "invalid character",
		`{} {}`:                  "more text",
	} {
		_, err := refactor.ReadAssignments(&ast.Source{Name: "a.json", Text: text})
		if !strings.Contains(withPlace(err), want) {
			t.Errorf("%q gives %v, want %q", text, err, want)
		}
	}
}
