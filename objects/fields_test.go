package objects_test

import (
	"errors"
	"fmt"
	"image"
	"image/color"
	"maps"
	"math/big"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/cfgtool/cfgtool/objects"
	"github.com/cfgtool/cfgtool/resolver"
)

type style int

func (style) Words() []string { return []string{"melee", "ranged"} }

type weapon struct {
	Damage int
	Ammo   int
}

// filled spawns an item whose one component has a field V of the type T, and returns that field or the error.
func filled[T any](t *testing.T, keys string) string {
	t.Helper()
	f := setUp(t, "[It]\nComponentList = C\n"+keys+
		"\n[Sword]\nDamage = 3\n[Axe@Sword]\nAmmo = 1\n[Dull@Axe]\nDamage =\n")
	c := register(f, "C", objects.Factory[struct{ V T }]{})
	it, err := f.root.Spawn("It")
	if checked := f.Check(f.cursor); (checked == nil) != (err == nil) {
		t.Errorf("%s: Spawn gave %v, and Check %v", keys, err, checked)
	}
	if err != nil {
		return err.Error()
	}
	before := fmt.Sprint(c.Ptr(it).V)
	f.ok(f.restore(f.save()))
	f.is(c.Ptr(f.at("It")).V, before)
	return before
}

func TestTypesOfField(t *testing.T) {
	const failure = "test.ini:3: It.V, for the field .V: "
	for _, c := range [][2]string{
		{filled[map[string]int](t, "V = Axe"), "map[Ammo:1 Damage:3]"},
		{filled[map[string]int](t, "V = Dull"), "map[Ammo:1]"},
		{filled[map[style]weapon](t, "V = Arms\n[Arms]\nRanged = Axe"), "map[1:{3 1}]"},
		{filled[map[int][]string](t, "V = Levels\n[Levels]\n2 = a # b"), "map[2:[a b]]"},
		{filled[map[string]int](t, "V = Ax"), failure + `there is no section "Ax"; did you mean "Axe"?`},
		{filled[[4]string](t, "V = a # b # c # d"), "[a b c d]"},
		{filled[[4]string](t, "V = a # b"), failure + "it takes a list of 4 items, and has 2"},
		{filled[[2]weapon](t, "V = Sword # Axe"), "[{3 0} {3 1}]"},
		{filled[[2]int](t, "V = (1, 2)"), "[1 2]"},
		{filled[[2]int](t, "V = 1 # 2"), "[1 2]"},
		{filled[[3]float32](t, "V = (1.5, 2)"), "[1.5 2 0]"},
		{filled[image.Point](t, "V = (3, -4)"), "(3,-4)"},
		{filled[image.Point](t, "V = (3, 4) ~ (3, 4)"), "(3,4)"},
		{filled[image.Point](t, "V = Cell\n[Cell]\nX = 1\nY = 2"), "(1,2)"},
		{filled[image.Point](t, "V = (3.5, 4)"), failure + "3.5 is not a whole number"},
		{filled[[]image.Point](t, "V = (1, 2) # (3, 4)"), "[(1,2) (3,4)]"},
		{filled[[2]uint8](t, "V = (1, 256)"), failure + "256 does not fit in uint8"},
		{filled[uint8](t, "V = 0 ~ 300"), failure + "300 does not fit in uint8"},
		{filled[color.NRGBA](t, "V = (255, 100, 0, 128)"), "{255 100 0 128}"},
		{filled[color.RGBA](t, "V = (255, 100, 0, 128)"), "{128 50 0 128}"},
		{filled[color.Color](t, "V = (1, 2, 3, 4) ~ (1, 2, 3, 4)"), "{1 2 3 4}"},
		{filled[color.Color](t, "V = red"), "(255, 0, 0)"},
		{filled[color.NRGBA](t, "V = (0, 0, 0, 256)"), failure + `the alpha of "(0, 0, 0, 256)" is not from 0 to 255`},
		{filled[time.Duration](t, "V = 250ms"), "250ms"},
		{filled[time.Duration](t, "V = 1.5 ~ 1500ms"), "1.5s"},
		{filled[time.Duration](t, "V = 1s ~ soon"),
			failure + `"1s ~ soon" is not a duration such as 0.5 or 250ms, nor a range of them`},
		{filled[objects.Range[int]](t, "V = 2 ~2~ 12"), "{2 12 2}"},
		{filled[objects.Range[float64]](t, "V = 0.5"), "{0.5 0.5 0}"},
		{filled[objects.Range[time.Duration]](t, "V = 250ms ~ 2"), "{250ms 2s 0s}"},
		{filled[objects.Range[resolver.Vector]](t, "V = (0, 0) ~ (1, 2)"), "{(0, 0, 0) (1, 2, 0) (0, 0, 0)}"},
		{filled[objects.Range[int]](t, "V = few"), failure + `"few" is not an integer`},
		{filled[objects.SectionName](t, "V = Axe"), "Axe"},
		{filled[[]objects.SectionName](t, "V = Axe # Swrod"),
			failure + `there is no section "Swrod"; did you mean "Sword"?`},
		{filled[objects.Item](t, "V = Axe\nChildList = Axe"), "/It/Axe"},
		{filled[[]objects.Item](t, "V = / # .. # ../It\nChildList = Axe"), "[/ / /It]"},
		{filled[objects.Item](t, "V ="), "(no item)"},
		{filled[style](t, "V = Ranged"), "1"},
		{filled[style](t, "V = meele"), failure + `"meele" is not one of melee, ranged; did you mean "melee"?`},
		{filled[*big.Int](t, "V = 123456789012345678901234567890"), "123456789012345678901234567890"},
		{filled[*weapon](t, "V = Axe"), "&{3 1}"},
		{filled[int](t, "V = % + 1 2"), "3"},
	} {
		if c[0] != c[1] {
			t.Errorf("got  %s\nwant %s", c[0], c[1])
		}
	}
}

