package ast

import "github.com/cfgtool/cfgtool/internal/printable"

// Printable escapes what a terminal or a log would act on or hide: control
// characters, line ends, invisible characters, bytes that are not UTF-8,
// and ##[ and ##vso[, which the runners of GitHub and Azure take for a command anywhere in a line.
func Printable(text string) string { return printable.Text(text) }

// maxQuoted is the most characters that [Quote] shows.
const maxQuoted = 60

// Quote returns text in quotes for a message, printable and cut to a readable length.
func Quote(text string) string {
	count := 0
	for offset := range text {
		count++
		if count > maxQuoted {
			text = text[:offset] + "..."
			break
		}
	}
	return `"` + Printable(text) + `"`
}
