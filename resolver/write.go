package resolver

import (
	"errors"
	"fmt"
	"strings"

	"github.com/cfgtool/cfgtool/ast"
)

// write makes one change, and publishes it unless a batch or a command is still open.
func (c *Cursor) write(ch *change) error {
	c.begin()
	defer c.end()
	c.draft(ch.in)
	recorded := !c.private && c.writing == 0
	if recorded {
		ch.meet(c)
	}
	c.writing++
	c.own.version = c.config.versions.Add(1)
	err := ch.apply(c)
	c.writing--
	c.own.version = c.config.versions.Add(1)
	if err == nil && recorded {
		c.config.journal.add(ch, c.opened == 1)
	}
	return err
}

// begin holds back writes from other cursors' view until the matching end.
func (c *Cursor) begin() { c.opened++ }

// draft gives the cursor a state of its own to change, most likely in the given section. Other writers wait until it is published.
func (c *Cursor) draft(likely id) {
	if c.own == nil {
		c.config.writing.Lock()
		c.own = c.config.current.Load().fork()
		c.own.focusOn(likely)
	}
}

func (c *Cursor) end() {
	if c.opened--; c.opened > 0 || c.private || c.own == nil {
		return
	}
	newFiles := c.own.setting != c.config.current.Load().setting
	if c.config.current.Store(c.own.freeze()); newFiles {
		c.config.reloads.tellWatcher()
	}
	c.config.journal.compact()
	c.own = nil
	c.config.writing.Unlock()
}

// Batch runs writes as one: other cursors see all that it writes through this
// cursor, or, if it returns an error or panics, none of it. Batches nest.
// Other writers wait for it, so writes must not reload, nor use another cursor to write.
func (c *Cursor) Batch(writes func() error) (err error) {
	c.begin()
	defer c.end()
	c.draft(0)
	before, depth, kept := c.own.fork(), c.writing, false
	var recorded int
	if !c.private {
		recorded = len(c.config.journal.changes)
	}
	defer func() {
		if !kept {
			if c.own, c.writing = before, depth; !c.private {
				c.config.journal.changes = c.config.journal.changes[:recorded]
			}
		}
	}()
	err = writes()
	kept = err == nil
	return err
}

// Set gives a key of the current section a value in orx syntax, as [Section.Set] does.
func (c *Cursor) Set(key, text string) error {
	return c.Current().writeKey(setKey, key, text, asWritten)
}

// Set gives a key a value in orx syntax: a list, a range, a reference, a % command
// or a quoted block. It creates the section if need be. For text from a player, use SetLiteral.
func (s Section) Set(key, text string) error { return s.writeKey(setKey, key, text, asWritten) }

// SetLiteral gives a key a text that reads back as it is, whatever it holds.
func (s Section) SetLiteral(key, text string) error { return s.writeKey(setKey, key, text, asLiteral) }

// Append adds items in orx syntax to a key's list, as += does. It
// fails with [ErrRefused] if the value is a reference or a quoted block.
func (s Section) Append(key, text string) error {
	return s.writeKey(appendToKey, key, text, asCommandSets)
}

// Unset removes the section's own value of a key, so that an inherited one shows again.
func (s Section) Unset(key string) error { return s.writeKey(unsetKey, key, "", asCommandSets) }

func (s Section) writeKey(op operation, key, text string, how syntax) error {
	switch {
	case s.id == 0 && (s.name == "" || s.name[0] == '@'):
		return fmt.Errorf("%w: there is no current section for %s", ErrRefused, ast.Quote(key))
	case key == "":
		return fmt.Errorf("%w: a key needs a name", ErrRefused)
	case len(text) > MaxBytes:
		return errTooLarge
	case s.id == 0 && strings.Contains(s.name, "@"):
		return s.writeUnderOwnName(op, key, text, how)
	}
	return s.cursor.write(&change{op: op, in: s.id, section: s.name, key: s.cursor.config.keys.intern(key), text: text, syntax: how})
}

// writeUnderOwnName makes a write to the section that a name such as A@B opens.
func (s Section) writeUnderOwnName(op operation, key, text string, how syntax) error {
	return s.cursor.Batch(func() error {
		own := s.cursor.Section(s.Name())
		header := Section{name: strings.TrimLeft(s.name[strings.Index(s.name, "@")+1:], " ")}
		if parent := header.Name(); own.Exists() && own.Parent() != parent && parent != "" && len(s.cursor.running) == 0 {
			return fmt.Errorf("%w: the @ in %s names a parent, and %s exists without that one", ErrRefused, ast.Quote(s.name), ast.Quote(own.name))
		} else if op != unsetKey {
			if err := s.createIfAbsent(); err != nil {
				return err
			}
		}
		return s.cursor.sectionByID(s.cursor.config.sections.intern(own.name)).writeKey(op, key, text, how)
	})
}

func (s Section) writeSection(ch *change) error {
	if s.name == "" && s.id == 0 {
		return fmt.Errorf("%w: a section needs a name", ErrRefused)
	}
	return s.cursor.write(ch)
}

// Create makes the section, without keys, if it does not exist.
func (s Section) Create() error {
	return s.writeSection(&change{op: createSection, section: s.Name(), text: s.name})
}

// createIfAbsent is Create without a write where it can be, so that what is cached holds.
func (s Section) createIfAbsent() error {
	if s.cursor.Section(s.Name()).Exists() {
		return nil
	}
	return s.Create()
}

// Clear deletes the section, as ![Name] does. If others inherit from it, it is only emptied.
func (s Section) Clear() error {
	return s.cursor.write(&change{op: clearWholeSection, section: s.Name()})
}

// Rename gives the section a name that no other has. Its heirs follow it, and references to it do not.
// If it has heirs, this goes over the whole config.
func (s Section) Rename(name string) error {
	return s.writeSection(&change{do: func(c *Cursor) error {
		from := c.config.sections.id(s.name)
		switch {
		case !c.own.section(from).exists():
			return fmt.Errorf("%w: there is no section %s", ErrRefused, ast.Quote(s.name))
		case name == "" || strings.Contains(name, "@"):
			return fmt.Errorf("%w: %s cannot name a section", ErrRefused, ast.Quote(name))
		case name == s.name:
			return nil
		}
		to := c.config.sections.intern(name)
		if taken := c.own.section(to); taken.listed() || len(taken.entries) > 0 {
			return fmt.Errorf("%w: there is already a section %s", ErrRefused, ast.Quote(name))
		}
		waiting := c.own.section(to).heirs // they named it as their parent before it existed
		c.rename(from, to)
		c.own.edit(to).heirs += waiting
		return nil
	}})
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
	return s.writeSection(&change{op: linkParent, section: s.name, text: parent})
}

func (s Section) refuseCycle() error {
	c := s.cursor
	var t trail
	if c.config.lookup(c.own, s.find(), 0, &t) == endless {
		return c.config.endlessProblem(c.own, &t)
	}
	return nil
}

// SetDefaultParent names the section that ends every chain of parents, or with "" none.
// It sets Config.DefaultParent too, so that a save holds it. It refuses to make a cycle.
func (c *Cursor) SetDefaultParent(name string) error {
	return c.Batch(func() error {
		config := c.Section(configSection)
		if name == "" {
			return errors.Join(c.setDefaultParent(""), config.Unset(defaultParentKey))
		}
		return errors.Join(c.setDefaultParent(name), config.SetLiteral(defaultParentKey, name), c.Section(name).refuseCycle())
	})
}

func (c *Cursor) setDefaultParent(name string) error {
	return c.write(&change{op: linkParent, text: name})
}
