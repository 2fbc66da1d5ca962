package command

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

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
}

// lineState is what a machine knows of the outermost line that is running.
type lineState struct {
	firstStep, output int
	stackFloor        int // the height of the stack at its start
	usedStack         bool
	problem           error
	gravity           gravity
}

// A Result is the outcome of a line.
type Result struct {
	// Value is the result of the last command that ran.
	Value
	// Ran reports whether any did. orx goes on after a command that fails.
	Ran bool
	// UsedStack reports whether the line depended on what earlier ones left on the stack, or left something there.
	UsedStack bool
	// Err is the gravest thing that went wrong, here or in the line that is running this one.
	Err error
}

// Computed reports whether the value is what the running game would get.
func (r Result) Computed() bool { return r.Ran && gravityOf(r.Err) <= wrongArguments }

// A gravity ranks what goes wrong in a line, so that the worst is reported.
type gravity uint8

const (
	fine           gravity = 0
	differs        gravity = 1
	wrongArguments gravity = 2
	unknown        gravity = 3
	unavailable    gravity = 4
	pastLimit      gravity = 5
)

func gravityOf(err error) gravity {
	switch {
	case err == nil:
		return fine
	case errors.Is(err, ErrLimit):
		return pastLimit
	case errors.Is(err, ErrDiffers):
		return differs
	case errors.Is(err, ErrArguments):
		return wrongArguments
	case errors.Is(err, ErrUnknown):
		return unknown
	}
	return unavailable // or a host's own failure
}

// Fail records that the running command went wrong. An error that wraps ErrLimit stops the line.
func (m *Machine) Fail(err error) Value {
	if g := gravityOf(err); g > m.line.gravity {
		m.line.problem, m.line.gravity = err, g
	}
	return Value{}
}

// Running reports whether a line is running.
func (m *Machine) Running() bool { return m.depth > 0 }

// Stopped reports whether the line has reached a limit.
func (m *Machine) Stopped() bool { return m.line.gravity == pastLimit }

func (m *Machine) within(count, limit int, what string) bool {
	if count > limit {
		m.failAtLimit(limit, what)
	}
	return !m.Stopped()
}

func (m *Machine) failAtLimit(limit int, what string) {
	m.Fail(fmt.Errorf("%w: more than %d %s", ErrLimit, limit, what))
}

// Run runs a line. A command may call it to run another.
func (m *Machine) Run(line string) Result { return m.run(line, "") }

// run takes the text that stands for ^, the object on whose behalf the line runs.
func (m *Machine) run(line, object string) (r Result) {
	if m.depth == 0 {
		m.Stack = m.Stack[max(0, len(m.Stack)-KeptStack):]
		m.line = lineState{firstStep: m.Steps, stackFloor: len(m.Stack)}
		m.text, m.args = m.text[:0], m.args[:0]
	}
	m.depth++
	defer func() { m.depth-- }()
	if m.within(m.depth, MaxDepth, "commands inside each other") {
		for call := m.Lines.first(line); call != nil && !m.Stopped() && m.step(); {
			parsed := call.parse(m.Host.Commands())
			m.runCall(parsed, object, &r)
			call = parsed.next
		}
	}
	r.Err = m.line.problem
	r.UsedStack = m.line.usedStack || len(m.Stack) != m.line.stackFloor
	return r
}

func (m *Machine) step() bool {
	m.Steps++
	return m.within(m.Steps-m.line.firstStep, MaxSteps, "steps")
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
		r.Value = TextValue("ERROR")
	}
	if c.variable != "" {
		m.Host.SetVariable(section, key, r.stored())
	}
	if c.pushes > 0 {
		m.push(r.Value, c.pushes)
	}
}

