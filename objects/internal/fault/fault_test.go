package fault

import (
	"errors"
	"fmt"
	"testing"

	"github.com/cfgtool/cfgtool/resolver"
)

func TestAddingToAnErrorLeavesTheOriginal(t *testing.T) {
	original := From(resolver.ErrPartial)
	traced := original.About("A.B").Through([]Link{{Section: "Top"}, {Section: "A"}})
	got := fmt.Sprintln(original, "|", traced, errors.Is(traced, ErrValue), errors.Is(traced, resolver.ErrPartial))
	if want := "only part of the text is read | A.B: only part of the text is read (in Top -> A) true true\n"; got != want {
		t.Errorf("got %s", got)
	}
}

func TestJoinKeepsTheOthersAsNotes(t *testing.T) {
	joined := resolver.Diagnose(Join([]*Error{New(ErrValue, "first"), New(ErrValue, "second")}))
	if joined.Message != "first" || len(joined.Notes) != 1 || joined.Notes[0].Message != "second" || Join(nil) != nil {
		t.Errorf("got %v", joined)
	}
}
