package resolver

import (
	"strings"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/resolver/internal/entry"
	"github.com/cfgtool/cfgtool/resolver/internal/loader"
	"github.com/cfgtool/cfgtool/resolver/internal/problem"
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
func (s Section) Set(key, text string) error { return s.writeKey(setKey, key, text, entry.FileSyntax) }

// SetLiteral gives a key a text that reads back as it is, whatever it holds.
func (s Section) SetLiteral(key, text string) error {
	return s.writeKey(setKey, key, text, entry.LiteralSyntax)
}

// Append adds items in orx syntax to a key's list, as += does. It
// fails with [ErrRefused] if the value is a reference or a quoted block.
func (s Section) Append(key, text string) error {
	return s.writeKey(appendToKey, key, text, entry.CommandSyntax)
}

// Unset removes the section's own value of a key, also one from a file, so that an inherited one shows again.
// [Section.Revert] brings back the file's.
func (s Section) Unset(key string) error { return s.writeKey(unsetKey, key, "", entry.CommandSyntax) }

func (s Section) writeKey(kind keyWrite, key, text string, syntax entry.Syntax) error {
	c := s.cursor
	switch {
	case s.id == 0 && (s.name == "" || s.name[0] == '@'):
		return problem.Refusedf("there is no current section for %s", ast.Quote(key))
	case key == "":
		return problem.Refusedf("a key needs a name")
	case len(text) > MaxBytes:
		return loader.ErrTooLarge
	case s.id == 0 && strings.Contains(s.name, "@"):
		return s.writeUnderHeader(kind, key, text, syntax)
	case s.id == 0:
		s.id = c.names.Sections.Intern(s.name)
	}
	value := entry.New(c.names, c.names.Keys.Intern(key), text, syntax, c.writer())

	c.beginWrite()
	defer c.endWrite()
	editor := c.editor()
	switch {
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
	return entry.Writer{Author: ByProgram, AfterLoad: c.loader == nil}
}

// writeUnderHeader makes a write to the section that a name such as A@B opens.
func (s Section) writeUnderHeader(kind keyWrite, key, text string, syntax entry.Syntax) error {
	c := s.cursor
	return c.Batch(func() error {
		own := c.sectionByID(c.names.Sections.Intern(s.Name()))
		_, ancestors, _ := strings.Cut(s.name, "@")
		parent := sectionOfHeader(strings.TrimLeft(ancestors, " "))
		hasOtherParent := own.Exists() && parent != "" && own.Parent() != parent
		if hasOtherParent && !c.isComputing() {
			return problem.Refusedf("the @ in %s names a parent, and %s exists without that one",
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
