package lsp

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"go.lsp.dev/protocol"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/internal/explain"
	"github.com/cfgtool/cfgtool/lint/schema"
	"github.com/cfgtool/cfgtool/resolver/command"
	"github.com/cfgtool/cfgtool/resolver/value"
)

const (
	// Completion comes with a keystroke, so in a large project it goes by the check before that.
	completionPatience = 3 * time.Millisecond
	// mostCompletions is enough to choose from. The editor asks again as more is typed.
	mostCompletions = 300
)

// A completion collects what could stand at the cursor, in place of what is typed before it.
type completion struct {
	*view
	section string
	typed   ast.Span
	at      protocol.Range
	list    protocol.CompletionList
	offered map[string]bool
	// holdsBack means that there is more to offer once something is typed.
	holdsBack bool
}

func (s *server) Completion(_ context.Context, params *protocol.CompletionParams) (protocol.CompletionResult, error) {
	v := s.viewOf(params.TextDocument.URI, completionPatience)
	if v == nil {
		return protocol.CompletionItemSlice{}, nil
	}
	offset, n, section := v.at(params.Position)
	c := &completion{view: v, section: section, typed: ast.Span{End: offset}, offered: map[string]bool{}}
	c.list.Items = []protocol.CompletionItem{}
	// The line is half typed, so this goes by its text and not by its node.
	c.start(v.source.Line(v.source.LineOf(offset)).Start)
	switch line := c.typed.Of(v.text); {
	case strings.Contains(line, ";") && (n == nil || !n.Is(ast.Block)):
	case n != nil && n.Kind == ast.Entry && offset > n.Name.End && strings.Contains(v.text[n.Name.End:offset], "="):
		c.start(max(c.typed.Start, n.Name.End+strings.IndexByte(v.text[n.Name.End:], '=')+1))
		c.item(n.Name.Of(v.text))
	case strings.HasPrefix(strings.TrimLeft(line, "! "), "["):
		c.after("[@")
		c.sections(schema.Kinds{})
	case strings.HasPrefix(line, "%"):
		c.start(c.typed.Start + 1)
		c.commandLine()
	case !strings.HasPrefix(line, "@"):
		c.keys()
	}
	c.list.IsIncomplete = c.list.IsIncomplete || c.holdsBack
	for i, item := range c.list.Items {
		if item.Kind > protocol.CompletionItemKindReference && !s.can.takesAnyItemKind {
			c.list.Items[i].Kind = protocol.CompletionItemKindValue
		}
	}
	return &c.list, nil
}

func (c *completion) start(offset int) {
	c.typed.Start = c.typed.End - len(strings.TrimLeft(c.text[min(offset, c.typed.End):c.typed.End], " \t"))
	c.at = rangeOf(c.source, c.typed)
}

// after starts what is typed after the last of some characters.
func (c *completion) after(chars string) {
	c.start(c.typed.Start + strings.LastIndexAny(c.typed.Of(c.text), chars) + 1)
}

func (c *completion) wants(label string) bool {
	if !hasInOrder(label, c.typed.Of(c.text)) || c.offered[label] {
		return false
	}
	c.list.IsIncomplete = len(c.list.Items) == mostCompletions
	return !c.list.IsIncomplete && label != "" && ast.Printable(label) == label
}

func (c *completion) offer(label string, kind protocol.CompletionItemKind, detail, about string) {
	if !c.wants(label) {
		return
	}
	item := protocol.CompletionItem{Label: label, Kind: kind, TextEdit: &protocol.TextEdit{Range: c.at, NewText: label}}
	if c.offered[label] = true; detail != "" {
		item.Detail = protocol.NewOptional(ast.Printable(detail))
	}
	if kind == protocol.CompletionItemKindClass { // an editor would sort sections by name; ~ keeps them after any words
		item.SortText = protocol.NewOptional(fmt.Sprintf("~%03d", len(c.list.Items)))
	}
	if about != "" {
		item.Documentation = protocol.String(ast.Printable(about))
	}
	c.list.Items = append(c.list.Items, item)
}

