package schema

import "github.com/cfgtool/cfgtool/ast"

// A Check relates the keys of a section of some kind. A schema has it as a statement under [Checks:Kind].
type Check struct {
	Verb Verb
	// Keys are what it is about. Only the first may have an Item.
	Keys []Path
	// Type is what Expect wants.
	Type Type
	// When must all hold for it to apply.
	When []Condition
	// Text ends the message: it says why, or what follows.
	Text string
	// Severity is 0 for that of the rule.
	Severity ast.Severity
	Kind     *Kind
	Reader   Reader
}

// A Verb is what a check asks of its keys.
type Verb string

// The verbs.
const (
	Require  Verb = "require"  // the section has one of them
	Ignore   Verb = "ignore"   // the reader ignores each of them
	Forbid   Verb = "forbid"   // it is a mistake to have the key
	Expect   Verb = "expect"   // each of them, if it is there, is of a type
	Order    Verb = "order"    // the first is no larger than the second
	Parallel Verb = "parallel" // the first has no more items than the second
)

// A Path is a key of a section, or of the sections that its keys name: Body/PartList/Solid.
type Path struct {
	Through []string
	Key     string
	// Item counts from 1, and is 0 for the whole value.
	Item int
}

// A Condition is one test after the word "when". A path through a list holds if it does for any item.
type Condition struct {
	Path
	Test Test
	// Negated turns the outcome round.
	Negated bool
	// Type is what Is compares with, and Call the function or the command that Calls looks for.
	Type Type
	Call string
}

// A Test is what a condition asks.
type Test uint8

// The tests.
const (
	IsSet  Test = iota // the key has a value that is not empty
	IsTrue             // it reads as true
	IsOff              // it is set, and reads as false
	Is                 // it is of a type
	Calls              // the game's code calls a function, or its config a command
)

// A Function is one that the game's code calls with names.
type Function struct {
	Name string
	// Params has the type of each argument, or an empty one where that is no name.
	Params []Type
}

// Function returns the function of that name, or nil. See [FunctionKey].
func (s *Schema) Function(name string) *Function { return s.functions[FunctionKey(name)] }

// FunctionKey returns a function's name in lower case, without underscores and without a leading orx.
// So orxObject_AddFX is the same as the objectAddFX or object_add_fx of a binding.
func FunctionKey(name string) string {
	key := make([]byte, 0, len(name))
	for i := range len(name) {
		if name[i] != '_' {
			key = append(key, name[i]|0x20)
		}
	}
	if len(key) > 3 && string(key[:3]) == "orx" {
		key = key[3:]
	}
	return string(key)
}

// Formats returns the formats of file that the engine decodes in a resource group, or nil if the schema does not say.
func (s *Schema) Formats(group string) []string { return s.formats[group] }
