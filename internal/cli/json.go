package cli

import (
	"encoding/json"
	"fmt"
	"math"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/internal/printable"
	"github.com/cfgtool/cfgtool/resolver"
	"github.com/cfgtool/cfgtool/resolver/value"
)

// printJSON prints a result of modest size.
// Dumps of a whole config use the rest of this file, which keeps the order of keys and needs no copy of the data.
func printJSON[T any](a *app, data T) error {
	var out strings.Builder
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	err := encoder.Encode(data)
	a.stdout.WriteString(printable.JSON(out.String()))
	return err
}

// appendJSONString appends text as a JSON string. Nearly all text needs no escapes, and a large dump is mostly this.
func appendJSONString(out []byte, text string) []byte {
	for i := range len(text) {
		if c := text[i]; c < ' ' || c > '~' || c == '"' || c == '\\' || c == '#' {
			escaped, _ := json.Marshal(text) // This cannot fail for a string.
			return append(out, printable.JSON(string(escaped))...)
		}
	}
	out = append(out, '"')
	out = append(out, text...)
	return append(out, '"')
}

// appendJSONNumber writes infinity and NaN, which JSON lacks, as strings.
func appendJSONNumber(out []byte, f float64) []byte {
	if math.IsInf(f, 0) || math.IsNaN(f) {
		return appendJSONString(out, value.FormatFloat(f))
	}
	return strconv.AppendFloat(out, f, 'g', -1, 64)
}

// appendJSONArray appends an array on one line.
func appendJSONArray[T any](out []byte, items []T, appendItem func([]byte, T) []byte) []byte {
	out = append(out, '[')
	for i, item := range items {
		if i > 0 {
			out = append(out, ", "...)
		}
		out = appendItem(out, item)
	}
	return append(out, ']')
}

// appendJSONName appends the name of a member of an object, and its colon.
func appendJSONName(out []byte, name string) []byte {
	out = appendJSONString(out, name)
	return append(out, ": "...)
}

// A jsonObject lays out an object with a member on each line.
type jsonObject struct {
	indent  string // of its closing brace
	members int
}

// appendName starts a member, and with the first one the object. The caller appends the member's value.
func (o *jsonObject) appendName(out []byte, name string) []byte {
	if o.members == 0 {
		out = append(out, "{\n  "...)
	} else {
		out = append(out, ",\n  "...)
	}
	o.members++
	out = append(out, o.indent...)
	return appendJSONName(out, name)
}

func (o *jsonObject) appendEnd(out []byte) []byte {
	if o.members == 0 {
		return append(out, "{}"...)
	}
	out = append(out, '\n')
	out = append(out, o.indent...)
	return append(out, '}')
}

// checkUTF8 reports a text that JSON cannot hold. It takes a function, as finding a place may take long.
func (a *app) checkUTF8(text string, place func() ast.Place) {
	if utf8.ValidString(text) {
		return
	}
	const format = "%s is not UTF-8, so the JSON has U+FFFD for some of its bytes; save the file as UTF-8"
	message := fmt.Sprintf(format, ast.Quote(text))
	a.report(ast.Diagnostic{Place: place(), Severity: ast.Error, Rule: ast.RuleEncoding, Message: message})
}

// checkUTF8At is checkUTF8 for texts whose place is at hand.
func (a *app) checkUTF8At(place ast.Place, texts ...string) {
	for _, text := range texts {
		a.checkUTF8(text, func() ast.Place { return place })
	}
}

// checkEntryUTF8 is checkUTF8 for a key and the items of its value.
func (a *app) checkEntryUTF8(key string, items []string, v resolver.Value) {
	a.checkUTF8(key, v.Place)
	for i, item := range items {
		a.checkUTF8(item, func() ast.Place { return v.Item(i).Place() })
	}
}
