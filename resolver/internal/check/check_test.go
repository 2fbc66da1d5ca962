package check_test

import (
	"testing"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/resolver/internal/check"
	"github.com/cfgtool/cfgtool/resolver/internal/storetest"
)

func TestOnlyACycleWithNoWayOutIsAnError(t *testing.T) {
	for back, want := range map[string]ast.Severity{"B.K=@.K": ast.Error, "B.K=@A.L": ast.Warning} {
		st := storetest.New("A.L=@B.K", "B.L=end", back)
		found := ast.SortDiagnostics(check.Cycles(st, st.IDs()))
		if len(found) == 0 || ast.HasError(found) != (want == ast.Error) {
			t.Errorf("%s: got %v, want the severity %v", back, found, want)
		}
	}
}
