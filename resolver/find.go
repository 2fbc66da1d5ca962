package resolver

import (
	"github.com/cfgtool/cfgtool/resolver/internal/entry"
	"github.com/cfgtool/cfgtool/resolver/internal/names"
	"github.com/cfgtool/cfgtool/resolver/internal/store"
)

// find looks up a key of a section, which is given by its name if that has no id.
// A view answers where it can, and the store's lookup everywhere else.
func (c *Cursor) find(section names.ID, name string, key names.ID) *entry.Entry {
	if c.views != nil && section != 0 {
		if e := c.views.Find(&c.state().Store, section, key); e != nil {
			return e
		}
	}
	return c.findInStore(Section{c, name, section}, key)
}

// findCurrent looks up a key of the current section that byName does not have.
// It caches the answer once the cursor has made many reads.
func (c *Cursor) findCurrent(key string) Value {
	// The state is read before the lookup, so a write between the two can only make the answer look out of date.
	st := &c.state().Store
	id := c.names.Keys.Find(key)
	if c.top.id == 0 {
		return c.Current().valueOf(id, c.findInStore(c.Current(), id))
	}
	var e *entry.Entry
	if c.views != nil { // this repeats find, which is too large to be inlined
		e = c.views.Find(st, c.top.id, id)
	}
	if e == nil {
		e = c.findInStore(c.Current(), id)
	}
	if c.byName.CountMiss(st.Version) && c.cacheSize > 0 {
		c.byName.Put(st, c.top.id, key, id, e, c.cacheSize*answersPerResult)
	}
	return Value{c, e, lookupKey{c.top.id, id}, anyItem}
}

func (c *Cursor) findInStore(s Section, key names.ID) *entry.Entry {
	if c.views == nil && c.cacheSize > 0 {
		c.views = new(store.Views)
	}
	id := s.resolveID()
	switch {
	case id == 0 && s.name == "":
		return entry.Absent
	case id == 0:
		id = store.Unnamed
	}
	// No section has a key without an id, but its lookup may still run into a cycle of parents.
	return c.state().Lookup(id, key)
}
