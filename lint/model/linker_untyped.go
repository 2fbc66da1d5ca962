package model

import (
	"strings"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/lint/model/script"
)

// untyped links a text of no known meaning. It may be a name, a path, a command line, or a sentence.
func (l *linker) untyped(text script.Text, role Role) {
	if isNumeric(text.Value) || ast.IsCommand(text.Value) {
		return
	}
	isOneWord := endOfWord(text.Value, 0) == len(text.Value)
	if !isOneWord && strings.ContainsAny(text.Value, " \t") && l.guessCalls(text) {
		return
	}
	l.possibleName(text, role)
	if slash := strings.LastIndexByte(text.Value, '/'); slash >= 0 {
		l.possibleName(text.From(slash+1), role)
	}
	if !isOneWord {
		l.words(text, role)
	}
}

// guessCalls links a text as a command line, and reports whether it is one. A game may keep one to run it later.
func (l *linker) guessCalls(text script.Text) bool {
	calls := l.commands.Parse(text, script.InOwnKey)
	if len(calls) == 0 || calls[0].Command == nil && !l.commands.IsAlias(calls[0].Name.Value) {
		return false
	}
	// "Get Ready Player" starts like a command too. A dotted name or the marks of a line leave no doubt.
	first := calls[0]
	hasMarks := first.Pushes > 0 || first.Variable.Value != "" || script.IsComputed(text.Value)
	isCertain := hasMarks || strings.Contains(first.Name.Value, ".")
	guessing, onCall := l.guessing, l.onCall
	l.guessing = guessing || !isCertain
	l.onCall = nil // nothing says that the engine runs it
	l.calls(calls)
	l.guessing, l.onCall = guessing, onCall
	return true
}

// isNumeric is a quick test for numbers, ranges and vectors, which are most of a game's values.
func isNumeric(text string) bool {
	if text == "" {
		return true
	}
	first, last := text[0], text[len(text)-1]
	return (isDigit(first) || first == '(' || first == '-' || first == '.') && (isDigit(last) || last == ')')
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

// possibleName links a text that may name anything.
func (l *linker) possibleName(text script.Text, role Role) {
	if !isNumeric(text.Value) {
		link := l.start(text, role, AnyCategory)
		link.Certain = false
		l.send(link)
	}
}

// wordEnds are the characters that separate the words of a text of unknown form.
const wordEnds = " \t\r\n\"%,()>@:!$.<&^"

var endsWord = func() (table [256]bool) {
	for i := range len(wordEnds) {
		table[wordEnds[i]] = true
	}
	return table
}()

func endOfWord(text string, start int) int {
	end := start
	for end < len(text) && !endsWord[text[end]] {
		end++
	}
	return end
}

// words links each word of a text, any of which may be a name.
func (l *linker) words(text script.Text, role Role) {
	value := text.Value
	for start, end := 0, 0; start < len(value); start = end + 1 {
		end = endOfWord(value, start)
		if isNumeric(value[start:end]) {
			continue
		}
		link := l.start(text.Slice(ast.Span{Start: start, End: end}), role, AnyCategory)
		link.Certain = false
		followsPlacetemplate := start > 0 && isPlacetemplate(value[start-1])
		precedesPlacetemplate := end < len(value) && (isPlacetemplate(value[end]) || value[end] == '&')
		link.Partial = end-start > 1 && (followsPlacetemplate || precedesPlacetemplate)
		l.send(link)
	}
}

// isPlacetemplate reports whether a command puts another text in place of the character.
func isPlacetemplate(c byte) bool { return c == '<' || c == '^' }
