package bench

import (
	"bytes"
	"errors"
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/cfgtool/cfgtool/objects"
)

// A crowd is a world with many dots below its root, and as many arrows in one chest.
type crowd struct {
	dots
	chest, bag, coins objects.Item
	all, arrows       []objects.Item
}

func newCrowd(b *testing.B, items int, options ...objects.Option) *crowd {
	c := &crowd{dots: newDots(b, options...)}
	must(b, c.Root().SpawnMany("Dot", items, func(it objects.Item) { c.all = append(c.all, it) }))
	spawned := func(it objects.Item, err error) objects.Item {
		must(b, err)
		return it
	}
	c.chest, c.bag = spawned(c.Root().Spawn("Chest")), spawned(c.Root().Spawn("Chest"))
	for range items {
		c.arrows = append(c.arrows, spawned(c.chest.SpawnInside("Arrow")))
	}
	c.coins = spawned(c.chest.SpawnInside("Coin"))
	return c
}

// worldCalls each leave the world the size that it was. They are given a dot's or an arrow's index.
var worldCalls = []struct {
	name string
	call func(c *crowd, i int) error
}{
	{"DeleteSpawn", func(c *crowd, i int) (err error) {
		if err := c.all[i].Delete(); err != nil {
			return err
		}
		c.all[i], err = c.Root().Spawn("Dot")
		return err
	}},
	{"PathLocate", func(c *crowd, i int) error {
		if _, found := c.Root().Locate(c.all[i].Path()); !found {
			return errors.New("a path leads nowhere")
		}
		return nil
	}},
	{"GetSet", func(c *crowd, i int) error {
		p, _ := c.position.Get(c.all[i])
		return c.position.Set(c.all[i], p)
	}},
	{"RemoveAddComponent", func(c *crowd, i int) error {
		return errors.Join(c.velocity.Remove(c.all[i]), c.velocity.Add(c.all[i]))
	}},
	{"SetActive", func(c *crowd, i int) error {
		return errors.Join(c.all[i].SetActive(false), c.all[i].SetActive(true))
	}},
	{"SetPriority", func(c *crowd, i int) error { return c.all[i].SetPriority(int64(i % 7)) }},
	{"MoveTwice", func(c *crowd, i int) error {
		return errors.Join(errorOf(c.arrows[i].MoveTo(c.bag)), errorOf(c.arrows[i].MoveTo(c.chest)))
	}},
	{"StackOnAndOff", func(c *crowd, i int) error {
		neighbor := c.arrows[(i+1)%len(c.arrows)]
		return errors.Join(errorOf(c.arrows[i].StackOn(neighbor)), errorOf(c.arrows[i].MoveTo(c.chest)))
	}},
	{"AddRemove", func(c *crowd, _ int) error { return errors.Join(c.coins.Add(3), c.coins.Remove(3)) }},
	{"TransferTwice", func(c *crowd, _ int) error {
		some, err := c.coins.Transfer(3, c.bag)
		return errors.Join(err, errorOf(some.Transfer(3, c.chest)))
	}},
	{"SplitMerge", func(c *crowd, _ int) error {
		some, err := c.coins.Split(3)
		return errors.Join(err, errorOf(some.StackOn(c.coins)))
	}},
	{"AttachTwice", func(c *crowd, i int) error {
		return errors.Join(c.all[i].AttachTo(c.bag), c.all[i].AttachTo(c.Root()))
	}},
	{"SetWeight", func(c *crowd, i int) error { return c.arrows[i].SetWeight(float64(i % 3)) }},
	{"Check", func(c *crowd, _ int) error { return c.Check(c.cursor) }},
	{"RefreshNothing", func(c *crowd, _ int) error { return c.Refresh() }},
	{"RefreshAll", func(c *crowd, i int) error {
		return errors.Join(c.cursor.Section("Dot").Set("DX", fmt.Sprint(i)), c.Refresh())
	}},
	{"QueryActive", func(c *crowd, _ int) error { return expect(c.Query(c.position).Active().Len() > 0) }},
	{"QueryWithin", func(c *crowd, _ int) error { return expect(c.Query(c.position).Within(c.chest).Len() > 0) }},
	{"Weight", func(c *crowd, _ int) error { return expect(c.chest.Weight().Total > 0) }},
	{"Children", func(c *crowd, _ int) error { return expect(len(c.Root().Children()) > 0) }},
	{"Contents", func(c *crowd, _ int) error { return expect(len(c.chest.Contents()) > 0) }},
	{"Find", func(c *crowd, _ int) error { return expect(len(c.Root().Find("*/Arrow*")) > 0) }},
	{"FindSection", func(c *crowd, _ int) error { return expect(len(c.Root().FindSection("Arrow")) > 0) }},
	{"QueryItems", func(c *crowd, _ int) error {
		drain(c.Query(c.position).Items())
		return nil
	}},
}

