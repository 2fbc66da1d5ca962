package entry

import (
	"strings"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/resolver/internal/memory"
	"github.com/cfgtool/cfgtool/resolver/internal/names"
)

// A File is a source made ready to load.
type File struct {
	origin      origin // shared by its plain entries
	Source      *ast.Source
	Steps       []Step
	Diagnostics []ast.Diagnostic
}

// A Step is a header, an include or a command, and then the entries below it. The first of a file has only entries.
type Step struct {
	Table
	File       *File
	at         uint32 // where the line starts
	start, end uint32 // the node's Name
	Kind       ast.Kind
	Flags      ast.Flags
	// Regular means that the table can become a section's as it is: it has no += and no key twice.
	Regular bool
}

// NameSpan returns the inside of a header, the file of an include or the line of a command.
func (s *Step) NameSpan() ast.Span { return ast.Span{Start: int(s.start), End: int(s.end)} }

// Name returns the text at NameSpan.
func (s *Step) Name() string { return s.File.origin.text[s.start:s.end] }

// Condition returns the condition of an include.
func (s *Step) Condition() ast.Place {
	return ast.Place{Source: s.File.Source, Span: ast.NodeAt(s.File.Source, int(s.at)).Value}
}

// Place returns the step's line. A nil step has the zero place.
func (s *Step) Place() ast.Place {
	if s == nil {
		return ast.Place{}
	}
	return s.File.place(s.at)
}

// Written returns the entries in the order of their lines, with any key as often as it is written.
func (s *Step) Written() []Entry { return s.entries }

func (f *File) place(at uint32) ast.Place {
	if f == nil {
		return ast.Place{}
	}
	node := ast.NodeAt(f.Source, int(at))
	return ast.Place{Source: f.Source, Span: node.Code(f.Source.Text)}
}

type compiler struct {
	names      *names.Names
	file       *File
	entries    []Entry
	stepStart  int // the first entry of the last step
	cells      Scalar
	references map[string]*origin // references with the same text share an origin
}

// Compile makes a source ready to load. It is safe for concurrent use.
func Compile(n *names.Names, src *ast.Source) *File {
	text := src.Text
	f := &File{Source: src}
	f.origin = origin{text: text, file: f}
	c := compiler{names: n, file: f, references: map[string]*origin{}}
	// Counting bytes is nearly free. The caps keep a file full of them, in comments say, from reserving too much.
	c.entries = memory.Touched[Entry](min(strings.Count(text, "="), len(text)/8))[:0]
	f.Steps = memory.Touched[Step](1 + min(strings.Count(text, "["), len(text)/32))[:1]
	f.Steps[0] = Step{File: f, Regular: true}

	scanner := ast.NewScanner(src)
	for node := &scanner.Node; scanner.Scan(); {
		switch node.Kind {
		case ast.Entry:
			c.addEntry(node)
		case ast.Header, ast.Include, ast.Command:
			c.finishStep()
			f.Steps = append(f.Steps, Step{
				File: f, Kind: node.Kind, Flags: node.Flags, Regular: true,
				at: uint32(node.Span.Start), start: uint32(node.Name.Start), end: uint32(node.Name.End),
			})
		}
	}
	c.finishStep()
	f.origin.cells = make([]cell, c.cells)
	f.Diagnostics = scanner.Diagnostics
	return f
}

func (c *compiler) lastStep() *Step { return &c.file.Steps[len(c.file.Steps)-1] }

func (c *compiler) finishStep() {
	s, end := c.lastStep(), len(c.entries)
	distinct := s.Table.init(c.entries[c.stepStart:end:end])
	s.Regular = s.Regular && distinct
	c.stepStart = end
}

func (c *compiler) addEntry(node *ast.Node) {
	shared := &c.file.origin
	name, written := node.Name.Of(shared.text), node.Value.Of(shared.text)
	key := c.names.Keys.Find(name) // it is inlined, and nearly all keys have been seen before
	if key == 0 {
		key = c.names.Keys.Intern(name)
	}
	e := Entry{from: shared, Key: key, at: uint32(node.Span.Start)}
	if node.Flags == 0 && written != "" && written[0] != '@' && written[0] != '%' { // most lines
		e.offset, e.meta, e.scalar = uint32(node.Value.Start), uint32(len(written))<<lengthShift, pack(written)
	} else {
		c.setUnusualValue(&e, node)
	}
	if e.scalar == classCell && e.from == shared {
		e.scalar |= c.cells << classBits
		c.cells++
	}
	c.entries = append(c.entries, e)
}

func (c *compiler) setUnusualValue(e *Entry, node *ast.Node) {
	e.setValue(c.names, node, c.references)
	if node.Is(ast.Appends) && !node.Is(ast.Block) { // a block replaces the value
		e.ownOrigin()
		e.from.appends = true
		c.lastStep().Regular = false
	}
	if e.scalar == classCell && e.from != &c.file.origin {
		e.from.cells = make([]cell, 1)
	}
}

// setValue gives e the value of a node in e.from.text. If its scalar is then classCell, the caller must give it a cell.
// References with the same text share an origin in known. If that is nil, e must have an origin of its own.
func (e *Entry) setValue(n *names.Names, node *ast.Node, known map[string]*origin) {
	text := e.from.text
	written := node.Value.Of(text)
	e.offset, e.meta = uint32(node.Value.Start), uint32(len(written))<<lengthShift
	switch {
	case node.Is(ast.Block):
		e.meta |= quotedBit
		if strings.Contains(written, `""`) {
			e.ownOrigin()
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
		e.from = referenceOrigin(n, e.from, written, known)
		e.offset, e.meta = 0, uint32(len(written))<<lengthShift|uint32(Reference)
	case node.Is(ast.List):
		e.ownOrigin()
		e.setItems(node.ItemTexts(text))
	default:
		e.classifyText()
	}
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
	e.from.text, e.offset = text, 0
	e.meta = uint32(len(text))<<lengthShift | e.meta&quotedBit
}

// ownOrigin gives the entry an origin that the caller may change.
func (e *Entry) ownOrigin() { e.from = new(*e.from) }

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
		from.section, from.chained = ^names.ID(0), true
	} else if name != "" {
		from.section = n.Sections.Intern(name)
	}
	return from
}
