package words_test

import (
	"testing"

	"github.com/cfgtool/cfgtool/internal/words"
)

func TestTextStaysText(t *testing.T) {
	for _, c := range []struct{ got, want string }{
		{words.Code("Hero"), "`Hero`"},
		{words.Code("a``b"), "```a``b```"},
		{words.Code("`a"), "`` `a ``"},
		{words.Code(""), "`  `"},
		{words.Fence("a`b", "```"), "```"},
		{words.Escape("[a](b) <i>"), `\[a\](b) \<i\>`},
	} {
		if c.got != c.want {
			t.Errorf("got %q, want %q", c.got, c.want)
		}
	}
}

func TestTruncateCountsCharacters(t *testing.T) {
	for text, want := range map[string]string{"ééééé": "ééééé", "éééééé": "éé..."} {
		if got := words.Truncate(text, 5); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