func TestRangesAreDrawnWithinTheirBounds(t *testing.T) {
	type spark struct {
		Life   time.Duration
		Cell   image.Point
		Tint   color.NRGBA
		Damage objects.Range[int]
		Mood   string `words:"calm angry"`
	}
	f := setUp(t, `
[Spark]
ComponentList = Spark
Life          = 100ms ~100ms~ 350ms
Cell          = (0, 5) ~ (1, 5)
Tint          = (9, 9, 9, 10) ~ (9, 9, 9, 11)
Damage        = 1 ~ 2
Mood          = Calm # ANGRY
`)
	sparks := register(f, "Spark", objects.Factory[spark]{})
	seen := map[string]bool{}
	f.ok(f.root.SpawnMany("Spark", 100, func(it objects.Item) {
		s := sparks.Ptr(it)
		for _, value := range []any{s.Life, s.Cell, s.Tint, s.Damage.Draw(f.World), s.Mood} {
			seen[fmt.Sprint(value)] = true
		}
	}))
	f.is(slices.Sorted(maps.Keys(seen)), "[(0,5) (1,5) 1 100ms 2 200ms 300ms angry calm {9 9 9 10} {9 9 9 11}]")
}

func refusal[T any](f *fixture) error {
	_, err := objects.Register(f.World, "C", objects.Factory[T]{})
	return err
}

func TestRegisterRefusesWhatItCannotFill(t *testing.T) {
	f := setUp(t, "")
	f.is(refusal[struct{ OnHit func() }](f), "the component \"C\" cannot be filled: the field OnHit: "+
		"no value in config gives a func(); if config is not meant to, tag the field `cfg:\"-\"`")
	for _, err := range []error{
		refusal[struct{ Inner struct{ C chan int } }](f),
		refusal[struct{ Any []any }](f),
		refusal[struct{ Lock *sync.Mutex }](f),
		refusal[struct{ ByItem map[objects.Item]int }](f),
		refusal[struct {
			Speed float64 `words:"slow fast"`
		}](f),
	} {
		f.is(errors.Is(err, objects.ErrValue), "true")
	}
	f.ok(refusal[struct {
		OnHit func() `cfg:"-"`
		inner chan int
	}](f))
}

func TestAVectorFillsAComponentOfItsName(t *testing.T) {
	f := setUp(t, `
[Base]
ComponentList = Position
X             = 1
[Placed@Base]
Position = (10, 20)
[Nudged@Placed]
Y = 5
[Scattered@Base]
Position = (0, 0) # (100, 100)
[Wrong@Base]
Position = centre
`)
	f.is([]position{*f.position.Ptr(f.spawn("Placed")), *f.position.Ptr(f.spawn("Nudged"))}, "[{10 20} {10 5}]")
	seen := map[position]bool{}
	f.ok(f.root.SpawnMany("Scattered", 30, func(it objects.Item) { seen[*f.position.Ptr(it)] = true }))
	f.is(seen, "map[{0 0}:true {100 100}:true]")
	f.refuses(objects.ErrValue, `"centre" is not a vector`, func() error { return failed(f.root.Spawn("Wrong")) })
}

