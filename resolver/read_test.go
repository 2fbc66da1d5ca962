package resolver_test

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/internal/seeded"
	"github.com/cfgtool/cfgtool/resolver"
	"github.com/cfgtool/cfgtool/resolver/value"
)

func TestReadsDoNotAllocate(t *testing.T) {
	const text = `[P]
Self = @
Tint = @.Day
F = 1.5
R = 1 ~ 2
S = 0 ~2~ 8
L = 1 # 2
[A@P]
Day = (1, 2)
Text = x
`
	c := load(t, text).Cursor()
	keys := []string{"Self", "Tint", "F", "R", "S", "L", "Text", "Absent"}
	allocations := testing.AllocsPerRun(50, func() {
		c.Push("A")
		for _, key := range keys {
			_, _ = c.String(key)
			_, _ = c.Float(key)
		}
		c.Pop()
	})
	if allocations != 0 {
		t.Errorf("%v allocations", allocations)
	}
}

func TestReadErrors(t *testing.T) {
	const text = `[A]
Comma = 0,5
Word = abc
Loop = @.Loop
Game = % Object.Find x
Back = 9 ~ 1
Block = "1 ~ 9"
Late = 1
Late += 2 ~ 9
`
	c := load(t, text).Cursor()
	c.Push("A")
	for key, want := range map[string]struct {
		err     error
		message string
	}{
		"Comma":  {resolver.ErrPartial, `main.ini:2: orx reads "0,5" as 0, and ignores ",5"`},
		"Word":   {resolver.ErrType, `main.ini:3: "abc" is not an integer`},
		"Loop":   {resolver.ErrCycle, "A.Loop -> A.Loop"},
		"Game":   {resolver.ErrUncomputed, `unknown command "Object.Find"`},
		"Back":   {resolver.ErrDiffers, "put the smaller bound first"},
		"Block":  {resolver.ErrPartial, `as 1, and ignores "~ 9"`},
		"Absent": {resolver.ErrNotFound, ""},
	} {
		if _, err := c.Int(key); !errors.Is(err, want.err) || !strings.Contains(err.Error(), want.message) {
			t.Errorf("%s: got %v, want %v with %q", key, err, want.err, want.message)
		}
	}
	if n, err := c.Current().Value("Late").Item(1).Int(); n != 2 || !errors.Is(err, resolver.ErrPartial) {
		t.Errorf("a range that += adds to a list without one is %d with %v; orx reads 2", n, err)
	}
}

func TestPreparedNumbersAgreeWithParsing(t *testing.T) {
	seeded.Check(t, 1500, func(t *rapid.T) {
		text := rapid.StringMatching(`-?[0-9]{0,9}\.?[0-9]{0,4}`).Draw(t, "text")
		v := load(t, "[A]\nK = "+text).Cursor().Section("A").Value("K")
		wantFloat, _, isFloat := value.Float(text)
		wantInt, rest, isInt := value.Int(text)
		if f, err := v.Float(); fmt.Sprint(f) != fmt.Sprint(wantFloat) || resolver.Usable(err) != isFloat {
			t.Fatalf("got %v with %v, want %v", f, err, wantFloat)
		}
		if n, err := v.Int(); n != wantInt || (err == nil) != (isInt && rest == "") {
			t.Fatalf("got %v with %v, want %v", n, err, wantInt)
		}
	})
}

// With a cache of size 1, the table of answers fills up and starts afresh many times.
func TestPreparedKeysOutgrowTheirTable(t *testing.T) {
	var text strings.Builder
	for i := range 700 {
		fmt.Fprintf(&text, "[S%d]\nA = a%[1]d\nB = b%[1]d\nC = c%[1]d\n", i)
	}
	cfg := load(t, text.String(), resolver.WithCacheSize(1))
	c := cfg.Cursor()
	for round := range 12 {
		for i := range 700 {
			for _, key := range []string{"A", "B", "C"}[:min(1+round, 3)] {
				want := fmt.Sprint(strings.ToLower(key), i)
				if got, _ := c.Section(fmt.Sprint("S", i)).At(cfg.Key(key)).String(); got != want {
					t.Fatalf("round %d: got %q, want %q", round, got, want)
				}
			}
		}
	}
}

func TestSeedRepeatsARun(t *testing.T) {
	draws := func(seed uint64) (all []string) {
		const text = `[A]
% >.Once Random 100

L = a # b # c # d
R = 0 ~ 1000
C = red ~ blue
`
		c := load(t, text, resolver.WithSeed(seed)).Cursor()
		for range 10 {
			for _, v := range c.Section("A").All() {
				text, err := v.Compute()
				must(t, err)
				all = append(all, text)
			}
		}
		return all
	}
	if first := draws(1); !slices.Equal(first, draws(1)) || slices.Equal(first, draws(2)) {
		t.Errorf("the seed does not decide the draws: %v", first)
	}
}

func TestAReadCreatesNothing(t *testing.T) {
	c := load(t, "[A]\nK = @Elsewhere\nL = % Get Other K\n").Cursor()
	before := c.Version()
	for _, name := range []string{"A", "Unknown", "New@A"} {
		for _, key := range []string{"K", "L"} {
			_, _ = c.Section(name).Value(key).String()
		}
	}
	if c.Version() != before || c.Section("Elsewhere").Exists() || c.Section("Other").Exists() {
		t.Error("reading changed the config")
	}
}

