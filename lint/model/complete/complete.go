// Package complete says what could stand at a place in a file that is being typed.
//
// The model's links go from a text to what it names. This package goes the other way: it finds the type of the place,
// as the linker would, and lists the names that suit it. The line is half typed, so [At] goes by the text before
// the cursor, and not by the links of the file.
//
// A completer starts with the whole line before the cursor as the typed text. Each step narrows that to the word that
// is being typed, and offers the names that match it. A method that is named for a sort of thing, such as keys or
// colors, offers those.
package complete

import (
	"strings"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/lint/model"
	"github.com/cfgtool/cfgtool/lint/model/script"
	"github.com/cfgtool/cfgtool/lint/schema"
)

// A Category is what a choice is, for an editor's icons.
type Category uint8

// The categories.
const (
	Section   Category = iota
	SchemaKey          // a key that the schema describes
	OwnKey             // a key that some section has
	Word
	Color
	Command
	File
	Name // one that the game declares, such as a group
)

// A Choice is one text that could stand at the cursor.
type Choice struct {
	Text     string
	Category Category
	// Start is the offset from which it replaces what is typed. Suffix is to be inserted after it.
	Start  int
	Suffix string
	// Detail is a few words, and About a sentence. Either may be "".
	Detail, About string
}

// A List is choices, the likeliest first.
type List struct {
	Choices []Choice
	// Incomplete means that there may be others once more is typed.
	Incomplete bool
}

// Most is the largest number of choices in a list.
const Most = 300

// A completer collects the choices for one cursor.
type completer struct {
	*model.View
	List
	file    *model.File
	section string
	// typed is the text before the cursor that a choice would replace. It ends at the cursor.
	typed   ast.Span
	offered map[string]bool
}

// At returns the choices at an offset of a file, which may have edits that the view has not seen.
func At(view *model.View, file *model.File, offset int) List {
	s, n := newCompleter(view, file, offset)
	line := s.text()
	switch {
	case s.inComment(n):
	case s.enterValue(n):
		s.value(n)
	case strings.HasPrefix(strings.TrimLeft(line, "! "), "["):
		if !strings.Contains(line, "]") {
			s.skipPast("[@")
			s.sections(schema.Kinds{})
		}
	case strings.HasPrefix(line, "@"):
		s.include()
	case strings.HasPrefix(line, "%"):
		s.commandLine(line[1:], script.OnOwnLine)
	default:
		s.keys()
	}
	return s.List
}

// newCompleter starts with the line up to the cursor as what is typed. The node is nil on a last line that is empty.
func newCompleter(view *model.View, file *model.File, offset int) (*completer, *ast.Node) {
	n, section := file.NodeAt(offset)
	s := &completer{View: view, file: file, section: section, typed: ast.Span{End: offset}, offered: map[string]bool{}}
	s.startAt(file.Line(file.LineOf(offset)).Start)
	return s, n
}

func (s *completer) text() string { return s.typed.Of(s.file.Text) }

func (s *completer) inComment(n *ast.Node) bool {
	isInBlock := n != nil && n.Is(ast.Block) && s.typed.End <= n.Value.End
	return strings.Contains(s.text(), ";") && !isInBlock
}

// enterValue reports whether the cursor is after the = of an entry. If so, the typed text becomes the current item.
func (s *completer) enterValue(n *ast.Node) bool {
	if n == nil || n.Kind != ast.Entry || s.typed.End <= n.Name.End {
		return false
	}
	equals := strings.IndexByte(s.file.Text[n.Name.End:s.typed.End], '=')
	switch {
	case equals < 0:
		return false
	case n.Is(ast.Block):
		s.startAt(n.Value.Start)
	default:
		s.startAt(max(s.typed.Start, n.Name.End+equals+1))
		s.skipPast("#")
	}
	return true
}

// startAt moves the start of the typed text to an offset, and past any blanks.
func (s *completer) startAt(offset int) {
	s.typed.Start = min(offset, s.typed.End)
	s.trim(" \t")
}

// narrowTo shortens the typed text to a suffix of itself.
func (s *completer) narrowTo(suffix string) { s.typed.Start = max(s.typed.End-len(suffix), 0) }

// trim drops some characters from the start of the typed text.
func (s *completer) trim(characters string) { s.narrowTo(strings.TrimLeft(s.text(), characters)) }

// skipPast starts the typed text after the last of some characters.
func (s *completer) skipPast(characters string) {
	s.startAt(s.typed.Start + strings.LastIndexAny(s.text(), characters) + 1)
}

// withTypedRestored runs a step that may move the start of the typed text, and then restores it.
func (s *completer) withTypedRestored(step func()) {
	typed := s.typed
	step()
	s.typed = typed
}

func (s *completer) isFull() bool { return len(s.Choices) == Most }

// wants reports whether offer would accept a text. Callers ask it first if a choice's details are costly.
func (s *completer) wants(text string) bool {
	if text == "" || !Matches(text, s.text()) || s.offered[text] {
		return false
	}
	s.Incomplete = s.Incomplete || s.isFull()
	return !s.isFull() && ast.Printable(text) == text
}

// offer adds a choice, if it matches the typed text and is new.
func (s *completer) offer(choice Choice) {
	if s.wants(choice.Text) {
		choice.Start = s.typed.Start
		s.offered[choice.Text] = true
		s.Choices = append(s.Choices, choice)
	}
}

func (s *completer) offerAll(category Category, detail string, texts ...string) {
	for _, text := range texts {
		s.offer(Choice{Text: text, Category: category, Detail: detail})
	}
}

// Matches reports whether a name has the letters of what was typed, in order and in any case.
func Matches(name, typed string) bool {
	for i := 0; i < len(name) && typed != ""; i++ {
		if lowerASCII(name[i]) == lowerASCII(typed[0]) {
			typed = typed[1:]
		}
	}
	return typed == ""
}

func lowerASCII(c byte) byte {
	if 'A' <= c && c <= 'Z' {
		return c - 'A' + 'a'
	}
	return c
}
