package ast

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
)

// An Editor collects changes to one file. Each names what it changes by an offset in the file as it was read,
// so none disturbs another. New text is laid out as its neighbours are, and all else keeps its bytes.
//
// An Editor knows only syntax. Package refactor proves what the changes do to a game.
type Editor struct {
	source *Source
	edits  []Edit

	// These changes become edits only in [Editor.Edits], since their layout depends on each other.
	added          map[int][]newEntry // by the index of the node that they follow
	newSections    []*newSection
	sectionsByName map[string]*newSection
	renamedKeys    map[int][]Edit // by the index of the entry
	removed        map[int]bool   // by the index of the node

	parsed         *File
	cachedInserter *inserter
}

type newEntry struct {
	key   string
	value Literal
}

type newSection struct {
	header  string
	entries []newEntry
}

// NewEditor returns an editor with no changes yet.
func NewEditor(src *Source) *Editor {
	return &Editor{
		source:         src,
		added:          map[int][]newEntry{},
		sectionsByName: map[string]*newSection{},
		renamedKeys:    map[int][]Edit{},
		removed:        map[int]bool{},
	}
}

// NewEditorFor is [NewEditor] for a file that is already parsed. Many editors may share one.
func NewEditorFor(file *File) *Editor {
	e := NewEditor(file.Source)
	e.parsed = file
	return e
}

// Source returns the text that the editor changes.
func (e *Editor) Source() *Source { return e.source }

// File returns the file as it was read.
func (e *Editor) File() *File {
	if e.parsed == nil {
		e.parsed = Parse(e.source)
	}
	return e.parsed
}

func (e *Editor) entryAt(offset int) (index int, err error) {
	index = e.File().IndexAt(offset)
	if index < 0 || e.parsed.Nodes[index].Kind != Entry {
		return 0, fmt.Errorf("%s has no entry", Place{e.source, Span{offset, offset}})
	}
	return index, nil
}

// Replace changes a span, with no regard to layout.
func (e *Editor) Replace(edit Edit) { e.edits = append(e.edits, edit) }

func (e *Editor) insert(offset int, text string) { e.Replace(insertion(offset, text)) }

// Rename replaces a name. If that is in a key, the = stays in line with its neighbours.
func (e *Editor) Rename(name Span, text string) {
	index := e.File().IndexAt(name.Start)
	if n := &e.parsed.Nodes[index]; n.Kind == Entry && name.End <= n.Name.End {
		e.renamedKeys[index] = append(e.renamedKeys[index], Edit{name, text})
	}
	e.Replace(Edit{name, text})
}

// Add adds an entry to the part of a section that holds an offset, after the last entry there.
func (e *Editor) Add(offset int, key string, value Literal) error {
	if _, err := valueTexts(key, value); err != nil {
		return err
	}
	nodes := e.File().Nodes
	last := e.parsed.IndexAt(offset)
	if last < 0 {
		return fmt.Errorf("%s is empty", e.source.Name)
	}
	for i := last + 1; i < len(nodes) && nodes[i].Kind != Header; i++ {
		if nodes[i].Kind == Entry {
			last = i
		}
	}
	e.added[last] = append(e.added[last], newEntry{key, value})
	return nil
}

// AddAtEnd opens a section at the end of the file, and adds an entry to it. Entries of one section share a header.
func (e *Editor) AddAtEnd(section, key string, value Literal) error {
	header, headerErr := AppendHeader(nil, section, Unlinked, "")
	_, valueErr := valueTexts(key, value)
	if err := cmp.Or(headerErr, valueErr); err != nil {
		return err
	}
	target := e.sectionsByName[section]
	if target == nil {
		target = &newSection{header: strings.TrimSuffix(string(header), "\n")}
		e.sectionsByName[section] = target
		e.newSections = append(e.newSections, target)
	}
	target.entries = append(target.entries, newEntry{key, value})
	return nil
}

// Remove removes the node at an offset, with the comments on its lines.
func (e *Editor) Remove(offset int) {
	if index := e.File().IndexAt(offset); index >= 0 {
		e.removed[index] = true
	}
}

// ErrOverlap means that two changes concern the same text.
var ErrOverlap = errors.New("two changes overlap")

// Edits returns all the changes as edits to the text, in order. It fails if the file cannot store the result.
func (e *Editor) Edits() ([]Edit, error) {
	edits := slices.Concat(e.edits, e.realignments(), e.lineEdits())
	slices.SortStableFunc(edits, func(a, b Edit) int {
		return cmp.Or(cmp.Compare(a.Start, b.Start), cmp.Compare(a.End, b.End))
	})
	changesNothing := func(edit Edit) bool { return edit.Of(e.source.Text) == edit.Text }
	edits = slices.DeleteFunc(slices.Compact(edits), changesNothing)
	if len(edits) > 0 && !e.source.Lossless() {
		return nil, fmt.Errorf("%s is ill-formed %s, which an edit would damage", e.source.Name, e.source.Encoding)
	}
	checked := map[string]bool{}
	for i, edit := range edits {
		if i > 0 && edit.Start < edits[i-1].End {
			return nil, fmt.Errorf("%w at %s", ErrOverlap, Place{e.source, edit.Span})
		}
		if !checked[edit.Text] {
			checked[edit.Text] = true
			if err := e.source.CanHold(edit.Text); err != nil {
				return nil, err
			}
		}
	}
	return edits, nil
}
