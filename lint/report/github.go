package report

import (
	"fmt"
	"io"
	"strings"
	"unicode"

	"github.com/cfgtool/cfgtool/ast"
)

// GitHub writes a workflow command for each finding, which makes it an annotation.
func GitHub(w io.Writer, findings []ast.Diagnostic) error {
	data := strings.NewReplacer("%", "%25")
	property := strings.NewReplacer("%", "%25", ":", "%3A", ",", "%2C")
	levels := [...]string{ast.Hint: "notice", ast.Warning: "warning", ast.Error: "error"}
	return render(w, findings, func(out *strings.Builder, d *ast.Diagnostic) {
		at := placeOf(d.Place)
		if strings.ContainsFunc(at.File, unicode.IsControl) { // any other name must stay as it is, to match its file
			at.File = ast.Printable(at.File)
		}
		extent := fmt.Sprintf("line=%d,endLine=%d", at.Line, at.EndLine)
		if at.Line == at.EndLine { // GitHub takes columns for one line only, the last one included
			extent += fmt.Sprintf(",col=%d,endColumn=%d", at.Column, max(at.Column, at.EndColumn-1))
		}
		fmt.Fprintf(out, "::%s file=%s,%s,title=%s::%s\n", levels[d.Severity], property.Replace(at.File), extent,
			property.Replace(d.Rule), data.Replace(ast.Printable(d.Message)))
	})
}

// GitHub's runner obeys an older form of command, which starts so, anywhere in a line that is not a command already.
const oldCommand = "##["

// defuse keeps a workflow from obeying text in a line.
func defuse(text string) string { return strings.ReplaceAll(text, oldCommand, `##\[`) }

// defuseFile is defuse for text that starts a line with a file's name, where :: would start a command.
func defuseFile(text string) string {
	if strings.HasPrefix(strings.TrimSpace(text), "::") {
		text = "./" + text
	}
	return defuse(text)
}

// writeDefusedJSON keeps a workflow from obeying a string, in a way that reads back the same.
func writeDefusedJSON(w io.Writer, text string) error {
	_, err := io.WriteString(w, strings.ReplaceAll(text, oldCommand, `##\u005b`))
	return err
}
