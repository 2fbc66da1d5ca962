package schema

import "github.com/cfgtool/cfgtool/ast"

// A Check relates the keys of a section of some kind. A schema has it as a statement under [Checks:Kind].
type Check struct {
	Verb Verb
	// Keys are the keys that the check is about. Only the first may have an Item.
	Keys []Path
	// Type is the type that Expect asks for.
	Type Type
	// When has the conditions that must all hold for the check to apply.
	When []Condition
	// Text ends the message: it says why, or what follows.
	Text string
	// Severity replaces that of the rule, unless it is 0.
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
	// Through are the keys to follow first, each of which names sections.
	Through []string
	Key     string
	// Item counts from 1, and is 0 for the whole value.
	Item int
}

// A Condition is one test after the word "when". A path through a list holds if it does for any item.
type Condition struct {
	Path
	Test Test
	// Negated inverts the test.
	Negated bool
	// Type is the type that Is tests for.
	Type Type
	// Call is the function or the command that Calls looks for.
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
