package entry

import (
	"strings"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/resolver/internal/memory"
	"github.com/cfgtool/cfgtool/resolver/internal/names"
)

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
	entryCount := min(strings.Count(text, "="), len(text)/8)
	headerCount := min(strings.Count(text, "["), len(text)/32)
	c.entries = memory.Prefault[Entry](entryCount)[:0]
	f.Steps = memory.Prefault[Step](1 + headerCount)[:1]
	f.Steps[0] = Step{File: f, Adoptable: true}

	scanner := ast.NewScanner(src)
	node := &scanner.Node
	for scanner.Scan() {
		switch node.Kind {
		case ast.Entry:
			c.addEntry(node)
		case ast.Header, ast.Include, ast.Command:
			c.finishStep()
			f.Steps = append(f.Steps, Step{
				File: f, Kind: node.Kind, Flags: node.Flags, Adoptable: true,
				lineStart: uint32(node.Span.Start),
				nameStart: uint32(node.Name.Start), nameEnd: uint32(node.Name.End),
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
	s := c.lastStep()
	end := len(c.entries)
	distinct := s.Table.init(c.entries[c.stepStart:end:end])
	s.Adoptable = s.Adoptable && distinct
	c.stepStart = end
}

func (c *compiler) addEntry(node *ast.Node) {
	shared := &c.file.origin
	name := node.Name.Of(shared.text)
	written := node.Value.Of(shared.text)
	key := c.names.Keys.Find(name) // it is inlined, and nearly all keys have been seen before
	if key == 0 {
		key = c.names.Keys.Intern(name)
	}
	e := Entry{origin: shared, Key: key, lineStart: uint32(node.Span.Start)}
	if node.Flags == 0 && written != "" && written[0] != '@' && written[0] != '%' { // most lines
		e.setSpan(node.Value)
		e.scalar = pack(written)
	} else {
		c.setSpecialValue(&e, node)
	}
	if e.scalar == classCell && e.origin == shared {
		e.scalar |= c.cells << classBits
		c.cells++
	}
	c.entries = append(c.entries, e)
}

func (c *compiler) setSpecialValue(e *Entry, node *ast.Node) {
	e.setValue(c.names, node, c.references)
	if node.Is(ast.Appends) && !node.Is(ast.Block) { // a block replaces the value
		e.cloneOrigin()
		e.origin.appends = true
		c.lastStep().Adoptable = false
	}
	if e.scalar == classCell && e.origin != &c.file.origin {
		e.origin.cells = make([]cell, 1)
	}
}
