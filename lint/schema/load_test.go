package schema_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/cfgtool/cfgtool/lint/schema"
	"github.com/cfgtool/cfgtool/resolver"
)

func loadOwn(text string) (*schema.Schema, error) {
	return schema.Load(false, schema.File{Name: "own.ini", Data: []byte(text)})
}

func TestEachBuiltInCommandIsDescribed(t *testing.T) {
	s, err := schema.Load(false)
	if err != nil {
		t.Fatal(err)
	}
	empty, err := resolver.LoadBytes("empty.ini", nil)
	if err != nil {
		t.Fatal(err)
	}
	for name := range empty.Commands().Names() {
		builtIn, _ := empty.Commands().Find(name)
		if builtIn == nil {
			continue
		}
		c := s.Command(builtIn.Name)
		if c == nil || c.About == "" || c.Returns == "" || c.Usage() != builtIn.Usage() {
			t.Errorf("%s has %+v", name, c)
		} else if name != c.Name && s.Alias(name) != c.Name {
			t.Errorf("%s is no alias of %s", name, c.Name)
		}
	}
}

func TestKeysAndCommandsOfAGame(t *testing.T) {
	s, err := loadOwn(`
[Namespaces]
Quest = A quest # ends(/)
[Kind:Giver]
Gives     = list(1..3) declares(Quest) # What it gives # required(Sells) # marks(! ?)
Reward:*  = int # Coins for quest #2 # parts(uses(Quest), section(Giver))
Layer     = group # Where it is drawn # old(Group)
[Commands]
Game.Bump = Where:text What:text [Then:text] # Adds one # writes(Where What) # runs(Then) # returns(int)
`)
	if err != nil {
		t.Fatal(err)
	}
	giver := s.Named("Giver")
	gives := s.TypeOf("Gives", giver).Key
	ends := gives.Alternatives[0].Namespace.Ends
	got := fmt.Sprint(gives.Least, gives.Most, gives.Required, gives.Substitutes, gives.Marks, ends)
	if got != "1 3 true [Sells]!?/" {
		t.Errorf("Gives has %s", got)
	}
	const key = "Reward:Rats:Smith"
	reward := s.TypeOf(key, giver).Key
	var parts []string
	for span, part := range reward.PartsOf(key) {
		parts = append(parts, span.Of(key)+" "+part.Text)
	}
	got = strings.Join(parts, ", ")
	if got != "Rats uses(Quest), Smith section(Giver)" || reward.About != "Coins for quest # 2" {
		t.Errorf("%s has the parts %s, and is about %q", key, got, reward.About)
	}
	if layer := s.TypeOf("Layer", giver); layer.Find(schema.Uses).Namespace.Name != "Group" || !layer.Key.Old {
		t.Errorf("Layer is %+v", layer.Key)
	}
	bump := s.Command("game.bump")
	what := bump.Params[1]
	runsLine := bump.Params[2].Refined.Has(schema.Line)
	if what.Effect != schema.Writes || !what.NamesKey || !runsLine || bump.Returns != "int" {
		t.Errorf("Game.Bump is %+v", bump)
	}
}

func TestKindsThatShareAKeyAcceptWhatEitherDoes(t *testing.T) {
	s, err := loadOwn(`
[Kind:A]
K = list(2) int # A's
[Kind:B]
K = list(4) word(x) # B's
[Kind:C]
.OtherKeys = text # At # parts(float)
`)
	if err != nil {
		t.Fatal(err)
	}
	all := s.Named("A", "B", "C")
	k := s.TypeOf("K", all)
	if !k.Has(schema.Int) || !k.Has(schema.Word) || k.Has(schema.Text) || k.Most != 4 || k.Kinds != s.Named("A", "B") {
		t.Errorf("K is %+v", k)
	}
	if s.TypeOf("0.5", all).Key == nil || s.TypeOf("Other", all).Key != nil {
		t.Error("C must take the other keys that are numbers, and only those")
	}
}

func TestRangesInWords(t *testing.T) {
	s, err := loadOwn("[Words]\nW = F{9..10} # {x}{1..2}_{3..3}{4..5} # {1000..1001} # {1..+2}")
	if err != nil {
		t.Fatal(err)
	}
	want := "F9 F10 {x}1_3{4..5} {x}2_3{4..5} {1000..1001} {1..+2}"
	if got := strings.Join(s.Words("W"), " "); got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestMistakesInASchemaHaveTheirPlace(t *testing.T) {
	for text, want := range map[string]string{
		"[Kind:A]\nK = flaot":                       `there is no type "flaot"; did you mean "float"`,
		"[Kind:A]\nK = uses(Quest)":                 `[Namespaces] has no "Quest"`,
		"[Kind:A]\nK = list(3..2) int":              "should be list, list(MOST) or list(LEAST..MOST)",
		"[Kind:A]\nK = int # A key # parts(text)":   "parts are for a key with a *",
		"[Kind:A]\n.NamedKeys = int":                "needs parts(uses(NAMESPACE))",
		"[Kind:A]\n.When = ComponentList":           "takes a key, and then the items",
		"[Commands]\nGo = To:text # Goes # runs(T)": `Go has no parameter "T"`,
		"[Kind:A]\nK = \"word(a b) # A key\"":       "should end at its )",
		"[Kind:A]\nK = word(a b # A key":            "lacks its closing )",
		"[Commands]\nGo = To":                       "is not Name:type",
		"[Words]\nW = {0..999}{0..999}":             "200000 words",
		"[Commands]\nGo = built-in":                 `"Go" is not built in`,
	} {
		_, err := loadOwn(text)
		if err == nil || !strings.HasPrefix(err.Error(), "own.ini:2: ") || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gives %v, want %s", text, err, want)
		}
	}
}
