package ast

import (
	"fmt"
	"slices"
	"strings"
)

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
	n := &e.parsed.Nodes[index]
	text := e.source.Text
	key := n.Name.Of(text)
	if n.Is(Block) && !slices.ContainsFunc(value.Items, hasRange) {
		value.Quoted = true
	}
	parts, err := valueTexts(key, value)
	if err != nil {
		return err
	}
	equals := indexOr(text, '=', n.Name.End, len(text))
	if n.Is(Appends) && !keepOperator {
		e.removePlus(n, equals)
	}
	edit := e.valueEdit(n, equals, parts[0])
	if !value.isBlock() && !value.Reference && len(value.Items) > 1 {
		edit.Text = e.listText(n, edit.Text)
	}
	e.keepComments(n, edit.Text)
	e.Replace(edit)
	if len(parts) > 1 { // the list is too long for one entry
		indent := text[n.Span.Start:n.Name.Start]
		prefix := e.source.LineEnd() + indent + key + " += "
		e.insert(n.Rest.End, prefix+strings.Join(parts[1:], prefix))
	}
	return nil
}

// removePlus turns a += into a =. If blanks follow the key, one more takes the place of the +, so the = stays put.
func (e *Editor) removePlus(n *Node, equals int) {
	plus := equals - 1
	firstBlank := e.source.Text[n.Name.End:min(n.Name.End+1, plus)]
	e.Replace(Edit{Span{plus, equals}, firstBlank})
}

// valueEdit returns the edit that puts new text after the = of an entry. An empty value has no blank before it.
func (e *Editor) valueEdit(n *Node, equals int, value string) Edit {
	text := e.source.Text
	old := Span{skipBlanks(text, equals+1), n.Code(text).End}
	if old.Start >= old.End {
		old = Span{equals + 1, equals + 1}
		value = strings.TrimRight(e.inserter().afterEquals+value, blanks)
	}
	if value == "" {
		old.Start = equals + 1
	}
	return Edit{old, value}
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
	text := string(entry[len(key+" ="):])
	text = strings.TrimPrefix(text, " ")
	text = strings.TrimSuffix(text, "\n")
	if value.isBlock() {
		return []string{text}, nil
	}
	return strings.Split(text, "\n"+key+" += "), nil
}

// listText joins the items of a new list with the separators of the entry that it replaces.
// A separator is all the text between two items, with any line ends and comments.
func (e *Editor) listText(n *Node, list string) string {
	items := strings.Split(list, " # ")
	if slices.Contains(items, "") || strings.HasSuffix(list, "#") {
		return list
	}
	oldItems, separators := splitList(n, e.source.Text)
	if len(separators) == 0 || slices.Contains(oldItems, "") {
		return strings.Join(items, e.inserter().separator)
	}
	// The unchanged items at the end keep the separators before them. The others take separators from the start.
	unchanged := countCommonSuffix(oldItems[1:], items[1:])
	firstUnchanged := len(items) - unchanged
	shift := len(oldItems) - len(items) // from the index of an unchanged item to its old one
	var out strings.Builder
	for i, item := range items[:len(items)-1] {
		out.WriteString(item)
		next := i + 1
		switch {
		case next > firstUnchanged, next == firstUnchanged && shift < 0 && i+shift >= 0:
			out.WriteString(separators[i+shift])
		case i < len(separators)-unchanged, shift >= 0:
			out.WriteString(separators[i])
		default: // the list has grown, so a separator is used twice
			out.WriteString(withoutComments(separators[min(i, len(separators)-1)]))
		}
	}
	return out.String() + items[len(items)-1]
}

// splitList returns the items of an entry, and the text between each two.
func splitList(n *Node, text string) (items, separators []string) {
	previousEnd := 0
	for item := range n.Items(text) {
		if len(items) > 0 {
			separators = append(separators, text[previousEnd:item.Start])
		}
		items = append(items, item.Of(text))
		previousEnd = item.End
	}
	return items, separators
}

func countCommonSuffix(a, b []string) int {
	count := 0
	for count < min(len(a), len(b)) && a[len(a)-1-count] == b[len(b)-1-count] {
		count++
	}
	return count
}

// withoutComments returns a separator of items without its comments and blank lines.
func withoutComments(separator string) string {
	lastBreak := strings.LastIndexAny(separator, "\r\n")
	if lastBreak < 0 {
		return separator
	}
	throughHash := separator[:strings.IndexByte(separator, '#')+1]
	firstBreak := lineEnd(separator, 0)
	lineBreak := separator[firstBreak:afterLineEnd(separator, firstBreak)]
	indent := separator[lastBreak+1:]
	return throughHash + lineBreak + indent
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
		e.insert(n.Span.Start, moved.String())
	}
}
