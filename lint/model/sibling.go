package model

import (
	"path"
	"slices"
)

// A sibling is a whole program other than the main one, such as a debug build or another platform.
// Most differ from the main program by a small file or two, and are treated as an edit of it.

// siblingEdits returns how a program's text differs from the main one's, or nil if the effect cannot be told from that.
func (p *Program) siblingEdits(main *Program) *edits {
	if path.Dir(p.Entry.Path) != path.Dir(main.Entry.Path) { // assets are looked for from there
		return nil
	}
	if !slices.Equal(p.loadsShared(main), main.loadsShared(p)) {
		return nil
	}
	e := newEdits()
	e.hasHeaders = true // the sections may come in another order, so they are listed anew
	if slices.ContainsFunc(p.Files, hasComputedWrites) || !e.addUnsharedFiles(p, main) || !e.addUnsharedFiles(main, p) {
		return nil
	}
	for _, system := range []map[string]string{p.System, main.System} {
		for key := range system {
			e.touch(systemSection)
			e.keys[key] = true
		}
	}
	return e
}

// A sharedLoad is one loading of a file that two programs have, with all that decides where its lines take effect.
type sharedLoad struct {
	file, section string
	// within is the nearest include that leads to it in a file that both have.
	within includeAt
}

// loadsShared lists, in order, the loads of the files that another program has too.
func (p *Program) loadsShared(other *Program) (loads []sharedLoad) {
	for _, request := range p.Requests {
		if request.Source == nil || !other.Loads(request.Source.Name) {
			continue
		}
		load := sharedLoad{file: request.Source.Name, section: request.Section}
		for r := request; r.Includer != nil; r = r.Includer {
			if other.Loads(r.At.File()) {
				load.within = includeAt{r.At.File(), r.At.Start}
				break
			}
		}
		loads = append(loads, load)
	}
	return loads
}

// addUnsharedFiles takes the lines of each file that one program loads and another does not.
func (e *edits) addUnsharedFiles(p, other *Program) bool {
	for _, f := range p.Files {
		if other.Loads(f.Name) {
			continue
		}
		if f.loadsTwice(p) || !e.addFile(f) {
			return false
		}
	}
	return true
}
