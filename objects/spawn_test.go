package objects_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/cfgtool/cfgtool/objects"
	"github.com/cfgtool/cfgtool/resolver"
	"github.com/cfgtool/cfgtool/resolver/command"
)

func TestEachInstanceDrawsAnew(t *testing.T) {
	f := setUp(t, `
[Loot]
Collection    = stack
Quantity      = 1 ~ 3
Weight        = 1 # 2
ComponentList = Position
X             = 0 ~ 1
`)
	quantities := map[float64]bool{}
	weights := map[float64]bool{}
	xs := map[float64]bool{}
	f.ok(f.root.SpawnMany("Loot", 100, func(it objects.Item) {
		quantities[it.Quantity()] = true
		weights[it.Weight().Own/it.Quantity()] = true
		xs[f.position.Ptr(it).X] = true
	}))
	f.is([]any{quantities, weights, len(xs) > 90}, "[map[1:true 2:true 3:true] map[1:true 2:true] true]")
}

func TestCommandsRunForEachInstanceInListOrder(t *testing.T) {
	f := setUp(t, `
[Tally]
N = 0
[Part]
ComponentList = Position
X             = % > Get Tally N, > + < 1, Set Tally N <
[Ship]
ChildList = % Config.SetParent ShipGun Part # # % > Get Tally N, return Mark< # Part
[Mark1]
[Mark3]
`)
	for _, want := range []string{"[ShipGun 1 Mark1 0 Part 2]", "[ShipGun 3 Mark3 0 Part 4]"} {
		var got []any
		for _, child := range f.spawn("Ship").Children() {
			got = append(got, child.ID(), valueOf(f.position.Get(child)).X)
		}
		f.is(got, want)
	}
}

func TestASectionMayContainItselfIfThatEnds(t *testing.T) {
	f := setUp(t,
		"[Link]\nLeft = 3\nNext2 = Link\nNext1 = Link\nNext0 =\n"+
			"ChildList = % > Get Link Left, > - < 1, > Set Link Left <, Get Link Next<\n")
	f.spawn("Link")
	f.is(f.root.Find("**"), "[/Link /Link/Link /Link/Link/Link]")
}

func TestTheNextSpawnFollowsTheConfig(t *testing.T) {
	const config = "[Creature]\nComponentList = Position\nX = @.Day\n[Guard@Creature]\nDay = 255\nNight = 40\n"
	files := fstest.MapFS{"main.ini": {Data: []byte(config)}}
	cfg, err := resolver.Load("main.ini", resolver.WithFS(files))
	f := &fixture{t: t}
	f.ok(err)
	f.World = objects.NewWorld(cfg.Cursor())
	f.root = f.Root()
	f.position, err = objects.Register(f.World, "Position", objects.Factory[position]{})
	f.ok(err)

	f.ok(f.root.SpawnMany("Guard", 2, nil))
	f.ok(cfg.Cursor().Section("Creature").Set("X", "@.Night"))
	f.spawn("Guard")
	files["main.ini"].Data = []byte(strings.Replace(string(files["main.ini"].Data), "40", "7", 1))
	f.ok(cfg.Reload().Err)
	f.spawn("Guard")
	for rows := range f.Query(f.position).Rows() {
		f.is(f.position.Read(rows), "[{255 0} {255 0} {40 0} {7 0}]")
	}
	f.is(f.Len(), "4")
}

func TestAFailedSpawnLeavesNoTrace(t *testing.T) {
	const config = goods + "[Bad]\nChildList = Arrow # Shop # % Config.SetParent Made Arrow # Absent\n"
	f := setUp(t, config)
	f.refuses(objects.ErrMissing, "Absent", func() error { return failed(f.root.Spawn("Bad")) })
	f.refuses(objects.ErrMissing, "Absent", func() error { return f.root.SpawnMany("Bad", 3, nil) })
	f.is(f.cursor.Section("Made").Exists(), "false")
}

func TestAFailedSpawnUsesUpItsDraws(t *testing.T) {
	f := setUp(t, goods+"[Roll@Gem]\nQuantity = 1 ~ 10\nWeight = 1\n[Tight@Box]\nMaxWeight = 9\nContentList = Roll\n")
	for range 1000 {
		f.root.Spawn("Tight")
	}
	if made := len(f.root.Children()); made < 860 || made > 940 {
		t.Errorf("%d of 1,000 succeeded, and nine in ten should", made)
	}
}

func TestLookingDrawsNothing(t *testing.T) {
	f := setUp(t, goods)
	untouched := setUp(t, goods)
	f.ok(f.root.Reserve("Arrow", 10))
	f.ok(f.Check(f.cursor))
	f.ok(f.Refresh())
	f.save()
	f.is(*f.velocity.Ptr(f.spawn("Arrow")), fmt.Sprint(*untouched.velocity.Ptr(untouched.spawn("Arrow"))))
}

