package resolver

import (
	"iter"

	"github.com/cfgtool/cfgtool/ast"
)

// A Section is a handle to a section by its name. It reads and writes through the cursor that made it.
type Section struct {
	cursor *Cursor
	name   string // as it was asked for, which may be A@B
	id     id     // 0 if the name had none
}

// find returns the section's id, which a later write may have given it, or 0.
func (s Section) find() id {
	if s.id != 0 || s.name == "" {
		return s.id
	}
	return s.cursor.config.sectionID(s.cursor.state(), s.name)
}

func (s Section) state() *section { return s.cursor.state().section(s.find()) }

// Name returns the section's name.
func (s Section) Name() string {
	if s.id != 0 {
		return s.name
	}
	header := ast.Node{Name: ast.Span{End: len(s.name)}}
	return header.SectionName(s.name).Of(s.name)
}

// Cursor returns the cursor that the handle reads through.
func (s Section) Cursor() *Cursor { return s.cursor }

// Exists reports whether there is such a section, if only because another names it as its parent.
func (s Section) Exists() bool { return s.state().exists() }

// Declared reports whether a header opens the section, or it has a key or a parent of its own.
func (s Section) Declared() bool { return s.state().declared() }

func (s *section) declared() bool { return s.opened != nil || s.parent != 0 || len(s.entries) > 0 }

// Revision identifies the section's own keys, its parent and whether it is declared: while it stays the same,
// so do they. Setting a key of another section leaves it as it is.
func (s Section) Revision() uint64 { return s.state().edited }

// Place returns the section's first header, if it has one.
func (s Section) Place() ast.Place { return s.state().opened.place() }

// Parent returns the name of the section's own parent, "" if it has none, or [NoParent].
func (s Section) Parent() string {
	parent := s.state().parent
	if parent == noParent {
		return NoParent
	}
	return s.cursor.config.sections.text(parent)
}

// ParentPlace returns the line that gave the section its parent, if a file has one.
func (s Section) ParentPlace() ast.Place { return s.state().linked.place() }

// Lineage yields the section and then its ancestors, nearest first, the default parent too.
func (s Section) Lineage() iter.Seq[Section] {
	return func(yield func(Section) bool) {
		if !yield(s) {
			return
		}
		first := true
		for of := range s.cursor.state().lineage(s.find()) {
			if !first && !yield(s.cursor.sectionByID(of)) {
				return
			}
			first = false
		}
	}
}

// Value looks up a key, through the section's parents and any references.
func (s Section) Value(key string) Value {
	keyID, _ := s.cursor.config.keys.find(key)
	return s.valueOf(keyID, s.cursor.find(s, keyID))
}

func (s Section) valueOf(key id, e *entry) Value {
	if s.id == 0 {
		s.id = s.askedID(e)
	}
	return Value{s.cursor, e, question{s.id, key}, anyItem}
}

// askedID gives an id to the name of a section that has none, if the entry that it inherits may need it.
func (s Section) askedID(e *entry) id {
	if e == absent || e.form() == plain {
		return 0
	}
	return s.cursor.config.sections.intern(s.Name())
}

// OwnKeys yields the keys that the section itself sets, in the order in which
// they were first set. It leaves out the built-in keys of [System] and [Color].
func (s Section) OwnKeys() iter.Seq[string] {
	return func(yield func(string) bool) {
		own := s.state().table
		for e := range own.all() {
			if e.from.author != BuiltIn && !yield(s.cursor.config.keys.text(e.key)) {
				return
			}
		}
	}
}

// Refers reports whether the section's own value of a key is a reference or @, and so may differ for each heir.
func (s Section) Refers(key string) bool {
	e := s.state().find(s.cursor.config.keys.id(key))
	return e != nil && (e.form() == reference || e.form() == self)
}

// RefersTo returns the section that the section's own value of a key names as a reference, or "".
func (s Section) RefersTo(key string) string {
	if e := s.state().find(s.cursor.config.keys.id(key)); e != nil && e.form() == reference {
		return s.cursor.referred(e)
	}
	return ""
}

// All yields the section's own keys and then those that it inherits, nearest first, each
// with its value. A key whose reference leads nowhere has a Value that does not exist.
func (s Section) All() iter.Seq2[string, Value] {
	return func(yield func(string, Value) bool) {
		c := s.cursor
		for _, e := range c.state().visible(s.find(), make([]*entry, 0, 64)) {
			key := e.key
			if e.form() == reference {
				e = c.find(s, key)
			}
			if !yield(c.config.keys.text(key), s.valueOf(key, e)) {
				return
			}
		}
	}
}

// visible appends the nearest entry for each key of a section.
func (st *state) visible(of id, entries []*entry) []*entry {
	var few [8]uint64
	var many map[id]bool
	for at, s := range st.lineage(of) {
		for e := range s.all() {
			if e.key < id(len(few)*64) {
				word, bit := &few[e.key/64], uint64(1)<<(e.key%64)
				if *word&bit != 0 {
					continue
				}
				*word |= bit
			} else if many[e.key] {
				continue
			} else if st.parentOf(at, s) != 0 {
				if many == nil {
					many = map[id]bool{}
				}
				many[e.key] = true
			}
			if at != of || e.from.author != BuiltIn {
				entries = append(entries, e)
			}
		}
	}
	return entries
}
