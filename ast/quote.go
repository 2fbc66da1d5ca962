package ast

import (
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Printable escapes what a terminal or a log would act on or hide: control
// characters, line ends, invisible characters, bytes that are not UTF-8,
// and ##[ and ##vso[, which the runners of GitHub and Azure take for a command anywhere in a line.
func Printable(text string) string {
	text = strings.ReplaceAll(text, "##[", `##\[`)
	text = strings.ReplaceAll(text, "##vso[", `##vso\[`)
	hidden := func(r rune) bool { return r == utf8.RuneError || !unicode.IsPrint(r) && r != '\u3000' }
	if !strings.ContainsFunc(text, hidden) {
		return text
	}
	var out strings.Builder
	for len(text) > 0 {
		r, size := utf8.DecodeRuneInString(text)
		if character := text[:size]; hidden(r) {
			escaped := strconv.Quote(character)
			out.WriteString(escaped[1 : len(escaped)-1])
		} else {
			out.WriteString(character)
		}
		text = text[size:]
	}
	return out.String()
}

// PrintablePath is [Printable] for a file's name that may start a line, where GitHub's runner takes :: for a command.
func PrintablePath(name string) string {
	name = Printable(name)
	if strings.HasPrefix(strings.TrimSpace(name), "::") {
		return "./" + name
	}
	return name
}

// PrintableLine is [Printable] for any other text that starts a line.
func PrintableLine(text string) string {
	text = Printable(text)
	if strings.HasPrefix(strings.TrimSpace(text), "::") {
		return strings.Replace(text, "::", `\::`, 1)
	}
	return text
}

// PrintableJSON keeps a CI runner from obeying a string of some JSON, in a way that reads back the same.
func PrintableJSON(text string) string {
	return strings.ReplaceAll(strings.ReplaceAll(text, "##[", `##\u005b`), "##vso[", `##vso\u005b`)
}

// Quote returns text in quotes for a message, printable and cut to a readable length.
func Quote(text string) string {
	const most = 60
	count := 0
	for offset := range text {
		if count++; count > most {
			text = text[:offset] + "..."
			break
		}
	}
	return `"` + Printable(text) + `"`
}
