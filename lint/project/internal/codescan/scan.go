// Package codescan finds the names in a game's source code: its strings, its classes and the commands that it
// registers.
//
// It parses no language. A [Language] says only how strings and comments are written, and [Scan] counts brackets to
// tell which call a string is an argument of. A string with placeholders is a [Format], which stands for many names.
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
	Command      // registered as Module.Name from two identifiers, so it has no span
)

// A Name is a string or an identifier in code.
type Name struct {
	Text string
	Span ast.Span
	// Call is the function of which a string is a whole argument, and Argument its position from 0.
	Call     string
	Argument int
	Kind     Kind
	// IsStorage means that a string follows a call that adds a folder of resources.
	IsStorage bool
}

// A Result is what a scan finds in one file.
type Result struct {
	Names []Name
	// SetsParents is whether the code gives a section a parent.
	SetsParents bool
	// Calls has the last identifier before each (, which names a function that is called or defined. It has repeats.
	Calls []string
}

type scanner struct {
	Result
	*Language
	text   string
	offset int

	word, previousWord string // the last two identifiers
	lastByte           byte   // the last byte outside blanks and comments
	genericName        string // the identifier before the last <, as in Create<Ship>("Ship")
	brackets           []bracket
	storageEnd         int // strings that start before this offset are folders of resources
}

// A bracket is one that is still open. Only a ( after an identifier has a call.
type bracket struct {
	call     string
	argument int
}

// Scan returns the names outside comments.
func Scan(text string, language *Language) Result {
	s := &scanner{Language: language, text: text}
	for s.skipBlanks() {
		c := text[s.offset]
		switch {
		case isWordByte[c]:
			s.readWord()
		case !language.isSpecial[c]:
			s.readPunctuation(c)
		case s.skipComment() || s.skipCharacter():
		case strings.IndexByte(s.quotes, c) >= 0:
			s.readString(c)
		default:
			s.readPunctuation(c)
		}
	}
	return s.Result
}

var isWordByte = byteSet("_0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ")

func byteSet(members string) (set [256]bool) {
	for i := range len(members) {
		set[members[i]] = true
	}
	return set
}

// skipBlanks reports whether any text is left after the blanks.
func (s *scanner) skipBlanks() bool {
	text, offset := s.text, s.offset
	for offset < len(text) && text[offset] <= ' ' {
		offset++
	}
	s.offset = offset
	return offset < len(text)
}

// maxStorageDistance is how many bytes after a call such as AddStorage its folder may stand, on the same line.
const maxStorageDistance = 200

func (s *scanner) readWord() {
	text := s.text
	start, end := s.offset, s.offset
	for end < len(text) && isWordByte[text[end]] {
		end++
	}
	word := text[start:end]
	// The suffixes lack their first letter, so that they match both set_parent and SetParent.
	switch {
	case precedesClass(s.word):
		s.Names = append(s.Names, Name{Kind: Class, Text: word, Span: ast.Span{Start: start, End: end}})
	case s.previousWord == "orxCOMMAND_REGISTER_CORE_COMMAND":
		s.Names = append(s.Names, Name{Kind: Command, Text: s.word + "." + word})
	case strings.HasSuffix(word, "arent"):
		s.SetsParents = s.SetsParents || isConfigSetParent(s.word+word)
	case strings.HasSuffix(word, "torage"):
		s.storageEnd = lineEnd(text[:min(len(text), end+maxStorageDistance)], end)
	}
	s.offset = end
	s.lastByte = text[end-1]
	s.previousWord, s.word = s.word, word
}

// precedesClass reports whether the identifier after a word names a class or a command.
func precedesClass(word string) bool {
	return word == "class" || word == "struct" || word == "orxCOMMAND_REGISTER" || strings.HasSuffix(word, "BindObject")
}

// isConfigSetParent reports whether a name ends like orxConfig_SetParent in any binding, as Config.set_parent does.
func isConfigSetParent(name string) bool {
	folded := strings.ToLower(strings.ReplaceAll(name, "_", ""))
	return strings.HasSuffix(folded, "configsetparent")
}

