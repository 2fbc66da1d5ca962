package model

import (
	"path"
	"slices"
	"strings"

	"github.com/cfgtool/cfgtool/internal/pathname"
	"github.com/cfgtool/cfgtool/internal/suggest"
	"github.com/cfgtool/cfgtool/lint/project"
	"github.com/cfgtool/cfgtool/resolver"
)

// An Asset is what the name of a file leads to.
type Asset struct {
	State AssetState
	// Path is that of the file, or "" if the project has none.
	Path string
}

// An AssetState says whether the engine finds a file.
type AssetState uint8

// The states.
const (
	AssetFine      AssetState = iota // the engine finds it, or that cannot be told
	AssetMisspelt                    // it opens on some systems only
	AssetElsewhere                   // it is in a folder that the game does not search
	AssetMissing
)

type assetName struct{ group, name string }

// resourceSection lists the folders of each resource group.
const resourceSection = "Resource"

// FindAsset looks for a file of a resource group. It matches the ends of paths,
// since the folder in which the game runs is not written down anywhere.
func (v *View) FindAsset(group, name string) Asset {
	tail := pathname.Tail(name)
	if strings.HasPrefix(name, "orx:texture:") && !v.Has(name, v.Game.DeclaredIn(group)) && !v.Code.Builds(name) {
		return Asset{State: AssetMissing} // the schema has the names that orx gives its own
	}
	isNoFile := strings.HasPrefix(name, "$") || strings.Contains(name, ":") || path.IsAbs(name) || tail == ""
	if isNoFile || v.Has(name, v.Game.DeclaredIn(group)) {
		return Asset{}
	}
	v.Reads.Add(assetAspect, name)
	v.Reads.Add(assetAspect, "")
	return v.cachedAsset(assetName{group, name})
}

func (v *View) cachedAsset(asset assetName) Asset {
	return v.Program.assets.Get(asset, func() Asset {
		// The asset itself is recorded as read, which is more exact than the folders would be.
		folders := foldersIn(v.Cursor.Section(resourceSection).Value(asset.group))
		return v.searchAsset(asset.name, pathname.Tail(asset.name), folders)
	})
}

// EntryFolder returns the folder of the program's entry file.
func (v *View) EntryFolder() string { return path.Dir(v.entryPath()) }

// entryPath returns the program's entry file. Only its folder is recorded as read.
func (v *View) entryPath() string {
	v.Reads.Add(entryAspect, "")
	return v.Program.Entry.Path
}

// Folders returns those that the config lists for a resource group, as it writes them.
func (v *View) Folders(group string) []string { return foldersIn(v.Value(resourceSection, group)) }

// foldersIn returns the items of a list of storages, without the bundles and servers.
func foldersIn(listed resolver.Value) []string {
	return slices.DeleteFunc(listed.RawItems(), func(folder string) bool {
		afterDrive := folder[min(len("C:"), len(folder)):]
		return folder == "" || strings.Contains(afterDrive, ":")
	})
}

