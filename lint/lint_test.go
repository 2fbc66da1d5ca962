package lint_test

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/docs/rules"
	"github.com/cfgtool/cfgtool/lint"
	"github.com/cfgtool/cfgtool/lint/project"
)

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

type files map[string]string

func (f files) write(t testing.TB) lint.Options {
	dir := t.TempDir()
	for name, text := range f {
		must(t, os.MkdirAll(filepath.Dir(filepath.Join(dir, name)), 0o755))
		must(t, os.WriteFile(filepath.Join(dir, name), []byte(text), 0o644))
	}
	return lint.Options{Options: project.Options{Dir: dir}}
}

func run(t testing.TB, o lint.Options) *lint.Result {
	t.Helper()
	result, err := lint.Run(o)
	must(t, err)
	return result
}

func TestEachRuleHasAPageWhoseExampleRuns(t *testing.T) {
	index, err := rules.Pages.ReadFile("README.md")
	must(t, err)
	example := regexp.MustCompile("(?s)(?:With the file `(.*?)`:\n\n)?```ini\n(.*?)```\n\n```text\n(.+?)```")
	schemaBlock := regexp.MustCompile("(?s)With the schema `(.*?)`:\n\n```ini\n(.*?)```")
	picture := regexp.MustCompile("With the 32x32 image `(.*?)`")
	letters := regexp.MustCompile(`<(\d+) letters>`)
	for _, rule := range lint.Rules() {
		page, err := rules.Pages.ReadFile(rule.Name + ".md")
		must(t, err)
		heading := fmt.Sprintf("%s. Severity: %s.", rule.Summary, rule.Severity)
		row := fmt.Sprintf("(%s.md) | %s | %s |", rule.Name, rule.Severity, rule.Summary)
		if !strings.Contains(string(page), heading) || !strings.Contains(string(index), row) {
			t.Errorf("the page or the index of %s does not say %q", rule.Name, heading)
		}
		ownSchema := schemaBlock.FindStringSubmatch(string(page))
		parts := example.FindStringSubmatch(schemaBlock.ReplaceAllString(string(page), ""))
		text := letters.ReplaceAllStringFunc(parts[2], func(hole string) string {
			n, _ := strconv.Atoi(letters.FindStringSubmatch(hole)[1])
			return strings.Repeat("x", n)
		})
		placeholders := strings.NewReplacer("<non-breaking space>", "\u00a0", "<byte E9>", "\xe9")
		project := files{"game.ini": placeholders.Replace(text)}
		if parts[1] != "" {
			project[parts[1]] = ""
		}
		if named := picture.FindStringSubmatch(string(page)); named != nil {
			project[named[1]] = pngOf(t, 32, 32)
		}
		if ownSchema != nil {
			project[".cfgtool.ini"] = "[project]\nschemas = " + ownSchema[1]
			project[ownSchema[1]] = ownSchema[2]
		}
		got := ""
		for _, d := range run(t, project.write(t)).Findings {
			if d.Rule == rule.Name {
				got += d.String() + "\n"
			}
		}
		if got != parts[3] {
			t.Errorf("%s.md shows\n%sand the linter says\n%s", rule.Name, parts[3], got)
		}
	}
}

