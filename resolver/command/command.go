// Package command runs orx's % command language.
//
// A line holds commands separated by commas. A > before a command pushes its
// result, and a < in the arguments pops one; >Name stores a result in a
// variable, and &Name reads it. The package has the logic, math, vector and
// string commands. It knows nothing of config: a [Host] supplies variables,
// aliases and further commands.
package command

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/cfgtool/cfgtool/internal/usage"
	"github.com/cfgtool/cfgtool/resolver/value"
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

// Type is the type of a parameter or a result.
type Type uint8

// The types.
const (
	Text   Type = iota
	Number      // text that should hold a number or a vector
	Float
	Int // 32 bits
	ID  // 64 bits without a sign
	Bool
	Vector
)

var typeNames = [...]string{"text", "number", "float", "int", "id", "bool", "vector"}

func (t Type) String() string { return typeNames[t] }

// A Value is an argument or a result. Its Type says which other field holds it.
type Value struct {
	Type   Type
	Bool   bool
	Float  float32
	Int    int64 // also an ID
	Text   string
	Vector [3]float32
}

// TextValue returns text as a Value.
func TextValue(text string) Value { return Value{Text: text} }

// BoolValue returns b as a Value.
func BoolValue(b bool) Value { return Value{Type: Bool, Bool: b} }

// IntValue returns n as a Value.
func IntValue(n int) Value { return Value{Type: Int, Int: int64(n)} }

// FloatValue returns f as a Value.
func FloatValue(f float64) Value { return Value{Type: Float, Float: float32(f)} }

// VectorValue returns v as a Value.
func VectorValue(v value.Vector) Value {
	return Value{Type: Vector, Vector: [3]float32{float32(v.X), float32(v.Y), float32(v.Z)}}
}

// String writes the value as orx prints it.
func (v Value) String() string {
	switch v.Type {
	case Float:
		return value.FormatFloat(float64(v.Float))
	case Int:
		return strconv.FormatInt(v.Int, 10)
	case ID:
		return fmt.Sprintf("0x%016X", uint64(v.Int))
	case Bool:
		return strconv.FormatBool(v.Bool)
	case Vector:
		return widen(v.Vector).String()
	}
	return v.Text
}

func widen(v [3]float32) value.Vector {
	return value.Vector{X: float64(v[0]), Y: float64(v[1]), Z: float64(v[2])}
}

// stored writes the value as orx keeps it in a variable, which differs for two types.
func (v Value) stored() string {
	switch {
	case v.Type == ID:
		return strconv.FormatUint(uint64(v.Int), 10)
	case v.Type == Float && v.Float-v.Float == 0: // finite
		text := strconv.FormatFloat(float64(v.Float), 'f', 6, 64)
		return text[:min(len(text), 15)]
	}
	return v.String()
}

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

// Lower lowers ASCII letters only, as orx does.
func Lower(name string) string { return mapASCII(name, 'A', 'a') }

func mapASCII(text string, from, to byte) string {
	var changed []byte
	for i := range len(text) {
		if text[i]-from < 26 {
			if changed == nil {
				changed = []byte(text)
			}
			changed[i] += to - from
		}
	}
	if changed == nil {
		return text
	}
	return string(changed)
}
