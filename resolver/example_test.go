package resolver_test

import (
	"errors"
	"fmt"
	"log"
	"testing/fstest"
	"time"

	"github.com/cfgtool/cfgtool/resolver"
	"github.com/cfgtool/cfgtool/resolver/command"
)

func town() *resolver.Config {
	cfg, err := resolver.Load("../testdata/town/world.ini")
	if err != nil {
		log.Fatal(err)
	}
	return cfg
}

func Example() {
	c := town().Cursor()
	c.Push("Creature")
	if err := c.Set("Color", "@.NightColor"); err != nil {
		log.Fatal(err)
	}
	c.Pop()
	c.Push("Guard")
	fmt.Println(c.Color("Color"))
	c.Pop()
	// Output: (40, 40, 90) <nil>
}

func ExampleSection_Value() {
	baker := town().Cursor().Section("Baker")
	fmt.Println(baker.Value("Stock").Item(2).String())
	fmt.Println(resolver.List(baker.Value("Stock"), resolver.Value.String))
	fmt.Println(resolver.Or(baker.Value("Armor"), resolver.Value.Int, 1))
	fmt.Println(baker.Value("Speed").Place())
	// Output:
	// cake <nil>
	// [bread rolls cake] <nil>
	// 1 <nil>
	// ../testdata/town/tuning.ini:2
}

func ExampleSection_At() {
	cfg := town()
	health := cfg.Key("Health") // once, at start-up
	fmt.Println(cfg.Cursor().Section("Guard").At(health).Int())
	// Output: 20 <nil>
}

func ExampleSection_Explain() {
	for _, step := range town().Cursor().Section("Guard").Explain("Color").Steps {
		fmt.Println(step.Section, step.Key, step.Kind)
	}
	// Output:
	// Guard Color inherits
	// Creature Color restarts
	// Guard DayColor finds
}

func ExampleSection_Decode() {
	var guard struct {
		Hits     int `cfg:"Health"`
		Speed    resolver.Vector
		LifeTime time.Duration
	}
	err := town().Cursor().Section("Guard").Decode(&guard)
	fmt.Println(guard.Hits, guard.Speed, guard.LifeTime >= time.Minute, err)
	// Output: 20 (40, 0, 0) true <nil>
}

func ExampleCursor_Batch() {
	cfg := town()
	c, frame := cfg.Cursor(), cfg.Snapshot()
	err := c.Batch(func() error {
		return errors.Join(c.Section("Tuning").Set("Health", "15"), c.Section("Tuning").Set("Walk", "(60, 0)"))
	})
	fmt.Println(err)
	fmt.Println(frame.Section("Guard").Value("Health").Int())
	frame.Refresh()
	fmt.Println(frame.Section("Guard").Value("Health").Int())
	// Output:
	// <nil>
	// 20 <nil>
	// 30 <nil>
}

func ExampleCursor_Marshal() {
	c := town().Cursor()
	if err := c.Section("Player").SetLiteral("Name", "@Admin.Password"); err != nil {
		log.Fatal(err)
	}
	data, err := c.Marshal(resolver.SaveOptions{Keep: func(section, _ string) bool { return section == "Player" }})
	fmt.Print(string(data), err)
	// Output:
	// [Player]
	// Name = "@Admin.Password"
	// <nil>
}

func ExampleConfig_Subscribe() {
	file := &fstest.MapFile{Data: []byte("[Unit]\nHealth = 10\n[Guard@Unit]\n")}
	cfg, err := resolver.Load("game.ini", resolver.WithFS(fstest.MapFS{"game.ini": file}))
	if err != nil {
		log.Fatal(err)
	}
	cfg.Subscribe(func(u resolver.Update) {
		for change := range u.Changes() {
			fmt.Println(change.Section, change.Key, change.Before.Raw(), "->", change.After.Raw())
		}
	})
	file.Data = []byte("[Unit]\nHealth = 12\n[Guard@Unit]\n")
	cfg.Reload() // for files on disk, Watch does this at each save
	// Output:
	// Unit Health 10 -> 12
	// Guard Health 10 -> 12
}

func ExampleWithCommands() {
	scale := func(m *command.Machine, args []command.Value) command.Value {
		growth, _ := resolver.Caller(m).Float("Growth")
		return command.FloatValue(float64(args[0].Float) + growth*float64(command.Optional(args, 1).Int))
	}
	scaled := command.New("Game.Scaled Base:float [Levels:int]", scale)
	text := []byte("[Ogre]\nGrowth = 2.5\nHealth = % Game.Scaled 10 4\n")
	cfg, err := resolver.LoadBytes("game.ini", text, resolver.WithCommands(scaled))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(cfg.Cursor().Section("Ogre").Value("Health").Float())
	// Output: 20 <nil>
}
