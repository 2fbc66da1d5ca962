package lint_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/cfgtool/cfgtool/lint"
	"github.com/cfgtool/cfgtool/lint/model"
	"github.com/cfgtool/cfgtool/lint/project"
	"github.com/cfgtool/cfgtool/lint/rule"
)

// The generated games have few names, some of them misspelt, so that nearly every line bears on another.
var (
	sectionNames = strings.Fields(`Hero Herp Thing Sword sword Tuning Level Fly Fly1 Fly2 Walker Scene Color Resource
		Input Locale English Part`)
	keyNames  = strings.Fields("Alpha Alpa Power Powre Tint Image Scale ChildList Texture Fly Greeting")
	lineForms = []string{
		"[$S]", "[$S]", "[$S@$S]", "[$S@$S]", "[$S@@]", "![$S]", "; a comment", "",
		"ChildList = $S # $S", "ChildList += $S", "ChildList = $S@$S", "Graphic = @", "Graphic = $S",
		"Body = $S", "PartList = $S", "TrackList = $S", "TriggerList = $S", "AnimationSet = $S",
		"Shader = $S", "ParamList = $K", "Text = $S", "Camera = $S",
		"Texture = a.png", "Texture = A.png", "Texture = b.png", "Texture = art", "Texture = @.Image",
		"Image = gone.png", "TextureList = gone.png",
		"StartAnim = Fly", "StartAnim = Fli", "Fly-> = Fly # .Walker", "Prefix = Hero", "KeyDuration = x",
		"StartAnim = Fly\nTexture = pixel\nAnimationSet = @", "Fly = 0", "KeyDuration = % Get $S $K",
		"$K = 0.5", "$K = 2", "$K = (1, 2)", "$K = $S", "$K = @$S", "$K = @$S.$K", "$K = @.$K",
		"$K = % Get $S $K", "$K = % * &$S.$K 2",
		"Color = Tint", "Color = @.Tint", "Group = Front", "Group = Frant", "GroupList = Front",
		"Solid = true", "Dynamic = yes",
		"OnCreate = Object.AddTrack ^ $S", "0.5 = Object.Create $S", "1 = Set $S $K 1", "1 = Hide ^",
		"Collide:$S = Object.Delete ^",
		"String = $$Greeting", "Language = English", "KEY_SPACE = Jump", "KEY_SPCE = Jump",
		"Collection = stack", "Quantity = 1.5",
	}
	rareLines = []string{
		"[Config]\nDefaultParent = $S", "[Console]\nHide = Object.Enable",
		"% Set $S $K 3\n", "% Config.SetParent $S $S\n",
		"% > Get $S $K, Set $S $K <\n", "@windows?extra.ini@", "@extra.ini@",
	}
)

type generator struct{ *rand.Rand }

func (g generator) pick(list []string) string { return list[g.IntN(len(list))] }

func (g generator) line() string {
	line := g.pick(lineForms)
	if g.IntN(60) == 0 {
		line = g.pick(rareLines)
	}
	for strings.Contains(line, "$S") || strings.Contains(line, "$K") {
		line = strings.Replace(line, "$S", g.pick(sectionNames), 1)
		line = strings.Replace(line, "$K", g.pick(keyNames), 1)
	}
	return strings.ReplaceAll(line, "$$", "$")
}

func (g generator) file(lines int) string {
	text := "[" + g.pick(sectionNames) + "]\n"
	for range lines {
		text += g.line() + "\n"
	}
	return text
}

func (g generator) game() files {
	return files{
		"game.ini":          "[Display]\nTitle = Demo\n@base.ini@\n@windows?win.ini@\n" + g.file(12),
		"base.ini":          g.file(25),
		"gamed.ini":         "@game.ini@\n" + g.file(5),
		"gamep.ini":         g.file(3) + "@game.ini@\n",
		"win.ini":           g.file(4),
		"extra.ini":         "[Extra]\nChildList = Sword\n",
		"levels/level1.ini": "[Level]\n" + g.file(6),
		"levels/level2.ini": "[Level]\n" + g.file(6),
		"draft.ini":         "[Draft@Thing]\n" + g.file(4),
		"art/a.png":         "",
		"main.c":            `sprintf(name, "levels/level%d.ini", n); create("Scene");`,
	}
}

