package resolver_test

import (
	"errors"
	"fmt"
	"testing"

	"pgregory.net/rapid"

	"github.com/cfgtool/cfgtool/internal/seeded"
	"github.com/cfgtool/cfgtool/resolver"
	"github.com/cfgtool/cfgtool/resolver/command"
)

// cachedValues has inputs of every kind, lines that only read them, and lines that must run each time.
var cachedValues = []string{
	"1", "2", "(1, 2)", "1 ~ 9", "3 # 4", "@", "@A.K", "@.L", "B",
	"% * &A.K 2", "% + &.K &B.L", "% > Get @ L, Get < K", "% Get New Fresh", "% Get A K 1", "% GetRaw @ K",
	"% Return &V",
	"% Config.GetListCount B K", "% Config.HasValue @ L", "% Config.HasSection New", "% Config.GetParent @",
	"% Sys Extra",
	"% Config.GetDefaultParent", "% @", "% If &A.K &.L x", "% Twice 4", "% Get New@A K", "% + 1 2 # % Get @ K",
	"% Random 100", "% >V + &V 1", "% > Return 5", "% Return <", "% Config.SetParent C A", "% Game.Tick",
}

// The same steps go to a config with a cache and to one without, and every read must agree.
func TestCachedResultsNeverChangeAnAnswer(t *testing.T) {
	for _, size := range []int{1, resolver.DefaultCacheSize} {
		var hits uint64
		seeded.Check(t, 150, func(t *rapid.T) { hits += compareWithUncached(t, size) })
		if hits < 1000 {
			t.Errorf("a cache of size %d answered only %d reads", size, hits)
		}
	}
}

func compareWithUncached(t *rapid.T, size int) (hits uint64) {
	open := func(size int) *resolver.Cursor {
		ticks := 0
		tick := command.New("Game.Tick", func(*command.Machine, []command.Value) command.Value {
			ticks++
			return command.IntValue(ticks)
		})
		tick.Pure = true
		const text = "[A]\nK = 1\nL = % * &.K 3\n[B@A]\nK = 2\n[C@B]\n"
		return load(t, text, resolver.WithCacheSize(size), resolver.WithSeed(1), resolver.WithCommands(tick)).Cursor()
	}
	cached, plain := open(size), open(0)
	both := func(t *rapid.T, step func(*resolver.Cursor) (string, error)) {
		if got, want := fmt.Sprint(step(cached)), fmt.Sprint(step(plain)); got != want {
			t.Fatalf("with the cache %q, and without %q", got, want)
		}
	}
	sections, keys := []string{"A", "B", "C", "New"}, []string{"K", "L", "Fresh"}
	section, key, value := rapid.SampledFrom(sections), rapid.SampledFrom(keys), rapid.SampledFrom(cachedValues)
	readAll := func(c *resolver.Cursor) (all string, _ error) {
		for _, name := range sections {
			c.Push(name)
			for _, key := range keys {
				all += fmt.Sprintln(c.String(key)) + fmt.Sprintln(c.Float(key))
			}
			c.Pop()
		}
		return all, nil
	}
	t.Repeat(map[string]func(*rapid.T){
		"set": func(t *rapid.T) {
			section, key, value := section.Draw(t, "section"), key.Draw(t, "key"), value.Draw(t, "value")
			both(t, func(c *resolver.Cursor) (string, error) { return "", c.Section(section).Set(key, value) })
		},
		"set and take back": func(t *rapid.T) {
			section, key, value := section.Draw(t, "section"), key.Draw(t, "key"), value.Draw(t, "value")
			both(t, func(c *resolver.Cursor) (read string, _ error) {
				err := c.Batch(func() error {
					err := c.Section(section).Set(key, value)
					read, _ = readAll(c)
					return errors.Join(err, errors.ErrUnsupported)
				})
				return read, err
			})
		},
		"command": func(t *rapid.T) {
			line := rapid.SampledFrom([]string{
				"Config.ClearValue A K", "Config.ClearSection New", "Config.SetParent C", "Config.SetParent New B",
				"Config.SetDefaultParent A", "Config.SetDefaultParent", "Set System Extra 7", "> Return 8",
				">V Return 3",
				`Command.AddAlias Twice * 2`, `Command.AddAlias Twice + 2`, "Config.RenameSection C New",
			}).Draw(t, "line")
			both(t, func(c *resolver.Cursor) (string, error) { return c.Eval(line) })
		},
		"load": func(t *rapid.T) {
			header := section.Draw(t, "section")
			text := fmt.Appendf(nil, "[%s]\n%s = %s\n", header, key.Draw(t, "key"), value.Draw(t, "value"))
			both(t, func(c *resolver.Cursor) (string, error) { return "", c.LoadBytes("mod", text) })
		},
		"unload": func(t *rapid.T) { both(t, func(c *resolver.Cursor) (string, error) { return "", c.Unload("mod") }) },
		"":       func(t *rapid.T) { both(t, readAll) },
	})
	return cached.CacheStats().ResultHits
}

