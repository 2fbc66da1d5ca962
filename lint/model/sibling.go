package model

import (
	"path"
	"slices"
	"strings"

	"github.com/cfgtool/cfgtool/resolver"
)

// A sibling is a program that is neither the main one nor a level, such as a debug build or another platform.
// Most differ from the main program by a small file or two, so they are treated as an edit of it.

// siblingEdits returns how a program's text differs from the main one's.
// It returns nil if the effect cannot be told from the text.
func (p *Program) siblingEdits(main *Program) *edits {
	if slices.ContainsFunc(p.Files, (*File).hasComputedWrites) {
		return nil
	}
	e := newEdits()
	e.hasHeaders = true // the sections may come in another order, so they are listed anew
	own, mains := matchFiles(p, main, e)
	if !slices.Equal(own.sharedLoads(), mains.sharedLoads()) {
		return nil
	}
	if !e.addUnsharedFiles(own) || !e.addUnsharedFiles(mains) {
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

// sharedFiles are the files of a program that the other of a pair has too.
type sharedFiles struct {
	program *Program
	// inMain has the main program's version of each, by name.
	inMain map[string]*File
}

// matchFiles pairs the files of a sibling with those of the main program. A file pairs with itself, or with a copy
// in another folder, as when each platform has its own. It adds the lines in which the copies differ to e.
func matchFiles(sibling, main *Program, e *edits) (own, mains sharedFiles) {
	own = sharedFiles{sibling, map[string]*File{}}
	mains = sharedFiles{main, map[string]*File{}}
	unpaired := map[string]*File{} // by the last part of the name
	for _, f := range main.Files {
		if sibling.Loads(f.Name) {
			own.inMain[f.Name] = f
			mains.inMain[f.Name] = f
		} else if !f.loadsTwice(main) {
			unpaired[path.Base(f.Name)] = f
		}
	}
	for _, f := range sibling.Files {
		original := unpaired[path.Base(f.Name)]
		if original == nil || main.Loads(f.Name) || f.First != original.First || f.loadsTwice(sibling) {
			continue
		}
		if original.hasComputedWrites() || !newEdits().addDifference(original, f) {
			continue
		}
		e.addDifference(original, f)
		e.files = append(e.files, original.Name, f.Name)
		own.inMain[f.Name] = original
		mains.inMain[original.Name] = original
		delete(unpaired, path.Base(f.Name))
	}
	return own, mains
}

// A sharedLoad is one loading of a file that both programs have, with all that decides where its lines take effect.
type sharedLoad struct {
	file    *File
	section string
	// within is the nearest include that leads to it from a file that both have.
	within includePlace
}

// sharedLoads lists, in order and in the terms of the main program, the loads of the shared files.
func (s sharedFiles) sharedLoads() (loads []sharedLoad) {
	for _, request := range s.program.Requests {
		if request.Source == nil {
			continue
		}
		f := s.inMain[request.Source.Name]
		if f == nil {
			continue
		}
		load := sharedLoad{file: f, within: s.nearestSharedInclude(request)}
		if f.usesCurrentSection() || s.program.Game.File(request.Source.Name).usesCurrentSection() {
			load.section = request.Section
		}
		loads = append(loads, load)
	}
	return loads
}

func (s sharedFiles) nearestSharedInclude(request *resolver.File) includePlace {
	for ; request.Includer != nil; request = request.Includer {
		at := request.At
		original := s.inMain[at.File()]
		if original == nil {
			continue
		}
		// Two copies have their includes in the text that they start with, or in that which they end with.
		offset := at.Start
		if !strings.HasPrefix(original.Text, at.Source.Text[:offset]) {
			offset += len(original.Text) - len(at.Source.Text)
		}
		return includePlace{original.Name, offset}
	}
	return includePlace{}
}

// addUnsharedFiles adds all lines of each file that only one of the programs has.
// It reports false if the effect of one cannot be told from its text.
func (e *edits) addUnsharedFiles(shared sharedFiles) bool {
	for _, f := range shared.program.Files {
		if shared.inMain[f.Name] != nil {
			continue
		}
		if f.loadsTwice(shared.program) || !e.addFile(f) {
			return false
		}
	}
	return true
}
