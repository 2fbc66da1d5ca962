package cli

import (
	"encoding/json"
	"fmt"
	"math"
	"strconv"
	"unicode/utf8"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/resolver/value"
)

// appendString appends text as a JSON string. Nearly all text needs no escapes, and a large dump is mostly this.
func appendString(out []byte, text string) []byte {
	for i := range len(text) {
		if c := text[i]; c < ' ' || c > '~' || c == '"' || c == '\\' {
			escaped, _ := json.Marshal(text) // a string cannot fail
			return append(out, escaped...)
		}
	}
	return append(append(append(out, '"'), text...), '"')
}

func appendArray[T any](out []byte, items []T, appendItem func([]byte, T) []byte) []byte {
	out = append(out, '[')
	for i, item := range items {
		if i > 0 {
			out = append(out, ", "...)
		}
		out = appendItem(out, item)
	}
	return append(out, ']')
}

// appendNumber writes infinity and NaN, which JSON lacks, as strings.
func appendNumber(out []byte, f float64) []byte {
	if math.IsInf(f, 0) || math.IsNaN(f) {
		return appendString(out, value.FormatFloat(f))
	}
	return strconv.AppendFloat(out, f, 'g', -1, 64)
}

// checkUTF8 reports a text that JSON cannot hold.
func (a *app) checkUTF8(text string, place func() ast.Place) {
	if !utf8.ValidString(text) {
		a.report(ast.Diagnostic{Place: place(), Severity: ast.Error, Rule: ast.RuleEncoding, Message: fmt.Sprintf(
			"%s is not UTF-8, so the JSON has U+FFFD for some of its bytes; save the file as UTF-8", ast.Quote(text))})
	}
}
