// Package codescan finds the names in a game's source code: its strings, its classes and the commands that it
// registers. It parses no language. It only knows how each writes strings and comments, and counts brackets.
package codescan

import (
	"strings"

	"github.com/cfgtool/cfgtool/ast"
)

// A Kind is what a name in code is.
type Kind uint8

// The kinds.
const (
	String  Kind = iota
	Class        // or a command that is registered under its function's name
	Command      // registered as Module.Name, so it has no one place
)

// A Name is a string or an identifier in code.
type Name struct {
	Kind Kind
	Text string
	Span ast.Span
	// Call is the function of which a string is a whole argument, and Argument its position from 0.
	Call     string
	Argument int
	// IsStorage means that a string follows a call that adds a folder of resources.
	IsStorage bool
}

// A Result is what one file has.
type Result struct {
	Names []Name
	// SetsParents is whether the code gives a section a parent.
	SetsParents bool
	// Calls has the last word of the name of each function that the code calls or defines.
	Calls map[string]bool
}

type scanner struct {
	Result
	*Language
	text string
	at   int

	word, wordBefore string // the last two identifiers
	last             byte   // the last byte outside blanks and comments
	generic          string // the identifier before the last <, as in Create<Ship>("Ship")
	brackets         []bracket
	storageEnd       int
}

// A bracket is one that is open. Only a ( after an identifier has a call.
type bracket struct {
	call     string
	argument int
}

// Scan returns the names outside comments.
func Scan(text string, language *Language) Result {
	s := &scanner{Language: language, text: text, Result: Result{Calls: map[string]bool{}}}
	for s.at < len(text) {
		switch c := text[s.at]; {
		case c <= ' ':
			s.at++
		case isWordByte[c]:
			s.readWord()
		case s.skipComment():
		case c == '\'' && s.skipCharacter():
		case c == '"' && s.quotes[0] == c, (c == '\'' || c == '`') && strings.IndexByte(s.quotes, c) >= 0:
			s.readString(c)
		default:
			s.readPunctuation(c)
		}
	}
	return s.Result
}

var isWordByte = func() (table [256]bool) {
	for _, c := range "_0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ" {
		table[c] = true
	}
	return table
}()

// storageReach is how far after a call such as AddStorage its folder may stand, on the same line.
const storageReach = 200

func (s *scanner) readWord() {
	start, end := s.at, s.at
	for end < len(s.text) && isWordByte[s.text[end]] {
		end++
	}
	word := s.text[start:end]
	switch {
	case s.word == "class", s.word == "struct", s.word == "orxCOMMAND_REGISTER",
		strings.HasSuffix(s.word, "BindObject"):
		s.Names = append(s.Names, Name{Kind: Class, Text: word, Span: ast.Span{Start: start, End: end}})
	case s.wordBefore == "orxCOMMAND_REGISTER_CORE_COMMAND":
		s.Names = append(s.Names, Name{Kind: Command, Text: s.word + "." + word})
	case strings.HasSuffix(word, "arent"): // orxConfig_SetParent, Config.set_parent and the like
		call := strings.ToLower(strings.ReplaceAll(s.word+word, "_", ""))
		s.SetsParents = s.SetsParents || strings.HasSuffix(call, "configsetparent")
	case strings.HasSuffix(word, "torage"):
		s.storageEnd = skipPast(s.text[:min(len(s.text), end+storageReach)], end, "\n")
	}
	s.at, s.last = end, s.text[end-1]
	s.word, s.wordBefore = word, s.word
}

func skipPast(text string, from int, end string) int {
	if i := strings.Index(text[from:], end); i >= 0 {
		return from + i + len(end)
	}
	return len(text)
}

func (s *scanner) startsWith(mark string) bool {
	return mark != "" && s.text[s.at] == mark[0] && strings.HasPrefix(s.text[s.at:], mark)
}

func (s *scanner) skipComment() bool {
	switch {
	case s.startsWith(s.commentStart):
		s.at = skipPast(s.text, s.at+len(s.commentStart), s.commentEnd)
	case s.startsWith(s.lineComment):
		for s.at < len(s.text) && s.text[s.at] != '\n' && s.text[s.at] != '\r' {
			s.at++
		}
	case s.commentStart == "" && s.lineComment == "#" && s.startsWith(`"""`): // a docstring
		s.at = skipPast(s.text, s.at+len(`"""`), `"""`)
	default:
		return false
	}
	return true
}

// skipCharacter passes a character in single quotes that would otherwise open a string or a bracket.
func (s *scanner) skipCharacter() bool {
	rest := s.text[s.at:]
	switch {
	case strings.HasPrefix(rest, `'\"'`):
		s.at += 4
	case len(rest) > 2 && rest[2] == '\'' && strings.IndexByte(`"()[]{},`, rest[1]) >= 0:
		s.at += 3
	default:
		return false
	}
	return true
}

func (s *scanner) readString(quote byte) {
	start, end := s.at+1, s.at+1
	for ; end < len(s.text) && s.text[end] != quote && s.text[end] != '\n'; end++ {
		if s.text[end] == '\\' && end+1 < len(s.text) {
			end++
		}
	}
	s.at = min(end+1, len(s.text))
	isHeader := s.word == "include" && isWordByte[s.last]
	name := Name{Text: s.text[start:end], Span: ast.Span{Start: start, End: end}, IsStorage: start < s.storageEnd}
	if open := len(s.brackets) - 1; open >= 0 && s.brackets[open].call != "" && s.isWholeArgument() {
		name.Call, name.Argument = s.brackets[open].call, s.brackets[open].argument
	}
	if s.last = quote; end > start && !isHeader {
		s.Names = append(s.Names, name)
	}
}

// isWholeArgument reports whether the string that was just read stands alone between commas or brackets.
func (s *scanner) isWholeArgument() bool {
	rest := strings.TrimLeft(s.text[s.at:], " \t\r\n")
	return (s.last == '(' || s.last == ',') && rest != "" && (rest[0] == ')' || rest[0] == ',')
}

func (s *scanner) readPunctuation(c byte) {
	open := len(s.brackets) - 1
	switch {
	case c == '(' && isWordByte[s.last]:
		s.brackets = append(s.brackets, bracket{call: s.word})
		s.Calls[s.word] = true
	case c == '(' && s.last == '>':
		s.brackets = append(s.brackets, bracket{call: s.generic})
	case c == '(' || c == '[' || c == '{':
		s.brackets = append(s.brackets, bracket{})
	case (c == ')' || c == ']' || c == '}') && open >= 0:
		s.brackets = s.brackets[:open]
	case c == ',' && open >= 0:
		s.brackets[open].argument++
	case c == '<' && isWordByte[s.last]:
		s.generic = s.word
	case c == ';':
		s.generic = ""
	}
	s.last = c
	s.at++
}
