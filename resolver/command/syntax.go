package command

import (
	"fmt"
	"iter"
	"strings"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/internal/typo"
	"github.com/cfgtool/cfgtool/resolver/value"
)

// A Call is one command of a line, as it is written.
type Call struct {
	Pushes   int      // the number of > before it
	Variable ast.Span // the Name of a >Name before it
	Name     ast.Span
	Args     ast.Span
}

// Calls yields the commands of a line without running them.
func Calls(line string) iter.Seq[Call] {
	return func(yield func(Call) bool) {
		for start := skipBlanks(line, 0); start < len(line); {
			call := readHead(line, start)
			var at nesting
			end := call.Name.End
			for end < len(line) && !at.endsAt(line[end]) {
				end++
			}
			call.Args = ast.Span{Start: call.Name.End, End: end}
			if !yield(call) {
				return
			}
			start = skipBlanks(line, min(end+1, len(line)))
		}
	}
}

// An Argument is one word of a call, as it is written.
type Argument struct {
	ast.Span
	Text string // without its quotes
}

// Computed reports whether the argument has a part that is known only when the command runs.
func (a Argument) Computed() bool { return strings.ContainsAny(a.Text, "<&^") }

// Arguments yields the words after the command's name.
func (c Call) Arguments(line string) iter.Seq[Argument] {
	return func(yield func(Argument) bool) {
		line := line[:c.Args.End]
		for at := skipBlanks(line, c.Args.Start); at < len(line); {
			word, rest, _ := ReadArgument(Text, line[at:])
			if !yield(Argument{ast.Span{Start: at, End: len(line) - len(rest)}, word.Text}) {
				return
			}
			at = skipBlanks(line, len(line)-len(rest))
		}
	}
}

// Variables yields the span of the name after each & of a line.
func Variables(line string) iter.Seq[ast.Span] {
	return func(yield func(ast.Span) bool) {
		for i := 0; i < len(line); i++ {
			// && is how a variable is written in a line that another one runs, so it counts too.
			if line[i] == '&' && !strings.HasPrefix(line[i+1:], "&") && !yield(variableAt(line, i+1)) {
				return
			}
		}
	}
}

func skipBlanks(line string, at int) int { return len(line) - len(value.SkipBlanks(line[at:])) }

func until(line string, at int, stops string) int {
	if i := strings.IndexAny(line[at:], stops); i >= 0 {
		return at + i
	}
	return len(line)
}

func variableAt(line string, at int) ast.Span {
	at = skipBlanks(line, at)
	return ast.Span{Start: at, End: until(line, at, " \t\r\n\"&(){},")}
}

func readHead(line string, at int) (call Call) {
	if line[at] == '>' && at+1 < len(line) && !strings.ContainsAny(line[at+1:at+2], "> \t") {
		call.Variable = ast.Span{Start: at + 1, End: until(line, at, " \t")}
		at = skipBlanks(line, call.Variable.End)
	} else {
		for ; at < len(line) && (line[at] == '>' || line[at] == ' ' || line[at] == '\t'); at++ {
			if line[at] == '>' {
				call.Pushes++
			}
		}
	}
	call.Name = ast.Span{Start: at, End: until(line, min(at+1, len(line)), " \t\r\n,")}
	return call
}

// nesting follows quotes and brackets, inside which a comma ends no command.
type nesting struct {
	inQuotes bool
	brackets int
}

func (n *nesting) endsAt(c byte) bool {
	switch c {
	case '"':
		n.inQuotes = !n.inQuotes
	case '(', '{':
		n.brackets++
	case ')', '}':
		n.brackets--
	case ',', '\r', '\n':
		return !n.inQuotes && n.brackets == 0
	}
	return false
}

// Arguments reads the command's arguments from text in which the stack and the variables
// are filled in. Like orx, it ignores any beyond the last parameter.
func (c *Command) Arguments(text string) ([]Value, error) {
	return c.appendArguments(make([]Value, 0, len(c.Params)), text)
}

func (c *Command) appendArguments(args []Value, all string) ([]Value, error) {
	text := all
	for _, p := range c.Params {
		text = value.SkipBlanks(text)
		if text == "" && p.Optional {
			break
		}
		if text == "" {
			return nil, fmt.Errorf("%w: %s lacks its %s; it is called as %s%s",
				ErrArguments, c.Name, p.Name, c.Usage(), typo.Clause(all))
		}
		arg, rest, ok := ReadArgument(p.Type, text)
		if !ok {
			word, _, _ := ReadArgument(Text, text)
			return nil, fmt.Errorf("%w: the %s of %s is %s, which is no %s%s",
				ErrArguments, p.Name, c.Name, ast.Quote(word.Text), p.Type, typo.Clause(word.Text))
		}
		args = append(args, arg)
		text = rest[min(1, len(rest)):]
	}
	return args, nil
}

// ReadArgument reads the argument at the start of text, which is not empty.
func ReadArgument(t Type, text string) (arg Value, rest string, ok bool) {
	arg.Type = t
	brackets := -1 // they hold a text together only if it starts with one
	if text[0] == '(' || text[0] == '{' {
		brackets = 0
	}
	text, quoted := strings.CutPrefix(text, `"`)
	if quoted && strings.HasPrefix(text, `"`) && !strings.HasPrefix(text, `""`) { // "" is the zero of any type
		rest = text[1:]
		if t == Text || t == Number {
			arg.Text, rest = readText(rest, false, brackets)
		}
		if t == Number {
			arg.Text = "0" + arg.Text
		}
		return arg, rest, true
	}
	switch t {
	case Float:
		f, rest, ok := value.Float(text)
		return FloatValue(f), rest, ok
	case Int:
		n, rest, ok := value.Int(text)
		return IntValue(int(int32(n))), rest, ok
	case ID:
		n, rest, ok := value.Uint(text)
		return Value{Type: ID, Int: int64(n)}, rest, ok
	case Bool:
		b, rest, ok := value.Bool(text)
		return BoolValue(b), rest, ok
	case Vector:
		v, rest, ok := value.ReadVector(text)
		return VectorValue(v), rest, ok
	case Number:
		if _, rest, ok := value.ReadVector(text); ok && !quoted {
			arg.Text = text[:len(text)-len(rest)]
			return arg, rest, true
		}
	}
	arg.Text, rest = readText(text, quoted, brackets)
	return arg, rest, true
}

// readText reads up to a blank outside quotes and brackets. It drops quotes, and reads "" as one.
func readText(text string, inQuotes bool, brackets int) (word, rest string) {
	var kept []byte
	start, i := 0, 0
scan:
	for ; i < len(text); i++ {
		switch c := text[i]; {
		case c == '"':
			kept, start = append(kept, text[start:i]...), i+1
			if strings.HasPrefix(text[start:], `"`) {
				i++
			} else {
				inQuotes = !inQuotes
			}
		case (c == '(' || c == '{') && brackets >= 0:
			brackets++
		case (c == ')' || c == '}') && brackets >= 0:
			brackets--
		case (c == ' ' || c == '\t') && !inQuotes && brackets <= 0:
			break scan
		}
	}
	if kept == nil {
		return text[start:i], text[i:]
	}
	return string(kept) + text[start:i], text[i:]
}
