package codescan

import (
	"regexp"
	"strings"
	"testing"
)

func FuzzScan(f *testing.F) {
	f.Add(`class Ship; Create<Ship>("A%d", '"', "B\"") /* "no" */ // "no"`)
	f.Add("\"\"\"doc\"\"\" --[[ a ]] {- b -} (* c *) 'd' `e` \"f\\\r\ng\" AddStorage(\"art\")\\")
	f.Fuzz(func(t *testing.T, code string) {
		for _, family := range syntaxes {
			extension, _, _ := strings.Cut(family.extensions, " ")
			end := 0
			for _, name := range Scan(code, LanguageOf("a."+extension)).Names {
				if name.Kind == Command {
					continue
				}
				if name.Text == "" || name.Span.Start < end || name.Span.Of(code) != name.Text {
					t.Errorf("in .%s, %q is at %v, after %d", extension, name.Text, name.Span, end)
				}
				end = name.Span.End
			}
		}
	})
}

// FuzzFormat compares a format, alone and in a set, with the regular expression that it stands for.
func FuzzFormat(f *testing.F) {
	f.Add("%s/map%02d_${x}.ini", "a/map/map3_x_y.ini")
	f.Add("$1Icon{}", "SwordIcon")
	expressions := map[placeholder]string{anyText: ".+", digits: "[0-9]+"}
	f.Fuzz(func(t *testing.T, text, name string) {
		format := ParseFormat(text)
		if format == nil || strings.ContainsFunc(text+name, func(r rune) bool { return r > '~' }) {
			return
		}
		expression := "(?s)^"
		for _, p := range format {
			expression += regexp.QuoteMeta(p.text) + expressions[p.placeholder]
		}
		want := format.isSpecific() && regexp.MustCompile(expression+"$").MatchString(name)
		var set FormatSet
		set.Add(text)
		if alone, inSet := format.Matches(name), set.Matches(name); alone != want || inSet != want {
			t.Errorf("%q matches %q: %v alone and %v in a set, want %v", text, name, alone, inSet, want)
		}
	})
}
