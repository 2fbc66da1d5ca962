package review

import (
	"path"
	"slices"
	"strings"

	"github.com/cfgtool/cfgtool/internal/pathname"
	"github.com/cfgtool/cfgtool/lint/model"
	"github.com/cfgtool/cfgtool/lint/project"
	"github.com/cfgtool/cfgtool/lint/schema"
)

// assetExtensions are those of the pictures, sounds and fonts that the engine loads.
var assetExtensions = []string{
	".png", ".jpg", ".jpeg", ".bmp", ".tga", ".gif", ".qoi", ".webp", ".dds",
	".ogg", ".wav", ".mp3", ".flac", ".qoa", ".ttf", ".otf",
}

func isAsset(file string) bool {
	return slices.Contains(assetExtensions, strings.ToLower(path.Ext(file)))
}

// assetFiles returns the assets that are at or below a folder that a game searches, or beside a file that its config
// names. That leaves out pictures with another purpose, such as those for a web page.
func assetFiles(g *model.Game) (files []string) {
	searched := resourceFolders(g.Main().NewView())
	hasNamedFile := map[string]bool{}
	for link := range g.Links() {
		if link.Target.Category == model.FileCategory && link.Group != "" {
			hasNamedFile[path.Dir(g.PathOf(link))] = true
		}
	}
	for _, file := range g.Project.Files() {
		if !isAsset(file) {
			continue
		}
		isSearched := slices.ContainsFunc(searched, func(folder string) bool { return pathname.Contains(folder, file) })
		if (isSearched || hasNamedFile[path.Dir(file)]) && !g.Project.Excludes(file) {
			files = append(files, file)
		}
	}
	return files
}

// resourceFolders returns the folders that the engine's settings list, except for the project's top folder.
func resourceFolders(v *model.View) (folders []string) {
	for kind := range v.Schema.Each(v.Schema.Settings) {
		if kind.Others == nil || !kind.Others.Has(schema.Folder) {
			continue
		}
		for _, value := range v.Config(kind.Sections[0]).All() {
			for _, name := range value.RawItems() {
				if folder := v.FindFolder(name); folder != "" && folder != v.Project.Root {
					folders = append(folders, folder)
				}
			}
		}
	}
	return folders
}

// A fileNameSet holds names of files, without their folders.
type fileNameSet map[string]bool

func (s fileNameSet) has(file string) bool { return s[path.Base(file)] }

// fileNamesInCode returns each name of an asset that a longer string in the code ends in, such as "%s/hero.png".
func fileNamesInCode(code *project.Code) fileNameSet {
	const maxNameLength = 255 // No common file system allows more.
	names := fileNameSet{}
	for _, literal := range code.Literals() {
		if !isAsset(literal.Text) {
			continue
		}
		folder, _ := path.Split(literal.Text)
		first := max(1, len(folder), len(literal.Text)-maxNameLength)
		for i := first; i < len(literal.Text); i++ {
			names[literal.Text[i:]] = true
		}
	}
	return names
}

func withoutExtension(file string) string { return strings.TrimSuffix(file, path.Ext(file)) }

// withoutNumber returns a path without its extension, and without the digits before that.
func withoutNumber(file string) string {
	return strings.TrimRight(withoutExtension(file), "0123456789")
}
