package resolver

import (
	"iter"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/resolver/internal/entry"
	"github.com/cfgtool/cfgtool/resolver/internal/names"
	"github.com/cfgtool/cfgtool/resolver/internal/store"
)

// A Section is a handle to a section by its name. It reads and writes through the cursor that made it.
type Section struct {
	cursor *Cursor
	name   string   // as it was asked for, which may be A@B
	id     names.ID // 0 if the name had none
}

// resolveID returns the section's id, or 0. A write may have given it one since the handle was made.
func (s Section) resolveID() names.ID {
	if s.id != 0 || s.name == "" {
		return s.id
	}
	return s.cursor.state().SectionID(s.name)
}

func (s Section) stored() *store.Section { return s.cursor.state().Section(s.resolveID()) }

// ownEntry returns the section's own entry for a key, or nil.
func (s Section) ownEntry(key string) *entry.Entry {
	return s.stored().Find(s.cursor.names.Keys.Find(key))
}

// Name returns the section's name.
func (s Section) Name() string {
	if s.id != 0 {
		return s.name
	}
	return sectionOfHeader(s.name)
}

func sectionOfHeader(header string) string {
	node := ast.Node{Name: ast.Span{End: len(header)}}
	return node.SectionName(header).Of(header)
}

// Cursor returns the cursor that the handle reads through.
func (s Section) Cursor() *Cursor { return s.cursor }

// In returns a handle to the same section that reads through another cursor, such as a snapshot.
// If that is a cursor on the same config, the name is not looked up again.
func (s Section) In(c *Cursor) Section {
	if s.cursor.names != c.names {
		return c.Section(s.name)
	}
	return Section{c, s.name, s.id}
}

// Exists reports whether there is such a section, if only because another names it as its parent.
func (s Section) Exists() bool { return s.stored().Exists() }

// Declared reports whether a header opens the section, or it has a key or a parent of its own.
func (s Section) Declared() bool { return s.stored().Declared() }

// Revision identifies the section's own keys, its parent and whether it is declared: while it stays the same,
// so do they. Setting a key of another section leaves it as it is.
func (s Section) Revision() uint64 { return s.stored().Revision }

// Place returns the section's first header, if it has one.
func (s Section) Place() ast.Place { return s.stored().Header.Place() }

// Parent returns the name of the section's own parent, "" if it has none, or [NoParent].
func (s Section) Parent() string {
	parent := s.stored().Parent
	if parent == store.NoParent {
		return NoParent
	}
	return s.cursor.names.Sections.Text(parent)
}

// ParentPlace returns the line that gave the section its parent, if a file has one.
func (s Section) ParentPlace() ast.Place { return s.stored().ParentLine.Place() }

// Lineage yields the section and then its ancestors, nearest first, the default parent too.
func (s Section) Lineage() iter.Seq[Section] {
	return func(yield func(Section) bool) {
		if !yield(s) {
			return
		}
		isAncestor := false
		for id := range s.cursor.state().Lineage(s.resolveID()) {
			if isAncestor && !yield(s.cursor.sectionByID(id)) {
				return
			}
			isAncestor = true
		}
	}
}

// Value looks up a key, through the section's parents and any references.
func (s Section) Value(key string) Value {
	c := s.cursor
	if s.id == 0 || s.id != c.top.id {
		id := c.names.Keys.Find(key)
		return s.valueOf(id, c.find(s.id, s.name, id))
	}
	a := c.byName.FindColumn(c.top.id, c.byName.ColumnByAddress(key), c.Version())
	if a == nil {
		a = c.byName.Find(c.top.id, key, c.Version())
	}
	if a == nil {
		return c.findCurrent(key)
	}
	return Value{c, a.Entry, lookupKey{s.id, a.Key}, anyItem}
}

func (s Section) valueOf(key names.ID, e *entry.Entry) Value {
	if s.id == 0 {
		s.id = s.internIfNeeded(e)
	}
	return Value{s.cursor, e, lookupKey{s.id, key}, anyItem}
}

// internIfNeeded gives an id to the name of a section that has none, if reading the entry may need that name.
// It returns 0 otherwise, so that reading absent sections does not fill the table of names.
func (s Section) internIfNeeded(e *entry.Entry) names.ID {
	if e == entry.Absent || e.Form() == entry.Plain {
		return 0
	}
	return s.cursor.names.Sections.Intern(s.Name())
}

// OwnKeys yields the keys that the section itself sets, in the order in which
// they were first set. It leaves out the built-in keys of [System] and [Color].
func (s Section) OwnKeys() iter.Seq[string] {
	return func(yield func(string) bool) {
		own := s.stored().Table
		for e := range own.All() {
			if e.Author() != BuiltIn && !yield(s.cursor.names.Keys.Text(e.Key)) {
				return
			}
		}
	}
}

// Sets reports whether the section has its own assignment to a key.
func (s Section) Sets(key string) bool { return s.ownEntry(key) != nil }

// Refers reports whether the section's own value of a key is a reference or @, and so may differ for each heir.
func (s Section) Refers(key string) bool {
	e := s.ownEntry(key)
	return e != nil && (e.Form() == entry.Reference || e.Form() == entry.Self)
}

// All yields the section's own keys and then those that it inherits, nearest first, each
// with its value. A key whose reference leads nowhere has a Value that does not exist.
func (s Section) All() iter.Seq2[string, Value] {
	return func(yield func(string, Value) bool) {
		c := s.cursor
		for _, e := range c.state().AppendVisible(make([]*entry.Entry, 0, 64), s.resolveID()) {
			key := e.Key
			if e.Form() == entry.Reference {
				e = c.find(s.id, s.name, key)
			}
			if !yield(c.names.Keys.Text(key), s.valueOf(key, e)) {
				return
			}
		}
	}
}
