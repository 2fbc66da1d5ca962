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
	// order has each section that is touched, once, and touched is the same as a set.
	order   []string
	touched map[string]bool
	// reparented are the sections that get another parent or are cleared, so that any of their values may change.
	reparented map[string]bool
	// parents are the other sections that the headers and commands name. Naming one as a parent makes it exist.
	parents []string
	keys    map[string]bool
	// files are those that are loaded on one side only.
	files []string
	// hasReferences means that a reference is added or removed, and hasHeaders that a header is.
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

// addNode takes one line of a section that is added or removed.
func (e *edits) addNode(f *File, section string, n *ast.Node) {
	switch n.Kind {
	case ast.Header:
		e.touch(section)
		e.addHeader(f, n)
	case ast.Entry:
		e.touch(section)
		e.keys[n.Name.Of(f.Text)] = true
		if ast.IsReference(n.Value.Of(f.Text)) {
			e.hasReferences = true
		}
	}
}

func (e *edits) addHeader(f *File, n *ast.Node) {
	e.hasHeaders = true
	for span, link := range ast.HeaderNames(f.Text, n.Name) {
		name := span.Of(f.Text)
		isFirst := span.Start == n.Name.Start
		if link == ast.LinksNext || link == ast.LinksNobody || isFirst && n.Is(ast.Clears) {
			e.reparent(name)
		} else if !isFirst {
			e.parents = append(e.parents, name)
		}
	}
}

// levelEdits returns what a level does, or nil if that cannot be told from its text.
func (p *Program) levelEdits() *edits {
	if p.defaultParent != p.base.defaultParent {
		return nil
	}
	e := newEdits()
	for _, request := range p.Requests {
		if request.Source == nil {
			continue
		}
		f := p.Game.File(request.Source.Name)
		if !f.matchesRequest(request) || !e.addFile(f) {
			return nil
		}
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

// addScripts takes what a file's % lines write while it loads. It reports false unless their text shows all of that.
func (e *edits) addScripts(f *File) bool {
	isPlain := true
	l := linker{commands: f.commands}
	l.emit = func(link *Link) {
		if !e.addScriptLink(link) {
			isPlain = false
		}
	}
	nodes := f.Nodes()
	for i := range nodes {
		if nodes[i].Kind != ast.Command {
			continue
		}
		calls := f.commands.Parse(script.TextAt(f.At(nodes[i].Name)), script.OnOwnLine)
		for call := range script.All(calls) {
			isPlain = isPlain && hasPlainEffect(call)
		}
		l.calls(calls)
	}
	return isPlain
}

// addScriptLink reports false for a link that makes the effect of its line depend on values.
func (e *edits) addScriptLink(link *Link) bool {
	target := link.Target
	switch {
	case link.Effect == schema.Reads || link.Partial:
		return false
	case link.Effect == schema.Writes && target.Category == KeyCategory:
		e.touch(target.Section)
		e.keys[target.Name] = true
		e.hasReferences = true
		return target.Section != ""
	case link.Effect == schema.Reparents:
		e.reparent(target.Name)
	case target.Category == SectionCategory:
		e.parents = append(e.parents, target.Name)
	}
	return true
}

// hasPlainEffect reports whether the links of a call show all that it does to config.
func hasPlainEffect(call *script.Call) bool {
	if call.Command == nil || !strings.HasPrefix(call.Command.Name, "Config.") {
		return !script.IsComputed(call.Variable.Value)
	}
	namesTarget := false
	for _, arg := range call.Args {
		if arg.Param == nil || arg.Param.Effect == "" && !arg.Param.Refined.Has(schema.Asset) {
			continue
		}
		if arg.Param.Effect == schema.Makes || script.IsComputed(arg.Value) || strings.Contains(arg.Value, "@") {
			return false
		}
		namesTarget = true
	}
	return namesTarget && call.Variable.Value == ""
}

// editsSince returns how a program's text differs from that of an earlier one, or of its game's main one.
// It returns nil if the effect cannot be told from the text.
func (p *Program) editsSince(earlier *Program) *edits {
	switch {
	case !p.isComparable(earlier):
		return nil
	case p.Game == earlier.Game:
		return p.siblingEdits(earlier)
	case !slices.EqualFunc(p.Requests, earlier.Requests, sameRequest):
		return nil
	}
	e := newEdits()
	for i, f := range p.Files {
		// What a script writes may follow from any value, and where it writes from the lines above it.
		if f.hasComputedWrites() {
			return nil
		}
		old := earlier.Files[i]
		if f != old && (f.loadsTwice(p) || !e.addDifference(old, f)) {
			return nil
		}
	}
	return e
}

// isComparable reports whether the same line means the same in two programs, neither of which is a level.
func (p *Program) isComparable(earlier *Program) bool {
	return p.base == nil && earlier.base == nil &&
		earlier.Refusal() == nil &&
		p.Unloaded == earlier.Unloaded &&
		p.Game.cache == earlier.Game.cache &&
		p.scope().commands == earlier.scope().commands &&
		p.defaultParent == earlier.defaultParent
}

func sameRequest(a, b *resolver.File) bool {
	sameSource := a.Source == b.Source || a.Source != nil && b.Source != nil && a.Source.Name == b.Source.Name
	return sameSource && a.Name == b.Name && a.Section == b.Section && a.Skipped == b.Skipped
}

// loadsTwice reports whether a file is loaded again with another section for the keys above its first header.
func (f *File) loadsTwice(p *Program) bool {
	return slices.ContainsFunc(p.Requests, func(r *resolver.File) bool {
		return r.Source != nil && r.Source.Name == f.Name && !f.matchesRequest(r)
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
	prefix, suffix := 0, 0
	for prefix < shortest && same(&old[prefix], &now[prefix]) {
		prefix++
	}
	for prefix+suffix < shortest && same(&old[len(old)-1-suffix], &now[len(now)-1-suffix]) {
		suffix++
	}
	if hasHeader(old[prefix:len(old)-suffix]) || hasHeader(now[prefix:len(now)-suffix]) {
		// The lines below a header that has changed may now be in another section.
		for suffix > 0 && old[len(old)-suffix].Kind != ast.Header {
			suffix--
		}
	}
	return e.addLines(before, prefix, len(old)-suffix) && e.addLines(after, prefix, len(now)-suffix)
}

func hasHeader(nodes []ast.Node) bool {
	return slices.ContainsFunc(nodes, func(n ast.Node) bool { return n.Kind == ast.Header })
}

// addLines takes a file's nodes from start up to end. It reports false if an include or a command is among them.
func (e *edits) addLines(f *File, start, end int) bool {
	above := 0 // the nodes of the blocks before this one
	for _, block := range f.Blocks() {
		for i := max(0, start-above); i < min(len(block.Nodes), end-above); i++ {
			n := &block.Nodes[i]
			if n.Kind == ast.Include || n.Kind == ast.Command {
				return false
			}
			e.addNode(f, block.Section, n)
		}
		above += len(block.Nodes)
	}
	return true
}
