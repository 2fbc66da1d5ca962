package fault

import (
	"errors"
	"fmt"
	"testing"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/resolver"
)

func TestAddingToAnErrorLeavesTheOriginal(t *testing.T) {
	original := From(resolver.ErrPartial)
	traced := WithChain(About(original, ast.Place{}, "A.B"), []Link{{Section: "Top"}, {Section: "A"}})
	got := fmt.Sprintln(original, "|", traced, errors.Is(traced, ErrValue), errors.Is(traced, resolver.ErrPartial))
	const want = "only part of the text is read | A.B: only part of the text is read (in Top -> A) true true\n"
	if got != want {
		t.Errorf("got %s", got)
	}
}

func TestJoinKeepsTheOthersAsNotes(t *testing.T) {
	both := []*ast.DiagnosticError{New(ErrValue, "first"), New(ErrValue, "second")}
	joined := ast.Diagnose(Join(both))
	if joined.Message != "first" || len(joined.Notes) != 1 || joined.Notes[0].Message != "second" || Join(nil) != nil {
		t.Errorf("got %v", joined)
	}
}
