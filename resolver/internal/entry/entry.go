// Package entry holds assignments in a form that is quick to load and quick to read.
//
// [Compile] turns the text of one file into a [File]: a list of steps (headers, includes and commands),
// each with a [Table] of the entries below it. A file depends on no other file and on no config, so files
// are compiled side by side, and a reload uses again those that are unchanged.
//
// An [Entry] is 32 bytes, points into its file's text, and never changes once a reader can see it.
// A plain number, a range of them or a boolean is packed into the entry as a [Scalar]. Any other
// text that may be a number or a vector is parsed at its first typed read, and kept as a [Parsed].
package entry

import (
	"slices"
	"strings"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/resolver/internal/names"
)

// An Entry is one assignment. Two entries are == if one is a copy of the other.
type Entry struct {
	origin    *origin
	Key       names.ID
	lineStart uint32 // where the assignment starts in origin.file
	offset    uint32 // where the value starts in origin.text
	meta      uint32 // from the high bits down: the value's length, quotedBit, and its Form
	scalar    Scalar
}

// A Form is what a read has to do with a value.
type Form uint32

// The forms.
const (
	Plain     Form = iota // one text
	Self                  // @
	None                  // no value, as in Absent
	Percent               // starts with %
	List                  // has a # in it, or was appended to
	Reference             // leads to another key
)

const (
	formMask    = 7
	quotedBit   = 8
	lengthShift = 4
)

// An origin holds the fields that would make an Entry large. The plain entries of a file share one.
// A list, a reference, a write or an entry with a history has its own.
type origin struct {
	text     string
	cells    []cell // one for each item of a list, or else one for each entry whose scalar has classCell
	list     *list
	file     *File
	previous *Entry // the assignment that this one replaced or extended

	// section and key are where a reference leads. 0 is the section that was asked, or the same key.
	section, key names.ID
	copiedFrom   names.ID // the ancestor whose list a += started from
	chained      bool     // the section of a reference is written A@B
	appends      bool
	afterLoad    bool // it was written outside a load
	author       Author
}

// An Author is what made an assignment.
type Author uint8

// The authors.
const (
	ByFile    Author = iota // a line Key = Value
	ByCommand               // a % command
	ByProgram               // a write through a cursor
	BuiltIn                 // orx itself, in [System] and [Color]
)

var authorNames = [...]string{ByFile: "file", ByCommand: "command", ByProgram: "program", BuiltIn: "built-in"}

func (a Author) String() string { return authorNames[a] }

// These stand in for the entry of a key that has none.
var (
	// Absent is for a key that nothing sets.
	Absent = &NoKeys.entries[0]
	// Endless is for a lookup that does not end.
	Endless = &Entry{origin: &origin{}, meta: uint32(Reference)}
)

// Form says what a read has to do with the value.
func (e *Entry) Form() Form { return Form(e.meta & formMask) }

// Quoted reports whether the value is a block.
func (e *Entry) Quoted() bool { return e.meta&quotedBit != 0 }

// Text returns the value as it is written, unless it is a list.
func (e *Entry) Text() string {
	length := e.meta >> lengthShift
	return e.origin.text[e.offset : e.offset+length]
}

// Scalar returns the value as it was packed.
func (e *Entry) Scalar() Scalar { return e.scalar }

// Author returns what made the assignment.
func (e *Entry) Author() Author { return e.origin.author }

// AfterLoad reports whether the assignment was made outside a load.
func (e *Entry) AfterLoad() bool { return e.origin.afterLoad }

// File returns the file whose line made the assignment, or nil.
func (e *Entry) File() *File { return e.origin.file }

// Appends reports whether the assignment is a +=.
func (e *Entry) Appends() bool { return e.origin.appends }

// Previous returns the assignment that this one replaced or extended, or nil.
func (e *Entry) Previous() *Entry { return e.origin.previous }

// CopiedFrom returns the ancestor whose list a += started from, or 0.
func (e *Entry) CopiedFrom() names.ID { return e.origin.copiedFrom }

// Target returns where a reference leads. A section of 0 is the one that was asked, and a key of 0 is the same key.
// The section of a chained reference means nothing, but is not 0.
func (e *Entry) Target() (section, key names.ID) { return e.origin.section, e.origin.key }

// Chained reports whether the section of a reference is written A@B, and so depends on which sections exist.
func (e *Entry) Chained() bool { return e.origin.chained }

// TargetName returns the section of a reference as it is written.
func (e *Entry) TargetName() string {
	name, _, _ := strings.Cut(e.Text()[1:], ".")
	return name
}

// Count returns the number of items.
func (e *Entry) Count() int {
	if e.Form() == List {
		return len(e.origin.list.items)
	}
	return 1
}

// Item returns an item as it is written.
func (e *Entry) Item(i int) string {
	if e.Form() == List {
		return e.origin.list.items[i]
	}
	return e.Text()
}

// Items returns the items as they are written. The caller must not change them.
func (e *Entry) Items() []string {
	if e.Form() == List {
		items := e.origin.list.items
		return slices.Clip(items)
	}
	return []string{e.Text()}
}

// AllowsRanges reports whether orx looks for ranges in the value, or in the result of its command.
func (e *Entry) AllowsRanges() bool {
	if e.Form() == List {
		return e.origin.list.allowsRanges
	}
	return !e.Quoted() && HasTilde(e.Text())
}

// HasTilde reports whether a text has the mark of a range.
func HasTilde(text string) bool { return strings.IndexByte(text, '~') >= 0 }

// Literal returns the value in the form in which it is saved. A value that is not a list
// is appended to buffer, which is returned, so that saving a config needs no allocation for each key.
func (e *Entry) Literal(buffer []string) (ast.Literal, []string) {
	literal := ast.Literal{
		Quoted:    e.Quoted(),
		NoRanges:  !e.AllowsRanges(),
		Reference: e.Form() == Reference || e.Form() == Self,
	}
	if e.Form() == List {
		literal.Items = e.Items()
		return literal, buffer
	}
	buffer = append(buffer, e.Text())
	literal.Items = buffer[len(buffer)-1:]
	return literal, buffer
}
