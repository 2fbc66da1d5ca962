package report

import (
	"encoding/json"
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

// writeDefusedJSON keeps GitHub's runner from obeying a ##[ in a string, in a way that reads back the same.
func writeDefusedJSON[T any](w io.Writer, value T) error {
	var out strings.Builder
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	if err := encoder.Encode(value); err != nil {
		return err
	}
	_, err := io.WriteString(w, ast.PrintableJSON(out.String()))
	return err
}
