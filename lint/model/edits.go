package model

import (
	"slices"
	"strings"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/lint/model/script"
	"github.com/cfgtool/cfgtool/lint/schema"
	"github.com/cfgtool/cfgtool/resolver"
)

// edits are what the text of an edit or a level does to sections, before inheritance and references spread it.
type edits struct {
	// order has each section that is touched, once.
	order   []string
	touched map[string]bool
	// reparented are the sections that get another parent or are cleared, so that any of their values may change.
	reparented map[string]bool
	keys       map[string]bool
	// files are those that are loaded on one side only.
	files []string
	// hasReferences means that a reference is added or removed, and headers that a header is.
	hasReferences, hasHeaders bool
}

func newEdits() *edits {
	return &edits{touched: map[string]bool{}, reparented: map[string]bool{}, keys: map[string]bool{}}
}

func (e *edits) touch(section string) {
	if !e.touched[section] {
		e.touched[section] = true
		e.order = append(e.order, section)
	}
}

func (e *edits) reparent(section string) {
	e.touch(section)
	e.reparented[section] = true
}

// addNode takes one line that is added or removed, in a section.
func (e *edits) addNode(f *File, section string, n *ast.Node) {
	switch n.Kind {
	case ast.Header:
		e.touch(section)
		e.hasHeaders = true
		for name, link := range ast.HeaderNames(f.Text, n.Name) {
			if link == ast.LinksNext || link == ast.LinksNobody || n.Is(ast.Clears) && name.Start == n.Name.Start {
				e.reparent(name.Of(f.Text))
			}
		}
	case ast.Entry:
		e.touch(section)
		e.keys[n.Name.Of(f.Text)] = true
		e.hasReferences = e.hasReferences || ast.IsReference(n.Value.Of(f.Text))
	}
}

// levelEdits returns what a level does, or nil if that cannot be told from its text.
func (p *Program) levelEdits() *edits {
	e := newEdits()
	for _, request := range p.Requests {
		if request.Source == nil {
			continue
		}
		f := p.Game.File(request.Source.Name)
		if f.First != request.Section || !e.addFile(f) {
			return nil
		}
	}
	if p.defaultParent != p.base.defaultParent {
		return nil
	}
	return e
}

// addFile takes a whole file that is added or removed. It reports false if its effect cannot be told from its text.
func (e *edits) addFile(f *File) bool {
	e.files = append(e.files, f.Name)
	for _, block := range f.Blocks() {
		for i := range block.Nodes {
			e.addNode(f, block.Section, &block.Nodes[i])
		}
	}
	return e.addScripts(f)
}

// addScripts takes what a file's % lines write while it loads. It reports false unless all of that is written out.
func (e *edits) addScripts(f *File) (plain bool) {
	plain = true
	l := linker{commands: f.commands, emit: func(link *Link) {
		target := link.Target
		switch {
		case link.Effect == schema.Reads || link.Partial:
			plain = false
		case link.Effect == schema.Writes && target.Sort == KeySort:
			plain = plain && target.Section != ""
			e.touch(target.Section)
			e.keys[target.Name] = true
			e.hasReferences = true
		case link.Effect == schema.Reparents:
			e.reparent(target.Name)
		}
	}}
	for _, line := range f.scriptLines() {
		calls := f.commands.Parse(script.TextAt(f.At(line)), script.OnOwnLine)
		for call := range script.All(calls) {
			plain = plain && hasPlainEffect(call)
		}
		l.calls(calls)
	}
	return plain
}

// hasComputedWrites reports whether a file's % lines may do more to config than their text shows.
func hasComputedWrites(f *File) bool { return !newEdits().addScripts(f) }

// hasPlainEffect reports whether the links of a call show all that it does to config.
func hasPlainEffect(call *script.Call) bool {
	if call.Command == nil || !strings.HasPrefix(call.Command.Name, "Config.") {
		return !script.IsComputed(call.Variable.Value)
	}
	shown := false
	for _, arg := range call.Args {
		if arg.Param == nil || arg.Param.Effect == "" && !arg.Param.Refined.Has(schema.Asset) {
			continue
		}
		if arg.Param.Effect == schema.Makes || script.IsComputed(arg.Value) || strings.Contains(arg.Value, "@") {
			return false
		}
		shown = true
	}
	return shown && call.Variable.Value == ""
}

// editsSince returns how a program's text differs from that of an earlier one or a sibling,
// or nil if the effect cannot be told from that.
func (p *Program) editsSince(earlier *Program) *edits {
	switch {
	case p.base != nil || earlier.base != nil || p.Unloaded != earlier.Unloaded || earlier.Refusal() != nil || p.Game.cache != earlier.Game.cache,
		p.scope().commands != earlier.scope().commands,
		p.defaultParent != earlier.defaultParent:
		return nil
	case p.Game == earlier.Game:
		return p.siblingEdits(earlier)
	case !slices.EqualFunc(p.Requests, earlier.Requests, sameRequest):
		return nil
	}
	e := newEdits()
	for i, f := range p.Files {
		// What a script writes may follow from any value, and where it writes from the lines above it.
		old := earlier.Files[i]
		if hasComputedWrites(f) || f != old && (f.loadsTwice(p) || !e.addDifference(old, f)) {
			return nil
		}
	}
	return e
}

func sameRequest(a, b *resolver.File) bool {
	sameSource := a.Source == b.Source || a.Source != nil && b.Source != nil && a.Source.Name == b.Source.Name
	return sameSource && a.Name == b.Name && a.Section == b.Section && a.Skipped == b.Skipped
}

// loadsTwice reports whether a file is loaded again with another section for the keys above its first header.
func (f *File) loadsTwice(p *Program) bool {
	return slices.ContainsFunc(p.Requests, func(r *resolver.File) bool {
		return r.Source != nil && r.Source.Name == f.Name && r.Section != f.First
	})
}

// addDifference takes the lines between the start and the end that two versions of a file share.
// It reports false if an include or a command is among them.
func (e *edits) addDifference(before, after *File) bool {
	old, now := before.Nodes(), after.Nodes()
	same := func(a, b *ast.Node) bool {
		return a.Kind == b.Kind && a.Flags == b.Flags && a.Span.Of(before.Text) == b.Span.Of(after.Text)
	}
	shortest := min(len(old), len(now))
	start, tail := 0, 0
	for start < shortest && same(&old[start], &now[start]) {
		start++
	}
	for start+tail < shortest && same(&old[len(old)-1-tail], &now[len(now)-1-tail]) {
		tail++
	}
	isHeader := func(n ast.Node) bool { return n.Kind == ast.Header }
	if slices.ContainsFunc(old[start:len(old)-tail], isHeader) || slices.ContainsFunc(now[start:len(now)-tail], isHeader) {
		// The lines below a header that has changed may now be in another section.
		for tail > 0 && !isHeader(old[len(old)-tail]) {
			tail--
		}
	}
	return e.addLines(before, start, len(old)-tail) && e.addLines(after, start, len(now)-tail)
}

func (e *edits) addLines(f *File, start, end int) bool {
	index := 0
	for _, block := range f.Blocks() {
		for i := max(0, start-index); i < min(len(block.Nodes), end-index); i++ {
			n := &block.Nodes[i]
			if n.Kind == ast.Include || n.Kind == ast.Command {
				return false
			}
			e.addNode(f, block.Section, n)
		}
		index += len(block.Nodes)
	}
	return true
}
