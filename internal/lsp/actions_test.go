package lsp

import (
	"testing"

	"github.com/cfgtool/cfgtool/ast"
)

func TestAFixIsNamedForWhatItDoes(t *testing.T) {
	v := &view{text: "K = a"}
	value := ast.Span{Start: 4, End: 5}
	for want, edit := range map[string]ast.Edit{
		`Remove "a"`:          {Span: value},
		`Change to "b"`:       {Span: value, Text: "b"},
		`Insert "@"`:          {Text: "@"},
		"Insert a blank line": {Text: "\r\n"},
	} {
		if got := v.describeEdit(edit); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}
