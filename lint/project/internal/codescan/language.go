package codescan

import (
	"path"
	"strings"
	"sync"
)

// A Language says how a programming language writes strings and comments.
type Language struct {
	syntax
	// isSpecial has the bytes that may start a comment, a string or a character.
	isSpecial [256]bool
}

// A syntax is the marks of a family of languages. A mark that they lack is "".
type syntax struct {
	lineComment              string
	commentStart, commentEnd string
	quotes                   string
}

const languagesLikeC = "c h cc cpp cxx c++ hh hpp hxx inl m mm cs java " +
	"kt swift rs zig d odin jai c3 scala vala nut wren as beef bf"

var syntaxes = []struct {
	extensions string
	syntax
}{
	{languagesLikeC, syntax{"//", "/*", "*/", `"`}},
	{"go js mjs ts dart hx php v groovy", syntax{"//", "/*", "*/", "\"'`"}},
	{"py rb cr pl ex exs", syntax{"#", `"""`, `"""`, `"'`}}, // a docstring counts as a comment
	{"nim jl janet tcl roc", syntax{"#", "#[", "]#", `"`}},
	{"lua tl moon nelua", syntax{"--", "--[[", "]]", `"'`}},
	{"hs elm adb ads", syntax{"--", "{-", "-}", `"`}},
	{"ml mli sml", syntax{"", "(*", "*)", `"`}},
	{"fs re res", syntax{"//", "(*", "*)", `"`}},
	{"pas pp lpr dpr", syntax{"//", "{", "}", `'`}},
	{"lisp scm rkt clj fnl carp reb red pb", syntax{";", "#|", "|#", `"`}},
	{"bas bi vb bmx", syntax{"'", "", "", `"`}},
}

var languagesByExtension = sync.OnceValue(func() map[string]*Language {
	languages := map[string]*Language{}
	for _, family := range syntaxes {
		special := "'" + family.quotes + family.lineComment + family.commentStart
		language := &Language{syntax: family.syntax, isSpecial: byteSet(special)}
		for extension := range strings.FieldsSeq(family.extensions) {
			languages["."+extension] = language
		}
	}
	return languages
})

// LanguageOf returns the language of a file by its extension, or nil if it is no source code.
func LanguageOf(name string) *Language {
	return languagesByExtension()[strings.ToLower(path.Ext(name))]
}
