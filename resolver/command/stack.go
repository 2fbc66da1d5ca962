package command

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/resolver/value"
)

// AppendStack appends each value of a stack, from the bottom up, as a space, its type, a colon and its quoted text.
// Saved games hold this form, so it must not change.
func AppendStack(out []byte, stack []Value) []byte {
	for _, v := range stack {
		out = fmt.Appendf(out, " %s:%q", v.Type, v.exact())
	}
	return out
}

// exact is String without the rounding to six digits.
func (v Value) exact() string {
	switch v.Type {
	case Float:
		return exactFloat(v.Float)
	case Vector:
		return "(" + exactFloat(v.Vector[0]) + ", " + exactFloat(v.Vector[1]) + ", " + exactFloat(v.Vector[2]) + ")"
	}
	return v.String()
}

func exactFloat(f float32) string {
	if math.IsNaN(float64(f)) {
		return value.FormatFloat(float64(f)) // strconv would drop the sign, which orx prints
	}
	return strconv.FormatFloat(float64(f), 'g', -1, 64)
}

// ParseStack reads what [AppendStack] wrote.
func ParseStack(text string) (stack []Value, err error) {
	for text != "" {
		typeName, rest, _ := strings.Cut(strings.TrimPrefix(text, " "), ":")
		quoted, _ := strconv.QuotedPrefix(rest)
		v, ok := parseSaved(typeName, quoted)
		if !ok {
			return nil, fmt.Errorf("%s does not start with a value of the command stack", ast.Quote(text))
		}
		stack = append(stack, v)
		text = rest[len(quoted):]
	}
	return stack, nil
}

func parseSaved(typeName, quoted string) (v Value, ok bool) {
	index := slices.Index(typeNames[:], typeName)
	text, err := strconv.Unquote(quoted)
	if index < 0 || err != nil {
		return Value{}, false
	}
	switch t := Type(index); {
	case t == Text || t == Number:
		return Value{Type: t, Text: text}, true
	case t == Int:
		n, err := strconv.ParseInt(text, 10, 64)
		return Value{Type: Int, Int: n}, err == nil
	case text == "":
		return Value{}, false
	default:
		v, rest, ok := ReadArgument(t, text)
		return v, ok && rest == ""
	}
}
