package outline

import (
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/lint/schema"
)

func TestScan(t *testing.T) {
	orx, err := schema.Load(true)
	if err != nil {
		t.Fatal(err)
	}
	for text, want := range map[string]Outline{
		"@a.ini@\n@mac?b.ini@\n ;; @c.ini@ for now\n; mail me@home\n[Display]\nTitle = A\n": {
			Sections:     []string{"Display"},
			Includes:     []string{"a.ini"},
			Conditional:  []string{"b.ini"},
			CommentedOut: []string{"c.ini"},
			Traits:       Traits{LooksLikeOrx: true, SetsUpWindow: true, OnlySettings: true},
		},
		"[Game@Base]\nLevels = one.ini # two.ini\nExcludeList = dev.ini\n% Config.Load three.ini\n": {
			Sections: []string{"Game"},
			Named:    []string{"one.ini", "two.ini", "three.ini"},
			Traits:   Traits{LooksLikeOrx: true},
		},
		"[tool]\nline_length = 80\n": {Sections: []string{"tool"}, Traits: Traits{Foreign: true, Unspaced: true}},
		"[Window]\nPos=60,60\n":      {Sections: []string{"Window"}, Traits: Traits{Unspaced: true}},
	} {
		got := NewScanner(orx).Scan(&ast.Source{Name: "a.ini", Text: text})
		if diff := cmp.Diff(want, *got); diff != "" {
			t.Errorf("%q: -want +got:\n%s", text, diff)
		}
		if !got.Equal(&want) || got.Equal(&Outline{Traits: want.Traits}) {
			t.Errorf("%q: Equal is wrong", text)
		}
	}
}
