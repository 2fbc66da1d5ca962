package games

import (
	"path"
	"slices"
	"strings"
	"unicode"

	"github.com/cfgtool/cfgtool/internal/pathname"
)

// The values of System.Build.
const (
	Release = "release"
	Debug   = "debug"
	Profile = "profile"
)

// buildSuffixes end the names of the entries of other builds, as gamed.ini is the debug build's game.ini.
var buildSuffixes = []struct{ suffix, build string }{
	{"d", Debug}, {"_d", Debug}, {"Debug", Debug}, {"_debug", Debug}, {"-debug", Debug},
	{"p", Profile}, {"_p", Profile}, {"Profile", Profile}, {"_profile", Profile}, {"-profile", Profile},
}

// platforms gives the value of System.Platform for a word in a path.
var platforms = map[string]string{
	"linux": "linux", "android": "android", "ios": "ios", "iphone": "ios",
	"windows": "windows", "win": "windows", "mingw": "windows",
	"mac": "mac", "macos": "mac", "macosx": "mac", "osx": "mac", "darwin": "mac",
	"web": "web", "wasm": "web", "emscripten": "web",
}

// stem returns a file's name without its folder and its extension.
func stem(name string) string { return strings.TrimSuffix(path.Base(name), path.Ext(name)) }

// wordsOf returns the runs of letters and digits in a path, in lower case.
func wordsOf(name string) []string {
	isSeparator := func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }
	return strings.FieldsFunc(strings.ToLower(name), isSeparator)
}

// cutPlatform returns the last platform that a path names, as in bin/linux64, and the path's other words.
func cutPlatform(name string) (platform, rest string) {
	words := slices.DeleteFunc(wordsOf(name), func(word string) bool {
		named := platforms[strings.TrimRight(word, "0123456789")]
		if named != "" {
			platform = named
		}
		return named != ""
	})
	return platform, strings.Join(words, " ")
}

// buildOfFolder returns the build that a folder such as bin/Debug is for.
func buildOfFolder(dir string) string {
	for _, word := range wordsOf(dir) {
		if word == Debug || word == Profile {
			return word
		}
	}
	return Release
}

// isMainName reports whether a file is called as entries often are: game, main, or like a folder above it.
func isMainName(name string) bool {
	word := strings.ToLower(stem(name))
	return word == "game" || word == "main" || strings.Contains(strings.ToLower(path.Dir(name))+"/", "/"+word+"/")
}

var experimentWords = strings.Fields("test try draft scratch sandbox temp tmp wip")

func isExperimentName(name string) bool {
	isExperimentWord := func(word string) bool { return slices.Contains(experimentWords, word) }
	return slices.ContainsFunc(wordsOf(stem(name)), isExperimentWord)
}

// libraryFolders hold other people's work. Scroll keeps the config of its editor in scrolled.
var libraryFolders = strings.Fields(`extern external externals third_party third-party thirdparty 3rdparty vendor
	site-packages scrolled`)

// LibraryOf returns the folder or file below root that makes a config file part of a vendored library, or "".
// It asks exists whether the project has a file.
func LibraryOf(root, name string, exists func(file string) bool) string {
	if !pathname.Contains(root, name) {
		return ""
	}
	dir := strings.TrimSuffix(root, "/")
	parent := ""
	for element := range strings.SplitSeq(pathname.Relative(root, name), "/") {
		dir = name[:min(len(name), len(dir)+len("/")+len(element))]
		lower := strings.ToLower(element)
		isEngine := parent == "orx" && (element == "code" || element == "tutorial")
		isScroll := lower == "scrolled.ini" || lower == "scroll" && exists(dir+"/include/Scroll/Scroll.h")
		if isEngine || isScroll || slices.Contains(libraryFolders, lower) {
			return dir
		}
		parent = element
	}
	return ""
}
