package objects_test

import (
	"fmt"
	"testing"

	"github.com/cfgtool/cfgtool/objects"
	"github.com/cfgtool/cfgtool/resolver"
	"github.com/cfgtool/cfgtool/resolver/command"
)

type fighter struct {
	Speed, HP, Luck, Power, Serial int

	Weapon weapon
	Spare  *weapon
	Resist map[string]int
	Home   resolver.Vector
}

const arena = `
[Tuning]
Power = 2
Count = 0
[Sword]
Damage = 3
Ammo   = 10
[Resist]
Fire = 1
Ice  = 1
Acid = 1
[Orc]
ComponentList = Fighter
Speed         = 1
HP            = 10
Luck          = 1 ~ 1000000
Power         = % * &Tuning.Power 10
Serial        = % > Get Tuning Count, > + < 1, Set Tuning Count <
Weapon        = Sword
Spare         = Sword
Resist        = Resist
Home          = (1, 1)
`

func TestRefreshKeepsWhatWasWrittenOrDrawn(t *testing.T) {
	f := setUp(t, arena, objects.WithUndo(5))
	fighters := register(f, "Fighter", objects.Factory[fighter]{})
	describe := func(it objects.Item) string {
		v := valueOf(fighters.Get(it))
		return fmt.Sprint(v.Speed, v.HP, v.Power, v.Serial, v.Weapon, *v.Spare, v.Resist, v.Home)
	}
	hurt := f.spawn("Orc")
	whole := f.spawn("Orc")
	v := fighters.Ptr(hurt)
	v.HP = 7
	v.Weapon.Ammo = 9
	v.Spare.Ammo = 8
	v.Resist["Ice"] = 5
	v.Home.X = 0
	luck := v.Luck
	before := describe(hurt)
	for key, text := range map[string]string{
		"Orc.Speed": "2", "Orc.HP": "7", "Orc.Luck": "0", "Tuning.Power": "3", "Sword.Damage": "4", "Sword.Ammo": "20",
		"Resist.Fire": "2", "Resist.Ice": "2", "Resist.Acid": "", "Resist.Wind": "2", "Orc.Home": "(2, 2)",
	} {
		f.set(key, text)
	}
	f.is(describe(hurt), before)
	f.ok(f.Refresh())
	f.is(describe(whole), "2 7 30 2 {4 20} {4 20} map[Fire:2 Ice:2 Wind:2] (2, 2, 0)")
	f.is(describe(hurt), "2 7 30 1 {4 9} {4 8} map[Fire:2 Ice:5 Wind:2] (0, 1, 0)")
	f.is(fighters.Ptr(hurt).Luck, fmt.Sprint(luck))

	f.ok(f.Undo())
	f.is(describe(hurt), before)
	f.ok(f.Redo())
	f.set("Orc.HP", "99") // the written 7 has met a given 7, and is still written
	f.ok(f.Refresh())
	f.is([]int{fighters.Ptr(hurt).HP, fighters.Ptr(whole).HP}, "[7 99]")
}

func TestRefreshDrawsWhatHasBecomeARange(t *testing.T) {
	f := setUp(t, dots)
	a := f.spawn("Still")
	b := f.spawn("Still")
	f.set("Still.X", "10 ~ 20")
	f.ok(f.Refresh())
	drawn := f.position.Ptr(a).X
	f.set("Still.X", "30 ~ 40")
	f.ok(f.Refresh())
	f.is([]bool{drawn >= 10, drawn == f.position.Ptr(a).X, drawn == f.position.Ptr(b).X}, "[true true false]")
}

func TestRefreshChangesSettingsAndComponents(t *testing.T) {
	f := setUp(t, goods+dots, objects.WithUnknownNames())
	bag := f.spawn("Bag")
	fixed := f.spawn("Bag")
	moving := f.spawn("Moving")
	steered := f.spawn("Moving")
	f.must(bag.SpawnInside("Coins"))
	f.ok(fixed.SetMaxWeight(50))
	f.velocity.Ptr(steered).DY = 1
	for key, text := range map[string]string{
		"Bag.MaxWeight": "1", "Bag.Weight": "2", "Bag.BehaviorList": "Rustle", "Coin.Weight": "0.03",
		"Moving.ComponentList": "Position # Labels",
	} {
		f.set(key, text)
	}
	f.ok(f.Refresh())
	f.is([]any{bag.Weight(), fixed.Weight(), fixed.Behaviors()}, "[{2 3 5 1} {2 0 2 50} [Rustle]]")
	f.is([]any{moving.Components(), steered.Components()}, "[[Position Labels] [Position Velocity Labels]]")
}

func TestRefreshIsAllOrNothing(t *testing.T) {
	f := setUp(t, dots, objects.WithUndo(5))
	f.spawn("Still")
	f.spawn("Moving")
	f.ok(f.EndStep())
	f.spawn("Tagged")
	f.ok(f.Undo())
	f.set("Still.Unread", "1")
	f.ok(f.Refresh())
	f.is(f.CanRedo(), "true") // it had nothing to change
	f.set("Still.X", "5")
	f.set("Moving.DX", "fast")
	f.refuses(objects.ErrValue, "Moving.DX", f.Refresh)
	f.ok(f.cursor.Section("Moving").Rename("Gone"))
	f.ok(f.Refresh())
	f.is([]any{*f.position.Ptr(f.at("Still")), *f.velocity.Ptr(f.at("Moving"))}, "[{5 -1} {2 0}]")
}

