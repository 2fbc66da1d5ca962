package resolver

import (
	"github.com/cfgtool/cfgtool/resolver/internal/layers"
	"github.com/cfgtool/cfgtool/resolver/internal/loader"
	"github.com/cfgtool/cfgtool/resolver/internal/writes"
)

// Revert takes back what the program and its % values have written to one key, so that the layers' value shows again.
// A layer that was loaded after such a write is applied again, as by [Cursor.Unload].
func (s Section) Revert(key string) error {
	c := s.cursor
	section := c.names.Sections.Find(s.Name())
	keyID := c.names.Keys.Intern(key)
	switch {
	case section == 0:
		return nil
	case s.Name() == loader.ConfigSection && key == loader.DefaultParentKey: // SetDefaultParent writes both
		return c.revert(func(set writes.Set) writes.Set {
			return set.WithoutKey(section, keyID).WithoutDefaultParent()
		})
	}
	return c.rebuild(func(b layers.Builder, st *layers.State) (*layers.State, error) {
		return b.RevertKey(st, section, keyID)
	})
}

// RevertAll is [Section.Revert] for all of the section: its keys, its parent and whether it exists.
// It takes time in proportion to all of the program's writes.
func (s Section) RevertAll() error {
	section := s.cursor.names.Sections.Find(s.Name())
	return s.cursor.revert(func(set writes.Set) writes.Set {
		if s.Name() == loader.ConfigSection {
			set = set.WithoutDefaultParent()
		}
		return set.WithoutSection(section)
	})
}

// RevertAll takes back every write of the program and its % values, so that the config is what its layers give.
func (c *Cursor) RevertAll() error {
	return c.revert(func(writes.Set) writes.Set { return writes.Set{} })
}

func (c *Cursor) revert(keep func(writes.Set) writes.Set) error {
	return c.rebuild(func(b layers.Builder, st *layers.State) (*layers.State, error) { return b.Revert(st, keep) })
}
