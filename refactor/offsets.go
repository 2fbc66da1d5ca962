package refactor

import (
	"sort"
	"strings"

	"github.com/cfgtool/cfgtool/ast"
)

// A position is an offset in a file. Unlike an [ast.Place], it is equal in two loads of the same text.
type position struct {
	file   string
	offset int
}

func positionOf(at ast.Place) position { return position{at.File(), at.Start} }

// A replacement is one edit, as the span that it has in one version of a file and the span in the other.
type replacement struct{ from, to ast.Span }

// An offsetMap leads from one version of the files to the other. It has each file's replacements, in order.
type offsetMap map[string][]replacement

// replacementsOf returns edits as seen from the old text, and as seen from the new text.
func replacementsOf(edits []ast.Edit) (forward, backward []replacement) {
	shift := 0
	for _, edit := range edits {
		start := edit.Start + shift
		newSpan := ast.Span{Start: start, End: start + len(edit.Text)}
		forward = append(forward, replacement{from: edit.Span, to: newSpan})
		backward = append(backward, replacement{from: newSpan, to: edit.Span})
		shift += newSpan.Len() - edit.Len()
	}
	return forward, backward
}

// translate returns where an offset is in the other version. An offset inside an edit goes to the edit's start.
func (m offsetMap) translate(file string, offset int) int {
	edits := m[file]
	next := sort.Search(len(edits), func(i int) bool { return edits[i].from.Start > offset })
	if next == 0 {
		return offset
	}
	previous := edits[next-1]
	if offset < previous.from.End {
		return previous.to.Start
	}
	return offset - previous.from.End + previous.to.End
}

// editAt returns the first edit that changes some of the text at a place.
func (m offsetMap) editAt(at ast.Place) (edit replacement, found bool) {
	edits := m[at.File()]
	i := sort.Search(len(edits), func(i int) bool { return edits[i].from.End > at.Start })
	if i == len(edits) {
		return replacement{}, false
	}
	edit = edits[i]
	// Text that is inserted at the end of the place extends it, so that counts as a change too.
	insertsAtEnd := edit.from.Len() == 0 && edit.from.Start == at.End
	return edit, edit.from.Start < at.End || insertsAtEnd
}

// isEdited reports whether an edit changes some of the text at a place.
func (m offsetMap) isEdited(at ast.Place) bool {
	_, found := m.editAt(at)
	return found
}

// wholeLines widens a place to the lines that it is on. It does not add their last line end.
func wholeLines(at ast.Place) ast.Place {
	if at.Source == nil {
		return at
	}
	text := at.Source.Text
	at.Start = strings.LastIndexAny(text[:at.Start], "\r\n") + 1
	hasLineEnd := at.End > at.Start && strings.ContainsAny(text[at.End-1:at.End], "\r\n")
	if hasLineEnd {
		return at
	}
	if rest := strings.IndexAny(text[at.End:], "\r\n"); rest >= 0 {
		at.End += rest
	} else {
		at.End = len(text)
	}
	return at
}