func TestAPlanOutlivesOnlyTheWritesThatDoNotConcernIt(t *testing.T) {
	f := setUp(t, "[Tuning]\nWalk = 1\n[Other]\nX = 5\n"+
		"[Base]\nComponentList = Position\nX = @Tuning.Walk\n[Dot@Base]\n")
	f.spawn("Dot")
	for _, c := range []struct{ key, text, want string }{
		{"Tuning.Run", "9", "{1 -1}"},
		{"Tuning.Walk", "2", "{2 -1}"},
		{"Tuning.Walk", "@Other.X", "{5 -1}"},
		{"Other.X", "6", "{6 -1}"},
		{"Base.Y", "7", "{6 7}"},
		{"Dot.Y", "8", "{6 8}"},
		{"Dot.Position", "(3, 4)", "{3 8}"},
		{"Base.Position.X", "0", "{0 8}"},
	} {
		f.set(c.key, c.text)
		f.is(*f.position.Ptr(f.spawn("Dot")), c.want)
	}
	f.ok(f.cursor.Section("Dot").SetParent("Other"))
	f.is(f.spawn("Dot").Components(), "[]")
	f.ok(f.cursor.SetDefaultParent("Base"))
	f.is(f.spawn("Dot").Components(), "[Position]")

	f.ok(f.root.Reserve("Dot", 1000))
	setting := testing.AllocsPerRun(100, func() { f.set("Score.Points", "1") })
	both := testing.AllocsPerRun(100, func() {
		f.set("Score.Points", "1")
		f.root.Spawn("Dot")
	})
	f.is(both-setting, "0")
}

func TestPartialSpawns(t *testing.T) {
	var skipped []string
	f := setUp(t,
		"[Top]\nChildList = A # Gone # % Object.GetName 1 # Odd # A\n"+
			"[A]\n[Odd]\nChildList = A\nIsActive = % Object.X\n",
		objects.WithPartialSpawns(func(err error) { skipped = append(skipped, err.Error()) }))
	f.spawn("Top")
	f.is([]any{f.root.Find("**"), len(skipped)}, "[[/Top /Top/A /Top/A[1]] 3]")
	f.is(skipped[0], `test.ini:2: there is no section "Gone" (in Top -> Gone)`)
}

func TestAnEnginesCommandRunsOnceAndCannotReenter(t *testing.T) {
	f := &fixture{t: t}
	var errs []error
	cfg, err := resolver.LoadBytes("test.ini",
		[]byte("[Top]\nChildList = Leaf # Deep\n[Deep]\nChildList = % Game.Pick\n[Leaf]\n"),
		resolver.WithCommands(&command.Command{Name: "Game.Pick",
			Run: func(*command.Machine, []command.Value) command.Value {
				errs = append(errs, f.at("Top").Delete())
				return command.TextValue("Leaf")
			}}))
	f.ok(err)
	f.World = objects.NewWorld(cfg.Cursor())
	f.root = f.Root()
	f.spawn("Top")
	f.is([]any{f.Len(), len(errs), errors.Is(errs[0], objects.ErrRefused)}, "[4 1 true]")
}

