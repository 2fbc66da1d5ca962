package main

import (
	"errors"
	"fmt"
	"image"
	"io"

	"github.com/cfgtool/cfgtool/objects"
	"github.com/cfgtool/cfgtool/resolver"
)

// The components. All of the game's state is in them, so undo and saves need no code of their own.
type (
	cell   struct{ X, Y int }
	look   struct{ Glyph string }
	health struct{ HP, Max int }
	attack struct{ Damage objects.Range[int] }
	light  struct{ Fuel int }
	cure   struct{ HP int }
	exit   struct{ To objects.SectionName }
	hunter struct {
		Prey                 objects.Item
		DaySight, NightSight int
	}
	terrain struct {
		Rows  []string `cfg:",required"`
		Start cell
	}
	clock struct {
		DayLength  int                 `cfg:",required"`
		FirstLevel objects.SectionName `cfg:",required"`
		turn       int
	}
)

type game struct {
	*objects.World
	out      io.Writer
	saveFile string

	cells    *objects.Component[cell]
	looks    *objects.Component[look]
	healths  *objects.Component[health]
	attacks  *objects.Component[attack]
	lights   *objects.Component[light]
	cures    *objects.Component[cure]
	exits    *objects.Component[exit]
	hunters  *objects.Component[hunter]
	terrains *objects.Component[terrain]
	clocks   *objects.Component[clock]
}

func register[T any](g *game, into **objects.Component[T], name string, factory objects.Factory[T]) (err error) {
	*into, err = objects.Register(g.World, name, factory)
	return err
}

func newGame(cursor *resolver.Cursor, saveFile string, out io.Writer) (*game, error) {
	g := &game{World: objects.NewWorld(cursor, objects.WithUndo(100)), out: out, saveFile: saveFile}
	err := errors.Join(
		register(g, &g.cells, "Cell", objects.Factory[cell]{}),
		register(g, &g.looks, "Look", objects.Factory[look]{}),
		register(g, &g.healths, "Health", objects.Factory[health]{}),
		register(g, &g.attacks, "Attack", objects.Factory[attack]{}),
		register(g, &g.lights, "Light", objects.Factory[light]{}),
		register(g, &g.cures, "Cure", objects.Factory[cure]{OwnKeys: true}),
		register(g, &g.exits, "Exit", objects.Factory[exit]{}),
		register(g, &g.hunters, "Hunter", objects.Factory[hunter]{}),
		register(g, &g.terrains, "Terrain", objects.Factory[terrain]{}),
		register(g, &g.clocks, "Clock", objects.Factory[clock]{}),
		g.RegisterBehavior("Tick", objects.Behavior{Update: g.tick}),
		g.RegisterBehavior("Hunt", objects.Behavior{Update: g.hunt}),
		g.RegisterBehavior("Burn", objects.Behavior{Update: g.burn}),
	)
	if err == nil {
		err = g.Check(cursor)
	}
	if err != nil {
		return nil, err
	}
	return g, g.start()
}

func (g *game) start() error {
	if _, err := g.Root().Spawn("Game"); err != nil {
		return err
	}
	if err := g.enter(g.clock().FirstLevel); err != nil {
		return err
	}
	return g.ClearHistory()
}

func (g *game) say(format string, args ...any) { fmt.Fprintf(g.out, format+"\n", args...) }

// A path is fixed for life, so these find the same items after a move, an undo or a restore.
func (g *game) top() objects.Item  { return g.at("Game") }
func (g *game) hero() objects.Item { return g.at("Game/Hero") }

func (g *game) at(path string) objects.Item {
	it, _ := g.Root().Locate(path)
	return it
}

func (g *game) level() objects.Item { return g.hero().Owner() }

func (g *game) clock() clock {
	now, _ := g.clocks.Get(g.top())
	return now
}

// isNight reports whether an odd number of days and nights, which are equally long, has passed.
func (g *game) isNight() bool {
	now := g.clock()
	phases := now.turn / max(now.DayLength, 1)
	return phases%2 == 1
}

func (g *game) place(it objects.Item) image.Point {
	at, _ := g.cells.Get(it)
	return image.Point(at)
}

func (g *game) health(it objects.Item) health {
	h, _ := g.healths.Get(it)
	return h
}

// thingsAt returns what is on a cell of the level, besides the hero.
func (g *game) thingsAt(at image.Point) (things []objects.Item) {
	for it := range g.Query(g.cells).Within(g.level()).Items() {
		if g.place(it) == at && it != g.hero() {
			things = append(things, it)
		}
	}
	return things
}

func (g *game) isFloor(at image.Point) bool {
	ground, _ := g.terrains.Get(g.level())
	if at.Y < 0 || at.Y >= len(ground.Rows) {
		return false
	}
	row := ground.Rows[at.Y]
	return at.X >= 0 && at.X < len(row) && row[at.X] == '.'
}

// distance counts the steps between two cells.
func distance(a, b image.Point) int {
	d := a.Sub(b)
	return max(d.X, -d.X) + max(d.Y, -d.Y)
}
