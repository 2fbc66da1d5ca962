package objects_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/cfgtool/cfgtool/objects"
	"github.com/cfgtool/cfgtool/resolver"
)

// A player does random things to a world, sensible or not.
type player struct {
	*fixture
	*rand.Rand
}

func eachSeed(t *testing.T, seeds uint64, options []objects.Option, play func(player)) {
	for seed := range seeds {
		t.Run(fmt.Sprint(seed), func(t *testing.T) { play(newPlayer(t, seed, options...)) })
	}
}

func newPlayer(t testing.TB, seed uint64, options ...objects.Option) player {
	return player{setUp(t, goods, options...), rand.New(rand.NewPCG(seed, 0))}
}

func pick[T any](p player, from ...T) T { return from[p.IntN(len(from))] }

// item returns any item, more often one of the collections that are asked for.
func (p player) item(likely ...objects.Collection) objects.Item {
	all := append(p.root.Find("**"), p.root)
	isUnlikely := func(it objects.Item) bool { return !slices.Contains(likely, it.Collection()) }
	if some := slices.DeleteFunc(slices.Clone(all), isUnlikely); len(some) > 0 && p.IntN(8) > 0 {
		return pick(p, some...)
	}
	return pick(p, all...)
}

func (p player) quantity() float64 { return pick(p, 0, 1, 1, 2, 30, 100, 0.5, 0.333333, 0.000001) }

// rearrange returns an operation that should make and lose nothing.
func (p player) rearrange() (operation func() error) {
	it := p.item()
	to := p.item(objects.Container, objects.Bundle)
	quantity := p.quantity()
	switch p.IntN(8) {
	case 0, 1:
		operation = func() error { return failed(it.MoveTo(to)) }
	case 2:
		operation = it.TakeOut
	case 5:
		to = p.item()
		operation = func() error { return it.AttachTo(to) }
	case 3:
		it = p.item(objects.Single, objects.Bundle, objects.Stack)
		to = p.item(it.Collection())
		operation = func() error { return failed(it.StackOn(to)) }
	case 4:
		it = p.item(objects.Stack)
		operation = func() error { return failed(it.Split(quantity)) }
	default:
		it = p.item(objects.Stack, objects.Liquid)
		operation = func() error { return failed(it.Transfer(quantity, to)) }
	}
	return operation
}

// census counts millionths of each kind of unit, and the items that are not made or deleted by moves.
func (p player) census() map[string]int64 {
	counts := map[string]int64{}
	for _, it := range p.root.Find("**") {
		for _, part := range it.Parts() {
			counts[part.Kind] += int64(math.Round(part.Quantity * 1e6))
		}
		if it.Collection() == objects.Single || it.Collection() == objects.Container {
			counts[it.Path()]++
		}
	}
	return counts
}

func (p player) checkRules() {
	p.t.Helper()
	all := p.root.Find("**")
	p.is([]int{p.Len(), p.Query().Len() - 1}, fmt.Sprint([]int{len(all), len(all)}))
	for _, it := range all {
		var weight float64
		liquids := 0
		for _, inner := range it.Contents() {
			weight += inner.Weight().Total
			if inner.Collection() == objects.Liquid {
				liquids++
			}
		}
		for rule, holds := range map[string]bool{
			"is at its path":          p.at(it.Path()) == it,
			"is among its holder's":   !it.Holder().Alive() || slices.Contains(it.Holder().Contents(), it),
			"weighs what it holds":    math.Abs(it.Weight().Contents-weight) < 1e-7,
			"is among its owner's":    it.Holder().Alive() || slices.Contains(it.Owner().Children(), it),
			"is named by its parent":  !it.Parent().Alive() || valueOf(it.Parent().Locate(it.ID())) == it,
			"holds one liquid":        liquids <= 1,
			"is not empty":            it.Quantity() > 0,
			"as a bundle has two":     it.Collection() != objects.Bundle || it.Count() >= 2,
			"as a liquid is in a jug": it.Collection() != objects.Liquid || it.Holder().Is("Jug"),
			"has what Velocity needs": !p.velocity.Has(it) || p.position.Has(it),
		} {
			if !holds {
				p.t.Fatalf("%v breaks the rule that it %s:\n%s", it, rule, p.state())
			}
		}
	}
}

