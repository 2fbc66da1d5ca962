package objects_test

import (
	"math"
	"strings"
	"testing"
	"time"

	"github.com/cfgtool/cfgtool/objects"
)

func TestAHeldItemsParentIsTheNearestContextThatIsNotHeld(t *testing.T) {
	f := setUp(t, goods+"[Cart@Box]\nContentList = Shop\n")
	f.spawn("Shop")
	arrow := f.at("Shop/Arrow")
	quiver := f.at("Shop/Quiver")
	f.is([]any{arrow.Holder(), f.at("Shop/Coins").Holder()}, "[/Shop/Quiver /Shop/Purse]")
	f.must(arrow.MoveTo(f.spawn("Bag")))
	f.ok(quiver.Delete())
	f.is([]any{arrow, arrow.Holder()}, "[/Shop/Arrow /Bag]")

	f.spawn("Cart")
	f.is([]any{f.at("Shop[1]").Contents(), f.at("Shop[1]/Quiver").Contents()}, "[[/Purse] [/Arrow /MagicArrow]]")
}

func TestCountsAndMeasures(t *testing.T) {
	f := setUp(t, goods)
	quiver := f.spawn("Quiver")
	box := f.spawn("Box")
	f.is([]any{quiver.Count(), quiver.Children(), quiver.Weight(), quiver.Bulk()},
		"[2 [/Quiver/Glow] {1 0.2 1.2 10} {0.5 0.4 0.9 4}]")
	f.must(quiver.MoveTo(box))
	f.must(quiver.SpawnInside("Arrow"))
	f.is([]any{box.Count(), box.Weight()}, "[1 {0 1.3 1.3 +Inf}]")
}

func TestAmountsAreExact(t *testing.T) {
	f := setUp(t, goods+"[Tight@Box]\nMaxWeight = 0.3\nContentList = Arrow # Arrow # Arrow\n")
	f.is(f.spawn("Tight").Weight().Contents, "0.3")
	coins := f.spawn("Coin")
	f.ok(coins.Add(objects.MaxAmount - 2))
	f.is(int64(coins.Quantity()), "999999999999")
	f.refuses(objects.ErrLimit, "quantity", func() error { return coins.Add(2) })
}

const mint = `
[Coin]
Collection = stack
MergeAs    = Coin
Quantity   = 10
Weight     = 1
[Gold@Coin]
Weight = 5
[Bag]
Collection = container
[GoldBag@Bag]
AcceptList  = Gold
ContentList = Gold
[Till@Bag]
ContentList = Coin
[Shop]
IsContext = true
ChildList = Till
`

func TestCoinsFromElsewhereOutliveAShop(t *testing.T) {
	for want, buy := range map[string]func(f *fixture, theirs, bag objects.Item){
		"20": func(f *fixture, theirs, bag objects.Item) {
			f.must(theirs.MoveTo(bag))
			f.must(f.spawn("Coin").MoveTo(bag))
		},
		"19": func(f *fixture, theirs, bag objects.Item) {
			f.must(f.spawn("Coin").Transfer(9, f.must(theirs.MoveTo(bag))))
		},
		"10.0": func(f *fixture, theirs, bag objects.Item) { f.is(f.must(theirs.MoveTo(bag)) == theirs, "true") },
		"10":   func(f *fixture, theirs, bag objects.Item) { f.is(f.must(theirs.Transfer(10, bag)) == theirs, "true") },
		"9":    func(f *fixture, theirs, bag objects.Item) { f.must(theirs.Transfer(9, bag)) },
	} {
		f := setUp(t, mint)
		shop := f.spawn("Shop")
		bag := f.spawn("Bag")
		buy(f, f.at("Shop/Coin"), bag)
		f.ok(shop.Delete())
		f.is(bag.Weight().Total, strings.TrimSuffix(want, ".0"))
	}
}

func TestAStackKeepsItsChildren(t *testing.T) {
	f := setUp(t, mint)
	f.spawn("Shop")
	coins := f.at("Shop/Coin")
	bag := f.spawn("Bag")
	child := f.must(coins.Spawn("Bag"))
	f.must(coins.Transfer(10, bag))
	f.must(bag.SpawnInside("Coin"))
	f.is([]any{child, coins.Quantity()}, "[/Shop/Coin/Bag 20]")
}

func TestAMergePastTheLimitOfWeight(t *testing.T) {
	f := setUp(t,
		"[Rock]\nCollection = stack\nWeight = 1000000\n[Dust@Rock]\nMergeAs = Rock\nWeight = 0\nQuantity = 9999999\n")
	rock := f.spawn("Rock")
	dust := f.spawn("Dust")
	f.refuses(objects.ErrLimit, "weight", func() error { return failed(dust.StackOn(rock)) })
}

