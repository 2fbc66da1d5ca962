package project

import (
	"strings"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/lint/project/internal/codescan"
	"github.com/cfgtool/cfgtool/lint/schema"
	"github.com/cfgtool/cfgtool/resolver/command"
)

// Code holds the names that a game's source code mentions outside comments. It is safe for concurrent use.
type Code struct {
	// Files counts the source files.
	Files int
	// Storages are the folders that the code may add to the engine's.
	Storages []string
	// SetsParents is whether it gives sections parents while it runs.
	SetsParents bool

	literals    []Literal
	places      map[string][]ast.Place
	formats     codescan.FormatSet
	fileFormats codescan.FormatSet // of the tails of paths, in lower case
	fileOrder   tailOrder          // of the config files that it names

	// These sets are built when they are first needed, which for most games is never.
	commands    func() map[string]bool // in lower case
	calls       func() map[string]bool // by schema.FunctionKey
	scrollNames func() map[string]bool
}

// A Literal is a string in the game's code.
type Literal struct {
	ast.Place
	// Text is what stands between the quotes, as written.
	Text string
	// Call is the last word of the name of the function that the string is a whole argument of, or "".
	Call string
	// Argument is its position in that call, from 0.
	Argument int
}

// Literals returns the code's strings, in order of file and place. The caller must not change them.
func (c *Code) Literals() []Literal { return c.literals }

// Mentions reports whether the code has name as a string or a class.
func (c *Code) Mentions(name string) bool { return c.places[name] != nil }

// Places returns where the code mentions name.
func (c *Code) Places(name string) []ast.Place { return c.places[name] }

// minStemLength is the length of the shortest string that code is taken to append a number to.
const minStemLength = 3

// Builds reports whether the code mentions name, or may build it: from a format such as "Level%d", or from a string
// such as "Level" and a number.
func (c *Code) Builds(name string) bool {
	stem := strings.TrimRight(name, "0123456789")
	isNumbered := stem != name && len(stem) >= minStemLength && c.Mentions(stem)
	return isNumbered || c.Mentions(name) || c.formats.Matches(name)
}

// Joins reports whether a format such as "%s%s" can produce name from words that are all known.
func (c *Code) Joins(name string, isKnown func(word string) bool) bool {
	return c.formats.Joins(name, isKnown)
}

// HasCommand reports whether the code may register a command, in any letter case.
func (c *Code) HasCommand(name string) bool { return c.commands()[command.Lower(name)] }

// Calls reports whether the code calls a function, by any name that has the same [schema.FunctionKey].
func (c *Code) Calls(function string) bool { return c.calls()[schema.FunctionKey(function)] }

// ScrollReads reports whether the game's own copy of Scroll, which may be old, has the name.
func (c *Code) ScrollReads(name string) bool { return c.scrollNames()[name] }

// loadOrder returns the position, from 1, at which the code first names a file by the longest tail of its path, or 0.
// It also reports whether a format matches that tail or a longer one.
func (c *Code) loadOrder(relative string) (order int, matchesFormat bool) {
	for tail := range tailsOf(relative) {
		matchesFormat = matchesFormat || c.fileFormats.Matches(tail)
		if order := c.fileOrder[tail]; order > 0 {
			return order, matchesFormat
		}
	}
	return 0, matchesFormat
}
