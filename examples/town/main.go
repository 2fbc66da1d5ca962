// Town builds a small world from embedded config. It shows child behaviours, bundles, recipes and undo.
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
	fall := func(drop objects.Item, elapsed time.Duration) {
		const speed = 4
		particles.Ptr(drop).Height -= speed * elapsed.Seconds()
	}
	check(world.RegisterBehavior("Fall", objects.Behavior{Update: fall}))
	town := must(world.Root().Spawn("Town"))
	at := func(path string) objects.Item {
		it, _ := town.Locate(path)
		return it
	}

	// Night falls. A new guard is dark, and the first stays light.
	check(cursor.Section("Creature").Set("Color", "@.NightColor"))
	must(town.Spawn("Guard"))
	for _, guard := range town.FindSection("Creature") {
		fmt.Println(guard, "has red", looks.Ptr(guard).Color.R)
	}

	// The fountain gives each of its drops the behaviour Fall.
	check(objects.Scene{Top: town}.Update(time.Second))
	for rows := range world.Query(particles).Rows() {
		fmt.Println("drops:", particles.Read(rows))
	}
	check(world.EndStep())

	// A shopping trip, which is one step of undo.
	backpack := at("Backpack")
	must(at("Shop/Coins").Transfer(150, backpack))
	arrows := must(at("Shop/MagicArrow").StackOn(at("Shop/Arrow")))
	must(arrows.MoveTo(backpack))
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
