package codescan

import (
	"path"
	"slices"
	"strings"
	"sync"
)

// A Language is as much of a programming language as it takes to tell strings from comments.
type Language struct {
	lineComment              string
	commentStart, commentEnd string
	quotes                   string
}

var languages = sync.OnceValue(func() map[string]*Language {
	const likeC = "c h cc cpp cxx c++ hh hpp hxx inl m mm cs java " +
		"kt swift rs zig d odin jai c3 scala vala nut wren as beef bf"
	all := map[string]*Language{}
	for extensions, language := range map[string]*Language{
		likeC:                                  {"//", "/*", "*/", `"`},
		"go js mjs ts dart hx php v groovy":    {"//", "/*", "*/", "\"'`"},
		"py rb cr pl ex exs":                   {"#", "", "", `"'`},
		"nim jl janet tcl roc":                 {"#", "#[", "]#", `"`},
		"lua tl moon nelua":                    {"--", "--[[", "]]", `"'`},
		"hs elm adb ads":                       {"--", "{-", "-}", `"`},
		"ml mli sml":                           {"", "(*", "*)", `"`},
		"fs re res":                            {"//", "(*", "*)", `"`},
		"pas pp lpr dpr":                       {"//", "{", "}", `'`},
		"lisp scm rkt clj fnl carp reb red pb": {";", "#|", "|#", `"`},
		"bas bi vb bmx":                        {"'", "", "", `"`},
	} {
		for extension := range strings.FieldsSeq(extensions) {
			all["."+extension] = language
		}
	}
	return all
})

// LanguageOf returns the language of a file by its extension, or nil if it is no source code.
func LanguageOf(name string) *Language { return languages()[strings.ToLower(path.Ext(name))] }

var (
	engineHeaders = strings.Fields("orx.h orxInclude.h orxKernel.h orxUtils.h orxPluginAPI.h")
	engineFolders = strings.Fields(`anim base core debug display io main math memory object physics plugin plugins
		define render sound utils`)
	libraryFolders = strings.Fields(`extern external externals third_party thirdparty 3rdparty vendor imgui nuklear
		box2d lz4 ibxm stb boost eigen openssl curl zlib site-packages cmakefiles docs doc html`)
)

// IsVendored reports whether a source file belongs to orx or to another library, by its path within the project.
func IsVendored(relative string) bool {
	dir, base := path.Split(relative)
	isEngineName := len(base) > 3 && strings.HasPrefix(base, "orx") && 'A' <= base[3] && base[3] <= 'Z'
	for folder := range strings.SplitSeq(strings.ToLower(dir), "/") {
		if slices.Contains(libraryFolders, folder) || isEngineName && slices.Contains(engineFolders, folder) {
			return true
		}
	}
	return slices.Contains(engineHeaders, base)
}

// IsScroll reports whether a source file belongs to Scroll, the C++ layer that games keep a copy of.
func IsScroll(name string) bool {
	stem, _, _ := strings.Cut(path.Base(name), ".")
	return stem == "Scroll" || stem == "ScrollBase" || stem == "ScrollObject"
}

// IsScrollEditor reports whether a source file belongs to the map editor that comes with Scroll.
func IsScrollEditor(name string) bool { return strings.HasPrefix(path.Base(name), "ScrollEd.") }
