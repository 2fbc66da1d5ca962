package loader

import (
	"path"
	"slices"

	"github.com/cfgtool/cfgtool/resolver/internal/store"
)

// ownFolders returns where a layer with its own volume looks first: beside its file, and then at the volume's root.
func (l *Loader) ownFolders() []location {
	volume := l.job.Volume
	dir := path.Dir(l.job.Name)
	switch {
	case volume == nil:
		return nil
	case dir == "." || volume.files == nil:
		return []location{{volume, dir}}
	}
	return []location{{volume, dir}, {volume, "."}}
}

// searchFolders returns the folders in which a file is looked for now.
func (l *Loader) searchFolders() []location {
	if !l.store.Folders.DirsRead {
		l.checkParentCycle(l.store.Names.Sections.Find(ResourceSection))
		l.options.ReadResourceDirs(l.store, l.host.Texts)
	}
	folders := l.ownFolders()
	for _, dir := range l.store.Folders.Dirs {
		folders = append(folders, location{l.options.Files, dir})
	}
	return folders
}

// searchFolderNames returns the names of searchFolders.
func (l *Loader) searchFolderNames() []string {
	var own []string
	for _, folder := range l.ownFolders() {
		own = append(own, folder.volume.displayName(folder.path))
	}
	if own == nil {
		return l.store.Folders.Dirs
	}
	return append(own, l.store.Folders.Dirs...)
}

// ReadResourceDirs adds the folders of Resource.Config, if [Resource] or one of its own ancestors has any key yet.
func (o *Options) ReadResourceDirs(st *store.Store, texts func(section, key string) []string) {
	hasKey, hasGroup := false, false
	for _, s := range st.Lineage(st.Names.Sections.Find(ResourceSection)) {
		hasKey = hasKey || !s.IsEmpty()
		hasGroup = hasGroup || s.Find(st.Names.Keys.Find(ConfigGroup)) != nil
		if s.Parent == 0 {
			break
		}
	}
	if hasKey {
		st.EditEnvironment().Folders.DirsRead = true
	}
	if !hasGroup {
		return
	}
	for _, dir := range texts(ResourceSection, ConfigGroup) {
		if !slices.Contains(st.Folders.Dirs, o.dirPath(dir)) {
			o.AddDir(st, dir, false)
		}
	}
}

// dirPath returns where a folder named in config is. orx runs in the entry file's folder.
func (o *Options) dirPath(dir string) string {
	if dir == "." {
		return o.EntryDir
	}
	return joinPath(o.EntryDir, dir)
}

// AddDir puts a folder first among those to search, or else last, but before the entry file's own.
func (o *Options) AddDir(st *store.Store, dir string, first bool) {
	dirs := st.Folders.Dirs
	at := len(dirs)
	if first {
		at = 0
	} else if at > 0 && dirs[at-1] == o.EntryDir {
		at--
	}
	st.EditEnvironment().Folders.Dirs = slices.Insert(slices.Clone(dirs), at, o.dirPath(dir))
}

// RemoveDir takes a folder from those to search.
func (o *Options) RemoveDir(st *store.Store, dir string) {
	dirs := slices.DeleteFunc(slices.Clone(st.Folders.Dirs), func(d string) bool { return d == o.dirPath(dir) })
	st.EditEnvironment().Folders.Dirs = dirs
}
