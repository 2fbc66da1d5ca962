package objects_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/cfgtool/cfgtool/objects"
)

const railway = `
[Companies]
ItemID    = companies
IsContext = true
ChildList = B&M # Car
[Company]
[B&M@Company]
ChildList = Car
[Car]
ChildList = Wheel # Wheel # SpareWheel
[Wheel]
[SpareWheel@Wheel]
[In/Out]
[Slashed]
ItemID = a/b
`

func TestItemsAreFoundFromTheirContextAndFromTheRoot(t *testing.T) {
	f := setUp(t, railway)
	companies := f.spawn("Companies")
	company, found := companies.Locate("B&M")
	f.is(found && company == f.at("companies/B&M") && company == valueOf(company.Locate("/companies/B&M")), "true")
	wheel := f.at("companies/B&M/Car/Wheel[1]")
	f.is([]any{wheel.ID(), wheel.Parent(), wheel.Context(), companies.Context(), f.root.Context()},
		"[Wheel[1] /companies/B&M/Car /companies / (no item)]")
	f.is([]bool{f.root.IsContext(), companies.IsContext(), company.IsContext()}, "[true true false]")
	for _, path := range []string{"B&M", "companies/", "companies//B&M", "companies/Car/Wheel[2]",
		"companies/Car/Wheel[0]", "companies/Car/Wheel[01]", "companies/Car/Wheel[]", "]"} {
		if it, found := f.root.Locate(path); found {
			t.Errorf("%q gave %v", path, it)
		}
	}
}

func TestIDs(t *testing.T) {
	f := setUp(t, railway)
	f.is(f.spawn("In/Out"), "/In_Out")
	f.spawn("Companies")
	f.is(f.must(f.root.SpawnAs("others", "Companies")), "/others")
	f.refuses(objects.ErrID, `test.ini:3: there is already an item at "/companies"`,
		func() error { return failed(f.root.Spawn("Companies")) })
	f.refuses(objects.ErrID, "already", func() error { return failed(f.root.SpawnAs("In_Out", "Wheel")) })
	f.refuses(objects.ErrID, "test.ini:15: Slashed.ItemID: the id \"a/b\" has a /",
		func() error { return failed(f.root.Spawn("Slashed")) })
	for _, id := range []string{"", "a/b", "Wheel[1]"} {
		f.refuses(objects.ErrID, "id", func() error { return failed(f.root.SpawnAs(id, "Wheel")) })
	}
}

func TestRepeatsTakeTheLowestFreeNumber(t *testing.T) {
	for _, count := range []int{6, 600} { // searched, and indexed
		f := setUp(t, railway)
		f.ok(f.root.SpawnMany("Wheel", count, nil))
		for _, path := range []string{"Wheel[4]", "Wheel", "Wheel[2]"} {
			f.ok(f.at(path).Delete())
		}
		var made []objects.Item
		f.ok(f.root.SpawnMany("Wheel", 5, func(it objects.Item) { made = append(made, it) }))
		f.is(made, fmt.Sprintf("[/Wheel /Wheel[2] /Wheel[4] /Wheel[%d] /Wheel[%d]]", count, count+1))
		f.is(slices.Equal(f.root.Children()[count-3:], made), "true")
		for _, it := range f.root.Children() {
			f.is(f.at(it.Path()) == it, "true")
		}
	}
}

func TestHandlesOfDeletedItemsStayDead(t *testing.T) {
	f := setUp(t, railway)
	old := f.spawn("Wheel")
	f.ok(old.Delete())
	fresh := f.spawn("Wheel")
	f.is([]any{fresh, fresh == old, old.Alive()}, "[/Wheel false false]")
	for _, it := range []objects.Item{old, {}} {
		f.is([]any{it, it.ID(), it.Path(), it.Parent(), it.Children(), it.Contents(), it.Quantity(), it.Active(),
			it.Find("**"), it.FindSection("Wheel"), it.Behaviors(), f.position.Has(it)},
			"[(no item)   (no item) [] [] 0 false [] [] [] false]")
		for _, err := range []error{it.Delete(), it.SetActive(false), it.TakeOut(), it.Add(1),
			failed(it.Spawn("Wheel")), it.SpawnMany("Wheel", 1, nil), it.Reserve("Wheel", 1),
			failed(it.SpawnInside("Wheel")), failed(fresh.MoveTo(it)), f.position.Add(it), f.position.Set(it,
				position{}), f.position.Remove(it)} {
			f.is(err, objects.ErrDeleted.Error())
		}
	}
	f.refuses(objects.ErrRefused, "root", f.root.Delete)
	f.refuses(objects.ErrRefused, "another world", func() error { return failed(fresh.MoveTo(setUp(t, "").root)) })
}

