package typo_test

import (
	"testing"

	"github.com/cfgtool/cfgtool/internal/typo"
)

func TestClause(t *testing.T) {
	for text, want := range map[string]string{
		"-5":      "",
		"héros":   "",
		"\uff21":  "", // a wide letter is no sign
		"\u20135": `; it has U+2013 in place of "-"`,
		"1\uff0c": `; it has U+FF0C in place of ","`,
		"\u00a01": `; it has U+00A0 in place of " "`,
	} {
		if got := typo.Clause(text); got != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}
