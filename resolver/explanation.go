package resolver

import (
	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/resolver/internal/entry"
)

// An Explanation is a lookup, step by step.
type Explanation struct {
	Section, Key string
	// Value reads on a throwaway copy of the config, so computing it changes nothing.
	Value Value
	Steps []Step
	// Layers are those of the config, as [Cursor.Layers] returns them.
	Layers []string
}

// A StepKind says how a lookup went on from a section.
type StepKind uint8

// The kinds of step.
const (
	Inherits        StepKind = iota // the key is not set here, so on to the parent
	InheritsDefault                 // likewise, to the default parent
	Refers                          // the key is a reference to a named section
	Restarts                        // the key is @.Key, so back to the section that was asked
	Finds                           // the key has its value here
	Ends                            // the key is not set here, and there is no parent
)

var stepKindNames = [...]string{
	Inherits: "inherits", InheritsDefault: "inherits-default", Refers: "refers",
	Restarts: "restarts", Finds: "finds", Ends: "ends",
}

func (k StepKind) String() string { return stepKindNames[k] }

// A Step is one section in which a lookup looked for a key.
type Step struct {
	Kind         StepKind
	Section, Key string
	Declared     bool   // whether anything declares Section
	Next         string // the section in which the lookup goes on
	// Place is the assignment, or else the line that names the parent.
	Place ast.Place
	// Shortened means that the reference is @S.Key, and was read as @S, as orx does when a lookup comes back to it.
	Shortened bool

	// Parts make up the value: an assignment, then each += after it.
	Parts []Assignment
	// Overridden are the section's earlier assignments to the key, latest first.
	Overridden []Assignment
	// Hidden are the assignments to the key in the section's ancestors, nearest first.
	Hidden []Assignment
	// ClearedBy is the ![Section] that removed the last of Overridden, if one did.
	ClearedBy ast.Place
}

// An Assignment is one time that a key was given a value.
type Assignment struct {
	Section, Key string
	Items        []string // as written; for a +=, those that it added
	Appends      bool
	Quoted       bool
	Author       Author
	Place        ast.Place
	// IncludedBy is the includes that led to its file, nearest first.
	IncludedBy []ast.Place
	// Layer is the name by which its layer was loaded, as [Cursor.Unload] takes it.
	// It is "" for what is built in, and for a write that was made after loading.
	Layer string
}

// An Author is what made an assignment. Its String is "file", "command", "program" or "built-in".
type Author = entry.Author

// The authors.
const (
	ByFile    = entry.ByFile    // a line Key = Value
	ByCommand = entry.ByCommand // a % command
	ByProgram = entry.ByProgram // a write through a Cursor
	BuiltIn   = entry.BuiltIn   // orx itself, in [System] and [Color]
)
