package review

import (
	"errors"
	"path"
	"slices"
	"strings"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/internal/pathname"
	"github.com/cfgtool/cfgtool/lint/model"
	"github.com/cfgtool/cfgtool/lint/model/sheet"
	"github.com/cfgtool/cfgtool/lint/project"
	"github.com/cfgtool/cfgtool/lint/schema"
)

// Unused is what a game cannot reach. Any doubt counts as a use, since people delete what is listed.
type Unused struct {
	// Sections holds the name of each in its first header.
	Sections []ast.Place
	// Files are the absolute paths of assets.
	Files []string
}

// FindUnused follows every link from the sections that the engine and the game's code start from, and returns
// what none leads to. It leaves out what another game of the model uses. A pattern other than "" selects names.
func FindUnused(m *model.Model, of *project.Game, pattern string) (*Unused, error) {
	var own *reach
	var all []*reach
	for _, g := range m.Games {
		if d := g.Refusal(); d != nil {
			return nil, errors.New(d.String())
		}
		r := reachOf(g)
		all = append(all, r)
		if g.Layout == of {
			own = r
		}
	}
	if own == nil {
		return nil, errors.New("the model lacks that game")
	}
	unused := &Unused{}
	for _, header := range own.headers {
		name := header.Text()
		uses := func(r *reach) bool { return r.sections[name] && r.game.File(header.File()) != nil }
		if !slices.ContainsFunc(all, uses) && (pattern == "" || matches(pattern, name)) {
			unused.Sections = append(unused.Sections, header)
		}
	}
	for _, file := range own.assets() {
		uses := func(r *reach) bool { return r.files[file] || r.numbered[withoutNumber(file)] || r.mayName(file) }
		if !slices.ContainsFunc(all, uses) && (pattern == "" || matches(pattern, m.Project.Display(file))) {
			unused.Files = append(unused.Files, file)
		}
	}
	return unused, nil
}

// A reach is the sections and the files that one game can get to.
type reach struct {
	game     *model.Game
	views    map[*model.Program]*model.View
	headers  []ast.Place              // the first of each section
	homes    map[string][]*model.View // the programs that have a version of each section
	held     map[string][]*model.Link // by the section that holds them
	sections map[string]bool
	files    map[string]bool
	// texts are the names and the parts of names that reached sections have, in lower case, and whether each is a part.
	texts map[string]bool
	// numbered are the paths, less their numbers and extensions, of the files that an animation takes its frames from.
	numbered map[string]bool
	pending  []string
}

func reachOf(g *model.Game) *reach {
	r := &reach{
		game: g, views: map[*model.Program]*model.View{}, homes: map[string][]*model.View{},
		held: map[string][]*model.Link{}, sections: map[string]bool{}, files: map[string]bool{},
		texts: map[string]bool{}, numbered: map[string]bool{},
	}
	for _, p := range g.Programs {
		r.views[p] = p.NewView()
		for s := range p.OwnSections() {
			r.homes[s.Name] = append(r.homes[s.Name], r.views[p])
		}
	}
	var atLoad []*model.Link
	opened, named := map[string]bool{}, map[string]bool{}
	for link := range g.Links() {
		name := link.Target.Name
		if link.Effect == model.Declares && link.Target.Sort == model.SectionSort && !opened[name] {
			opened[name] = true
			r.headers = append(r.headers, link.Place)
		}
		named[name] = named[name] || link.Role != model.AsHeader && link.Section != name
		if link.Key == "" && link.Call != nil { // it runs whatever section it stands in
			atLoad = append(atLoad, link)
		} else if link.Role != model.AsHeader {
			r.held[link.Section] = append(r.held[link.Section], link)
		}
	}
	for _, link := range atLoad {
		r.follow(link)
	}
	for word := range g.DataWords() {
		r.follow(&model.Link{Target: model.Target{Name: word}})
	}
	var unnamed []string
	for name, views := range r.homes {
		if isStart(views[0], name) {
			r.visit(name)
		} else if !named[name] && g.Project.Code.Files == 0 {
			unnamed = append(unnamed, name)
		}
	}
	r.spread()
	// Without the code, any section that nothing names may be where the game starts.
	// Each is listed, and what it leads to is not.
	unnamed = slices.DeleteFunc(unnamed, func(name string) bool { return r.sections[name] })
	for _, name := range unnamed {
		r.visit(name)
	}
	r.spread()
	for _, name := range unnamed {
		delete(r.sections, name)
	}
	return r
}

// isStart reports whether the engine or the game's code may ask for a section by its name.
func isStart(v *model.View, name string) bool {
	isKnown := func(word string) bool {
		return word != name && (v.Has(word, model.Mentioned|model.Assigned|model.Opened) || v.Code.Mentions(word))
	}
	// Games create each viewport that they find.
	return v.Schema.SettingsKind(name) != nil || schema.MatchAny(v.Schema.Sections, name) ||
		v.Section(name).Kinds.Meets(v.Schema.Named("Viewport")) || v.Code.Builds(name) || v.Code.Joins(name, isKnown)
}

