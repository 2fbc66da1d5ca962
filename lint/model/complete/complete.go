// Package complete says what could stand at a place in a file that is being typed.
//
// The model's links go from a text to what it names. This package goes the other way: it finds the type of the place,
// as the linker would, and lists the names that suit it. The line is half typed, so [At] goes by the text before
// the cursor, and not by the links of the file.
package complete

import (
	"strings"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/lint/model"
	"github.com/cfgtool/cfgtool/lint/model/script"
	"github.com/cfgtool/cfgtool/lint/schema"
)

// A Sort is what a choice is, for an editor's icons.
type Sort uint8

// The sorts.
const (
	Section   Sort = iota
	SchemaKey      // a key that the schema describes
	OwnKey         // a key that some section has
	Word
	Color
	Command
	File
	Name // one that the game declares, such as a group
)

// A Choice is one text that could stand at the cursor.
type Choice struct {
	Text string
	Sort Sort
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

// Most is how many choices a list holds.
const Most = 300

// A search collects the choices for one cursor.
type search struct {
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
	s, n := newSearch(view, file, offset)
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

// newSearch starts with the line up to the cursor as what is typed. The node is nil on a last line that is empty.
func newSearch(view *model.View, file *model.File, offset int) (*search, *ast.Node) {
	n, section := file.NodeAt(offset)
	s := &search{View: view, file: file, section: section, typed: ast.Span{End: offset}, offered: map[string]bool{}}
	s.startAt(file.Line(file.LineOf(offset)).Start)
	return s, n
}

func (s *search) text() string { return s.typed.Of(s.file.Text) }

func (s *search) inComment(n *ast.Node) bool {
	isInBlock := n != nil && n.Is(ast.Block) && s.typed.End <= n.Value.End
	return strings.Contains(s.text(), ";") && !isInBlock
}

// enterValue reports whether the cursor is after the = of an entry. If so, the typed text becomes the present item.
func (s *search) enterValue(n *ast.Node) bool {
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
func (s *search) startAt(offset int) {
	s.typed.Start = min(offset, s.typed.End)
	s.trim(" \t")
}

// keep makes the typed text just an end of itself.
func (s *search) keep(end string) { s.typed.Start = max(s.typed.End-len(end), 0) }

func (s *search) trim(characters string) { s.keep(strings.TrimLeft(s.text(), characters)) }

// skipPast starts the typed text after the last of some characters.
func (s *search) skipPast(characters string) {
	s.startAt(s.typed.Start + strings.LastIndexAny(s.text(), characters) + 1)
}

// aside runs a step that may move the start of the typed text, and moves that back.
func (s *search) aside(step func()) {
	typed := s.typed
	step()
	s.typed = typed
}

func (s *search) isFull() bool { return len(s.Choices) == Most }

// wants reports whether offer would take a text, for callers whose details take work.
func (s *search) wants(text string) bool {
	if text == "" || !Matches(text, s.text()) || s.offered[text] {
		return false
	}
	s.Incomplete = s.Incomplete || s.isFull()
	return !s.isFull() && ast.Printable(text) == text
}

func (s *search) offer(choice Choice) {
	if s.wants(choice.Text) {
		choice.Start = s.typed.Start
		s.offered[choice.Text] = true
		s.Choices = append(s.Choices, choice)
	}
}

func (s *search) offerAll(sort Sort, detail string, texts ...string) {
	for _, text := range texts {
		s.offer(Choice{Text: text, Sort: sort, Detail: detail})
	}
}

// Matches reports whether a name has the letters of what was typed, in order and in any case.
func Matches(name, typed string) bool {
	for i := 0; i < len(name) && typed != ""; i++ {
		if name[i]|0x20 == typed[0]|0x20 {
			typed = typed[1:]
		}
	}
	return typed == ""
}
