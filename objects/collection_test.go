package objects_test

import (
	"math"
	"testing"
	"time"

	"github.com/cfgtool/cfgtool/objects"
)

func TestAHeldItemsParentIsTheNearestContextThatIsNotHeld(t *testing.T) {
	f := setUp(t, goods+"[Cart@Box]\nContentList = Shop\n")
	f.spawn("Shop")
	arrow, quiver := f.at("Shop/Arrow"), f.at("Shop/Quiver")
	f.is([]any{arrow.Holder(), f.at("Shop/Coins").Holder()}, "[/Shop/Quiver /Shop/Purse]")
	f.must(arrow.MoveTo(f.spawn("Bag")))
	f.ok(quiver.Delete())
	f.is([]any{arrow, arrow.Holder()}, "[/Shop/Arrow /Bag]")

	f.spawn("Cart")
	f.is([]any{f.at("Shop[1]").Contents(), f.at("Shop[1]/Quiver").Contents()}, "[[/Purse] [/Arrow /MagicArrow]]")
}

func TestCountsAndMeasures(t *testing.T) {
	f := setUp(t, goods)
	quiver, box := f.spawn("Quiver"), f.spawn("Box")
	f.is([]any{quiver.Count(), quiver.Children(), quiver.Weight(), quiver.Bulk()}, "[2 [/Quiver/Glow] {1 0.2 1.2 10} {0.5 0.4 0.9 4}]")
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
		"10": func(f *fixture, theirs, bag objects.Item) { f.must(theirs.Transfer(10, bag)) },
		"9":  func(f *fixture, theirs, bag objects.Item) { f.must(theirs.Transfer(9, bag)) },
	} {
		f := setUp(t, mint)
		shop, bag := f.spawn("Shop"), f.spawn("Bag")
		buy(f, f.at("Shop/Coin"), bag)
		f.ok(shop.Delete())
		f.is(bag.Weight().Total, want)
	}
}

func TestAStackKeepsItsChildren(t *testing.T) {
	f := setUp(t, mint)
	f.spawn("Shop")
	coins, bag := f.at("Shop/Coin"), f.spawn("Bag")
	child := f.must(coins.Spawn("Bag"))
	f.must(coins.Transfer(10, bag))
	f.must(bag.SpawnInside("Coin"))
	f.is([]any{child, coins.Quantity()}, "[/Shop/Coin/Bag 20]")
}

func TestAMergePastTheLimitOfWeight(t *testing.T) {
	f := setUp(t, "[Rock]\nCollection = stack\nWeight = 1000000\n[Dust@Rock]\nWeight = 0\nQuantity = 9999999\n")
	rock, dust := f.spawn("Rock"), f.spawn("Dust")
	f.refuses(objects.ErrLimit, "weight", func() error { return failed(dust.StackOn(rock)) })
}

