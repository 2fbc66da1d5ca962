package resolver

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/internal/safefile"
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
	data, appended, err := c.marshal(options)
	if err == nil {
		err = safefile.Write(name, data)
	}
	if err == nil {
		markSaved(appended)
	}
	return err
}

// Marshal returns the config in orx syntax, with its parents, references, ranges and commands as they are.
// If orx could not load part of it to the same value, the error lists each such part.
// A reload gives a list that has been saved as it was then, and does not append the program's items again.
func (c *Cursor) Marshal(options SaveOptions) ([]byte, error) {
	data, appended, err := c.marshal(options)
	markSaved(appended)
	return data, err
}

func markSaved(appended []*entry) {
	for _, e := range appended {
		e.from.saved.Store(e)
	}
}

// lastAppend returns the last of the program's appends that are part of a value, or nil.
func (e *entry) lastAppend() *entry {
	for e != nil && e.from.saved == nil {
		if !e.from.appended || e.from.copiedFrom != 0 {
			return nil
		}
		e = e.from.previous
	}
	return e
}

func (c *Cursor) marshal(options SaveOptions) (out []byte, appended []*entry, err error) {
	c = c.Snapshot()
	keep := options.Keep
	var errs []error
	if keep == nil {
		keep = func(string, string) bool { return true }
		if named, same := c.namedDefaultParent(); !same {
			errs = append(errs, fmt.Errorf("the default parent is %q, and Config.DefaultParent would make it %q: %w", c.DefaultParent(), named, ast.ErrUnwritable))
		}
	}
	var keys []Resolved
	for s := range c.Sections() {
		if !keep(s.name, "") {
			continue
		}
		keys = keys[:0]
		for e := range s.state().all() {
			if key := c.config.keys.text(e.key); e.from.author != BuiltIn && keep(s.name, key) {
				keys = append(keys, Resolved{key, e.literal()})
				if last := e.lastAppend(); last != nil {
					appended = append(appended, last)
				}
				if e.count() > maxItems {
					errs = append(errs, fmt.Errorf("%s.%s has more than %d items: %w", s.name, key, maxItems, ast.ErrUnwritable))
				}
			}
		}
		link := ast.LinksNext
		if parent := s.state().parent; parent == 0 {
			link = ast.Unlinked
		} else if parent == noParent {
			link = ast.LinksNobody
		}
		if cap(out)-len(out) < len(out)/8 { // append alone would grow it by a quarter, and so copy it five times over
			out = slices.Grow(out, len(out))
		}
		out, err = appendSection(out, s.name, link, s.Parent(), keys)
		out, errs = append(out, '\n'), append(errs, err)
	}
	if err := errors.Join(errs...); err != nil {
		return nil, nil, err
	}
	if out = out[:max(0, len(out)-1)]; options.Encrypt {
		return (&ast.Source{Key: cmp.Or(c.config.key, ast.DefaultKey)}).Encode(string(out)), appended, nil
	}
	return out, appended, nil
}

// namedDefaultParent returns what Config.DefaultParent says, and whether a load may draw the present default parent from it.
func (c *Cursor) namedDefaultParent() (named string, same bool) {
	for item := range c.Section(configSection).Value(defaultParentKey).Items() {
		if named, _ = item.Trial(); named == c.DefaultParent() {
			break
		}
	}
	return named, named == c.DefaultParent()
}

func (e *entry) literal() ast.Literal {
	return ast.Literal{
		Items: slices.Clip(e.items()), Quoted: e.quoted(), NoRanges: !e.ranged(),
		Reference: e.form() == reference || e.form() == self,
	}
}