func TestSpawnErrors(t *testing.T) {
	for _, c := range []struct {
		keys, want string
		kind       error
	}{
		{"ChildList = Arow", `test.ini:4: there is no section "Arow"; did you mean "Arrow"? (in Top -> It -> Arow)`,
			objects.ErrMissing},
		{"ChildList = Top", `test.ini:4: "Top" contains itself (in Top -> It -> Top)`, objects.ErrCycle},
		{"Collection = container\nContentList = It # It", `test.ini:5: "It" contains itself (in Top -> It -> It)`,
			objects.ErrCycle},
		{"ChildList = @It.ChildList", "a cycle", objects.ErrCycle},
		{"ChildList = % Object.GetName 1", "test.ini:4: It.ChildList: not computed", resolver.ErrUncomputed},
		{"Collection = stack\nWeight = heavy", `test.ini:5: It.Weight: "heavy" is not a number (in Top -> It)`,
			objects.ErrValue},
		{"Collection = stack\nWeight = 0,5", `test.ini:5: It.Weight: orx reads "0,5" as 0`, resolver.ErrPartial},
		{"Collection = stack\nBulk = -1", "test.ini:5: It.Bulk: -1 is not a number from 0", objects.ErrValue},
		{"Collection = stack\nWeight = 1e-9", "six decimal places", objects.ErrValue},
		{"ComponentList = Position\nX = far",
			`test.ini:5: It.X, for the field position.X: "far" is not a number (in Top -> It)`, objects.ErrValue},
		{"ComponentList = Positon",
			`test.ini:4: It.ComponentList: there is no component "Positon"; did you mean "Position"?`,
			objects.ErrMissing},
		{"ComponentList = Position\nX = @Bag.Wieght",
			`test.ini:5: It.X, for the field position.X: its reference leads nowhere, ` +
				`as Bag has no key "Wieght"; did you mean "Weight"?`, objects.ErrValue},
		{"ComponentList = Position\nX = @Bga.Weight",
			`there is no section "Bga"; did you mean "Bag"?`, objects.ErrValue},
		{"ComponentList = Position\nX = @.Far",
			`test.ini:5: It.X, for the field position.X: its reference leads nowhere`, objects.ErrValue},
		{"Collection = container\nMaxWeight = @Bag.Most", "test.ini:5: It.MaxWeight: its reference leads nowhere",
			objects.ErrValue},
		{"ChildList = @Bag.Kids", "test.ini:4: It.ChildList: its reference leads nowhere", objects.ErrValue},
		{"ComponentList = Aim\nTarget = Nobody",
			`test.ini:5: It.Target, for the field aim.Target: there is no item at "Nobody"`, objects.ErrMissing},
		{"BehaviorList = Fly", `there is no behaviour "Fly"`, objects.ErrMissing},
		{"Collection = heap", `test.ini:4: It.Collection: "heap" is no collection`, objects.ErrValue},
		{"Collection = stack\nQuantity = 1.5", "test.ini:5: It.Quantity: 1.5 is not a whole number", objects.ErrValue},
		{"Collection = stack\nQuantity = 1e12\nWeight = 1e12", "test.ini:2: the Weight of /Top/It would be more than",
			objects.ErrLimit},
		{"Collection = stack\nIsContext = true", "cannot be a context", objects.ErrValue},
		{"ContentList = Arrow", "test.ini:4: It.ContentList: only a container or a bundle", objects.ErrValue},
		{"Collection = container\nMaxWeight = 10\nContentList = Anvil # Anvil",
			"test.ini:6: the contents of /Top/It would come to 16, and its MaxWeight is 10 (in Top -> It -> Anvil)",
			objects.ErrFull},
		{"Collection = container\nMaxBulk = 0\nContentList = Anvil", "MaxBulk is 0", objects.ErrFull},
		{"Collection = container\nAcceptList = Coin\nContentList = Anvil", "test.ini:6: /Top/It takes only Coin",
			objects.ErrNotAccepted},
		{"Collection = container\nAcceptList = Cion", `test.ini:5: It.AcceptList: there is no section "Cion"`,
			objects.ErrMissing},
		{"Collection = container\nContentList = Water", "test.ini:5: nothing holds the liquid Water",
			objects.ErrNotAccepted},
		{"Collection = liquid", "test.ini:2: nothing holds the liquid It", objects.ErrNotAccepted},
		{"Collection = bundle\nContentList = Arrow # Anvil", "one type", objects.ErrNotAccepted},
		{"Collection = bundle\nAcceptList = Arrow # Anvil", "one type", objects.ErrValue},
		{"Collection = liquid\nRecipeList = R\n[R]\nResult = Oil", "test.ini:6: R.IngredientList: a recipe needs two",
			objects.ErrValue},
		{"Collection = liquid\nRecipeList = R\n[R@Brew]\nProportionList = 1",
			"test.ini:7: R.ProportionList: write one number for each", objects.ErrValue},
		{"ChildList = Pot\n[Pot@Jug]\nRecipeList = R\nContentList = Water # Herb\n[R@Brew]\nResult = Anvil",
			`test.ini:9: "Anvil" must be a liquid here`, objects.ErrValue},
	} {
		t.Run(c.keys, func(t *testing.T) {
			f := setUp(t, "[Top]\nChildList = Purse # It\n[It]\n"+c.keys+"\n"+goods)
			f.refuses(c.kind, c.want, func() error { return failed(f.root.Spawn("Top")) })
		})
	}
}

func TestUnknownNamesCanBeLetPass(t *testing.T) {
	f := setUp(t, "[It]\nComponentList = Sprite # Position\nBehaviorList = Fly\n", objects.WithUnknownNames())
	it := f.spawn("It")
	objects.Scene{Top: f.root}.Draw()
	f.is([]any{it.Components(), it.Behaviors()}, "[[Position Sprite] [Fly]]")
}

func TestASmallPlanCacheGivesTheSameItems(t *testing.T) {
	small := setUp(t, goods, objects.WithPlanCacheSize(1))
	large := setUp(t, goods)
	small.ok(small.root.SpawnMany("Shop", 3, nil))
	large.ok(large.root.SpawnMany("Shop", 3, nil))
	small.is(small.state(), large.state())
}
