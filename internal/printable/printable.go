// Package printable escapes text from a config, so that it cannot act on a terminal or on a CI runner that reads a log.
package printable

import (
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Text escapes what a terminal or a log would act on or hide: control
// characters, line ends, invisible characters, bytes that are not UTF-8,
// and ##[ and ##vso[, which the runners of GitHub and Azure take for a command anywhere in a line.
func Text(text string) string {
	if isPlainASCII(text) {
		return text
	}
	text = strings.ReplaceAll(text, "##[", `##\[`)
	text = strings.ReplaceAll(text, "##vso[", `##vso\[`)
	if !strings.ContainsFunc(text, isHidden) {
		return text
	}
	var out strings.Builder
	for len(text) > 0 {
		r, size := utf8.DecodeRuneInString(text)
		if character := text[:size]; isHidden(r) {
			escaped := strconv.Quote(character)
			out.WriteString(escaped[1 : len(escaped)-1])
		} else {
			out.WriteString(character)
		}
		text = text[size:]
	}
	return out.String()
}

// isPlainASCII is a quick test for a text with nothing to escape, which nearly every text is.
func isPlainASCII(text string) bool {
	for i := range len(text) {
		if c := text[i]; c < ' ' || c > '~' || c == '[' {
			return false
		}
	}
	return true
}

// isHidden reports whether a character would not show as itself. The ideographic space does.
func isHidden(r rune) bool { return r == utf8.RuneError || !unicode.IsPrint(r) && r != '\u3000' }

// Path is [Text] for a file's name that may start a line, where GitHub's runner takes :: for a command.
func Path(name string) string {
	name = Text(name)
	if strings.HasPrefix(strings.TrimSpace(name), "::") {
		return "./" + name
	}
	return name
}

// Line is [Text] for any other text that starts a line.
func Line(text string) string {
	text = Text(text)
	if strings.HasPrefix(strings.TrimSpace(text), "::") {
		return strings.Replace(text, "::", `\::`, 1)
	}
	return text
}

// JSON keeps a CI runner from obeying a string of some JSON, in a way that reads back the same.
func JSON(text string) string {
	text = strings.ReplaceAll(text, "##[", `##\u005b`)
	return strings.ReplaceAll(text, "##vso[", `##vso\u005b`)
}
