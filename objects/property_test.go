package objects_test

import (
	"fmt"
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/cfgtool/cfgtool/objects"
)

// A player does random things to a world, sensible or not.
type player struct {
	*fixture
	*rand.Rand
}

func eachSeed(t *testing.T, seeds uint64, options []objects.Option, play func(player)) {
	for seed := range seeds {
		t.Run(fmt.Sprint(seed), func(t *testing.T) { play(player{setUp(t, goods, options...), rand.New(rand.NewPCG(seed, 0))}) })
	}
}

func pick[T any](p player, from ...T) T { return from[p.IntN(len(from))] }

// item returns any item, more often one of the collections that are asked for.
func (p player) item(likely ...objects.Collection) objects.Item {
	all := append(p.root.Find("**"), p.root)
	if some := slices.DeleteFunc(slices.Clone(all), func(it objects.Item) bool { return !slices.Contains(likely, it.Collection()) }); len(some) > 0 && p.IntN(8) > 0 {
		return pick(p, some...)
	}
	return pick(p, all...)
}

func (p player) quantity() float64 { return pick(p, 0, 1, 1, 2, 30, 100, 0.5, 0.333333, 0.000001) }

// rearrange returns an operation that should make and lose nothing, but for a liquid that it spills.
func (p player) rearrange() (operation func() error, spills bool) {
	it, to, quantity := p.item(), p.item(objects.Container, objects.Bundle), p.quantity()
	switch p.IntN(7) {
	case 0, 1:
		operation = func() error { return failed(it.MoveTo(to)) }
	case 2:
		to, operation = p.root, it.TakeOut
	case 3:
		it = p.item(objects.Single, objects.Bundle, objects.Stack)
		to, operation = p.item(it.Collection()), func() error { return failed(it.StackOn(to)) }
	case 4:
		it, operation = p.item(objects.Stack), func() error { return failed(it.Split(quantity)) }
	default:
		it, operation = p.item(objects.Stack, objects.Liquid), func() error { return failed(it.Transfer(quantity, to)) }
	}
	return operation, it.Collection() == objects.Liquid && !to.Is("Jug") && to.Collection() != objects.Liquid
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
		kinds := map[string]int{}
		for _, inner := range it.Contents() {
			if weight += inner.Weight().Total; inner.Collection() == objects.Stack {
				kinds[inner.Parts()[0].Kind]++
			} else if inner.Collection() == objects.Liquid {
				kinds["liquid"]++
			}
		}
		for rule, holds := range map[string]bool{
			"is at its path":          p.at(it.Path()) == it,
			"is among its holder's":   !it.Holder().Alive() || slices.Contains(it.Holder().Contents(), it),
			"weighs what it holds":    math.Abs(it.Weight().Contents-weight) < 1e-7,
			"is within its limits":    it.Weight().Contents <= it.Weight().Max && it.Bulk().Contents <= it.Bulk().Max,
			"holds each kind once":    !slices.ContainsFunc(slices.Collect(maps.Values(kinds)), func(n int) bool { return n > 1 }),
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
		for _, section := range []string{"Shop", "Bag", "Box", "Hoard", "Gem", "Sheaf", "FireBolt", "IceBolt", "WaterJug", "WaterJug", "OilJug", "HerbJug"} {
			p.spawn(section)
		}
		for range 150 {
			before, counts := p.state(), p.census()
			operation, spills := p.rearrange()
			if err := operation(); err != nil {
				p.is(p.state(), before)
				continue
			}
			succeeded++
			after := p.census()
			if spills {
				for _, kind := range []string{"Water", "Oil", "Herb"} {
					p.is(after[kind] <= counts[kind], "true")
					after[kind], counts[kind] = 0, 0
				}
			}
			p.is(after, fmt.Sprint(counts))
			p.checkRules()
		}
	})
	if succeeded < 300 {
		t.Errorf("only %d operations succeeded", succeeded)
	}
}

// anything does one thing that undo should cover. It may be refused.
func (p player) anything() {
	section := pick(p, "Shop", "Bag", "Coins", "Sheaf", "MagicArrow", "FireBolt", "Anvil", "Sieve", "HerbJug", "Cauldron", "Water", "Herb")
	it, some := p.item(), p.item(objects.Stack, objects.Liquid)
	rearrange, _ := p.rearrange()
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
		func() error { return it.SetActive(p.IntN(2) == 0) },
		func() error { return objects.Scene{Top: p.root}.Update(300 * time.Millisecond) },
		func() error { p.advance(); return nil },
		func() error { p.advance(); return nil },
	)()
}

func TestUndoAndRedoRestoreEachStateExactly(t *testing.T) {
	type state struct {
		text    string
		handles []objects.Item
	}
	eachSeed(t, 10, []objects.Option{objects.WithUndo(math.MaxInt)}, func(p player) {
		now := func() state { return state{p.state(), p.root.Find("**")} }
		states := []state{now()}
		check := func(step int) {
			p.t.Helper()
			if got := now(); got.text != states[step].text || !slices.Equal(got.handles, states[step].handles) {
				p.t.Fatalf("step %d was\n%s\nand is\n%s", step, states[step].text, got.text)
			}
		}
		for range 40 {
			p.ok(p.root.SetPriority(0)) // so that no step is empty
			for range p.IntN(12) {
				p.anything()
			}
			p.checkRules()
			switch p.IntN(8) {
			case 0:
				p.ok(p.Rollback())
			case 1:
				p.ok(p.Undo())
			default:
				p.ok(p.EndStep())
				states = append(states, now())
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
