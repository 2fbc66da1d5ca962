// Package workload makes synthetic projects for benchmarks and for tests of scale.
//
// [Write] makes a project of many files in one of three shapes, and [OfKind] one text whose values are all of one kind.
// The same seed gives the same bytes, so that figures from different commits can be compared.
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
	floatKeys  = strings.Fields("Alpha Rotation LifeTime AngularVelocity Health Damage Armor Range Cooldown Price")
	vectorKeys = strings.Fields("Position Speed Size Repeat DayTint NightTint")
	textKeys   = strings.Fields("Group Faction Title Loot Voice")
	absentKeys = strings.Fields("Body Spawner Shader")
)

// A generator writes sections into files.
type generator struct {
	*rand.Rand
	names []string           // of the sections so far
	parts []*strings.Builder // the files; the last one is being written
}

func (g *generator) writeHeader(name, parent string) {
	if len(g.names)%sectionsPerFile == 0 {
		g.parts = append(g.parts, new(strings.Builder))
	}
	out := g.parts[len(g.parts)-1]
	out.WriteString("\n")
	if g.IntN(10) < 3 {
		fmt.Fprintf(out, "; What %s is for\n", name)
	}
	fmt.Fprintf(out, "[%s]\n", strings.TrimSuffix(name+"@"+parent, "@"))
	g.names = append(g.names, name)
}

func (g *generator) writeKey(key, value string) {
	fmt.Fprintf(g.parts[len(g.parts)-1], "%-16s= %s\n", key, value)
}

// pick returns between least and most different names.
func (g *generator) pick(names []string, least, most int) (picked []string) {
	taken := map[int]bool{}
	count := least + g.IntN(most-least+1)
	for len(picked) < count {
		if i := g.IntN(len(names)); !taken[i] {
			taken[i] = true
			picked = append(picked, names[i])
		}
	}
	return picked
}

func (g *generator) vector() string {
	return fmt.Sprintf("(%d, %d, %.1f)", g.IntN(256), g.IntN(256), float64(g.IntN(10))/10)
}

func (g *generator) writeFloatKeys() {
	for _, key := range floatKeys {
		g.writeKey(key, fmt.Sprint(1+g.IntN(99)))
	}
}

// game writes templates up to 4 deep, with references, lists, ranges and comments.
// Like the other shapes, it returns the keys for queries to pick from.
func (g *generator) game(sections int) (asked []string) {
	g.writeHeader("Tuning", "")
	g.writeFloatKeys()
	g.writeHeader("Thing", "")
	g.writeKey("Graphic", "@")
	g.writeKey("Texture", "pixel")
	g.writeKey("Color", "@.DayTint")
	g.writeKey("DayTint", g.vector())
	templates := []string{"Thing"}
	depths := []int{0}  // of each template
	var leaves []string // the objects without children
	for i := range sections - 2 {
		parent := g.IntN(len(templates))
		isTemplate := depths[parent] < 3 && g.IntN(10) == 0
		name := fmt.Sprint("Object", i)
		if isTemplate {
			name = fmt.Sprint("Template", i)
			templates = append(templates, name)
			depths = append(depths, depths[parent]+1)
		}
		g.writeHeader(name, templates[parent])
		g.writeObjectKeys()
		if isTemplate {
			continue
		}
		if len(leaves) > 4 && g.IntN(5) == 0 {
			g.writeKey("ChildList", strings.Join(g.pick(leaves, 2, 4), " # "))
		} else {
			leaves = append(leaves, name)
		}
	}
	inherited := slices.Repeat([]string{"Graphic", "Color", "Texture"}, 3)
	return slices.Concat(floatKeys, vectorKeys[:3], inherited, absentKeys[:2])
}

func (g *generator) writeObjectKeys() {
	for _, key := range g.pick(floatKeys, 2, 5) {
		number := float64(1+g.IntN(500)) / 4
		switch tenth := g.IntN(10); {
		case tenth < 7:
			g.writeKey(key, fmt.Sprint(number))
		case tenth < 9:
			g.writeKey(key, fmt.Sprint(number, " ~ ", 2*number))
		default:
			g.writeKey(key, "@Tuning")
		}
	}
	for _, key := range g.pick(vectorKeys, 1, 3) {
		g.writeKey(key, g.vector())
	}
	for _, key := range g.pick(textKeys, 1, 2) {
		g.writeKey(key, fmt.Sprint(strings.ToLower(key), "-", g.IntN(50)))
	}
}

// deep writes chains of 32 parents, with most keys set at their roots.
func (g *generator) deep(sections int) (asked []string) {
	for i := range sections {
		if i%32 == 0 {
			g.writeHeader(fmt.Sprint("Level", i), "")
			g.writeFloatKeys()
			continue
		}
		g.writeHeader(fmt.Sprint("Level", i), fmt.Sprint("Level", i-1))
		for _, key := range g.pick(textKeys, 2, 2) {
			g.writeKey(key, fmt.Sprint(strings.ToLower(key), "-", i))
		}
	}
	return slices.Concat(floatKeys, absentKeys)
}

// wide writes translation tables of 1,000 keys.
func (g *generator) wide(sections int) (asked []string) {
	// A quarter of the keys that are asked for are absent.
	for k := range 1333 {
		asked = append(asked, fmt.Sprint("Line", k))
	}
	for i := range sections {
		g.writeHeader(fmt.Sprint("Language", i), "")
		for _, key := range asked[:1000] {
			g.writeKey(key, fmt.Sprint("Sentence ", g.IntN(1_000_000), " of the script"))
		}
	}
	return asked
}

// Write fills dir with main.ini, the files that it includes, and queries.tsv, whose lines each
// hold a section and 8 keys to read from it. The shape is "game", "deep" or "wide".
func Write(dir, shape string, sections int, seed uint64) error {
	g := &generator{Rand: rand.New(rand.NewPCG(seed, 0))}
	shapes := map[string]func(int) []string{"game": g.game, "deep": g.deep, "wide": g.wide}
	asked := shapes[shape](sections)
	var main, queries strings.Builder
	files := map[string]*strings.Builder{"main.ini": &main, "queries.tsv": &queries}
	for i, part := range g.parts {
		name := fmt.Sprintf("part%d.ini", i)
		files[name] = part
		fmt.Fprintf(&main, "@%s@\n", name)
	}
	for range queryCount {
		section := g.oneOf(g.names...)
		keys := g.pick(asked, 8, 8)
		fmt.Fprintf(&queries, "%s\t%s\n", section, strings.Join(keys, "\t"))
	}
	for name, text := range files {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text.String()), 0o644); err != nil {
			return err
		}
	}
	return nil
}
