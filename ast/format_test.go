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

// template is laid out as orx's own are, with = at one column.
const template = "[A]\nScale       = 2\nAlpha       = 1\n\n[B]\nK           = 1\n\n[C]\nL           = a # b\n"

func TestAConsistentFileIsLeftAlone(t *testing.T) {
	for name, text := range map[string]string{
		"one column":             template,
		"a key that fills it":    template + "TwelveLetter= 1\n",
		"a key that is longer":   template + "ThirteenLetters = 1\n",
		"a wider section":        template + "\n[D]\nThirteenLetters = 1\n\nK               = 1\n",
		"by section":             "[A]\nK      = 1\nLonger = 2\nMore  += 3\n\n[B]\nÉté = 2\nL   = 3\n",
		"by paragraph":           "[A]\nK      = 1\nLonger = 2\n\nAb = 2\nL  = 3\n",
		"the + lined up":         "[A]\nK      += 1\nLonger = 2\nL      = 3\n",
		"not aligned":            "[A]\nK = 1\nLonger = 2\n[B]\nAb = 2\nL = 3\n",
		"no blanks":              "[A]\nK=1\nLonger=a#b\n",
		"tabs":                   "[A]\nK\t\t= 1\nLonger\t= 2\n\n[B]\nL\t= 1\n",
		"wide tabs":              "[A]\nK\t\t= 1\nLonger\t\t= 2\nLongestOne\t= 2\n",
		"one tab":                "[A]\nK\t= 1\nLongestOne\t= 2\n",
		"indented keys":          "[A]\n  K = 1\n\n[B]\n  L = 1\n",
		"a section in another":   "[A]\nK = 1\n\n    [B]\n    L = 1\n\n        [C]\n        M = 1\n",
		"values lined up":        "[A]\nK =      1\nLonger = 2\n",
		"numbers lined up":       "[A]\nX =   1\nY = -10\n",
		"a table of lists":       "[A]\nX = 1   # 2\nY = 100 # 2\n",
		"hanging lists":          "[A]\nLonger = a #\n  b #\n  c\n",
		"commands lined up":      "[A]\nK = > Get A B #\n      Log <\n",
		"groups of sections":     "[A]\nK = 1\n\n\n[B]\nK = 1\n",
		"comments and a block":   "  ; note\n[A]\nK = 1;\nL = 2     ; two\nM = \"  a#\n  b \"\nN =\n",
		"a # inside a colour":    "[A]\nK = a # b\nL = #FF8800\n",
		"a # inside a reference": "[A]\nK = a # b\nL = @A#B\n",
	} {
		if got, err := ast.Format(parse(text)); got != text || err != nil {
			t.Errorf("%s: %q becomes %q, %v", name, text, got, err)
		}
	}
}

func TestOnlyStraysAreMended(t *testing.T) {
	for _, test := range []struct{ kept, stray, mended string }{
		{template, "M=1\n", "M           = 1\n"},
		{template, "  M   +=   c#d  \n\n\n", "M          += c # d\n"},
		{template, " @b.ini@\n", "@b.ini@\n"},
		{template, "M = 1", "M           = 1\n"},
		{template + "\n", "[D]\nK = 1\n", "[D]\nK           = 1\n"},
		{template + "\n", " [D]\nK\t= 1\nL           = 1\n", "[D]\nK           = 1\nL           = 1\n"},
		{template, "M = a #\n      b\n", "M           = a #\n                b\n"},
		{template, "M = 1             ; one\n", "M           = 1   ; one\n"},
		{template + "\n[D]\n\n[E]\nK           = 1\n", "[F]\n", "\n[F]\n"},
		{template, "\n\n\n\n[D]\n", "\n\n[D]\n"},
		{"[A]\nK = 1\nLonger = 2\nAb = 3\n", "L     = 4\n", "L = 4\n"},
		{"[A]\r\nK=1\r\nLonger=2\r\n", "L = 4", "L=4\r\n"},
		{"[A]\nK\t\t= 1\nLonger\t= 2\n", "L = 4\n", "L\t\t= 4\n"},
		{"[A]\nK      = 1\nLonger = 2\n", "Ab = 4\n", "Ab     = 4\n"},
		{"[A]\nK = a #\n    b #\n    c #\n", "d\n", "    d\n"},
	} {
		if got, err := ast.Format(parse(test.kept + test.stray)); got != test.kept+test.mended || err != nil {
			t.Errorf("%q becomes %q, %v; want it to end in %q", test.kept+test.stray, got, err, test.mended)
		}
	}
	if _, err := ast.Format(parse("[A\nK=1\n")); !errors.Is(err, ast.ErrUnformatted) {
		t.Errorf("a file with an error gives %v", err)
	}
}

