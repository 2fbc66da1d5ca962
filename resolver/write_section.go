package resolver

import (
	"strings"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/resolver/internal/names"
	"github.com/cfgtool/cfgtool/resolver/internal/problem"
	"github.com/cfgtool/cfgtool/resolver/internal/writes"
)

func (s Section) writeSection(edit func(writes.Editor) error) error {
	if s.name == "" && s.id == 0 {
		return problem.Refusedf("a section needs a name")
	}
	return s.cursor.write(edit)
}

// Create makes the section, without keys, if it does not exist.
func (s Section) Create() error {
	return s.writeSection(func(e writes.Editor) error {
		e.Create(s.Name(), s.name)
		return nil
	})
}

// Clear deletes the section, as ![Name] does. If others inherit from it, it is only emptied.
func (s Section) Clear() error {
	c := s.cursor
	return c.write(func(e writes.Editor) error {
		if s.Name() != "" {
			c.clear(e, c.names.Sections.Intern(s.Name()))
		}
		return nil
	})
}

func (c *Cursor) clear(e writes.Editor, id names.ID) {
	if c.loader != nil {
		c.loader.Clear(id)
	} else {
		e.Clear(id)
	}
}

// Rename gives the section a name that no other has. Its heirs follow it, and references to it do not.
// If it has heirs, this goes over the whole config.
//
// The section is the program's from then on: a reload leaves its values as they are.
func (s Section) Rename(name string) error {
	return s.writeSection(func(e writes.Editor) error {
		sections := &s.cursor.names.Sections
		switch {
		case !e.Store.Named(s.name).Exists():
			return problem.Refusedf("there is no section %s", ast.Quote(s.name))
		case name == "" || strings.Contains(name, "@"):
			return problem.Refusedf("%s cannot name a section", ast.Quote(name))
		case name == s.name:
			return nil
		case e.Store.Named(name).Declared():
			return problem.Refusedf("there is already a section %s", ast.Quote(name))
		}
		e.Rename(sections.Find(s.name), sections.Intern(name))
		return nil
	})
}