func TestMergingHeirsKeepsTheirWeight(t *testing.T) {
	for _, order := range []string{"Coin # Gold", "Gold # Coin"} {
		f := setUp(t, mint+"[Mixed@Bag]\nContentList = "+order+"\n")
		mixed, bag := f.spawn("Mixed"), f.spawn("Bag")
		f.is([]any{mixed.Count(), mixed.Weight().Total}, "[1 60]")
		f.must(mixed.Contents()[0].Transfer(5, bag))
		f.is([]any{mixed.Weight().Total, bag.Weight().Total}, "[45 15]")

		gold, coin := f.spawn("GoldBag").Contents()[0], f.spawn("Coin")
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

func TestTheKindOfAStackIsTheNearestSectionThatSetsCollection(t *testing.T) {
	f := setUp(t, goods+"[Ducat@Coin]\nCollection = stack\n[Ducats@Ducat]\nQuantity = 5\n[Till@Box]\nContentList = Coins # Ducats # Coin # Ducat\n")
	contents := f.spawn("Till").Contents()
	f.is([]any{len(contents), contents[0].Parts(), contents[1].Parts()}, "[2 [{Coin 101}] [{Ducat 6}]]")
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
	f.is([]any{some.Holder(), coins.Holder().Weight().Contents, valueOf(f.position.Get(some)), valueOf(f.heat.Get(some))}, "[(no item) 1.5 {7 -1} 99]")
}

func TestALiquidExistsOnlyInAContainerThatHoldsLiquids(t *testing.T) {
	f := setUp(t, goods)
	water, bag := f.spawn("WaterJug").Contents()[0], f.spawn("Bag")
	f.refuses(objects.ErrRefused, "Transfer", func() error { return failed(water.Split(1)) })
	f.is([]any{f.must(water.Transfer(0.5, bag)), water.Quantity(), bag.Count()}, "[(no item) 1.5 0]")
	f.is([]any{f.must(water.MoveTo(f.spawn("Jug"))).Holder(), f.at("WaterJug").Count()}, "[/Jug 0]")
	f.is([]any{f.must(water.MoveTo(f.spawn("Anvil"))), water.Alive()}, "[(no item) false]")
	oil := f.spawn("OilJug").Contents()[0]
	f.ok(oil.TakeOut())
	f.is(oil.Alive(), "false")
}

func TestLeaking(t *testing.T) {
	f := setUp(t, goods+"[Crack@WaterJug]\nLeakRate = 0.00001\n")
	sieve, crack, scene := f.spawn("Sieve"), f.spawn("Crack"), objects.Scene{Top: f.root}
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
	herb, cauldron := f.spawn("HerbJug").Contents()[0], f.spawn("Cauldron")
	f.must(cauldron.SpawnInside("Water"))
	f.is(f.must(herb.Transfer(0.5, cauldron)), "/Mixture")
	potion := f.must(herb.Transfer(0.49, cauldron))
	f.is([]any{potion.Section(), potion.Quantity(), cauldron.Count(), cauldron.Weight().Contents}, "[Potion 2.99 1 4.485]")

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
	arrow, magic := f.at("Arrow"), f.at("MagicArrow")
	f.is(quiver.Count(), "2") // they do not bundle by themselves
	bundle := f.must(arrow.StackOn(magic))
	f.is([]any{quiver.Contents(), bundle.Contents(), bundle.Quantity(), quiver.Weight().Contents}, "[[/Bundle] [/Arrow /MagicArrow] 2 0.2]")
	third, anvil, coin := f.spawn("Arrow"), f.spawn("Anvil"), f.spawn("Coin")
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
	f := setUp(t, goods+"[Lone@Sheaf]\nContentList = Arrow\n[Archer]\nChildList = Lone # Sheaf # BoltCase\n[Fussy@Box]\nAcceptList = MagicArrow\n")
	fire, ice := f.spawn("FireBolt"), f.spawn("IceBolt")
	bolts := f.must(fire.StackOn(ice))
	f.is([]any{bolts, bolts.Weight().Total}, "[/BoltCase 1.1]")
	f.is(f.spawn("Archer").Children(), "[/Archer/Arrow /Archer/Sheaf]")
	sheaf := f.spawn("Sheaf")
	f.is([]any{f.must(sheaf.StackOn(f.at("Archer/Sheaf"))).Count(), sheaf.Alive()}, "[6 false]")
	fussy := f.spawn("Fussy")
	f.refuses(objects.ErrNotAccepted, "only MagicArrow", func() error { return failed(f.at("Archer/Sheaf").MoveTo(fussy)) })
}

func TestAMoveIsCheckedAgainstEveryEnclosingContainer(t *testing.T) {
	f := setUp(t, goods)
	outer, inner, anvil, second := f.spawn("Bag"), f.spawn("Box"), f.spawn("Anvil"), f.spawn("Anvil")
	f.must(inner.MoveTo(outer))
	f.must(anvil.MoveTo(outer))
	f.must(anvil.MoveTo(inner)) // it already counts towards the outer one
	f.refuses(objects.ErrFull, "/Bag would come to 16, and its MaxWeight is 10", func() error { return failed(second.MoveTo(inner)) })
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
	outer, inner, elsewhere := f.spawn("Box"), f.spawn("Box"), f.spawn("Box")
	pocket := f.must(inner.Spawn("Box"))
	f.must(inner.MoveTo(outer))
	f.must(pocket.MoveTo(elsewhere))
	for _, holder := range []objects.Item{outer, inner, pocket} {
		f.refuses(objects.ErrCycle, "inside itself", func() error { return failed(outer.MoveTo(holder)) })
	}
	f.refuses(objects.ErrCycle, "inside itself", func() error { return failed(f.root.MoveTo(outer)) })
}
