package loader

import (
	"iter"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/resolver/internal/entry"
	"github.com/cfgtool/cfgtool/resolver/internal/names"
)

// A Request is one request to load a file: a layer's own, or an include.
type Request struct {
	Name   string      // as it was asked for
	Source *ast.Source // nil if it was not loaded
	// Includer is the file that asked for this one, and At the line with which it did.
	Includer *Request
	At       ast.Place
	Section  string   // the section that keys above its first header go to
	Skipped  bool     // its condition did not hold
	Searched []string // the folders in which it was looked for

	file        *entry.File
	at          location
	conditional bool
	nameID      names.ID
}

// A Wipe is what a ![Section] removed.
type Wipe struct {
	entry.Table
	By *entry.Step
}

// A Result is the record of one load. It never changes.
type Result struct {
	// Files has each request, in the order of loading. The first is for the layer's own file.
	Files       []*Request
	Diagnostics []ast.Diagnostic
	// RanCommands reports whether a % line or a condition ran. Loading the layer again would run it again.
	RanCommands bool
	// AppendsOrClears reports whether there was a += or a ![Section], whose outcome depends on the layers below.
	AppendsOrClears bool

	applied map[*entry.File]*Request
	wipes   map[names.ID]*Wipe
	reads   map[location]fetch
}

// RequestOf returns the request that applied a file in this load, or nil.
func (r *Result) RequestOf(f *entry.File) *Request { return r.applied[f] }

// WipeOf returns the last time that this load cleared a section that had keys, or nil.
func (r *Result) WipeOf(section names.ID) *Wipe { return r.wipes[section] }

func (r *Result) addWipe(section names.ID, w Wipe) {
	if r.wipes == nil {
		r.wipes = map[names.ID]*Wipe{}
	}
	r.wipes[section] = &w
}

// DiskPaths yields each path on disk that the load tried, and whether it found any text there.
func (r *Result) DiskPaths() iter.Seq2[string, bool] {
	return func(yield func(string, bool) bool) {
		for at, found := range r.reads {
			if at.volume == nil {
				continue
			}
			onDisk, isOnDisk := at.volume.diskPath(at.path)
			if isOnDisk && !yield(onDisk, found.file != nil && found.file.Source.Text != "") {
				return
			}
		}
	}
}

// An Effect is one thing that a line of a file does.
type Effect struct {
	Action       Action
	Section, Key names.ID
}

// An Action is a kind of Effect.
type Action uint32

// The actions. Only Assigns and Appends have a key.
const (
	Opens Action = iota
	Links
	Clears
	Assigns
	Appends
)

// Effects returns what the lines of a load that ran no command do, file by file.
func (r *Result) Effects(n *names.Names) (effects []Effect) {
	for _, request := range r.Files {
		if request.file == nil {
			continue
		}
		section := n.Sections.Find(request.Section)
		for i := range request.file.Steps {
			step := &request.file.Steps[i]
			if step.Kind == ast.Header {
				effects, section = appendHeaderEffects(effects, n, step)
			}
			for _, e := range step.Written() {
				action := Assigns
				if e.Appends() {
					action = Appends
				}
				effects = append(effects, Effect{action, section, e.Key})
			}
		}
	}
	return effects
}

func appendHeaderEffects(effects []Effect, n *names.Names, step *entry.Step) (_ []Effect, opened names.ID) {
	header := step.Name()
	for name, link := range ast.HeaderNames(header, ast.Span{End: len(header)}) {
		id := n.Sections.Find(name.Of(header))
		if name.Start == 0 {
			opened = id
		}
		if link == ast.LinksNext || link == ast.LinksNobody {
			effects = append(effects, Effect{Action: Links, Section: id})
		}
	}
	if step.Flags&ast.Clears != 0 {
		effects = append(effects, Effect{Action: Clears, Section: opened})
	}
	return append(effects, Effect{Action: Opens, Section: opened}), opened
}
