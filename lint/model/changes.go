package model

import (
	"maps"
	"slices"
	"strings"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/lint/model/reads"
	"github.com/cfgtool/cfgtool/lint/schema"
)

// What a view can be asked about a name. Aspects from FirstFreeAspect on are for other packages.
const (
	valuesAspect  reads.Aspect = iota + 1 // the values of a section
	ownKeysAspect                         // which keys a section sets itself
	sectionAspect                         // whether there is such a section, and its kinds
	listAspect                            // which sections there are, and their kinds; it has no name
	nameAspect                            // what the game's texts do with a name
	facetAspect                           // all the names of one facet
	loadedAspect                          // whether a file is loaded
	FirstFreeAspect
)

// references says who reads what through references.
type references struct {
	// holders are the sections that refer to each key of each section.
	holders map[string]map[string][]string
	// readers are the other keys whose references lead to a key, in any section.
	readers map[string][]string
}

func listReferences(files []*File) *references {
	all := &references{holders: map[string]map[string][]string{}, readers: map[string][]string{}}
	seen := map[[2]string]bool{}
	for _, f := range files {
		for _, r := range f.references() {
			if r.key != r.toKey && !seen[[2]string{r.key, r.toKey}] {
				seen[[2]string{r.key, r.toKey}] = true
				all.readers[r.toKey] = append(all.readers[r.toKey], r.key)
			}
			if r.toSection == "" {
				continue
			}
			if all.holders[r.toSection] == nil {
				all.holders[r.toSection] = map[string][]string{}
			}
			all.holders[r.toSection][r.toKey] = append(all.holders[r.toSection][r.toKey], r.section)
		}
	}
	return all
}

// A reference is one entry that leads to another. toSection is "" for @.Key.
type reference struct{ section, key, toSection, toKey string }

func (f *File) listReferences() (all []reference) {
	for _, block := range f.Blocks() {
		for n := range block.Entries() {
			ref, isReference := n.Reference(f.Text)
			if !isReference || n.Value.Len() == 1 {
				continue
			}
			r := reference{section: block.Section, key: n.Name.Of(f.Text), toKey: n.Name.Of(f.Text)}
			if ref.HasKey {
				r.toKey = ref.Key.Of(f.Text)
			}
			for name := range ast.HeaderNames(f.Text, ref.Section) {
				r.toSection = name.Of(f.Text)
				all = append(all, r)
			}
		}
	}
	return all
}

// An impact is all that some edits may change, through inheritance and references.
type impact struct {
	edits *edits
	// order has each section whose values may change. Those in wholly may change in any key, and the others only in keys.
	order    []string
	reached  map[string]bool
	inAnyKey map[string]bool
	keys     map[string]bool
	// affectsInference is whether any of keys matters to inference in any kind.
	affectsInference bool
	openEnded        schema.Kinds
}

func (p *Program) impactSince(earlier *Program) *impact {
	if p.editedFrom == earlier.serial {
		return p.editImpact
	}
	return p.impacts.Get(earlier.serial, func() *impact {
		e := p.editsSince(earlier)
		if e == nil {
			return nil
		}
		return p.impactOf(e)
	})
}

func (p *Program) impactOf(e *edits) *impact {
	layers := []*references{p.references()}
	if p.base != nil {
		layers = append(layers, p.base.references())
	}
	a := &impact{edits: e, reached: map[string]bool{}, inAnyKey: map[string]bool{}, keys: maps.Clone(e.keys)}
	for pending := slices.Collect(maps.Keys(e.keys)); len(pending) > 0; pending = pending[1:] {
		for _, layer := range layers {
			for _, reader := range layer.readers[pending[0]] {
				if !a.keys[reader] {
					a.keys[reader] = true
					pending = append(pending, reader)
				}
			}
		}
	}
	a.affectsInference = e.hasReferences
	a.openEnded = p.Game.cache.openEnded
	for key := range a.keys {
		a.affectsInference = a.affectsInference || p.Game.cache.evidenceOf(key) != evidence{}
	}
	a.reach(p, layers, slices.DeleteFunc(slices.Clone(e.order), func(name string) bool { return !e.reparented[name] }), true)
	a.reach(p, layers, e.order, false)
	return a
}

