package resolver

import (
	"iter"

	"github.com/cfgtool/cfgtool/resolver/internal/names"
)

// Heirs yields the sections that name this one as their parent, oldest first.
func (s Section) Heirs() iter.Seq[Section] {
	return func(yield func(Section) bool) {
		for _, id := range s.cursor.heirsOf(s.resolveID()) {
			if !yield(s.cursor.sectionByID(id)) {
				return
			}
		}
	}
}

// An heirIndex has the heirs of every section in one version of the config.
// With it, a walk down the whole tree takes linear time.
type heirIndex struct {
	version uint64
	// heirs is built at the second call for a version, since one call alone is quicker without it.
	heirs map[names.ID][]names.ID
}

func (c *Cursor) heirsOf(parent names.ID) []names.ID {
	st := c.state()
	index := &c.heirIndex
	switch {
	case !st.Section(parent).HasHeirs():
		return nil
	case index.version != st.Version || c.loader != nil: // a load edits the store many times under one version
		*index = heirIndex{version: st.Version}
		return st.HeirsOf(parent)
	case index.heirs == nil:
		index.heirs = map[names.ID][]names.ID{}
		for _, id := range st.IDs() {
			parentID := st.Section(id).Parent
			index.heirs[parentID] = append(index.heirs[parentID], id)
		}
	}
	return index.heirs[parent]
}
