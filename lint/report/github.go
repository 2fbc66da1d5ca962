package report

import (
	"bytes"
	"fmt"
	"io"
	"strings"
	"unicode"

	"github.com/cfgtool/cfgtool/ast"
)

var (
	githubLevels = [...]string{ast.Hint: "notice", ast.Warning: "warning", ast.Error: "error"}

	// Line ends need no escape, since ast.Printable leaves none.
	escapeData     = strings.NewReplacer("%", "%25").Replace
	escapeProperty = strings.NewReplacer("%", "%25", ":", "%3A", ",", "%2C").Replace
)

// GitHub writes a workflow command for each finding, which makes it an annotation.
func GitHub(w io.Writer, findings []ast.Diagnostic) error {
	return writeEach(w, findings, writeAnnotation)
}

func writeAnnotation(out *bytes.Buffer, d *ast.Diagnostic) {
	at := placeOf(d.Place)
	if strings.ContainsFunc(at.File, unicode.IsControl) { // any other name must stay as it is, to match its file
		at.File = ast.Printable(at.File)
	}
	fmt.Fprintf(out, "::%s file=%s", githubLevels[d.Severity], escapeProperty(at.File))
	fmt.Fprintf(out, ",line=%d,endLine=%d", at.Line, at.EndLine)
	if at.Line == at.EndLine { // GitHub takes columns only within one line, and counts the last column in
		fmt.Fprintf(out, ",col=%d,endColumn=%d", at.Column, max(at.Column, at.EndColumn-1))
	}
	fmt.Fprintf(out, ",title=%s::%s\n", escapeProperty(d.Rule), escapeData(ast.Printable(d.Message)))
}
