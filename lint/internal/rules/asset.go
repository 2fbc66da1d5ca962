package rules

import (
	"path"
	"strings"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/lint/model"
	"github.com/cfgtool/cfgtool/lint/rule"
	"github.com/cfgtool/cfgtool/lint/schema"
)

// maxWarnedAssets is how many missing assets of one type are each a finding, even if none of that type is there.
const maxWarnedAssets = 3

// absentTypes are the extensions that the config names many files of, and the project has none of,
// as when assets are kept elsewhere.
var absentTypes = &rule.Fact[map[string]bool]{
	Name:    "absent file types",
	Compute: listAbsentTypes,
}

func listAbsentTypes(p *rule.Pass) map[string]bool {
	named := map[string]int{}
	for _, name := range p.Names(model.AsFile).Sorted() {
		named[path.Ext(name)]++
	}
	for _, file := range p.Project.Files() {
		delete(named, path.Ext(file))
	}
	absent := map[string]bool{}
	for extension, count := range named {
		absent[extension] = extension != "" && count > maxWarnedAssets
	}
	return absent
}

// isAssetOfKey reports whether a link is a file that a key names, and that the engine surely reads.
func isAssetOfKey(p *rule.Pass, link *model.Link) bool {
	isFileOfKey := link.Target.Category == model.FileCategory && link.Type != nil
	return isFileOfKey && !p.MayBeCustomKey(link.Section, link.Key, link.Type)
}

var missingAsset = &rule.Rule{
	Name:     "missing-asset",
	Severity: ast.Warning,
	Summary:  "A texture, sound or font that orx cannot find",
	Needs:    []rule.AnyFact{absentTypes, languages},
	Link:     throughTranslations(checkAsset),
	Section:  checkNamedAssets,
	Key:      checkFolders,
}

func checkAsset(p *rule.Pass, link *model.Link) {
	if !isAssetOfKey(p, link) {
		return
	}
	name, group := link.Target.Name, link.Group
	switch found := p.FindAsset(group, name); found.State {
	case model.AssetFine:
		checkIsSearched(p, link, found)
	case model.AssetElsewhere:
		p.Reportf(link.Place, "orx does not find %s: %s is in none of the folders of Resource.%s; add its folder there",
			ast.Quote(name), p.Project.Display(found.Path), group)
	case model.AssetMissing:
		effect := consequence(link.Type, "leaves out this "+strings.ToLower(group))
		d := p.Reportf(link.Place, "there is no file %s, %s", ast.Quote(name), effect)
		isFile := func(part string) bool { return p.FindAsset(group, part).Path != "" }
		if list := intendedList(name, isFile); list != "" {
			suggestList(d, name, list)
			return
		}
		suggestName(d, name, p.NearestFile(name))
		if absentTypes.Of(p)[path.Ext(name)] {
			d.Severity = ast.Hint
		}
	}
}

// checkNamedAssets looks at the files of the keys that a section names itself, such as a shader's parameters.
func checkNamedAssets(p *rule.Pass, s *model.Section) {
	if !namesAssetKeys(p, s) || !isBuilt(p, s) {
		return
	}
	visitor := model.Visitor{Link: func(link *model.Link) {
		// A text that starts like a number or a vector is another rule's finding.
		if !strings.ContainsAny(link.Target.Name[:1], "0123456789-.(") {
			checkAsset(p, link)
		}
	}}
	for use := range p.Uses(s) {
		if use.Type.Has(schema.Asset) && s.HasNamedKey(use.Key) && !use.Type.Listed {
			p.VisitUse(use, visitor)
		}
	}
}

// namesAssetKeys reports whether the keys that a section names itself may hold files.
func namesAssetKeys(p *rule.Pass, s *model.Section) bool {
	if len(s.NamedKeys) == 0 {
		return false
	}
	for kind := range p.Schema.Each(s.Kinds) {
		if kind.Named != nil && kind.Named.Has(schema.Asset) {
			return true
		}
	}
	return false
}

// checkIsSearched finds a file in a folder below the config, in a game that has nothing to make orx look there.
func checkIsSearched(p *rule.Pass, link *model.Link, found model.Asset) {
	if found.Path == "" || p.Code.Files > 0 || p.Has("Resource", model.Declared|model.Created) {
		return
	}
	home := p.EntryFolder()
	below, isBelow := strings.CutPrefix(found.Path, home+"/")
	if isBelow && len(below) > len(link.Target.Name) && strings.HasSuffix(below, "/"+link.Target.Name) {
		hintf(p, link.Place,
			"orx finds %s only if the game adds its folder; write %s, or list the folder in Resource.%s",
			ast.Quote(link.Target.Name), ast.Quote(below), link.Group)
	}
}

// checkFolders looks at the folders of resources, and at the groups that are watched.
func checkFolders(p *rule.Pass, u *model.Use) {
	if u.Section.Name != "Resource" {
		return
	}
	for item := range u.Value.Items() {
		text := item.Raw()
		switch {
		case text == "" || item.IsCommand():
		case strings.Contains(text, ", "):
			suggestList(p.Reportf(item.Place(), "orx takes %s for one name", ast.Quote(text)), text, asList(text))
		case u.Key != "WatchList" && p.Code.Files == 0 && isMissingFolder(p, text):
			hintf(p, item.Place(), "there is no folder %s", ast.Quote(text))
		case u.Key != "WatchList" || p.TypeOf(text, u.Section.Kinds).Listed:
		case !p.Value(u.Section.Name, text).Exists() && !p.Code.Mentions(text):
			d := p.Reportf(item.Place(), "there is no resource group %s, so orx watches nothing for it",
				ast.Quote(text))
			nearest := p.NearestListedKey(text, u.Section.Kinds)
			suggestName(d, text, uncertain(nearest))
			if nearest.Name == "" {
				d.Severity = ast.Hint
			}
		}
	}
}

// isMissingFolder reports whether a plain name of a folder is that of nothing in the project.
func isMissingFolder(p *rule.Pass, name string) bool {
	isPlain := !strings.ContainsAny(name, `.:\`) && !path.IsAbs(name)
	return isPlain && p.FindFolder(name) == "" && !p.Project.Hidden(path.Join(p.EntryFolder(), name, "file"))
}
