// Package script parses and types command lines without running them.
//
// [Commands.Parse] turns a line into its calls. It resolves aliases, pairs each argument with its parameter in
// the schema, and goes into the arguments that are command lines themselves. Each name and argument is a [Text],
// which knows its exact place, also inside doubled quotes.
package script

import (
	"iter"
	"strings"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/lint/schema"
	"github.com/cfgtool/cfgtool/resolver/command"
)

// A Context is where a line stands, which decides what the engine does with one that is no command.
type Context uint8

// The contexts.
const (
	InKey     Context = iota // a key such as OnCreate, or an argument that another command runs
	InEvent                  // a track or a trigger, which also sends its text to the game
	InValue                  // after a % in a value
	OnOwnLine                // after a % at the start of a line, or as the condition of an include
	InOwnKey                 // a key of the game's own, which may hold a command or any other text
)

// A Call is one command of a line.
type Call struct {
	// Line is the whole line, with the other calls.
	Line Text
	Name Text
	// Variable is the name after a >, in which the result is stored. Pushes counts the other > marks.
	Variable Text
	Pushes   int
	// Command is what the name stands for, or nil if nothing is known of it.
	Command *schema.Command
	// Args starts with the arguments that aliases supply. Supplied counts those.
	Args     []Argument
	Supplied int
	Context  Context
	// First means that it starts its line. Depth counts the commands that it is an argument of.
	First bool
	Depth int
}

// An Argument is one word of a call. Its Text is without quotes.
type Argument struct {
	Text
	// Written is the word with its quotes.
	Written Text
	// Param is nil if the command takes no such argument, or is unknown.
	Param *schema.Param
	span  ast.Span // in the line
	// Calls are those of an argument that the command runs.
	Calls []*Call
}

// IsComputed reports whether a text has a part that is known only when its command runs.
func IsComputed(text string) bool { return strings.ContainsAny(text, "<&^") }

// Written returns the arguments that the line itself has.
func (c *Call) Written() []Argument { return c.Args[c.Supplied:] }

// WrittenFrom returns the text of the arguments from one on, which the line itself must have.
func (c *Call) WrittenFrom(index int) Text {
	return c.Line.Slice(ast.Span{Start: c.Args[index].span.Start, End: c.Args[len(c.Args)-1].span.End})
}

// End returns the offset in the source at which the call ends.
func (c *Call) End() int {
	if written := c.Written(); len(written) > 0 {
		return written[len(written)-1].Written.Place.End
	}
	return c.Name.Place.End
}

// StartsLine reports whether the name is the very first thing in a line that no other command runs.
func (c *Call) StartsLine() bool {
	return c.First && c.Depth == 0 && strings.HasPrefix(c.Line.Value, c.Name.Value)
}

// IsText reports whether the line is likelier to be text for the game than a call.
func (c *Call) IsText() bool {
	return c.Command == nil && c.Context != InKey && c.First && !strings.Contains(c.Name.Value, ".")
}

// maxDepth bounds how far lines inside lines are followed. Each level doubles the quotes, so none is written that deep.
const maxDepth = 6

// Parse returns the calls of a line. If the first is [Call.IsText], its commas mean nothing, and it is the only one.
func (t *Commands) Parse(line Text, context Context) []*Call { return t.parse(line, context, 0, false) }

// parse also takes whether an alias has supplied the line.
func (t *Commands) parse(line Text, context Context, depth int, inAlias bool) (calls []*Call) {
	for written := range command.Calls(line.Value) {
		call := &Call{
			Line:     line,
			Name:     line.Slice(written.Name),
			Variable: line.Slice(written.Variable),
			Pushes:   written.Pushes,
			Context:  context,
			First:    len(calls) == 0,
			Depth:    depth,
		}
		var supplied []string
		call.Command, supplied = t.Find(call.Name.Value)
		for _, value := range supplied {
			text := Text{Value: value, Place: call.Name.Place}
			call.Args = append(call.Args, Argument{Text: text, Written: text})
		}
		call.Supplied = len(supplied)
		for arg := range written.Arguments(line.Value) {
			quoted := line.Slice(arg.Span)
			call.Args = append(call.Args, Argument{Text: quoted.unquoted(arg.Text), Written: quoted, span: arg.Span})
		}
		t.typeArguments(call, inAlias)
		calls = append(calls, call)
		if call.IsText() {
			break
		}
	}
	return calls
}

func (t *Commands) typeArguments(call *Call, inAlias bool) {
	if call.Command == nil {
		return
	}
	params := call.Command.Params
	// In a game for an older engine, a removed command names what its successor would.
	if successor := t.schema.Command(call.Command.Successor); successor != nil {
		params = successor.Params
	}
	for i := range min(len(call.Args), len(params)) {
		arg := &call.Args[i]
		arg.Param = &params[i]
		// An alias may supply a line that calls the alias, so the lines of only one are followed.
		isSupplied := i < call.Supplied
		if arg.Param.Refined.Has(schema.Line) && call.Depth < maxDepth && !(inAlias && isSupplied) {
			arg.Calls = t.parse(arg.Text, InKey, call.Depth+1, inAlias || isSupplied)
		}
	}
}

// All yields each call, and after it the calls that its arguments hold.
func All(calls []*Call) iter.Seq[*Call] {
	return func(yield func(*Call) bool) { walk(calls, yield) }
}

func walk(calls []*Call, yield func(*Call) bool) bool {
	for _, call := range calls {
		if !yield(call) {
			return false
		}
		for i := range call.Args {
			if !walk(call.Args[i].Calls, yield) {
				return false
			}
		}
	}
	return true
}
