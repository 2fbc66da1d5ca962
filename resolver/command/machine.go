package command

import (
	"fmt"
	"slices"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/internal/typo"
	"github.com/cfgtool/cfgtool/resolver/value"
)

// The limits of one line, with all that it calls.
const (
	MaxSteps  = 1_000_000 // commands run
	MaxDepth  = 200       // lines running inside each other
	MaxText   = 65_536    // bytes in one command's arguments, as in orx
	MaxOutput = 64 << 20  // bytes in all commands' arguments
	MaxStack  = 65_536    // values pushed and not popped
)

// KeptStack is how many of the values that earlier lines left on the stack a line can pop.
// A stray > in a value that is read in each frame would otherwise fill it.
const KeptStack = 1024

// orxShortText is the most that orx keeps of a pushed text and of the command of a Repeat.
const orxShortText = 255

// VariableSection is where a variable lives that names no section.
const VariableSection = "orx:command:push"

// A Host is the config that commands run in.
type Host interface {
	// Commands returns the commands that a line can call.
	Commands() *Set
	// EditAlias lets edit change one alias among them, and reports whether it did.
	EditAlias(name string, edit func(*Set) bool) bool
	// Section returns the name of the current section.
	Section() string
	// Variable reads a key.
	Variable(section, key string) string
	// SetVariable writes a key.
	SetVariable(section, key, text string)
}

// A Machine runs lines. It is not safe for concurrent use.
type Machine struct {
	Host   Host
	Random *value.Random
	// Stack outlives a line, so that what one pushes, a later one can pop.
	Stack []Value
	// Steps counts the commands run so far.
	Steps int
	// Lines keeps the lines that have been parsed. The zero value keeps none.
	Lines LineCache

	depth int
	line  lineState

	// The text and the arguments of the commands that are running. Those of an inner command lie after the outer's.
	text []byte
	args []Value
	// components holds the X, Y and Z of the operands of a formula, which would otherwise be allocated.
	components [3]components
}

// lineState is what a machine knows of the outermost line that is running.
type lineState struct {
	firstStep  int // the value of Steps at its start
	output     int // the bytes of all arguments so far
	stackFloor int // the height of the stack at its start
	usedStack  bool
	err        error
	severity   severity
}

// A Result is the outcome of a line.
type Result struct {
	// Value is the result of the last command that ran.
	Value
	// Ran reports whether any did. orx goes on after a command that fails.
	Ran bool
	// UsedStack reports whether the line depended on what earlier ones left on the stack, or left something there.
	UsedStack bool
	// Err is the worst thing that went wrong, here or in the line that is running this one.
	Err error
}

// Computed reports whether the value is what the running game would get.
func (r Result) Computed() bool { return r.Ran && severityOf(r.Err) <= wrongArguments }

// Run runs a line. A command may call it to run another.
func (m *Machine) Run(line string) Result { return m.run(line, "") }

// run is Run with the text that stands for ^, the object on whose behalf the line runs.
func (m *Machine) run(line, object string) (r Result) {
	if m.depth == 0 {
		m.Stack = m.Stack[max(0, len(m.Stack)-KeptStack):]
		m.line = lineState{firstStep: m.Steps, stackFloor: len(m.Stack)}
		m.text = m.text[:0]
		m.args = m.args[:0]
	}
	m.depth++
	defer func() { m.depth-- }()
	if m.checkLimit(m.depth, MaxDepth, "commands inside each other") {
		for call := m.Lines.first(line); call != nil && !m.Stopped() && m.countStep(); {
			parsed := call.parse(m.Host.Commands())
			m.runCall(parsed, object, &r)
			call = parsed.next
		}
	}
	r.Err = m.line.err
	r.UsedStack = m.line.usedStack || len(m.Stack) != m.line.stackFloor
	return r
}

// countStep counts one command, and reports whether the line may go on.
func (m *Machine) countStep() bool {
	m.Steps++
	return m.checkLimit(m.Steps-m.line.firstStep, MaxSteps, "steps")
}

func (m *Machine) runCall(c *parsedCall, object string, r *Result) {
	var section, key string
	if c.variable != "" {
		section, key = m.variableName(c.variable, object)
	}
	if c.command == nil {
		m.Fail(fmt.Errorf("%w %s%s", ErrUnknown, ast.Quote(c.name), typo.Clause(c.name)))
	} else {
		m.invoke(c.command, m.expand(c.parts, object), r)
	}
	if m.Stopped() {
		return
	}
	if !r.Ran {
		r.Value = TextValue("ERROR") // as in orx
	}
	if c.variable != "" {
		m.Host.SetVariable(section, key, r.variableText())
	}
	if c.pushes > 0 {
		m.push(r.Value, c.pushes)
	}
}

// invoke runs a command on the text of its arguments.
func (m *Machine) invoke(c *Command, text string, r *Result) {
	m.line.output += len(text)
	if !m.checkLimit(len(text), MaxText, "bytes of arguments") {
		return
	}
	if !m.checkLimit(m.line.output, MaxOutput, "bytes of text") {
		return
	}
	outer := len(m.args)
	args, err := c.appendArguments(m.args, text)
	if err != nil {
		m.Fail(err)
		return
	}
	m.args = args
	r.Value = c.Run(m, slices.Clip(args[outer:]))
	r.Ran = true
	m.args = m.args[:outer]
}

func (m *Machine) push(v Value, times int) {
	m.CheckLength(v.Text, orxShortText, "a pushed text")
	for i := 0; i < times && m.checkLimit(len(m.Stack)+1, MaxStack, "values on the stack"); i++ {
		m.Stack = append(m.Stack, v)
	}
	if len(m.Stack) > MaxStack-KeptStack { // whether it fits depends on what earlier lines left
		m.line.usedStack = true
	}
}

// Running reports whether a line is running.
func (m *Machine) Running() bool { return m.depth > 0 }
