package objects_test

import (
	"fmt"
	"strings"
	"sync"
	"testing"

	"github.com/cfgtool/cfgtool/objects"
)

type armed struct {
	Damage int `cfg:",required"`
}

func TestCheckFindsEachSectionThatWouldFail(t *testing.T) {
	for _, c := range []struct{ keys, want string }{
		{"ComponentList = Position\nX = 1 # 2 # far", `3: It.X, for the field position.X: "far" is not a number`},
		{"ComponentList = Position\nX = a\nY = b", `4: It.Y`},
		{"ComponentList = Position\nX = % return far", `"far" is not a number`},
		{"ComponentList = Armed", "It.Damage, for the field armed.Damage: the key has no value"},
		{"ComponentList = Armed\n[Heir@It]", "Heir.Damage"},
		{"ComponentList = Armed\n[A@It]\nDamage = 1\n[B]\nChildList = It", "(in B -> It)"},
		{"ComponentList = Positon", `did you mean "Position"`},
		{"BehaviorList = Fly", `no behaviour "Fly"`},
		{"ChildList = Gone # Lost", `no section "Lost"`},
		{"ChildList = It", "contains itself"},
		{"ChildList = One # One\n[One]\nItemID = only", "already an item"},
		{"ChildList = Water", "nothing holds the liquid"},
		{"Collection = contianer", "is no collection"},
		{"BundleSection = Anvil", "must be a bundle"},
		{"ComponentList = Aim\nTarget = Gun", `no item at "Gun"`},
		{"Collection = container\nMaxWeight = 9.9\nContentList = Roll\n[Roll@Gem]\nQuantity = 1 ~ 100",
			"would come to 10"},
		{"Collection = container\nContentList = Font\n[Font]\nWeight = bold", `"bold" is not a number`},
		{"Collection = liquid\nRecipeList = R\n[R@Brew]\nResult = Anvil", "must be a liquid"},
	} {
		keys := c.keys
		want := c.want
		f := setUp(t, "[It]\n"+keys+"\n"+goods)
		register(f, "Armed", objects.Factory[armed]{})
		if err := f.Check(f.cursor); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%s:\ngot  %v\nwant %s", keys, err, want)
		}
	}
}

func TestCheckPassesWhatWorksAndChangesNothing(t *testing.T) {
	f := setUp(t, goods+`
[Template]
ComponentList = Armed # Position # Aim
X             = @.Start
Target        = /Player
[Soldier@Template]
Damage = % Set Tally N 1
Start  = 1 ~ 2
[Shelf]
Collection = weapons
Weight     = bold
`)
	register(f, "Armed", objects.Factory[armed]{})
	f.position.OnAdd(func(objects.Item, *position) { t.Error("a hook was called") })
	before := f.save()
	version := f.cursor.Version()
	f.ok(f.Check(f.cursor))
	f.same(f.save(), before)
	f.is(f.cursor.Version() == version, "true")
}

func TestCheckRunsBesideTheGame(t *testing.T) {
	f := setUp(t, goods)
	edited := f.cursor.Config().Snapshot()
	f.ok(edited.Section("Arrow").Set("DX", "fast"))
	var checking sync.WaitGroup
	checking.Go(func() { f.is(f.Check(edited) != nil, "true") })
	register(f, "Armed", objects.Factory[armed]{})
	f.ok(f.root.SpawnMany("Shop", 20, nil))
	checking.Wait()
}
