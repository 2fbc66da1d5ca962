package schema

import (
	"slices"

	"github.com/cfgtool/cfgtool/resolver/command"
)

// A Command is one of the engine's commands.
type Command struct {
	Name, About string
	Params      []Param
	// Returns is the type of its result, or "" if the schema does not say.
	Returns string
	// Dotted, if it is not 0, means that a call with at most this many arguments has Section.Key as its first.
	Dotted int
	// Removed means that only older versions have the command. Successor, if it is set, replaces it.
	Removed   bool
	Successor string
}

// A Param is one argument of a command.
type Param struct {
	command.Param
	// Refined is the schema's type, which is narrower than the command's: a text may name a section, say.
	Refined Type
	// Effect is what the command does to the section or the key that the argument names.
	Effect Effect
	// NamesKey means that the argument names a key. OfSection is then the index of the one that names its section.
	NamesKey  bool
	OfSection int
}

// An Effect is what a command does to config.
type Effect string

// The effects.
const (
	Reads     Effect = "reads"     // reads a key that should exist
	Tests     Effect = "tests"     // reads a section or a key that need not exist
	Writes    Effect = "writes"    // sets a key, which also creates its section
	Makes     Effect = "makes"     // creates a section
	Reparents Effect = "reparents" // sets the parent of a section, which also creates it
)

// Changes reports whether the effect changes config.
func (e Effect) Changes() bool { return e == Writes || e == Makes || e == Reparents }

// Usage returns how the command is called.
func (c *Command) Usage() string {
	plain := command.Command{Name: c.Name}
	for _, p := range c.Params {
		plain.Params = append(plain.Params, p.Param)
	}
	return plain.Usage()
}

// Command returns the command of that name in any letter case, or nil.
func (s *Schema) Command(name string) *Command { return s.commands[command.Lower(name)] }

// An alias is a name for a command and its first arguments.
type alias struct{ name, line string }

// Alias returns the command and the first arguments that name stands for, or "".
func (s *Schema) Alias(name string) string { return s.aliases[command.Lower(name)].line }

// CommandNames returns the names of the aliases, and of the commands that are not removed, sorted.
func (s *Schema) CommandNames() (names []string) {
	for _, c := range s.commands {
		if !c.Removed {
			names = append(names, c.Name)
		}
	}
	for _, alias := range s.aliases {
		names = append(names, alias.name)
	}
	slices.Sort(names)
	return names
}
