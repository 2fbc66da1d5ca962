package ast

import (
	"errors"
	"fmt"
	"strings"
	"unicode/utf8"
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
	inside := headerText(name, link, parent)
	if !isWritableHeader(inside, name, link, parent) {
		return out, fmt.Errorf("the header %s: %w", Quote(inside), ErrUnwritable)
	}
	out = append(out, '[')
	out = append(out, inside...)
	return append(out, "]\n"...), nil
}

// headerText returns what goes between the brackets of a header. A name that is empty needs a form of its own.
func headerText(name string, link Link, parent string) string {
	switch {
	case link == LinksNext && parent == "":
		return name + "@ @"
	case link == LinksNext:
		return name + "@" + parent
	case link == LinksNobody:
		return name + "@@"
	case name == "":
		return "@"
	}
	return name
}

// AppendEntry appends "key = value", with the key padded to width, so that it loads to the same items.
// A list too long for one entry goes on with +=. With [ErrTooLong], the entry is appended all the same.
func AppendEntry(out []byte, key string, width int, value Literal) ([]byte, error) {
	if !isWritableKey(key) {
		return out, fmt.Errorf("the key %s: %w", Quote(key), ErrUnwritable)
	}
	start := len(out)
	isBlock := value.isBlock()
	operator := " = "
	var err error
	for rest := value.Items; len(rest) > 0; {
		lineStart := len(out)
		out = appendPadded(out, key, width)
		out = append(out, operator...)
		items := rest[:value.itemsOnLine(rest, MaxEntry-(len(out)-lineStart))]
		isFirst := len(rest) == len(value.Items)
		switch {
		case isBlock:
			out = appendBlock(out, items[0])
		case value.isWritableUnquoted(items, isFirst):
			out = appendItems(out, items)
		default:
			return out[:start], fmt.Errorf("the value of %s: %w", Quote(key), ErrUnwritable)
		}
		if len(out)-lineStart >= MaxEntry {
			err = fmt.Errorf("the value of %s: %w", Quote(key), ErrTooLong)
		}
		if out[len(out)-1] == ' ' { // the value is empty
			out = out[:len(out)-1]
		}
		out = append(out, '\n')
		rest = rest[len(items):]
		operator = " += "
	}
	return out, err
}

func appendPadded(out []byte, key string, width int) []byte {
	out = append(out, key...)
	for range width - utf8.RuneCountInString(key) {
		out = append(out, ' ')
	}
	return out
}

func appendBlock(out []byte, text string) []byte {
	out = append(out, '"')
	out = append(out, strings.ReplaceAll(text, `"`, `""`)...)
	return append(out, '"')
}

// itemsOnLine returns how many of the remaining items go into the next entry, which has room for so many bytes.
func (v *Literal) itemsOnLine(rest []string, room int) int {
	// orx looks for ranges only in the first entry of a list, so a ~ that is plain text goes into a later one.
	defersTildes := v.NoRanges && len(rest) == len(v.Items)
	for i, item := range rest {
		room -= len(item) + len(" # ")
		if i > 0 && (room <= 0 || i == maxAppended || defersTildes && hasRange(item)) {
			return i
		}
	}
	return len(rest)
}

func appendItems(out []byte, items []string) []byte {
	for i, item := range items {
		switch {
		case i == 0 && strings.HasPrefix(item, `"`): // two quotes read as one, and open no block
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
