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

// A gameIndex has the links of a game's files, and what decides them.
type gameIndex struct {
	firstPrograms map[*File]int // the position of the first program that loads each file
	files         map[*File]*fileIndex

	// moreKinds are those that other programs give a section of the main one. Both maps are by section.
	moreKinds    map[string]schema.Kinds
	typedEntries map[string][]typedEntry

	// These are computed when they are first needed.
	links        memo.Map[*File, *fileLinks] // of the files that have implied links
	impliedNames func() map[fileName]bool
	impliedLinks func() map[string][]Link
	requests     func() map[string][]*resolver.File
	readers      func() map[string][]string
	optionalKeys func() map[sectionKey][]string
}

type sectionKey struct{ section, key string }

// A fileIndex is the links of one file, given how its blocks are read. Lint needs only their facets,
// which take far less room, so the links themselves are made when a tool asks for them.
type fileIndex struct {
	file   *File
	types  []blockType
	facets map[string]Facets
	links  memo.Map[*File, *fileLinks] // empty until a tool asks
}

func (g *Game) indexFiles(earlier *Game) {
	g.mergeTypes()
	indexes := make([]*fileIndex, len(g.Files))
	mainIsUnchanged := g.mainHasSameTypes(earlier)
	parallel.For(len(g.Files), func(i int) {
		f := g.Files[i]
		old := earlier.index.files[f]
		isInMain := g.index.firstPrograms[f] == 0 && earlier.index.firstPrograms[f] == 0
		if old != nil && (mainIsUnchanged && isInMain || g.hasTypes(f, old.types)) {
			indexes[i] = old
		} else {
			indexes[i] = g.indexFile(f)
		}
	})
	g.index.files = make(map[*File]*fileIndex, len(indexes))
	var loaded []*fileIndex
	for _, index := range indexes {
		g.index.files[index.file] = index
		if !g.firstProgram(index.file).Unloaded {
			loaded = append(loaded, index)
		}
	}
	g.loadedFiles.names = newNameIndex(loaded, earlier.loadedFiles.names)
	g.allFiles.names = g.loadedFiles.names
	if len(loaded) < len(indexes) {
		g.allFiles.names = newNameIndex(indexes, earlier.allFiles.names)
	}
	g.index.impliedLinks = sync.OnceValue(g.listImpliedLinks)
	g.index.impliedNames = sync.OnceValue(g.listImpliedNames)
	g.index.readers = sync.OnceValue(g.listReaders)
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
		finder := sectionFinder{table: &main.sectionTable}
		for s := range p.OwnSections() {
			if inMain := finder.find(s.Name); inMain != nil && !s.Reach.Within(inMain.Reach) {
				g.index.moreKinds[s.Name] = g.index.moreKinds[s.Name].With(s.Reach)
			}
		}
	}
	for _, entries := range g.index.typedEntries {
		slices.SortStableFunc(entries, func(a, b typedEntry) int { return cmp.Compare(a.key, b.key) })
	}
}

// A blockTyper tells how the game reads the entries of one file.
type blockTyper struct {
	program  *Program // the first that loads the file
	sections sectionFinder
}

// typerFor takes a file's name in findings. It treats one that the game does not load as the main program's.
func (g *Game) typerFor(file string) blockTyper {
	p := cmp.Or(g.ProgramFor(file), g.Main())
	return blockTyper{p, sectionFinder{table: &p.sectionTable}}
}

func (t *blockTyper) typeOf(section string) blockType {
	index := &t.program.Game.index
	kinds := t.program.kindsOfEntries(t.sections.find(section))
	return blockType{kinds.With(index.moreKinds[section]), index.typedEntries[section]}
}

// kindsOfEntries returns the kinds that may read a section's own keys.
// Any but settings may read the default parent's.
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
	return maps.Equal(g.index.moreKinds, earlier.index.moreKinds) &&
		maps.EqualFunc(g.index.typedEntries, earlier.index.typedEntries, slices.Equal)
}

// hasTypes reports whether a file's blocks are read in the given ways.
func (g *Game) hasTypes(f *File, types []blockType) bool {
	typer := g.typerFor(f.Name)
	for i, block := range f.Blocks() {
		now := typer.typeOf(block.Section)
		if now.kinds != types[i].kinds || !slices.Equal(now.typedEntries, types[i].typedEntries) {
			return false
		}
	}
	return true
}

func (g *Game) indexFile(f *File) *fileIndex {
	blocks := f.Blocks()
	index := &fileIndex{file: f, types: make([]blockType, len(blocks)), facets: make(map[string]Facets, 2*len(blocks))}
	l := linker{commands: f.commands}
	l.emit = func(link *Link) { index.facets[link.Target.Name] |= g.facetsOf(link) }
	typer := g.typerFor(f.Name)
	for i := range blocks {
		index.types[i] = typer.typeOf(blocks[i].Section)
		l.block(&blocks[i], index.types[i], g.cache)
	}
	return index
}

// listOptionalKeys returns the files that set each key of each section, among those that some program does not load.
func (g *Game) listOptionalKeys() map[sectionKey][]string {
	files := map[sectionKey][]string{}
	for _, f := range g.Files {
		isOptional := slices.ContainsFunc(g.Programs, func(p *Program) bool { return !p.Loads(f.Name) })
		if !isOptional {
			continue
		}
		for section, n := range f.Entries() {
			key := sectionKey{section, n.Name.Of(f.Text)}
			files[key] = append(files[key], f.Name)
		}
	}
	return files
}