func expect(result bool) error {
	if !result {
		return errors.New("the call found nothing")
	}
	return nil
}

func BenchmarkWorldCalls(b *testing.B) {
	for _, items := range []int{3000, 30_000} {
		run := func(name string, call func(c *crowd, i int) error, options ...objects.Option) {
			b.Run(fmt.Sprint(items, "/", name), func(b *testing.B) {
				b.ReportAllocs()
				c := newCrowd(b, items, options...)
				for i := 0; b.Loop(); i++ {
					if err := call(c, i*7919%items); err != nil {
						b.Fatal(err)
					}
				}
			})
		}
		for _, w := range worldCalls {
			run(w.name, w.call)
		}
		run("DeleteUndo", func(c *crowd, i int) error {
			return errors.Join(c.EndStep(), c.all[i].Delete(), c.Undo(), c.Redo(), c.Undo())
		}, objects.WithUndo(16))
	}
}

// scattered is how many items the everyday benchmarks have. They reserve no room, and go in random order.
const scattered = 20_000

func scatter(b *testing.B, section string) (dots, []objects.Item) {
	d := newDots(b)
	items := make([]objects.Item, scattered)
	for _, i := range rand.New(rand.NewPCG(1, 0)).Perm(scattered) {
		var err error
		items[i], err = d.Root().Spawn(section)
		must(b, err)
	}
	return d, items
}

func respawn(section string) func(dots, *objects.Item) error {
	return func(d dots, it *objects.Item) (err error) {
		if err := it.Delete(); err != nil {
			return err
		}
		*it, err = d.Root().Spawn(section)
		return err
	}
}

func BenchmarkEveryday(b *testing.B) {
	setScore := func(d dots, _ *objects.Item) error { return d.cursor.Section("Score").Set("Points", "1") }
	respawnDot := respawn("Dot")
	for _, c := range []struct {
		name, section string
		call          func(dots, *objects.Item) error
	}{
		{"Ptr", "Dot", func(d dots, it *objects.Item) error {
			d.position.Ptr(*it).X++
			return nil
		}},
		{"PtrWithSlice", "Tagged", func(d dots, it *objects.Item) error {
			l := d.labels.Ptr(*it)
			l.Count += len(l.Tags[0])
			return nil
		}},
		{"GetSet", "Dot", func(d dots, it *objects.Item) error {
			p, _ := d.position.Get(*it)
			p.X++
			return d.position.Set(*it, p)
		}},
		{"GetSetWithSlice", "Tagged", func(d dots, it *objects.Item) error {
			l, _ := d.labels.Get(*it)
			l.Count += len(l.Tags[0])
			return d.labels.Set(*it, l)
		}},
		{"DeleteSpawn", "Dot", respawnDot},
		{"DeleteSpawnWithRange", "RandomDot", respawn("RandomDot")},
		{"RemoveAdd", "Dot", func(d dots, it *objects.Item) error {
			return errors.Join(d.velocity.Remove(*it), d.velocity.Add(*it))
		}},
		{"Set", "Dot", setScore},
		{"SetDeleteSpawn", "Dot", func(d dots, it *objects.Item) error {
			return errors.Join(setScore(d, it), respawnDot(d, it))
		}},
	} {
		b.Run(c.name, func(b *testing.B) {
			b.ReportAllocs()
			d, items := scatter(b, c.section)
			for i := 0; b.Loop(); i++ {
				if err := c.call(d, &items[i%scattered]); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}

func BenchmarkSaveAndRestore(b *testing.B) {
	for _, section := range []string{"Dot", "Tagged", "Bag"} {
		d, _ := scatter(b, section)
		var saved bytes.Buffer
		must(b, d.Save(&saved))
		for name, call := range map[string]func() error{
			"Save":    func() error { return d.Save(new(bytes.Buffer)) },
			"Restore": func() error { return newDots(b).Restore(bytes.NewReader(saved.Bytes())) },
		} {
			b.Run(section+"/"+name, func(b *testing.B) {
				for b.Loop() {
					must(b, call())
				}
				b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N)/float64(d.Len()), "ns/item")
			})
		}
	}
}

// BenchmarkFillEmptyWorld has the growth of the world's arrays on the clock.
func BenchmarkFillEmptyWorld(b *testing.B) {
	b.ReportAllocs()
	fill := oneByOne(scattered, "Dot")
	for b.Loop() {
		must(b, fill(newDots(b).Root()))
	}
	b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N)/scattered, "ns/item")
}

// BenchmarkDifferentStacks puts stacks of one kind that cannot merge in one container.
func BenchmarkDifferentStacks(b *testing.B) {
	for _, stacks := range []int{1000, 10_000} {
		b.Run(fmt.Sprint(stacks), func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				chest, err := newDots(b).Root().Spawn("Chest")
				must(b, err)
				for range stacks {
					must(b, errorOf(chest.SpawnInside("RandomCoin")))
				}
			}
		})
	}
}
