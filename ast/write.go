package ast

import (
	"errors"
	"fmt"
	"slices"
	"strings"
)

// ErrUnwritable means that orx syntax cannot hold a name or a value.
var ErrUnwritable = errors.New("orx syntax cannot hold it")

// ErrTooLong means that orx would stop loading at an entry, although cfgtool reads it.
var ErrTooLong = fmt.Errorf("orx reads no entry of %d bytes or more", MaxEntry)

// maxAppended is the most items that orx takes from one +=.
const maxAppended = 4095

// A Literal is a value to be written as an entry.
type Literal struct {
	Items []string
	// Reference makes the one item a reference. Otherwise a leading @ is written so that it stays text.
	Reference bool
	// Quoted writes the one item as a block, even if it needs none.
	Quoted bool
	// NoRanges keeps each ~ from making a range.
	NoRanges bool
}

// ParseLiteral reads a value in orx syntax that stands alone, as on a command line: a quoted block,
// a reference, or items between # signs. A ; is plain text in it.
func ParseLiteral(text string) Literal {
	text = strings.Trim(text, blanks)
	if block, isBlock := BlockNode(text); isBlock {
		return Literal{Items: block.ItemTexts(text), Quoted: true, NoRanges: true}
	}
	if IsReference(text) {
		return Literal{Items: []string{text}, Reference: true}
	}
	value := ValueNode(text)
	return Literal{Items: value.ItemTexts(text)}
}

// AppendHeader appends the line "[name@parent]", "[name@@]" or "[name]", by link.
func AppendHeader(out []byte, name string, link Link, parent string) ([]byte, error) {
	inside := name
	switch {
	case link == LinksNext && parent == "":
		inside += "@ @"
	case link == LinksNext:
		inside += "@" + parent
	case link == LinksNobody:
		inside += "@@"
	case name == "":
		inside = "@"
	}
	var names []string
	for span := range HeaderNames(inside, Span{0, len(inside)}) {
		names = append(names, span.Of(inside))
	}
	want := []string{name}
	if link == LinksNext {
		want = append(want, parent)
	}
	if strings.ContainsAny(inside, "]\r\n\x00") || len(inside)+2 >= MaxEntry || !slices.Equal(names, want) {
		return out, fmt.Errorf("the header %s: %w", Quote(inside), ErrUnwritable)
	}
	return append(append(append(out, '['), inside...), "]\n"...), nil
}

// AppendEntry appends "key = value", with the key padded to width, so that it loads to the same items.
// A list too long for one entry goes on with +=. With [ErrTooLong], the entry is appended all the same.
func AppendEntry(out []byte, key string, width int, value Literal) ([]byte, error) {
	start, items := len(out), value.Items
	if !writableKey(key) {
		return out, fmt.Errorf("the key %s: %w", Quote(key), ErrUnwritable)
	}
	var err error
	for operator := " = "; len(items) > 0; operator = " += " {
		line := len(out)
		out = append(out, key...)
		for range width - len([]rune(key)) {
			out = append(out, ' ')
		}
		out = append(out, operator...)
		count := value.itemsOnLine(items, MaxEntry-(len(out)-line))
		if value.isBlock() {
			out = append(append(append(out, '"'), strings.ReplaceAll(items[0], `"`, `""`)...), '"')
		} else if value.writable(items[:count], len(items) == len(value.Items)) {
			out = appendItems(out, items[:count])
		} else {
			return out[:start], fmt.Errorf("the value of %s: %w", Quote(key), ErrUnwritable)
		}
		if len(out)-line >= MaxEntry {
			err = fmt.Errorf("the value of %s: %w", Quote(key), ErrTooLong)
		}
		if out[len(out)-1] == ' ' {
			out = out[:len(out)-1]
		}
		out, items = append(out, '\n'), items[count:]
	}
	return out, err
}

// itemsOnLine returns how many of the items that are left go into the next entry.
func (v Literal) itemsOnLine(left []string, room int) int {
	first := len(left) == len(v.Items)
	for i, item := range left {
		// orx looks for ranges in the first entry of a list only.
		if room -= len(item) + len(" # "); i > 0 && (room <= 0 || i == maxAppended || first && v.NoRanges && hasRange(item)) {
			return i
		}
	}
	return len(left)
}

func hasRange(item string) bool { return strings.IndexByte(item, '~') >= 0 }

func appendItems(out []byte, items []string) []byte {
	for i, item := range items {
		switch {
		case i == 0 && strings.HasPrefix(item, `"`):
			out = append(out, '"')
		case i > 0 && i == len(items)-1 && item == "":
			out = append(out, " ##"...)
		case i > 0:
			out = append(out, " # "...)
		}
		out = append(out, item...)
	}
	return out
}

// writable reports whether items load as themselves outside quotes.
func (v Literal) writable(items []string, first bool) bool {
	if strings.HasPrefix(items[0], `""`) || first && IsReference(items[0]) != v.Reference {
		return false
	}
	if v.Reference { // its # signs are part of it
		items = strings.Split(items[0], "#")
		return items[len(items)-1] != "" && !slices.ContainsFunc(items, unsafeItem)
	}
	if first && len(items) < len(v.Items) && !v.NoRanges &&
		!slices.ContainsFunc(items, hasRange) && slices.ContainsFunc(v.Items, hasRange) {
		return false
	}
	return !slices.ContainsFunc(items, unsafeItem)
}

func unsafeItem(item string) bool {
	for i := range len(item) {
		if c := item[i]; c == ';' || c == '#' || c == '\r' || c == '\n' || c == 0 {
			return true
		}
	}
	return item != "" && (isBlank(item[0]) || isBlank(item[len(item)-1]))
}

// isBlock reports whether the value needs quotes, and means the same in them.
func (v Literal) isBlock() bool {
	if len(v.Items) != 1 || v.Reference {
		return false
	}
	item := v.Items[0]
	if item == "" || strings.Contains(item, "\x00") || hasRange(item) && !v.NoRanges {
		return false
	}
	return v.Quoted || unsafeItem(item) || IsReference(item) || item[0] == '"' || hasRange(item)
}

func writableKey(key string) bool {
	if key == "" || isBlank(key[0]) || isBlank(key[len(key)-1]) || strings.ContainsAny(key, "=\r\n\x00") {
		return false
	}
	clears := key[0] == '!' && strings.HasPrefix(strings.TrimLeft(key[1:], " \t"), "[")
	return !clears && !strings.ContainsAny(key[:1], "[@%;")
}