// sections offers those that are used as kinds first, and leaves out those that are only used as something else.
func (c *completion) sections(kinds schema.Kinds) {
	for _, suits := range [...]bool{true, false} {
		for s := range c.program.Sections() {
			if c.list.IsIncomplete {
				return
			}
			switch {
			case suits != s.Reach.Meets(kinds) || s.Name == c.typed.Of(c.text):
			case suits || kinds.Empty() || s.Reach.Empty() || c.typed.Len() > 0:
				c.offer(s.Name, protocol.CompletionItemKindClass, "", "")
			default:
				c.holdsBack = true
			}
		}
	}
}

func (c *completion) keys() {
	kinds := c.kindsOf(c.section)
	if kinds.Empty() {
		kinds = c.program.Schema.Named("Object") // what most sections turn out to be
	}
	for kind := range c.program.Schema.Each(kinds) {
		for _, key := range kind.Keys {
			if !key.IsFamily() && !key.Removed && !key.Old {
				c.offer(key.Name, protocol.CompletionItemKindProperty, key.Text, key.About)
			}
		}
	}
	c.keysOf(c.program.Cursor.Section(c.section).Parent())
	if c.program.TypeOf("KEY_A", kinds).Listed {
		for _, input := range c.program.Schema.Words("Input") {
			c.offer(input, protocol.CompletionItemKindConstant, "", "")
		}
	}
}

func (c *completion) keysOf(section string) {
	for key, v := range c.program.Cursor.Section(section).All() {
		if c.wants(key) {
			c.offer(key, protocol.CompletionItemKindField, explain.Short(v.RawItems()), "")
		}
	}
}

func (c *completion) item(key string) {
	if name, isReference := strings.CutPrefix(c.typed.Of(c.text), "@"); isReference {
		section, _, hasKey := strings.Cut(name, ".")
		if c.start(c.typed.Start + 1); !hasKey {
			c.sections(schema.Kinds{})
			return
		}
		if c.start(c.typed.End - len(name) + len(section) + 1); section == "" {
			section = c.section
		}
		c.keysOf(section)
		return
	}
	t := c.typeOf(c.section, key)
	if c.after("#"); strings.HasPrefix(c.typed.Of(c.text), "%") {
		c.start(c.typed.Start + 1)
		c.commandLine()
	} else if t.Has(schema.Line, schema.Event) {
		c.commandLine()
	} else {
		c.alternatives(t.Alternatives, t.Words())
	}
}

func (c *completion) alternatives(alternatives []schema.Alternative, words []string) {
	has := func(form schema.Form) bool {
		return slices.ContainsFunc(alternatives, func(a schema.Alternative) bool { return a.Form == form })
	}
	if has(schema.Flags) {
		c.after(" \t")
	}
	for _, word := range words {
		c.offer(word, protocol.CompletionItemKindEnumMember, "", "")
	}
	if has(schema.Color) {
		c.keysOf("Color")
		for _, color := range value.NamedColors() {
			c.offer(strings.ReplaceAll(color.Name, " ", ""), protocol.CompletionItemKindColor, color.Text, "")
		}
	}
	if kinds := (&schema.Type{Alternatives: alternatives}).Names(); !kinds.Empty() {
		c.sections(kinds)
	}
}

func (c *completion) commandLine() {
	line, start := c.typed.Of(c.text)+"_", c.typed.Start // the _ stands for what comes next
	var last command.Call
	for last = range command.Calls(line) {
	}
	if last.Name.End == len(line) {
		c.start(start + last.Name.Start)
		for _, name := range c.program.Commands().Names() {
			if !c.wants(name) {
				continue
			}
			if spec, _ := c.program.Commands().Find(name); spec != nil {
				c.offer(name, protocol.CompletionItemKindFunction, spec.Usage(), spec.About)
			}
		}
		return
	}
	args := slices.Collect(last.Arguments(line))
	spec, supplied := c.program.Commands().Find(last.Name.Of(line))
	if i := len(supplied) + len(args) - 1; spec != nil && len(args) > 0 && i < len(spec.Params) {
		switch c.start(start + args[len(args)-1].Start); {
		case spec.Params[i].Effect != "" && !spec.Params[i].NamesKey || spec.Params[i].Refined.Has(schema.Parent):
			c.sections(schema.Kinds{})
		case spec.Params[i].NamesKey && len(args) > 1:
			c.keysOf(strings.Replace(args[0].Text, "@", c.section, 1))
		case spec.Params[i].Type == command.Bool:
			c.alternatives(nil, []string{"true", "false"})
		default:
			c.alternatives(spec.Params[i].Refined.Alternatives, nil)
		}
	}
}
