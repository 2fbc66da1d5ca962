package printable_test

import (
	"testing"

	"github.com/cfgtool/cfgtool/internal/printable"
)

func TestEscapes(t *testing.T) {
	for _, test := range []struct {
		escape     func(string) string
		text, want string
	}{
		{printable.Text, "héros\u3000", "héros\u3000"},
		{printable.Text, "a\x1b[0m\n\xff", `a\x1b[0m\n\xff`},
		{printable.Text, "a ##[error]", `a ##\[error]`},
		{printable.Path, "::error", "./::error"},
		{printable.Line, " ::error::", ` \::error::`},
		{printable.JSON, `"##vso[a]"`, `"##vso\u005ba]"`},
	} {
		if got := test.escape(test.text); got != test.want {
			t.Errorf("%q gives %q, want %q", test.text, got, test.want)
		}
	}
}
