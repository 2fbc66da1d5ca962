package writes

import (
	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/resolver/command"
	"github.com/cfgtool/cfgtool/resolver/internal/entry"
	"github.com/cfgtool/cfgtool/resolver/internal/names"
	"github.com/cfgtool/cfgtool/resolver/internal/store"
)

// An Editor makes writes to a store, and marks them in a set.
type Editor struct {
	Store *store.Store
	Set   *Set
	// Loaded is the store as the last layer left it, before any write of the set.
	Loaded *store.Store
	// By is the command that writes during a load, or else the zero Cause.
	By store.Cause
}

// Assign sets a key of a section.
func (e Editor) Assign(in names.ID, value *entry.Entry) {
	e.Store.Assign(in, value, e.By)
	if mark, isMarked := e.Set.markOf(in, value.Key); !isMarked || mark.kind != assigned {
		e.Set.markKey(in, value.Key, keyMark{kind: assigned})
	}
}

// Extend carries out a +=.
func (e Editor) Extend(in names.ID, value entry.Entry) error {
	mark := e.appendMark(in, value.Key, keyMark{kind: appended, source: in})
	_, err := e.Store.Extend(in, value, e.By)
	if err == nil {
		e.Set.markKey(in, value.Key, mark)
	}
	return err
}

// appendMark returns the mark for an append that is about to be made to the list that initial describes.
// The append is relative only if that list comes from the layers. If the program set the list, it counts as assigned.
func (e Editor) appendMark(in, key names.ID, initial keyMark) keyMark {
	owner, list := initial.baseList(e.Store, in, key)
	ownerMark, ownerIsMarked := e.Set.markOf(owner, key)
	switch {
	case ownerIsMarked && owner == in:
		return ownerMark
	case ownerIsMarked && ownerMark.kind == assigned:
		return keyMark{kind: assigned}
	}
	_, isMarked := e.Set.markOf(in, key)
	mark := keyMark{kind: appended, source: in, ownHidden: initial.ownHidden || isMarked}
	if ownerIsMarked { // the ancestor's list is itself an append to a list of the layers
		mark.baseCount = ownerMark.baseCount
		owner, _ = ownerMark.baseList(e.Loaded, owner, key)
	} else if list != nil {
		mark.baseCount = int32(list.Count())
	}
	ownerInLayers, _ := mark.baseList(e.Loaded, in, key)
	if owner == ownerInLayers && !mark.ownHidden {
		return mark
	}
	// The program has hidden the list that the layers give the section, or given it other ancestors.
	if owner == 0 {
		return keyMark{kind: assigned}
	}
	mark.source = owner
	return mark
}

// baseList returns the list in a store that an append extends, or nil, and whose it is.
// An edit may have made it a reference since the append, which then builds on where that leads.
func (m keyMark) baseList(st *store.Store, in, key names.ID) (owner names.ID, baseList *entry.Entry) {
	source := m.source
	if !m.ownHidden && st.Section(in).Find(key) != nil {
		source = in
	}
	owner, baseList = st.Nearest(source, key)
	if baseList != nil && baseList.Form() == entry.Reference {
		baseList = st.Lookup(source, key)
	}
	if baseList == nil || baseList == entry.Absent || baseList == entry.Endless || baseList.Form() == entry.Self {
		return owner, nil
	}
	return owner, baseList
}

// Unset removes a section's own value of a key.
func (e Editor) Unset(in, key names.ID) {
	e.Store.Unset(in, key)
	e.Set.markKey(in, key, keyMark{kind: assigned, removed: true})
	e.keepExisting(in)
}

// keepExisting marks a section that only the program has made, so that a replay creates it even if it has no key.
func (e Editor) keepExisting(id names.ID) {
	if e.Store.Section(id).Exists() && !e.Loaded.Section(id).Exists() {
		e.markExisting(id)
	}
}

func (e Editor) markExisting(id names.ID) {
	e.Set.editSection(id, func(marks *sectionMarks) { marks.exists = true })
}