func TestSectionStructure(t *testing.T) {
	c := load(t, "[P]\nA = 1\nB = 1\n[X@P]\nB = 2\nC = 3 #\n  4\n[Y@P]\n[Z@@]\n").Cursor()
	names := func(sections []resolver.Section) (all []string) {
		for _, s := range sections {
			all = append(all, s.Name())
		}
		return all
	}
	x := c.Section("X")
	var all []string
	for key := range x.All() {
		all = append(all, key)
	}
	sections := names(slices.Collect(c.Sections()))
	heirs := names(slices.Collect(c.Section("P").Heirs()))
	lineage := names(slices.Collect(x.Lineage()))
	got := fmt.Sprint(sections, heirs, lineage, slices.Collect(x.OwnKeys()), all, x.Parent(), c.Section("Z").Parent(),
		x.Place(), x.Value("A").Place(), x.Value("C").Item(1).Place())
	if want := "[P X Y Z] [X Y] [X P] [B C] [B C A]P@main.ini:4 main.ini:2 main.ini:7"; got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

func TestColorSpellings(t *testing.T) {
	c := load(t, "[Color]\nRed = (1, 0, 0)\nMY_BRAND = (0, 2, 0)\n[A]\nA = red\nB = My Brand\nC = darkred\n").Cursor()
	for key, want := range map[string]resolver.Color{"A": {R: 1}, "B": {G: 2}, "C": {R: 139}} {
		if got, err := c.Section("A").Value(key).Color(); got != want || err != nil {
			t.Errorf("%s: got %v with %v, want %v", key, got, err, want)
		}
	}
}

// Each expected value was checked against orx.
func TestAReferenceThatIsMetAgainLosesItsKey(t *testing.T) {
	cfg := load(t, "[B]\nM = @.T\n[C@B]\nT = @E.M\n[E@B]\nT = e\n[X]\nK = @Y.L\n[Y]\nL = @X.K\n")
	wantText(t, cfg.Cursor(), "C.T", "e")
	wantDiagnostic(t, cfg, `main.ini:4:5: warning: a cycle of references: C.T -> B.M -> C.T; when orx comes back to`)
	err := cfg.Cursor().Section("X").Value("K").Err()
	if err != resolver.ErrNotFound || ast.HasError(cfg.Diagnostics()) {
		t.Errorf("X.K has the error %v, and the config %v", err, cfg.Diagnostics())
	}
}

func TestHexadecimalReadsAsEachType(t *testing.T) {
	c := load(t, "[A]\nSmall = 0x1F\nLarge = 0x7FFFFFFFFFFFFFFF\nRange = 0x10 ~ 0x10\nTail = 0x1G\n").Cursor()
	c.Push("A")
	for key, want := range map[string]int64{"Small": 31, "Large": math.MaxInt64, "Range": 16} {
		n, intErr := c.Int(key)
		u, uintErr := c.Current().Value(key).Uint()
		f, floatErr := c.Float(key)
		err := errors.Join(intErr, uintErr, floatErr)
		if n != want || u != uint64(want) || f != float64(want) || err != nil {
			t.Errorf("%s reads as %d, %d and %v, with the error %v; want %d", key, n, u, f, err, want)
		}
	}
	if n, err := c.Int("Tail"); n != 1 || !errors.Is(err, resolver.ErrPartial) {
		t.Errorf("0x1G reads as %d, with the error %v", n, err)
	}
}

func TestEveryErrorWithAPlaceIsOfOneType(t *testing.T) {
	c := load(t, "[A]\nWord = abc\nLoop = @.Loop\nPart = 1x\nGame = % Object.Find x\n").Cursor()
	c.Push("A")
	for key, line := range map[string]int{"Word": 2, "Loop": 3, "Part": 4, "Game": 5} {
		_, err := c.Float(key)
		placed, ok := errors.AsType[*ast.DiagnosticError](err)
		if !ok || placed.Diagnostic().Position().Line != line || placed.Error() != err.Error() {
			t.Errorf("%s gives %v, want an error at line %d", key, err, line)
		}
	}
}

func TestEachItemHasItsPlace(t *testing.T) {
	for _, count := range []int{2, 40} {
		items := func(prefix string) string { return strings.Join(numbered(prefix, count), " # ") }
		c := load(t, "[P]\nL = "+items("p")+"\n[A@P]\nL += one\nL += "+items("a")+"\n").Cursor()
		a := c.Section("A")
		must(t, a.Append("L", "written"))
		for item := range a.Value("L").Items() {
			want := item.Raw()
			if want == "written" {
				want = ""
			}
			if got := item.Place().Text(); got != want {
				t.Errorf("the place of %s holds %q", item.Raw(), got)
			}
		}
	}
}

func TestCycleOfParentsIsNamedForAKeyThatNoFileHas(t *testing.T) {
	c := load(t, "[A@B]\n[B@A]\n[Other]\nElsewhere = 1\n").Cursor()
	c.Push("A")
	for _, key := range []string{"Elsewhere", "Nowhere"} {
		if _, err := c.Int(key); !errors.Is(err, resolver.ErrCycle) {
			t.Errorf("%s by the cursor: got %v, want a cycle", key, err)
		}
		if err := c.Section("B").Value(key).Err(); !errors.Is(err, resolver.ErrCycle) {
			t.Errorf("%s by the section: got %v, want a cycle", key, err)
		}
	}
}