func (v *View) searchAsset(name, tail string, folders []string) Asset {
	entry := v.Program.Entry.Path
	files := v.Project.EndingIn(tail)
	searched := files
	isComputed := func(folder string) bool { return strings.HasPrefix(folder, "%") }
	areFoldersKnown := len(folders) > 0 && !slices.ContainsFunc(folders, isComputed)
	if areFoldersKnown && !strings.HasPrefix(name, "..") {
		declared := slices.Concat(folders, v.Code.Storages)
		searched = slices.DeleteFunc(slices.Clone(files), func(file string) bool {
			folder := file[:max(0, len(file)-len(tail)-1)]
			return !v.Project.Searches(folder, entry, declared)
		})
	}
	searched = pathname.NearestSorted(searched, entry)
	exact := slices.IndexFunc(searched, func(file string) bool { return strings.HasSuffix(file, "/"+tail) })
	switch {
	case exact >= 0 && !strings.Contains(name, `\`):
		return Asset{AssetFine, searched[exact]}
	case len(searched) > 0:
		return Asset{AssetMisspelt, searched[0]}
	case slices.ContainsFunc(folders, isArchive),
		v.mayBeGenerated(name, tail, folders) && !v.hasTruncatedExtension(name):
		return Asset{}
	case len(files) > 0:
		return Asset{AssetElsewhere, pathname.NearestSorted(files, entry)[0]}
	}
	return Asset{State: AssetMissing}
}

// isArchive reports whether a storage is a file that the game's code reads, and so may hold anything.
func isArchive(storage string) bool { return slices.Contains(archiveExtensions, path.Ext(storage)) }

var archiveExtensions = []string{".zip", ".pak", ".pk3", ".obb", ".apk", ".obr", ".dat", ".tar", ".7z"}

// hasTruncatedExtension reports whether a name is that of a file but for a letter of its extension.
// That is a typo, and no file that a build would make.
func (v *View) hasTruncatedExtension(name string) bool {
	extension := path.Ext(name)
	if extension == "" || len(extension) >= len(".png") || v.Code.Mentions(name) {
		return false
	}
	right := v.NearestFile(name).Name
	hasSameStem := strings.TrimSuffix(right, path.Ext(right)) == strings.TrimSuffix(name, extension)
	return hasSameStem && len(right) == len(name)+1
}

// mayBeGenerated reports whether an asset could be there when the game runs, although the checkout lacks it.
func (v *View) mayBeGenerated(name, tail string, folders []string) bool {
	if v.Code.Mentions(name) {
		return true
	}
	p := v.Project
	for _, dir := range pathname.Upwards(path.Dir(v.Program.Entry.Path)) {
		for _, folder := range append(slices.Clip(folders), ".") {
			// A folder is taken from the project's top too, and as written from where the entry is.
			for _, file := range []string{path.Join(dir, pathname.Tail(folder), tail), path.Join(dir, folder, name)} {
				isIgnored := p.Hidden(file) && (folder != "." || len(folders) == 0)
				if isIgnored || !pathname.Contains(p.Root, file) && p.Spelling(file) == file {
					return true
				}
			}
		}
		if dir == p.Root {
			break
		}
	}
	return false
}

// NearestFile returns the name, as config would write it, of a file that wrong may have been meant to be.
func (v *View) NearestFile(wrong string) Match {
	tail := pathname.Tail(wrong)
	depth := strings.Count(tail, "/")
	tails := v.Game.cache.fileTails.Get(depth, func() *suggest.Index {
		var tails []string
		for _, file := range v.Project.Files() {
			parts := strings.Split(file, "/")
			tails = append(tails, strings.Join(parts[max(0, len(parts)-depth-1):], "/"))
		}
		return suggest.Of(tails)
	})
	nearest := tails.Nearest(tail)
	isShort := len(strings.TrimSuffix(tail, path.Ext(tail))) <= 5 && depth == 0
	if nearest.Name == "" || nearest.Edits > 1 && isShort {
		return Match{}
	}
	return Match{Name: strings.TrimSuffix(wrong, tail) + nearest.Name, Edits: max(nearest.Edits, 1)}
}

// FindFolder returns the folder of the project that a name most likely means, or "".
func (v *View) FindFolder(name string) string {
	entry := v.entryPath()
	tail := pathname.Tail(name)
	dirs := pathname.NearestSorted(v.Project.EndingIn(tail), entry)
	if len(dirs) == 0 || v.Project.Hidden(path.Join(path.Dir(entry), name, "file")) {
		return ""
	}
	exact := slices.IndexFunc(dirs, func(dir string) bool { return strings.HasSuffix(dir, tail) })
	return dirs[max(exact, 0)]
}

// PortableSpelling returns how to write a name so that it opens a file on every system.
// isOnly is false if the project has several files that differ from it in letter case alone.
func (v *View) PortableSpelling(written, file string) (right string, isOnly bool) {
	right = strings.ReplaceAll(written, `\`, "/")
	tail := pathname.Tail(written)
	if start := strings.LastIndex(right, tail); start >= 0 && len(tail) <= len(file) {
		if real := file[len(file)-len(tail):]; strings.EqualFold(tail, real) {
			right = right[:start] + real + right[start+len(tail):]
		}
	}
	differs := func(other string) bool { return !strings.HasSuffix(other, pathname.Tail(right)) }
	return right, !slices.ContainsFunc(v.Project.EndingIn(tail), differs)
}

// IncludeName returns the name by which the game would find a file that lies in none of the folders that it searches.
func (v *View) IncludeName(file string) string {
	return pathname.Relative(v.EntryFolder(), file)
}

// IsOptional reports whether a missing config file is one that a checkout is not meant to have,
// or that the game writes.
func (v *View) IsOptional(f *resolver.File) bool {
	base := path.Base(f.Name)
	isIgnored := func(dir string) bool { return v.Project.Hidden(path.Join(dir, f.Name)) }
	top, _, _ := strings.Cut(f.Name, "/")
	isGenerated := top == "gen" || top == "generated" // the build writes it
	isInCode := v.Code.Mentions(f.Name) || v.Code.Mentions(base)
	return project.IsPersonal(f.Name) || isGenerated || isInCode || slices.ContainsFunc(f.Searched, isIgnored)
}
