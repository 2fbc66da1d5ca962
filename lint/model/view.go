package model

import (
	"iter"
	"slices"
	"strings"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/lint/model/reads"
	"github.com/cfgtool/cfgtool/lint/model/script"
	"github.com/cfgtool/cfgtool/lint/project"
	"github.com/cfgtool/cfgtool/lint/schema"
	"github.com/cfgtool/cfgtool/resolver"
	"github.com/cfgtool/cfgtool/resolver/value"
)

// A View reads a program. It belongs to one goroutine.
//
// Its methods record what they read in Reads. What is read through Program, Game or Cursor is not recorded.
type View struct {
	Program *Program
	Game    *Game
	// What Project, Schema and Code answer here does not change with an edit.
	Project *project.Project
	Schema  *schema.Schema
	Code    *project.Code
	// Cursor is on a throwaway copy of the config.
	Cursor *resolver.Cursor
	// Reads may be nil.
	Reads *reads.Set

	// Hooks ask about one section and its parent, or about one block, many times in a row.
	sections                  sectionFinder
	lastHandle, earlierHandle resolver.Section
	typedBlock                *Block
	blockTypes                []*schema.KeyType
	// These are kept for the next call. They are nil while a call that is under way has them.
	spareLinker *linker
	spareUse    *Use
}

// NewView returns a view of the program.
func (p *Program) NewView() *View {
	g := p.Game
	v := &View{Program: p, Game: g, Project: g.Project, Schema: g.Schema(), Code: g.Project.Code, Cursor: p.NewCursor()}
	v.sections.table = &p.sectionTable
	v.lastHandle = v.Cursor.Section("")
	v.earlierHandle = v.lastHandle
	return v
}

// Focus says that the next questions are about a section, which spares looking it up. It counts as reading it.
func (v *View) Focus(s *Section) {
	v.Reads.Add(sectionAspect, s.Name)
	v.sections.last = s
}

// Section returns what is known of a section, or nil if nothing declares it.
func (v *View) Section(name string) *Section {
	v.Reads.Add(sectionAspect, name)
	return v.sections.find(name)
}

// Len returns the number of sections.
func (v *View) Len() int {
	v.Reads.Add(listAspect, "")
	return v.Program.count
}

// Sections yields every section, oldest first. In a level, [Program.OwnSections] is usually enough, and far fewer.
func (v *View) Sections() iter.Seq[*Section] {
	v.Reads.Add(listAspect, "")
	return v.Program.all()
}

// OwnSections is [Program.OwnSections], recorded in Reads.
func (v *View) OwnSections() iter.Seq[*Section] {
	v.Reads.Add(listAspect, "")
	return v.Program.OwnSections()
}

// Heirs yields the sections whose own parent is name, whether or not anything declares that.
func (v *View) Heirs(name string) iter.Seq[*Section] {
	v.Reads.Add(listAspect, "")
	return v.Program.heirsOf(name)
}

// DefaultParent returns the section that ends every chain of parents, or "".
func (v *View) DefaultParent() string { return v.Program.defaultParent }

// handle returns the resolver's handle to a section, and records that its values are read.
func (v *View) handle(section string) resolver.Section {
	if v.Reads != nil {
		v.recordValues(section)
	}
	if v.lastHandle.Name() == section {
		return v.lastHandle
	}
	v.lastHandle, v.earlierHandle = v.earlierHandle, v.lastHandle
	if v.lastHandle.Name() != section {
		v.lastHandle = v.newHandle(section)
	}
	return v.lastHandle
}

// newHandle avoids looking up the name of the last section or of its parent, which is slow in a large game.
func (v *View) newHandle(section string) resolver.Section {
	last, handles := v.sections.last, v.Program.handles
	switch {
	case last == nil || handles == nil:
	case section == last.Name:
		return handles[last.id].In(v.Cursor)
	case section == last.Parent && section != "":
		return handles[last.parent].In(v.Cursor)
	}
	return v.Cursor.Section(section)
}

// handleOf returns the resolver's handle to a section, without recording that.
func (v *View) handleOf(s *Section) resolver.Section {
	v.sections.last = s
	return v.newHandle(s.Name)
}

func (v *View) recordValues(section string) {
	v.Reads.Add(valuesAspect, section)
	if v.Program.defaultParent != "" && v.sections.find(section) == nil {
		v.Reads.Add(valuesAspect, anySection)
	}
}

// Value looks up one key.
// Reading the result as a colour, or computing it, reads more: see [View.Color] and [View.Trial].
func (v *View) Value(section, key string) resolver.Value {
	v.Reads.AddKey(key)
	return v.handle(section).Value(key)
}

// Explain looks up one key, step by step.
func (v *View) Explain(section, key string) resolver.Explanation {
	v.Reads.AddKey(key)
	return v.handle(section).Explain(key)
}

// Holders yields the assignments that the lookup of a key passes. It is much quicker than [View.Explain].
func (v *View) Holders(section, key string) iter.Seq[resolver.Holder] {
	v.Reads.AddKey(key)
	return v.handle(section).Holders(key)
}

// Config returns a handle to a section, for its parents and all its keys.
// Prefer [View.Value], which depends on less.
func (v *View) Config(section string) resolver.Section {
	v.Reads.AddAllKeys()
	return v.handle(section)
}

// OwnKeys returns the keys that a section sets itself. The caller must not change them.
func (v *View) OwnKeys(section string) []string {
	v.Reads.Add(ownKeysAspect, section)
	if s := v.sections.find(section); s != nil {
		return s.summary.keys
	}
	return nil
}

