package ast

import (
	"strings"
)

// lineEdits returns the edits that add and remove whole lines.
// A file that lacks its last line end goes on lacking it, so that adding and removing undo each other.
func (e *Editor) lineEdits() (edits []Edit) {
	for index, entries := range e.added {
		edits = append(edits, e.entriesAfter(index, entries))
	}
	for index := range e.removed {
		edits = append(edits, Edit{Span: e.parsed.Nodes[index].Span})
	}
	if len(e.newSections) > 0 {
		return append(edits, e.sectionsAtEnd())
	}
	if lineEnd, found := e.surplusLineEnd(); found {
		edits = append(edits, Edit{Span: lineEnd})
	}
	return edits
}

func (e *Editor) lacksFinalLineEnd() bool {
	text := e.source.Text
	return text != "" && !strings.HasSuffix(text, "\n") && !strings.HasSuffix(text, "\r")
}

// entriesAfter returns the edit that adds entries after a node.
func (e *Editor) entriesAfter(index int, entries []newEntry) Edit {
	n := &e.parsed.Nodes[index]
	lines := e.inserter().linesAfter(index, entries)
	if ownEnd := e.source.Text[n.Rest.End:n.Span.End]; ownEnd != "" {
		return insertion(n.Span.End, strings.Join(lines, ownEnd)+ownEnd)
	}
	lineEnd := e.source.LineEnd()
	if e.removed[index] {
		return insertion(n.Span.End, strings.Join(lines, lineEnd))
	}
	return insertion(n.Span.End, lineEnd+strings.Join(lines, lineEnd))
}

// sectionsAtEnd returns the edit that adds the new sections.
func (e *Editor) sectionsAtEnd() Edit {
	lineEnd := e.source.LineEnd()
	added := strings.Join(e.inserter().linesAtEnd(e.newSections), lineEnd)
	if e.lacksFinalLineEnd() {
		return insertion(len(e.source.Text), lineEnd+added)
	}
	return insertion(len(e.source.Text), added+lineEnd)
}

// surplusLineEnd returns the line end that would become the last of a file that had none, once its last lines are gone.
func (e *Editor) surplusLineEnd() (lineEnd Span, found bool) {
	if len(e.removed) == 0 || !e.lacksFinalLineEnd() {
		return Span{}, false
	}
	last := len(e.parsed.Nodes) - 1
	lastKept := last
	for lastKept >= 0 && e.removed[lastKept] && e.added[lastKept] == nil {
		lastKept--
	}
	if lastKept < 0 || lastKept == last || e.added[lastKept] != nil {
		return Span{}, false
	}
	n := &e.parsed.Nodes[lastKept]
	return Span{n.Rest.End, n.Span.End}, true
}
