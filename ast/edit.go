package ast

import (
	"cmp"
	"slices"
	"strings"
)

// An Edit replaces a span with new text.
type Edit struct {
	Span
	Text string
}

// ApplyEdits returns text with the edits made. Of edits that overlap, it makes the first.
func ApplyEdits(text string, edits []Edit) string {
	edits = slices.Clone(edits)
	slices.SortStableFunc(edits, func(a, b Edit) int { return cmp.Compare(a.Start, b.Start) })
	var out strings.Builder
	done := 0
	for _, edit := range slices.Compact(edits) {
		if edit.Start >= done {
			out.WriteString(text[done:edit.Start])
			out.WriteString(edit.Text)
			done = edit.End
		}
	}
	return out.String() + text[done:]
}

func insertion(offset int, text string) Edit { return Edit{Span{offset, offset}, text} }
