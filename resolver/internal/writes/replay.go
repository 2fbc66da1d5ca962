package writes

import (
	"github.com/cfgtool/cfgtool/resolver/internal/entry"
	"github.com/cfgtool/cfgtool/resolver/internal/names"
	"github.com/cfgtool/cfgtool/resolver/internal/store"
)

// A replay makes the writes of one set on another store.
type replay struct {
	Editor
	marks   Set
	written *store.Store // as the writes left it
	// before is the editor as it was before the replay. Every append looks at that, so their order does not matter.
	before      Editor
	filesReread bool
}

// Replay copies each marked key, parent and section from written to the editor's store, and adds the marks to its set.
// FilesReread says that the layers have been read again since the writes, so a save may have put items into them.
func (e Editor) Replay(marks Set, written *store.Store, filesReread bool) {
	if marks.IsEmpty() {
		return
	}
	r := replay{Editor: e, marks: marks, written: written, filesReread: filesReread}
	r.before = Editor{Store: new(e.Store.Fork()), Set: new(*e.Set), Loaded: e.Loaded}
	e.Set.merge(marks)

	// The program's links come last. Until then they must keep no section from being deleted.
	if marks.globals().defaultParent {
		e.Store.DefaultParent = 0
	}
	ids := written.SortByCreation(r.resetSections())
	for _, id := range ids {
		r.replaySection(id)
	}
	for _, id := range ids {
		r.replayParent(id)
	}
	r.replayGlobals()
}

// resetSections removes the parents and the whole sections that the writes replace. It returns the sections to replay.
func (r *replay) resetSections() (ids []names.ID) {
	var replaced []names.ID
	for id, marks := range r.marks.sections.All() {
		if !r.written.Section(id).Exists() && !r.Store.Section(id).Exists() && marks.keys.IsEmpty() {
			continue // a deleted scratch section, of which there may be many
		}
		ids = append(ids, id)
		if marks.setsParent() {
			r.Store.SetParent(id, 0, nil)
		}
		if marks.scope == wholeSection {
			replaced = append(replaced, id)
		}
	}
	for _, id := range replaced {
		r.Store.Reset(id)
	}
	return ids
}

func (r *replay) replaySection(id names.ID) {
	marks := r.marks.sections.Get(id)
	written := r.written.Section(id)
	switch {
	case marks.scope == wholeSection && written.Exists():
		r.Store.CopySection(id, *written)
		if former := r.before.Store.Section(marks.formerName); former.Exists() {
			r.Store.CopyOrder(id, *former)
		}
	case marks.scope == allKeys && (!written.IsEmpty() || r.Store.Section(id).Exists()):
		r.Store.Create(id, store.Cause{}).Table = written.Table
	case marks.exists || marks.parent:
		r.Store.Create(id, store.Cause{})
	}
	r.replayKeys(id, marks)
	if !r.Store.Section(id).Exists() {
		return
	}
	if marks.origin {
		r.Store.Edit(id).Origin = written.Origin
	}
	if r.Store.Section(id).IsEmpty() {
		r.keepExisting(id)
	}
}

func (r *replay) replayKeys(id names.ID, marks sectionMarks) {
	written := r.written.Section(id)
	var present []*entry.Entry
	hasNewKey := false
	for key, mark := range marks.keys.All() {
		if mark.kind == restored {
			r.restore(id, key)
			continue
		}
		if mark.removed && marks.scope == markedKeys {
			r.Store.Unset(id, key)
		}
		if value := written.Find(key); value != nil {
			present = append(present, value)
			hasNewKey = hasNewKey || r.Store.Section(id).Find(key) == nil
		}
	}
	if hasNewKey && len(present) > 1 { // they come in the order in which they were written
		present = present[:0]
		for value := range written.All() {
			if mark := marks.keys.Find(value.Key); mark != nil && mark.kind != restored {
				present = append(present, value)
			}
		}
	}
	for _, value := range present {
		if mark := marks.keys.Get(value.Key); mark.kind == appended {
			r.appendItems(id, value, mark)
		} else {
			r.Store.Assign(id, new(value.Detached()), store.Cause{})
		}
	}
}

// restore shows the value that a key has below the writes.
func (r *replay) restore(id, key names.ID) {
	if original := r.before.Store.Section(id).Find(key); original != nil {
		r.Store.Create(id, store.Cause{}).Put(original)
	} else {
		r.Store.Unset(id, key)
	}
}

func (r *replay) replayParent(id names.ID) {
	if r.marks.sections.Find(id).setsParent() {
		written := r.written.Section(id)
		r.ensureExists(written.Parent)
		r.Store.SetParent(id, written.Parent, written.ParentLine)
	}
}

// ensureExists creates a section that the writes need, if the layers do not have it.
func (r *replay) ensureExists(id names.ID) {
	if id != 0 && id != store.NoParent && !r.Store.Section(id).Exists() {
		r.Store.Create(id, store.Cause{})
		r.markExisting(id)
	}
}

func (r *replay) replayGlobals() {
	marks := r.marks.globals()
	if marks.defaultParent {
		r.ensureExists(r.written.DefaultParent)
		r.Store.DefaultParent = r.written.DefaultParent
	}
	if marks.folders {
		folders := &r.Store.EditEnvironment().Folders
		folders.Dirs = r.written.Folders.Dirs
		folders.DirsRead = r.written.Folders.DirsRead
		if r.written.Folders.Located.IsEmpty() { // the program has cleared the cache of locations
			folders.Located = r.written.Folders.Located
		}
	}
	if !marks.aliases.IsEmpty() {
		commands := r.Store.Commands.Extend()
		for _, name := range marks.aliases.All() {
			commands.CopyAlias(*name, r.written.Commands)
		}
		r.Store.EditEnvironment().Commands = commands
	}
}
