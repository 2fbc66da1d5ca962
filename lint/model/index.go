package model

import (
	"cmp"
	"maps"
	"slices"
	"sync"

	"github.com/cfgtool/cfgtool/internal/memo"
	"github.com/cfgtool/cfgtool/internal/parallel"
	"github.com/cfgtool/cfgtool/lint/schema"
	"github.com/cfgtool/cfgtool/resolver"
)

// gameIndex holds a game's index, and what is worked out only when a tool asks.
type gameIndex struct {
	firstPrograms map[*File]int // the first program that loads each file
	files         map[*File]*fileIndex
	reuses        int

	// moreKinds are those that other programs give a section of the main one. typedEntries is by section.
	moreKinds    map[string]schema.Kinds
	typedEntries map[string][]typedEntry

	implied      func() map[string][]Link
	links        memo.Map[*File, []Link]
	requests     func() map[string][]*resolver.File
	optionalKeys func() map[[2]string][]string
}

// A fileIndex is the links of one file, given how its blocks are read. Lint needs only their facets,
// which take far less room, so the links themselves are made again when a tool asks for them.
type fileIndex struct {
	file   *File
	types  []blockType
	facets map[string]Facets
}

func (g *Game) indexFiles(earlier *Game) {
	g.mergeTypes()
	indexes := make([]*fileIndex, len(g.Files))
	mainIsAlike := g.mainHasSameTypes(earlier)
	parallel.For(len(g.Files), func(i int) {
		f := g.Files[i]
		indexes[i] = earlier.index.files[f]
		isAlike := mainIsAlike && g.index.firstPrograms[f] == 0 && earlier.index.firstPrograms[f] == 0
		if indexes[i] == nil || !isAlike && !g.hasTypes(f, indexes[i].types) {
			indexes[i] = g.indexFile(f)
		}
	})
	g.index.files = make(map[*File]*fileIndex, len(indexes))
	for _, x := range indexes {
		g.index.files[x.file] = x
	}
	loaded := slices.DeleteFunc(slices.Clone(indexes), func(x *fileIndex) bool { return g.firstProgram(x.file).Unloaded })
	g.loadedFiles.names = newNameIndex(loaded, earlier.loadedFiles.names)
	g.allFiles.names = g.loadedFiles.names
	if len(loaded) < len(indexes) {
		g.allFiles.names = newNameIndex(indexes, earlier.allFiles.names)
	}
	g.index.implied = sync.OnceValue(g.listImpliedLinks)
	g.index.requests = sync.OnceValue(g.listRequests)
	g.index.optionalKeys = sync.OnceValue(g.listOptionalKeys)
}

func (g *Game) firstProgram(f *File) *Program { return g.Programs[g.index.firstPrograms[f]] }

// mergeTypes collects what any program knows of how entries are read, since a file has one set of links in a game.
func (g *Game) mergeTypes() {
	g.index.moreKinds = map[string]schema.Kinds{}
	g.index.typedEntries = map[string][]typedEntry{}
	seen := map[typedEntry]bool{}
	main := g.Main()
	for _, p := range g.Programs {
		for _, entry := range p.typedEntries {
			if !seen[entry] && (!p.Unloaded || main.named(entry.section) == nil) {
				seen[entry] = true
				g.index.typedEntries[entry.section] = append(g.index.typedEntries[entry.section], entry)
			}
		}
		if p == main || p.Unloaded {
			continue
		}
		for s := range p.OwnSections() {
			if inMain := main.counterpartOf(s); inMain != nil && !s.Reach.Within(inMain.Reach) {
				g.index.moreKinds[s.Name] = g.index.moreKinds[s.Name].With(s.Reach)
			}
		}
	}
}

// typeOfBlock returns how the game reads the entries that a program's file gives a section.
func (g *Game) typeOfBlock(home *Program, section string) blockType {
	as := blockType{kinds: home.kindsOfEntries(home.named(section))}
	if len(g.index.moreKinds) > 0 {
		as.kinds = as.kinds.With(g.index.moreKinds[section])
	}
	if len(g.index.typedEntries) > 0 {
		as.typedEntries = g.index.typedEntries[section]
	}
	return as
}

