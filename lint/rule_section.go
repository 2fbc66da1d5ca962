package lint

import (
	"slices"
	"strings"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/internal/suggest"
	"github.com/cfgtool/cfgtool/lint/schema"
	"github.com/cfgtool/cfgtool/resolver"
)

var missingSection = &Rule{
	Name: "missing-section", Severity: ast.Warning, Summary: "A name that leads to no section",
	Key: func(p *Pass, u *Use) {
		for _, m := range u.misfits {
			if m.meant.Form != schema.Section {
				continue
			}
			name := m.Raw()
			nearest := p.nearestSection(name, u.Section.Name)
			list := meantAsList(name, func(part string) bool { return p.Section(part) != nil })
			// With no name near it, the key may be the game's own: it reads it, or little says that the engine does.
			if nearest.Name == "" && list == "" && (p.Code.Mentions(u.Key) || u.Type.Kinds.Without(u.Section.hinted).Empty()) {
				continue
			}
			d := p.Reportf(m.Place(), "there is no section %s, %s", ast.Quote(name), u.Type.so("leaves out this "+p.kindNames(m.meant.Kinds)))
			if list != "" {
				adviseList(d, name, list)
				continue
			}
			// A child with children of its own may close a cycle.
			advise(d, name, doubt(nearest, nearest.Name != "" && u.Type.List && p.Cursor.Section(nearest.Name).Value(u.Key).Raw() != ""))
		}
		p.checkCalls(u, checkSectionArguments)
	},
	File: func(p *Pass, f *File) {
		p.checkWrittenCalls(f, checkSectionArguments)
		checkBorrowedKeys(p, f)
	},
}

// checkBorrowedKeys looks at the engine's keys where a game reads them itself, as [Game] ViewportList.
// Little says that they hold names there, so only a slip from a section's name counts.
func checkBorrowedKeys(p *Pass, f *File) {
	for section, n := range f.Entries() {
		key := n.Name.Of(f.Text)
		if !p.sectionLists[key] || p.Section(section) == nil || p.TypeOf(key, p.Section(section).Reach).Key != nil {
			continue
		}
		for item := range n.Items(f.Text) {
			if name := item.Of(f.Text); name != "" && !ast.IsCommand(name) && !ast.IsReference(name) && p.lacksSection(name) {
				if nearest := p.nearestSection(name, section); isSlip(name, nearest) {
					advise(p.Reportf(f.At(item), "there is no section %s, so the game finds no keys for this item of %s", ast.Quote(name), key), name, doubt(nearest, true))
				}
			}
		}
	}
}

func checkSectionArguments(p *Pass, c *call) {
	if c.spec == nil {
		return
	}
	for i, arg := range c.args {
		if i += c.given; i >= len(c.spec.Params) || arg.Computed() || arg.Text == "" || arg.Text[0] == '@' {
			continue
		}
		param, name := c.spec.Params[i], arg.Text
		if param.Refined.Form == schema.Section && p.lacksSection(name) {
			advise(p.Reportf(c.place(arg.Span), "there is no section %s, so %s does nothing", ast.Quote(name), c.name), name, p.nearestSection(name, ""))
		}
	}
	// A game may read a section that it makes while it runs, so only a slip counts.
	for section := range c.reads() {
		if name := section.Of(c.line); name != "" && name[0] != '@' && p.lacksSection(name) {
			if nearest := p.nearestSection(name, ""); isSlip(name, nearest) {
				advise(p.Reportf(c.place(section), "there is no section %s, so %s gets nothing from it", ast.Quote(name), c.name), name, nearest)
			}
		}
	}
}

func (p *Pass) lacksSection(name string) bool {
	return !p.fitsAs(resolver.Value{}, name, &schema.Alternative{Form: schema.Section}) && !p.isSettings(name)
}

