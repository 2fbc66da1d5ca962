package ast

import (
	"slices"
	"strings"
)

// A byteClass is a set of the roles that a byte has in the syntax.
type byteClass uint8

const (
	breaksLine byteClass = 1 << iota
	endsItem
	endsKey
	closesHeader
	makesRange
	endsText
)

var byteClasses = [256]byteClass{
	'\r': breaksLine, '\n': breaksLine, 0: breaksLine | endsText,
	';': endsItem, '#': endsItem, '=': endsKey, ']': closesHeader, '~': makesRange,
}

// classesOf returns the roles of all the bytes of text. One pass over short text is quicker than a search for each.
func classesOf(text string) (all byteClass) {
	for i := range len(text) {
		all |= byteClasses[text[i]]
	}
	return all
}

func hasOuterBlank(text string) bool {
	return text != "" && (isBlank(text[0]) || isBlank(text[len(text)-1]))
}

func hasRange(item string) bool { return strings.IndexByte(item, '~') >= 0 }

func needsQuotes(item string) bool {
	return classesOf(item)&(breaksLine|endsItem) != 0 || hasOuterBlank(item)
}

// isWritableHeader reports whether the inside of a header reads back as the names that it was made of.
func isWritableHeader(inside, name string, link Link, parent string) bool {
	if classesOf(inside)&(breaksLine|closesHeader) != 0 || len(inside)+len("[]") >= MaxEntry {
		return false
	}
	want := []string{name, parent}
	if link != LinksNext {
		want = want[:1]
	}
	for span := range HeaderNames(inside, Span{0, len(inside)}) {
		if len(want) == 0 || span.Of(inside) != want[0] {
			return false
		}
		want = want[1:]
	}
	return len(want) == 0
}

func isWritableKey(key string) bool {
	if key == "" || hasOuterBlank(key) || classesOf(key)&(breaksLine|endsKey) != 0 {
		return false
	}
	switch key[0] {
	case '[', '@', '%', ';': // each starts another kind of line
		return false
	case '!':
		return !strings.HasPrefix(strings.TrimLeft(key[1:], blanks), "[")
	}
	return true
}

// isWritableUnquoted reports whether the items of one entry load as themselves outside quotes.
func (v *Literal) isWritableUnquoted(items []string, isFirst bool) bool {
	if strings.HasPrefix(items[0], `""`) || isFirst && IsReference(items[0]) != v.Reference {
		return false
	}
	if v.Reference { // its # signs are part of it
		for part := range strings.SplitSeq(items[0], "#") {
			if needsQuotes(part) {
				return false
			}
		}
		return items[0] != "" && !strings.HasSuffix(items[0], "#")
	}
	// orx would miss a range that does not fit in the first entry.
	isSplit := isFirst && len(items) < len(v.Items)
	if isSplit && !v.NoRanges && !slices.ContainsFunc(items, hasRange) && slices.ContainsFunc(v.Items, hasRange) {
		return false
	}
	return !slices.ContainsFunc(items, needsQuotes)
}

// isBlock reports whether the value needs quotes, and means the same in them.
func (v *Literal) isBlock() bool {
	if len(v.Items) != 1 || v.Reference {
		return false
	}
	item := v.Items[0]
	classes := classesOf(item)
	hasTilde := classes&makesRange != 0
	if item == "" || classes&endsText != 0 || hasTilde && !v.NoRanges {
		return false
	}
	return v.Quoted || hasTilde || item[0] == '"' || IsReference(item) || needsQuotes(item)
}
