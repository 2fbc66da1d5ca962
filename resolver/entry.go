package resolver

import (
	"slices"
	"strings"
	"sync/atomic"

	"github.com/cfgtool/cfgtool/ast"
)

// An entry is one assignment. It never changes once a reader can see it.
type entry struct {
	from   *origin
	key    id
	at     uint32 // where the assignment starts in from.file
	offset uint32 // where the value starts in from.text
	meta   uint32 // the value's length, then quotedBit, then its form
	number number
}

// A form is what a read has to do with a value.
type form uint32

const (
	plain     form = iota
	self           // @
	cleared        // stands where there is no value
	percent        // starts with %
	listed         // has items in from.list
	reference      // leads to from.section and from.key

	formMask    = 7
	quotedBit   = 8
	lengthShift = 4
)

func (e *entry) form() form   { return form(e.meta & formMask) }
func (e *entry) quoted() bool { return e.meta&quotedBit != 0 }

func (e *entry) text() string {
	return e.from.text[e.offset : e.offset+e.meta>>lengthShift]
}

// An origin is what many entries share. Those of one file have the same one, unless they need more.
type origin struct {
	text     string
	file     *file
	list     *list
	previous *entry                 // the assignment that this one replaced or extended
	saved    *atomic.Pointer[entry] // where a save tells the journal of a list that the program has appended to

	section, key id   // where a reference leads; 0 is the section that was asked, or the same key
	copiedFrom   id   // the ancestor whose list a += started from
	chained      bool // the section of a reference is written A@B
	appended     bool
	live         bool // written outside a load
	author       Author
}

// A list is the items of a value with a # in it.
type list struct {
	items []string
	// extended is set once a += has used the spare capacity of items, so that only one does.
	extended atomic.Bool
	// ranged is whether a ~ makes a range. orx decides that at the first assignment, whatever += adds.
	ranged bool
}

// An Author is what made an assignment.
type Author uint8

// The authors.
const (
	ByFile    Author = iota // a line Key = Value
	ByCommand               // a % command
	ByProgram               // a write through a Cursor
	BuiltIn                 // orx itself, in [System] and [Color]
)

func (a Author) String() string { return [...]string{"file", "command", "program", "built-in"}[a] }

func (e *entry) count() int {
	if e.form() == listed {
		return len(e.from.list.items)
	}
	return 1
}

// item returns an item as it is written.
func (e *entry) item(i int) string {
	if e.form() == listed {
		return e.from.list.items[i]
	}
	return e.text()
}

func (e *entry) items() []string {
	if e.form() == listed {
		return e.from.list.items
	}
	return []string{e.text()}
}

// ranged reports whether orx looks for ranges in the value, or in the result of its command.
func (e *entry) ranged() bool {
	if e.form() == listed {
		return e.from.list.ranged
	}
	return !e.quoted() && hasTilde(e.text())
}

func hasTilde(text string) bool { return strings.IndexByte(text, '~') >= 0 }

// ownOrigin gives the entry an origin that the caller may change.
func (e *entry) ownOrigin() {
	own := *e.from
	e.from = &own
}

// setText makes text the whole value. The entry must have its own origin.
func (e *entry) setText(text string, f form) {
	e.from.text, e.offset, e.number = text, 0, unprepared
	e.meta = uint32(len(text))<<lengthShift | e.meta&quotedBit | uint32(f)
}

func textForm(text string) form {
	if text != "" && text[0] == '%' {
		return percent
	}
	return plain
}

// extend makes the value that of base, with more items after it. The entry must have its own origin.
func (e *entry) extend(base *entry, more []string) {
	items := base.items()
	if base.form() == listed && !base.from.list.extended.CompareAndSwap(false, true) {
		items = slices.Clip(items)
	}
	e.from.list = &list{items: append(items, more...), ranged: base.ranged()}
	e.from.previous, e.from.appended = new(*base), true // base itself would keep its neighbours, and all that they extend
	e.meta, e.number = e.meta&^formMask|uint32(listed), unprepared
}

// node returns the line that made the assignment, if a file has one.
func (e *entry) node() (*ast.Source, ast.Node) {
	if e.from.file == nil {
		return nil, ast.Node{}
	}
	return e.from.file.source, ast.NodeAt(e.from.file.source, int(e.at))
}

// place returns the whole assignment.
func (e *entry) place() ast.Place {
	src, n := e.node()
	if src == nil {
		return ast.Place{}
	}
	return ast.Place{Source: src, Span: n.Code(src.Text)}
}

// itemPlace returns where an item is written, which may be in an assignment that this one extends.
func (e *entry) itemPlace(i int) ast.Place {
	for e.from.appended && e.from.previous != nil {
		if i >= e.from.previous.count() {
			i -= e.from.previous.count()
			break
		}
		e = e.from.previous
	}
	src, n := e.node()
	if src == nil || e.from.author != ByFile {
		return e.place()
	}
	if e.form() == listed {
		for item := range n.Items(src.Text) {
			if i--; i < 0 {
				return ast.Place{Source: src, Span: item}
			}
		}
	}
	return ast.Place{Source: src, Span: n.Value}
}
