package resolver

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/resolver/command"
	"github.com/cfgtool/cfgtool/resolver/value"
)

// appendStack appends each value of a stack, from the bottom up, as a space, its type, a colon and its quoted text.
// Saved games hold this form, so it must not change.
func appendStack(out []byte, stack []command.Value) []byte {
	for _, v := range stack {
		out = fmt.Appendf(out, " %s:%q", v.Type, exactText(v))
	}
	return out
}

// exactText is v.String() without the rounding to six digits.
func exactText(v command.Value) string {
	switch v.Type {
	case command.Float:
		return exactFloat(v.Float)
	case command.Vector:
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

// parseStack reads what appendStack wrote.
func parseStack(text string) (stack []command.Value, err error) {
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

func parseSaved(typeName, quoted string) (v command.Value, ok bool) {
	t, isType := typeNamed(typeName)
	text, err := strconv.Unquote(quoted)
	switch {
	case !isType || err != nil:
		return command.Value{}, false
	case t == command.Text || t == command.Number:
		return command.Value{Type: t, Text: text}, true
	case t == command.Int:
		n, err := strconv.ParseInt(text, 10, 64)
		return command.Value{Type: command.Int, Int: n}, err == nil
	case text == "":
		return command.Value{}, false
	}
	v, rest, ok := command.ReadArgument(t, text)
	return v, ok && rest == ""
}

func typeNamed(name string) (t command.Type, found bool) {
	for t := command.Text; t <= command.Vector; t++ {
		if t.String() == name {
			return t, true
		}
	}
	return 0, false
}
