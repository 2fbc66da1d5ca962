package objects_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/cfgtool/cfgtool/objects"
)

// Once a container has many stacks of one kind, it finds them by an index that each kind of write must keep right.
func TestAStackMergesWithOneOfManyHoweverThatGotItsValue(t *testing.T) {
	const wanted = 7 // the X that a new coin has
	for name, write := range map[string]func(*fixture, objects.Item){
		"Ptr": func(f *fixture, it objects.Item) { f.position.Ptr(it).X = wanted },
		"Set": func(f *fixture, it objects.Item) { f.ok(f.position.Set(it, position{wanted, -1})) },
		"Write": func(f *fixture, it objects.Item) {
			for rows := range f.Query(f.position).Within(it).Rows() {
				f.position.Write(rows)[0].X = wanted
			}
		},
		"Column": func(f *fixture, it objects.Item) {
			for rows := range f.Query(f.position).Within(it).Rows() {
				f.position.Column(rows).Set(0, position{wanted, -1})
			}
		},
		"Remove and Add": func(f *fixture, it objects.Item) {
			f.ok(f.position.Remove(it))
			f.ok(f.position.Add(it))
		},
	} {
		for _, options := range [][]objects.Option{nil, {objects.WithUndo(1)}} {
			t.Run(name, func(t *testing.T) {
				f := setUp(t, goods, options...)
				box := boxOfDifferentCoins(f, 100)
				first := box.Contents()[0]
				write(f, first)
				f.is([]any{f.must(box.SpawnInside("Coin")) == first, box.Count()}, "[true 100]")
			})
		}
	}
}

func boxOfDifferentCoins(f *fixture, count int) objects.Item {
	box := f.spawn("Box")
	addDifferentCoins(f, box, count)
	return box
}

func addDifferentCoins(f *fixture, box objects.Item, count int) {
	for range count {
		coin := f.must(box.SpawnInside("Coin"))
		f.position.Ptr(coin).X = float64(100 + box.Count())
	}
}

func TestTheIndexOfStacksFollowsUndoAndRefresh(t *testing.T) {
	f := setUp(t, goods, objects.WithUndo(5))
	box := boxOfDifferentCoins(f, 50)
	coin := f.must(box.SpawnInside("Coin"))
	f.ok(f.EndStep())
	f.position.Ptr(coin).X = 1
	addDifferentCoins(f, box, 50)
	f.ok(f.Undo())
	f.is(f.must(box.SpawnInside("Coin")) == coin, "true")

	f.set("Coin.X", "8")
	addDifferentCoins(f, box, 50)
	f.ok(f.Refresh())
	f.is(f.must(box.SpawnInside("Coin")) == coin, "true")
}

func TestManyDifferentStacksInOneContainer(t *testing.T) {
	const count = 60_000 // Comparing each with all others would take minutes.
	f := setUp(t, goods)
	f.ok(capped(t, 300, func() error {
		box := boxOfDifferentCoins(f, count)
		f.is(box.Count(), fmt.Sprint(count))
		return box.Delete()
	}))
}

func TestAMixtureKeepsTheValuesOfEachLiquid(t *testing.T) {
	f := setUp(t, goods+`
[Tea@Water]
Quantity      = 1
ComponentList = Position
X             = 90
[Milk@Tea]
X = 4
`)
	cup := f.spawn("Jug")
	tea := f.must(cup.SpawnInside("Tea"))
	f.is(valueOf(f.position.OfPart(tea, 0)), "{90 -1}")
	f.must(cup.SpawnInside("Milk"))
	f.must(cup.SpawnInside("Tea"))
	cold := f.must(f.spawn("Jug").SpawnInside("Tea"))
	f.position.Ptr(cold).X = 20
	f.must(cold.MoveTo(cup))
	saved := f.save()
	f.ok(f.restore(saved))

	mixed := f.at("Mixture")
	f.is(mixed.Parts(), "[{Tea 2} {Milk 1} {Tea 1}]")
	for index, want := range []string{"90 true", "4 true", "20 true", "0 false"} {
		value, found := f.position.OfPart(mixed, index)
		f.is(fmt.Sprint(value.X, found), want)
	}

	some := f.must(mixed.Transfer(1, f.at("Jug[1]")))
	f.position.Ptr(some).X = 55
	f.refuses(objects.ErrNotAccepted, "components", func() error { return failed(some.StackOn(mixed)) })
	f.position.Ptr(some).X = 90
	f.is(f.must(some.StackOn(mixed)).Parts(), "[{Tea 2} {Milk 1} {Tea 1}]")

	err := objects.NewWorld(f.cursor).Restore(strings.NewReader(saved))
	f.is(strings.Contains(err.Error(), "Position of one of its parts"), "true")
}

func TestNewStacksMergeByWhatTheirReferencesLeadTo(t *testing.T) {
	f := setUp(t, goods+`
[Ticket]
Collection    = stack
MergeAs       = Ticket
ComponentList = Aim
Target        = /Anvil
[OtherTicket@Ticket]
Target = /Bag
[Wallet@Box]
ContentList = Ticket # OtherTicket
`)
	f.spawn("Anvil")
	f.spawn("Bag")
	wallet := f.spawn("Wallet")
	tickets := f.must(wallet.SpawnInside("Ticket"))
	f.is([]any{wallet.Count(), tickets.Quantity(), f.aim.Ptr(tickets).Target}, "[2 2 /Anvil]")
}
