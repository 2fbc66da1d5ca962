package glsl

import (
	"strings"
	"text/scanner"
)

type token struct {
	text        string
	offset      int
	isName      bool
	conditional bool // it stands under an #if
}

// A lexer splits code into tokens. It leaves out comments, layout qualifiers and preprocessor directives.
type lexer struct {
	tokens         []token
	names          map[string]bool // every identifier, in a directive or not
	directiveWords map[string]bool

	previous       string // the text of the last token, even if it was left out
	directiveLine  int    // the line on which the latest directive ends
	conditionDepth int    // how many #if are open
	inLayout       bool
}

func tokenize(source string) *lexer {
	// The scanner knows only \n as the end of a line. These replacements keep the offsets.
	source = strings.ReplaceAll(source, "\r\n", " \n")
	source = strings.ReplaceAll(source, "\r", "\n")
	var s scanner.Scanner
	s.Init(strings.NewReader(source))
	s.Mode = scanner.ScanIdents | scanner.ScanComments | scanner.SkipComments
	s.Error = func(*scanner.Scanner, string) {} // the names can be found even in code that would not compile
	s.IsIdentRune = isWordRune

	l := &lexer{names: map[string]bool{}, directiveWords: map[string]bool{}}
	for kind := s.Scan(); kind != scanner.EOF; kind = s.Scan() {
		text := source[s.Offset:s.Pos().Offset]
		isName := kind == scanner.Ident && !isDigit(rune(text[0]))
		l.add(token{text: text, offset: s.Offset, isName: isName, conditional: l.conditionDepth > 0}, s.Line)
	}
	return l
}

// isWordRune also accepts a first digit, so that the e3 of 1e3 is not taken for a name.
func isWordRune(r rune, _ int) bool {
	return r == '_' || isDigit(r) || 'a' <= r && r <= 'z' || 'A' <= r && r <= 'Z'
}

func isDigit(r rune) bool { return '0' <= r && r <= '9' }

func (l *lexer) add(t token, line int) {
	if t.isName {
		l.names[t.text] = true
	}
	switch {
	case t.text == "#":
		l.directiveLine = line
	case line == l.directiveLine:
		l.addToDirective(t.text)
	case t.text == "layout" || l.inLayout:
		l.inLayout = t.text != ")"
	default:
		l.tokens = append(l.tokens, t)
	}
	l.previous = t.text
}

func (l *lexer) addToDirective(text string) {
	isFirst := l.previous == "#"
	switch {
	case text == `\`: // the directive goes on in the next line
		l.directiveLine++
	case isFirst && strings.HasPrefix(text, "if"):
		l.conditionDepth++
	case isFirst && text == "endif":
		l.conditionDepth--
	default:
		l.directiveWords[text] = true
	}
}
