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
	bracketed := text[0] == '(' || text[0] == '{' // brackets hold a text together only if it starts with one
	text, quoted := strings.CutPrefix(text, `"`)
	if quoted && strings.HasPrefix(text, `"`) && !strings.HasPrefix(text, `""`) { // "" is the zero of any type
		rest = text[1:]
		if t == Text || t == Number {
			arg.Text, rest = readText(rest, false, bracketed)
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
	arg.Text, rest = readText(text, quoted, bracketed)
	return arg, rest, true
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
