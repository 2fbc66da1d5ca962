// Package patch prints the change to a file as a patch that applies, and that is safe to show.
//
// The two aims conflict. A unified diff holds the file's lines byte for byte, so a line of somebody else's
// config could move a terminal's cursor, or be taken as a command by the CI service that reads the log. For
// such a file the diff is printed escaped, as a comment, and followed by git's binary patch, which is all ASCII.
package patch

import (
	"fmt"
	"strings"
	"unicode"

	"github.com/rogpeppe/go-internal/diff"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/internal/printable"
)

// Exact returns a patch that turns a file's bytes into those of the new text.
func Exact(src *ast.Source, text string) string {
	before, after := src.Encode(src.Text), src.Encode(text)
	var out strings.Builder
	if isEncrypted := src.Key != ""; !isEncrypted { // The text of an encrypted file stays out of logs.
		if plain := unified(src.Name, string(before), string(after)); isSafeToShow(plain) {
			return plain
		}
		for line := range strings.Lines(Readable(src, text)) {
			out.WriteString("# " + line)
		}
	}
	writeBinaryPatch(&out, src.Name, before, after)
	return out.String()
}

// Readable returns a unified diff of the decoded text for a person to read, with escapes where they are needed.
func Readable(src *ast.Source, text string) string {
	var out strings.Builder
	for line := range strings.Lines(unified(src.Name, src.Text, text)) {
		line = strings.TrimRight(line, "\r\n")
		line = strings.ReplaceAll(line, "\t", "    ")
		out.WriteString(printable.Line(line) + "\n")
	}
	return out.String()
}

func unified(name, before, after string) string {
	label := func(side string) string {
		if strings.Contains(name, " ") {
			return quoteName(side+name) + "\t" // Without the tab, patch ends the name at its first space.
		}
		return quoteName(side + name)
	}
	// This diff anchors on lines that occur once, such as headers, so it stays quick and short on a large file.
	whole := diff.Diff(label("a/"), []byte(before), label("b/"), []byte(after))
	_, text, _ := strings.Cut(string(whole), "\n") // The first line is a diff command, which a patch does not need.
	return text
}

// isSafeToShow reports whether nothing in a diff acts on a terminal or on a CI log.
func isSafeToShow(text string) bool {
	isControl := func(r rune) bool { return r != '\t' && unicode.IsControl(r) }
	for line := range strings.Lines(text) {
		line = strings.TrimSuffix(strings.TrimSuffix(line, "\n"), "\r")
		if strings.ContainsFunc(line, isControl) || isWorkflowCommand(line) {
			return false
		}
	}
	return true
}

// isWorkflowCommand reports whether the runner of GitHub or of Azure would take a line as a command.
func isWorkflowCommand(line string) bool {
	return strings.HasPrefix(strings.TrimSpace(line), "::") ||
		strings.Contains(line, "##[") || strings.Contains(line, "##vso[")
}

// quoteName writes a name with special characters in quotes, with octal escapes, which both git and patch read.
func quoteName(name string) string {
	if ast.Printable(name) == name && !strings.ContainsAny(name, `"\`) {
		return name
	}
	var out strings.Builder
	for _, c := range []byte(name) {
		if c < ' ' || c > '~' || c == '"' || c == '\\' || c == '[' {
			fmt.Fprintf(&out, `\%03o`, c)
		} else {
			out.WriteByte(c)
		}
	}
	return `"` + out.String() + `"`
}
