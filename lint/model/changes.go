package model

import (
	"path"
	"slices"

	"github.com/cfgtool/cfgtool/lint/model/reads"
)

// This file tells how two programs differ, in the terms in which a View records what it reads.

// What a view can be asked about a name. Aspects from FirstFreeAspect on are for other packages.
const (
	valuesAspect   reads.Aspect = iota + 1 // the values of a section
	ownKeysAspect                          // which keys a section sets itself
	sectionAspect                          // whether there is such a section, and its kinds
	listAspect                             // which sections there are, and their kinds; it has no name
	numberedAspect                         // which sections have names with a number after this text
	nameAspect                             // what the game's texts do with a name
	facetAspect                            // all the names of one facet
	loadedAspect                           // whether a file is loaded
	assetAspect                            // the file that a name leads to; "" stands for any name
	entryAspect                            // the folder of the entry file; it has no name
	FirstFreeAspect
)

// ChangesSince returns what may differ from another program: this one's base, the same variant before an edit, or the
// game's main program. It returns nil if that may be anything. The caller may add to the result.
func (p *Program) ChangesSince(earlier *Program) *reads.Changes {
	if earlier == nil || p.Refusal() != nil {
		return nil
	}
	if earlier == p.base {
		return p.levelChanges.Clone()
	}
	affected := p.impactSince(earlier)
	if affected == nil {
		return nil
	}
	changes := affected.changes()
	changes.Cause = reads.ByEdit
	if p.Game == earlier.Game {
		changes.Cause = reads.ByBuild
	}
	p.addSectionChanges(changes, earlier)
	p.addAssetChanges(changes, earlier, affected)
	p.scope().names.addChanges(changes, earlier.scope().names)
	return changes
}

func (im *impact) changes() *reads.Changes {
	changes := &reads.Changes{}
	for key := range im.keys {
		changes.AddKey(key)
	}
	for _, name := range im.edits.order {
		changes.Add(ownKeysAspect, name)
	}
	for _, name := range slices.Concat(im.edits.order, im.edits.parents) {
		if text, isNumbered := textBeforeNumber(name); isNumbered {
			changes.Add(numberedAspect, text)
		}
	}
	for _, name := range im.edits.files {
		changes.Add(loadedAspect, name)
	}
	for _, name := range im.order {
		if im.inAnyKey[name] {
			changes.Add(valuesAspect, name)
		} else {
			changes.AddForKeys(valuesAspect, name)
		}
	}
	return changes
}

// changesFolders reports whether the folders in which the engine looks for assets may change.
func (im *impact) changesFolders() bool { return im.reached[resourceSection] || im.reached[anySection] }

func addSectionChange(changes *reads.Changes, name string) {
	changes.Add(sectionAspect, name)
	changes.Add(listAspect, "")
}

// addSectionChanges adds the sections that are new, are gone, or have other kinds.
func (p *Program) addSectionChanges(changes *reads.Changes, earlier *Program) {
	kept := 0
	finder := sectionFinder{table: &earlier.sectionTable}
	for i := range p.list {
		s := &p.list[i]
		old := finder.find(s.Name)
		if old != nil {
			kept++
		}
		if old == nil || !old.equal(s) {
			addSectionChange(changes, s.Name)
		}
	}
	if kept == earlier.count {
		return
	}
	finder = sectionFinder{table: &p.sectionTable}
	for old := range earlier.all() {
		if finder.find(old.Name) == nil {
			addSectionChange(changes, old.Name)
		}
	}
}

// addAssetChanges adds the names of assets that may lead to another file than they did.
func (p *Program) addAssetChanges(changes *reads.Changes, earlier *Program, affected *impact) {
	hasMoved := path.Dir(p.Entry.Path) != path.Dir(earlier.Entry.Path)
	if hasMoved {
		changes.Add(entryAspect, "")
	}
	if !hasMoved && !affected.changesFolders() {
		return
	}
	// After an edit, reused work may have asked for names that the earlier program's cache lacks.
	if p.Game != earlier.Game || p.Game.isEdited {
		changes.Add(assetAspect, "")
		return
	}
	// A game often has a folder for each platform, from all of which the same assets are found.
	v := p.NewView()
	for name, old := range earlier.assets.Computed() {
		if v.cachedAsset(name) != old {
			changes.Add(assetAspect, name.name)
		}
	}
}

// listLevelChanges returns all in which a level differs from its base.
func (p *Program) listLevelChanges() *reads.Changes {
	changes := p.levelImpact.changes()
	if p.levelImpact.changesFolders() {
		changes.Add(assetAspect, "")
	}
	for _, id := range p.overlayOrder {
		changes.Add(listAspect, "")
		if int(id) >= p.below.count || !p.at(id).equal(p.below.at(id)) {
			changes.Add(sectionAspect, p.at(id).Name)
		}
	}
	return changes
}

// LevelChangesSince returns what may differ between a level and the same level before an edit, apart from what
// [Program.ChangesSince] gives for their bases. It returns nil if that may be anything.
func (p *Program) LevelChangesSince(earlier *Program) *reads.Changes {
	if !p.isSameLevel(earlier) {
		return nil
	}
	inBase := p.base.impactSince(earlier.base)
	if inBase == nil {
		return nil
	}
	changes := &reads.Changes{Cause: reads.ByEdit}
	if p.dependsOn(inBase) || earlier.dependsOn(inBase) {
		for _, name := range slices.Concat(p.levelImpact.order, earlier.levelImpact.order) {
			changes.Add(valuesAspect, name)
		}
		if p.levelImpact.changesFolders() || earlier.levelImpact.changesFolders() {
			changes.Add(assetAspect, "")
		}
	}
	p.addOverlayChanges(changes, earlier)
	earlier.addOverlayChanges(changes, p)
	if p.scope() != p.base.scope() {
		p.scope().names.addChanges(changes, earlier.scope().names)
	}
	return changes
}

// isSameLevel reports whether two programs put the same text on top of their bases.
func (p *Program) isSameLevel(other *Program) bool {
	return p.levelImpact != nil && other.levelImpact != nil &&
		p.scope().commands == other.scope().commands &&
		slices.Equal(p.Files, other.Files) &&
		slices.EqualFunc(p.Requests, other.Requests, sameRequest)
}

// dependsOn reports whether a value that a level changes may be looked up in a section
// that an edit of its base affects.
func (p *Program) dependsOn(inBase *impact) bool {
	if inBase.reached[anySection] {
		return true
	}
	for section := range p.references().sectionsTo {
		if inBase.reached[section] {
			return true
		}
	}
	cursor := p.NewCursor()
	return slices.ContainsFunc(p.levelImpact.order, func(name string) bool {
		return inBase.reached[name] || inBase.reached[cursor.Section(name).Parent()]
	})
}

// addOverlayChanges adds the sections that this level adds or changes, and that another has differently.
func (p *Program) addOverlayChanges(changes *reads.Changes, other *Program) {
	for s := range p.OwnSections() {
		id := other.idOf(s.Name)
		if id == noSection || !other.at(id).equal(s) {
			addSectionChange(changes, s.Name)
		} else if other.overlay[id] == nil {
			changes.Add(listAspect, "")
		}
	}
}
