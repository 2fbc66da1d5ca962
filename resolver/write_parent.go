package resolver

import (
	"github.com/cfgtool/cfgtool/resolver/internal/check"
	"github.com/cfgtool/cfgtool/resolver/internal/entry"
	"github.com/cfgtool/cfgtool/resolver/internal/loader"
	"github.com/cfgtool/cfgtool/resolver/internal/store"
	"github.com/cfgtool/cfgtool/resolver/internal/writes"
)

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
	st := &s.cursor.state().Store
	id := s.resolveID()
	if st.Lookup(id, 0) == entry.Endless {
		return check.CycleError(st, id, 0)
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
		if err := config.SetLiteral(loader.DefaultParentKey, name); err != nil {
			return err
		}
		return c.Section(name).refuseCycle()
	})
}

func (c *Cursor) setDefaultParent(name string) {
	c.beginWrite()
	defer c.endWrite()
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
