// Package command runs orx's % command language.
//
// A line holds commands separated by commas. A > before a command pushes its result, and a < in the arguments
// pops one; >Name stores a result in a variable, and &Name reads it.
//
// An engine describes its own commands with [New], and gives them to resolver.WithCommands.
// A tool reads a line without running it through [Calls] and [Variables].
//
// A [Machine] runs lines. It parses each command into literal text and parts to fill in, fills those in from the
// stack and the variables, and only then splits the text into typed arguments, as orx does. It finds commands and
// aliases in a [Set]. [Core] has the logic, math, vector and string commands. The package knows nothing of config:
// a [Host] supplies variables, aliases and further commands.
package command

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/cfgtool/cfgtool/internal/usage"
)

// The ways in which a line can go wrong. Each error of this package wraps one.
var (
	// ErrUnknown means that only a running game could have the command.
	ErrUnknown = errors.New("unknown command")
	// ErrUnavailable means that orx has the command, and that it is never run from here.
	ErrUnavailable = errors.New("command not run")
	// ErrArguments means that a command was skipped, or given something other than what was meant.
	ErrArguments = errors.New("wrong arguments")
	// ErrLimit means that the line ran too long or made too much text.
	ErrLimit = errors.New("limit reached")
	// ErrDiffers comes with the result as written, where orx loses data and gets another.
	ErrDiffers = errors.New("orx differs")
)

// A Param describes one argument of a command.
type Param struct {
	Name     string
	Type     Type
	Optional bool
}

// A Command is a function that config can call.
type Command struct {
	Name   string
	Params []Param
	// Run gets one value for each argument that was given, of its parameter's type. It must not keep the slice.
	Run func(m *Machine, args []Value) Value
	// Pure says that an engine's command changes nothing outside the config. Only then is it
	// also run for an explanation or a comparison, which must leave the game as it is.
	Pure bool
}

// New describes a command by its usage, such as "Game.Heal Target:text [Amount:float]".
// It panics if a type is not the name of a [Type].
func New(signature string, run func(m *Machine, args []Value) Value) *Command {
	name := strings.Fields(signature)[0]
	_, rest, _ := strings.Cut(signature, name)
	params, err := usage.Parse(rest)
	if err != nil {
		panic(fmt.Sprintf("command: in the usage of %s, %v", name, err))
	}
	c := &Command{Name: name, Run: run, Params: make([]Param, len(params))}
	for i, p := range params {
		index := slices.Index(typeNames[:], p.Type)
		if index < 0 {
			panic(fmt.Sprintf("command: in the usage of %s, %q is not a type", name, p.Type))
		}
		c.Params[i] = Param{Name: p.Name, Type: Type(index), Optional: p.Optional}
	}
	return c
}

// Usage returns the text from which [New] would make the command.
func (c *Command) Usage() string {
	text := c.Name
	for _, p := range c.Params {
		text += " " + usage.Param{Name: p.Name, Type: p.Type.String(), Optional: p.Optional}.String()
	}
	return text
}

// Optional returns the argument at i, or the zero Value if it was left out.
func Optional(args []Value, i int) Value {
	if i < len(args) {
		return args[i]
	}
	return Value{}
}
