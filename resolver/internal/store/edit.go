package store

import (
	"slices"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/resolver/internal/entry"
	"github.com/cfgtool/cfgtool/resolver/internal/names"
	"github.com/cfgtool/cfgtool/resolver/internal/problem"
)

// A Cause is the line of a file that makes an edit. The zero Cause is for an edit outside a load.
type Cause struct {
	Step *entry.Step
	File names.ID // the name by which the file was asked for
}

// Create returns a section to edit, and makes it if it does not exist.
func (st *Store) Create(id names.ID, by Cause) *Section {
	s := st.Edit(id)
	if !s.Exists() {
		st.created++
		s.order = st.created
		s.Origin = by.File
	}
	return s
}

// Open creates each section that a header names, parents first, and returns the one that it opens.
// Outside a load, orx leaves the parent of an existing section alone.
func (st *Store) Open(header string, by Cause) (opened names.ID) {
	type part struct {
		name ast.Span
		link ast.Link
	}
	parts := make([]part, 0, 4)
	for name, link := range ast.HeaderNames(header, ast.Span{End: len(header)}) {
		parts = append(parts, part{name, link})
	}
	for _, p := range slices.Backward(parts) {
		parent := opened
		if p.link == ast.LinksNobody {
			parent = NoParent
		}
		opened = st.Names.Sections.Intern(p.name.Of(header))
		existed := st.Section(opened).Exists()
		if !existed {
			st.Create(opened, by)
		}
		if parent != 0 && (!existed || by.Step != nil) {
			st.SetParent(opened, parent, by.Step)
		}
	}
	return opened
}

// SetParent links a section to 0, to NoParent or to a section that exists. Line is what does so, or nil.
func (st *Store) SetParent(id, parent names.ID, line *entry.Step) {
	former := st.Section(id).Parent
	if former == parent {
		return
	}
	s := st.Edit(id)
	s.Parent = parent
	s.ParentLine = line
	st.addHeirs(former, -1)
	st.addHeirs(parent, 1)
}

func (st *Store) addHeirs(id names.ID, more int32) {
	if id != 0 && id != NoParent {
		st.Edit(id).heirCount += more
	}
}

// Protect keeps a section from ever being deleted, by counting an heir that does not exist.
func (st *Store) Protect(id names.ID) { st.addHeirs(id, 1) }

// IsProtected reports whether a section must go on existing, because others inherit from it.
func (st *Store) IsProtected(id names.ID) bool {
	return st.Section(id).HasHeirs() || id == st.DefaultParent
}

// Clear deletes a section, as ![Name] does. One that others inherit from is only emptied, and keeps its parent.
func (st *Store) Clear(id names.ID) {
	switch {
	case !st.Section(id).Exists():
	case st.IsProtected(id):
		st.Edit(id).Table = entry.Table{}
	default:
		st.Reset(id)
	}
}

// Reset takes from a section its keys, its parent and its header. It goes on existing only if it is protected.
func (st *Store) Reset(id names.ID) {
	if !st.Section(id).Exists() {
		return
	}
	st.SetParent(id, 0, nil)
	var rest Section
	if s := st.Section(id); st.IsProtected(id) {
		rest = Section{heirCount: s.heirCount, order: s.order, Revision: st.Version}
	}
	*st.Edit(id) = rest
}

// CopySection gives a section the keys, the header and the origin of another, which may lie in another store.
func (st *Store) CopySection(id names.ID, from Section) {
	s := st.Create(id, Cause{})
	s.Table = from.Table
	s.Header = from.Header
	s.Origin = from.Origin
}

// CopyOrder gives a section the place of another in the order of sections.
func (st *Store) CopyOrder(id names.ID, other Section) { st.Edit(id).order = other.order }

// Rename moves a section to a name under which nothing is declared, and returns the heirs, which follow it.
// References do not.
func (st *Store) Rename(from, to names.ID) (heirs []names.ID) {
	moved := *st.Section(from)
	heirs = st.HeirsOf(from)
	st.CopySection(to, moved)
	st.CopyOrder(to, moved)
	st.SetParent(to, moved.Parent, moved.ParentLine)
	if st.DefaultParent == from {
		st.DefaultParent = to
	}
	for i, heir := range heirs {
		if heir == from { // it was its own parent
			heirs[i] = to
		}
		st.SetParent(heirs[i], to, st.Section(heirs[i]).ParentLine)
	}
	st.Reset(from)
	return heirs
}

// Assign makes e the value of its key, and creates the section if need be. It changes e to remember what it replaces.
func (st *Store) Assign(in names.ID, e *entry.Entry, by Cause) {
	s := st.Create(in, by)
	if old := s.Find(e.Key); old == nil || e.Replace(old) {
		s.Put(e)
	}
}

// Unset removes a section's own value of a key, if it has one.
func (st *Store) Unset(in, key names.ID) {
	if st.Section(in).Find(key) != nil {
		st.Edit(in).Remove(key)
	}
}

// Extend carries out a +=. With no list of its own, the section copies the nearest ancestor's as it is now.
// It returns the list that it extended, or nil.
func (st *Store) Extend(in names.ID, e entry.Entry, by Cause) (base *entry.Entry, err error) {
	owner, base := st.Nearest(in, e.Key)
	switch {
	case base == nil:
		e = e.AsAppend()
	case base.Quoted() || base.Form() == entry.Self || base.Form() == entry.Reference:
		return nil, st.refusedAppend(&e, base)
	case owner == in:
		e = e.AppendedTo(base, 0)
	default:
		e = e.AppendedTo(base, owner)
	}
	st.Assign(in, &e, by)
	return base, nil
}

func (st *Store) refusedAppend(e, base *entry.Entry) error {
	what := "the reference " + ast.Quote(base.Text())
	if base.Quoted() {
		what = "a quoted block"
	}
	d := problem.Warningf(e.Place(), problem.RuleAppendRefused,
		"orx ignores this +=, because %s is %s; write out the whole list with =",
		ast.Quote(st.Names.Keys.Text(e.Key)), what)
	if at := base.Place(); at.Source != nil {
		d.Notes = []ast.Note{{Place: at, Message: "it is set here"}}
	}
	return ast.NewError(problem.ErrRefused, d)
}
