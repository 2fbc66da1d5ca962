package model

import (
	"maps"
	"slices"
	"strings"

	"github.com/cfgtool/cfgtool/lint/schema"
)

// An impact is all the values that some edits may change, through inheritance and references.
type impact struct {
	edits *edits
	// order has each section whose values may change, and reached is the same as a set.
	order   []string
	reached map[string]bool
	// The sections of inAnyKey may change in any key. The others may change only in keys.
	inAnyKey map[string]bool
	keys     map[string]bool
	// affectsInference is whether any of keys matters to inference in any kind.
	affectsInference bool
	openEnded        schema.Kinds
}

// anySection stands for each section that nothing declares, all of which have the values of the default parent.
// It is no section's name, since a name cannot have an @.
const anySection = "@"

// impactSince returns the impact of the edits that lead from another program to this one, or nil if it is not known.
func (p *Program) impactSince(earlier *Program) *impact {
	if p.editedFrom == earlier.serial {
		return p.editImpact
	}
	return p.impacts.Get(earlier.serial, func() *impact {
		if e := p.editsSince(earlier); e != nil {
			return p.impactOf(e)
		}
		return nil
	})
}

func (p *Program) impactOf(e *edits) *impact {
	references := []*referenceIndex{p.references()}
	if p.base != nil {
		references = append(references, p.base.references())
	}
	im := &impact{
		edits:            e,
		reached:          map[string]bool{},
		inAnyKey:         map[string]bool{},
		keys:             keysLeadingTo(e.keys, references),
		affectsInference: e.hasReferences,
		openEnded:        p.Game.cache.openEnded,
	}
	for key := range im.keys {
		if p.Game.cache.key(key).evidence != *noEvidence {
			im.affectsInference = true
		}
	}
	reparented := slices.DeleteFunc(slices.Clone(e.order), func(name string) bool { return !e.reparented[name] })
	im.spread(p, references, reparented, true)
	im.spread(p, references, e.order, false)
	return im
}

// keysLeadingTo returns some keys, and all those whose references lead to one of them.
func keysLeadingTo(keys map[string]bool, references []*referenceIndex) map[string]bool {
	all := maps.Clone(keys)
	for queue := slices.Collect(maps.Keys(keys)); len(queue) > 0; queue = queue[1:] {
		for _, index := range references {
			for _, key := range index.keysTo[queue[0]] {
				if !all[key] {
					all[key] = true
					queue = append(queue, key)
				}
			}
		}
	}
	return all
}

// spread adds some sections, and all that inherit from them or refer to them.
func (im *impact) spread(p *Program, references []*referenceIndex, start []string, inAnyKey bool) {
	next := len(im.order)
	im.add(inAnyKey, start...)
	for ; next < len(im.order); next++ {
		name := im.order[next]
		if s := p.named(name); s == nil || s.HasHeirs {
			for heir := range p.heirsOf(name) {
				im.add(inAnyKey, heir.Name)
			}
		}
		if name == p.defaultParent && name != "" {
			for s := range p.all() {
				im.add(inAnyKey, s.Name)
			}
			im.add(inAnyKey, anySection)
		}
		for _, index := range references {
			im.addReferrers(index.sectionsTo[name], inAnyKey)
		}
	}
}

func (im *impact) addReferrers(byKey map[string][]string, inAnyKey bool) {
	if len(byKey) == 0 {
		return
	}
	for _, key := range slices.Sorted(maps.Keys(byKey)) {
		if inAnyKey || im.keys[key] {
			im.add(inAnyKey, byKey[key]...)
		}
	}
}

func (im *impact) add(inAnyKey bool, sections ...string) {
	for _, name := range sections {
		if im.reached[name] {
			continue
		}
		im.reached[name] = true
		im.order = append(im.order, name)
		if inAnyKey {
			im.inAnyKey[name] = true
		}
	}
}

// invalidatesSummary reports whether a section must be summarized again.
func (im *impact) invalidatesSummary(s *Section) bool {
	if !im.reached[s.Name] {
		return false
	}
	isEdited := im.edits.touched[s.Name] || im.inAnyKey[s.Name]
	return isEdited || im.affectsInference || s.summary.kindsRead.Meets(im.openEnded)
}

// cycleCandidates returns the sections that may have come to lie on a cycle of parents or of references.
func (im *impact) cycleCandidates(p *Program) (names []string) {
	for _, name := range im.order {
		mayBeOnCycle := im.edits.touched[name] || im.inAnyKey[name] || im.edits.hasReferences
		if mayBeOnCycle && !strings.Contains(name, "@") && p.named(name) != nil {
			names = append(names, name)
		}
	}
	return names
}
