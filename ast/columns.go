package ast

import (
	"strings"
	"unicode/utf8"
)

// A tabWidth measures text as an editor with that width of tab shows it. Columns count from 0.
type tabWidth int

const defaultTabWidth tabWidth = 4

// width returns the column at which texts end, if they start a line.
func (t tabWidth) width(texts ...string) (column int) {
	for _, text := range texts {
		for i := range len(text) {
			if c := text[i]; c == '\t' {
				column += int(t) - column%int(t)
			} else if utf8.RuneStart(c) {
				column++
			}
		}
	}
	return column
}

func (t tabWidth) keyEnd(l *line) int { return t.width(l.indent, l.key) }

// equalsColumn returns the column of the = itself, also in a +=.
func (t tabWidth) equalsColumn(l *line) int {
	return t.width(l.indent, l.key, l.beforeEquals, l.equals) - 1
}

func (t tabWidth) valueColumn(l *line) int {
	return t.width(l.indent, l.key, l.beforeEquals, l.equals, l.afterEquals)
}

func (t tabWidth) codeEnd(l *line) int {
	return t.width(l.indent, l.key, l.beforeEquals, l.equals, l.afterEquals, l.code)
}

func (t tabWidth) commentColumn(l *line) int {
	return t.width(l.indent, l.key, l.beforeEquals, l.equals, l.afterEquals, l.code, l.beforeComment)
}

// padding returns the blanks that lead from one column to another, and at least one.
func (t tabWidth) padding(from, to int, tabs bool) string {
	if stops := to/int(t) - from/int(t); tabs && stops > 0 {
		return strings.Repeat("\t", stops) + strings.Repeat(" ", to%int(t))
	}
	return strings.Repeat(" ", max(1, to-from))
}
