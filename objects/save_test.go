package objects_test

import (
	"errors"
	"fmt"
	"math"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/cfgtool/cfgtool/objects"
	"github.com/cfgtool/cfgtool/resolver"
)

// sample builds a world with every kind of line in its save.
func sample(f *fixture) {
	shop := f.spawn("Shop")
	hero := f.spawn("Bag")
	f.must(f.at("Shop/MagicArrow").MoveTo(hero))
	f.must(f.at("Shop/Coins").Transfer(30, hero))
	f.must(f.spawn("FireBolt").StackOn(f.spawn("IceBolt")))
	sieve := f.spawn("Sieve")
	f.must(sieve.SpawnInside("Oil"))
	f.ok(objects.Scene{Top: f.root}.Update(1234567 * time.Nanosecond))
	f.ok(f.aim.AddValue(hero, aim{sieve, 3}))
	f.ok(f.aim.AddValue(sieve, aim{shop, 0}))
	f.ok(f.heat.Set(f.at("Shop/MagicArrow"), 451))
	f.ok(hero.SetMaxWeight(12.5))
	f.ok(shop.Delete())
}

// Users store saves. This file must open, whole, in every later release, so it is never written again.
func TestTheSampleOfVersion1(t *testing.T) {
	saved, err := os.ReadFile("testdata/version1.save")
	f := setUp(t, goods)
	f.ok(err)
	want, err := os.ReadFile("testdata/version1.txt")
	f.ok(err)
	f.ok(f.restore(string(saved)))
	f.spawn("Arrow")
	f.same(f.state(), string(want))
}

func TestRestoreReplacesTheWorld(t *testing.T) {
	f := setUp(t, goods, objects.WithUndo(5))
	sample(f)
	f.ok(f.EndStep())
	saved := f.save()
	want := f.state()
	old := f.at("Bag")
	var causes []objects.Cause
	_, err := f.Observe(func(s objects.Step) { causes = append(causes, s.Cause) })
	f.ok(err)
	f.spawn("Anvil")
	f.set("Bag.Weight", "2")
	f.ok(f.restore(saved))
	f.same(f.state(), want)
	target := f.aim.Ptr(f.at("Sieve")).Target
	f.is([]any{old.Alive(), f.root.Alive(), f.CanUndo(), causes}, "[false true false [restored]]")
	f.is([]any{f.aim.Ptr(f.at("Bag")).Target == f.at("Sieve"), target.Alive(), target == objects.Item{}},
		"[true false false]")
	f.ok(f.Refresh())
	f.is(f.at("Bag").Weight().Own, "2")
}

func TestACutOrDamagedSaveChangesNothing(t *testing.T) {
	f := setUp(t, goods)
	sample(f)
	saved := f.save()
	f.spawn("Arrow")
	before := f.save()
	for i := range len(saved) - 1 {
		flipped := saved[:i] + string(saved[i]^1) + saved[i+1:]
		for _, bad := range []string{saved[:i], flipped} {
			if err := f.restore(bad); !errors.Is(err, objects.ErrDamaged) {
				t.Fatalf("at byte %d: %v", i, err)
			}
		}
	}
	f.is(f.restore(strings.Replace(saved, "world 1", "world 2", 1)),
		"the save has version 2 of the format, and this program reads up to 1")
	f.same(f.save(), before)
}

func unchecked(save string) string {
	return save[:strings.LastIndex(save, "end ")] + "end unchecked\n"
}

func TestASaveAsPeopleStoreAndEditIt(t *testing.T) {
	f := setUp(t, goods)
	sample(f)
	saved := f.save()
	for _, stored := range []string{"\ufeff" + saved, strings.ReplaceAll(saved, "\n", "\r\n"), strings.TrimSpace(saved),
		strings.ReplaceAll(saved, "\n", " \r")} {
		f.ok(f.restore(stored))
		f.same(f.save(), saved)
	}
	f.ok(f.restore(strings.Replace(unchecked(saved), "shots:3", "shots:99", 1)))
	f.is(f.aim.Ptr(f.at("Bag")).shots, "99")
	for want, edit := range map[string][2]string{
		"is inside itself":                 {`"BoltCase" {In:1`, `"BoltCase" {In:7`},
		"an earlier item has the path":     {`"IceBolt" {`, `"FireBolt" {`},
		"no earlier line has the given 99": {"Given:2", "Given:99"},
		"do not add up":                    {"shots:3}", "shots:3"},
	} {
		f.refuses(objects.ErrDamaged, want,
			func() error { return f.restore(strings.Replace(unchecked(saved), edit[0], edit[1], 1)) })
	}
}