// gameOfCopies has a copy of its entry file for each platform. The copies differ by a line.
func (g generator) gameOfCopies() files {
	entry := "[Display]\nTitle = Demo\n[Resource]\nTexture = art\n" + g.file(8)
	include := "@../../data/base.ini@\n"
	after := g.file(8)
	return files{
		"bin/linux/game.ini":    entry + include + after,
		"bin/mac/game.ini":      entry + include + g.edit(after),
		"bin/windows/game.ini":  g.edit(entry) + include + after,
		"bin/linux/art/a.png":   "",
		"bin/windows/art/A.png": "",
		"bin/mac/b.png":         "",
		"data/base.ini":         g.file(25),
	}
}

// edit adds, removes or replaces one line after the first, or changes its value.
func (g generator) edit(text string) string {
	lines := strings.SplitAfter(text, "\n")
	at := 1 + g.IntN(len(lines)-1)
	end := min(at+g.IntN(2), len(lines)-1)
	if key, _, isEntry := strings.Cut(lines[at], "="); isEntry && g.IntN(3) == 0 {
		lines[at] = key + "= " + g.pick([]string{"1", "2", "art", "a.png", g.pick(sectionNames)}) + "\n"
		return strings.Join(lines, "")
	}
	if end > at && g.IntN(2) == 0 {
		return strings.Join(slices.Delete(lines, at, end), "")
	}
	return strings.Join(slices.Replace(lines, at, end, g.line()+"\n"), "")
}

func describe(result *lint.Result) (lines []string) {
	for _, d := range result.Findings {
		lines = append(lines, fmt.Sprint(d, d.Notes, d.Fix, d.Guess))
	}
	for _, g := range result.Models[0].Games {
		for link := range g.Links() {
			lines = append(lines, fmt.Sprint(link.Prefix(), link.Role, link.Target, link.Kinds))
		}
	}
	return lines
}

func check(t *testing.T, p *project.Project, earlier *lint.Result) *lint.Result {
	var before *model.Model
	if earlier != nil {
		before = earlier.Models[0]
	}
	m, err := model.Analyze(t.Context(), p, p.Games, before)
	must(t, err)
	result, err := lint.Check(t.Context(), m, lint.Options{Earlier: earlier, Keep: true})
	must(t, err)
	return result
}

func open(t *testing.T, o lint.Options) *project.Project {
	projects, err := project.Open(t.Context(), o.Options, ".")
	must(t, err)
	return projects[0]
}

const generatedGames = 20

var editedFiles = []string{"game.ini", "base.ini", "base.ini", "levels/level1.ini", "draft.ini", "gamed.ini"}

func TestAnEditGivesWhatAFreshRunDoes(t *testing.T) {
	for seed := range uint64(generatedGames) {
		g := generator{rand.New(rand.NewPCG(seed, 1))}
		game := g.game()
		p := open(t, game.write(t))
		result := check(t, p, nil)
		for step := range 12 {
			name := g.pick(editedFiles)
			before := game[name]
			game[name] = g.edit(before)
			var err error
			p, err = p.Edit(t.Context(), map[string][]byte{name: []byte(game[name])})
			must(t, err)
			result = check(t, p, result)
			if diff := cmp.Diff(describe(check(t, p, nil)), describe(result)); diff != "" {
				t.Fatalf("seed %d, step %d: -fresh +edited:\n%s\n%s changed by\n%s\nin %v",
					seed, step, diff, name, cmp.Diff(before, game[name]), game)
			}
		}
	}
}

// A rule that is not tracked runs on all of each program, so it shows what skipping work must not change.
func TestALevelOrABuildGivesWhatRunningEverythingDoes(t *testing.T) {
	tracked := lint.Rules()
	var untracked []*lint.Rule
	for _, r := range tracked {
		untracked = append(untracked, new(*r))
		untracked[len(untracked)-1].Tracked = false
	}
	for seed := range uint64(6 * generatedGames) {
		g := generator{rand.New(rand.NewPCG(seed, 2))}
		game := g.game()
		if seed%3 == 0 {
			game = g.gameOfCopies()
		}
		p := open(t, game.write(t))
		m, err := model.Analyze(t.Context(), p, p.Games, nil)
		must(t, err)
		findings := func(rules []*lint.Rule) (lines []string) {
			results, err := rule.Apply(t.Context(), m, rules, rule.Options{})
			must(t, err)
			for _, d := range results.Findings() {
				lines = append(lines, d.Prefix()+d.Rule)
			}
			slices.Sort(lines)
			return lines
		}
		if diff := cmp.Diff(findings(untracked), findings(tracked)); diff != "" {
			t.Fatalf("seed %d: -everything +tracked:\n%s\nin %v", seed, diff, game)
		}
	}
}
