package ast

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"sort"
	"strings"
)

// An Editor collects changes to one file. Each names what it changes by an offset in the file as it was read,
// so none disturbs another. New text is laid out as its neighbours are, and all else keeps its bytes.
//
// An Editor knows only syntax. Package refactor proves what the changes do to a game.
type Editor struct {
	source *Source
	edits  []Edit
	// Entries to add and keys to rename wait until [Editor.Edits], since their layout depends on each other.
	added       map[int][]newEntry // by the index of the node that they follow
	sections    []*newSection
	byName      map[string]*newSection
	renamedKeys map[int][]Edit // by the index of the entry
	removed     map[int]bool

	parsed *File
	style  *neighbours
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
		source: src, added: map[int][]newEntry{}, byName: map[string]*newSection{},
		renamedKeys: map[int][]Edit{}, removed: map[int]bool{},
	}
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

// IndexAt returns the index of the node that holds a byte offset. The end of the text belongs to the last node.
func (f *File) IndexAt(offset int) int {
	return sort.Search(len(f.Nodes), func(i int) bool { return f.Nodes[i].Span.Start > offset }) - 1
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

// Rename replaces a name. If that is in a key, the = stays in line with its neighbours.
func (e *Editor) Rename(name Span, text string) {
	index := e.File().IndexAt(name.Start)
	if n := &e.parsed.Nodes[index]; n.Kind == Entry && name.End <= n.Name.End {
		e.renamedKeys[index] = append(e.renamedKeys[index], Edit{name, text})
	}
	e.Replace(Edit{name, text})
}

// Set gives the entry at an offset a new value. Items that stay keep their places, and comments stay.
// An entry with += becomes one with =.
func (e *Editor) Set(offset int, value Literal) error { return e.set(offset, value, false) }

// SetItems is [Editor.Set], but leaves a += as it is, so the items are those that the entry adds.
func (e *Editor) SetItems(offset int, value Literal) error { return e.set(offset, value, true) }

func (e *Editor) set(offset int, value Literal, keepOperator bool) error {
	index, err := e.entryAt(offset)
	if err != nil {
		return err
	}
	n, text := &e.parsed.Nodes[index], e.source.Text
	key := n.Name.Of(text)
	if n.Is(Block) && !slices.ContainsFunc(value.Items, hasRange) {
		value.Quoted = true
	}
	parts, err := valueTexts(key, value)
	if err != nil {
		return err
	}
	equals := n.Name.End + strings.IndexByte(text[n.Name.End:], '=')
	if n.Is(Appends) && !keepOperator {
		e.Replace(Edit{Span{equals - 1, equals}, text[n.Name.End:min(n.Name.End+1, equals-1)]})
	}
	old := Span{skipBlanks(text, equals+1), n.Code(text).End}
	if old.Start >= old.End {
		old = Span{equals + 1, equals + 1}
		parts[0] = strings.TrimRight(e.neighbours().after+parts[0], blanks)
	}
	if parts[0] == "" {
		old.Start = equals + 1
	}
	replacement := parts[0]
	if !value.isBlock() && !value.Reference && len(value.Items) > 1 {
		replacement = e.listText(n, replacement)
	}
	e.keepComments(n, replacement)
	e.Replace(Edit{old, replacement})
	if len(parts) > 1 { // the list is too long for one entry
		indent := text[n.Span.Start:n.Name.Start]
		lead := e.source.LineEnd() + indent + key + " += "
		e.Replace(Edit{Span{n.Rest.End, n.Rest.End}, lead + strings.Join(parts[1:], lead)})
	}
	return nil
}

// valueTexts returns what follows the = of an entry, and then each += that a very long list needs.
func valueTexts(key string, value Literal) ([]string, error) {
	if len(value.Items) == 0 {
		return nil, fmt.Errorf("the value of %s has no item: %w", Quote(key), ErrUnwritable)
	}
	entry, err := AppendEntry(nil, key, 0, value)
	if err != nil {
		return nil, err
	}
	text := strings.TrimSuffix(strings.TrimPrefix(string(entry[len(key+" ="):]), " "), "\n")
	if value.isBlock() {
		return []string{text}, nil
	}
	return strings.Split(text, "\n"+key+" += "), nil
}

// listText joins the items of a list with the gaps of the entry that it replaces, line ends and comments too.
func (e *Editor) listText(n *Node, list string) string {
	text := e.source.Text
	items := strings.Split(list, " # ")
	if slices.Contains(items, "") || strings.HasSuffix(list, "#") {
		return list
	}
	var old, gaps []string
	previous := Span{}
	for item := range n.Items(text) {
		if old != nil {
			gaps = append(gaps, text[previous.End:item.Start])
		}
		old, previous = append(old, item.Of(text)), item
	}
	if gaps == nil || slices.Contains(old, "") {
		return strings.Join(items, e.neighbours().separator)
	}
	// The items at the end that stay keep the gaps before them. The others take the gaps from the start.
	shift, kept := len(old)-len(items), 0
	for kept < min(len(old), len(items))-1 && old[len(old)-1-kept] == items[len(items)-1-kept] {
		kept++
	}
	var out strings.Builder
	for i, item := range items[:len(items)-1] {
		out.WriteString(item)
		switch {
		case i+1 > len(items)-kept || i+1 == len(items)-kept && shift < 0 && i+shift >= 0:
			out.WriteString(gaps[i+shift])
		case i < len(gaps)-kept || shift >= 0:
			out.WriteString(gaps[i])
		default:
			out.WriteString(withoutComments(gaps[min(i, len(gaps)-1)]))
		}
	}
	return out.String() + items[len(items)-1]
}

// withoutComments returns a gap between two items, to be used once more.
func withoutComments(gap string) string {
	last := strings.LastIndexAny(gap, "\r\n")
	if last < 0 {
		return gap
	}
	end := lineEnd(gap, 0)
	return gap[:strings.IndexByte(gap, '#')+1] + gap[end:afterLineEnd(gap, end)] + gap[last+1:]
}

// keepComments moves the comments inside a list above its entry, unless the new value has kept them.
func (e *Editor) keepComments(n *Node, value string) {
	lines := appendLines(nil, e.source.Text, n)
	var moved strings.Builder
	for _, l := range lines[:len(lines)-1] {
		if l.comment != "" && !strings.Contains(value, l.comment+l.end) {
			moved.WriteString(lines[0].indent + l.comment + l.end)
		}
	}
	if moved.Len() > 0 {
		e.Replace(Edit{Span{n.Span.Start, n.Span.Start}, moved.String()})
	}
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
	if e.byName[section] == nil {
		e.byName[section] = &newSection{header: strings.TrimSuffix(string(header), "\n")}
		e.sections = append(e.sections, e.byName[section])
	}
	e.byName[section].entries = append(e.byName[section].entries, newEntry{key, value})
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
	edits = slices.DeleteFunc(slices.Compact(edits), func(edit Edit) bool { return edit.Of(e.source.Text) == edit.Text })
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

// lineEdits returns the edits that add and remove whole lines.
func (e *Editor) lineEdits() (edits []Edit) {
	text, lineEnd := e.source.Text, e.source.LineEnd()
	// A file that lacks its last line end goes on lacking it, so that adding and removing undo each other.
	unended := text != "" && !strings.ContainsAny(text[len(text)-1:], "\r\n")
	for index, entries := range e.added {
		n := &e.parsed.Nodes[index]
		lines := e.neighbours().linesAfter(index, entries)
		if end := text[n.Rest.End:n.Span.End]; end != "" {
			edits = append(edits, Edit{Span{n.Span.End, n.Span.End}, strings.Join(lines, end) + end})
		} else if e.removed[index] {
			edits = append(edits, Edit{Span{n.Span.End, n.Span.End}, strings.Join(lines, lineEnd)})
		} else {
			edits = append(edits, Edit{Span{n.Span.End, n.Span.End}, lineEnd + strings.Join(lines, lineEnd)})
		}
	}
	for index := range e.removed {
		edits = append(edits, Edit{Span: e.parsed.Nodes[index].Span})
	}
	if unended && len(e.removed) > 0 {
		last := len(e.parsed.Nodes) - 1
		kept := last
		for kept >= 0 && e.removed[kept] && e.added[kept] == nil {
			kept--
		}
		if kept >= 0 && kept < last && e.added[kept] == nil && e.sections == nil {
			edits = append(edits, Edit{Span: Span{e.parsed.Nodes[kept].Rest.End, e.parsed.Nodes[kept].Span.End}})
		}
	}
	if e.sections != nil {
		added := strings.Join(e.neighbours().linesAtEnd(e.sections), lineEnd)
		if unended {
			added = lineEnd + added
		} else {
			added += lineEnd
		}
		edits = append(edits, Edit{Span{len(text), len(text)}, added})
	}
	return edits
}