func TestASaveSurvivesChangesToTheProgram(t *testing.T) {
	type (
		oldStats struct {
			HP, Removed int
			Name        string
			Weapon      struct{ Damage int }
		}
		newStats struct {
			Armor, Luck int
			HP          float64
			Name        bool `cfg:"-"`
			Weapon      weapon
			Grit        int
		}
		marker struct{ Mark int }
	)
	const config = "[Sword]\nDamage = 3\nAmmo = 6\n[Orc]\nHP = 10\nName = Grub\nWeapon = Sword\nMark = 4\n"
	old := setUp(t, config+"ComponentList = Stats # Old\nBehaviorList = Growl\n")
	stats := register(old, "Stats", objects.Factory[oldStats]{})
	register(old, "Old", objects.Factory[marker]{})
	old.ok(old.RegisterBehavior("Growl", objects.Behavior{}))
	old.spawn("Orc")
	stats.Ptr(old.spawn("Orc")).HP = 7

	f := setUp(t, config+"ComponentList = Stats # New\nArmor = 2\nLuck = 5 ~ 5\nHP = 50\n")
	now := register(f, "Stats", objects.Factory[newStats]{Default: newStats{Grit: 1}})
	added := register(f, "New", objects.Factory[marker]{})
	err := f.restore(old.save())
	f.is(err, "the world is restored only in part: the behaviour Growl is not registered ([Orc]); "+
		"Old is not registered (/Orc and 1 more); Stats has no field Removed (/Orc and 1 more); "+
		"Stats.Name cannot hold the saved value (/Orc and 1 more)")
	incomplete, _ := errors.AsType[*objects.Incomplete](err)
	f.is([]any{resolver.Usable(err), incomplete.Losses[1].Value, incomplete.Losses[3].Value}, `[true {Mark:4} "Grub"]`)
	f.is([]any{*now.Ptr(f.at("Orc")), *now.Ptr(f.at("Orc[1]")), *added.Ptr(f.at("Orc"))},
		"[{2 5 10 false {3 6} 1} {2 5 7 false {3 6} 1} {4}]")
	f.ok(f.Refresh())
	f.is([]float64{now.Ptr(f.at("Orc")).HP, now.Ptr(f.at("Orc[1]")).HP}, "[50 7]")
}

func TestEveryKindOfValueIsSaved(t *testing.T) {
	type link struct{ next *link }
	type state struct {
		Sprite  string `save:"-"`
		text    string
		number  float64
		byItem  map[objects.Item]int
		ring    *link
		texture *int
		onHit   func() int
	}
	texture := new(5)
	factory := objects.Factory[state]{Default: state{texture: texture, onHit: func() int { return 1 }}}
	const config = "[It]\nComponentList = State # Handle\nSprite = orc.png\nX = 1 ~ 9\n"
	start := func() (*fixture, *objects.Component[state], *objects.Component[position]) {
		f := setUp(t, config)
		return f, register(f, "State", factory), register(f, "Handle", objects.Factory[position]{Transient: true})
	}
	f, states, handles := start()
	a := f.spawn("It")
	b := f.spawn("It")
	gone := f.spawn("It")
	alsoGone := f.spawn("It")
	f.ok(errors.Join(gone.Delete(), alsoGone.Delete()))
	ring := &link{}
	ring.next = &link{ring}
	s := states.Ptr(a)
	s.Sprite = "changed"
	s.text = "\xff\r\n\"}"
	s.number = math.NaN()
	s.ring = ring
	s.byItem = map[objects.Item]int{b: 1, gone: 2, alsoGone: 3}
	states.Ptr(b).ring = ring.next
	drawn := handles.Ptr(a).X
	handles.Ptr(a).Y = 99
	saved := f.save()

	states.Ptr(b).onHit = func() int { return 2 }
	var out strings.Builder
	f.is([]any{f.Save(&out), out.Len()},
		"[/It[1] cannot be saved: State: the field onHit: a func() int cannot be saved; "+
			"tag the field `save:\"-\"`, or give its type a MarshalText 0]")

	f, states, handles = start()
	f.ok(f.restore(saved))
	a = f.at("It")
	b = f.at("It[1]")
	s = states.Ptr(a)
	f.is(fmt.Sprintf("%s %q %v %d %d %d", s.Sprite, s.text, s.number, len(s.byItem), s.byItem[b], s.onHit()),
		`orc.png "\xff\r\n\"}" NaN 3 1 1`)
	isRing := s.ring.next.next == s.ring
	f.is([]bool{isRing, s.ring.next == states.Ptr(b).ring, s.texture == texture}, "[true true true]")
	f.is(*handles.Ptr(a), fmt.Sprint(position{X: drawn}))
}

func TestRestoreCallsTheHooksOfTheRootToo(t *testing.T) {
	f := setUp(t, "")
	f.ok(f.position.AddValue(f.root, position{X: 1}))
	saved := f.save()
	f.position.Ptr(f.root).X = 2
	var log []string
	f.position.OnAdd(func(_ objects.Item, p *position) { log = append(log, fmt.Sprint("add ", p.X)) })
	f.position.OnRemove(func(_ objects.Item, p position) { log = append(log, fmt.Sprint("remove ", p.X)) })
	f.ok(f.restore(saved))
	f.is(log, "[remove 2 add 1]")
}

// A score is a component that is saved as one text.
type score struct{ Points int }

func (s score) MarshalText() ([]byte, error) { return fmt.Append(nil, s.Points), nil }

func (s *score) UnmarshalText(text []byte) error {
	_, err := fmt.Sscan(string(text), &s.Points)
	return err
}

func TestAComponentWithATextOfItsOwnIsNotFilledAgain(t *testing.T) {
	f := setUp(t, "[It]\nComponentList = Score\nPoints = 1\n")
	scores := register(f, "Score", objects.Factory[score]{})
	f.spawn("It")
	f.set("It.Points", "2")
	f.ok(f.restore(f.save()))
	f.is(*scores.Ptr(f.at("It")), "{1}")
}
