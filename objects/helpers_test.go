package objects_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/cfgtool/cfgtool/objects"
	"github.com/cfgtool/cfgtool/resolver"
)

type (
	position struct{ X, Y float64 }
	velocity struct{ DX, DY float64 }
	labels   struct {
		Tags []string
	}
	aim struct {
		Target objects.Item
		shots  int
	}
)

// A fixture is a world with four components and a decoration, in which any error that is not expected ends the test.
type fixture struct {
	*objects.World
	t        testing.TB
	cursor   *resolver.Cursor
	root     objects.Item
	position *objects.Component[position]
	velocity *objects.Component[velocity]
	labels   *objects.Component[labels]
	aim      *objects.Component[aim]
	heat     *objects.Property[int]
}

func setUp(t testing.TB, config string, options ...objects.Option) *fixture {
	t.Helper()
	cfg, err := resolver.LoadBytes("test.ini", []byte(config), resolver.WithSeed(1))
	f := &fixture{t: t}
	f.ok(err)
	f.cursor = cfg.Cursor()
	f.World = objects.NewWorld(f.cursor, options...)
	f.root = f.Root()
	f.position, err = objects.Register(f.World, "Position", objects.Factory[position]{Default: position{Y: -1}})
	f.ok(err)
	f.velocity, err = objects.Register(f.World, "Velocity", objects.Factory[velocity]{}, f.position)
	f.ok(err)
	f.labels, err = objects.Register(f.World, "Labels", objects.Factory[labels]{Default: labels{[]string{"new"}}})
	f.ok(err)
	f.aim, err = objects.Register(f.World, "Aim", objects.Factory[aim]{})
	f.ok(err)
	f.heat = objects.Decorate(f.position, objects.Factory[int]{Default: 20})
	return f
}

func (f *fixture) ok(err error) {
	f.t.Helper()
	if err != nil {
		f.t.Fatal(err)
	}
}

func (f *fixture) must(it objects.Item, err error) objects.Item {
	f.t.Helper()
	f.ok(err)
	return it
}

func (f *fixture) spawn(section string) objects.Item {
	f.t.Helper()
	return f.must(f.root.Spawn(section))
}

func (f *fixture) at(path string) objects.Item {
	f.t.Helper()
	it, found := f.root.Locate(path)
	if !found {
		f.t.Fatalf("there is no %s among %v", path, f.root.Find("**"))
	}
	return it
}

// is compares the printed form of a value.
func (f *fixture) is(got any, want string) {
	f.t.Helper()
	if text := fmt.Sprint(got); text != want {
		f.t.Errorf("got  %s\nwant %s", text, want)
	}
}

// refuses checks that an operation fails, says why, and changes nothing.
func (f *fixture) refuses(kind error, text string, operation func() error) {
	f.t.Helper()
	before := f.state()
	version := f.cursor.Version()
	if err := operation(); !errors.Is(err, kind) || !strings.Contains(err.Error(), text) {
		f.t.Errorf("got the error %v, want %v with %q", err, kind, text)
	}
	f.same(f.state(), before)
	if f.cursor.Version() != version {
		f.t.Error("the refusal changed the config")
	}
}

func failed(_ objects.Item, err error) error { return err }

func valueOf[T any](value T, _ bool) T { return value }

// register adds a component to a fixture.
func register[T any](f *fixture, name string, factory objects.Factory[T]) *objects.Component[T] {
	f.t.Helper()
	c, err := objects.Register(f.World, name, factory)
	f.ok(err)
	return c
}

// set writes a key, given as Section.Key.
func (f *fixture) set(key, text string) {
	f.t.Helper()
	section, key, _ := strings.Cut(key, ".")
	f.ok(f.cursor.Section(section).Set(key, text))
}

func (f *fixture) save() string {
	f.t.Helper()
	var out strings.Builder
	f.ok(f.Save(&out))
	return out.String()
}

func (f *fixture) restore(save string) error { return f.Restore(strings.NewReader(save)) }

// state describes all that can be seen of a world, the order of its rows too.
func (f *fixture) state() string {
	var out strings.Builder
	for it := range f.Query().Items() {
		fmt.Fprintln(&out, it, it.Section(), it.Active(), it.Priority(), it.Parent(), it.Owner(), it.Holder(),
			it.Children(), it.Contents(), it.Parts(), it.Weight(), it.Bulk(), it.Components(), it.Behaviors(),
			valueOf(f.position.Get(it)), valueOf(f.velocity.Get(it)), valueOf(f.labels.Get(it)),
			valueOf(f.aim.Get(it)), valueOf(f.heat.Get(it)))
	}
	return out.String()
}

// same fails with the first line in which two states differ.
func (f *fixture) same(got, want string) {
	f.t.Helper()
	gotLines := strings.Split(got+"\n(end)", "\n")
	wantLines := strings.Split(want+"\n(end)", "\n")
	for i := range min(len(gotLines), len(wantLines)) {
		if gotLines[i] != wantLines[i] {
			f.t.Fatalf("line %d is\n%s\nand should be\n%s", i+1, gotLines[i], wantLines[i])
		}
	}
}

const goods = `
[Coin]
Collection    = stack
MergeAs       = Coin
Weight        = 0.01
Bulk          = 0.001
ComponentList = Position # Labels
X             = 7
[Coins@Coin]
Quantity = 100
[Hoard@Coin]
Quantity = 30000
[Gem]
Collection = stack
Quantity   = 2
Weight     = 0.1

[Arrow]
Weight        = 0.1
Bulk          = 0.2
ComponentList = Velocity
DX            = 1 ~ 9
[MagicArrow@Arrow]
ChildList = Glow
[Glow]
Weight = 50
[Bolt]
Weight        = 0.3
BundleSection = BoltCase
[FireBolt@Bolt]
[IceBolt@Bolt]
[BoltCase]
Collection = bundle
AcceptList = Bolt
Weight     = 0.5
[Sheaf]
Collection  = bundle
ContentList = MagicArrow # Arrow # Arrow
[Anvil]
Weight = 8
Bulk   = 1

[Water]
Collection = liquid
Quantity   = 2
Weight     = 1
[Oil]
Collection = liquid
Weight     = 0.8
[Herb]
Collection = liquid
Weight     = 1
[Potion]
Collection = liquid
Weight     = 1.5
[Brew]
IngredientList = Water # Herb
ProportionList = 2 # 1
Result         = Potion

[Box]
Collection = container
[Bag@Box]
Weight    = 1
Bulk      = 0.5
MaxWeight = 10
MaxBulk   = 4
[Purse@Bag]
AcceptList  = Coin
ContentList = Coins # Coins
[Quiver@Bag]
AcceptList  = Arrow
ChildList   = Glow
ContentList = Arrow # MagicArrow
[Jug@Box]
HoldsLiquid = true
MaxWeight   = 6
[WaterJug@Jug]
ContentList = Water
[OilJug@Jug]
ContentList = Oil
[HerbJug@Jug]
ContentList = Herb
[Cauldron@Jug]
RecipeList = Brew
[Sieve@WaterJug]
LeakRate = 0.5
[Shop@Box]
IsContext   = true
ChildList   = Quiver
ContentList = Purse
`
