package entry

import (
	"strings"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/resolver/internal/names"
)

// A Syntax says how the text of a write is read.
type Syntax uint8

// The syntaxes.
const (
	CommandSyntax Syntax = iota // as orx's SetString: lists, references and commands, but no blocks
	FileSyntax                  // the same, and a text in quotes is a block
	LiteralSyntax               // text that reads back as it is
)

// A Writer is the source of an assignment that is not a line of a file: a command, the program or orx itself.
type Writer struct {
	Author    Author
	AfterLoad bool // it writes outside a load
	file      *File
	lineStart uint32
}

// AsWriter returns the writer for a command in the entry's value.
func (e *Entry) AsWriter(afterLoad bool) Writer {
	return Writer{Author: ByCommand, AfterLoad: afterLoad, file: e.origin.file, lineStart: e.lineStart}
}

// AsWriter returns the writer for the step's command.
func (s *Step) AsWriter() Writer {
	return Writer{Author: ByCommand, file: s.File, lineStart: s.lineStart}
}

// New returns the entry of a write.
func New(n *names.Names, key names.ID, text string, syntax Syntax, by Writer) Entry {
	from := &origin{text: text, author: by.Author, afterLoad: by.AfterLoad, file: by.file}
	e := Entry{Key: key, lineStart: by.lineStart, origin: from}
	if syntax == LiteralSyntax {
		e.setLiteral(text)
	} else {
		node := parseValue(text, syntax)
		e.setValue(n, &node, nil)
	}
	if e.scalar == classCell {
		e.origin.cells = make([]cell, 1)
	}
	return e
}

func parseValue(text string, syntax Syntax) ast.Node {
	if syntax == FileSyntax && strings.HasPrefix(text, `"`) {
		if block, isBlock := ast.BlockNode(text); isBlock {
			return block
		}
	}
	return ast.ValueNode(text)
}

func (e *Entry) setLiteral(text string) {
	if startsWithPercent(text) {
		text = "%" + text
	}
	if text != "" {
		e.meta = quotedBit
	}
	e.setText(text)
	e.classifyText()
}

// AsAppend returns the entry of a write as a += that found no list to extend.
func (e Entry) AsAppend() Entry {
	e.cloneOrigin()
	e.origin.appends = true
	return e
}

// A Batch makes built-in entries with few allocations, as each load needs hundreds for the colours.
type Batch struct {
	origins []origin
	cells   []cell
}

// NewBatch reserves room for a number of values.
func NewBatch(size int) *Batch {
	return &Batch{origins: make([]origin, 0, size), cells: make([]cell, 0, size)}
}

func (b *Batch) add(text string, form Form) Entry {
	b.origins = append(b.origins, origin{text: text, author: BuiltIn})
	return Entry{origin: &b.origins[len(b.origins)-1], meta: uint32(len(text))<<lengthShift | uint32(form)}
}

// Vector returns an entry, still without a key, whose value is the text of a vector.
func (b *Batch) Vector(text string) Entry {
	e := b.add(text, Plain)
	b.cells = append(b.cells, make([]cell, 1)...)
	e.origin.cells = b.cells[len(b.cells)-1:]
	e.scalar = classCell
	return e
}

// Reference returns an entry, still without a key, that leads to another key of the same section.
func (b *Batch) Reference(text string, key names.ID) Entry {
	e := b.add(text, Reference)
	e.origin.key = key
	return e
}
