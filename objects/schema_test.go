package objects_test

import (
	"fmt"
	"image"
	"image/color"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/lint"
	"github.com/cfgtool/cfgtool/lint/project"
	"github.com/cfgtool/cfgtool/lint/schema"
	"github.com/cfgtool/cfgtool/objects"
	"github.com/cfgtool/cfgtool/resolver"
)

type (
	spell struct {
		Cost int `cfg:",required"`
	}
	knight struct {
		Style  style
		Mood   string `words:"calm angry"`
		Level  uint8
		Brave  bool
		Rest   time.Duration
		Cell   image.Point
		Tint   color.NRGBA
		Hit    objects.Range[int]
		Drops  []objects.SectionName
		Slots  [4]string
		Resist map[string]float64
		Spell  *spell
	}
	pool struct {
		Max int `cfg:",required"`
	}
	font struct{ Weight, Level string }
)

func knights(t *testing.T, config string) *fixture {
	f := setUp(t, config)
	register(f, "Knight", objects.Factory[knight]{})
	register(f, "Font", objects.Factory[font]{})
	register(f, "Mana", objects.Factory[pool]{OwnKeys: true})
	_, err := objects.Register(f.World, "Regrowth", objects.Factory[struct{}]{},
		register(f, "Health", objects.Factory[pool]{}))
	f.ok(err)
	f.ok(f.RegisterBehavior("Fight", objects.Behavior{}))
	return f
}

// lintLines returns the lines of the errors and warnings that lint finds with the world's schema.
func (f *fixture) lintLines(config string) (lines []int, all string) {
	dir := f.t.TempDir()
	f.ok(os.WriteFile(filepath.Join(dir, "game.ini"), []byte(config), 0o644))
	options := project.Options{Dir: dir, Schemas: []schema.File{{Name: "engine.ini", Data: f.Schema()}}}
	result, err := lint.Run(lint.Options{Options: options, Paths: []string{"game.ini"}})
	f.ok(err)
	for _, finding := range result.Findings {
		if finding.Severity > ast.Hint {
			lines = append(lines, finding.Source.LineOf(finding.Start))
			all += fmt.Sprintln(finding)
		}
	}
	return lines, all
}

func TestLintFindsWhatCheckDoes(t *testing.T) { testLintFindsWhatCheckDoes(t, 0) }

// The others use up the linter's kinds, so the knight's components get checks.
func TestLintFindsWhatCheckDoesAmongManyComponents(t *testing.T) {
	testLintFindsWhatCheckDoes(t, 70)
}

func testLintFindsWhatCheckDoes(t *testing.T, otherComponents int) {
	const sections = "\n[Fireball]\nCost = 2\n[Table]\nFire = 0.5\n"
	for _, c := range []struct {
		keys string
		line int // of the one mistake, or 0
	}{
		{"Knight\nStyle = RANGED\nMood = calm # angry\nLevel = 1 ~ 255\nBrave = true\nRest = 250ms ~ 1s\nCell = (1, 2)",
			0},
		{"Knight\nTint = (1, 2, 3, 4)\nHit = 1 ~ 6\nDrops = Table # It\n" +
			"Slots = a # b # c # d\nResist = Table\nSpell = Fireball", 0},
		{"Knight\nDrops =\nSpell =\nResist =\nTint = red\nRest = 1.5\nKnight.Level = 3", 0},
		{"Knight\nStyle = meele", 3},
		{"Knight\nKnight.Mood = calm # sad", 3},
		{"Knight\nLevel = 256", 3},
		{"Knight\nLevel = 1 ~ 300", 3},
		{"Knight\nLevel = high", 3},
		{"Knight\nBrave = maybe", 3},
		{"Knight\nRest = soon", 3},
		{"Knight\nRest = 1s ~ later", 3},
		{"Knight\nCell = (1.5, 2)", 3},
		{"Knight\nTint = (1, 2)x", 3},
		{"Knight\nHit = few", 3},
		{"Knight\nDrops = Table # Tabel", 3},
		{"Knight\nSlots = a # b", 3},
		{"Knight\nSpell = Firebal", 3},
		{"Knight\nSpell = Free\n[Free]", 4},
		{"Knight\nResist = Bad\n[Bad]\nIce = none", 5},
		{"Knight\nLevel = @Table.Fier", 3},
		{"Knigth", 2},
		{"Knight\nBehaviorList = Figth", 3},
		{"Position\nPosition = (10, 20)", 0},
		{"Position\nPosition = 10", 3},
		{"Health\nMax = 1", 0},
		{"Health # Mana\nHealth.Max = 1\nMana.Max = 2", 0},
		{"Health", 1},
		{"Regrowth", 1},
		{"Mana\nMax = 1", 1},
		{"Position # Font # Health", 1},
		{"Position # Knight\nLevel = high", 3},
		{"Health\n[Heir@It]\nMax = 1", 0},
		{"Health\n[Heir@It]", 3},
		{"Font\nWeight = bold\nLevel = high", 0},
		{"Font\nCollection = stack\nWeight = bold", 4},
		{"Font\nWeight = bold\n[Box]\nCollection = container\nContentList = It", 3},
		{"Font\nCollection = stack\nMergeAs = Tabel", 4},
	} {
		t.Run(c.keys, func(t *testing.T) {
			config := "[It]\nComponentList = " + c.keys + sections
			f := knights(t, config)
			for i := range otherComponents {
				register(f, fmt.Sprint("A", i), objects.Factory[spell]{})
			}
			want := "[]"
			if c.line > 0 {
				want = fmt.Sprint([]int{c.line})
			}
			var checked []int
			err := f.Check(f.cursor)
			if all, failed := err.(interface{ Unwrap() []error }); failed {
				for _, mistake := range all.Unwrap() {
					d := resolver.Diagnose(mistake)
					checked = append(checked, d.Source.LineOf(d.Start))
				}
			}
			if linted, findings := f.lintLines(config); fmt.Sprint(checked) != want || fmt.Sprint(linted) != want {
				t.Errorf("want the lines %s, and got\nfrom Check: %v\nfrom lint: %s", want, err, findings)
			}
		})
	}
}

func TestSchema(t *testing.T) {
	text := string(knights(t, "").Schema())
	for _, want := range []string{
		"[Kind:Item]\nComponentList = list exact(Aim Font Health Knight Labels Mana Position Regrowth Velocity)" +
			" # Components that it has\n",
		"\nLevel = text | int(0..255) # Field Level of Font, Field Level of Knight\n",
		"[Kind:HealthComponent]\n.When = ComponentList # Health # Regrowth\n" +
			"Max = int # Field Max of Health # required(Health.Max)\n",
		"\nSpell = section(ItemspellFields) # Field Spell of Knight\n",
	} {
		if !strings.Contains(text, want) {
			t.Errorf("it lacks\n%s\nin\n%s", want, text)
		}
	}
}
