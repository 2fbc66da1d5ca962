package resolver

import (
	"github.com/cfgtool/cfgtool/resolver/internal/entry"
	"github.com/cfgtool/cfgtool/resolver/internal/names"
	"github.com/cfgtool/cfgtool/resolver/internal/store"
)

// views has the views of the sections that a cursor has last read, by their ids.
// Folding one anew costs less than asking a larger cache would.
type views struct {
	bySection [8]store.View
	// setting changes at each load and unload, after which old views would only keep old files in memory.
	setting *store.Setting
}

// find looks up a key of a section, which is given by its name if that has no id.
// A view answers where it can, and the store's lookup everywhere else.
func (c *Cursor) find(section names.ID, name string, key names.ID) *entry.Entry {
	if c.views == nil || section == 0 {
		return c.findUncached(Section{c, name, section}, key)
	}
	st := &c.state().Store
	v := &c.views.bySection[section%names.ID(len(c.views.bySection))]
	if !v.Shows(st, section) {
		if c.views.setting != st.Setting {
			*c.views = views{setting: st.Setting}
		}
		v.Fold(st, section)
	}
	e, sure := v.Nearest(key)
	if sure && e.Form() != entry.Reference {
		return e
	}
	if sure {
		if target, otherKey := e.Target(); target == 0 { // @.Key starts again from the same section
			if e, sure := v.Nearest(otherKey); sure && e.Form() != entry.Reference {
				return e
			}
		}
	}
	return c.lookup(st, section, key)
}

func (c *Cursor) findUncached(s Section, key names.ID) *entry.Entry {
	if c.views == nil && c.cacheSize > 0 {
		c.views = new(views)
	}
	id := s.find()
	switch {
	case id == 0 && s.name == "":
		return entry.Absent
	case id == 0:
		id = store.Unnamed
	}
	return c.lookup(&c.state().Store, id, key)
}

func (c *Cursor) lookup(st *store.Store, section, key names.ID) *entry.Entry {
	// No section has ever had a key without an id. While loading, a passing cycle must be seen all the same.
	if key == 0 && c.loader == nil {
		return entry.Absent
	}
	return st.Lookup(section, key)
}
