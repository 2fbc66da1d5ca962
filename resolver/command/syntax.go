package command

import (
	"iter"
	"strings"

	"github.com/cfgtool/cfgtool/ast"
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
			var nested nesting
			end := call.Name.End
			for end < len(line) && !nested.endsCommand(line[end]) {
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

func indexAny(line string, at int, stops string) int {
	if i := strings.IndexAny(line[at:], stops); i >= 0 {
		return at + i
	}
	return len(line)
}

func variableAt(line string, at int) ast.Span {
	at = skipBlanks(line, at)
	return ast.Span{Start: at, End: indexAny(line, at, " \t\r\n\"&(){},")}
}

// readHead reads what stands before the arguments of the command that starts at an offset.
func readHead(line string, at int) (call Call) {
	if line[at] == '>' && at+1 < len(line) && !strings.ContainsAny(line[at+1:at+2], "> \t") {
		call.Variable = ast.Span{Start: at + 1, End: indexAny(line, at, " \t")}
		at = skipBlanks(line, call.Variable.End)
	} else {
		for ; at < len(line) && (line[at] == '>' || line[at] == ' ' || line[at] == '\t'); at++ {
			if line[at] == '>' {
				call.Pushes++
			}
		}
	}
	call.Name = ast.Span{Start: at, End: indexAny(line, min(at+1, len(line)), " \t\r\n,")}
	return call
}

// nesting follows quotes and brackets, inside which a comma ends no command.
type nesting struct {
	inQuotes bool
	brackets int
}

// endsCommand takes the next byte of a line, and reports whether it ends a command.
func (n *nesting) endsCommand(c byte) bool {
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
