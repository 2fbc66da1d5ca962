package main

import (
	"errors"
	"image"
	"slices"
	"time"

	"github.com/cfgtool/cfgtool/objects"
)

var directions = map[rune]image.Point{'w': {0, -1}, 'a': {-1, 0}, 's': {0, 1}, 'd': {1, 0}}

// enter takes the hero to a new level. All that he carries comes along, wherever it was made.
func (g *game) enter(section objects.SectionName) error {
	old := g.level()
	level, err := g.top().Spawn(string(section))
	if err != nil {
		return err
	}
	ground, _ := g.terrains.Get(level)
	err = errors.Join(g.hero().AttachTo(level), g.cells.Set(g.hero(), ground.Start))
	if err == nil && old != g.top() {
		return old.Delete()
	}
	return err
}

// walk moves the hero, or attacks what is in the way.
func (g *game) walk(direction image.Point) error {
	to := g.place(g.hero()).Add(direction)
	if !g.isFloor(to) {
		return errors.New("a wall is in the way")
	}
	for _, it := range g.thingsAt(to) {
		if g.healths.Has(it) {
			return g.fight(it)
		}
		if stairs, isExit := g.exits.Get(it); isExit {
			g.say("You go down to the %s.", stairs.To)
			return g.enter(stairs.To)
		}
	}
	return g.cells.Set(g.hero(), cell(to))
}

// strike lets a creature attack with the best of its fists and the weapons that it carries.
func (g *game) strike(attacker, victim objects.Item) {
	var best objects.Range[int]
	for rows := range g.Query(g.attacks).Within(attacker).Rows() {
		for _, a := range g.attacks.Read(rows) {
			if a.Damage.High > best.High {
				best = a.Damage
			}
		}
	}
	damage := best.Draw(g.World)
	g.healths.Ptr(victim).HP -= damage
	g.say("%s hits %s for %d.", attacker.Section(), victim.Section(), damage)
}

func (g *game) fight(monster objects.Item) error {
	g.strike(g.hero(), monster)
	if g.health(monster).HP > 0 {
		return nil
	}
	g.say("%s dies.", monster.Section())
	for _, loot := range monster.Contents() {
		if err := g.putDown(loot, g.place(monster)); err != nil {
			return err
		}
	}
	return monster.Delete()
}

func (g *game) putDown(it objects.Item, at image.Point) error {
	return errors.Join(it.AttachTo(g.level()), it.TakeOut(), g.cells.AddValue(it, cell(at)))
}

func (g *game) pickUp() error {
	things := g.thingsAt(g.place(g.hero()))
	if len(things) == 0 {
		return errors.New("there is nothing here")
	}
	if err := g.cells.Remove(things[0]); err != nil {
		return err
	}
	_, err := things[0].MoveTo(g.hero())
	return err
}

func (g *game) drop(section string) error {
	carried := g.hero().Contents()
	i := slices.IndexFunc(carried, func(it objects.Item) bool { return it.Is(section) })
	if i < 0 {
		return errors.New("you carry no such thing")
	}
	return g.putDown(carried[i], g.place(g.hero()))
}

func (g *game) drink() error {
	for liquid := range g.Query(g.cures).Within(g.hero()).Items() {
		healed := g.health(g.hero())
		healed.HP = min(healed.HP+g.cures.Ptr(liquid).HP, healed.Max)
		// Unlike Ptr, Set tells Refresh of the write even if HP is back at the value from the config.
		return errors.Join(g.healths.Set(g.hero(), healed), liquid.Remove(1))
	}
	return errors.New("you have nothing to drink")
}

// The behaviours run once in each turn.

func (g *game) tick(top objects.Item, _ time.Duration) { g.clocks.Ptr(top).turn++ }

func (g *game) burn(torch objects.Item, _ time.Duration) {
	flame := g.lights.Ptr(torch)
	isCarried := torch.Holder().Alive()
	if isCarried && g.isNight() && flame.Fuel > 0 {
		flame.Fuel--
	}
}

func (g *game) hunt(monster objects.Item, _ time.Duration) {
	h, _ := g.hunters.Get(monster)
	sight := h.DaySight
	from := g.place(monster)
	to := g.place(h.Prey)
	if g.isNight() {
		sight = h.NightSight
	}
	switch gap := distance(from, to); {
	case gap > sight: // It does not see its prey, and stays.
	case gap == 1:
		g.strike(monster, h.Prey)
	default:
		for _, key := range "wasd" {
			next := from.Add(directions[key])
			if g.isFloor(next) && distance(next, to) < gap {
				*g.cells.Ptr(monster) = cell(next)
				return
			}
		}
	}
}
