package resolver

import (
	"slices"

	"github.com/cfgtool/cfgtool/resolver/command"
	"github.com/cfgtool/cfgtool/resolver/value"
)

// Draws is what reads change in a cursor itself: how far its random source has got, and its stack of command results.
type Draws struct {
	random  value.Random
	stack   []command.Value
	started bool // whether a command had run, and so made the stack
}

// Draws saves the cursor's draws, for [Cursor.Rewind].
func (c *Cursor) Draws() Draws {
	if c.machine == nil {
		return Draws{random: c.random}
	}
	return Draws{c.random, slices.Clone(c.machine.Stack), true}
}

// Rewind takes the cursor back to saved draws, so that the same reads give the same values again.
// It takes back no write: [Cursor.Batch] does that.
func (c *Cursor) Rewind(to Draws) {
	if c.random = to.random; to.started {
		c.commands().Stack = slices.Clone(to.stack)
	} else {
		c.machine = nil
	}
}

// Steady calls reads, and reports whether it drew nothing and ran no % value through this cursor.
// If so, it would read the same again for as long as [Cursor.Version] stays the same.
func (c *Cursor) Steady(reads func()) bool {
	random := c.random
	c.running = slices.Clip(c.running) // a % value appends to it, which leaves spare room behind
	reads()
	return c.random == random && cap(c.running) == len(c.running)
}