// OwnKeyList returns the keys that a section sets itself, for finding the one that a misspelt key was meant to be.
func (v *View) OwnKeyList(section string) *NameList {
	keys := v.OwnKeys(section)
	return v.Program.ownKeys.Get(section, func() *NameList { return NewNameList(keys) })
}

// colorSection is where the engine looks up the names of colours.
const colorSection = "Color"

// Color reads an item as a colour.
func (v *View) Color(item resolver.Value) (resolver.Color, error) {
	v.Config(colorSection)
	return item.Color()
}

// ColorNames returns the game's own names of colours, and then the engine's.
func (v *View) ColorNames() []string {
	names := slices.Clone(v.OwnKeys(colorSection))
	for _, color := range value.NamedColors() {
		names = append(names, strings.ReplaceAll(color.Name, " ", ""))
	}
	return names
}

// Trial computes an item on a throwaway copy of the config.
func (v *View) Trial(item resolver.Value) (string, error) {
	if v.Reads == nil {
		return item.Trial()
	}
	return item.TrialReads(v.recordCommandRead)
}

// recordCommandRead records a key that a command reads, as [resolver.Value.TrialReads] reports it.
func (v *View) recordCommandRead(section, key string) {
	if key == "" || strings.Contains(section, "@") {
		v.Reads.AddAnything()
		return
	}
	v.Reads.AddKey(key)
	v.recordValues(section)
}

// TypeOf returns what kinds say of a key.
func (v *View) TypeOf(key string, kinds schema.Kinds) *schema.KeyType {
	return v.Game.cache.typeOf(key, kinds)
}

// KindsOfEntries returns the kinds that may read a section's own keys: its own, and those of its heirs.
func (v *View) KindsOfEntries(section string) schema.Kinds {
	v.Reads.Add(sectionAspect, section)
	return v.Program.kindsOfEntries(v.sections.find(section))
}

// TypedEntries yields each entry of a block, with what [View.KindsOfEntries] say of its key.
func (v *View) TypedEntries(b *Block) iter.Seq2[*ast.Node, *schema.KeyType] {
	return func(yield func(*ast.Node, *schema.KeyType) bool) {
		for i, t := range v.typesOf(b) {
			if t != nil && !yield(&b.Nodes[i], t) {
				return
			}
		}
	}
}

// typesOf returns the type of each line of a block, or nil for one that is no entry.
func (v *View) typesOf(b *Block) []*schema.KeyType {
	kinds := v.KindsOfEntries(b.Section)
	if v.typedBlock == b {
		return v.blockTypes
	}
	types := make([]*schema.KeyType, len(b.Nodes))
	for i := range b.Nodes {
		if n := &b.Nodes[i]; n.Kind == ast.Entry {
			types[i] = v.TypeOf(n.Name.Of(b.File.Text), kinds)
		}
	}
	v.typedBlock = b
	v.blockTypes = types
	return types
}

// NearestListedKey returns the key of some kinds that an unknown one may have been meant to be.
func (v *View) NearestListedKey(wrong string, kinds schema.Kinds) Match {
	return v.Game.cache.nearestListedKey(wrong, kinds)
}

// Loads reports whether the program loads a file, by its name in findings.
func (v *View) Loads(file string) bool {
	v.Reads.Add(loadedAspect, file)
	return v.Program.Loads(file)
}

// AnyFileContains reports whether any file of the game has a text.
func (v *View) AnyFileContains(text string) bool {
	v.Reads.AddAnyText()
	return slices.ContainsFunc(v.Game.Files, func(f *File) bool { return f.Contains(text) })
}

// Commands returns what the game's lines can call.
func (v *View) Commands() *script.Commands { return v.Program.scope().commands }

// Has reports whether the links of the game give a name any of the facets.
// A file that nothing loads counts only for the programs that load such a file.
func (v *View) Has(name string, facets Facets) bool {
	v.Reads.Add(nameAspect, name)
	return v.Program.scope().names.facetsOf(name)&facets != 0
}

// Names returns all the names that have any of the facets.
func (v *View) Names(facets Facets) *NameList {
	if v.Reads != nil {
		for _, topic := range facetTopics(facets) {
			v.Reads.Add(facetAspect, topic)
		}
	}
	return v.Program.scope().names.list(facets)
}

// LinksTo is [Game.LinksTo], without the files that do not count for this program.
// The caller must not change the links.
func (v *View) LinksTo(target Target) []*Link {
	v.Reads.AddAnyText()
	return slices.DeleteFunc(v.Game.linksTo(target), func(link *Link) bool { return !v.counts(link.File()) })
}

// IsLinkedElsewhere reports whether a file of the game that this program does not load surely names a target.
func (v *View) IsLinkedElsewhere(target Target) bool {
	v.Reads.AddAnyText()
	namesTarget := func(link *Link) bool { return link.Certain && link.Target.Category == target.Category }
	for _, f := range v.Game.Files {
		_, hasName := v.Game.index.files[f].facets[target.Name]
		if !hasName || v.Loads(f.Name) || !v.counts(f.Name) {
			continue
		}
		if slices.ContainsFunc(v.Game.linksOf(f).byName()[target.Name], namesTarget) {
			return true
		}
	}
	return false
}

// counts reports false for a file that nothing loads, unless the program is that of such a file.
func (v *View) counts(file string) bool {
	first := v.Game.ProgramFor(file)
	return first == nil || !first.Unloaded || v.Program.Unloaded
}
