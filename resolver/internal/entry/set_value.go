package entry

import (
	"strings"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/resolver/internal/names"
)

// setValue gives e the value of a node in its origin's text. If its scalar is then classCell, it still needs a cell.
// References with the same text share an origin in known. If that is nil, e must have an origin of its own.
func (e *Entry) setValue(n *names.Names, node *ast.Node, known map[string]*origin) {
	text := e.origin.text
	written := node.Value.Of(text)
	e.setSpan(node.Value)
	switch {
	case node.Is(ast.Block):
		e.meta |= quotedBit
		if strings.Contains(written, `""`) {
			e.cloneOrigin()
			e.setText(node.ItemTexts(text)[0])
		}
		e.classifyText()
	case written == "@":
		e.meta |= uint32(Self)
		e.scalar = classSelf
	case ast.IsReference(written):
		if node.Is(ast.List) {
			written = strings.Join(node.ItemTexts(text), "#")
		}
		e.origin = referenceOrigin(n, e.origin, written, known)
		e.setSpan(ast.Span{End: len(written)})
		e.meta |= uint32(Reference)
	case node.Is(ast.List):
		e.cloneOrigin()
		e.setItems(node.ItemTexts(text))
	default:
		e.classifyText()
	}
}

// setSpan says where the value lies in the origin's text, and makes its form Plain.
func (e *Entry) setSpan(value ast.Span) {
	e.offset = uint32(value.Start)
	e.meta = uint32(value.Len()) << lengthShift
}

// classifyText sets the form and the scalar of a value that is one text.
func (e *Entry) classifyText() {
	text := e.Text()
	switch {
	case startsWithPercent(text):
		e.meta |= uint32(Percent)
	case e.Quoted() && HasTilde(text): // a block holds no range, so it must not be packed as one
		e.scalar = classCell
	default:
		e.scalar = pack(text)
	}
}

// setText makes text all that the entry's origin holds. That origin must be its own.
func (e *Entry) setText(text string) {
	e.origin.text = text
	e.offset = 0
	e.meta = uint32(len(text))<<lengthShift | e.meta&quotedBit
}

// cloneOrigin gives the entry an origin that the caller may change.
func (e *Entry) cloneOrigin() { e.origin = new(*e.origin) }

// referenceOrigin returns the origin of a reference: one that is shared through known, or else from, which it changes.
func referenceOrigin(n *names.Names, from *origin, written string, known map[string]*origin) *origin {
	if known != nil {
		if shared := known[written]; shared != nil {
			return shared
		}
		from = &origin{file: from.file}
		known[written] = from
	}
	from.text = written
	ref := ast.SplitReference(written, ast.Span{End: len(written)})
	if ref.HasKey {
		from.key = n.Keys.Intern(ref.Key.Of(written))
	}
	if name := ref.Section.Of(written); strings.IndexByte(name, '@') >= 0 {
		from.section = ^names.ID(0) // see Entry.Target
		from.chained = true
	} else if name != "" {
		from.section = n.Sections.Intern(name)
	}
	return from
}
