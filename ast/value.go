package ast

import (
	"iter"
	"strings"
)

// Items yields the span of each item of an entry's value. A value that is no list is one item.
func (n *Node) Items(text string) iter.Seq[Span] {
	return func(yield func(Span) bool) {
		if !n.Is(List) {
			yield(n.Value)
			return
		}
		value := text[:n.Value.End]
		for start := n.Value.Start; ; {
			hash := indexOr(value, '#', start, len(value))
			item := Span{start, trimEnd(value, start, hash)}
			if !yield(item) || hash == len(value) {
				return
			}
			start = skipBlanks(value, hash+1)
			if n.Is(Continued) {
				start = skipGap(value, start)
			}
		}
	}
}

// ItemTexts returns the items of an entry's value as orx stores them.
func (n *Node) ItemTexts(text string) []string {
	if n.Is(Block) {
		return []string{strings.ReplaceAll(n.Value.Of(text), `""`, `"`)}
	}
	items := make([]string, 0, 1+strings.Count(n.Value.Of(text), "#"))
	for item := range n.Items(text) {
		items = append(items, item.Of(text))
	}
	return items
}

// ValueNode returns an entry whose value is all of text, as when a program or a
// command sets one. Only # has a meaning in it: a ; or a quote is plain text.
func ValueNode(text string) Node {
	n := Node{Kind: Entry, Value: Span{0, trimEnd(text, 0, len(text))}}
	if strings.IndexByte(text, '#') >= 0 {
		n.Flags = List
	}
	return n
}

// BlockNode returns the entry whose value is text, if all of text is one quoted block.
func BlockNode(text string) (n Node, isBlock bool) {
	if len(text) < 3 || text[0] != '"' || blockEnd(text, 1) != len(text)-1 {
		return Node{}, false
	}
	return Node{Kind: Entry, Flags: Block, Value: Span{1, len(text) - 1}}, true
}

// IsReference reports whether a value outside quotes is @, @Section, @Section.Key or @.Key.
func IsReference(value string) bool {
	return len(value) > 0 && value[0] == '@' && (len(value) == 1 || value[1] != '@')
}

// IsCommand reports whether orx runs an item as a command when it reads it.
func IsCommand(item string) bool {
	return len(item) > 0 && item[0] == '%' && (len(item) == 1 || item[1] != '%')
}

// A Reference is the parts of a value that starts with @.
type Reference struct {
	Section Span // empty in @ and @.Key
	Key     Span // empty unless HasKey
	HasKey  bool
}

// SplitReference takes apart the reference at value. It is split at its first dot.
func SplitReference(text string, value Span) Reference {
	dot := indexOr(text, '.', value.Start, value.End)
	return Reference{
		Section: Span{value.Start + 1, dot},
		Key:     Span{min(dot+1, value.End), value.End},
		HasKey:  dot < value.End,
	}
}

// Reference returns the parts of an entry's value, if it is a reference.
func (n *Node) Reference(text string) (ref Reference, isReference bool) {
	if n.Kind != Entry || n.Is(Block) || !IsReference(n.Value.Of(text)) {
		return Reference{}, false
	}
	return SplitReference(text, n.Value), true
}