func (e Editor) markParent(id names.ID) {
	e.Set.editSection(id, func(marks *sectionMarks) { marks.parent = true })
}

// Open creates each section that a header names, and returns the one that it opens.
func (e Editor) Open(header string) names.ID {
	for name, link := range ast.HeaderNames(header, ast.Span{End: len(header)}) {
		id := e.Store.Names.Sections.Intern(name.Of(header))
		if e.Store.Section(id).Exists() {
			continue
		}
		e.markExisting(id)
		if link == ast.LinksNext || link == ast.LinksNobody {
			e.markParent(id)
		}
	}
	return e.Store.Open(header, e.By)
}

// Create is Open, unless the section called name exists. It will go on existing even if the layers drop it.
func (e Editor) Create(name, header string) {
	id := e.Store.Names.Sections.Intern(name)
	if !e.Store.Section(id).Exists() { // or the parent that the header names would be made for nothing
		e.Open(header)
	}
	e.markExisting(id)
}

// SetParent links a section to 0, to store.NoParent or to a section that exists.
func (e Editor) SetParent(id, parent names.ID) {
	e.Store.SetParent(id, parent, e.By.Step)
	e.markParent(id)
}

// SetDefaultParent takes 0 or a section that exists.
func (e Editor) SetDefaultParent(id names.ID) {
	e.Store.DefaultParent = id
	e.Set.editGlobals(func(o *globalMarks) { o.defaultParent = true })
}

// Clear deletes a section, or empties it if others inherit from it.
func (e Editor) Clear(id names.ID) {
	e.Store.Clear(id)
	if e.Store.Section(id).Exists() {
		e.Set.editSection(id, (*sectionMarks).markEmptied)
		e.keepExisting(id)
	} else {
		e.Set.editSection(id, func(marks *sectionMarks) { *marks = sectionMarks{scope: wholeSection} })
	}
}

// Rename moves a section to a name under which nothing is declared.
func (e Editor) Rename(from, to names.ID) {
	formerName := e.Set.nameInLayers(from)
	if e.Store.DefaultParent == from {
		e.Set.editGlobals(func(o *globalMarks) { o.defaultParent = true })
	}
	heirs := e.Store.Rename(from, to)
	e.Set.sections = e.Set.sections.
		Put(from, sectionMarks{scope: wholeSection}).
		Put(to, sectionMarks{scope: wholeSection, formerName: formerName})
	for _, heir := range heirs {
		e.markParent(heir)
	}
}

// SetOrigin names the file that a section counts as coming from.
func (e Editor) SetOrigin(id, origin names.ID) {
	e.Store.Edit(id).Origin = origin
	e.Set.editSection(id, func(marks *sectionMarks) { marks.origin = true })
}

// EditAlias lets edit change one alias, and reports whether it did.
func (e Editor) EditAlias(name string, edit func(*command.Set) bool) bool {
	commands := e.Store.Commands.Extend()
	if !edit(commands) {
		return false
	}
	e.Store.EditEnvironment().Commands = commands
	id := e.Store.Names.Keys.Intern(command.Lower(name))
	e.Set.editGlobals(func(o *globalMarks) { o.aliases = o.aliases.Put(id, name) })
	return true
}

// MarkFolders marks that the caller has changed the folders to search.
func (e Editor) MarkFolders() { e.Set.editGlobals(func(o *globalMarks) { o.folders = true }) }

// RevertKey takes back the writes to one key in place, if that gives what a replay without them would.
// It reports whether it did.
func (e Editor) RevertKey(in, key names.ID) bool {
	mark, _ := e.Set.markOf(in, key)
	loaded := e.Loaded.Section(in)
	if mark.removed || e.Set.sections.Get(in).scope != markedKeys {
		return false
	}
	*e.Set = e.Set.WithoutKey(in, key)
	if original := loaded.Find(key); original != nil {
		e.Store.Edit(in).Put(original)
	} else {
		e.Store.Unset(in, key)
	}
	if !loaded.Exists() && e.Set.sections.Find(in) == nil {
		e.Store.Reset(in)
	}
	return true
}