// kindsOfEntries returns the kinds that may read a section's own keys. Any but settings may read the default parent's.
func (p *Program) kindsOfEntries(s *Section) schema.Kinds {
	switch {
	case s == nil:
		return schema.Kinds{}
	case s.Name == p.defaultParent:
		return p.Game.Schema().Ordinary
	}
	return s.Reach
}

// mainHasSameTypes is a quick test of whether each block of the main program is read as it was in an earlier game.
func (g *Game) mainHasSameTypes(earlier *Game) bool {
	if len(earlier.Programs) == 0 {
		return false
	}
	now, old := g.Main(), earlier.Main()
	if now.count != old.count || now.defaultParent != old.defaultParent {
		return false
	}
	for i := range now.list {
		if now.list[i].Name != old.list[i].Name || now.list[i].Reach != old.list[i].Reach {
			return false
		}
	}
	return maps.Equal(g.index.moreKinds, earlier.index.moreKinds) && maps.EqualFunc(g.index.typedEntries, earlier.index.typedEntries, slices.Equal)
}

func (g *Game) hasTypes(f *File, types []blockType) bool {
	home := g.firstProgram(f)
	for i, block := range f.Blocks() {
		as := g.typeOfBlock(home, block.Section)
		if as.kinds != types[i].kinds || !slices.Equal(as.typedEntries, types[i].typedEntries) {
			return false
		}
	}
	return true
}

func (g *Game) indexFile(f *File) *fileIndex {
	blocks := f.Blocks()
	x := &fileIndex{file: f, types: make([]blockType, len(blocks)), facets: make(map[string]Facets, 2*len(blocks))}
	l := linker{commands: f.commands, emit: func(link *Link) { x.facets[link.Target.Name] |= g.facetsOf(link) }}
	home := g.firstProgram(f)
	for i := range blocks {
		x.types[i] = g.typeOfBlock(home, blocks[i].Section)
		l.block(&blocks[i], x.types[i], g.cache)
	}
	return x
}

// LinksIn returns the links of a file, in order of place. The file is one of the game's, or
// comes from [File.WithSource]. The caller must not change the links.
func (g *Game) LinksIn(f *File) []Link {
	if g.File(f.Name) != f {
		return g.collectLinks(f, nil)
	}
	return g.index.links.Get(f, func() []Link { return g.collectLinks(f, g.index.implied()[f.Name]) })
}

// LinksInBlock returns the links that the text of one block spells out, without working out those of its whole file.
func (g *Game) LinksInBlock(b *Block) (links []Link) {
	l := linker{commands: b.File.commands, emit: func(link *Link) { links = append(links, *link) }}
	l.block(b, g.typeOfBlock(cmp.Or(g.ProgramFor(b.File.Name), g.Main()), b.Section), g.cache)
	return mergeLinks(links)
}

func (g *Game) collectLinks(f *File, implied []Link) []Link {
	links := slices.Clone(implied)
	l := linker{commands: f.commands, emit: func(link *Link) { links = append(links, *link) }}
	home := cmp.Or(g.ProgramFor(f.Name), g.Main())
	blocks := f.Blocks()
	for i := range blocks {
		l.block(&blocks[i], g.typeOfBlock(home, blocks[i].Section), g.cache)
	}
	return mergeLinks(links)
}

// mergeLinks sorts links, and makes one of those that say the same of one text, as when two kinds read it.
func mergeLinks(links []Link) []Link {
	slices.SortStableFunc(links, func(a, b Link) int {
		return cmp.Or(cmp.Compare(a.Start, b.Start), cmp.Compare(b.End, a.End), cmp.Compare(b.Target.Sort, a.Target.Sort),
			cmp.Compare(a.Target.Name, b.Target.Name))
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
		case link.Target.Sort != AnySort: // a guess adds nothing to what is known
			merged = append(merged, link)
		}
	}
	return merged
}

// listOptionalKeys returns the files that set each key of each section, among those that some program does not load.
func (g *Game) listOptionalKeys() map[[2]string][]string {
	files := map[[2]string][]string{}
	for _, f := range g.Files {
		if !slices.ContainsFunc(g.Programs, func(p *Program) bool { return !p.Loads(f.Name) }) {
			continue
		}
		for section, n := range f.Entries() {
			at := [2]string{section, n.Name.Of(f.Text)}
			files[at] = append(files[at], f.Name)
		}
	}
	return files
}
