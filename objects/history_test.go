package objects_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/cfgtool/cfgtool/objects"
)

func TestRedoBringsBackTheSameHandleAndDraws(t *testing.T) {
	f := setUp(t, goods, objects.WithUndo(10))
	arrow := f.spawn("Arrow")
	drawn := valueOf(f.velocity.Get(arrow))
	f.ok(f.Undo())
	_, found := f.root.Locate("Arrow")
	f.is([]bool{found, arrow.Alive(), f.CanUndo(), f.CanRedo()}, "[false false false true]")
	f.ok(f.Redo())
	f.is([]bool{f.at("Arrow") == arrow, valueOf(f.velocity.Get(arrow)) == drawn}, "[true true]")

	f.ok(f.Undo())
	other := f.spawn("Arrow")
	f.is([]bool{other == arrow, arrow.Alive(), valueOf(f.velocity.Get(other)) == drawn},
		"[false false true]") // the draws were rewound
	f.refuses(objects.ErrRefused, "no step to redo", f.Redo)
}

func TestSteps(t *testing.T) {
	f := setUp(t, dots, objects.WithUndo(2))
	for range 3 {
		f.spawn("Still")
		f.spawn("Moving")
		f.ok(f.EndStep())
		f.ok(f.EndStep()) // an empty step is none
	}
	f.ok(f.Undo())
	f.is(f.Len(), "4")
	before := f.state()
	f.ok(f.at("Still").Delete())
	f.advance()
	f.ok(f.Rollback())
	f.is([]any{f.state() == before, f.CanRedo()}, "[true true]")
	f.ok(f.Undo())
	f.refuses(objects.ErrRefused, "no step to undo", f.Undo)
	f.is(f.Len(), "2")

	f.ok(f.ClearHistory())
	f.is([]any{f.Len(), f.CanUndo(), f.CanRedo()}, "[2 false false]")

	plain := setUp(t, dots)
	for _, operation := range []func() error{plain.EndStep, plain.Rollback, plain.Undo, plain.Redo} {
		plain.refuses(objects.ErrRefused, "WithUndo", operation)
	}
}

func TestUndoCoversEveryChunkOfAQuery(t *testing.T) {
	const items = 140_000 // more than one chunk
	f := setUp(t, dots, objects.WithUndo(2))
	f.ok(f.root.SpawnMany("Moving", items, nil))
	f.ok(f.EndStep())
	total := func() (sum float64) {
		for rows := range f.Query(f.position).Rows() {
			for _, p := range f.position.Read(rows) {
				sum += p.X
			}
		}
		return sum / items
	}
	f.advance()
	f.advance()
	f.ok(f.Undo())
	f.is(total(), "1")
	f.ok(f.Redo())
	f.is(total(), "5")
}

func TestUndoCoversTheElementsOfSlices(t *testing.T) {
	f := setUp(t, dots, objects.WithUndo(5))
	tagged := f.spawn("Tagged")
	f.ok(f.EndStep())
	edited := valueOf(f.labels.Get(tagged))
	edited.Tags[0] = "set"
	f.ok(f.labels.Set(tagged, edited))
	f.ok(f.EndStep())
	for rows := range f.Query(f.labels).Rows() {
		f.labels.Write(rows)[0].Tags[1] = "written"
	}
	for _, want := range []string{"{[set written]}", "{[set b]}", "{[a b]}"} {
		f.is(valueOf(f.labels.Get(tagged)), want)
		f.ok(f.Undo())
	}
}