// invoke runs a command on the text of its arguments.
func (m *Machine) invoke(c *Command, text string, r *Result) {
	m.line.output += len(text)
	if !m.within(len(text), MaxText, "bytes of arguments") || !m.within(m.line.output, MaxOutput, "bytes of text") {
		return
	}
	outer := len(m.args)
	args, err := c.appendArguments(m.args, text)
	if err != nil {
		m.Fail(err)
		return
	}
	m.args = args
	r.Value, r.Ran = c.Run(m, slices.Clip(args[outer:])), true
	m.args = m.args[:outer]
}

func (m *Machine) push(v Value, times int) {
	m.CheckLength(v.Text, orxShortText, "a pushed text")
	for i := 0; i < times && m.within(len(m.Stack)+1, MaxStack, "values on the stack"); i++ {
		m.Stack = append(m.Stack, v)
	}
	if len(m.Stack) > MaxStack-KeptStack { // whether it fits depends on what earlier lines left
		m.line.usedStack = true
	}
}

// CheckLength records that orx keeps only the first most bytes of text, if it is longer.
func (m *Machine) CheckLength(text string, most int, what string) {
	if len(text) > most {
		m.Fail(fmt.Errorf("%w: it cuts %s at %d bytes, and this one has %d", ErrDiffers, what, most, len(text)))
	}
}

// pop appends the top of the stack, in quotes if it must stay one argument.
func (m *Machine) pop(out []byte, inQuotes bool) []byte {
	if len(m.Stack) <= m.line.stackFloor {
		m.line.usedStack = true
	}
	if len(m.Stack) == 0 {
		m.Fail(fmt.Errorf("%w: a < finds the stack empty", ErrArguments))
		return append(out, "STACK"...)
	}
	top := m.Stack[len(m.Stack)-1]
	m.Stack = m.Stack[:len(m.Stack)-1]
	return appendArgument(out, top.String(), inQuotes || top.Type != Text)
}

func appendArgument(out []byte, text string, bare bool) []byte {
	if bare || text != "" && strings.IndexByte(text, ' ') < 0 && strings.IndexByte(text, '\t') < 0 {
		return append(out, text...)
	}
	return append(append(append(out, '"'), text...), '"')
}

// variableName splits "Section.Key", ".Key" or "Key", after filling in any <.
func (m *Machine) variableName(written, object string) (section, key string) {
	section, key, dotted := strings.Cut(written, ".")
	switch {
	case !dotted:
		return VariableSection, m.fillName(written)
	case section == "" || section == "@":
		return m.Host.Section(), m.fillName(key)
	case section == "^" && object == "":
		m.Fail(fmt.Errorf("%w: ^ is an object of the running game", ErrUnavailable))
	case section == "^":
		section = object
	}
	return m.fillName(section), m.fillName(key)
}

func (m *Machine) fillName(written string) string {
	if strings.IndexByte(written, '<') < 0 {
		return written
	}
	var out []byte
	for i := 0; i < len(written) && m.within(len(out), MaxText, "bytes in a name"); i++ {
		if written[i] == '<' {
			out = m.pop(out, false)
		} else {
			out = append(out, written[i])
		}
	}
	return string(out)
}

// expand returns the text of a command's arguments, with the stack and the variables filled in.
func (m *Machine) expand(parts []part, object string) string {
	if len(parts) == 1 && parts[0].kind == literalPart {
		return parts[0].text
	}
	start := len(m.text)
	for i := 0; i < len(parts) && len(m.text)-start <= MaxText && !m.Stopped(); i++ {
		switch p := &parts[i]; p.kind {
		case literalPart:
			m.text = append(m.text, p.text...)
		case objectPart:
			m.text = append(m.text, cmp.Or(object, "^")...)
		case popPart:
			m.text = m.pop(m.text, p.inQuotes)
		case variablePart:
			section, key := p.section, p.key
			if section == "" {
				section, key = m.variableName(p.text, object)
			}
			text := m.Host.Variable(section, key) // it may run a line, which uses m.text
			m.text = appendArgument(m.text, text, p.inQuotes)
		}
	}
	text := string(m.text[start:])
	m.text = m.text[:start]
	return text
}