var unknownAnimation = &Rule{
	Name: "unknown-animation", Severity: ast.Warning, Summary: "A link to an animation that its set does not describe",
	Section: func(p *Pass, s *Section) {
		if !s.Kinds.Meets(p.kinds.animationSet) || p.isTemplate(s) {
			return
		}
		set := p.Cursor.Section(s.Name)
		described := func(name string) bool {
			return set.Value(name).Exists() || set.Value(name+linkSuffix).Exists() || p.mayExist(name) || p.mayExist(set.Value("Prefix").Raw()+name)
		}
		for item := range animationMentions(set) {
			name := linkTarget(item.Raw())
			if described(name) {
				continue
			}
			// An animation with no key takes the whole sheet, which is right for a set that has only one.
			known := slices.Clone(s.freeKeys)
			for key := range set.All() {
				known = append(known, key)
			}
			if nearest := suggest.Of(slices.DeleteFunc(known, func(other string) bool { return other == name })).Nearest(name); nearest.Name != "" && nearest.Edits <= 1 {
				at := item.Place()
				if at.Text() == item.Raw() {
					at.Start = at.End - len(name)
				}
				nearest = doubt(nearest, !described(nearest.Name)) // either spelling may be the wrong one
				advise(p.Reportf(at, "%s has no key, link or section for %s, so orx plays the whole sheet", ast.Quote(s.Name), ast.Quote(name)), name, nearest)
			}
		}
	},
}

var undrawnGroup = &Rule{
	Name: "undrawn-group", Severity: ast.Warning, Summary: "A group that misses a camera's by a typo",
	Key: func(p *Pass, u *Use) {
		if u.Key != "Group" || !u.Type.Has(schema.Group) {
			return
		}
		drawn := p.drawnGroups()
		for item := range u.Value.Items() {
			name := item.Raw()
			if name == "" || drawn.places[name].Source != nil || name == "default" || p.Code.Mentions(name) || p.game.text().drawnGroups[name] {
				continue
			}
			// A group that no camera lists is how games hide objects, so only a near miss counts.
			if nearest := drawn.names.Nearest(name); nearest.Name != "" && nearest.Edits <= 1 && strings.TrimRight(name, "0123456789") != strings.TrimRight(nearest.Name, "0123456789") {
				d := p.Reportf(item.Place(), "no camera draws the group %s, so its objects are invisible", ast.Quote(name))
				advise(d, name, doubt(nearest, true)) // the camera may be the one that is wrong
				note(d, drawn.places[nearest.Name], "a camera lists "+ast.Quote(nearest.Name)+" here")
			}
		}
	},
}

type groups struct {
	places map[string]ast.Place
	names  *suggest.Index
}

func (p *Pass) drawnGroups() groups {
	return p.groups.get(true, func() groups {
		drawn, names := groups{places: map[string]ast.Place{}}, []string{"default"}
		for _, camera := range p.ofKind(p.kinds.camera) {
			for item := range p.Cursor.Section(camera.Name).Value("GroupList").Items() {
				drawn.places[item.Raw()], names = item.Place(), append(names, item.Raw())
			}
		}
		drawn.names = suggest.Of(names)
		return drawn
	})
}

// manyUnused is how many unused sections show, in a project without code, that the code is kept elsewhere.
const manyUnused = 20

var unusedSection = &Rule{
	Name: "unused-section", Severity: ast.Hint, Summary: "A section that nothing names", Unanimous: true,
	Program: func(p *Pass) {
		var unused []*Section
		for _, s := range p.Sections {
			// Games create each viewport that they find.
			if s.named.Empty() && len(s.heirs) == 0 && !s.Kinds.Meets(p.kinds.viewport) && !p.isNamed(s.Name) {
				if unused = append(unused, s); p.Code.Files == 0 && len(unused) > manyUnused {
					return
				}
			}
		}
		for _, s := range unused {
			if _, misspelt := p.meantSettings(s); misspelt == nil {
				p.Reportf(p.Cursor.Section(s.Name).Place(), "nothing in the config or the code names %s", ast.Quote(s.Name))
			}
		}
	},
}