func TestMergingHeirsKeepsTheirWeight(t *testing.T) {
	for _, order := range []string{"Coin # Gold", "Gold # Coin"} {
		f := setUp(t, mint+"[Mixed@Bag]\nContentList = "+order+"\n")
		mixed := f.spawn("Mixed")
		bag := f.spawn("Bag")
		f.is([]any{mixed.Count(), mixed.Weight().Total}, "[1 60]")
		f.must(mixed.Contents()[0].Transfer(5, bag))
		f.is([]any{mixed.Weight().Total, bag.Weight().Total}, "[45 15]")

		gold := f.spawn("GoldBag").Contents()[0]
		coin := f.spawn("Coin")
		f.refuses(objects.ErrNotAccepted, "takes only Gold", func() error { return failed(coin.StackOn(gold)) })
	}
}

func TestStacks(t *testing.T) {
	f := setUp(t, goods)
	hoard := f.spawn("Hoard")
	f.is([]any{f.Len(), hoard.Quantity(), hoard.Weight().Total}, "[1 30000 300]")
	f.ok(hoard.Add(5))
	f.ok(hoard.Remove(10))
	for _, quantity := range []float64{-1, 0.5, math.NaN(), math.Inf(1)} {
		f.refuses(objects.ErrValue, "number", func() error { return hoard.Add(quantity) })
	}
	f.refuses(objects.ErrRefused, "only 29995", func() error { return hoard.Remove(29996) })
	f.refuses(objects.ErrRefused, "no quantity", func() error { return f.root.Add(1) })

	purse := f.spawn("Purse")
	coins := purse.Contents()[0]
	f.is([]any{purse.Count(), coins.Quantity()}, "[1 200]")
	f.is(f.must(hoard.Transfer(95, purse)) == coins, "true")
	f.refuses(objects.ErrFull, "MaxWeight is 10", func() error { return failed(hoard.Transfer(706, purse)) })
	f.refuses(objects.ErrFull, "MaxWeight is 10", func() error { return coins.Add(706) })
	loose := f.spawn("Coin")
	f.is([]any{f.must(loose.MoveTo(purse)).Quantity(), loose.Alive()}, "[296 false]")
	f.is([]any{f.must(coins.StackOn(hoard)).Quantity(), purse.Count(), purse.Weight().Contents}, "[30196 0 0]")

	gems := f.spawn("Gem")
	f.refuses(objects.ErrNotAccepted, "different kinds", func() error { return failed(gems.StackOn(hoard)) })
	box := f.spawn("Box")
	f.must(gems.MoveTo(box))
	f.must(hoard.MoveTo(box))
	f.is(box.Count(), "2")
	f.ok(gems.Remove(2))
	removed, err := hoard.RemoveAll()
	f.is([]any{removed, err, gems.Alive(), hoard.Alive(), box.Count()}, "[30196 <nil> false false 0]")
}

const stackables = `
[Stackable]
Collection = stack
Quantity   = 60
[Gold@Stackable]
[Arrows@Stackable]
[Nugget@Gold]
[Purseful@Stackable]
MergeAs = Gold
[Heap@Purseful]
[Windfall@Stackable]
MergeAs = Purseful
[Box]
Collection = container
`

func TestSectionsMergeOnlyByMergeAs(t *testing.T) {
	f := setUp(t, stackables)
	box := f.spawn("Box")
	for _, section := range []string{"Gold", "Arrows", "Nugget", "Purseful", "Heap", "Windfall", "Arrows"} {
		f.must(box.SpawnInside(section))
	}
	var parts [][]objects.Part
	for _, stack := range box.Contents() {
		parts = append(parts, stack.Parts())
	}
	f.is(parts, "[[{Gold 240}] [{Arrows 120}] [{Nugget 60}]]")
	f.set("Gold.MergeAs", "Glod")
	f.refuses(objects.ErrMissing, `did you mean "Gold"`, func() error { return failed(box.SpawnInside("Heap")) })
}

func TestStacksWhoseComponentsDifferDoNotMerge(t *testing.T) {
	f := setUp(t, goods)
	box := f.spawn("Box")
	plain := f.must(box.SpawnInside("Coins"))
	cursed := f.spawn("Coins")
	f.labels.Ptr(cursed).Tags[0] = "cursed"
	f.refuses(objects.ErrNotAccepted, "components", func() error { return failed(cursed.StackOn(plain)) })
	f.is(f.must(cursed.MoveTo(box)) == cursed, "true")
	some := f.must(cursed.Split(10))
	f.is([]any{f.must(some.MoveTo(box)) == cursed, f.must(box.SpawnInside("Coin")) == plain}, "[true true]")
	f.is([]any{box.Count(), plain.Quantity(), cursed.Quantity()}, "[2 101 100]")
}

