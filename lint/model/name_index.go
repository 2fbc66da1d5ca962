package model

import (
	"math/bits"
	"slices"
	"strconv"

	"github.com/cfgtool/cfgtool/internal/memo"
	"github.com/cfgtool/cfgtool/lint/model/reads"
)

// A nameIndex has the facets of each name in some files.
//
// An edit usually changes one file again and again. So that file is kept apart, and the merged others are shared.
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

// maxEdited is how many edited files are kept apart.
const maxEdited = 4

// newNameIndex reuses what it can of an earlier index, which may be nil.
func newNameIndex(files []*fileIndex, earlier *nameIndex) *nameIndex {
	x := &nameIndex{files: files, lists: &memo.Map[Facets, *NameList]{}}
	if earlier == nil {
		x.merge(files)
		return x
	}
	x.split(earlier)
	_, changed := x.difference(earlier)
	for facets, list := range earlier.lists.Computed() {
		if facets&changed == 0 {
			x.lists.Get(facets, func() *NameList { return list })
		}
	}
	return x
}

// split decides which files to keep apart. It reuses the earlier merge if all the files of that are unchanged.
func (x *nameIndex) split(earlier *nameIndex) {
	x.edited = slices.DeleteFunc(slices.Clone(x.files), func(f *fileIndex) bool { return earlier.merged.files[f] })
	unchanged := len(x.files) - len(x.edited)
	if unchanged == len(earlier.merged.files) && len(x.edited) <= maxEdited {
		x.merged = earlier.merged
		return
	}
	// The user has moved on to another file, so the ones that were edited before join the others.
	x.edited = without(x.edited, earlier.edited)
	if len(x.edited) > maxEdited {
		x.edited = nil
	}
	x.merge(without(x.files, x.edited))
}

func without(files, few []*fileIndex) []*fileIndex {
	return slices.DeleteFunc(slices.Clone(files), func(f *fileIndex) bool { return slices.Contains(few, f) })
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
