package memo

import (
	"cmp"
	"slices"

	"github.com/cfgtool/cfgtool/resolver/internal/entry"
	"github.com/cfgtool/cfgtool/resolver/internal/names"
	"github.com/cfgtool/cfgtool/resolver/internal/store"
)

// An input is something that a line read. It has names too, because a name that nothing has set yet has no id.
type input struct {
	section, key     string
	sectionID, keyID names.ID
	// entry is where the key led. It is nil for an input that is the section itself: its own keys and its parent.
	entry    *entry.Entry
	revision uint64
}

func (in *input) isCurrent(st *store.Store) bool {
	if in.sectionID == 0 {
		in.sectionID = st.Names.Sections.Find(in.section)
	}
	if in.entry == nil {
		return st.Section(in.sectionID).Revision == in.revision
	}
	if in.keyID == 0 {
		in.keyID = st.Names.Keys.Find(in.key)
	}
	now := entry.Absent
	if in.keyID != 0 && in.section != "" {
		now = st.Lookup(cmp.Or(in.sectionID, store.Unnamed), in.keyID)
	}
	if now != in.entry && *now != *in.entry {
		return false
	}
	in.entry = now // a write to another key of the section has copied it, and the old table can go
	return true
}

// Dependencies are what the result of one line depends on.
type Dependencies struct {
	inputs []input
	// Volatile means that the line did more than read the config, so that it must run at each read.
	Volatile bool
	// UsesSection means that it asked for the current section.
	UsesSection bool
	// ReadsAll means that it read something that no input stands for, so that any write may change its result.
	ReadsAll bool
}

// Reset empties the dependencies for another line.
func (d *Dependencies) Reset() { *d = Dependencies{inputs: d.inputs[:0]} }

// ReadKey notes where a key of a section led. Either id may be 0.
func (d *Dependencies) ReadKey(section, key string, sectionID, keyID names.ID, found *entry.Entry) {
	d.add(input{section: section, key: key, sectionID: sectionID, keyID: keyID, entry: found})
}

// ReadSection notes that the line looked at a section's own keys, its parent or whether it exists.
func (d *Dependencies) ReadSection(name string, s *store.Section) {
	d.add(input{section: name, revision: s.Revision})
}

func (d *Dependencies) add(in input) {
	switch {
	case d.ReadsAll || slices.Contains(d.inputs, in):
	case len(d.inputs) == maxInputs:
		d.ReadsAll = true
	default:
		d.inputs = append(d.inputs, in)
	}
}
