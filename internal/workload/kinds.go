package workload

import (
	"fmt"
	"math/rand/v2"
	"strings"
)

// KindKeys are the keys that each leaf of [OfKind] has or inherits.
var KindKeys = [8]string{"Position", "Speed", "Size", "Alpha", "LifeTime", "AngularVelocity", "Rotation", "Pivot"}

func (g *generator) number() string {
	return fmt.Sprint(float64(1+g.IntN(999)) / 4)
}

func (g *generator) word() string {
	return fmt.Sprint("word", g.IntN(1000))
}

func (g *generator) oneOf(texts ...string) string {
	return texts[g.IntN(len(texts))]
}

func listOf(item func() string) string {
	return strings.Join([]string{item(), item(), item(), item()}, " # ")
}

// value returns a value of the given kind.
func (g *generator) value(kind string) string {
	switch kind {
	case "text":
		return g.word()
	case "float":
		return g.number()
	case "int":
		return fmt.Sprint(g.IntN(10_000))
	case "hex":
		return fmt.Sprintf("%#x", g.IntN(10_000))
	case "bool":
		return g.oneOf("true", "false")
	case "vector", "color":
		return g.vector()
	case "color-name":
		return g.oneOf("red", "DarkBlue", "light green", "Gold")
	case "range":
		return g.number() + " ~ " + g.number()
	case "int-range":
		return fmt.Sprint(g.IntN(10), " ~ ", 100+g.IntN(300))
	case "stepped-range":
		return fmt.Sprint(g.IntN(10), " ~ 2 ~ ", 100+g.IntN(300))
	case "vector-range":
		return g.vector() + " ~ " + g.vector()
	case "float-item", "float-list":
		return listOf(g.number)
	case "text-item", "text-list":
		return listOf(g.word)
	case "command":
		return fmt.Sprint("% * &Tuning.Power ", 2+g.IntN(99))
	}
	panic("workload: no kind " + kind)
}

// OfKind returns a config in which all values are of one kind, and its leaves. Each leaf has two of
// [KindKeys], and inherits two from its parent and four from that one's parent.
func OfKind(kind string, leaves int, seed uint64) (text string, names []string) {
	g := &generator{Rand: rand.New(rand.NewPCG(seed, 0))}
	var out strings.Builder
	out.WriteString("[Tuning]\nPower = 3\n")
	section := func(header string, keys []string) {
		fmt.Fprintf(&out, "[%s]\n", header)
		for _, key := range keys {
			fmt.Fprintf(&out, "%s = %s\n", key, g.value(kind))
		}
	}
	for i := range leaves {
		section(fmt.Sprint("Base", i), KindKeys[:4])
		section(fmt.Sprint("Middle", i, "@Base", i), KindKeys[4:6])
		section(fmt.Sprint("Leaf", i, "@Middle", i), KindKeys[6:])
		names = append(names, fmt.Sprint("Leaf", i))
	}
	return out.String(), names
}
