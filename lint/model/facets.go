package model

import (
	"math/bits"
	"slices"
	"strconv"

	"github.com/cfgtool/cfgtool/internal/memo"
	"github.com/cfgtool/cfgtool/lint/model/reads"
	"github.com/cfgtool/cfgtool/lint/schema"
)

// Facets are what the links of a game do with one name. They sum the index up, for questions that need no places.
type Facets uint64

// The facets. [Game.DeclaredIn] gives those of namespaces.
const (
	Opened     Facets = 1 << iota // a header declares a section of this name
	Inherited                     // it is a parent
	Referenced                    // a reference leads to the section
	Made                          // a command makes the section, or writes to it
	Reparented                    // a command gives the section a parent
	Assigned                      // some section has a key of this name
	Read                          // a reference or a command reads such a key
	Written                       // a command writes such a key
	Mentioned                     // a value, a command or a part of a key has the name, in any sense
	NamePart                      // a command puts a name together from this
	AsFile                        // it names a file
	firstDeclared
)

// DeclaredIn returns the facet of the names that are declared in a namespace, or none if the schema lacks that.
func (g *Game) DeclaredIn(namespace string) Facets {
	if found := g.Schema().Namespace(namespace); found != nil {
		return firstDeclared << found.Index
	}
	return 0
}

func (g *Game) facetsOf(link *Link) (facets Facets) {
	switch link.Role {
	case AsKey:
		return Assigned
	case AsHeader:
		return Opened
	case AsParent:
		if link.Effect == Declares {
			return Opened | Inherited
		}
		return Inherited
	}
	is := func(facet Facets, holds bool) {
		if holds {
			facets |= facet
		}
	}
	switch link.Target.Sort {
	case SectionSort:
		is(Referenced, link.Role == AsReference)
		is(Made, link.Effect.Changes())
		is(Reparented, link.Effect == schema.Reparents)
	case KeySort:
		is(Written, link.Effect == schema.Writes)
		is(Read, link.Effect != schema.Writes && !link.Implied)
		if link.Implied && link.Role == AsReference {
			return facets
		}
	case FileSort:
		facets = AsFile
	case AnySort:
		is(NamePart, link.Partial)
	default:
		is(g.DeclaredIn(string(link.Target.Sort)), link.Effect == Declares)
		if link.Role == InKey && link.Effect == Declares { // the key says what the name is, and does not use it
			return facets
		}
	}
	return facets | Mentioned
}

// A nameIndex has the facets of each name in some files.
//
// An edit usually changes one file again and again. So that file is kept apart, and the sum of the others is shared.
type nameIndex struct {
	files  []*fileIndex
	merged *mergedNames
	edited []*fileIndex

	lists *memo.Map[Facets, *NameList]
}

type mergedNames struct {
	files  map[*fileIndex]bool
	facets map[string]Facets
}

// maxEdited is how many files are kept apart.
const maxEdited = 4

func newNameIndex(files []*fileIndex, earlier *nameIndex) *nameIndex {
	x := &nameIndex{files: files, lists: &memo.Map[Facets, *NameList]{}}
	if earlier == nil {
		x.merge(files)
		return x
	}
	isSettled := func(f *fileIndex) bool { return earlier.merged.files[f] }
	x.edited = slices.DeleteFunc(slices.Clone(files), isSettled)
	if len(files)-len(x.edited) == len(earlier.merged.files) && len(x.edited) <= maxEdited {
		x.merged = earlier.merged
	} else {
		x.edited = slices.DeleteFunc(x.edited, func(f *fileIndex) bool { return slices.Contains(earlier.edited, f) })
		if len(x.edited) > maxEdited {
			x.edited = nil
		}
		x.merge(slices.DeleteFunc(slices.Clone(files), func(f *fileIndex) bool { return slices.Contains(x.edited, f) }))
	}
	_, changed := x.difference(earlier)
	for facets, list := range earlier.lists.Computed() {
		if facets&changed == 0 {
			x.lists.Get(facets, func() *NameList { return list })
		}
	}
	return x
}

func (x *nameIndex) merge(files []*fileIndex) {
	size := 0
	for _, f := range files {
		size += len(f.facets)
	}
	x.merged = &mergedNames{files: make(map[*fileIndex]bool, len(files)), facets: make(map[string]Facets, size/2)}
	for _, f := range files {
		x.merged.files[f] = true
		for name, facets := range f.facets {
			x.merged.facets[name] |= facets
		}
	}
}

func (x *nameIndex) facetsOf(name string) Facets {
	facets := x.merged.facets[name]
	for _, f := range x.edited {
		facets |= f.facets[name]
	}
	return facets
}

func (x *nameIndex) has(f *fileIndex) bool { return x.merged.files[f] || slices.Contains(x.edited, f) }

// difference returns the names whose facets differ from an earlier index, and the facets in which they do.
func (x *nameIndex) difference(earlier *nameIndex) (names []string, changed Facets) {
	for _, pair := range [][2]*nameIndex{{x, earlier}, {earlier, x}} {
		for _, f := range pair[0].files {
			if pair[1].has(f) {
				continue
			}
			for name := range f.facets {
				if differing := x.facetsOf(name) ^ earlier.facetsOf(name); differing != 0 {
					names = append(names, name)
					changed |= differing
				}
			}
		}
	}
	return names, changed
}

func (x *nameIndex) addChanges(changes *reads.Changes, earlier *nameIndex) {
	names, changed := x.difference(earlier)
	for _, name := range names {
		changes.Add(nameAspect, name)
	}
	for _, topic := range facetTopics(changed) {
		changes.Add(facetAspect, topic)
	}
}

func facetTopics(facets Facets) (topics []string) {
	for ; facets != 0; facets &= facets - 1 {
		topics = append(topics, strconv.Itoa(bits.TrailingZeros64(uint64(facets))))
	}
	return topics
}

// list returns the names that have any of the facets.
func (x *nameIndex) list(facets Facets) *NameList {
	return x.lists.Get(facets, func() *NameList {
		found := map[string]bool{}
		all := []map[string]Facets{x.merged.facets}
		for _, f := range x.edited {
			all = append(all, f.facets)
		}
		for _, byName := range all {
			for name, has := range byName {
				if has&facets != 0 {
					found[name] = true
				}
			}
		}
		return newNameList(found)
	})
}
