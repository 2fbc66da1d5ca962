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

// Cleared is the keys that a ![Section] removed, and the line that did.
type Cleared struct {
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
	cleared map[names.ID]*Cleared
	reads   map[location]readResult
}

// RequestOf returns the request that applied a file in this load, or nil.
func (r *Result) RequestOf(f *entry.File) *Request { return r.applied[f] }

// ClearedFrom returns the last time that this load cleared a section that had keys, or nil.
func (r *Result) ClearedFrom(section names.ID) *Cleared { return r.cleared[section] }

func (r *Result) addCleared(section names.ID, w Cleared) {
	if r.cleared == nil {
		r.cleared = map[names.ID]*Cleared{}
	}
	r.cleared[section] = &w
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