// reach adds sections, with all that inherit from them or refer to them.
func (a *impact) reach(p *Program, layers []*references, start []string, wholly bool) {
	add := func(name string) {
		if !a.reached[name] {
			a.reached[name] = true
			a.order = append(a.order, name)
			if wholly {
				a.inAnyKey[name] = true
			}
		}
	}
	next := len(a.order)
	for _, name := range start {
		add(name)
	}
	for ; next < len(a.order); next++ {
		name := a.order[next]
		if s := p.named(name); s == nil || s.HasHeirs {
			for heir := range p.heirsOf(name) {
				add(heir.Name)
			}
		}
		if name == p.defaultParent && name != "" {
			for s := range p.all() {
				add(s.Name)
			}
			add(anySection)
		}
		for _, layer := range layers {
			byKey := layer.holders[name]
			for _, key := range sortedKeys(byKey) {
				if wholly || a.keys[key] {
					for _, holder := range byKey[key] {
						add(holder)
					}
				}
			}
		}
	}
}

// anySection stands for each section that nothing declares, and that so has the values of the default parent. No name has an @.
const anySection = "@"

func sortedKeys(byKey map[string][]string) []string {
	if len(byKey) == 0 {
		return nil
	}
	return slices.Sorted(maps.Keys(byKey))
}

// invalidatesSummary reports whether a section must be outlined again.
func (a *impact) invalidatesSummary(s *Section) bool {
	if !a.reached[s.Name] {
		return false
	}
	return a.affectsInference || a.edits.touched[s.Name] || a.inAnyKey[s.Name] || s.summary.kindsRead.Meets(a.openEnded)
}

// cycleCandidates returns the sections that may have come to lie on a cycle of parents or of references.
func (a *impact) cycleCandidates(p *Program) []string {
	return slices.DeleteFunc(slices.Clone(a.order), func(name string) bool {
		return strings.Contains(name, "@") || p.named(name) == nil || !a.edits.touched[name] && !a.inAnyKey[name] && !a.edits.hasReferences
	})
}

func (a *impact) changes() *reads.Changes {
	changes := &reads.Changes{}
	for key := range a.keys {
		changes.AddKey(key)
	}
	for _, name := range a.edits.order {
		changes.Add(ownKeysAspect, name)
	}
	for _, name := range a.edits.files {
		changes.Add(loadedAspect, name)
	}
	for _, name := range a.order {
		if a.inAnyKey[name] {
			changes.Add(valuesAspect, name)
		} else {
			changes.AddForKeys(valuesAspect, name)
		}
	}
	return changes
}

// ChangesSince returns what may differ from another program: this one's base, the same variant before
// an edit, or the game's main program. It returns nil if that may be anything. The result is the caller's own to add to.
func (p *Program) ChangesSince(earlier *Program) *reads.Changes {
	if earlier == nil || p.Refusal() != nil {
		return nil
	}
	if earlier == p.base {
		return p.levelChanges.Clone()
	}
	altered := p.impactSince(earlier)
	if altered == nil {
		return nil
	}
	changes := altered.changes()
	changes.Cause = reads.ByEdit
	p.addSectionChanges(changes, earlier)
	p.scope().names.addChanges(changes, earlier.scope().names)
	return changes
}

func (p *Program) addSectionChanges(changes *reads.Changes, earlier *Program) {
	kept := 0
	add := func(name string) {
		changes.Add(sectionAspect, name)
		changes.Add(listAspect, "")
	}
	for i := range p.list {
		s := &p.list[i]
		old := earlier.counterpartOf(s)
		if old != nil {
			kept++
		}
		if old == nil || !old.equal(s) {
			add(s.Name)
		}
	}
	if kept == earlier.count {
		return
	}
	for old := range earlier.all() {
		if p.counterpartOf(old) == nil {
			add(old.Name)
		}
	}
}
