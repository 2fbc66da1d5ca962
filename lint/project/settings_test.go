package project

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/cfgtool/cfgtool/ast"
)

func parse(text string) (*Settings, error) {
	return parseSettings(ast.Decode(SettingsFile, []byte(text), ""), "/game")
}

var compareSettings = cmp.Options{
	cmp.AllowUnexported(Settings{}),
	cmpopts.IgnoreFields(Settings{}, "source", "lines"),
	cmpopts.EquateEmpty(),
}

func TestSettings(t *testing.T) {
	off := map[string]ast.Severity{"a": 0}
	for text, want := range map[string]Settings{
		"\xef\xbb\xbf[rules]\r\na = off\r\n":                       {Rules: off},
		"[rules]\na = off\t; why\n":                                {Rules: off},
		"[rules] ; see [1]\na = off # why\n":                       {Rules: off},
		"[rules]\na = off\na = error\na = off\n":                   {Rules: off},
		"[rules]\na = error\n[rules]\na = off\n":                   {Rules: off},
		"[project]\nexclude = ; none yet\n":                        {},
		"[project]\nexclude = a, !a\nexclude = b\nexclude = a, !a": {exclude: []string{"a", "!a", "b", "a", "!a"}},
		"[project]\nload = a\nexclude = %(load)s, c#d\n": {
			load: []string{"a"}, exclude: []string{"%(load)s", "c#d"},
		},
		"[project]\nsearch = art\\\nload = a\n": {
			search: []string{"/game/art"}, load: []string{"a"},
		},
		"[project]\norx-schema = true\norx-schema = false\n":       {withoutOrx: true},
		"[project]\nexclude = \"a b/\", 'c'\n":                     {exclude: []string{"a b/", "c"}},
		"[project]\nbaseline = a\nbaseline = b\n":                  {Baseline: "/game/b"},
		"[project]\nencryption-key = a\nencryption-key = `b ;c`\n": {EncryptionKey: "b ;c"},
	} {
		got, err := parse(text)
		if err != nil {
			t.Errorf("%q: %v", text, err)
		} else if diff := cmp.Diff(want, *got, compareSettings); diff != "" {
			t.Errorf("%q: -want +got:\n%s", text, diff)
		}
	}
}

func TestMistakesInSettings(t *testing.T) {
	for text, want := range map[string]string{
		"[project]\nentries = a\nentr = b\n":              `:3: there is no setting "entr"`,
		"[project]\nload: a\nlod: b\nsearch = c\n":        `:3: there is no setting "lod"`,
		"[rules]\n[rules.more]\n":                         `:2: there is no section "rules.more"`,
		"[project]\nload = a\n load a ; why\n":            `:3: "load a" should be [section] or key = value`,
		"\r\n[project\r\n":                                `:2: "[project" should be`,
		"[DEFAULT]\nload = a\n":                           `:2: "load" belongs under`,
		"[project]\nload = true\norx-schema = %(load)s\n": `:3: orx-schema is true or false`,
	} {
		if _, err := parse(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gives %v, want %s", text, err, want)
		}
	}
}
