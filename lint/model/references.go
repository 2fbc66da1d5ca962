package model

import "github.com/cfgtool/cfgtool/ast"

// A reference is one entry that leads to another. toSection is "" for @.Key.
type reference struct{ section, key, toSection, toKey string }

func (f *File) listReferences() (all []reference) {
	for section, n := range f.Entries() {
		written, isReference := n.Reference(f.Text)
		if !isReference || n.Value.Len() == 1 {
			continue
		}
		key := n.Name.Of(f.Text)
		r := reference{section: section, key: key, toKey: key}
		if written.HasKey {
			r.toKey = written.Key.Of(f.Text)
		}
		for name := range ast.HeaderNames(f.Text, written.Section) {
			r.toSection = name.Of(f.Text)
			all = append(all, r)
		}
	}
	return all
}

// A referenceIndex has the references of some files, by their targets.
type referenceIndex struct {
	// sectionsTo has the sections that refer to each key of each section.
	sectionsTo map[string]map[string][]string
	// keysTo has the other keys whose references lead to each key, in any section.
	keysTo map[string][]string
}

func indexReferences(files []*File) *referenceIndex {
	index := &referenceIndex{sectionsTo: map[string]map[string][]string{}, keysTo: map[string][]string{}}
	type keyPair struct{ from, to string }
	seen := map[keyPair]bool{}
	for _, f := range files {
		for _, r := range f.references() {
			if pair := (keyPair{r.key, r.toKey}); r.key != r.toKey && !seen[pair] {
				seen[pair] = true
				index.keysTo[r.toKey] = append(index.keysTo[r.toKey], r.key)
			}
			if r.toSection != "" {
				index.addSection(r)
			}
		}
	}
	return index
}

func (index *referenceIndex) addSection(r reference) {
	byKey := index.sectionsTo[r.toSection]
	if byKey == nil {
		byKey = map[string][]string{}
		index.sectionsTo[r.toSection] = byKey
	}
	byKey[r.toKey] = append(byKey[r.toKey], r.section)
}