func TestRearrangingConservesCoinsLiquidAndItems(t *testing.T) {
	succeeded := 0
	eachSeed(t, 8, nil, func(p player) {
		for _, section := range []string{"Shop", "Bag", "Box", "Hoard", "Gem", "Sheaf", "FireBolt", "IceBolt",
			"WaterJug", "WaterJug", "OilJug", "HerbJug"} {
			p.spawn(section)
		}
		for range 150 {
			before := p.state()
			counts := p.census()
			operation := p.rearrange()
			if err := operation(); err != nil {
				p.same(p.state(), before)
				continue
			}
			succeeded++
			p.is(p.census(), fmt.Sprint(counts))
			p.checkRules()
			for _, it := range p.root.Find("**") {
				kinds := map[string]bool{}
				for _, inner := range it.Contents() {
					if inner.Collection() == objects.Stack {
						p.is(kinds[inner.Parts()[0].Kind], "false")
						kinds[inner.Parts()[0].Kind] = true
					}
				}
				p.is(it.Weight().Contents <= it.Weight().Max && it.Bulk().Contents <= it.Bulk().Max, "true")
			}
		}
	})
	if succeeded < 300 {
		t.Errorf("only %d operations succeeded", succeeded)
	}
}

// anything does one thing that undo should cover. It may be refused.
func (p player) anything() {
	section := pick(p, "Shop", "Bag", "Coins", "Sheaf", "MagicArrow", "FireBolt", "Anvil", "Sieve", "HerbJug",
		"Cauldron", "Water", "Herb")
	it := p.item()
	some := p.item(objects.Stack, objects.Liquid)
	rearrange := p.rearrange()
	pick(p,
		rearrange, rearrange, rearrange, rearrange, it.Delete,
		func() error { return failed(it.Spawn(section)) },
		func() error { return failed(p.root.Spawn(section)) },
		func() error { return failed(p.item(objects.Container).SpawnInside(section)) },
		func() error { return it.SpawnMany("Anvil", pick(p, 1, 2, 3, 18), nil) },
		func() error { return pick(p, some.Add, some.Remove)(p.quantity()) },
		func() error { return pick(p, p.velocity.Add, p.velocity.Remove, p.position.Remove, p.labels.Add)(it) },
		func() error { return p.heat.Set(it, p.IntN(100)) },
		func() error { return it.SetPriority(p.Int64N(3)) },
		func() error { return pick(p, it.SetWeight, it.SetMaxWeight, it.SetMaxBulk)(pick(p, 0, 0.25, 7)) },
		func() error { return p.aim.AddValue(it, aim{p.item(), p.IntN(9)}) },
		func() error { return p.position.Set(it, position{objects.Range[float64]{High: 9}.Draw(p.World), 1}) },
		func() error { return it.SetActive(p.IntN(2) == 0) },
		func() error { return objects.Scene{Top: p.root}.Update(300 * time.Millisecond) },
		func() error { p.advance(); return nil },
		func() error { p.advance(); return nil },
	)()
}

// tune changes the config, and refreshes the world.
func (p player) tune() {
	change := pick(p, [][2]string{
		{"Arrow.Weight", "0.15"}, {"Arrow.Weight", "0.1 ~ 0.2"}, {"Arrow.DY", "3"}, {"Arrow.DY", "1 ~ 2"},
		{"Coin.X", "8"},
		{"Coin.Tags", "old # worn"}, {"Coin.Weight", "0.02"}, {"Bag.MaxWeight", "2"}, {"Anvil.ItemPriority", "1"},
		{"Anvil.ComponentList", "Velocity"}, {"Anvil.ComponentList", ""}, {"Water.Weight", "1.1"},
		{"Hoard.MergeAs", "Gem"},
	}...)
	p.set(change[0], change[1])
	p.ok(p.Refresh())
}

