// Package words has the English and the Markdown that several reports need.
package words

import (
	"fmt"
	"strings"

	"github.com/cfgtool/cfgtool/ast"
)

// Count returns "1 file" or "2 files".
func Count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprint(n, " ", noun)
}

// Fence returns at least shortest's backticks, and more than text has in a row. Nothing means anything to Markdown between two of those.
func Fence(text, shortest string) string {
	longest, run := 0, 0
	for i := range len(text) {
		if run++; text[i] != '`' {
			run = 0
		}
		longest = max(longest, run)
	}
	return strings.Repeat("`", max(len(shortest), longest+1))
}

// Code returns text as a Markdown code span.
func Code(text string) string {
	text = ast.Printable(text)
	fence := Fence(text, "`")
	if text == "" || strings.ContainsAny(text[:1]+text[len(text)-1:], "` ") {
		text = " " + text + " "
	}
	return fence + text + fence
}

// Escape returns prose that Markdown shows as it is.
func Escape(text string) string {
	var out strings.Builder
	for _, r := range ast.Printable(text) {
		if strings.ContainsRune("\\`*_[]<>&!#|~", r) {
			out.WriteByte('\\')
		}
		out.WriteRune(r)
	}
	return out.String()
}
