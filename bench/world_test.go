package bench

import (
	"errors"
	"fmt"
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
		if err = c.all[i].Delete(); err == nil {
			c.all[i], err = c.Root().Spawn("Dot")
		}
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
	{"RemoveAddComponent", func(c *crowd, i int) error { return errors.Join(c.velocity.Remove(c.all[i]), c.velocity.Add(c.all[i])) }},
	{"SetActive", func(c *crowd, i int) error { return errors.Join(c.all[i].SetActive(false), c.all[i].SetActive(true)) }},
	{"SetPriority", func(c *crowd, i int) error { return c.all[i].SetPriority(int64(i % 7)) }},
	{"MoveTwice", func(c *crowd, i int) error {
		return errors.Join(errorOf(c.arrows[i].MoveTo(c.bag)), errorOf(c.arrows[i].MoveTo(c.chest)))
	}},
	{"StackOnAndOff", func(c *crowd, i int) error {
		return errors.Join(errorOf(c.arrows[i].StackOn(c.arrows[(i+1)%len(c.arrows)])), errorOf(c.arrows[i].MoveTo(c.chest)))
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
	{"Weight", func(c *crowd, _ int) error { return expect(c.chest.Weight().Total > 0) }},
	{"Children", func(c *crowd, _ int) error { return expect(len(c.Root().Children()) > 0) }},
	{"Contents", func(c *crowd, _ int) error { return expect(len(c.chest.Contents()) > 0) }},
	{"Find", func(c *crowd, _ int) error { return expect(len(c.Root().Find("Arrow*")) > 0) }},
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