func TestAMergePassesOnAllButWhatTheStackCameWith(t *testing.T) {
	f := setUp(t, goods+"[Shiny@Gem]\nChildList = Glow\n")
	kept := f.spawn("Shiny")
	merged := f.spawn("Shiny")
	anvil := f.spawn("Anvil")
	f.ok(anvil.AttachTo(merged))
	f.must(merged.StackOn(kept))
	f.is(kept.Children(), "[/Shiny/Glow /Anvil]")

	arrow := f.spawn("Arrow")
	other := f.spawn("Arrow")
	f.ok(anvil.AttachTo(f.must(arrow.StackOn(other))))
	f.ok(other.Delete())
	f.is([]any{anvil.Owner(), arrow.In()}, "[/Arrow /]")
}

func TestWeightCountsOnlyWhereItMatters(t *testing.T) {
	f := setUp(t, goods+"[Font]\nWeight = bold\nBulk = -1\nQuantity = many\nMaxWeight = black\n")
	font := f.spawn("Font")
	box := f.spawn("Box")
	f.is(font.Weight().Total, "0")
	f.refuses(objects.ErrValue, `Font.Weight: "bold" is not a number`, func() error { return failed(font.MoveTo(box)) })
	f.ok(font.SetWeight(1))
	f.ok(font.SetBulk(1))
	f.must(font.MoveTo(box))
}

func TestWeightsAndLimitsChangeAtRunTime(t *testing.T) {
	f := setUp(t, goods)
	bag := f.spawn("Bag")
	anvil := f.must(bag.SpawnInside("Anvil"))
	coins := f.must(bag.SpawnInside("Coins"))
	pocket := f.must(bag.SpawnInside("Box"))
	f.refuses(objects.ErrFull, "MaxWeight is 10", func() error { return anvil.SetWeight(9.5) })
	f.refuses(objects.ErrValue, "-1", func() error { return anvil.SetBulk(-1) })
	f.refuses(objects.ErrRefused, "no limits", func() error { return anvil.SetMaxWeight(1) })
	f.ok(coins.SetWeight(0.02))
	f.is([]any{bag.Weight().Contents, f.must(coins.Split(50)).Weight().Total}, "[10 1]")

	f.ok(bag.SetMaxWeight(5))
	f.refuses(objects.ErrFull, "MaxWeight is 5", func() error { return failed(bag.SpawnInside("Arrow")) })
	f.must(anvil.MoveTo(pocket)) // the bag gains nothing by that
	f.ok(anvil.SetWeight(7))
	f.ok(bag.SetMaxWeight(math.Inf(1)))
	f.ok(bag.SetMaxBulk(100))
	f.must(bag.SpawnInside("Anvil"))
	f.is([]any{bag.Weight(), bag.Bulk().Max}, "[{1 16 17 +Inf} 100]")
}

func TestSplit(t *testing.T) {
	f := setUp(t, goods)
	gems := f.spawn("Gem")
	f.refuses(objects.ErrRefused, "empty", func() error { return failed(gems.Split(2)) })
	f.refuses(objects.ErrRefused, "empty", func() error { return failed(gems.Split(0)) })
	half := f.must(gems.Split(1))
	f.is([]any{gems.Quantity(), half.Quantity(), half.Collection(), half}, "[1 1 stack /Gem[1]]")

	coins := f.spawn("Purse").Contents()[0]
	f.ok(f.heat.Set(coins, 99))
	some := f.must(coins.Split(50))
	f.is([]any{some.Holder(), coins.Holder().Weight().Contents, valueOf(f.position.Get(some)),
		valueOf(f.heat.Get(some))}, "[(no item) 1.5 {7 -1} 99]")
}

