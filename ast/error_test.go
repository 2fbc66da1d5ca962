package ast_test

import (
	"errors"
	"fmt"
	"io/fs"
	"testing"

	"github.com/cfgtool/cfgtool/ast"
)

func TestDiagnosticError(t *testing.T) {
	at := ast.Place{Source: &ast.Source{Name: "a.ini", Text: "[A]\nB = 1"}, Span: ast.Span{Start: 4, End: 5}}
	err := fmt.Errorf("outer: %w", ast.NewError(fs.ErrInvalid, ast.Diagnostic{Place: at, Message: "odd\x1b"}))
	if got, want := err.Error(), `outer: a.ini:2: odd\x1b`; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
	if !errors.Is(err, fs.ErrInvalid) || ast.Diagnose(err).Place != at {
		t.Errorf("%v has lost its kind or its place", err)
	}
	if plain := ast.Diagnose(fs.ErrClosed); plain.Source != nil || plain.Message != fs.ErrClosed.Error() {
		t.Errorf("an error without a place became %v", plain)
	}
}
