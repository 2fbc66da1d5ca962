package resolver_test

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/cfgtool/cfgtool/internal/seeded"
	"github.com/cfgtool/cfgtool/resolver"
)

// A model is the language at its plainest: maps, and a walk with no cache.
type model struct {
	parents       map[string]string
	values        map[[2]string]string
	defaultParent string
}

func (m model) parent(section string) string {
	switch parent := m.parents[section]; {
	case parent == resolver.NoParent || parent == "" && section == m.defaultParent:
		return ""
	case parent == "":
		return m.defaultParent
	default:
		return parent
	}
}

func (m model) read(asked, key string) (string, error) {
	followed := map[[2]string]bool{}
	for at, steps := asked, 0; steps < 5000; steps++ {
		text, found := m.values[[2]string{at, key}]
		switch {
		case !found:
			at = m.parent(at)
			if at == "" {
				return "", resolver.ErrNotFound
			}
		case text == "@":
			return asked, nil
		case !strings.HasPrefix(text, "@"):
			return text, nil
		default:
			section, other, hasKey := strings.Cut(text[1:], ".")
			again := followed[[2]string{at, key}] && section != ""
			followed[[2]string{at, key}] = true
			at = section
			if section == "" {
				at = asked
			}
			if hasKey && !again {
				key = other
			}
		}
	}
	return "", resolver.ErrCycle
}

func numbered(prefix string, count int) (names []string) {
	for i := range count {
		names = append(names, fmt.Sprint(prefix, i))
	}
	return names
}

// start makes a chain longer than a view, a section too large for a
// view, and more than 64 keys, so that some share a bit.
func start(sections, keys []string) (model, string) {
	m := model{parents: map[string]string{}, values: map[[2]string]string{}}
	text := "[Large]\n"
	for _, key := range keys {
		text, m.values[[2]string{"Large", key}] = text+key+" = large\n", "large"
	}
	for i, name := range sections {
		if text += "[" + name; i > 0 {
			text, m.parents[name] = text+"@"+sections[i-1], sections[i-1]
		}
		text, m.values[[2]string{name, keys[i]}] = fmt.Sprintf("%s]\n%s = %d\n", text, keys[i], i), fmt.Sprint(i)
	}
	return m, text
}

func TestCacheNeverChangesAnAnswer(t *testing.T) {
	for _, size := range []int{0, 1, resolver.DefaultCacheSize} {
		t.Run(fmt.Sprint("size ", size), func(t *testing.T) {
			seeded.Check(t, 40, func(t *rapid.T) { checkAgainstModel(t, size) })
		})
	}
}

func checkAgainstModel(t *rapid.T, cacheSize int) {
	sections, allKeys := numbered("S", 20), numbered("K", 70)
	m, text := start(sections, allKeys)
	cfg := load(t, text, resolver.WithCacheSize(cacheSize))
	writer, reader := cfg.Cursor(), cfg.Cursor()
	sections = append(sections, "Large", "New")
	keys := slices.Concat(allKeys[:4], allKeys[64:67], []string{"Fresh"})
	section, key := rapid.SampledFrom(sections), rapid.SampledFrom(keys)
	write := func(t *rapid.T) (at [2]string, text string) {
		at = [2]string{section.Draw(t, "section"), key.Draw(t, "key")}
		to, toKey := section.Draw(t, "to"), key.Draw(t, "to key")
		texts := []string{"x", "2.5", "@", "@" + to, "@" + to + "." + toKey, "@." + toKey}
		text = rapid.SampledFrom(texts).Draw(t, "value")
		must(t, writer.Section(at[0]).Set(at[1], text))
		return at, text
	}
	t.Repeat(map[string]func(*rapid.T){
		"set": func(t *rapid.T) {
			at, text := write(t)
			m.values[at] = text
		},
		"set and take back": func(t *rapid.T) {
			_ = writer.Batch(func() error {
				_, _ = writer.Section(section.Draw(t, "read first")).Value(keys[0]).String()
				at, _ := write(t)
				_, _ = writer.Section(at[0]).At(cfg.Key(at[1])).String()
				return errors.New("take it back")
			})
		},
		"unset": func(t *rapid.T) {
			at := [2]string{section.Draw(t, "section"), key.Draw(t, "key")}
			must(t, writer.Section(at[0]).Unset(at[1]))
			delete(m.values, at)
		},
		"set parent": func(t *rapid.T) {
			child := section.Draw(t, "section")
			parent := rapid.OneOf(section, rapid.SampledFrom([]string{"", resolver.NoParent})).Draw(t, "parent")
			if writer.Section(child).SetParent(parent) == nil {
				m.parents[child] = parent
			}
		},
		"set default parent": func(t *rapid.T) {
			if name := section.Draw(t, "section"); writer.SetDefaultParent(name) == nil {
				m.defaultParent = name
			}
		},
		"": func(t *rapid.T) {
			// S11 and S19 push each other out of the recent views,
			// and are read often enough for their answers to be kept.
			for _, name := range append(slices.Repeat([]string{"S11", "S19"}, 5), section.Draw(t, "read")) {
				reader.Push(name)
				for _, key := range keys {
					want, wantErr := m.read(name, key)
					byName, nameErr := reader.String(key)
					byKey, keyErr := writer.Section(name).At(cfg.Key(key)).String()
					if byName != want || byKey != want || !errors.Is(nameErr, wantErr) || !errors.Is(keyErr, wantErr) {
						t.Fatalf("%s.%s: got %q (%v) and %q (%v), want %q (%v)",
							name, key, byName, nameErr, byKey, keyErr, want, wantErr)
					}
				}
				reader.Pop()
			}
		},
	})
}