func TestALiquidExistsOnlyInAContainerThatHoldsLiquids(t *testing.T) {
	f := setUp(t, goods)
	water := f.spawn("WaterJug").Contents()[0]
	bag := f.spawn("Bag")
	f.refuses(objects.ErrRefused, "Transfer", func() error { return failed(water.Split(1)) })
	f.refuses(objects.ErrNotAccepted, "HoldsLiquid", func() error { return failed(water.Transfer(0.5, bag)) })
	f.refuses(objects.ErrNotAccepted, "HoldsLiquid", func() error { return failed(water.MoveTo(bag)) })
	f.refuses(objects.ErrRefused, "PourAway", water.TakeOut)
	f.is([]any{f.must(water.MoveTo(f.spawn("Jug"))).Holder(), f.at("WaterJug").Count()}, "[/Jug 0]")
	poured, err := water.PourAway()
	f.is([]any{poured, err, water.Alive()}, "[2 <nil> false]")
	_, err = bag.PourAway()
	f.is(err, "/Bag is no liquid")
}

func TestAMixtureSaysWhatItIsMadeOf(t *testing.T) {
	f := setUp(t, goods+`
[Drink]
Collection = liquid
[Tea@Drink]
ComponentList = Position
X             = 90
[Milk@Drink]
ComponentList = Position # Labels
X             = 4
`)
	cup := f.spawn("Jug")
	jug := f.spawn("Jug")
	f.must(cup.SpawnInside("Tea"))
	f.position.Ptr(f.must(jug.SpawnInside("Tea"))).X = 20
	f.refuses(objects.ErrNotAccepted, "components", func() error { return failed(jug.Contents()[0].MoveTo(cup)) })
	mixed := f.must(cup.SpawnInside("Milk"))
	f.is([]any{mixed.Parts(), mixed.Components(), f.position.Ptr(mixed).X}, "[[{Tea 1} {Milk 1}] [Position Labels] 90]")
}

func TestLeaking(t *testing.T) {
	f := setUp(t, goods+"[Crack@WaterJug]\nLeakRate = 0.00001\n")
	sieve := f.spawn("Sieve")
	crack := f.spawn("Crack")
	scene := objects.Scene{Top: f.root}
	for range 1001 { // each loses less than the smallest amount from the crack
		f.ok(scene.Update(time.Millisecond))
	}
	f.is([]any{sieve.Weight().Contents, crack.Weight().Contents}, "[1.4995 1.99999]")
	f.ok(scene.Update(time.Hour))
	f.is(sieve.Count(), "0")
}

func TestMixturesKeepTheirProportions(t *testing.T) {
	f := setUp(t, goods)
	jug := f.spawn("WaterJug")
	mixed := f.must(f.spawn("OilJug").Contents()[0].MoveTo(jug))
	f.is([]any{jug.Contents(), mixed.Parts(), mixed.Weight().Total}, "[[/Mixture] [{Water 2} {Oil 1}] 2.8]")
	poured := f.must(mixed.Transfer(0.75, f.spawn("Jug")))
	f.is([]any{poured.Parts(), mixed.Parts()}, "[[{Water 0.5} {Oil 0.25}] [{Water 1.5} {Oil 0.75}]]")
	f.ok(poured.Add(0.75))
	f.is(f.must(poured.StackOn(mixed)).Parts(), "[{Water 2.5} {Oil 1.25}]")
	f.must(jug.SpawnInside("Water"))
	f.refuses(objects.ErrFull, "MaxWeight is 6", func() error { return failed(jug.SpawnInside("Water")) })
}

func TestRecipes(t *testing.T) {
	f := setUp(t, goods+"[Leaves@Herb]\nRecipeList = Brew\n[Small@Cauldron]\nMaxWeight = 4\nContentList = Water\n")
	herb := f.spawn("HerbJug").Contents()[0]
	cauldron := f.spawn("Cauldron")
	f.must(cauldron.SpawnInside("Water"))
	f.is(f.must(herb.Transfer(0.5, cauldron)), "/Mixture")
	potion := f.must(herb.Transfer(0.49, cauldron))
	f.is([]any{potion.Section(), potion.Quantity(), cauldron.Count(), cauldron.Weight().Contents},
		"[Potion 2.99 1 4.485]")

	f.is(f.must(f.spawn("WaterJug").SpawnInside("Herb")).Section(), "")
	f.is(f.must(f.spawn("WaterJug").SpawnInside("Leaves")).Section(), "Potion")
	tainted := f.spawn("Cauldron")
	f.must(tainted.SpawnInside("Oil"))
	f.must(tainted.SpawnInside("Water"))
	f.is(f.must(tainted.SpawnInside("Herb")).Section(), "")
	small := f.spawn("Small")
	f.refuses(objects.ErrFull, "4.5", func() error { return failed(small.SpawnInside("Herb")) })
}

