package model

import (
	"cmp"
	"iter"
	"slices"
	"strings"
	"sync"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/internal/parallel"
	"github.com/cfgtool/cfgtool/lint/model/script"
	"github.com/cfgtool/cfgtool/lint/schema"
	"github.com/cfgtool/cfgtool/resolver"
)

// LinksIn returns the links of a file, in order of place. The file is one of the game's, or
// comes from [File.WithSource]. The caller must not change the links.
func (g *Game) LinksIn(f *File) []Link {
	if g.File(f.Name) != f {
		return g.collectLinks(f, f.Blocks(), nil)
	}
	return g.linksOf(f).all
}

// fileLinks are the links of one file.
type fileLinks struct {
	all    []Link
	byName func() map[string][]*Link
}

// linksOf makes a file's links when they are first needed. They last through edits to other files,
// unless the file has implied links, which depend on the sections of the whole game.
func (g *Game) linksOf(f *File) *fileLinks {
	implied := g.index.impliedLinks()[f.Name]
	cache := &g.index.files[f].links
	if len(implied) > 0 {
		cache = &g.index.links
	}
	return cache.Get(f, func() *fileLinks {
		all := g.collectLinks(f, f.Blocks(), implied)
		return &fileLinks{all, sync.OnceValue(func() map[string][]*Link { return groupByName(all) })}
	})
}

func groupByName(links []Link) map[string][]*Link {
	byName := map[string][]*Link{}
	for i := range links {
		name := links[i].Target.Name
		byName[name] = append(byName[name], &links[i])
	}
	return byName
}

// LinksInBlock returns the links that the text of one block spells out, without working out those of its whole file.
func (g *Game) LinksInBlock(b *Block) []Link { return g.collectLinks(b.File, []Block{*b}, nil) }

func (g *Game) collectLinks(f *File, blocks []Block, implied []Link) []Link {
	links := slices.Clone(implied)
	g.visitLinks(f, blocks, func(link *Link) { links = append(links, *link) })
	return mergeLinks(links)
}

// visitLinks visits the links that some blocks of a file spell out. A link is valid only until visit returns.
func (g *Game) visitLinks(f *File, blocks []Block, visit func(*Link)) {
	l := linker{commands: f.commands, emit: visit}
	typer := g.typerFor(f.Name)
	for i := range blocks {
		l.block(&blocks[i], typer.typeOf(blocks[i].Section), g.cache)
	}
}

// mergeLinks sorts links, and makes one of those that say the same of one text, as when two kinds read it.
func mergeLinks(links []Link) []Link {
	slices.SortStableFunc(links, func(a, b Link) int {
		return cmp.Or(
			cmp.Compare(a.Start, b.Start),
			cmp.Compare(b.End, a.End),
			cmp.Compare(b.Target.Category, a.Target.Category),
			cmp.Compare(a.Target.Name, b.Target.Name),
		)
	})
	merged := links[:0]
	for _, link := range links {
		if len(merged) == 0 {
			merged = append(merged, link)
			continue
		}
		last := &merged[len(merged)-1]
		switch {
		case last.Span != link.Span || last.Target.Name != link.Target.Name:
			merged = append(merged, link)
		case last.Target == link.Target && last.Role == link.Role:
			last.Kinds = last.Kinds.With(link.Kinds)
			last.Required = last.Required || link.Required
		case link.Target.Category != AnyCategory: // a guess adds nothing to what is known
			merged = append(merged, link)
		}
	}
	return merged
}

// Links yields every link of the game's config, by file and place.
func (g *Game) Links() iter.Seq[*Link] {
	return func(yield func(*Link) bool) {
		parallel.For(len(g.Files), func(i int) { g.LinksIn(g.Files[i]) })
		for _, f := range g.Files {
			links := g.LinksIn(f)
			for i := range links {
				if !yield(&links[i]) {
					return
				}
			}
		}
	}
}

// LinksAt returns the links of a file whose places touch an offset, the certain ones first.
func (g *Game) LinksAt(f *File, offset int) (found []Link) {
	links := g.LinksIn(f)
	for i := 0; i < len(links) && links[i].Start <= offset; i++ {
		if links[i].Touches(offset) {
			found = append(found, links[i])
		}
	}
	rank := func(link Link) int {
		switch {
		case !link.Certain:
			return 3
		case link.Implied:
			return 2
		case link.Role == AsKey:
			return 1
		}
		return 0
	}
	slices.SortStableFunc(found, func(a, b Link) int { return rank(a) - rank(b) })
	return found
}

// LinksNamed returns the links of config whose targets have a name, whatever they are, and then those of the code.
func (g *Game) LinksNamed(name string) []Link { return copyLinks(g.linksNamed(name)) }

// linksNamed returns pointers, since a link is large. The caller must not change the links.
func (g *Game) linksNamed(name string) (found []*Link) {
	for _, f := range g.Files {
		if _, isWritten := g.index.files[f].facets[name]; isWritten || g.index.impliedNames()[fileName{f.Name, name}] {
			found = append(found, g.linksOf(f).byName()[name]...)
		}
	}
	for _, at := range g.Project.Code.Places(name) {
		link := &Link{Place: at, Role: InCode, Target: Target{Name: name}, Effect: Names, Implied: at.Text() != name}
		found = append(found, link)
	}
	return found
}

// A fileName is a name that a file links to.
type fileName struct{ file, name string }

func (g *Game) listImpliedNames() map[fileName]bool {
	names := map[fileName]bool{}
	for file, links := range g.index.impliedLinks() {
		for i := range links {
			names[fileName{file, links[i].Target.Name}] = true
		}
	}
	return names
}

