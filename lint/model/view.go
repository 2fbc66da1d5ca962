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
// Its methods note each question in Reads. What is read through Program, Game or Cursor is not noted.
type View struct {
	Program *Program
	Game    *Game
	// Project, Schema and Code do not change with an edit, in anything that they are asked here.
	Project *project.Project
	Schema  *schema.Schema
	Code    *project.Code
	// Cursor is on a throwaway copy of the config.
	Cursor *resolver.Cursor
	// Reads may be nil.
	Reads *reads.Set

	types       *typeCache
	nearestKeys map[schema.KeyOfKinds]Match
	last        resolver.Section
	typed       struct {
		block *Block
		types []*schema.KeyType
	}
}

// NewView returns a view of the program.
func (p *Program) NewView() *View {
	g := p.Game
	v := &View{Program: p, Game: g, Project: g.Project, Schema: g.Schema(), Code: g.Project.Code, Cursor: p.NewCursor()}
	v.types = newTypeCache(v.Schema)
	v.nearestKeys = map[schema.KeyOfKinds]Match{}
	v.last = v.Cursor.Section("")
	return v
}

// Section returns what is known of a section, or nil if nothing declares it.
func (v *View) Section(name string) *Section {
	v.Reads.Add(sectionAspect, name)
	return v.Program.named(name)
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

// Heirs yields the sections whose own parent is name, whether or not anything declares that.
func (v *View) Heirs(name string) iter.Seq[*Section] {
	v.Reads.Add(listAspect, "")
	return v.Program.heirsOf(name)
}

// DefaultParent returns the section that ends every chain of parents, or "".
func (v *View) DefaultParent() string { return v.Program.defaultParent }

func (v *View) handle(section string) resolver.Section {
	if v.Reads != nil {
		v.Reads.Add(valuesAspect, section)
		if v.Program.defaultParent != "" && v.Program.idOf(section) == noSection {
			v.Reads.Add(valuesAspect, anySection)
		}
	}
	if v.last.Name() != section {
		v.last = v.Cursor.Section(section)
	}
	return v.last
}

// Value looks up one key. Reading the result as a colour or computing it reads more: see [View.Color] and [View.Trial].
func (v *View) Value(section, key string) resolver.Value {
	v.Reads.AddKey(key)
	return v.handle(section).Value(key)
}

// Explain looks up one key, step by step.
func (v *View) Explain(section, key string) resolver.Explanation {
	v.Reads.AddKey(key)
	return v.handle(section).Explain(key)
}

// Config returns a handle to a section, for its parents and all its keys. Prefer [View.Value], which depends on less.
func (v *View) Config(section string) resolver.Section {
	v.Reads.AddAllKeys()
	return v.handle(section)
}

// OwnKeys yields the keys that a section sets itself.
func (v *View) OwnKeys(section string) iter.Seq[string] {
	v.Reads.Add(ownKeysAspect, section)
	if v.last.Name() != section {
		v.last = v.Cursor.Section(section)
	}
	return v.last.OwnKeys()
}

// OwnKeyList returns the keys that a section sets itself, for finding the one that a misspelt key was meant to be.
func (v *View) OwnKeyList(section string) *NameList {
	keys := v.OwnKeys(section)
	return v.Program.ownKeys.Get(section, func() *NameList { return NewNameList(slices.Collect(keys)) })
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
	names := slices.Collect(v.OwnKeys(colorSection))
	for _, color := range value.NamedColors() {
		names = append(names, strings.ReplaceAll(color.Name, " ", ""))
	}
	return names
}

// Trial computes an item on a throwaway copy of the config.
func (v *View) Trial(item resolver.Value) (string, error) {
	v.Reads.AddAnything()
	return item.Trial()
}

// TypeOf returns what kinds say of a key.
func (v *View) TypeOf(key string, kinds schema.Kinds) *schema.KeyType { return v.types.of(key, kinds) }

// KindsOfEntries returns the kinds that may read a section's own keys: its own, and those of its heirs.
func (v *View) KindsOfEntries(section string) schema.Kinds {
	v.Reads.Add(sectionAspect, section)
	return v.Program.kindsOfEntries(section)
}

// TypedEntries yields each entry of a block, with what [View.KindsOfEntries] say of its key.
func (v *View) TypedEntries(b *Block) iter.Seq2[*ast.Node, *schema.KeyType] {
	v.Reads.Add(sectionAspect, b.Section)
	if v.typed.block != b { // several rules ask about one block in a row
		kinds := v.Program.kindsOfEntries(b.Section)
		v.typed.block = b
		v.typed.types = v.typed.types[:0]
		for n := range b.Entries() {
			v.typed.types = append(v.typed.types, v.TypeOf(n.Name.Of(b.File.Text), kinds))
		}
	}
	return func(yield func(*ast.Node, *schema.KeyType) bool) {
		next := 0
		for i := range b.Nodes {
			if n := &b.Nodes[i]; n.Kind == ast.Entry {
				if !yield(n, v.typed.types[next]) {
					return
				}
				next++
			}
		}
	}
}

// NearestListedKey returns the key of some kinds that an unknown one may have been meant to be.
func (v *View) NearestListedKey(wrong string, kinds schema.Kinds) Match {
	at := schema.KeyOfKinds{Key: wrong, Kinds: kinds}
	nearest, known := v.nearestKeys[at]
	if !known {
		nearest = v.Game.common.listedKeys(kinds).Nearest(wrong)
		v.nearestKeys[at] = nearest
	}
	return nearest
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

// LinksTo is [Game.LinksTo], less the files that do not count for this program.
func (v *View) LinksTo(target Target) (links []Link) {
	v.Reads.AddAnything()
	for _, link := range v.Game.LinksTo(target) {
		if home := v.Game.ProgramFor(link.File()); home == nil || !home.Unloaded || v.Program.Unloaded {
			links = append(links, link)
		}
	}
	return links
}
