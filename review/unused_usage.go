package review

import (
	"path"
	"slices"
	"strings"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/internal/pathname"
	"github.com/cfgtool/cfgtool/lint/model"
	"github.com/cfgtool/cfgtool/lint/model/sheet"
	"github.com/cfgtool/cfgtool/lint/schema"
)

// A usage is the sections and the files that one game can reach. It is found by a search along links.
type usage struct {
	game *model.Game
	// headers has the first header of each section.
	headers []ast.Place
	// views has, for each section, a view of each program that has its own version of it.
	views map[string][]*model.View
	// links has the links that each section holds.
	links map[string][]*model.Link

	// sections and files are what the search has reached. pending are the sections whose links it has yet to follow.
	sections, files map[string]bool
	pending         []string
	// possibleNames are the reached texts that may name a file, in lower case. partialNames are those of them which a
	// command joins with something else.
	possibleNames, partialNames map[string]bool
	// frameStems are the paths of the files that animations take numbered frames from, without number and extension.
	frameStems map[string]bool
}

func findUsage(g *model.Game) *usage {
	u := &usage{
		game:          g,
		views:         map[string][]*model.View{},
		links:         map[string][]*model.Link{},
		sections:      map[string]bool{},
		files:         map[string]bool{},
		possibleNames: map[string]bool{},
		partialNames:  map[string]bool{},
		frameStems:    map[string]bool{},
	}
	for _, p := range g.Programs {
		view := p.NewView()
		for s := range p.OwnSections() {
			u.views[s.Name] = append(u.views[s.Name], view)
		}
	}
	isNamed := u.indexLinks()
	for word := range g.DataWords() {
		u.follow(&model.Link{Target: model.Target{Name: word}})
	}
	var unnamed []string
	for name, views := range u.views {
		if isRoot(views[0], name) {
			u.visit(name)
		} else if !isNamed[name] {
			unnamed = append(unnamed, name)
		}
	}
	u.followPending()
	if g.Project.Code.Files == 0 {
		u.followPossibleRoots(unnamed)
	}
	return u
}

// indexLinks fills in headers and links, and follows the commands that run while the config loads.
// It returns the names that a text outside their own section has.
func (u *usage) indexLinks() (isNamed map[string]bool) {
	isNamed = map[string]bool{}
	hasHeader := map[string]bool{}
	for link := range u.game.Links() {
		name := link.Target.Name
		if link.Effect == model.Declares && link.Target.Category == model.SectionCategory && !hasHeader[name] {
			hasHeader[name] = true
			u.headers = append(u.headers, link.Place)
		}
		if link.Role == model.AsHeader {
			continue
		}
		if link.Section != name {
			isNamed[name] = true
		}
		if link.Key == "" && link.Call != nil { // A % line runs whether or not its section is used.
			u.follow(link)
		} else {
			u.links[link.Section] = append(u.links[link.Section], link)
		}
	}
	return isNamed
}

// isRoot reports whether the engine or the game's code may ask for a section by its name.
func isRoot(v *model.View, name string) bool {
	if v.Schema.SettingsKind(name) != nil || schema.MatchAny(v.Schema.Sections, name) {
		return true
	}
	if v.Section(name).Kinds.Meets(v.Schema.Named("Viewport")) {
		return true // Games create each viewport that they find.
	}
	isKnownWord := func(word string) bool {
		return word != name && (v.Has(word, model.Mentioned|model.Assigned|model.Declared) || v.Code.Mentions(word))
	}
	return v.Code.Builds(name) || v.Code.Joins(name, isKnownWord)
}

// followPossibleRoots is for a project without code, where the game may start from any section that nothing names.
// Each such section counts as unused, and what it leads to counts as used.
func (u *usage) followPossibleRoots(unnamed []string) {
	unnamed = slices.DeleteFunc(unnamed, func(name string) bool { return u.sections[name] })
	for _, name := range unnamed {
		u.visit(name)
	}
	u.followPending()
	for _, name := range unnamed {
		delete(u.sections, name)
	}
}

func (u *usage) visit(section string) {
	if !u.sections[section] {
		u.sections[section] = true
		u.pending = append(u.pending, section)
	}
}

func (u *usage) followPending() {
	for len(u.pending) > 0 {
		name := u.pending[0]
		u.pending = u.pending[1:]
		for _, link := range u.links[name] {
			u.follow(link)
		}
		for _, view := range u.views[name] {
			u.followValues(view, view.Section(name))
		}
	}
}

// followValues follows what only resolved values show, such as an @ that names a file.
func (u *usage) followValues(v *model.View, s *model.Section) {
	if s.Parent != "" {
		u.visit(s.Parent)
	}
	for use := range v.OwnUses(s) {
		v.VisitUse(use, model.Visitor{Link: u.follow})
	}
	for _, link := range v.AnimationLinks(s) {
		u.follow(&link)
	}
	if len(s.NamedKeys) > 0 && s.Kinds.Meets(v.Schema.Named("AnimationSet")) {
		u.followFrames(v, s.Name)
	}
}

// followFrames builds an animation set, to see which files it asks for.
func (u *usage) followFrames(v *model.View, set string) {
	sheetName := v.Value(set, "Texture").Raw()
	sheet.Build(v.Cursor, set, func(name string) (sheet.Point, sheet.Presence) {
		file := v.FindAsset("Texture", name).Path
		if file == "" {
			return sheet.Point{}, sheet.Missing
		}
		u.files[file] = true
		if stem := withoutNumber(file); stem != withoutExtension(file) && name != sheetName {
			u.frameStems[stem] = true
		}
		return sheet.Point{}, sheet.Unsized
	})
}

func (u *usage) follow(link *model.Link) {
	name := link.Target.Name
	isSection := u.views[name] != nil
	switch link.Target.Category {
	case model.CommandCategory:
		return
	case model.FileCategory, model.AnyCategory:
		u.followPossibleFile(link)
	case model.KeyCategory:
		// A game may take one of its own keys for the name of a section.
		if !isSection || link.Role != model.AsKey || u.game.TypeOfEntry(link.File(), link.Section, name).Listed {
			return
		}
	}
	if isSection {
		u.visit(name)
	}
}

func (u *usage) followPossibleFile(link *model.Link) {
	u.files[u.game.PathOf(link)] = true
	text := strings.ToLower(pathname.Tail(link.Target.Name))
	u.possibleNames[text] = true
	u.possibleNames[path.Base(text)] = true // The folders may be a format that the game fills in.
	if link.Partial && !u.partialNames[text] {
		u.partialNames[text] = true
		u.visitWithAffix(link.Target.Name)
	}
}

// visitWithAffix visits each section whose name a command may build from a text.
func (u *usage) visitWithAffix(affix string) {
	for name := range u.views {
		if strings.HasPrefix(name, affix) || strings.HasSuffix(name, affix) {
			u.visit(name)
		}
	}
}

// usesFile reports whether the game reaches a file, or has a text that may name it with or without its extension.
func (u *usage) usesFile(file string) bool {
	if u.files[file] || u.frameStems[withoutNumber(file)] {
		return true
	}
	// A text may name the file by any tail of its path.
	tail := pathname.Relative(u.game.Project.Root, file)
	for hasMore := true; hasMore; _, tail, hasMore = strings.Cut(tail, "/") {
		lower := strings.ToLower(tail)
		if u.possibleNames[withoutExtension(lower)] || u.partialNames[withoutNumber(lower)] {
			return true
		}
		if u.game.Project.Code.Builds(tail) {
			return true
		}
	}
	return false
}
