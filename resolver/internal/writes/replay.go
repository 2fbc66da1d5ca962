package writes

import (
	"github.com/cfgtool/cfgtool/resolver/internal/entry"
	"github.com/cfgtool/cfgtool/resolver/internal/names"
	"github.com/cfgtool/cfgtool/resolver/internal/store"
)

// A replay makes the writes of one set on another store.
type replay struct {
	Editor
	marks Set
	left  *store.Store // as the writes left it
	// before is the editor as it was before the replay. Every append looks at that, so their order does not matter.
	before    Editor
	filesRead bool
}

// Replay makes each marked part of the editor's store what it is in left, and adds the marks to the editor's set.
// FilesRead says that the layers have been read again since the writes, so a save may have put items into them.
func (e Editor) Replay(marks Set, left *store.Store, filesRead bool) {
	if marks.IsEmpty() {
		return
	}
	r := replay{Editor: e, marks: marks, left: left, filesRead: filesRead}
	r.before = Editor{Store: new(e.Store.Fork()), Set: new(*e.Set), Loaded: e.Loaded}
	e.Set.merge(marks)

	// The program's links come last. Until then they must keep no section from being deleted.
	if marks.other().defaultParent {
		e.Store.DefaultParent = 0
	}
	var ids, whole []names.ID
	for id, section := range marks.sections.All() {
		if !left.Section(id).Exists() && !e.Store.Section(id).Exists() && section.keys.IsEmpty() {
			continue // a deleted scratch section, of which there may be many
		}
		ids = append(ids, id)
		if section.setsParent() {
			e.Store.SetParent(id, 0, nil)
		}
		if section.scope == wholeSection {
			whole = append(whole, id)
		}
	}
	for _, id := range whole {
		e.Store.Reset(id)
	}
	left.SortByAge(ids)
	for _, id := range ids {
		r.section(id)
	}
	for _, id := range ids {
		r.parent(id)
	}
	r.others()
}

func (r *replay) section(id names.ID) {
	marks, left := r.marks.sections.Get(id), r.left.Section(id)
	switch {
	case marks.scope == wholeSection && left.Exists():
		r.Store.Adopt(id, *left)
		if former := r.before.Store.Section(marks.formerName); former.Exists() {
			r.Store.TakePlaceOf(id, *former)
		}
	case marks.scope == allKeys && (!left.IsEmpty() || r.Store.Section(id).Exists()):
		r.Store.Create(id, store.Cause{}).Table = left.Table
	case marks.exists || marks.parent:
		r.Store.Create(id, store.Cause{})
	}
	r.keys(id, marks)
	if !r.Store.Section(id).Exists() {
		return
	}
	if marks.origin {
		r.Store.Edit(id).Origin = left.Origin
	}
	if r.Store.Section(id).IsEmpty() {
		r.keepExisting(id)
	}
}

func (r *replay) keys(id names.ID, marks sectionMarks) {
	left := r.left.Section(id)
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
		if value := left.Find(key); value != nil {
			present = append(present, value)
			hasNewKey = hasNewKey || r.Store.Section(id).Find(key) == nil
		}
	}
	if hasNewKey && len(present) > 1 { // they come in the order in which they were written
		present = present[:0]
		for value := range left.All() {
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

// appendItems puts the items that the program appended to a list at the end of the list that is there now.
func (r *replay) appendItems(id names.ID, left *entry.Entry, mark keyMark) {
	key, items := left.Key, left.Items()
	owner, base := mark.list(r.before.Store, id, key)
	added := items[mark.inherited:]
	if r.filesRead && base != nil {
		added = withoutSaved(added, items[:mark.inherited], base.Items())
	}
	if len(added) == 0 && owner == id { // the file has them all
		r.restore(id, key)
		r.forget(id, key)
		return
	}

	var value entry.Entry
	switch {
	case base == nil && len(added) == 0:
		r.Store.Unset(id, key)
		r.forget(id, key)
		return
	case base == nil && mark.inherited == 0 && left.Form() != entry.List:
		value = left.Detached().AsAppend()
	case owner == id:
		value = left.Adding(added, base, 0)
	default:
		value = left.Adding(added, base, owner)
	}
	r.Store.Assign(id, &value, store.Cause{})

	mark.inherited = int32(value.Count() - len(added))
	if !r.before.Set.IsEmpty() { // the list may be one that those earlier writes made
		mark = r.before.appendMark(id, key, mark)
	}
	r.Set.markKey(id, key, mark)
}

// forget gives a key the mark that it had before the replay, if any.
func (r *replay) forget(id, key names.ID) {
	*r.Set = r.Set.WithoutKey(id, key)
	if mark, isMarked := r.before.Set.key(id, key); isMarked {
		r.Set.markKey(id, key, mark)
	}
}

// withoutSaved returns the appended items less those that the list has gained since they were appended.
// A save that put them into the file must not make them count twice.
func withoutSaved(appended, was, now []string) (rest []string) {
	gained := make(map[string]int, len(appended))
	for _, item := range now {
		gained[item]++
	}
	for _, item := range was {
		gained[item]--
	}
	for _, item := range appended {
		if gained[item] > 0 {
			gained[item]--
		} else {
			rest = append(rest, item)
		}
	}
	return rest
}

func (r *replay) parent(id names.ID) {
	if left := r.left.Section(id); r.marks.sections.Find(id).setsParent() {
		r.mention(left.Parent)
		r.Store.SetParent(id, left.Parent, left.Linked)
	}
}

// mention creates a section that the writes need, if the layers do not have it.
func (r *replay) mention(id names.ID) {
	if id != 0 && id != store.NoParent && !r.Store.Section(id).Exists() {
		r.Store.Create(id, store.Cause{})
		r.markExisting(id)
	}
}

func (r *replay) others() {
	marks := r.marks.other()
	if marks.defaultParent {
		r.mention(r.left.DefaultParent)
		r.Store.DefaultParent = r.left.DefaultParent
	}
	if marks.folders {
		folders := &r.Store.EditSetting().Folders
		folders.Dirs, folders.DirsRead = r.left.Folders.Dirs, r.left.Folders.DirsRead
		if r.left.Folders.Located.IsEmpty() { // the program had it forgotten
			folders.Located = r.left.Folders.Located
		}
	}
	if !marks.aliases.IsEmpty() {
		commands := r.Store.Commands.Extend()
		for _, name := range marks.aliases.All() {
			commands.CopyAlias(*name, r.left.Commands)
		}
		r.Store.EditSetting().Commands = commands
	}
}