func TestFind(t *testing.T) {
	f := setUp(t, railway)
	companies := f.spawn("Companies")
	for pattern, want := range map[string]string{
		"*":                  "[/companies/B&M /companies/Car]",
		"Car/Wheel*":         "[/companies/Car/Wheel /companies/Car/Wheel[1]]",
		"Car/Wheel[?]":       "[/companies/Car/Wheel[1]]",
		"**/Car":             "[/companies/B&M/Car /companies/Car]",
		"/**/**/*/**/Spare*": "[/companies/B&M/Car/SpareWheel /companies/Car/SpareWheel]",
		"*/*/Wheel":          "[/companies/B&M/Car/Wheel]",
		"Car/**":             "[/companies/Car/Wheel /companies/Car/Wheel[1] /companies/Car/SpareWheel]",
		"Bus/*":              "[]",
	} {
		f.is(companies.Find(pattern), want)
	}
	f.is(f.root.FindSection("Company"), "[/companies/B&M]")
	f.is(f.at("companies/Car").FindSection("Wheel"),
		"[/companies/Car/Wheel /companies/Car/Wheel[1] /companies/Car/SpareWheel]")
}

func TestDeletingTakesChildrenAndContents(t *testing.T) {
	f := setUp(t, goods)
	quiver := f.spawn("Quiver")
	f.ok(f.at("Arrow").TakeOut())
	f.ok(quiver.Delete())
	f.is(f.root.Find("**"), "[/Arrow]")
	f.is(f.Len(), "1")
}

const quest = `
[Level]
IsContext = true
ChildList = Sword # Chest
[Sword]
ChildList = Gleam
[Gleam]
[Chest]
Collection  = container
ContentList = Torch
[Torch]
BehaviorList = Log
[Hero]
Collection = container
`

func TestWhatIsCarriedOutlivesItsLevel(t *testing.T) {
	f := setUp(t, quest, objects.WithUnknownNames(), objects.WithUndo(5))
	level := f.spawn("Level")
	hero := f.spawn("Hero")
	sword := f.at("Level/Sword")
	torch := f.at("Level/Torch")
	f.is(f.must(sword.MoveTo(hero)) == sword, "true")
	f.ok(torch.AttachTo(hero))
	f.is([]any{torch.In(), torch.Owner(), sword.In(), sword.Owner()}, "[/Level/Chest /Hero /Hero /Level]")
	f.ok(torch.TakeOut())
	f.is([]any{level.Find("**"), hero.Find("*"), hero.FindSection("Gleam")},
		"[[/Level/Chest] [/Level/Sword /Level/Torch] [/Level/Sword/Gleam]]")
	f.ok(f.EndStep())
	f.ok(level.Delete())
	f.is([]any{f.at("Level/Sword") == sword, f.at("/Level/Sword/Gleam").Parent(), sword.Parent(), sword.Owner()},
		"[true /Level/Sword (no item) /]")
	_, found := f.root.Locate("Level")
	f.is(found, "false")

	again := f.spawn("Level")
	f.is([]any{again, again.Children(), sword.Parent()}, "[/Level [/Level/Sword[1] /Level/Chest] (no item)]")
	f.ok(f.Undo())
	f.is([]any{sword.Parent() == level, sword.Owner() == level}, "[true true]")
	f.ok(hero.Delete())
	f.is(f.root.Find("**"), "[/Level /Level/Chest]")
}

func TestPausingALevelLeavesWhatIsCarried(t *testing.T) {
	f := setUp(t, quest)
	_, take := logging(f, func(objects.Item) {})
	level := f.spawn("Level")
	hero := f.spawn("Hero")
	f.ok(level.SetActive(false))
	objects.Scene{Top: f.root}.Draw()
	f.is(take(), "[]")
	f.must(f.at("Level/Torch").MoveTo(hero))
	objects.Scene{Top: f.root}.Draw()
	f.is([]any{take(), f.at("Level/Torch").Context()}, "[[Torch] /]")
}