func copyLinks(links []*Link) []Link {
	if len(links) == 0 {
		return nil
	}
	copies := make([]Link, len(links))
	for i, link := range links {
		copies[i] = *link
	}
	return copies
}

// LinksTo returns the links that name a section, a key or a declared name, and those that are not certain and may.
//
// A key counts where it is read or set for that section or an heir of it, and where an ancestor reads it for its
// heirs. A key with no section stands for that key in any section.
func (g *Game) LinksTo(target Target) []Link { return copyLinks(g.linksTo(target)) }

func (g *Game) linksTo(target Target) []*Link {
	links := slices.DeleteFunc(g.linksNamed(target.Name), func(link *Link) bool {
		return link.Target.Category != AnyCategory && link.Target.Category != target.Category
	})
	if target.Category != KeyCategory || target.Section == "" {
		return links
	}
	isRelated := g.relatedTo(target.Section)
	kept := links[:0]
	for _, link := range links {
		switch {
		case link.Target.Category != KeyCategory:
		case link.Target.Section == "": // only the running game knows its section
			link = new(*link)
			link.Certain = false
		case !isRelated(link):
			continue
		}
		kept = append(kept, link)
	}
	return kept
}

// relatedTo returns a test of whether a link to a key may concern that key of a section.
func (g *Game) relatedTo(section string) func(link *Link) bool {
	cursors := map[*Program]*resolver.Cursor{}
	inherits := func(p *Program, heir, ancestor string) bool {
		if cursors[p] == nil {
			cursors[p] = p.NewCursor()
		}
		for s := range cursors[p].Section(heir).Lineage() {
			if s.Name() == ancestor {
				return true
			}
		}
		return heir == ancestor
	}
	owner := g.ProgramWith(section)
	return func(link *Link) bool {
		for _, p := range []*Program{g.ProgramFor(link.File()), owner} {
			if p == nil {
				continue
			}
			linked := link.Target.Section
			if inherits(p, linked, section) || link.ThroughHeirs && inherits(p, section, linked) {
				return true
			}
		}
		return false
	}
}

// PathOf returns the absolute path of the file that a link names, or "" if there is none.
// A link that is not certain has one if its text is the end of some file's path.
func (g *Game) PathOf(link *Link) string {
	p := g.ProgramFor(link.File())
	switch {
	case p == nil:
		p = g.Main()
	case link.Target.Category == FileCategory:
		if loaded := g.loadedAt(link.Place); loaded != "" || link.Role == AsInclude {
			return loaded
		}
	}
	mayBeFile := link.Target.Category == AnyCategory && strings.Contains(link.Target.Name, ".")
	if link.Target.Category != FileCategory && !mayBeFile {
		return ""
	}
	return p.NewView().FindAsset(link.Group, link.Target.Name).Path
}

// loadedAt returns the file that any program loads by the include or the command at a place, or "".
func (g *Game) loadedAt(at ast.Place) string {
	for _, request := range g.index.requests()[at.File()] {
		if request.At.Start <= at.Start && at.End <= request.At.End && request.Name == at.Text() {
			return g.Project.Abs(request.Source.Name)
		}
	}
	return ""
}

// listRequests returns the requests that loaded a file, by the name of the file that has them.
func (g *Game) listRequests() map[string][]*resolver.File {
	byFile := map[string][]*resolver.File{}
	for _, p := range g.Programs {
		for _, request := range p.Requests {
			if request.Source != nil && request.At.Source != nil {
				byFile[request.At.File()] = append(byFile[request.At.File()], request)
			}
		}
	}
	return byFile
}

// LinksToFile returns the links that name a file, given its absolute path, in config and in the game's code.
func (g *Game) LinksToFile(file string) (found []Link) {
	base := strings.ToLower(file[strings.LastIndexByte(file, '/')+1:])
	namesFile := func(link *Link) bool {
		return strings.HasSuffix(strings.ToLower(link.Target.Name), base) && g.PathOf(link) == file
	}
	for link := range g.Links() {
		if namesFile(link) {
			found = append(found, *link)
		}
	}
	for _, literal := range g.Project.Code.Literals() {
		link := Link{Place: literal.Place, Role: InCode, Target: Target{Name: literal.Text}, Effect: Names}
		if namesFile(&link) {
			found = append(found, link)
		}
	}
	return found
}

// Definitions returns the links that define a section or a declared name: its headers,
// or else the commands that make it.
func (g *Game) Definitions(target Target) []Link {
	var declaring, changing []*Link
	for _, link := range g.linksTo(target) {
		if link.Effect == Declares {
			declaring = append(declaring, link)
		} else if link.Effect.Changes() {
			changing = append(changing, link)
		}
	}
	if len(declaring) > 0 {
		return copyLinks(declaring)
	}
	return copyLinks(changing)
}

// Commands returns what the game's lines can call.
func (g *Game) Commands() *script.Commands { return g.allFiles.commands }

// TypeOfEntry returns how the game reads a key that a file gives a section: by the section's own
// kinds, or else as the key that a reference leads from. Its Key is nil if the engine does not read it.
func (g *Game) TypeOfEntry(file, section, key string) *schema.KeyType {
	typer := g.typerFor(file)
	block := typer.typeOf(section)
	own := g.cache.typeOf(key, block.kinds)
	if entries := block.entriesOf(key); own.Key == nil && len(entries) > 0 {
		return g.cache.typeOfEntry(entries[0])
	}
	return own
}

// KindsOfEntries returns the kinds that may read the keys that a file gives a section.
func (g *Game) KindsOfEntries(file, section string) schema.Kinds {
	typer := g.typerFor(file)
	return typer.typeOf(section).kinds
}