func TestBundles(t *testing.T) {
	f := setUp(t, goods)
	quiver := f.spawn("Quiver")
	arrow := f.at("Arrow")
	magic := f.at("MagicArrow")
	f.is(quiver.Count(), "2") // they do not bundle by themselves
	bundle := f.must(arrow.StackOn(magic))
	f.is([]any{quiver.Contents(), bundle.Contents(), bundle.Quantity(), quiver.Weight().Contents},
		"[[/Bundle] [/Arrow /MagicArrow] 2 0.2]")
	third := f.spawn("Arrow")
	anvil := f.spawn("Anvil")
	coin := f.spawn("Coin")
	f.is(f.must(third.StackOn(arrow)) == bundle, "true")
	f.refuses(objects.ErrNotAccepted, "takes only Arrow", func() error { return failed(anvil.MoveTo(bundle)) })
	f.refuses(objects.ErrNotAccepted, "cannot take", func() error { return failed(coin.MoveTo(bundle)) })
	f.ok(magic.TakeOut())
	f.is([]any{magic.Section(), magic.Children(), bundle.Alive()}, "[MagicArrow [/MagicArrow/Glow] true]")
	f.ok(third.Delete())
	f.is([]any{bundle.Alive(), quiver.Contents()}, "[false [/Arrow]]")
	f.refuses(objects.ErrNotAccepted, "one type", func() error { return failed(anvil.StackOn(magic)) })
	f.refuses(objects.ErrCycle, "itself", func() error { return failed(magic.StackOn(magic)) })
}

func TestBundlesFromConfig(t *testing.T) {
	f := setUp(t,
		goods+"[Lone@Sheaf]\nContentList = Arrow\n[Archer]\nChildList = Lone # Sheaf # BoltCase\n"+
			"[Fussy@Box]\nAcceptList = MagicArrow\n")
	fire := f.spawn("FireBolt")
	ice := f.spawn("IceBolt")
	bolts := f.must(fire.StackOn(ice))
	f.is([]any{bolts, bolts.Weight().Total}, "[/BoltCase 1.1]")
	f.is(f.spawn("Archer").Children(), "[/Arrow /Archer/Sheaf]")
	sheaf := f.spawn("Sheaf")
	f.is([]any{f.must(sheaf.StackOn(f.at("Archer/Sheaf"))).Count(), sheaf.Alive()}, "[6 false]")
	fussy := f.spawn("Fussy")
	f.refuses(objects.ErrNotAccepted, "only MagicArrow",
		func() error { return failed(f.at("Archer/Sheaf").MoveTo(fussy)) })
}

func TestAMoveIsCheckedAgainstEveryEnclosingContainer(t *testing.T) {
	f := setUp(t, goods)
	outer := f.spawn("Bag")
	inner := f.spawn("Box")
	anvil := f.spawn("Anvil")
	second := f.spawn("Anvil")
	f.must(inner.MoveTo(outer))
	f.must(anvil.MoveTo(outer))
	f.must(anvil.MoveTo(inner)) // it already counts towards the outer one
	f.refuses(objects.ErrFull, "/Bag would come to 16, and its MaxWeight is 10",
		func() error { return failed(second.MoveTo(inner)) })
	for range 15 {
		f.must(inner.SpawnInside("Arrow"))
	}
	f.refuses(objects.ErrFull, "MaxBulk is 4", func() error { return failed(inner.SpawnInside("Arrow")) })
	purse := f.spawn("Purse")
	f.refuses(objects.ErrNotAccepted, "takes only Coin", func() error { return failed(second.MoveTo(purse)) })
	f.refuses(objects.ErrNotAccepted, "holds nothing", func() error { return failed(purse.MoveTo(second)) })
}

func TestNothingEndsUpInsideItself(t *testing.T) {
	f := setUp(t, goods)
	outer := f.spawn("Box")
	inner := f.spawn("Box")
	elsewhere := f.spawn("Box")
	pocket := f.must(inner.Spawn("Box"))
	f.must(inner.MoveTo(outer))
	for _, holder := range []objects.Item{outer, inner, pocket} {
		f.refuses(objects.ErrCycle, "inside itself", func() error { return failed(outer.MoveTo(holder)) })
	}
	f.refuses(objects.ErrCycle, "inside itself", func() error { return failed(f.root.MoveTo(outer)) })
	f.refuses(objects.ErrCycle, "inside itself", func() error { return outer.AttachTo(pocket) })
	f.refuses(objects.ErrCycle, "inside itself", func() error { return f.root.AttachTo(pocket) })

	f.must(pocket.MoveTo(elsewhere))
	f.must(outer.MoveTo(pocket)) // which now holds its own owner
	f.ok(pocket.TakeOut())
	f.is(pocket.In(), "/")
}
