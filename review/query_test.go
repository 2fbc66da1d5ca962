package review_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/cfgtool/cfgtool/resolver"
	"github.com/cfgtool/cfgtool/review"
)

const creatures = `[Unit]
Health = 10
Solid  = TRUE
[Guard@Unit]
Health = % * &Unit.Health 2
Loot   = coin # gem
Speed  = (4,0)
[Guard/Elite@Guard]
Health = 25 ~ 40
Idle-> = Run
[Rock]
Health = 5 kg
Loot   =
Broken = @Nowhere
`

func selected(t *testing.T, q review.Query) []review.Row {
	t.Helper()
	cfg, err := resolver.LoadBytes("game.ini", []byte(creatures))
	if err != nil {
		t.Fatal(err)
	}
	rows, err := q.Select(cfg.Cursor())
	if err != nil {
		t.Fatal(err)
	}
	return rows
}

func sectionNames(rows []review.Row) string {
	var names []string
	for _, row := range rows {
		names = append(names, row.Section.Name())
	}
	return strings.Join(names, " ")
}

func TestConditions(t *testing.T) {
	for text, want := range map[string]string{
		"Loot":            "Guard Guard/Elite Rock",
		"!Loot":           "Unit",
		"Broken":          "",
		"Health=10.0":     "Unit",
		"Health == 20":    "Guard",
		"Health=25~40":    "Guard/Elite",
		"Health!=10":      "Guard Guard/Elite Rock",
		"Health<20":       "Unit",
		"Health <= 20":    "Unit Guard",
		"Health>30":       "Guard/Elite",
		"Health>=0x14":    "Guard Guard/Elite",
		"Loot=gem":        "Guard Guard/Elite",
		"Loot!=gem":       "Rock",
		"Loot=coin#gem":   "Guard Guard/Elite",
		"Loot=gem#coin":   "",
		"Loot=":           "Rock",
		"Speed=(4, 0, 0)": "Guard Guard/Elite",
		"Solid=true":      "Unit Guard Guard/Elite",
		"Idle->":          "Guard/Elite",
		"Idle->=Run":      "Guard/Elite",
	} {
		condition, err := review.ParseCondition(text)
		got := sectionNames(selected(t, review.Query{Where: []review.Condition{condition}}))
		if err != nil || got != want {
			t.Errorf("%s selects %q, %v; want %q", text, got, err, want)
		}
	}
	for _, text := range []string{"", "!", "=1", "!Health=1", "Health<ten", "Health>", "Health=>1", "Health<1 # 2"} {
		if _, err := review.ParseCondition(text); err == nil {
			t.Errorf("%q is taken", text)
		}
	}
}

func TestNamesAndAncestors(t *testing.T) {
	for want, q := range map[string]review.Query{
		"Guard Guard/Elite": {Pattern: "G*"},
		"Unit Rock":         {Pattern: "[UR]???"},
		"Guard/Elite":       {Pattern: "*e", HeirsOf: "Unit"},
		"":                  {HeirsOf: "Rock"},
	} {
		if got := sectionNames(selected(t, q)); got != want {
			t.Errorf("%+v selects %q, want %q", q, got, want)
		}
	}
}

func TestColumns(t *testing.T) {
	q := review.Query{Keys: []string{"Mana", "S*", "Speed"}}
	if got := q.Columns(selected(t, q)); !slices.Equal(got, []string{"Mana", "Solid", "Speed"}) {
		t.Errorf("got %q", got)
	}
}
