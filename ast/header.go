package ast

import (
	"iter"
)

// Link says what a header does to the parent of one of its names.
type Link uint8

// The links.
const (
	Unlinked    Link = iota // [A] leaves the parent alone
	EmptyLink               // [A@] does too
	LinksNext               // [A@B] makes the next name the parent
	LinksNobody             // [A@@] removes the parent and the default parent
)

// HeaderNames yields each name inside a header's brackets, the section first, and its link.
func HeaderNames(text string, inside Span) iter.Seq2[Span, Link] {
	return func(yield func(Span, Link) bool) {
		for start, link := inside.Start, LinksNext; link == LinksNext; {
			mark := indexOr(text, '@', start, inside.End)
			name := Span{start, mark}
			next := mark + 1
			// Only spaces next to an @ are dropped, and a name keeps its first byte.
			for mark < inside.End && name.Len() > 1 && text[name.End-1] == ' ' {
				name.End--
			}
			for next < inside.End && text[next] == ' ' {
				next++
			}
			switch {
			case mark == inside.End:
				link = Unlinked
			case next == inside.End:
				link = EmptyLink
			case text[mark+1] == '@':
				link = LinksNobody
			}
			if !yield(name, link) {
				return
			}
			start = next
		}
	}
}

// SectionName returns the name of the section that a header opens.
func (n *Node) SectionName(text string) Span {
	for name := range HeaderNames(text, n.Name) {
		return name
	}
	return n.Name
}
