// Package workload makes synthetic projects for benchmarks and for tests of scale.
package workload

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

const (
	sectionsPerFile = 200
	queryCount      = 20_000
)

var (
	floats  = strings.Fields("Alpha Rotation LifeTime AngularVelocity Health Damage Armor Range Cooldown Price")
	vectors = strings.Fields("Position Speed Size Repeat DayTint NightTint")
	texts   = strings.Fields("Group Faction Title Loot Voice")
	absent  = strings.Fields("Body Spawner Shader")
)

type generator struct {
	*rand.Rand
	names []string
	parts []*strings.Builder
}

func (g *generator) header(name, parent string) {
	if len(g.names)%sectionsPerFile == 0 {
		g.parts = append(g.parts, new(strings.Builder))
	}
	out := g.parts[len(g.parts)-1]
	if out.WriteString("\n"); g.IntN(10) < 3 {
		fmt.Fprintf(out, "; What %s is for\n", name)
	}
	fmt.Fprintf(out, "[%s]\n", strings.TrimSuffix(name+"@"+parent, "@"))
	g.names = append(g.names, name)
}

func (g *generator) key(key, value string) {
	fmt.Fprintf(g.parts[len(g.parts)-1], "%-16s= %s\n", key, value)
}

// some returns between least and most different names.
func (g *generator) some(names []string, least, most int) (picked []string) {
	taken := map[int]bool{}
	for want := least + g.IntN(most-least+1); len(picked) < want; {
		if i := g.IntN(len(names)); !taken[i] {
			picked, taken[i] = append(picked, names[i]), true
		}
	}
	return picked
}

func (g *generator) vector() string {
	return fmt.Sprintf("(%d, %d, %.1f)", g.IntN(256), g.IntN(256), float64(g.IntN(10))/10)
}

func (g *generator) numbers() {
	for _, key := range floats {
		g.key(key, fmt.Sprint(1+g.IntN(99)))
	}
}

// game has templates up to 4 deep, references, lists, ranges and comments.
func (g *generator) game(sections int) (asked []string) {
	g.header("Tuning", "")
	g.numbers()
	g.header("Thing", "")
	g.key("Graphic", "@")
	g.key("Texture", "pixel")
	g.key("Color", "@.DayTint")
	g.key("DayTint", g.vector())
	templates, depths, leaves := []string{"Thing"}, []int{0}, []string(nil)
	for i := range sections - 2 {
		parent, name := g.IntN(len(templates)), fmt.Sprint("Object", i)
		isTemplate := depths[parent] < 3 && g.IntN(10) == 0
		if isTemplate {
			name = fmt.Sprint("Template", i)
			templates, depths = append(templates, name), append(depths, depths[parent]+1)
		}
		g.header(name, templates[parent])
		for _, key := range g.some(floats, 2, 5) {
			switch low, kind := float64(1+g.IntN(500))/4, g.IntN(10); {
			case kind < 7:
				g.key(key, fmt.Sprint(low))
			case kind < 9:
				g.key(key, fmt.Sprint(low, " ~ ", 2*low))
			default:
				g.key(key, "@Tuning")
			}
		}
		for _, key := range g.some(vectors, 1, 3) {
			g.key(key, g.vector())
		}
		for _, key := range g.some(texts, 1, 2) {
			g.key(key, fmt.Sprint(strings.ToLower(key), "-", g.IntN(50)))
		}
		if !isTemplate && len(leaves) > 4 && g.IntN(5) == 0 {
			g.key("ChildList", strings.Join(g.some(leaves, 2, 4), " # "))
		} else if !isTemplate {
			leaves = append(leaves, name)
		}
	}
	return slices.Concat(floats, vectors[:3], slices.Repeat([]string{"Graphic", "Color", "Texture"}, 3), absent[:2])
}

// deep has chains of 32 parents, with most keys set at their roots.
func (g *generator) deep(sections int) (asked []string) {
	for i := range sections {
		if i%32 == 0 {
			g.header(fmt.Sprint("Level", i), "")
			g.numbers()
			continue
		}
		g.header(fmt.Sprint("Level", i), fmt.Sprint("Level", i-1))
		for _, key := range g.some(texts, 2, 2) {
			g.key(key, fmt.Sprint(strings.ToLower(key), "-", i))
		}
	}
	return slices.Concat(floats, absent)
}

// wide has translation tables of 1,000 keys.
func (g *generator) wide(sections int) (asked []string) {
	for k := range 1333 {
		asked = append(asked, fmt.Sprint("Line", k))
	}
	for i := range sections {
		g.header(fmt.Sprint("Language", i), "")
		for _, key := range asked[:1000] {
			g.key(key, fmt.Sprint("Sentence ", g.IntN(1_000_000), " of the script"))
		}
	}
	return asked
}

// Write fills dir with main.ini, the files that it includes, and queries.tsv, whose lines each
// hold a section and 8 keys to read from it. The shape is "game", "deep" or "wide".
func Write(dir, shape string, sections int, seed uint64) error {
	g := &generator{Rand: rand.New(rand.NewPCG(seed, 0))}
	asked := map[string]func(int) []string{"game": g.game, "deep": g.deep, "wide": g.wide}[shape](sections)
	var main, queries strings.Builder
	files := map[string]*strings.Builder{"main.ini": &main, "queries.tsv": &queries}
	for i, part := range g.parts {
		name := fmt.Sprintf("part%d.ini", i)
		files[name] = part
		fmt.Fprintf(&main, "@%s@\n", name)
	}
	for range queryCount {
		fmt.Fprintf(&queries, "%s\t%s\n", g.names[g.IntN(len(g.names))], strings.Join(g.some(asked, 8, 8), "\t"))
	}
	for name, text := range files {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text.String()), 0o644); err != nil {
			return err
		}
	}
	return nil
}
