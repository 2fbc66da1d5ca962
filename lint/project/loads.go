package project

import (
	"cmp"
	"maps"
	"path"
	"slices"

	"github.com/cfgtool/cfgtool/internal/pathname"
)

// givenLoads returns the files of [Options.Load], which are config whatever their names, and even if git ignores them.
func (p *Project) givenLoads(folders []string) (files []string) {
	for _, name := range p.loadLast {
		file := cmp.Or(p.Spelling(p.Abs(name)), p.likelyFile(name, path.Join(p.Root, SettingsFile)))
		for _, folder := range folders {
			file = cmp.Or(file, p.Spelling(path.Join(folder, name)))
		}
		if file != "" {
			files = append(files, file)
		}
	}
	return files
}

// ignoredLoads returns the config files that git ignores, and that the settings or the code load.
// It looks in each folder that has config, and where a name with a folder leads from there.
func (p *Project) ignoredLoads(folders []string) (files []string) {
	subfolders := map[string]bool{".": true}
	for _, name := range slices.AppendSeq(slices.Clone(p.Settings.load), maps.Keys(p.Code.fileOrder)) {
		subfolders[path.Dir(pathname.Tail(name))] = true
	}
	for _, folder := range folders {
		for subfolder := range subfolders {
			dir := p.Spelling(path.Join(folder, subfolder))
			if dir == "" {
				continue
			}
			for _, entry := range p.files.List(dir) {
				file := path.Join(dir, entry.Name())
				if !entry.Type().IsRegular() || !p.mayBeConfig(file) || p.listing.Has(file) {
					continue
				}
				if order, formatted := p.loadOrder(file); order > 0 || formatted {
					files = append(files, file)
				}
			}
		}
	}
	return files
}

// foldersOf returns the project's top folder, and each folder from there down to one of the files.
func (p *Project) foldersOf(files []string) []string {
	folders := map[string]bool{p.Root: true}
	for _, file := range files {
		for dir := path.Dir(file); !folders[dir] && pathname.Contains(p.Root, dir); dir = path.Dir(dir) {
			folders[dir] = true
		}
	}
	return slices.Sorted(maps.Keys(folders))
}
