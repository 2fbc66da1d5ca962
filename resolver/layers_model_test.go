package resolver_test

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/cfgtool/cfgtool/internal/seeded"
	"github.com/cfgtool/cfgtool/resolver"
)

// A flat config is each section's own keys and its parent, under "Section.Key" and "Section.@".
type flat map[string]string

func flatten(c *resolver.Cursor) flat {
	f := flat{}
	for s := range c.Sections() {
		for key := range s.OwnKeys() {
			f[s.Name()+"."+key] = strings.Join(s.Value(key).RawItems(), " # ")
		}
		f.put(s.Name()+".@", s.Parent())
	}
	return f
}

func (f flat) put(name, text string) {
	if text == "" {
		delete(f, name)
	} else {
		f[name] = text
	}
}

func (f flat) items(name string) []string {
	return strings.Fields(strings.ReplaceAll(f[name], "#", " "))
}

func (f flat) extend(name string, more []string) {
	f.put(name, strings.Join(append(f.items(name), more...), " # "))
}

// apply loads a file of headers, assignments and appends.
func (f flat) apply(text string) {
	var section string
	for line := range strings.Lines(text) {
		switch words := strings.Fields(line); {
		case len(words) == 0:
		case line[0] == '[':
			name, parent, linked := strings.Cut(strings.Trim(words[0], "[]"), "@")
			section = name
			if linked {
				f[section+".@"] = parent
			}
		case words[1] == "+=":
			f.extend(section+"."+words[0], words[2:])
		default:
			f[section+"."+words[0]] = strings.Join(words[2:], " ")
		}
	}
}

// A netWrite is what the program has left under one name: a text, which is "" for none, or items to append.
type netWrite struct {
	text     string
	appended []string
	onto     []string // the list that they were last appended to
}

type modelLayer struct {
	name, text string
	writes     map[string]netWrite // those before the next layer
}

// A stackModel is the rule of a reload at its plainest. It works out the whole config anew after each step.
type stackModel struct{ layers []*modelLayer }

func (m *stackModel) flatten(filesRead bool) flat {
	f := flat{}
	for _, l := range m.layers {
		f.apply(l.text)
		for name, w := range l.writes {
			if w.appended == nil {
				f.put(name, w.text)
				continue
			}
			if filesRead {
				w.appended = without(w.appended, without(f.items(name), w.onto))
			}
			w.onto = f.items(name)
			f.extend(name, w.appended)
			l.writes[name] = w
			if len(w.appended) == 0 {
				delete(l.writes, name)
			}
		}
	}
	return f
}

// without returns items less one copy of each of others.
func without(items, others []string) []string {
	items = slices.Clone(items)
	for _, other := range others {
		if i := slices.Index(items, other); i >= 0 {
			items = slices.Delete(items, i, i+1)
		}
	}
	return items
}

func (l *modelLayer) write(name string, w netWrite) {
	earlier, found := l.writes[name]
	switch {
	case w.appended == nil || !found:
	case earlier.appended != nil:
		w.appended = slices.Concat(earlier.appended, w.appended)
	default:
		f := flat{name: earlier.text}
		f.extend(name, w.appended)
		w = netWrite{text: f[name]}
	}
	l.writes[name] = w
}

func (m *stackModel) write(name string, w netWrite) { m.layers[len(m.layers)-1].write(name, w) }

func (m *stackModel) load(name, text string) {
	m.layers = append(m.layers, &modelLayer{name, text, map[string]netWrite{}})
}

func (m *stackModel) unload(name string) (found bool) {
	for i, l := range slices.Backward(m.layers) {
		if l.name != name {
			continue
		}
		for key, w := range l.writes {
			m.layers[i-1].write(key, w)
		}
		m.layers, found = slices.Delete(m.layers, i, i+1), true
	}
	return found
}

// drawFile draws a file for sections that inherit only from earlier ones, so that there is no cycle.
// Bag has the one list, and no parent. A mod always appends to that list.
func drawFile(t *rapid.T, name string) string {
	var text strings.Builder
	for i, section := range modelSections {
		if !rapid.Bool().Draw(t, "opens") {
			continue
		}
		if parent := rapid.IntRange(-1, i-1).Draw(t, "parent"); parent >= 0 {
			section += "@" + modelSections[parent]
		}
		fmt.Fprintf(&text, "[%s]\n", section)
		for _, key := range modelKeys {
			if rapid.Bool().Draw(t, "sets") {
				fmt.Fprintf(&text, "%s = %d\n", key, rapid.IntRange(0, 99).Draw(t, "value"))
			}
		}
	}
	if name == "mod.ini" {
		fmt.Fprintf(&text, "[Bag]\nItems += %s\n", modelItem.Draw(t, "item"))
	} else if items := rapid.SliceOfN(modelItem, 0, 3).Draw(t, "items"); len(items) > 0 {
		fmt.Fprintf(&text, "[Bag]\nItems = %s\n", strings.Join(items, " # "))
	}
	return text.String()
}