func TestAPrescribedStyle(t *testing.T) {
	bySection := ast.Style{Align: ast.AlignSection}
	for _, test := range []struct {
		style      ast.Style
		text, want string
	}{
		{bySection, "[A]\n  K=1\nLonger\t=  2  \n\nMore+=3", "[A]\nK      = 1\nLonger = 2\n\nMore  += 3\n"},
		{bySection, "[A]\nK=1\n[B]\nÉté=2\nL=3\n\n\n\n", "[A]\nK = 1\n\n[B]\nÉté = 2\nL   = 3\n"},
		{bySection, "[A]\r\nK=a#b#\r\n c ; last\r\n", "[A]\r\nK = a # b #\r\n    c ; last\r\n"},
		{bySection, "[A]\nK=1;one\nL=100 ;two\n", "[A]\nK = 1   ;one\nL = 100 ;two\n"},
		{bySection, "[A]\nK=\"  a#\n  b \"\nLL=\n", "[A]\nK  = \"  a#\n  b \"\nLL =\n"},
		{bySection, "%Set A K 1\n\n\n[A]\n", "%Set A K 1\n\n[A]\n"},
		{ast.Style{Align: ast.AlignColumn, Column: 5}, "  [A]\nK=1\nLonger=2\n", "  [A]\n  K   = 1\n  Longer = 2\n"},
		{ast.Style{Align: ast.AlignNone}, "[A]\nK      = 1\nLonger = 2\n", "[A]\nK = 1\nLonger = 2\n"},
		{ast.Style{Unindent: true}, "  [A]\n  K=a#\n    b\n", "[A]\nK=a#\n  b\n"},
	} {
		if got, err := test.style.Format(parse(test.text)); got != test.want || err != nil {
			t.Errorf("%+v: %q gives %q, %v; want %q", test.style, test.text, got, err, test.want)
		}
	}
}

var styles = []ast.Style{{}, {Align: ast.AlignSection, Unindent: true}, {Align: ast.AlignColumn, Column: 6}}

// checkFormat reports whether the file was formatted.
func checkFormat(t rapid.TB, style ast.Style, data []byte) bool {
	file := ast.Parse(ast.Decode("a.ini", data, ""))
	text, err := style.Format(file)
	if err != nil {
		return false
	}
	formatted := ast.Parse(ast.Decode("a.ini", file.Encode(text), ""))
	if again, err := style.Format(formatted); again != text || err != nil {
		t.Fatalf("%q gives %q, and then %q, %v", file.Text, text, again, err)
	}
	visible := strings.NewReplacer(" ", "", "\t", "", "\r", "", "\n", "").Replace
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

// messyFile draws a file in no one style.
func messyFile(t *rapid.T) string {
	line := rapid.SampledFrom([]string{
		"[A]", " [B@A] ", "K=1", "Key\t=\ta#b", "L+= x #\n\t y", "M = a #\n; note\n\n b", "N = \"a ; #\n b\"",
		"", "", "; note",
		"  ; note", "E=", "![A]", "@b.ini@", "R = @A.K", "%Set A K 1\n", "K       = 1", "Longer  = 2",
		"Ab      = a  # b",
		"  In  = 1", "X =   1", "T\t\t= 1", "VeryLongKey = 1", "Eightxxx= 1", "P+ = 1",
	})
	text := "[S]\n"
	for _, code := range rapid.SliceOfN(line, 0, 14).Draw(t, "lines") {
		text += code + rapid.SampledFrom([]string{"\n", "\n", "\n", " \n", ";c\n", "   ;c\n"}).Draw(t, "end")
	}
	return strings.ReplaceAll(text, "\n", rapid.SampledFrom([]string{"\n", "\r\n"}).Draw(t, "line end"))
}

func TestFormatKeepsAllButLayout(t *testing.T) {
	seeded.Check(t, 2000, func(t *rapid.T) {
		text := messyFile(t)
		for _, style := range styles {
			if !checkFormat(t, style, []byte(text)) && !ast.HasError(parse(text).Diagnostics) {
				t.Fatalf("%q has no error, and is refused", text)
			}
		}
	})
}

func FuzzFormat(f *testing.F) {
	addCases(f)
	f.Fuzz(func(t *testing.T, data []byte) {
		for _, style := range styles {
			checkFormat(t, style, data)
		}
	})
}
