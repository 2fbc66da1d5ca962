package rules

import (
	"strings"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/lint/model"
	"github.com/cfgtool/cfgtool/lint/model/script"
	"github.com/cfgtool/cfgtool/lint/rule"
	"github.com/cfgtool/cfgtool/lint/schema"
)

var fileCase = &rule.Rule{
	Name:     "file-case",
	Severity: ast.Warning,
	Summary:  "A path that works on some systems only",
	Program:  checkIncludeSpelling,
	Link:     checkAssetSpelling,
	Key:      checkFolderSpelling,
}

func checkIncludeSpelling(p *rule.Pass) {
	for _, f := range p.Program.Requests {
		if f.Source != nil && f.At.Source != nil {
			checkSpelling(p, namePlace(f), f.Name, p.Project.Abs(f.Source.Name))
		}
	}
}

func checkAssetSpelling(p *rule.Pass, link *model.Link) {
	if !isAssetOfKey(p, link) {
		return
	}
	if found := p.FindAsset(link.Group, link.Target.Name); found.State == model.AssetMisspelt {
		checkSpelling(p, link.Place, link.Target.Name, found.Path)
	}
}

func checkFolderSpelling(p *rule.Pass, u *model.Use) {
	if !u.Type.Has(schema.Folder) {
		return
	}
	for item := range script.Items(u.Value) {
		if folder := p.FindFolder(item.Value); folder != "" {
			checkSpelling(p, item.Place, item.Value, folder)
		}
	}
}

// checkSpelling compares a path as written with the end of the real one.
func checkSpelling(p *rule.Pass, at ast.Place, written, file string) {
	right, only := p.PortableSpelling(written, file)
	if right == written {
		return
	}
	where := "Windows and macOS, and not on Linux"
	if strings.Contains(written, `\`) {
		where = "Windows only"
	}
	d := p.Reportf(at, "orx finds %s on %s; write %s", ast.Quote(written), where, ast.Quote(right))
	if at.Text() == written {
		proposeText(d, right, only)
	}
}
