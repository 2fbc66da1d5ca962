package problem_test

import (
	"errors"
	"fmt"
	"testing"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/resolver/internal/problem"
)

func TestAWrappedErrorKeepsItsPlace(t *testing.T) {
	at := ast.Place{Source: &ast.Source{Name: "a.ini", Text: "\nx"}, Span: ast.Span{Start: 1, End: 2}}
	err := fmt.Errorf("outer: %w", ast.NewError(problem.ErrPartial, problem.Warningf(at, problem.RuleWrongType, "odd")))
	if ast.Diagnose(err).Place != at || !problem.Usable(err) || err.Error() != "outer: a.ini:2: odd" {
		t.Errorf("got %v as %v", err, ast.Diagnose(err))
	}
}

func TestACycleIsNoLimit(t *testing.T) {
	both := errors.Join(problem.ErrLimit, problem.ErrCycle)
	if d := problem.OfCommand(ast.Place{}, both); d.Rule != problem.RuleCommandCycle {
		t.Errorf("got %v", d)
	}
}