func TestUndoAndRedoRestoreEachStateExactly(t *testing.T) {
	type state struct {
		text    string
		handles []objects.Item
	}
	eachSeed(t, 10, []objects.Option{objects.WithUndo(math.MaxInt)}, func(p player) {
		now := func() state { return state{p.state(), p.root.Find("**")} }
		states := []state{now()}
		_, err := p.Observe(func(s objects.Step) {
			if s.Cause == objects.Done {
				states = append(states, now())
			}
		})
		p.ok(err)
		check := func(step int) {
			p.t.Helper()
			got := now()
			p.same(got.text, states[step].text)
			p.is(slices.Equal(got.handles, states[step].handles), "true")
		}
		for step := range 40 {
			p.ok(p.root.SetPriority(int64(step) + 1)) // so that no step is empty
			for range p.IntN(12) {
				p.anything()
			}
			if step == 20 { // a step that is long enough to be condensed
				for range 3000 {
					p.ok(p.spawn("Gem").Delete())
				}
			}
			p.checkRules()
			switch p.IntN(8) {
			case 0:
				p.ok(p.Rollback())
			case 1:
				p.ok(p.Undo())
				states = states[:len(states)-1]
			case 2, 3:
				p.tune()
			default:
				p.ok(p.EndStep())
			}
			check(len(states) - 1)
		}
		for range 2 {
			for step := len(states) - 2; step >= 0; step-- {
				p.ok(p.Undo())
				check(step)
			}
			for step := 1; step < len(states); step++ {
				p.ok(p.Redo())
				check(step)
			}
			p.checkRules()
		}
	})
}

// The twin makes the same choices, but is replaced by its own save after most steps.
func TestARestoredWorldGoesOnAsTheFirstWould(t *testing.T) {
	eachSeed(t, 10, nil, func(p player) {
		seed := p.Uint64()
		p.Rand = rand.New(rand.NewPCG(seed, 0))
		twin := newPlayer(p.t, seed)
		for step := range 50 {
			for _, each := range []player{p, twin} {
				for range 5 {
					each.anything()
				}
				if step%4 == 3 {
					each.tune()
				}
			}
			saved := twin.save()
			p.same(saved, p.save())
			if step%5 > 0 {
				config, err := twin.cursor.Marshal(resolver.SaveOptions{})
				p.ok(err)
				twin.fixture = setUp(p.t, string(config), objects.WithUndo(step%2))
				p.ok(twin.restore(saved))
			}
			p.same(twin.state(), p.state())
		}
		twin.checkRules()
	})
}

func TestARefreshedWorldIsAsIfItWereSpawnedNow(t *testing.T) {
	sections := []string{"Bag", "Coins", "Anvil", "WaterJug", "Gem", "Cauldron"}
	eachSeed(t, 10, nil, func(p player) {
		for _, section := range sections {
			p.spawn(section)
		}
		for range 8 {
			p.tune()
		}
		config, err := p.cursor.Marshal(resolver.SaveOptions{})
		p.ok(err)
		fresh := setUp(p.t, string(config))
		for _, section := range sections {
			fresh.spawn(section)
		}
		sorted := func(state string) string {
			return strings.Join(slices.Sorted(strings.Lines(state)), "")
		}
		p.same(sorted(p.state()), sorted(fresh.state()))
	})
}

func TestHooksSeeEachComponentComeAndGoOnce(t *testing.T) {
	eachSeed(t, 8, []objects.Option{objects.WithUndo(4)}, func(p player) {
		hooked := map[objects.Item]bool{}
		p.position.OnAdd(func(it objects.Item, _ *position) {
			p.is([]bool{hooked[it], p.position.Has(it)}, "[false true]")
			hooked[it] = true
		})
		p.position.OnRemove(func(it objects.Item, value position) {
			p.is([]bool{hooked[it], valueOf(p.position.Get(it)) == value, it.Alive()}, "[true true true]")
			delete(hooked, it)
		})
		saved := p.save()
		for step := range 300 {
			p.anything()
			if step%5 == 0 {
				pick(p, p.EndStep, p.EndStep, p.EndStep, p.Undo, p.Redo, p.Rollback,
					func() error { p.tune(); return nil })()
			}
			switch step % 100 {
			case 50:
				saved = p.save()
			case 70:
				p.ok(p.restore(saved))
			}
			p.is(len(hooked), fmt.Sprint(p.Query(p.position).Len()))
		}
	})
}