func TestOneDrawForEachItemAndSource(t *testing.T) {
	type health struct {
		Max, Other int
		HP         float64
		Kind, Echo string
		Serial     int
		Label      string
		Left       weapon
		Right      weapon
	}
	type later struct{ Copy int }
	f := setUp(t, `
[Tally]
N = 0
[Claw]
Damage = 1 ~ 1000000
Ammo   = @.Damage
[Creature]
Max = 10 ~ 1000000
[Orc@Creature]
ComponentList = Health
Collection    = stack
Quantity      = @.Max
HP            = @.Max
Copy          = @Creature.Max
Other         = 10 ~ 1000000
Kind          = a # b # c # d # e
Echo          = @.Kind
Serial        = % > Get Tally N, > + < 1, Set Tally N <
Label         = @.Serial
Left          = Claw
Right         = Claw
`)
	healths := register(f, "Health", objects.Factory[health]{})
	laters := register(f, "Later", objects.Factory[later]{})
	seen := map[int]bool{}
	for i := 1; i <= 20; i++ {
		orc := f.spawn("Orc")
		f.ok(laters.Add(orc))
		h := healths.Ptr(orc)
		f.is([]any{int(h.HP), h.HP == float64(h.Max), int(orc.Quantity()), laters.Ptr(orc).Copy, h.Echo, h.Serial,
			h.Label, h.Left.Ammo},
			fmt.Sprint([]any{h.Max, true, h.Max, h.Max, h.Kind, i, i, h.Left.Damage}))
		seen[h.Max] = true
		seen[h.Other] = true
		seen[h.Left.Damage] = true
		seen[h.Right.Damage] = true
	}
	f.is(len(seen), "80")
}

func TestComponentsHaveKeysOfTheirOwn(t *testing.T) {
	type reserve struct{ Max, Regen int }
	type burning struct{ Damage int }
	f := setUp(t, "[Orc]\nComponentList = Health # Mana\n"+
		"Health.Max = 30\nMana.Max = 5\nMax = 1\nRegen = 2\nDamage = 9\n"+
		"[Troll@Orc]\nBurning.Damage = 4\n")
	health := register(f, "Health", objects.Factory[reserve]{})
	mana := register(f, "Mana", objects.Factory[reserve]{})
	burns := register(f, "Burning", objects.Factory[burning]{Default: burning{1}, OwnKeys: true})
	orc := f.spawn("Orc")
	troll := f.spawn("Troll")
	f.ok(burns.Add(orc))
	f.ok(burns.Add(troll))
	f.is([]any{*health.Ptr(orc), *mana.Ptr(orc), *burns.Ptr(orc), *burns.Ptr(troll)}, "[{30 2} {5 2} {1} {4}]")

	f.ok(burns.AddValue(troll, burning{7}))
	f.set("Orc.X", "3")
	f.set("Orc.DX", "fast")
	f.ok(f.velocity.AddValue(orc, velocity{1, 2}))
	f.is([]any{*burns.Ptr(troll), *f.velocity.Ptr(orc), *f.position.Ptr(orc)}, "[{7} {1 2} {3 -1}]")
}

func TestItemsShareNoUnexportedSlices(t *testing.T) {
	type memory struct {
		Name  string
		trail []int
		seen  map[string][]bool
	}
	f := setUp(t, "[It]\nComponentList = Memory\n", objects.WithUndo(1))
	initial := memory{trail: []int{0}, seen: map[string][]bool{"a": {false}}}
	memories := register(f, "Memory", objects.Factory[memory]{Default: initial})
	first := f.spawn("It")
	second := f.spawn("It")
	f.ok(f.EndStep())
	memories.Ptr(first).trail[0] = 1
	memories.Ptr(first).seen["a"][0] = true
	f.is([]any{*memories.Ptr(second), *memories.Ptr(f.spawn("It")), initial},
		"[{ [0] map[a:[false]]} { [0] map[a:[false]]} { [0] map[a:[false]]}]")
	f.ok(f.Undo())
	f.is(*memories.Ptr(first), "{ [0] map[a:[false]]}")
}

func drawn[T objects.Bound](f *fixture, low, high, step T) string {
	seen := map[string]bool{}
	for range 60 {
		seen[fmt.Sprint(objects.Range[T]{Low: low, High: high, Step: step}.Draw(f.World))] = true
	}
	return fmt.Sprint(slices.Sorted(maps.Keys(seen)))
}

func TestEachTypeOfRangeDraws(t *testing.T) {
	f := setUp(t, "")
	f.is(drawn[int64](f, -1, 1, 0), "[-1 0 1]")
	f.is(drawn[float32](f, 1, 2, 0.5), "[1 1.5 2]")
	f.is(drawn(f, 0.25, 0.25, 0), "[0.25]")
	f.is(drawn(f, time.Second, 2*time.Second, time.Second), "[1s 2s]")
	f.is(drawn(f, time.Hour+1, time.Hour+1, 0), "[1h0m0.000000001s]")
	f.is(drawn(f, resolver.Vector{Y: 5}, resolver.Vector{X: 1, Y: 5}, resolver.Vector{X: 1}), "[(0, 5, 0) (1, 5, 0)]")
}
