package lint

import (
	"path"
	"slices"
	"strings"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/internal/pathname"
	"github.com/cfgtool/cfgtool/internal/suggest"
	"github.com/cfgtool/cfgtool/lint/schema"
	"github.com/cfgtool/cfgtool/resolver"
)

// namePlace returns where an include, or a Load command, has the file's name.
func namePlace(f *resolver.File) ast.Place {
	at := f.At
	if i := strings.LastIndex(at.Text(), f.Name); i >= 0 && f.Name != "" {
		at.Span = ast.Span{Start: at.Start + i, End: at.Start + i + len(f.Name)}
	}
	return at
}

var missingInclude = &Rule{
	Name: resolver.RuleMissingInclude, Severity: ast.Warning, Summary: "An include that orx cannot find",
	Program: func(p *Pass) {
		unreadable := map[ast.Place]bool{}
		for _, d := range p.diagnosed {
			if d.Rule == p.rule.Name && d.Severity == ast.Error {
				unreadable[d.Place], d.Severity = true, ast.Warning
				p.passOn(d)
			}
		}
		for _, f := range p.Config.Files() {
			name := ast.Quote(f.Name)
			if stray := p.load.Strays[f.Name]; stray != "" && f.At.Source != nil {
				right := pathname.Relative(path.Dir(p.load.Entry.Path), stray)
				d := p.Reportf(namePlace(f), "orx does not find %s: it looks in the game's config folders, and not beside the including file; write %s", name, ast.Quote(right))
				d.Guess = replace(d.Place, right)
			} else if f.Source == nil && !f.Skipped && !unreadable[f.At] && !p.isOptional(f) {
				advise(p.Reportf(namePlace(f), "there is no file %s, and orx goes on without it", name), f.Name, p.nearestFile(f.Name))
			}
		}
	},
}

// isOptional reports whether a file is one that a checkout is not meant to have, or that the game writes.
func (p *Pass) isOptional(f *resolver.File) bool {
	return path.Base(f.Name) == "dev.ini" || p.Code.Mentions(f.Name) || p.Code.Mentions(path.Base(f.Name)) ||
		slices.ContainsFunc(f.Searched, func(dir string) bool { return p.Hidden(path.Join(dir, f.Name)) })
}

// nearestFile returns the name, as config would write it, of a file that wrong may have been meant to be.
func (p *Pass) nearestFile(wrong string) suggest.Match {
	tail := pathname.Tail(wrong)
	depth := strings.Count(tail, "/")
	nearest := p.fileTails.get(depth, func() *suggest.Index {
		var tails []string
		for _, file := range p.Files() {
			parts := strings.Split(file, "/")
			tails = append(tails, strings.Join(parts[max(0, len(parts)-depth-1):], "/"))
		}
		return suggest.Of(tails)
	}).Nearest(tail)
	if nearest.Edits > 1 && len(strings.TrimSuffix(path.Base(tail), path.Ext(tail))) <= 5 && depth == 0 {
		return suggest.Match{}
	} else if nearest.Name != "" {
		nearest.Name = strings.TrimSuffix(wrong, tail) + nearest.Name
		nearest.Edits = max(nearest.Edits, 1)
	}
	return nearest
}

// fewAssets is how many missing assets of a group are each a finding, even if none of that group is there.
const fewAssets = 3

var missingAsset = &Rule{
	Name: "missing-asset", Severity: ast.Warning, Summary: "A texture, sound or font that orx cannot find",
	Key: func(p *Pass, u *Use) {
		for _, m := range u.misfits {
			if m.meant.Form != schema.Asset {
				continue
			}
			name, group := m.Raw(), m.meant.Words[0]
			switch found := p.findAsset(group, name); found.state {
			case assetElsewhere:
				p.Reportf(m.Place(), "orx does not find %s: %s is in none of the folders of Resource.%s; add its folder there", ast.Quote(name), p.Display(found.path), group)
			case assetMissing:
				d := p.Reportf(m.Place(), "there is no file %s, %s", ast.Quote(name), u.Type.so("leaves out this "+strings.ToLower(group)))
				if list := meantAsList(name, func(part string) bool { return p.findAsset(group, part).path != "" }); list != "" {
					adviseList(d, name, list)
				} else if advise(d, name, p.nearestFile(name)); p.lacksAssets(path.Ext(name)) {
					d.Severity = ast.Hint
				}
			}
		}
	},
}

// lacksAssets reports whether the config names many files of a type and the project has none, as when assets are kept elsewhere.
func (p *Pass) lacksAssets(extension string) bool {
	return extension != "" && p.lacking.get(extension, func() bool {
		named := 0
		for word := range p.game.text().words {
			if strings.HasSuffix(word, extension) {
				named++
			}
		}
		return named > fewAssets && !slices.ContainsFunc(p.Files(), func(file string) bool { return strings.HasSuffix(file, extension) })
	})
}

var fileCase = &Rule{
	Name: "file-case", Severity: ast.Warning, Summary: "A path that works on some systems only",
	Program: func(p *Pass) {
		for _, f := range p.Config.Files() {
			if f.Source != nil && f.At.Source != nil {
				checkSpelling(p, namePlace(f), f.Name, p.Abs(f.Source.Name))
			}
		}
	},
	Key: func(p *Pass, u *Use) {
		for _, m := range u.misfits {
			if m.meant.Form != schema.Asset {
				continue
			}
			if found := p.findAsset(m.meant.Words[0], m.Raw()); found.state == assetMisspelt {
				checkSpelling(p, m.Place(), m.Raw(), found.path)
			}
		}
		for item := range u.Value.Items() {
			if !u.Type.Has(schema.Folder) {
				break
			}
			tail := pathname.Tail(item.Raw())
			dirs := pathname.Nearest(p.EndingIn(tail), p.load.Entry.Path)
			if i := slices.IndexFunc(dirs, func(dir string) bool { return strings.HasSuffix(dir, tail) }); len(dirs) > 0 && !p.Hidden(path.Join(path.Dir(p.load.Entry.Path), item.Raw(), "file")) {
				checkSpelling(p, item.Place(), item.Raw(), dirs[max(i, 0)])
			}
		}
	},
}

// checkSpelling compares a path as written with the end of the real one.
func checkSpelling(p *Pass, at ast.Place, written, real string) {
	right, tail := strings.ReplaceAll(written, `\`, "/"), pathname.Tail(written)
	if start := strings.LastIndex(right, tail); start >= 0 && len(tail) <= len(real) && strings.EqualFold(tail, real[len(real)-len(tail):]) {
		right = right[:start] + real[len(real)-len(tail):] + right[start+len(tail):]
	}
	if right == written {
		return
	}
	where := "Windows and macOS, and not on Linux"
	if strings.Contains(written, `\`) {
		where = "Windows only"
	}
	if d := p.Reportf(at, "orx finds %s on %s; write %s", ast.Quote(written), where, ast.Quote(right)); at.Text() == written {
		// Files of several spellings are different files.
		offer(d, right, !slices.ContainsFunc(p.EndingIn(tail), func(other string) bool { return !strings.HasSuffix(other, pathname.Tail(right)) }))
	}
}
