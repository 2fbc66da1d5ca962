package resolver

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/internal/export"
	"github.com/cfgtool/cfgtool/internal/safefile"
	"github.com/cfgtool/cfgtool/resolver/internal/entry"
	"github.com/cfgtool/cfgtool/resolver/internal/store"
)

// SaveOptions say what [Cursor.Save] writes, and how. The zero value is everything, in plain text.
type SaveOptions struct {
	// Keep picks what to write. It is asked first for each section, with the key "", and then for each of its keys.
	Keep func(section, key string) bool
	// Encrypt uses the config's key: see [WithEncryptionKey].
	Encrypt bool
}

// Save writes what [Cursor.Marshal] returns to a file on disk. A crash or a full disk leaves the old file whole.
func (c *Cursor) Save(name string, options SaveOptions) error {
	data, err := c.Marshal(options)
	if err != nil {
		return err
	}
	return safefile.Write(name, data)
}

// Marshal returns the config in orx syntax, with its parents, references, ranges and commands as they are.
// If orx could not load part of it to the same value, the error lists each such part.
func (c *Cursor) Marshal(options SaveOptions) ([]byte, error) {
	c = c.Snapshot()
	m := marshaler{keep: options.Keep}
	if m.keep == nil {
		m.keep = func(string, string) bool { return true }
		m.errs = append(m.errs, c.checkDefaultParentIsNamed())
		m.out = make([]byte, 0, c.estimateSavedSize())
	}
	for s := range c.Sections() {
		if m.keep(s.name, "") {
			m.appendSection(s)
		}
	}
	if err := errors.Join(m.errs...); err != nil {
		return nil, err
	}
	text := m.out[:max(0, len(m.out)-1)] // without the last blank line
	if options.Encrypt {
		encrypted := ast.Source{Key: cmp.Or(c.config.loading.EncryptionKey, ast.DefaultKey)}
		return encrypted.Encode(string(text)), nil
	}
	return text, nil
}

// estimateSavedSize returns the size of the loaded files, and half as much again for the padding of keys.
func (c *Cursor) estimateSavedSize() int {
	size := 0
	seen := map[*ast.Source]bool{nil: true}
	for _, f := range c.Files() {
		if !seen[f.Source] {
			seen[f.Source] = true
			size += len(f.Source.Text)
		}
	}
	return size + size/2
}

type marshaler struct {
	keep func(section, key string) bool
	out  []byte
	errs []error

	// These buffers serve each section in turn.
	keys  []export.Key
	items []string
}

func (m *marshaler) appendSection(s Section) {
	m.keys = m.keys[:0]
	m.items = m.items[:0]
	for e := range s.stored().All() {
		key := s.cursor.names.Keys.Text(e.Key)
		if e.Author() == BuiltIn || !m.keep(s.name, key) {
			continue
		}
		var literal ast.Literal
		literal, m.items = e.Literal(m.items)
		m.keys = append(m.keys, export.Key{Name: key, Literal: literal})
		if e.Count() > entry.MaxItems {
			m.errs = append(m.errs,
				fmt.Errorf("%s.%s has more than %d items: %w", s.name, key, entry.MaxItems, ast.ErrUnwritable))
		}
	}
	link := ast.LinksNext
	switch s.stored().Parent {
	case 0:
		link = ast.Unlinked
	case store.NoParent:
		link = ast.LinksNobody
	}
	// Doubling the buffer copies it less often than append, which grows a large one by a quarter.
	if cap(m.out)-len(m.out) < len(m.out)/8 {
		m.out = slices.Grow(m.out, len(m.out))
	}
	out, err := export.AppendSection(m.out, s.name, link, s.Parent(), m.keys)
	m.out = append(out, '\n')
	if err != nil {
		m.errs = append(m.errs, err)
	}
}

// checkDefaultParentIsNamed returns an error if loading the saved config could not give it the same default parent.
func (c *Cursor) checkDefaultParentIsNamed() error {
	named := ""
	for item := range c.defaultParentValue().Items() {
		named, _ = item.Trial()
		if named == c.DefaultParent() {
			break
		}
	}
	if named == c.DefaultParent() {
		return nil
	}
	return fmt.Errorf("the default parent is %q, and Config.DefaultParent would make it %q: %w",
		c.DefaultParent(), named, ast.ErrUnwritable)
}
