package resolver

import (
	"errors"
	"strings"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/resolver/internal/check"
	"github.com/cfgtool/cfgtool/resolver/internal/entry"
	"github.com/cfgtool/cfgtool/resolver/internal/loader"
	"github.com/cfgtool/cfgtool/resolver/internal/names"
	"github.com/cfgtool/cfgtool/resolver/internal/store"
	"github.com/cfgtool/cfgtool/resolver/internal/writes"
)

// A keyWrite is a kind of write to one key.
type keyWrite uint8

const (
	setKey keyWrite = iota
	appendToKey
	unsetKey
)

// Set gives a key of the current section a value in orx syntax, as [Section.Set] does.
func (c *Cursor) Set(key, text string) error { return c.Current().Set(key, text) }

// Set gives a key a value in orx syntax: a list, a range, a reference, a % command
// or a quoted block. It creates the section if need be. For text from a player, use SetLiteral.
func (s Section) Set(key, text string) error { return s.writeKey(setKey, key, text, entry.AsWritten) }

// SetLiteral gives a key a text that reads back as it is, whatever it holds.
func (s Section) SetLiteral(key, text string) error {
	return s.writeKey(setKey, key, text, entry.AsLiteral)
}

// Append adds items in orx syntax to a key's list, as += does. It
// fails with [ErrRefused] if the value is a reference or a quoted block.
func (s Section) Append(key, text string) error {
	return s.writeKey(appendToKey, key, text, entry.AsCommandSets)
}

// Unset removes the section's own value of a key, also one from a file, so that an inherited one shows again.
// [Section.Revert] brings back the file's.
func (s Section) Unset(key string) error { return s.writeKey(unsetKey, key, "", entry.AsCommandSets) }

func (s Section) writeKey(kind keyWrite, key, text string, syntax entry.Syntax) error {
	c := s.cursor
	switch {
	case s.id == 0 && (s.name == "" || s.name[0] == '@'):
		return refused("there is no current section for %s", ast.Quote(key))
	case key == "":
		return refused("a key needs a name")
	case len(text) > MaxBytes:
		return loader.ErrTooLarge
	case s.id == 0 && strings.Contains(s.name, "@"):
		return s.writeUnderOwnName(kind, key, text, syntax)
	case s.id == 0:
		s.id = c.names.Sections.Intern(s.name)
	}
	value := entry.New(c.names, c.names.Keys.Intern(key), text, syntax, c.writer())

	c.begin()
	defer c.end()
	switch editor := c.editor(); {
	case kind == setKey:
		editor.Assign(s.id, &value)
	case kind == unsetKey:
		editor.Unset(s.id, value.Key)
	case c.loader != nil:
		return c.loader.Extend(s.id, value)
	default:
		return editor.Extend(s.id, value)
	}
	return nil
}

// writer returns what is writing through the cursor: a % value, a % line or the program.
func (c *Cursor) writer() entry.Writer {
	switch {
	case c.isComputing():
		running := c.interpreter.running
		return running[len(running)-1].entry.AsWriter(c.loader == nil)
	case c.loader != nil && c.loader.Cause().Step != nil:
		return c.loader.Cause().Step.AsWriter()
	}
	return entry.Writer{Author: ByProgram, Live: c.loader == nil}
}

// writeUnderOwnName makes a write to the section that a name such as A@B opens.
func (s Section) writeUnderOwnName(kind keyWrite, key, text string, syntax entry.Syntax) error {
	c := s.cursor
	return c.Batch(func() error {
		own := c.sectionByID(c.names.Sections.Intern(s.Name()))
		_, ancestors, _ := strings.Cut(s.name, "@")
		parent := sectionOfHeader(strings.TrimLeft(ancestors, " "))
		if own.Exists() && own.Parent() != parent && parent != "" && !c.isComputing() {
			return refused("the @ in %s names a parent, and %s exists without that one",
				ast.Quote(s.name), ast.Quote(own.name))
		}
		if kind != unsetKey && !own.Exists() {
			if err := s.Create(); err != nil {
				return err
			}
		}
		return own.writeKey(kind, key, text, syntax)
	})
}

func (s Section) writeSection(edit func(writes.Editor) error) error {
	if s.name == "" && s.id == 0 {
		return refused("a section needs a name")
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
			return refused("there is no section %s", ast.Quote(s.name))
		case name == "" || strings.Contains(name, "@"):
			return refused("%s cannot name a section", ast.Quote(name))
		case name == s.name:
			return nil
		case e.Store.Named(name).Declared():
			return refused("there is already a section %s", ast.Quote(name))
		}
		e.Rename(sections.Find(s.name), sections.Intern(name))
		return nil
	})
}

// NoParent, as a parent, cuts a section off from the default parent too, as [Name@@] does.
const NoParent = "@"

// SetParent makes the section inherit from another, from the default parent
// if parent is "", or from none if it is [NoParent]. It refuses to make a cycle.
func (s Section) SetParent(parent string) error {
	return s.cursor.Batch(func() error {
		if err := s.setParent(parent); err != nil {
			return err
		}
		return s.refuseCycle()
	})
}

func (s Section) setParent(parent string) error {
	return s.writeSection(func(e writes.Editor) error {
		id := e.Open(s.name)
		switch parent {
		case "":
			e.SetParent(id, 0)
		case NoParent:
			e.SetParent(id, store.NoParent)
		default:
			e.SetParent(id, e.Open(parent))
		}
		return nil
	})
}

func (s Section) refuseCycle() error {
	st, id := &s.cursor.state().Store, s.find()
	if st.Lookup(id, 0) == entry.Endless {
		return check.Endless(st, id, 0)
	}
	return nil
}

// SetDefaultParent names the section that ends every chain of parents, or with "" none.
// It sets Config.DefaultParent too, so that a save holds it. It refuses to make a cycle.
func (c *Cursor) SetDefaultParent(name string) error {
	return c.Batch(func() error {
		config := c.Section(loader.ConfigSection)
		c.setDefaultParent(name)
		if name == "" {
			return config.Unset(loader.DefaultParentKey)
		}
		return errors.Join(config.SetLiteral(loader.DefaultParentKey, name), c.Section(name).refuseCycle())
	})
}

func (c *Cursor) setDefaultParent(name string) {
	c.begin()
	defer c.end()
	e := c.editor()
	if name == "" {
		e.SetDefaultParent(0)
	} else {
		e.SetDefaultParent(e.Open(name))
	}
}

// defaultParentValue returns Config.DefaultParent, which names the default parent when the entry file is loaded.
func (c *Cursor) defaultParentValue() Value {
	return c.Section(loader.ConfigSection).Value(loader.DefaultParentKey)
}
