package objects_test

import (
	"fmt"
	"log"

	"github.com/cfgtool/cfgtool/objects"
	"github.com/cfgtool/cfgtool/resolver"
)

func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}

func Example() {
	cfg := must(resolver.LoadBytes("game.ini", []byte(`
[Coins]
Collection = stack
Quantity   = 300
Weight     = 0.01

[Purse]
Collection  = container
MaxWeight   = 7
ContentList = Coins # Coins
`)))
	world := objects.NewWorld(cfg.Cursor(), objects.WithUndo(100))
	purse := must(world.Root().Spawn("Purse"))
	coins := purse.Contents()[0]
	fmt.Println(coins, coins.Quantity(), purse.Weight().Total)
	fmt.Println(coins.Add(200))
	fmt.Println(world.Undo(), purse.Alive())
	// Output:
	// /Coins 600 6
	// the contents of /Purse would come to 8, and its MaxWeight is 7
	// <nil> false
}

func ExampleQuery() {
	type Position struct{ X, Y float64 }
	type Velocity struct{ Speed resolver.Vector }
	cfg := must(resolver.LoadBytes("game.ini", []byte("[Ball]\nComponentList = Velocity\nX = 10\nSpeed = (1, 2)\n")))
	world := objects.NewWorld(cfg.Cursor())
	position := must(objects.Register(world, "Position", objects.Factory[Position]{}))
	velocity := must(objects.Register(world, "Velocity", objects.Factory[Velocity]{}, position))
	ball := must(world.Root().Spawn("Ball"))

	for rows := range world.Query(position, velocity).Rows() {
		positions := position.Write(rows)
		velocities := velocity.Read(rows)
		for i := range positions {
			positions[i].X += velocities[i].Speed.X
			positions[i].Y += velocities[i].Speed.Y
		}
	}
	fmt.Println(position.Get(ball))
	// Output: {11 2} true
}

func ExampleItem_Find() {
	cfg := must(resolver.LoadBytes("game.ini", []byte("[Cart]\nChildList = Wheel # Wheel # Seat\n[Wheel]\n[Seat]\n")))
	root := objects.NewWorld(cfg.Cursor()).Root()
	must(root.Spawn("Cart"))
	fmt.Println(root.Find("**/Wheel*"))
	// Output: [/Cart/Wheel /Cart/Wheel[1]]
}

func ExampleItem_AttachTo() {
	cfg := must(resolver.LoadBytes("game.ini", []byte("[Level]\nChildList = Sword\n[Sword]\n[Hero]\n")))
	root := objects.NewWorld(cfg.Cursor()).Root()
	level := must(root.Spawn("Level"))
	hero := must(root.Spawn("Hero"))
	sword, _ := level.Locate("Sword")
	fmt.Println(sword.AttachTo(hero), level.Delete())
	fmt.Println(sword, "is in", sword.In())
	// Output:
	// <nil> <nil>
	// /Level/Sword is in /Hero
}

func ExampleWorld_Refresh() {
	type Health struct{ HP, Max int }
	cursor := must(resolver.LoadBytes("game.ini",
		[]byte("[Orc]\nComponentList = Health\nMax = 10\nHP = @.Max\n"))).Cursor()
	world := objects.NewWorld(cursor)
	health := must(objects.Register(world, "Health", objects.Factory[Health]{}))
	whole := must(world.Root().Spawn("Orc"))
	hurt := must(world.Root().Spawn("Orc"))
	health.Ptr(hurt).HP -= 3

	fmt.Println(cursor.Section("Orc").Set("Max", "20"), world.Refresh())
	fmt.Println(*health.Ptr(whole), *health.Ptr(hurt))
	// Output:
	// <nil> <nil>
	// {20 20} {7 20}
}
