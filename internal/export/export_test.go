package export_test

import (
	"errors"
	"testing"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/internal/export"
)

func TestAnUnwritableKeyIsLeftOut(t *testing.T) {
	list := ast.Literal{Items: []string{"a", "b"}}
	out, err := export.AppendSection(nil, "A", ast.LinksNext, "B", []export.Key{
		{Name: "K", Literal: list}, {Name: "x=y", Literal: list}, {Name: "Long", Literal: list},
	})
	if want := "[A@B]\nK    = a # b\nLong = a # b\n"; string(out) != want || !errors.Is(err, ast.ErrUnwritable) {
		t.Errorf("got %q with %v", out, err)
	}
}