var (
	modelSections = []string{"A", "B", "C"}
	modelKeys     = []string{"K", "L"}
	modelItem     = rapid.SampledFrom([]string{"sword", "potion", "key"})
)

func TestReloadFollowsItsRule(t *testing.T) { seeded.Check(t, 250, checkStackAgainstModel) }

func checkStackAgainstModel(t *rapid.T) {
	fsys := fstest.MapFS{}
	names := []string{"main.ini", "mod.ini", "level.ini", "save.ini"}
	for _, name := range names {
		fsys[name] = &fstest.MapFile{Data: []byte(drawFile(t, name))}
	}
	cfg, err := resolver.Load("main.ini", resolver.WithFS(fsys))
	must(t, err)
	c, m := cfg.Cursor(), new(stackModel)
	m.load("main.ini", string(fsys["main.ini"].Data))

	layer, section := rapid.SampledFrom(names[1:]), rapid.SampledFrom(modelSections)
	keys := []string{"A.K", "A.L", "B.K", "B.L", "C.K", "C.L", "Bag.Items"}
	drawKey := func(t *rapid.T) (resolver.Section, string, string) {
		name := rapid.SampledFrom(keys).Draw(t, "key")
		section, key, _ := strings.Cut(name, ".")
		return c.Section(section), key, name
	}
	hasHeirs := func(section string) bool {
		return slices.Contains(slices.Collect(maps.Values(m.flatten(false))), section)
	}
	t.Repeat(map[string]func(*rapid.T){
		"set": func(t *rapid.T) {
			s, key, name := drawKey(t)
			text := modelItem.Draw(t, "text")
			must(t, s.Set(key, text))
			m.write(name, netWrite{text: text})
		},
		"unset": func(t *rapid.T) {
			s, key, name := drawKey(t)
			must(t, s.Unset(key))
			m.write(name, netWrite{})
		},
		"append": func(t *rapid.T) {
			item := modelItem.Draw(t, "item")
			must(t, c.Section("Bag").Append("Items", item))
			m.write("Bag.Items", netWrite{appended: []string{item}})
		},
		"set parent": func(t *rapid.T) {
			i := rapid.IntRange(0, len(modelSections)-1).Draw(t, "child")
			parent := rapid.SampledFrom(append([]string{""}, modelSections[:i]...)).Draw(t, "parent")
			must(t, c.Section(modelSections[i]).SetParent(parent))
			m.write(modelSections[i]+".@", netWrite{text: parent})
		},
		"clear": func(t *rapid.T) {
			name := section.Draw(t, "section")
			must(t, c.Section(name).Clear())
			if !hasHeirs(name) {
				m.write(name+".@", netWrite{})
			}
			for _, key := range modelKeys {
				m.write(name+"."+key, netWrite{})
			}
		},
		"rename to a backup": func(t *rapid.T) {
			before := m.flatten(false)
			if c.Section("Backup").Declared() || c.Section("C").Rename("Backup") != nil {
				return
			}
			for _, key := range append(modelKeys, "@") {
				m.write("Backup."+key, netWrite{text: before["C."+key]})
				m.write("C."+key, netWrite{})
			}
		},
		"revert": func(t *rapid.T) {
			s, key, name := drawKey(t)
			must(t, s.Revert(key))
			for _, l := range m.layers {
				delete(l.writes, name)
			}
		},
		"revert a section": func(t *rapid.T) {
			name := rapid.SampledFrom(append(modelSections, "Bag", "Backup")).Draw(t, "section")
			must(t, c.Section(name).RevertAll())
			for _, l := range m.layers {
				maps.DeleteFunc(l.writes, func(key string, _ netWrite) bool { return strings.HasPrefix(key, name+".") })
			}
		},
		"load": func(t *rapid.T) {
			name := layer.Draw(t, "layer")
			if name != "mod.ini" && slices.Contains(c.Layers(), name) {
				return // it might take the earlier layer's place, which has a test of its own
			}
			must(t, c.Load(name))
			m.load(name, string(fsys[name].Data))
		},
		"unload": func(t *rapid.T) {
			name := layer.Draw(t, "layer")
			if err := c.Unload(name); m.unload(name) != (err == nil) {
				t.Fatalf("got %v", err)
			}
		},
		"save": func(t *rapid.T) {
			fsys["save.ini"].Data, err = c.Marshal(resolver.SaveOptions{})
			must(t, err)
		},
		"edit": func(t *rapid.T) {
			name := rapid.SampledFrom(names).Draw(t, "file")
			fsys[name].Data = []byte(drawFile(t, name))
		},
		"reload": func(t *rapid.T) {
			must(t, cfg.Reload().Err)
			for _, l := range m.layers {
				l.text = string(fsys[l.name].Data)
			}
			m.flatten(true)
		},
		"": func(t *rapid.T) {
			if diff := cmp.Diff(m.flatten(false), flatten(c)); diff != "" {
				t.Fatalf("-model +config:\n%s", diff)
			}
		},
	})
}

