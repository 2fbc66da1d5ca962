// Package words has the English and the Markdown that several reports need.
//
// Reports quote the user's config, which may hold any character. The Markdown functions make sure that such text stays
// text: Code and Fence for what is shown as code, and Escape for prose.
package words

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/cfgtool/cfgtool/ast"
)

// Count returns "1 file" or "2 files".
func Count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprint(n, " ", noun)
}

// Truncate returns text in at most width characters. If it has to cut the text, the last three are dots.
func Truncate(text string, width int) string {
	if utf8.RuneCountInString(text) <= width {
		return text
	}
	const dots = "..."
	return fmt.Sprintf("%.*s%s", width-len(dots), text, dots)
}

// Fence returns the backticks to put around text in Markdown, so that nothing in the text can end the code early.
// They are at least as many as shortest has.
func Fence(text, shortest string) string {
	longestRun := 0
	run := 0
	for i := range len(text) {
		if text[i] == '`' {
			run++
		} else {
			run = 0
		}
		longestRun = max(longestRun, run)
	}
	return strings.Repeat("`", max(len(shortest), longestRun+1))
}

// Code returns text as a Markdown code span.
func Code(text string) string {
	text = ast.Printable(text)
	fence := Fence(text, "`")
	// Markdown drops one blank from each end of a span, and a backtick there would join the fence.
	needsPadding := text == "" || strings.Trim(text, "` ") != text
	if needsPadding {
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
