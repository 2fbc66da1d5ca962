package model

import (
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/cfgtool/cfgtool/internal/suggest"
	"github.com/cfgtool/cfgtool/internal/typo"
)

// A NameList is a set of names, which can tell the one that a misspelt name was meant to be.
type NameList struct {
	set    map[string]bool
	sorted func() []string
	index  func() *suggest.Index
	cases  func() map[string]int // how many names have each spelling in lower case
}

// A Match is a name, and the number of edits that lead to it. Letter case and blanks at the ends count for none.
type Match = suggest.Match

// NewNameList returns a list of names. Of two that are equally near a misspelt one, the earlier wins.
func NewNameList(names []string) *NameList {
	set := make(map[string]bool, len(names))
	for _, name := range names {
		set[name] = true
	}
	list := newNameList(set)
	list.index = sync.OnceValue(func() *suggest.Index { return suggest.Of(names) })
	return list
}

func newNameList(set map[string]bool) *NameList {
	list := &NameList{set: set}
	list.sorted = sync.OnceValue(func() []string { return slices.Sorted(maps.Keys(set)) })
	list.index = sync.OnceValue(func() *suggest.Index { return suggest.Of(list.sorted()) })
	list.cases = sync.OnceValue(func() map[string]int {
		counts := make(map[string]int, len(set))
		for name := range set {
			counts[strings.ToLower(name)]++
		}
		return counts
	})
	return list
}

// Len counts the names.
func (l *NameList) Len() int { return len(l.set) }

// Has reports whether the list has a name.
func (l *NameList) Has(name string) bool { return l.set[name] }

// Sorted returns the names. The caller must not change them.
func (l *NameList) Sorted() []string { return l.sorted() }

// Nearest returns the name closest to wrong, other than except, or a Match with no name.
func (l *NameList) Nearest(wrong, except string) Match {
	if len(l.set) == 0 {
		return Match{}
	}
	return l.index().NearestBut(wrong, except)
}

// Containing returns the shortest name other than except that starts or ends with wrong,
// as when a prefix was forgotten.
func (l *NameList) Containing(wrong, except string) Match { return l.index().Containing(wrong, except) }

// IsAmbiguous reports whether a match by letter case alone has another spelling in the list too.
func (l *NameList) IsAmbiguous(m Match) bool {
	return m.Name != "" && m.Edits == 0 && l.cases()[strings.ToLower(m.Name)] > 1
}

// Distance counts the edits from one name to another. Two neighbours swapped are one edit.
func Distance(a, b string) int { return suggest.Distance(a, b) }

// IsTypo reports whether a name is near enough to another to be a typo with no other evidence.
// Short names are near by chance, and Hero2 or PosY is one of a series.
func IsTypo(wrong string, nearest Match) bool {
	const shortName, longName, samePrefix = 4, 10, 3
	switch {
	case nearest.Name == "":
		return false
	case nearest.Edits == 0:
		return true
	case len(nearest.Name) < shortName || seriesOf(wrong) == seriesOf(nearest.Name):
		return false
	case nearest.Edits == 2 && len(nearest.Name) >= longName:
		return strings.EqualFold(wrong[:samePrefix], nearest.Name[:samePrefix])
	}
	return nearest.Edits == 1
}

// seriesOf returns a name without the number or the single capital at its end.
func seriesOf(name string) string {
	isCapital := func(c byte) bool { return 'A' <= c && c <= 'Z' }
	if last := len(name) - 1; last > 0 && isCapital(name[last]) && !isCapital(name[last-1]) {
		return name[:last]
	}
	return strings.TrimRight(name, digits)
}

const digits = "0123456789"

// DescribeLookalike names the first character of a text that only looks like an ASCII sign or digit, or returns "".
func DescribeLookalike(text string) string { return typo.Describe(text) }
