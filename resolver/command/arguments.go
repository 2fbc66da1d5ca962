package command

import (
	"fmt"
	"strings"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/internal/typo"
	"github.com/cfgtool/cfgtool/resolver/value"
)

// Arguments reads the command's arguments from text in which the stack and the variables
// are filled in. Like orx, it ignores any beyond the last parameter.
func (c *Command) Arguments(text string) ([]Value, error) {
	return c.appendArguments(make([]Value, 0, len(c.Params)), text)
}

func (c *Command) appendArguments(args []Value, all string) ([]Value, error) {
	text := all
	for i := range c.Params {
		p := &c.Params[i]
		text = value.SkipBlanks(text)
		if text == "" && p.Optional {
			break
		}
		if text == "" {
			return nil, fmt.Errorf("%w: %s lacks its %s; it is called as %s%s",
				ErrArguments, c.Name, p.Name, c.Usage(), typo.Clause(all))
		}
		args = append(args, Value{Type: p.Type})
		rest, ok := args[len(args)-1].read(text)
		if !ok {
			word, _, _ := ReadArgument(Text, text)
			return nil, fmt.Errorf("%w: the %s of %s is %s, which is no %s%s",
				ErrArguments, p.Name, c.Name, ast.Quote(word.Text), p.Type, typo.Clause(word.Text))
		}
		text = rest[min(1, len(rest)):]
	}
	return args, nil
}

// ReadArgument reads the argument at the start of text, which is not empty.
func ReadArgument(t Type, text string) (arg Value, rest string, ok bool) {
	arg.Type = t
	rest, ok = arg.read(text)
	return arg, rest, ok
}

// read fills in an argument that has only its type. It works in place, as a Value is slow to copy.
func (v *Value) read(text string) (rest string, ok bool) {
	bracketed := text[0] == '(' || text[0] == '{' // brackets hold a text together only if it starts with one
	text, quoted := strings.CutPrefix(text, `"`)
	if quoted && strings.HasPrefix(text, `"`) && !strings.HasPrefix(text, `""`) {
		return v.readEmptyQuotes(text[1:]), true
	}
	if v.Type != Text && v.Type != Number {
		return v.readTyped(text)
	}
	mayBeVector := v.Type == Number && !quoted && !startsWithDigit(text)
	if mayBeVector {
		if _, rest, ok := value.ReadVector(text); ok {
			v.Text = text[:len(text)-len(rest)]
			return rest, true
		}
	}
	v.Text, rest = readText(text, quoted, bracketed)
	return rest, true
}

func startsWithDigit(text string) bool { return text != "" && '0' <= text[0] && text[0] <= '9' }

// readEmptyQuotes reads an argument that starts with "", given what follows that. It is the zero of any type.
func (v *Value) readEmptyQuotes(text string) (rest string) {
	if v.Type != Text && v.Type != Number {
		return text
	}
	v.Text, rest = readText(text, false, false)
	if v.Type == Number {
		v.Text = "0" + v.Text
	}
	return rest
}

func (v *Value) readTyped(text string) (rest string, ok bool) {
	switch v.Type {
	case Float:
		f, rest, ok := value.Float(text)
		v.Float = float32(f)
		return rest, ok
	case Int:
		n, rest, ok := value.Int(text)
		v.Int = int64(int32(n))
		return rest, ok
	case ID:
		n, rest, ok := value.Uint(text)
		v.Int = int64(n)
		return rest, ok
	case Bool:
		v.Bool, rest, ok = value.Bool(text)
		return rest, ok
	}
	vector, rest, ok := value.ReadVector(text)
	*v = VectorValue(vector)
	return rest, ok
}

// readText reads up to a blank outside quotes and brackets. It drops quotes, and reads "" as one.
func readText(text string, inQuotes, bracketed bool) (word, rest string) {
	var unquoted []byte // the text before start, without its quotes
	start, end := 0, 0
	depth := 0 // of brackets
	for ; end < len(text); end++ {
		c := text[end]
		if (c == ' ' || c == '\t') && !inQuotes && depth == 0 {
			break
		}
		switch {
		case c == '"':
			unquoted = append(unquoted, text[start:end]...)
			start = end + 1
			if strings.HasPrefix(text[start:], `"`) {
				end++
			} else {
				inQuotes = !inQuotes
			}
		case !bracketed:
		case c == '(' || c == '{':
			depth++
		case (c == ')' || c == '}') && depth > 0:
			depth--
		case c == ')' || c == '}': // after one too many, orx counts no more brackets
			bracketed = false
		}
	}
	if unquoted == nil {
		return text[start:end], text[end:]
	}
	return string(unquoted) + text[start:end], text[end:]
}
