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
	AsCommandSets Syntax = iota // as orx's SetString: lists, references and commands, but no blocks
	AsWritten                   // the same, and a text in quotes is a block
	AsLiteral                   // text that reads back as it is
)

// A Writer is what makes an assignment that is no line of a file.
type Writer struct {
	Author Author
	Live   bool // it writes outside a load
	file   *File
	at     uint32
}

// AsWriter returns the writer for a command in the entry's value.
func (e *Entry) AsWriter(live bool) Writer { return Writer{ByCommand, live, e.from.file, e.at} }

// AsWriter returns the writer for the step's command.
func (s *Step) AsWriter() Writer { return Writer{ByCommand, false, s.File, s.at} }

// New returns the entry of a write.
func New(n *names.Names, key names.ID, text string, syntax Syntax, by Writer) Entry {
	e := Entry{Key: key, at: by.at, from: &origin{text: text, author: by.Author, live: by.Live, file: by.file}}
	if syntax == AsLiteral {
		e.setLiteral(text)
	} else {
		node := ast.ValueNode(text)
		if syntax == AsWritten && strings.HasPrefix(text, `"`) {
			if block, isBlock := ast.BlockNode(text); isBlock {
				node = block
			}
		}
		e.setValue(n, &node, nil)
	}
	if e.scalar == classCell {
		e.from.cells = make([]cell, 1)
	}
	return e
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
	e.ownOrigin()
	e.from.appends = true
	return e
}

// A Batch makes built-in entries with few allocations, as each load needs hundreds for the colours.
type Batch struct {
	origins []origin
	cells   []cell
}

// NewBatch reserves room for a number of values.
func NewBatch(size int) *Batch { return &Batch{make([]origin, 0, size), make([]cell, 0, size)} }

func (b *Batch) add(text string, form Form) Entry {
	b.origins = append(b.origins, origin{text: text, author: BuiltIn})
	return Entry{from: &b.origins[len(b.origins)-1], meta: uint32(len(text))<<lengthShift | uint32(form)}
}

// Vector returns an entry, still without a key, whose value is the text of a vector.
func (b *Batch) Vector(text string) Entry {
	e := b.add(text, Plain)
	b.cells = append(b.cells, make([]cell, 1)...)
	e.from.cells, e.scalar = b.cells[len(b.cells)-1:], classCell
	return e
}

// Reference returns an entry, still without a key, that leads to another key of the same section.
func (b *Batch) Reference(text string, key names.ID) Entry {
	e := b.add(text, Reference)
	e.from.key = key
	return e
}