// scramble makes random writes of every kind.
func scramble(t *rapid.T, c *resolver.Cursor, text *rapid.Generator[string], writes int) {
	section, key := rapid.SampledFrom([]string{"A", "B", "C c", "D.d"}), rapid.SampledFrom([]string{"K", "L", "M m"})
	for range writes {
		s := c.Section(section.Draw(t, "section"))
		switch key, text := key.Draw(t, "key"), text.Draw(t, "text"); rapid.IntRange(0, 20).Draw(t, "write") {
		case 0:
			must(t, s.Clear())
		case 1, 2:
			_ = s.SetParent(section.Draw(t, "parent")) // a cycle is refused
		case 3, 4:
			must(t, s.Unset(key))
		case 5, 6, 7:
			_ = s.Append(key, text) // as is a += onto a block
		case 8, 9, 10:
			must(t, s.SetLiteral(key, text))
		case 11:
			_ = c.SetDefaultParent(s.Name())
		default:
			must(t, s.Set(key, text))
		}
	}
}

func TestSavedConfigLoadsToTheSameValues(t *testing.T) {
	text := rapid.OneOf(
		rapid.SampledFrom([]string{"1", "a # b", "1 ~ 2", "@", "@A", "@.L", "@B.K", "% + 1 2", `"a ; b"`, ""}),
		rapid.StringOfN(rapid.RuneFrom([]rune("aaa1 @#;\"%~\n")), 0, 5, -1))
	saved := 0
	seeded.Check(t, 600, func(t *rapid.T) {
		c := load(t, "").Cursor()
		scramble(t, c, text, 8)
		data, err := c.Marshal(resolver.SaveOptions{Encrypt: rapid.Bool().Draw(t, "encrypt")})
		if err != nil {
			return
		}
		saved++
		again := load(t, string(data)).Cursor()
		if diff := cmp.Diff(values(c), values(again)); diff != "" || len(slices.Collect(resolver.Diff(c, again))) > 0 {
			t.Fatalf("%q, -saved +loaded:\n%s", data, diff)
		}
	})
	if saved < 400 {
		t.Errorf("only %d of 600 configs could be saved", saved)
	}
}

// An edit that changes only values gives what the same writes would on a fresh load.
func TestReloadIsAFreshLoadWithTheWritesAgain(t *testing.T) {
	seeded.Check(t, 300, func(t *rapid.T) {
		const edited = "[A]\nK = new\n[B@A]\nL = x # y\n[C@B]\n"
		fsys := files(map[string]string{"main.ini": "[A]\nK = old\n[B@A]\nL = x\n[C@B]\n"})
		cfg, err := resolver.Load("main.ini", resolver.WithFS(fsys))
		must(t, err)
		live, fresh := cfg.Cursor(), load(t, edited).Cursor()
		section, key := rapid.SampledFrom([]string{"A", "B", "C", "D"}), rapid.SampledFrom([]string{"K", "L"})
		for i := range 24 {
			name, other, key := section.Draw(t, "section"), section.Draw(t, "other"), key.Draw(t, "key")
			kinds := []string{"clear", "set", "parent", "append", "unset", "create", "default", "header"}
			kind := rapid.SampledFrom(kinds).Draw(t, "kind")
			for _, c := range []*resolver.Cursor{live, fresh} {
				switch s := c.Section(name); kind {
				case "clear":
					must(t, s.Clear())
				case "set":
					must(t, s.Set(key, fmt.Sprint(i)))
				case "parent":
					_ = s.SetParent(other) // a cycle is refused
				case "append":
					must(t, s.Append(key, fmt.Sprint(i)))
				case "unset":
					must(t, s.Unset(key))
				case "create":
					must(t, s.Create())
				case "header":
					must(t, c.Section(name+"@"+other).Create())
				case "default":
					_ = c.SetDefaultParent(other) // here too
				}
			}
		}
		maps.Copy(fsys, files(map[string]string{"main.ini": edited}))
		must(t, cfg.Reload().Err)
		if diff := cmp.Diff(values(fresh), values(live)); diff != "" {
			t.Fatalf("-fresh +reloaded:\n%s", diff)
		}
	})
}
