package ast

import (
	"sort"
	"strings"
)

// Kind says what a node is.
type Kind uint8

// The kinds of node.
const (
	Blank   Kind = iota // an empty line
	Comment             // ; text
	Header              // [Name@Parent]
	Entry               // Key = Value
	Include             // @condition?path@
	Command             // % command
	Invalid             // a line that orx skips
)

// Flags holds the details of a node.
type Flags uint8

// The flags.
const (
	Clears      Flags = 1 << iota // a header written ![Name]
	Conditional                   // an include with a condition
	Appends                       // an entry written with +=
	Block                         // a value in quotes
	List                          // a value with a # in it
	Continued                     // a list that goes on over a line end
)

// A Node is one line, or the several lines of one entry.
type Node struct {
	Kind  Kind
	Flags Flags
	// Span is the whole node, with its indentation and its line end.
	Span Span
	// Name is an entry's key, the inside of a header's brackets, an include's
	// path, the text after a command's %, or the text of an invalid line.
	Name Span
	// Value is an entry's value or an include's condition. It leaves out the quotes
	// of a block, the first of two opening quotes, and the last # of a closing ##.
	Value Span
	// Rest is what stands after the node on its last line: a comment, or text that orx ignores.
	Rest Span
}

// Is reports whether the node has any of the flags.
func (n *Node) Is(flags Flags) bool { return n.Flags&flags != 0 }

// Code returns the span of the node without its indentation, its Rest and its line end.
func (n *Node) Code(text string) Span {
	return trimBlanks(text, Span{n.Span.Start, n.Rest.Start})
}

// A File is a parsed source.
type File struct {
	*Source
	Nodes       []Node
	Diagnostics []Diagnostic
}

// Parse reads all of src. It goes on after a mistake, and records it in Diagnostics.
func Parse(src *Source) *File {
	file := &File{Source: src, Nodes: make([]Node, 0, 1+strings.Count(src.Text, "\n"))}
	s := NewScanner(src)
	for s.Scan() {
		file.Nodes = append(file.Nodes, s.Node)
	}
	file.Diagnostics = s.Diagnostics
	return file
}

// Bytes prints the tree. For a tree as parsed, it gives the bytes that were decoded.
func (f *File) Bytes() []byte {
	var text strings.Builder
	for i := range f.Nodes {
		text.WriteString(f.Nodes[i].Span.Of(f.Text))
	}
	return f.Encode(text.String())
}

// NodeAt parses the one node that starts at offset.
func NodeAt(src *Source, offset int) Node {
	s := Scanner{src: src, text: src.Text, next: offset, singleNode: true}
	s.Scan()
	return s.Node
}

// IndexAt returns the index of the node that holds a byte offset. The end of the text belongs to the last node.
func (f *File) IndexAt(offset int) int {
	return sort.Search(len(f.Nodes), func(i int) bool { return f.Nodes[i].Span.Start > offset }) - 1
}
