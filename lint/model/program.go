package model

import (
	"iter"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/internal/memo"
	"github.com/cfgtool/cfgtool/lint/model/reads"
	"github.com/cfgtool/cfgtool/lint/project"
	"github.com/cfgtool/cfgtool/resolver"
)

// A Program is a game's config in one way that it is loaded. Read it through a [View].
//
// A program that has a [Program.Base] is that one with a level on top. Its fields then hold only what the level adds.
type Program struct {
	Variant
	Game *Game
	// Requests are the files that were asked for, found or not, in order.
	Requests []*resolver.File
	// Files are those that were loaded, each once.
	Files []*File
	// Diagnostics are the mistakes that the resolver finds by itself.
	Diagnostics []ast.Diagnostic

	id            VariantID
	loaded        *project.Loaded
	base          *Program
	firstLoads    map[string]*resolver.File // the first request that loaded each file, by name
	defaultParent string
	sectionTable
	// handles are those of the sections in list, or nil if the list is that of an earlier program.
	handles []resolver.Section

	// levelImpact is what a level does to the values of its base, and levelChanges is all that differs from the base.
	levelImpact  *impact
	levelChanges *reads.Changes
	// editImpact is what has changed since the program with the serial editedFrom, or nil.
	editImpact         *impact
	serial, editedFrom uint64
	impacts            memo.Map[uint64, *impact] // since other programs, by their serials

	// These are computed when they are first needed.
	assets        memo.Map[assetName, Asset]
	animationSets memo.Map[string, builtSet]
	ownKeys       memo.Map[string, *NameList]
	sharedLists   memo.Map[listID, *reading]
	references    func() *referenceIndex
	numbered      func() map[string][]string
}

// serials tell programs apart. A pointer would do, but it would keep every earlier program alive.
var serials atomic.Uint64

func (g *Game) newProgram(v Variant, loaded *project.Loaded, base *Program) *Program {
	p := &Program{Variant: v, id: v.ID(), Game: g, loaded: loaded, base: base, serial: serials.Add(1)}
	p.defaultParent = loaded.Cursor.DefaultParent()
	p.setRequests()
	return p
}

func (p *Program) initLazyFields() {
	files := p.Files // a later program may share the references, and must not keep this one alive
	p.references = sync.OnceValue(func() *referenceIndex { return indexReferences(files) })
	p.numbered = sync.OnceValue(p.listNumberedSections)
}

func (p *Program) setRequests() {
	p.Requests = p.loaded.Cursor.Files()
	if p.base != nil {
		p.Requests = slices.Clone(p.Requests[len(p.base.Requests):])
	}
	p.firstLoads = make(map[string]*resolver.File, len(p.Requests))
	for _, f := range slices.Backward(p.Requests) {
		if f.Source != nil {
			p.firstLoads[f.Source.Name] = f
		}
	}
}

// ProgramOf returns a program for config that the caller has loaded itself, such as with values that a user has set.
// It is not one of the game's Programs, and adds nothing to the game's links.
func (g *Game) ProgramOf(cursor *resolver.Cursor) *Program {
	loaded := &project.Loaded{Cursor: cursor.Snapshot(), Entry: g.Main().Entry}
	p := g.newProgram(g.Main().Variant, loaded, nil)
	for _, request := range p.firstRequests() {
		p.Files = append(p.Files, newFile(g, request, g.allFiles.commands))
	}
	p.Unloaded = true
	p.inferWhole(nil)
	return p
}

// firstRequests returns the first request for each file that was loaded, and that the base does not have.
func (p *Program) firstRequests() []*resolver.File {
	return slices.DeleteFunc(slices.Clone(p.Requests), func(f *resolver.File) bool {
		isFirst := f.Source != nil && p.firstLoads[f.Source.Name] == f
		return !isFirst || p.base != nil && p.base.Loads(f.Source.Name)
	})
}

// ID returns that of the program's variant.
func (p *Program) ID() VariantID { return p.id }

// Base returns the program that this one extends by a level, or nil.
func (p *Program) Base() *Program { return p.base }

// Loads reports whether the program or its base loads a file, by its name in findings.
func (p *Program) Loads(name string) bool {
	return p.firstLoads[name] != nil || p.base != nil && p.base.Loads(name)
}

// StrayFile returns the file that an include names, if that exists but in no folder that the game searches.
// Otherwise it returns "".
func (p *Program) StrayFile(request *resolver.File) string { return p.loaded.Strays[request.Name] }

// NewCursor returns a cursor on a throwaway copy of the config.
func (p *Program) NewCursor() *resolver.Cursor { return p.loaded.Cursor.Snapshot() }

// Refusal returns the first limit that the config is past, or nil. Such a program has no sections.
func (p *Program) Refusal() *ast.Diagnostic {
	for i := range p.Diagnostics {
		if p.Diagnostics[i].Rule == resolver.RuleLimit {
			return &p.Diagnostics[i]
		}
	}
	return nil
}

// stoppedAtLimit reports whether loading ended at a limit.
func (p *Program) stoppedAtLimit() bool {
	isLimit := func(d ast.Diagnostic) bool { return d.Rule == resolver.RuleLimit }
	return slices.ContainsFunc(p.loaded.Cursor.Diagnostics(nil), isLimit)
}

func (p *Program) scope() *scope {
	if p.Unloaded {
		return &p.Game.allFiles
	}
	return &p.Game.loadedFiles
}

// OwnSections yields the sections that a level adds or changes, and for any other program all of them, oldest first.
func (p *Program) OwnSections() iter.Seq[*Section] {
	return func(yield func(*Section) bool) {
		for i := range p.list {
			if !yield(&p.list[i]) {
				return
			}
		}
		for _, id := range p.overlayOrder {
			if !yield(p.overlay[id]) {
				return
			}
		}
	}
}