func TestObservers(t *testing.T) {
	f := setUp(t, goods, objects.WithUndo(5))
	coins := f.spawn("Coins")
	bag := f.spawn("Bag")
	anvil := f.spawn("Anvil")
	f.ok(f.EndStep())
	var heard []string
	stop, err := f.Observe(func(s objects.Step) { heard = append(heard, fmt.Sprint(s.Cause, s.Changes)) })
	f.ok(err)

	f.spawn("Gem")
	f.ok(f.Rollback())
	f.must(coins.Transfer(10, bag))
	f.must(coins.Transfer(10, bag)) // makes a stack that merges at once
	f.must(anvil.MoveTo(bag))
	f.ok(f.heat.Set(coins, 1))
	f.is(failed(bag.SpawnInside("Anvil")) != nil, "true")
	f.is(heard, "[]")
	f.ok(f.EndStep())
	f.ok(f.Undo())
	f.ok(f.Redo())
	stop()
	f.ok(f.Undo())
	f.is(len(heard), "3")
	f.is(heard[0], "done [{/Coins[1] created} {/Coins counted+written} {/Bag refilled} {/Anvil moved}]")
	f.is(heard[1], "undone [{/Coins counted+written} {/Anvil moved} {/Bag refilled} {(no item) deleted}]")
	f.is(heard[2], "re"+heard[0])
}

func TestAWriteThatChangesNothingKeepsRedo(t *testing.T) {
	f := setUp(t, dots, objects.WithUndo(5))
	still := f.spawn("Still")
	tagged := f.spawn("Tagged")
	f.ok(f.EndStep())
	f.spawn("Still")
	f.ok(f.Undo())
	for rows := range f.Query(f.position).Rows() {
		f.position.Write(rows)[0].X += 0
	}
	f.labels.Ptr(tagged).Tags[0] = "a"
	f.ok(f.position.Set(still, valueOf(f.position.Get(still))))
	f.is(f.CanRedo(), "true")
	f.ok(f.EndStep())
	f.is(f.CanRedo(), "true")
	f.labels.Ptr(tagged).Tags[0] = "changed"
	f.is(f.CanRedo(), "false")
	f.ok(f.Rollback())
	f.ok(f.Redo())
	f.is([]any{f.Len(), *f.labels.Ptr(tagged)}, "[3 {[a b]}]")
}

func TestUndoAndRollbackRewindTheDraws(t *testing.T) {
	f := setUp(t, goods, objects.WithUndo(5))
	f.cursor.Seed(7) // after the world was made
	dice := objects.Range[int]{Low: 1, High: 1 << 30}
	turn := func() string { return fmt.Sprint(dice.Draw(f.World), *f.velocity.Ptr(f.spawn("Arrow"))) }
	first := turn()
	f.ok(f.Rollback())
	f.is(turn(), first)
	f.ok(f.EndStep())
	second := turn()
	f.ok(f.Undo())
	f.ok(f.Undo())
	f.ok(f.Redo())
	f.is([]any{turn(), first == second}, fmt.Sprint([]any{second, false}))
}

func TestALongStepCanStillBeTakenBack(t *testing.T) {
	f := setUp(t, goods, objects.WithUndo(2))
	f.spawn("Shop")
	bag := f.spawn("Bag")
	anvil := f.spawn("Anvil")
	gem := f.spawn("Gem")
	f.ok(f.EndStep())
	var heard []string
	_, err := f.Observe(func(s objects.Step) { heard = append(heard, fmt.Sprint(s.Cause, s.Changes)) })
	f.ok(err)
	before := f.state()
	f.must(anvil.MoveTo(bag))
	for range 10_000 {
		f.ok(f.spawn("MagicArrow").Delete())
	}
	f.ok(gem.Add(1))
	f.ok(f.at("Shop/Arrow").Delete())
	f.spawn("Coin")
	after := f.state()
	f.ok(f.Undo())
	f.same(f.state(), before)
	f.ok(f.Redo())
	f.same(f.state(), after)
	f.is(heard[0],
		"done [{/Anvil moved} {/Bag refilled} {/Gem counted} "+
			"{(no item) deleted} {/Shop/Quiver refilled} {/Coin created}]")
	for _, change := range []string{"/Anvil moved", "/Bag refilled", "/Gem counted", "/Shop/Quiver refilled",
		"/Coin created", "deleted"} {
		f.is(strings.Contains(heard[2], change+"}"), "true")
	}
	f.is(strings.Count(heard[2], "{"), "6")
}
