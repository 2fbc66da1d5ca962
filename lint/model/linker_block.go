package model

import (
	"sort"
	"strings"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/lint/model/script"
	"github.com/cfgtool/cfgtool/lint/schema"
)

// syntax links what the syntax of a block names, whatever its section is for:
// the header, includes, references and % commands.
func (l *linker) syntax(b *Block) {
	for i := range b.Nodes {
		l.nodeSyntax(b, &b.Nodes[i])
	}
}

func (l *linker) nodeSyntax(b *Block, n *ast.Node) {
	f := b.File
	switch n.Kind {
	case ast.Header:
		l.setEntry(b.Section, "")
		l.header(script.TextAt(f.At(n.Name)))
	case ast.Command:
		l.setEntry(b.Section, "")
		l.calls(l.commands.Parse(script.TextAt(f.At(n.Name)), script.OnOwnLine))
	case ast.Include:
		l.setEntry(b.Section, "")
		l.condition(script.TextAt(f.At(n.Value)))
		l.send(l.start(script.TextAt(f.At(n.Name)), AsInclude, FileCategory))
	case ast.Entry:
		l.entrySyntax(b, n)
	}
}

// condition links the condition of an include, if it is a command and not the name of a platform or the like.
func (l *linker) condition(text script.Text) {
	if calls := l.commands.Parse(text, script.OnOwnLine); len(calls) > 0 && calls[0].Command != nil {
		l.calls(calls)
	}
}

func (l *linker) entrySyntax(b *Block, n *ast.Node) {
	f := b.File
	value := n.Value.Of(f.Text)
	if _, isReference := n.Reference(f.Text); isReference {
		l.setEntry(b.Section, n.Name.Of(f.Text))
		l.reference(script.TextAt(f.At(n.Value)))
		return
	}
	if !ast.IsCommand(value) && !n.Is(ast.List) {
		return
	}
	l.setEntry(b.Section, n.Name.Of(f.Text))
	for item := range n.Items(f.Text) {
		if ast.IsCommand(item.Of(f.Text)) {
			l.calls(l.commands.Parse(f.ItemText(n, item).From(1), script.InValue))
		}
	}
}

// ItemText returns an item of an entry as the engine stores it, which for a block is with one of each two quotes.
func (f *File) ItemText(n *ast.Node, item ast.Span) script.Text {
	if n.Is(ast.Block) {
		return script.NewText(n.ItemTexts(f.Text)[0], f.At(item))
	}
	return script.TextAt(f.At(item))
}

// A blockType is how the entries of one block are read.
type blockType struct {
	kinds        schema.Kinds
	typedEntries []typedEntry // sorted by key
}

// entriesOf returns the typed entries of one key.
func (t blockType) entriesOf(key string) []typedEntry {
	entries := t.typedEntries
	start := sort.Search(len(entries), func(i int) bool { return entries[i].key >= key })
	end := start
	for end < len(entries) && entries[end].key == key {
		end++
	}
	return entries[start:end]
}

// block links all the texts of a block.
func (l *linker) block(b *Block, as blockType, cache *sharedCache) {
	for i := range b.Nodes {
		n := &b.Nodes[i]
		l.nodeSyntax(b, n)
		if n.Kind == ast.Entry {
			l.entry(b, n, as, cache)
		}
	}
}

func (l *linker) entry(b *Block, n *ast.Node, as blockType, cache *sharedCache) {
	key := script.TextAt(b.File.At(n.Name))
	l.setEntry(b.Section, key.Value)
	link := l.start(key, AsKey, KeyCategory)
	link.Effect = Declares
	link.Target.Section = b.Section
	l.send(link)

	own := cache.typeOf(key.Value, as.kinds)
	isTyped := false
	for _, entry := range as.entriesOf(key.Value) {
		t := cache.typeOfEntry(entry)
		if entry.namedKeyOf != nil && entry.readAs.Key == key.Value {
			l.keyParts(key, t)
		}
		l.value(b.File, n, t)
		isTyped = true
	}
	switch {
	case own.Key != nil:
		l.keyParts(key, own)
		l.value(b.File, n, own)
	case !isTyped:
		l.value(b.File, n, nil)
		if _, refinements, found := key.Cut(':'); found {
			l.words(refinements, InKey)
		}
	}
}

// value links the items of an entry. t is nil if nothing is known of its key.
func (l *linker) value(f *File, n *ast.Node, t *schema.KeyType) {
	l.holder.Type = nil
	value := n.Value.Of(f.Text)
	isReference := !n.Is(ast.Block) && ast.IsReference(value)
	isPlainNumber := isNumeric(value) && !n.Is(ast.List) && (t == nil || !t.Links())
	if isReference || isPlainNumber {
		return
	}
	for item := range n.Items(f.Text) {
		switch text := f.ItemText(n, item); {
		case t == nil:
			l.untyped(text, InValue)
		case ast.IsReference(text.Value) && !strings.Contains(text.Value, ","): // orx follows none in a list
			l.words(text, InValue)
		default:
			l.item(text, t)
		}
	}
}
