package ast_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/internal/seeded"
)

func TestFormat(t *testing.T) {
	for _, test := range []struct{ text, want string }{
		{"[A]\n  K=1\nLonger\t=  2  \nMore+=3", "[A]\nK      = 1\nLonger = 2\nMore  += 3\n"},
		{"[A]\nK=1\n[B]\nÉté=2\nL=3\n\n\n\n", "[A]\nK = 1\n\n[B]\nÉté = 2\nL   = 3\n"},
		{"[A]\r\nK=a#b#\r\n c ; last\r\n", "[A]\r\nK = a # b #\r\n    c ; last\r\n"},
		{"[A]\nK=1;one\nL=100 ;two\n", "[A]\nK = 1   ;one\nL = 100 ;two\n"},
		{"[A]\nK=\"  a#\n  b \"\nLL=\n", "[A]\nK  = \"  a#\n  b \"\nLL =\n"},
		{"%Set A K 1\n\n\n[A]\n", "%Set A K 1\n\n[A]\n"},
	} {
		if got, err := ast.Format(parse(test.text)); got != test.want || err != nil {
			t.Errorf("%q gives %q, %v; want %q", test.text, got, err, test.want)
		}
	}
	if _, err := ast.Format(parse("[A\nK=1\n")); !errors.Is(err, ast.ErrUnformatted) {
		t.Errorf("a file with an error gives %v", err)
	}
}

// checkFormat reports whether the file was formatted.
func checkFormat(t rapid.TB, data []byte) bool {
	file := ast.Parse(ast.Decode("a.ini", data, ""))
	text, err := ast.Format(file)
	if err != nil {
		return false
	}
	formatted := ast.Parse(ast.Decode("a.ini", file.Encode(text), ""))
	if again, err := ast.Format(formatted); again != text || err != nil {
		t.Fatalf("%q gives %q, and then %q, %v", file.Text, text, again, err)
	}
	visible := func(text string) string {
		return strings.NewReplacer(" ", "", "\t", "", "\r", "", "\n", "").Replace(text)
	}
	items := func(f *ast.File) (all []string) {
		for _, n := range f.Nodes {
			if n.Kind == ast.Entry {
				all = append(all, n.ItemTexts(f.Text)...)
			}
		}
		return all
	}
	if visible(text) != visible(file.Text) || !cmp.Equal(items(file), items(formatted)) {
		t.Fatalf("%q became %q", file.Text, text)
	}
	return true
}

func TestFormatKeepsAllButLayout(t *testing.T) {
	line := rapid.SampledFrom([]string{
		"[A]", " [B@A] ", "K=1", "Key\t=\ta#b", "L+= x #\n\t y", "M = a #\n; note\n b", "N = \"a ; #\n b\"", "", "; note", "  ; note", "E=", "![A]", "@b.ini@", "R = @A.K", "%Set A K 1\n",
	})
	seeded.Check(t, 1000, func(t *rapid.T) {
		text := "[S]\n"
		for _, code := range rapid.SliceOfN(line, 0, 8).Draw(t, "lines") {
			text += code + rapid.SampledFrom([]string{"\n", "\n", " \n", ";c\n"}).Draw(t, "end")
		}
		text = strings.ReplaceAll(text, "\n", rapid.SampledFrom([]string{"\n", "\r\n"}).Draw(t, "line end"))
		if !checkFormat(t, []byte(text)) && !ast.HasError(parse(text).Diagnostics) {
			t.Fatalf("%q has no error, and is refused", text)
		}
	})
}

func FuzzFormat(f *testing.F) {
	addCases(f)
	f.Fuzz(func(t *testing.T, data []byte) { checkFormat(t, data) })
}
