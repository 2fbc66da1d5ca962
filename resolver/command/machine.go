package command

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/cfgtool/cfgtool/ast"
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

	depth, firstStep, output int
	problem                  error
}

// A Result is the outcome of a line.
type Result struct {
	// Value is the result of the last command that ran.
	Value
	// Ran reports whether any did. orx goes on after a command that fails.
	Ran bool
	// Err is the gravest thing that went wrong, here or in the line that is running this one.
	Err error
}

// Computed reports whether the value is what the running game would get.
func (r Result) Computed() bool { return r.Ran && gravity(r.Err) < gravity(ErrUnknown) }

func gravity(err error) int {
	if err == nil {
		return 0
	}
	mildestFirst := []error{ErrDiffers, ErrArguments, ErrUnknown, ErrUnavailable, ErrLimit}
	if i := slices.IndexFunc(mildestFirst, func(kind error) bool { return errors.Is(err, kind) }); i >= 0 {
		return i + 1
	}
	return len(mildestFirst) - 1 // a host's own failure
}

// Fail records that the running command went wrong. An error that wraps ErrLimit stops the line.
func (m *Machine) Fail(err error) Value {
	if gravity(err) > gravity(m.problem) {
		m.problem = err
	}
	return Value{}
}

// Running reports whether a line is running.
func (m *Machine) Running() bool { return m.depth > 0 }

// Stopped reports whether the line has reached a limit.
func (m *Machine) Stopped() bool { return m.problem != nil && errors.Is(m.problem, ErrLimit) }

func (m *Machine) within(count, limit int, what string) bool {
	if count > limit {
		m.Fail(fmt.Errorf("%w: more than %d %s", ErrLimit, limit, what))
	}
	return !m.Stopped()
}

// Run runs a line. A command may call it to run another.
func (m *Machine) Run(line string) Result { return m.run(line, "") }

// run takes the text that stands for ^, the object on whose behalf the line runs.
func (m *Machine) run(line, object string) (r Result) {
	if m.depth == 0 {
		m.problem, m.firstStep, m.output = nil, m.Steps, 0
		m.Stack = m.Stack[max(0, len(m.Stack)-KeptStack):]
	}
	m.depth++
	defer func() { m.depth-- }()
	if m.within(m.depth, MaxDepth, "commands inside each other") {
		for line = value.SkipBlanks(line); line != "" && m.step(); {
			line = m.runFirst(line, object, &r)
		}
	}
	r.Err = m.problem
	return r
}

func (m *Machine) step() bool {
	m.Steps++
	return m.within(m.Steps-m.firstStep, MaxSteps, "steps")
}

// runFirst runs the first command of line, and returns the commands after it.
func (m *Machine) runFirst(line, object string, r *Result) (rest string) {
	head := readHead(line)
	var section, key string
	if head.Variable.Len() > 0 {
		section, key = m.variableName(head.Variable.Of(line), object)
	}
	name := head.Name.Of(line)
	if c, aliasArgs := m.Host.Commands().Find(name); c == nil {
		m.Fail(fmt.Errorf("%w %s%s", ErrUnknown, ast.Quote(name), ast.MistypedClause(name)))
	} else {
		var text []byte
		text, rest = m.expand(aliasArgs, line[head.Name.End:], object)
		m.output += len(text)
		if !m.within(len(text), MaxText, "bytes of arguments") || !m.within(m.output, MaxOutput, "bytes of text") {
			return ""
		}
		if args, err := c.Arguments(string(text)); err != nil {
			m.Fail(err)
		} else {
			r.Value, r.Ran = c.Run(m, args), true
		}
	}
	if m.Stopped() {
		return ""
	}
	if !r.Ran {
		r.Value = TextValue("ERROR")
	}
	if head.Variable.Len() > 0 {
		m.Host.SetVariable(section, key, r.stored())
	}
	if head.Pushes > 0 {
		m.CheckLength(r.Text, orxShortText, "a pushed text")
	}
	for i := 0; i < head.Pushes && m.within(len(m.Stack)+1, MaxStack, "values on the stack"); i++ {
		m.Stack = append(m.Stack, r.Value)
	}
	return value.SkipBlanks(rest)
}

// CheckLength records that orx keeps only the first most bytes of text, if it is longer.
func (m *Machine) CheckLength(text string, most int, what string) {
	if len(text) > most {
		m.Fail(fmt.Errorf("%w: it cuts %s at %d bytes, and this one has %d", ErrDiffers, what, most, len(text)))
	}
}

// pop appends the top of the stack, in quotes if it must stay one argument.
func (m *Machine) pop(out []byte, inQuotes bool) []byte {
	if len(m.Stack) == 0 {
		m.Fail(fmt.Errorf("%w: a < finds the stack empty", ErrArguments))
		return append(out, "STACK"...)
	}
	top := m.Stack[len(m.Stack)-1]
	m.Stack = m.Stack[:len(m.Stack)-1]
	return appendArgument(out, top.String(), inQuotes || top.Type != Text)
}

func appendArgument(out []byte, text string, bare bool) []byte {
	if bare || text != "" && !strings.ContainsAny(text, " \t") {
		return append(out, text...)
	}
	return append(append(append(out, '"'), text...), '"')
}

// variableName splits "Section.Key", ".Key" or "Key", after filling in any <.
func (m *Machine) variableName(written, object string) (section, key string) {
	fill := func(part string) string {
		if !strings.Contains(part, "<") {
			return part
		}
		var out []byte
		for i := 0; i < len(part) && m.within(len(out), MaxText, "bytes in a name"); i++ {
			if part[i] == '<' {
				out = m.pop(out, false)
			} else {
				out = append(out, part[i])
			}
		}
		return string(out)
	}
	section, key, dotted := strings.Cut(written, ".")
	switch {
	case !dotted:
		return VariableSection, fill(written)
	case section == "" || section == "@":
		return m.Host.Section(), fill(key)
	case section == "^" && object == "":
		m.Fail(fmt.Errorf("%w: ^ is an object of the running game", ErrUnavailable))
	case section == "^":
		section = object
	}
	return fill(section), fill(key)
}

// expand fills in the stack and the variables, up to the end of one command.
func (m *Machine) expand(aliasArgs []string, line, object string) (out []byte, rest string) {
	var at nesting
	out = make([]byte, 0, 64)
	for i := 0; i <= len(aliasArgs); i++ {
		if rest = line; i < len(aliasArgs) {
			rest = aliasArgs[i]
		}
		if i > 0 && rest != "" {
			out = append(out, ' ')
		}
		for rest != "" && len(out) <= MaxText && !m.Stopped() {
			c := rest[0]
			if rest = rest[1:]; at.endsAt(c) {
				break
			}
			switch {
			case c == '^' && object != "":
				out = append(out, object...)
			case c == '<':
				out = m.pop(out, at.inQuotes)
			case c == '&' && strings.HasPrefix(rest, "&"):
				out, rest = append(out, '&'), rest[1:]
			case c == '&':
				name := variableAt(rest, 0)
				out = appendArgument(out, m.Host.Variable(m.variableName(name.Of(rest), object)), at.inQuotes)
				rest = rest[name.End:]
			default:
				out = append(out, c)
			}
		}
	}
	return out, rest
}
