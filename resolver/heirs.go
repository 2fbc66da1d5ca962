package resolver

import "iter"

// A family is the heirs of every section in one version of the config, so that a walk down the tree takes linear time.
type family struct {
	version uint64
	heirs   map[id][]id // made at the second question about a version, as one alone is answered sooner without
}

// Heirs yields the sections that name this one as their parent, oldest first.
func (s Section) Heirs() iter.Seq[Section] {
	return func(yield func(Section) bool) {
		for _, of := range s.cursor.heirsOf(s.find()) {
			if !yield(s.cursor.sectionByID(of)) {
				return
			}
		}
	}
}

func (c *Cursor) heirsOf(parent id) []id {
	st, f := c.state(), &c.family
	switch {
	case st.section(parent).heirs == 0:
		return nil
	case f.version != st.version || c.writing > 0:
		*f = family{version: st.version}
		return st.heirsOf(parent)
	case f.heirs == nil:
		f.heirs = map[id][]id{}
		for _, of := range st.ids() {
			above := st.section(of).parent
			f.heirs[above] = append(f.heirs[above], of)
		}
	}
	return f.heirs[parent]
}