// In these projects, "; want RULE" marks each line that has an error or a warning.
func TestProjects(t *testing.T) {
	const display = "[Display]\nTitle = Demo\n"
	for name, project := range map[string]files{
		"entries in one folder stay apart": {
			"a.ini": display + "[Unit]\nK = 1\n",
			"b.ini": display + "[Ogre@Unit] ; want undeclared-parent\n",
		},
		"a mistake that two entries share": {
			"a.ini": display + "@base.ini@\n", "b.ini": display + "@base.ini@\n",
			"base.ini": "[Scene]\nChildList = Nothing1 ; want missing-section\n",
		},
		"a value that a level overrides": {
			"game.ini": display + "[Sky]\nGraphic = @\nTexture = pixel\nAlpha = thin ; want wrong-type\n",
			"one.ini":  "[Sky]\nAlpha = 0,5 ; want wrong-type\n", "two.ini": "[Sky]\nAlpha = 1\n",
		},
		"conditions inside conditions": {
			"game.ini": "@mac?mac.ini@\n", "mac.ini": "@debug?deep.ini@\n@android?gone.ini@ ; want missing-include\n",
			"deep.ini": "[Display]\nVSync = on ; want wrong-type\n",
		},
		"the game runs in a folder that is not checked in": {
			"data/config/game.ini": display +
				"[Resource]\nTexture = bundle: # ../data/art\n@../data/config/more.ini@\n",
			"data/config/more.ini": "[A]\nGraphic = @\nTexture = a.png\n[B@A]\nTexture = b.png ; want missing-asset\n",
			"data/art/a.png":       "", "sketches/b.png": "",
		},
		"a folder that the code adds": {
			"game.ini": "[Resource]\nTexture = art\n[A]\nGraphic = @\nTexture = a.png\n", "extra/a.png": "",
			"main.c": `orxResource_AddStorage("Texture", "../extra", 0);`,
		},
		"ignored files": {
			"game.ini":     "@local.ini@\n@mine.ini@\n[A]\nGraphic = @\nTexture = built.png\n",
			".gitignore":   "local.ini\nmi*.ini\nout/\nbuilt.png\n",
			"out/game.ini": "[Broken\n", "CreationTemplate.ini": "[Broken\n",
		},
		"an ignored folder excuses no broken extension": {
			"game.ini": "[Resource]\nTexture = art # out\n[A]\nGraphic = @\nTexture = a.qoi\n[B@A]\n" +
				"Texture = a.pg ; want missing-asset\n",
			".gitignore": "out/\n", "art/a.png": "",
		},
		"a later file that git ignores": {
			".cfgtool.ini": "[project]\nload = save.ini\n", ".gitignore": "save.ini\n",
			"game.ini": "[Display]\nVSync = on ; want wrong-type\n",
		},
		"names in other languages": {
			"game.ini": "[Scene]\nChildList = FromLua # FromNim # FromOCaml # Level12 # RedWolf #\n" +
				"  InComment # ; want missing-section\n  InEngine ; want missing-section\nParts = Red # Wolf\n",
			"a.lua": "create('FromLua') -- create('InComment')", "b.nim": `create("FromNim") # "InComment"`,
			"c.ml":                     `(* "InComment" *) create "FromOCaml"`,
			"d.c":                      `print(b, "Level%d", n); print(b, "%s%s", colour, beast); // "InComment"`,
			"orx/src/core/orxConfig.c": `"InEngine"`,
		},
		"a parent that the code sets": {
			"game.ini": "[Low]\nCount = 1\n[World]\n[Cell]\nSize = @World.Count\n",
			"a.c":      `orxConfig_SetParent("World", quality);`,
		},
		"keys in the wrong part": {
			"game.ini": "[Crate]\nSize = (8, 8)\nBody = Body\n[Body]\nPartList = Part\n" +
				"Solid = true ; want misplaced-key\n[Part]\nType = box\nDynamic = true ; want misplaced-key\n",
		},
		"the misspelt key is the only sign": {"game.ini": "[Scene]\nChildLst = A ; want misspelt-key\n"},
		"a block that runs on": {"game.ini": "[A]\nX = \"open ; want swallowed-line\n" +
			"Y = \"z\" ; want ignored-text\n"},
		"commands": {"game.ini": `[Console]
Hide = Object.Enable
[A]
OnCreate = Hide ^ false, Object.AddFX ^ Gone ; want missing-section
OnDelete = EvalIf true "Object.Delet ^" ; want unknown-command
OnPrepare = Object.SetAlpha ^ half ; want command-arguments
TrackList = T
[T]
1 = Explode, loudly
2 = Object.Delete ^ now ; want command-arguments
`},
		"ignore comments": {"game.ini": `[Display]
VSync = on ; cfgtool: ignore[wrong-type] ours
; cfgtool: ignore[misplaced-key, wrong-type]
ShowFPS = true
Smoothing = on ; want wrong-type
[Render] ; cfgtool: ignore[wrong-type]
ShowFPS = on
[Mouse]
ShowCursor = on ; want wrong-type
`},
		"a schema of the game's own, without orx's": {
			".cfgtool.ini": "[project]\nschemas = schema.ini\norx-schema = false\nexclude = old/\n[rules]\n" +
				"duplicate-key = off\n",
			"schema.ini": "[Kind:Spell]\n.Markers = Mana\nMana = int(0..9)\nNext = section(Spell)\n" +
				"School = word(fire ice)\n[Commands]\nCast = Spell:section(Spell)\n",
			"game.ini": "[Display]\nVSync = on\nVSync = off\n[Bolt]\nMana = 12 ; want wrong-type\nNext = Nova\n" +
				"X = % Cast Novaa ; want missing-section\n[Nova]\nSchool = fir ; want unknown-word\n",
			"old/a.ini": "[Broken\n",
		},
	} {
		t.Run(name, func(t *testing.T) {
			want, got := map[string]bool{}, map[string]bool{}
			for file, text := range project {
				for i, line := range strings.Split(text, "\n") {
					if _, rule, marked := strings.Cut(line, "; want "); marked {
						want[fmt.Sprintf("%s:%d %s", file, i+1, rule)] = true
					}
				}
			}
			findings := run(t, project.write(t)).Findings
			for _, d := range findings {
				if at := d.Place.String() + " " + d.Rule; d.Severity > ast.Hint {
					got[at] = !got[at]
				}
			}
			if diff := cmp.Diff(want, got); diff != "" {
				t.Errorf("-want +got:\n%s%v", diff, findings)
			}
		})
	}
}

