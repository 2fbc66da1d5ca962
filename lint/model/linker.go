package model

import (
	"strings"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/lint/model/script"
	"github.com/cfgtool/cfgtool/lint/schema"
)

// A linker turns texts into links. It is the one place that decides what a text names.
type linker struct {
	commands *script.Commands
	// emit gets each link, which lasts until it returns. onCall, which may be nil, gets each call before its links.
	emit   func(*Link)
	onCall func(*script.Call)

	// holder is what all links of the present text share.
	holder holder
	link   Link
	// guessing means that the present text only looks like a command line.
	guessing bool
}

// A holder is the entry that a text is in, and the command if it is a part of one. Its fields are those of a [Link].
type holder struct {
	Section, Key string
	Type         *schema.KeyType
	Call         *script.Call
}

// setEntry says which entry the next texts are in.
func (l *linker) setEntry(section, key string) { l.holder = holder{Section: section, Key: key} }

// start returns a certain link, for the caller to finish and send.
func (l *linker) start(text script.Text, role Role, category Category) *Link {
	link := &l.link
	*link = Link{}
	link.Place = text.Place
	link.Section = l.holder.Section
	link.Key = l.holder.Key
	link.Role = role
	link.Target = Target{Category: category, Name: text.Value}
	link.Effect = Names
	link.Certain = !l.guessing
	link.Implied = !text.Exact()
	link.Type = l.holder.Type
	link.Call = l.holder.Call
	return link
}

func (l *linker) send(link *Link) {
	if link.Target.Name == "" {
		return
	}
	if link.Call != nil && link.Call.Context == script.InOwnKey {
		link.Required = false
	}
	l.emit(link)
}

// header links each name of [Heir@Parent].
func (l *linker) header(text script.Text) {
	role := AsHeader
	for name, linked := range ast.HeaderNames(text.Value, ast.Span{End: len(text.Value)}) {
		link := l.start(text.Slice(name), role, SectionCategory)
		link.Required = role == AsParent
		if role == AsHeader || linked == ast.LinksNext || linked == ast.LinksNobody {
			link.Effect = Declares
		}
		l.send(link)
		l.holder.Section = name.Of(text.Value)
		role = AsParent
	}
}

// reference links the section and the key of a value that starts with @.
func (l *linker) reference(text script.Text) {
	if text.Value == "@" {
		return
	}
	section, key, hasKey := text.From(1).Cut('.')
	l.section(section, AsReference, Names, nil)
	if !hasKey {
		key = script.Text{Value: l.holder.Key, Place: text.Place}
	}
	link := l.start(key, AsReference, KeyCategory)
	link.Effect = schema.Reads
	link.Target.Section, _, _ = strings.Cut(section.Value, "@")
	if section.Value == "" {
		link.Target.Section = l.holder.Section
		link.ThroughHeirs = true
	}
	l.send(link)
}

// section links the name of a section. Given Heir@Parent, the engine makes the heir.
// as is the alternative that the name is read as, or nil.
func (l *linker) section(text script.Text, role Role, effect schema.Effect, as *schema.Alternative) {
	for name, linked := range ast.HeaderNames(text.Value, ast.Span{End: len(text.Value)}) {
		link := l.start(text.Slice(name), role, SectionCategory)
		link.Effect = effect
		if linked == ast.LinksNext {
			link.Effect = schema.Makes
			effect = Names
		}
		if as != nil {
			link.Kinds = as.Kinds
			link.Required = as.Form != schema.Name && linked != ast.LinksNext
		}
		l.send(link)
	}
}

// keyParts links what the name of a key has in place of its family's *.
func (l *linker) keyParts(key script.Text, t *schema.KeyType) {
	if t.Key == nil || len(t.Key.Parts) == 0 {
		return
	}
	l.holder.Type = t
	for span, part := range t.Key.PartsOf(key.Value) {
		if part.Links() {
			text := key.Slice(span).TrimLeft(t.Key.Marks)
			l.typed(text, InKey, part)
		}
	}
}

// item links one item of a value whose key has a type.
func (l *linker) item(text script.Text, t *schema.KeyType) {
	l.holder.Type = t
	if ast.IsCommand(text.Value) {
		return // the links of a % value are the same whatever reads it, so they go with its entry
	}
	if t.Key.Marks != "" && !t.Has(schema.Line, schema.Event) {
		text = text.TrimLeft(t.Key.Marks + " \t")
	}
	l.typed(text, InValue, &t.Type)
}

func (l *linker) typed(text script.Text, role Role, t *schema.Type) {
	a, _ := classify(text.Value, true, t)
	if a == nil {
		return
	}
	switch a.Form {
	case schema.Section, schema.Name:
		l.section(text, role, Names, a)
	case schema.Parent:
		l.section(text, AsParent, Names, a)
	case schema.KeyName:
		l.keyName(text, role)
	case schema.Asset:
		link := l.start(text, role, FileCategory)
		link.Group = a.Words[0]
		link.Required = true
		l.send(link)
	case schema.Locale:
		link := l.start(text.From(1), role, Category(a.Namespace.Name))
		link.Required = true
		l.send(link)
	case schema.Declares, schema.Uses:
		l.declared(text, role, a)
	case schema.Line:
		l.calls(l.commands.Parse(text, script.InKey))
	case schema.Event:
		l.calls(l.commands.Parse(text, script.InEvent))
	case schema.Text:
		l.untyped(text, role)
	case schema.Color:
		l.possibleName(text, role)
	case schema.Prefix: // noise:Clouds
		_, name, _ := text.Cut(':')
		l.possibleName(name, role)
	}
}

// keyName links Key, of the section that is being read, or Section.Key.
func (l *linker) keyName(text script.Text, role Role) {
	section, key, dotted := text.Cut('.')
	if dotted {
		l.section(section, role, Names, nil)
	} else {
		key = text
	}
	link := l.start(key, role, KeyCategory)
	link.Effect = schema.Reads
	link.Target.Section = section.Value
	if !dotted || section.Value == "" {
		link.Target.Section = l.holder.Section
		link.ThroughHeirs = true
	}
	l.send(link)
}

func (l *linker) declared(text script.Text, role Role, a *schema.Alternative) {
	name := text
	if end := strings.IndexAny(text.Value, a.Namespace.Ends); end >= 0 {
		name = text.Until(end)
	}
	link := l.start(name, role, Category(a.Namespace.Name))
	if a.Form == schema.Declares {
		link.Effect = Declares
	}
	l.send(link)
	l.words(text.From(len(name.Value)), role)
}
