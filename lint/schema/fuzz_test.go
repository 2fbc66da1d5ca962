package schema_test

import (
	"errors"
	"testing"

	"github.com/cfgtool/cfgtool/ast"
)

// FuzzLoad checks that a schema either loads and can be used, or is refused with a place.
func FuzzLoad(f *testing.F) {
	f.Add("[Kind:A]\n.When = K # x\nK:* = list(1..3) int(>0..9)|set(W) # A # parts(text, name(A))\n" +
		"[Words]\nW = a{1..3}")
	f.Add("[Kind:A]\n.NamedKeys = int # N # parts(uses(Q))\n[Kind:B@Kind:A]\n[Namespaces]\nQ = Quest # ends(:)")
	f.Add("[Commands]\nGo = A:text [B:number] # Goes # writes(A B) # dotted(1) # runs(A)\n[Calls]\nf = - group")
	f.Add("[Kind:A]\n[Checks:A]\nexpect K[2] as bool when no A/B is not word(x) and call f = why # hint")
	f.Add("[Kind:A]\n[Checks:A]\n\u00a0 = a statement of nothing but a blank")
	f.Fuzz(func(t *testing.T, text string) {
		s, err := loadOwn(text)
		if err != nil {
			if _, hasPlace := errors.AsType[*ast.DiagnosticError](err); !hasPlace {
				t.Errorf("the error has no place: %v", err)
			}
			return
		}
		for _, kind := range s.Kinds {
			for _, key := range kind.Keys {
				if found := s.TypeOf(key.Name, kind.Self); found.Key == nil && found.Removed == nil {
					t.Errorf("[Kind:%s] lacks its key %q", kind.Name, key.Name)
				}
				for span := range key.PartsOf(key.Name) {
					if span.Start > span.End || span.End > len(key.Name) {
						t.Errorf("%q has a part at %v", key.Name, span)
					}
				}
			}
		}
	})
}
