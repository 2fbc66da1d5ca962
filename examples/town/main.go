// Town builds a small world from embedded config. docs/objects.md walks through it.
package main

import (
	"embed"
	"fmt"
	"log"
	"time"

	"github.com/cfgtool/cfgtool/objects"
	"github.com/cfgtool/cfgtool/resolver"
)

//go:embed town.ini
var files embed.FS

type (
	look     struct{ Color resolver.Color }
	particle struct{ Height float64 }
)

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

func must[T any](value T, err error) T {
	check(err)
	return value
}

func main() {
	cursor := must(resolver.Load("town.ini", resolver.WithFS(files))).Cursor()
	world := objects.NewWorld(cursor, objects.WithUndo(10))
	looks := must(objects.Register(world, "Look", objects.Factory[look]{}))
	particles := must(objects.Register(world, "Particle", objects.Factory[particle]{}))
	check(world.RegisterBehavior("Fall", objects.Behavior{Update: func(drop objects.Item, elapsed time.Duration) {
		p, _ := particles.Get(drop)
		check(particles.Set(drop, particle{p.Height - 4*elapsed.Seconds()}))
	}}))
	town := must(world.Root().Spawn("Town"))
	at := func(path string) objects.Item {
		it, _ := town.Locate(path)
		return it
	}

	check(cursor.Section("Creature").Set("Color", "@.NightColor"))
	must(town.Spawn("Guard"))
	for _, guard := range town.FindSection("Creature") {
		l, _ := looks.Get(guard)
		fmt.Println(guard, "has red", l.Color.R)
	}

	check(objects.Scene{Top: town}.Update(time.Second))
	for rows := range world.Query(particles).Rows() {
		fmt.Println("drops:", particles.Read(rows))
	}
	check(world.EndStep())

	backpack := at("Backpack")
	must(at("Shop/Coins").Transfer(150, backpack))
	must(must(at("Shop/MagicArrow").StackOn(at("Shop/Arrow"))).MoveTo(backpack))
	fmt.Println("bought:", backpack.Contents(), backpack.Weight().Total)
	_, err := at("Shop/Coins").MoveTo(backpack)
	fmt.Println("refused:", err)
	potion := must(at("Shop/Cauldron").SpawnInside("Sap"))
	fmt.Println("brewed:", potion.Quantity(), potion.Section())

	check(world.Undo())
	fmt.Println("undone:", backpack.Contents(), at("Shop/Coins").Quantity(), potion.Alive())
	check(world.Redo())
	fmt.Println("redone:", potion)
}