func TestReadsNothingOutsideTheCheckout(t *testing.T) {
	outside := files{"secret.ini": "the password\n\n[Base]\n", "main.c": `"Secret"`}.write(t).Dir
	o := files{".git/HEAD": "", "game.ini": "@link.ini@\n@" + filepath.ToSlash(outside) +
		"/secret.ini@\n@dir/secret.ini@\n[A]\nChildList = Secret\n"}.write(t)
	for link, target := range map[string]string{"link.ini": "secret.ini", "dir": ".", "main.c": "main.c"} {
		must(t, os.Symlink(filepath.Join(outside, target), filepath.Join(o.Dir, link)))
	}
	got := fmt.Sprint(run(t, o).Findings)
	if strings.Contains(got, "password") || strings.Count(got, "outside the checkout") != 3 ||
		!strings.Contains(got, `no section "Secret"`) {
		t.Errorf("got %s", got)
	}
	o.Search = []string{outside}
	got = fmt.Sprint(run(t, o).Findings)
	if strings.Contains(got, "outside the checkout") {
		t.Errorf("with the folder named, got %s", got)
	}
}

func TestManyMisspeltNames(t *testing.T) {
	var text strings.Builder
	for i := range 2000 {
		fmt.Fprintf(&text, "[Monster%dKing]\nChildList = Monster%dKng\n", i, (i+1)%2000)
	}
	findings := run(t, files{"game.ini": text.String()}.write(t)).Findings
	if len(findings) != 2000 {
		t.Fatalf("got %d findings", len(findings))
	}
	for i, d := range findings {
		if !strings.Contains(d.Message, fmt.Sprintf(`did you mean "Monster%dKing"`, (i+1)%2000)) {
			t.Fatal(d)
		}
	}
}

// A fix must leave a file that loads no worse, and fixing must come to an end.
func FuzzLint(f *testing.F) {
	names, _ := filepath.Glob("../testdata/cases/lint/*/game.ini")
	for _, name := range names {
		data, err := os.ReadFile(name)
		must(f, err)
		f.Add(data)
	}
	o := files{".git/HEAD": "", "art/Grass.png": "", "Enemies.ini": "[Bat]\n", "a.c": `"Hero" "%s%s"`}.write(f)
	o.Paths = []string{"game.ini"}
	f.Fuzz(func(t *testing.T, data []byte) {
		for range 20 {
			o.Unsaved = map[string][]byte{"game.ini": data}
			result := run(t, o)
			for _, d := range result.Findings {
				ast.ApplyEdits(d.Source.Text, d.Guess)
				if strings.ContainsAny(d.String(), "\x1b\n") || d.Start > d.End || d.End > len(d.Source.Text) {
					t.Fatalf("unsafe finding %q", d)
				}
			}
			fixes := fix(t, o).Files
			if len(fixes) == 0 {
				return
			}
			before := ast.HasError(ast.Parse(fixes[0].Source).Diagnostics)
			data = fixes[0].Source.Encode(fixes[0].Text)
			if !before && ast.HasError(ast.Parse(&ast.Source{Text: fixes[0].Text}).Diagnostics) {
				t.Fatalf("the fixes gave %q", data)
			}
		}
		t.Fatalf("fixing goes on and on: %q", data)
	})
}