func TestAResultHoldsUntilAnInputChanges(t *testing.T) {
	c := load(t, "[Tuning]\nPower = 3\n[Unit]\nDamage = % * &Tuning.Power 2\n[Guard@Unit]\n").Cursor()
	wantText(t, c, "Unit.Damage", "6")
	must(t, c.Section("Tuning").Set("Other", "1"))
	wantText(t, c, "Guard.Damage", "6")
	must(t, c.Section("Tuning").Set("Power", "4"))
	wantText(t, c, "Guard.Damage", "8")
	want := resolver.CacheStats{ResultHits: 1, ResultMisses: 2, LineHits: 1, LineMisses: 1}
	if got := c.CacheStats(); got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func TestNoKindOfValueAllocates(t *testing.T) {
	c := load(t, `[P]
Vector = (1, 2)
Vectors = (1, 2) ~ (3, 4)
Hex = 0x1F
Bool = TRUE
Named = red ~ Dark Blue
List = 1 # 2 ~ 3
Computed = % * &.Hex (1, 2)
[A@P]
`).Cursor()
	c.Push("A")
	items := make([]float64, 0, 2)
	readAll := func() {
		_, vectorErr := c.Vector("Vector")
		_, rangeErr := c.Vector("Vectors")
		_, computedErr := c.Vector("Computed")
		_, colorErr := c.Color("Named")
		_, intErr := c.Int("Hex")
		_, boolErr := c.Bool("Bool")
		_, itemErr := c.Float("List")
		_, listErr := resolver.AppendList(items, c.Current().Value("List"), resolver.Value.Float)
		must(t, errors.Join(vectorErr, rangeErr, computedErr, colorErr, intErr, boolErr, itemErr, listErr))
	}
	for range 20 { // until the cursor has its caches
		readAll()
	}
	if allocations := testing.AllocsPerRun(1, readAll); allocations != 0 {
		t.Errorf("%v allocations", allocations)
	}
}

// A value that is packed, or was parsed by an earlier read, must read as its text does through a command.
func TestEveryWayToReadAgrees(t *testing.T) {
	number := `(-?[0-9]{1,3}(\.[0-9]{0,2})?|0x1F|017|1e3|true)`
	vector := `\(` + number + `, ` + number + `\)`
	pattern := fmt.Sprintf(`%[1]s( ~ %[1]s){0,2}x?|%[2]s( ~ %[2]s){0,2}x?`, number, vector)
	seeded.Check(t, 1000, func(t *rapid.T) {
		text := rapid.StringMatching(pattern).Draw(t, "text")
		cfg := load(t, fmt.Sprintf("[A]\nK = %s\nComputed = %% Return \"%[1]s\"\n", text))
		read := func(key string) (all []string) {
			c := cfg.Cursor()
			c.Seed(1)
			c.Push("A")
			for range 2 {
				all = append(all, outcome(c.Int(key)), outcome(c.Float(key)), outcome(c.Bool(key)))
				all = append(all, outcome(c.Vector(key)), outcome(c.Color(key)))
				all = append(all, outcome(c.Current().Value(key).Uint()), outcome(c.Current().Value(key).Int()))
			}
			return all
		}
		if got, want := fmt.Sprint(read("K")), fmt.Sprint(read("Computed")); got != want {
			t.Fatalf("got %s, want %s", got, want)
		}
	})
}

func outcome[T any](result T, err error) string {
	return fmt.Sprint(result, err == nil, resolver.Usable(err))
}