func TestOnlyASpawnRunsACommandOfTheGame(t *testing.T) {
	calls := 0
	cfg := must(resolver.LoadBytes("test.ini", []byte("[It]\nComponentList = Position\nX = % Game.Time\nY = 1\n"),
		resolver.WithCommands(&command.Command{Name: "Game.Time",
			Run: func(*command.Machine, []command.Value) command.Value {
				calls++
				return command.IntValue(calls)
			}})))
	f := &fixture{t: t, World: objects.NewWorld(cfg.Cursor()), cursor: cfg.Cursor()}
	positions := register(f, "Position", objects.Factory[position]{})
	it := f.must(f.Root().Spawn("It"))
	f.set("It.Y", "2")
	f.ok(f.Check(f.cursor))
	f.ok(f.Refresh())
	f.is([]any{*positions.Ptr(it), calls}, "[{1 2} 1]")
}

func TestRefreshKeepsAFieldThatSetHasChangedAndChangedBack(t *testing.T) {
	f := setUp(t, arena, objects.WithUndo(5))
	fighters := register(f, "Fighter", objects.Factory[fighter]{})
	healed := f.spawn("Orc")
	f.spawn("Orc")
	original := valueOf(fighters.Get(healed))
	hurt := valueOf(fighters.Get(healed))
	hurt.HP = 7
	hurt.Weapon.Ammo = 9
	hurt.Spare = &weapon{Damage: 3, Ammo: 1}
	hurt.Resist["Ice"] = 5
	delete(hurt.Resist, "Acid")
	f.ok(fighters.Set(healed, hurt))
	f.ok(fighters.Set(healed, original))
	f.ok(f.restore(f.save()))
	for _, key := range []string{
		"Orc.Speed", "Orc.HP", "Sword.Damage", "Sword.Ammo", "Resist.Fire", "Resist.Ice", "Resist.Acid",
	} {
		f.set(key, "20")
	}
	f.ok(f.Refresh())
	describe := func(path string) string {
		v := fighters.Ptr(f.at(path))
		return fmt.Sprint(v.Speed, v.HP, v.Weapon, *v.Spare, v.Resist)
	}
	f.is(describe("Orc"), "20 10 {20 10} {20 10} map[Acid:1 Fire:20 Ice:1]")
	f.is(describe("Orc[1]"), "20 20 {20 20} {20 20} map[Acid:20 Fire:20 Ice:20]")
}

func TestWhichWritesOfTheConfigsValueARefreshKeeps(t *testing.T) {
	setX := func(f *fixture, it objects.Item, x float64) { f.ok(f.position.Set(it, position{x, -1})) }
	for name, c := range map[string]struct {
		write func(*fixture, objects.Item)
		want  string
	}{
		"a Set that changes nothing": {func(f *fixture, it objects.Item) { setX(f, it, 1) }, "{5 6}"},
		"a Set back after a Ptr": {func(f *fixture, it objects.Item) {
			f.position.Ptr(it).X = 2
			setX(f, it, 1)
		}, "{1 6}"},
		"a Set that is rolled back": {func(f *fixture, it objects.Item) {
			setX(f, it, 2)
			f.ok(f.Rollback())
		}, "{5 6}"},
		"a Set that is undone": {func(f *fixture, it objects.Item) {
			setX(f, it, 2)
			f.ok(f.Undo())
		}, "{5 6}"},
		"a Column's Set": {func(f *fixture, _ objects.Item) {
			for rows := range f.Query(f.position).Rows() {
				f.position.Column(rows).Set(0, position{2, -1})
				f.position.Column(rows).Set(0, position{1, -1})
			}
		}, "{1 6}"},
		"Keep": {func(f *fixture, it objects.Item) { f.ok(f.position.Keep(it, "X")) }, "{1 6}"},
	} {
		t.Run(name, func(t *testing.T) {
			f := setUp(t, "[It]\nComponentList = Position\nX = 1\n", objects.WithUndo(5))
			it := f.spawn("It")
			f.ok(f.EndStep())
			c.write(f, it)
			f.set("It.X", "5")
			f.set("It.Y", "6")
			f.ok(f.Refresh())
			f.is(*f.position.Ptr(it), c.want)
			f.refuses(objects.ErrMissing, "no field of Position", func() error { return f.position.Keep(it, "Z") })
		})
	}
}

func TestASettingThatIsSetToTheConfigsValueStays(t *testing.T) {
	f := setUp(t, goods, objects.WithUndo(5))
	anvil := f.spawn("Anvil")
	f.ok(f.EndStep())
	f.spawn("Bag")
	f.ok(f.Undo())
	f.ok(anvil.SetActive(true))
	f.ok(anvil.SetPriority(0))
	f.is(f.CanRedo(), "true")
	f.set("Anvil.IsActive", "false")
	f.set("Anvil.ItemPriority", "3")
	f.ok(f.Refresh())
	f.is([]any{anvil.Active(), anvil.Priority()}, "[true 0]")
}

func TestASetOfADrawnFieldKeepsAComponentThatLeavesTheList(t *testing.T) {
	f := setUp(t, "[It]\nComponentList = Position\nX = 1 ~ 9\n")
	written := f.spawn("It")
	untouched := f.spawn("It")
	f.ok(f.position.Set(written, position{50, -1}))
	f.set("It.ComponentList", "")
	f.ok(f.Refresh())
	f.is([]bool{f.position.Has(written), f.position.Has(untouched)}, "[true false]")
}