func (r *reach) visit(section string) {
	if !r.sections[section] {
		r.sections[section] = true
		r.pending = append(r.pending, section)
	}
}

func (r *reach) spread() {
	for len(r.pending) > 0 {
		name := r.pending[len(r.pending)-1]
		r.pending = r.pending[:len(r.pending)-1]
		for _, link := range r.held[name] {
			r.follow(link)
		}
		for _, view := range r.homes[name] {
			r.followValues(view, view.Section(name))
		}
	}
}

// followValues follows what only resolved values show: an @ that names a file, and the files of an animation's frames.
func (r *reach) followValues(v *model.View, s *model.Section) {
	if s.Parent != "" {
		r.visit(s.Parent)
	}
	for use := range v.OwnUses(s) {
		v.VisitUse(use, model.Visitor{Link: r.follow})
	}
	for _, link := range v.AnimationLinks(s) {
		r.follow(&link)
	}
	if len(s.NamedKeys) == 0 || !s.Kinds.Meets(v.Schema.Named("AnimationSet")) {
		return
	}
	sheet.Build(v.Cursor, s.Name, func(name string) (sheet.Point, sheet.Presence) {
		file := v.FindAsset("Texture", name).Path
		if file == "" {
			return sheet.Point{}, sheet.Missing
		}
		r.files[file] = true
		isSheet := v.Value(s.Name, "Texture").Raw() == name
		if stem := withoutNumber(file); stem+path.Ext(file) != file && !isSheet {
			r.numbered[stem] = true
		}
		return sheet.Point{}, sheet.Unsized
	})
}

func withoutNumber(file string) string {
	return strings.TrimRight(strings.TrimSuffix(file, path.Ext(file)), "0123456789")
}

func (r *reach) follow(link *model.Link) {
	name := link.Target.Name
	switch link.Target.Sort {
	case model.CommandSort:
		return
	case model.FileSort, model.AnySort:
		r.files[r.game.PathOf(link)] = true
		key := strings.ToLower(pathname.Tail(name))
		if wasPart := r.texts[key]; link.Partial && !wasPart {
			r.visitJoined(name)
		}
		r.texts[key] = r.texts[key] || link.Partial
		if _, known := r.texts[path.Base(key)]; !known { // what comes before the / may be a format
			r.texts[path.Base(key)] = false
		}
	case model.KeySort: // a game may take its own keys for names
		if link.Role != model.AsKey || r.homes[name] == nil || r.game.TypeOfEntry(link.File(), link.Section, name).Listed {
			return
		}
	}
	if r.homes[name] != nil {
		r.visit(name)
	}
}

// visitJoined visits each section whose name a command may put together from a part.
func (r *reach) visitJoined(part string) {
	for name := range r.homes {
		if strings.HasPrefix(name, part) || strings.HasSuffix(name, part) {
			r.visit(name)
		}
	}
}

// mayName reports whether the code or a text of unknown meaning may name a file, with or without its extension.
func (r *reach) mayName(file string) bool {
	code := r.game.Project.Code
	for tail, more := pathname.Relative(r.game.Project.Root, file), true; more; _, tail, more = strings.Cut(tail, "/") {
		stem := strings.TrimSuffix(tail, path.Ext(tail))
		_, hasStem := r.texts[strings.ToLower(stem)]
		if hasStem || code.Builds(tail) || r.texts[strings.ToLower(withoutNumber(tail))] {
			return true
		}
	}
	return slices.ContainsFunc(code.Literals(), func(l project.Literal) bool {
		return len(l.Text) > len(path.Base(file)) && strings.HasSuffix(l.Text, path.Base(file))
	})
}

// assetExtensions are those of the pictures, sounds and fonts that the engine loads.
var assetExtensions = strings.Fields(".png .jpg .jpeg .bmp .tga .gif .qoi .webp .dds .ogg .wav .mp3 .flac .qoa .ttf .otf")

// assets returns the files that lie where the game looks for its assets: at or below a folder that
// it searches, or beside a file that its config names. Pictures for a web page lie elsewhere.
func (r *reach) assets() (files []string) {
	p, main := r.game.Project, r.views[r.game.Main()]
	var searched []string
	for kind := range main.Schema.Each(main.Schema.Settings) {
		if kind.Others == nil || !kind.Others.Has(schema.Folder) {
			continue
		}
		for _, value := range main.Config(kind.Sections[0]).All() {
			for _, name := range value.RawItems() {
				if folder := main.FindFolder(name); folder != "" && folder != p.Root {
					searched = append(searched, folder)
				}
			}
		}
	}
	beside := map[string]bool{}
	for link := range r.game.Links() {
		if link.Target.Sort == model.FileSort && link.Group != "" {
			beside[path.Dir(r.game.PathOf(link))] = true
		}
	}
	for _, file := range p.Files() {
		isSearched := slices.ContainsFunc(searched, func(folder string) bool { return pathname.Contains(folder, file) })
		isAsset := slices.Contains(assetExtensions, strings.ToLower(path.Ext(file)))
		if isAsset && (isSearched || beside[path.Dir(file)]) && !p.Excludes(file) {
			files = append(files, file)
		}
	}
	return files
}
