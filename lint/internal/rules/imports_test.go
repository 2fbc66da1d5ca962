package rules

import (
	"go/build"
	"strings"
	"testing"
)

func TestRulesUseOnlyWhatAUsersRuleCan(t *testing.T) {
	self, err := build.ImportDir(".", 0)
	if err != nil {
		t.Fatal(err)
	}
	for _, imported := range self.Imports {
		if strings.Contains(imported, "/internal/") {
			t.Errorf("the rules import %s", imported)
		}
	}
}
