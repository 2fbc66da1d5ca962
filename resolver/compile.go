package resolver

import (
	"strings"

	"github.com/cfgtool/cfgtool/ast"
)

// A file is a source made ready to load. It depends on no other file and on no state,
// so files are compiled side by side, and a reload uses again those that are unchanged.
type file struct {
	origin      // shared by its plain entries
	serial      id
	source      *ast.Source
	steps       []step
	diagnostics []ast.Diagnostic
}

// A step is a header, an include or a command, or none of them, and then the entries below it.
type step struct {
	table
	file       *file
	at         uint32 // where the line starts
	start, end uint32 // the node's Name
	kind       ast.Kind
	flags      ast.Flags
	// regular means that the table can become a section's as it is: it has no += and no key twice.
	regular bool
}

func (s *step) name() ast.Span { return ast.Span{Start: int(s.start), End: int(s.end)} }

func (s *step) place() ast.Place {
	if s == nil {
		return ast.Place{}
	}
	n := ast.NodeAt(s.file.source, int(s.at))
	return ast.Place{Source: s.file.source, Span: n.Code(s.file.text)}
}

func (c *Config) compile(src *ast.Source) *file {
	text := src.Text
	f := &file{serial: id(c.compiles.Add(1)), source: src}
	f.origin = origin{text: text, file: f}
	// Counting bytes is nearly free. The cap keeps a file full of them, in comments say, from reserving too much.
	entries := backed[entry](min(strings.Count(text, "="), len(text)/8))[:0]
	f.steps = append(backed[step](1 + min(strings.Count(text, "["), len(text)/32))[:0], step{file: f, regular: true})
	first := 0
	finishStep := func() {
		last := &f.steps[len(f.steps)-1]
		t, distinct := newTable(entries[first:len(entries):len(entries)])
		last.table, last.regular, first = t, last.regular && distinct, len(entries)
	}

	references := map[string]*origin{}
	scanner := ast.NewScanner(src)
	for n := &scanner.Node; scanner.Scan(); {
		switch n.Kind {
		case ast.Entry:
			entries = append(entries, entry{})
			e := &entries[len(entries)-1]
			e.from, e.key, e.at = &f.origin, c.keys.intern(n.Name.Of(text)), uint32(n.Span.Start)
			if v := n.Value; n.Flags == 0 && v.End > v.Start && text[v.Start] != '@' && text[v.Start] != '%' {
				e.offset, e.meta, e.number = uint32(v.Start), uint32(v.Len())<<lengthShift, prepareNumber(v.Of(text))
			} else {
				c.setValue(e, n, references)
				if n.Is(ast.Appends) && !n.Is(ast.Block) { // a block replaces the value
					e.ownOrigin()
					e.from.appended, f.steps[len(f.steps)-1].regular = true, false
				}
			}
		case ast.Header, ast.Include, ast.Command:
			finishStep()
			f.steps = append(f.steps, step{
				file: f, at: uint32(n.Span.Start), start: uint32(n.Name.Start), end: uint32(n.Name.End),
				kind: n.Kind, flags: n.Flags, regular: true,
			})
		}
	}
	finishStep()
	f.diagnostics = scanner.Diagnostics
	return f
}

// setValue gives e the value of n, a node in e.from.text. References with the same text share an origin in known, if it is not nil.
func (c *Config) setValue(e *entry, n *ast.Node, known map[string]*origin) {
	text := e.from.text
	written := n.Value.Of(text)
	e.offset, e.meta = uint32(n.Value.Start), uint32(len(written))<<lengthShift|uint32(textForm(written))
	switch {
	case n.Is(ast.Block):
		if e.meta |= quotedBit; strings.Contains(written, `""`) {
			e.ownOrigin()
			e.setText(n.ItemTexts(text)[0], e.form())
		}
	case written == "@":
		e.meta, e.number = e.meta|uint32(self), nameAsNumber
	case ast.IsReference(written):
		if n.Is(ast.List) {
			written = strings.Join(n.ItemTexts(text), "#")
		}
		e.from = c.referenceOrigin(e.from, written, known)
		e.offset, e.meta = 0, uint32(len(written))<<lengthShift|uint32(reference)
	case n.Is(ast.List):
		e.ownOrigin()
		e.from.list = &list{items: n.ItemTexts(text)}
		for _, item := range e.from.list.items {
			e.from.list.ranged = e.from.list.ranged || hasTilde(item)
		}
		e.meta = e.meta&^formMask | uint32(listed)
	case e.form() == plain:
		e.number = prepareNumber(written)
	}
}

func (c *Config) referenceOrigin(from *origin, written string, known map[string]*origin) *origin {
	if known != nil {
		if shared := known[written]; shared != nil {
			return shared
		}
		from = &origin{file: from.file}
		known[written] = from
	}
	ref := ast.SplitReference(written, ast.Span{End: len(written)})
	if from.text = written; ref.HasKey {
		from.key = c.keys.intern(ref.Key.Of(written))
	}
	if name := ref.Section.Of(written); strings.IndexByte(name, '@') >= 0 {
		from.section, from.chained = noParent, true
	} else if name != "" {
		from.section = c.sections.intern(name)
	}
	return from
}
