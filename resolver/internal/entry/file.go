package entry

import (
	"github.com/cfgtool/cfgtool/ast"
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
	File               *File
	lineStart          uint32
	nameStart, nameEnd uint32
	Kind               ast.Kind
	Flags              ast.Flags
	// Adoptable means that the table can become a section's as it is: it has no += and no key twice.
	Adoptable bool
}

// NameSpan returns the inside of a header, the file of an include or the line of a command.
func (s *Step) NameSpan() ast.Span { return ast.Span{Start: int(s.nameStart), End: int(s.nameEnd)} }

// Name returns the text at NameSpan.
func (s *Step) Name() string { return s.File.origin.text[s.nameStart:s.nameEnd] }

// Condition returns the condition of an include.
func (s *Step) Condition() ast.Place {
	return ast.Place{Source: s.File.Source, Span: ast.NodeAt(s.File.Source, int(s.lineStart)).Value}
}

// Place returns the step's line. A nil step has the zero place.
func (s *Step) Place() ast.Place {
	if s == nil {
		return ast.Place{}
	}
	return s.File.place(s.lineStart)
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
