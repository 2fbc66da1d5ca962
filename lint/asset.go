package lint

import (
	"path"
	"slices"
	"strings"

	"github.com/cfgtool/cfgtool/internal/pathname"
)

type assetState uint8

const (
	assetFine      assetState = iota // or there is no telling
	assetMisspelt                    // it opens on Windows only
	assetElsewhere                   // it is in a folder that the game does not search
	assetMissing
)

type asset struct {
	state assetState
	path  string // of the file, if there is one
}

// folders returns the folders that [Resource] lists for a group, without bundles and servers.
func (p *Pass) folders(group string) []string {
	return slices.DeleteFunc(p.Cursor.Section("Resource").Value(group).RawItems(), func(folder string) bool {
		return folder == "" || strings.Contains(folder[min(2, len(folder)):], ":")
	})
}

// findAsset matches the ends of paths, since the folder in which the game runs is not written down anywhere.
func (p *Pass) findAsset(group, name string) asset {
	return p.assets.get([2]string{group, name}, func() asset {
		tail, folders := pathname.Tail(name), p.folders(group)
		if p.textures[name] || strings.HasPrefix(name, "$") || strings.Contains(name, ":") || path.IsAbs(name) || tail == "" {
			return asset{}
		}
		files := p.EndingIn(tail)
		searched := files
		if len(folders) > 0 && !slices.ContainsFunc(folders, func(folder string) bool { return strings.HasPrefix(folder, "%") }) {
			declared := slices.Concat(folders, p.Code.Storages)
			searched = slices.DeleteFunc(slices.Clone(files), func(file string) bool {
				return !strings.HasPrefix(name, "..") && !p.Searches(file[:max(0, len(file)-len(tail)-1)], p.load.Entry.Path, declared)
			})
		}
		searched = pathname.Nearest(searched, p.load.Entry.Path)
		if i := slices.IndexFunc(searched, func(file string) bool { return strings.HasSuffix(file, "/"+tail) }); i >= 0 && !strings.Contains(name, `\`) {
			return asset{assetFine, searched[i]}
		}
		switch {
		case len(searched) > 0:
			return asset{assetMisspelt, searched[0]}
		case p.mayBeMade(name, tail, folders) && !p.cutsExtension(name):
			return asset{}
		case len(files) > 0:
			return asset{assetElsewhere, pathname.Nearest(files, p.load.Entry.Path)[0]}
		}
		return asset{state: assetMissing}
	})
}

// cutsExtension reports whether a name is that of a file but for a letter of its extension, which no build would make.
func (p *Pass) cutsExtension(name string) bool {
	right, extension := p.nearestFile(name).Name, path.Ext(name)
	return extension != "" && len(extension) < len(".png") && len(right) == len(name)+1 &&
		strings.TrimSuffix(right, path.Ext(right)) == strings.TrimSuffix(name, extension) && !p.Code.Mentions(name)
}

// mayBeMade reports whether an asset could be there when the game runs, although the checkout lacks it.
func (p *Pass) mayBeMade(name, tail string, folders []string) bool {
	if p.Code.Mentions(name) || path.Ext(name) == "" && p.game.text().madeTextures[name] {
		return true
	}
	for _, dir := range pathname.Upwards(path.Dir(p.load.Entry.Path)) {
		for _, folder := range append(slices.Clip(folders), ".") {
			// A folder is taken from the project's top too, and as written from where the entry is.
			for _, file := range []string{path.Join(dir, pathname.Tail(folder), tail), path.Join(dir, folder, name)} {
				if p.Hidden(file) && (folder != "." || len(folders) == 0) || !pathname.Contains(p.Root, file) && p.Spelling(file) == file {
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
