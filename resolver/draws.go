package resolver

import (
	"encoding/hex"
	"fmt"
	"slices"
	"strings"

	"github.com/cfgtool/cfgtool/resolver/command"
	"github.com/cfgtool/cfgtool/resolver/value"
)

// Draws is what reads change in a cursor itself: how far its random source has got, and its stack of command results.
type Draws struct {
	random value.Random
	stack  []command.Value
}

// Seed restarts the cursor's random draws. The same seed and the same reads give the same values.
func (c *Cursor) Seed(seed uint64) { c.random.Seed(seed, 1) }

// Random returns the cursor's source of random draws. It is the same for the cursor's whole life.
func (c *Cursor) Random() *value.Random { return &c.random }

// Draws saves the cursor's draws, for [Cursor.Rewind].
func (c *Cursor) Draws() Draws {
	if c.interpreter == nil {
		return Draws{c.random, c.state().Stack}
	}
	return Draws{c.random, slices.Clone(c.interpreter.machine.Stack)}
}

// Rewind takes the cursor back to saved draws, so that the same reads give the same values again.
// It takes back no write: [Cursor.Batch] does that.
func (c *Cursor) Rewind(to Draws) {
	c.random = to.random
	c.ensureInterpreter().machine.Stack = slices.Clone(to.stack)
}

// MarshalText writes the draws on one line, in a form that every later release reads: the state
// of the random source in hexadecimal, and then a space and the command stack, unless that is empty.
func (d Draws) MarshalText() ([]byte, error) {
	state, err := d.random.MarshalBinary()
	if err != nil {
		return nil, err
	}
	return appendStack(hex.AppendEncode(nil, state), d.stack), nil
}

// UnmarshalText reads what [Draws.MarshalText] wrote.
func (d *Draws) UnmarshalText(text []byte) error {
	parsed, err := parseDraws(string(text))
	if err != nil {
		return fmt.Errorf("cannot read the saved draws: %w", err)
	}
	*d = parsed
	return nil
}

func parseDraws(text string) (d Draws, err error) {
	randomText, stackText, _ := strings.Cut(text, " ")
	state, err := hex.DecodeString(randomText)
	if err != nil {
		return Draws{}, err
	}
	if err := d.random.UnmarshalBinary(state); err != nil {
		return Draws{}, err
	}
	d.stack, err = parseStack(stackText)
	return d, err
}