// lineEnd returns the offset of the first line end from an offset on, or the length of the text.
func lineEnd(text string, offset int) int {
	for offset < len(text) && text[offset] != '\n' && text[offset] != '\r' {
		offset++
	}
	return offset
}

func (s *scanner) startsWith(mark string) bool {
	return mark != "" && strings.HasPrefix(s.text[s.offset:], mark)
}

// skipBlock skips from an opening mark to the end of the closing one, or of the text.
func (s *scanner) skipBlock(opening, closing string) {
	_, rest, _ := strings.Cut(s.text[s.offset+len(opening):], closing)
	s.offset = len(s.text) - len(rest)
}

func (s *scanner) skipComment() bool {
	switch {
	case s.startsWith(s.commentStart):
		s.skipBlock(s.commentStart, s.commentEnd)
	case s.startsWith(s.lineComment):
		s.offset = lineEnd(s.text, s.offset)
	default:
		return false
	}
	return true
}

// skipCharacter skips a character in single quotes that would otherwise count as a quote, a bracket or a comma.
func (s *scanner) skipCharacter() bool {
	rest := s.text[s.offset:]
	switch {
	case strings.HasPrefix(rest, `'\"'`):
		s.offset += len(`'\"'`)
	case len(rest) > 2 && rest[0] == '\'' && rest[2] == '\'' && strings.IndexByte(`"()[]{},`, rest[1]) >= 0:
		s.offset += len(`'"'`)
	default:
		return false
	}
	return true
}

// readString reads up to the closing quote or the end of the line.
func (s *scanner) readString(quote byte) {
	span := ast.Span{Start: s.offset + 1, End: stringEnd(s.text, s.offset+1, quote)}
	s.offset = min(span.End+1, len(s.text))
	name := Name{Text: span.Of(s.text), Span: span, IsStorage: span.Start < s.storageEnd}
	if open := s.innermost(); open != nil && open.call != "" && s.isWholeArgument() {
		name.Call = open.call
		name.Argument = open.argument
	}
	isIncludedHeader := s.word == "include" && isWordByte[s.lastByte]
	if name.Text != "" && !isIncludedHeader {
		s.Names = append(s.Names, name)
	}
	s.lastByte = quote
}

func stringEnd(text string, offset int, quote byte) int {
	for ; offset < len(text); offset++ {
		switch text[offset] {
		case quote, '\n', '\r':
			return offset
		case '\\':
			if strings.HasPrefix(text[offset+1:], "\r\n") {
				offset++
			}
			offset++
		}
	}
	return len(text)
}

// isWholeArgument reports whether the string that was just read stands alone between commas or brackets.
func (s *scanner) isWholeArgument() bool {
	rest := strings.TrimLeft(s.text[s.offset:], " \t\r\n")
	startsArgument := s.lastByte == '(' || s.lastByte == ','
	return startsArgument && rest != "" && (rest[0] == ')' || rest[0] == ',')
}

// innermost returns the last bracket that is open, or nil.
func (s *scanner) innermost() *bracket {
	if len(s.brackets) == 0 {
		return nil
	}
	return &s.brackets[len(s.brackets)-1]
}

func (s *scanner) readPunctuation(c byte) {
	switch c {
	case '(':
		s.openParenthesis()
	case '[', '{':
		s.brackets = append(s.brackets, bracket{})
	case ')', ']', '}':
		s.brackets = s.brackets[:max(0, len(s.brackets)-1)]
	case ',':
		if open := s.innermost(); open != nil {
			open.argument++
		}
	case '<':
		if isWordByte[s.lastByte] {
			s.genericName = s.word
		}
	case ';':
		s.genericName = ""
	}
	s.lastByte = c
	s.offset++
}

func (s *scanner) openParenthesis() {
	var open bracket
	switch {
	case isWordByte[s.lastByte]:
		open.call = s.word
		s.Calls = append(s.Calls, s.word)
	case s.lastByte == '>':
		open.call = s.genericName
	}
	s.brackets = append(s.brackets, open)
}