// describe writes all that a program can see of some sections, in order.
func describe(c *resolver.Cursor, sections []string) string {
	var text strings.Builder
	for s := range c.Sections() {
		fmt.Fprint(&text, s.Name(), " ")
	}
	fmt.Fprintln(&text, "default:", c.DefaultParent())
	for _, name := range sections {
		s := c.Section(name)
		fmt.Fprintln(&text, name, s.Exists(), s.Declared(), s.Parent())
		for key := range s.OwnKeys() {
			fmt.Fprintf(&text, "  %s = %q\n", key, s.Value(key).RawItems())
		}
	}
	return text.String()
}

// Whatever the program has done, building the config again from the same text must give what it has.
func TestRebuildingChangesNothing(t *testing.T) {
	const base = "[A]\nK = a\nL = x # y\n[B@A]\nM m = b\n[C c@B]\nK = c\n"
	sections := []string{"A", "B", "C c", "D.d", "E"}
	section := rapid.SampledFrom(sections)
	seeded.Check(t, 400, func(t *rapid.T) {
		fsys := files(map[string]string{"main.ini": base, "empty.ini": "", "mod.ini": "[B]\nL += m\n![D.d]\nK = d\n"})
		cfg, err := resolver.Load("main.ini", resolver.WithFS(fsys))
		must(t, err)
		c := cfg.Cursor()
		unchangedBy := func(rebuild func() error) func(*rapid.T) {
			return func(t *rapid.T) {
				before := describe(c, sections)
				must(t, rebuild())
				if diff := cmp.Diff(before, describe(c, sections)); diff != "" {
					t.Fatalf("-before +after:\n%s", diff)
				}
			}
		}
		t.Repeat(map[string]func(*rapid.T){
			"write": func(t *rapid.T) { scramble(t, c, rapid.SampledFrom([]string{"1", "p # q", "@A.K", "x"}), 3) },
			"append": func(t *rapid.T) {
				_ = c.Section(section.Draw(t, "section")).Append("L", modelItem.Draw(t, "item")) // it may be refused
			},
			"rename": func(t *rapid.T) {
				_ = c.Section(section.Draw(t, "from")).Rename(section.Draw(t, "to")) // so may this
			},
			"create": func(t *rapid.T) {
				name := section.Draw(t, "section")
				parent := rapid.SampledFrom([]string{"@", "Base"}).Draw(t, "parent")
				must(t, c.Section(name+"@"+parent).Create())
			},
			"load a mod":         func(t *rapid.T) { must(t, c.Load("mod.ini")) },
			"load an empty file": unchangedBy(func() error { return c.Load("empty.ini") }),
			"unload it": unchangedBy(func() error {
				_ = c.Unload("empty.ini") // it may not be loaded
				return nil
			}),
			"reload": unchangedBy(func() error {
				fsys["main.ini"].Data = append(fsys["main.ini"].Data, "; edited\n"...)
				return cfg.Reload().Err
			}),
		})
	})
}

// A layer takes the place of an earlier one of its name only if no value shows that.
func TestReplacingALayerChangesNoValue(t *testing.T) {
	line := rapid.SampledFrom([]string{
		"[A]", "[B]", "[B@A]", "[A@@]", "![A]", "![B]", "K = 1", "K = 2", "L = a", "L += b",
	})
	replaced := 0
	seeded.Check(t, 400, func(t *rapid.T) {
		texts := rapid.SliceOfN(rapid.SliceOfN(line, 0, 4), 3, 3).Draw(t, "files")
		const base = "[A]\nL = x\n[B]\n[C@B]\n"
		repeating, unique := load(t, base).Cursor(), load(t, base).Cursor()
		for i := range 8 {
			text := []byte("[A]\n" + strings.Join(rapid.SampledFrom(texts).Draw(t, "file"), "\n"))
			must(t, repeating.LoadBytes(rapid.SampledFrom([]string{"one", "two"}).Draw(t, "name"), text))
			must(t, unique.LoadBytes(fmt.Sprint(i), text))
			section, write := rapid.SampledFrom(modelSections).Draw(t, "section"), rapid.IntRange(0, 6).Draw(t, "write")
			for _, c := range []*resolver.Cursor{repeating, unique} {
				switch write {
				case 0:
					must(t, c.Section(section).Append("L", "w"))
				case 1:
					must(t, c.Section(section).Clear())
				}
			}
			if diff := cmp.Diff(flatten(unique), flatten(repeating)); diff != "" {
				t.Fatalf("-unique names +repeated ones:\n%s", diff)
			}
		}
		replaced += len(unique.Layers()) - len(repeating.Layers())
	})
	if replaced < 400 {
		t.Errorf("only %d layers were replaced", replaced)
	}
}
