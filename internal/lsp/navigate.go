package lsp

import (
	"context"
	"iter"
	"strings"

	"go.lsp.dev/protocol"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/lint/model"
)

func (s *server) Definition(_ context.Context, params *protocol.DefinitionParams) (protocol.DefinitionResult, error) {
	found := protocol.LocationSlice{}
	v := s.viewOf(params.TextDocument.URI, forever)
	if v == nil {
		return found, nil
	}
	offset, n, section := v.at(params.Position)
	link, isLink := v.linkAt(offset, model.SectionSort, model.FileSort)
	if isLink && link.Target.Sort == model.FileSort {
		if file := v.game.PathOf(&link); file != "" {
			found = append(found, protocol.Location{URI: v.uriOf(file)})
		}
		return found, nil
	}
	// From a key, the way leads to what it overrides; from a reference, to the key that it reads.
	if n != nil && n.Kind == ast.Entry {
		ref, isReference := n.Reference(v.text)
		if at := v.nextAssignment(n, section, offset); at.Source != nil && (!isLink || isReference && !ref.HasKey) {
			return append(found, v.location(at)), nil
		}
	}
	if !isLink {
		return found, nil
	}
	for _, other := range v.linksTo(link) {
		if other.Role == model.AsHeader {
			found = append(found, v.location(other.Place))
		}
	}
	return found, nil
}

func (v *view) nextAssignment(n *ast.Node, section string, offset int) ast.Place {
	key := n.Name.Of(v.text)
	if n.Name.Touches(offset) {
		for _, hidden := range v.program.Cursor.Section(section).Explain(key).Steps[0].Hidden {
			return hidden.Place
		}
	} else if ref, isReference := n.Reference(v.text); isReference && n.Value.Touches(offset) {
		if ref.Section.Len() > 0 {
			section = ref.Section.Of(v.text)
		}
		if ref.HasKey {
			key = ref.Key.Of(v.text)
		} else if ref.Section.Len() == 0 {
			return v.program.Cursor.Section(section).Place()
		}
		for _, step := range v.program.Cursor.Section(section).Explain(key).Steps {
			if len(step.Parts) > 0 {
				return step.Place
			}
		}
	}
	return ast.Place{}
}

func (s *server) References(_ context.Context, params *protocol.ReferenceParams) ([]protocol.Location, error) {
	found := []protocol.Location{}
	v := s.viewOf(params.TextDocument.URI, forever)
	if v == nil {
		return found, nil
	}
	offset, n, section := v.at(params.Position)
	link, isLink := v.linkAt(offset, model.SectionSort, model.FileSort)
	if !isLink {
		if n == nil || n.Kind != ast.Entry {
			return found, nil
		}
		target := v.nextAssignment(n, section, offset)
		if n.Name.Touches(offset) {
			target = v.program.Cursor.Section(section).Explain(n.Name.Of(v.text)).Steps[0].Place
		}
		return v.referencesTo(target, params.Context.IncludeDeclaration), nil
	}
	for _, other := range v.linksTo(link) {
		if other.Role != model.AsHeader || params.Context.IncludeDeclaration {
			found = append(found, v.location(other.Place))
		}
	}
	return found, nil
}

// referencesTo returns the references that lead straight to an assignment, for any section.
func (v *view) referencesTo(target ast.Place, withTarget bool) []protocol.Location {
	found, seen := []protocol.Location{}, map[ast.Place]bool{}
	if target.Source == nil {
		return found
	} else if withTarget {
		found = append(found, v.location(target))
	}
	for s := range v.program.Sections() {
		for _, key := range s.Forwards {
			var before ast.Place
			for _, step := range v.program.Cursor.Section(s.Name).Explain(key).Steps {
				if len(step.Parts) == 0 {
					continue
				}
				if step.Place == target && before.Source != nil && !seen[before] {
					found, seen[before] = append(found, v.location(before)), true
				}
				before = step.Place
			}
		}
	}
	return found
}

// symbolName is never blank, which the protocol forbids.
func symbolName(name string) string {
	if strings.TrimSpace(name) == "" {
		return ast.Quote(name)
	}
	return ast.Printable(name)
}

func (s *server) DocumentSymbol(_ context.Context, params *protocol.DocumentSymbolParams) (protocol.DocumentSymbolResult, error) {
	symbols := protocol.DocumentSymbolSlice{}
	d := s.documentOf(params.TextDocument.URI)
	if d == nil {
		return symbols, nil
	}
	text, inSection := d.source.Text, false
	for _, n := range d.file().Nodes {
		symbol := protocol.DocumentSymbol{Kind: protocol.SymbolKindProperty, Range: rangeOf(d.source, n.Code(text))}
		switch last := len(symbols) - 1; n.Kind {
		case ast.Header:
			symbol.Name, symbol.Kind, symbol.SelectionRange = symbolName(n.SectionName(text).Of(text)), protocol.SymbolKindClass, rangeOf(d.source, n.SectionName(text))
			if _, parent, inherits := strings.Cut(n.Name.Of(text), "@"); inherits {
				symbol.Detail = new("@" + ast.Printable(parent))
			}
			symbols, inSection = append(symbols, symbol), true
		case ast.Entry:
			if symbol.Name, symbol.SelectionRange = symbolName(n.Name.Of(text)), rangeOf(d.source, n.Name); inSection {
				symbols[last].Children, symbols[last].Range.End = append(symbols[last].Children, symbol), symbol.Range.End
			} else {
				symbols = append(symbols, symbol)
			}
		}
	}
	if !s.can.nestsSymbols {
		return flatten(d, symbols), nil
	}
	return symbols, nil
}

func flatten(d *document, symbols []protocol.DocumentSymbol) protocol.SymbolInformationSlice {
	flat := protocol.SymbolInformationSlice{}
	for _, symbol := range symbols {
		name := protocol.BaseSymbolInformation{Name: symbol.Name, Kind: symbol.Kind}
		flat = append(flat, protocol.SymbolInformation{BaseSymbolInformation: name, Location: protocol.Location{URI: d.uri, Range: symbol.Range}})
		flat = append(flat, flatten(d, symbol.Children)...)
	}
	return flat
}

// mostSymbols is enough to choose from. The editor asks again as more is typed.
const mostSymbols = 500

func (s *server) Symbols(_ context.Context, params *protocol.WorkspaceSymbolParams) (protocol.WorkspaceSymbolResult, error) {
	symbols := protocol.SymbolInformationSlice{}
	for _, a := range s.analyses(forever) {
		for header := range a.headers() {
			if len(symbols) < mostSymbols && hasInOrder(header.Text(), params.Query) {
				name := protocol.BaseSymbolInformation{Name: symbolName(header.Text()), Kind: protocol.SymbolKindClass}
				symbols = append(symbols, protocol.SymbolInformation{BaseSymbolInformation: name, Location: a.location(header)})
			}
		}
	}
	return symbols, nil
}

// headers yields the name in each header of the project.
func (a *analysis) headers() iter.Seq[ast.Place] {
	return func(yield func(ast.Place) bool) {
		seen := map[string]bool{}
		for _, game := range a.model.Games {
			for _, f := range game.Files {
				for _, block := range f.Blocks() {
					header := block.Header()
					if header != nil && !seen[f.Name] && !yield(f.At(header.SectionName(f.Text))) {
						return
					}
				}
				seen[f.Name] = true
			}
		}
	}
}

// hasInOrder reports whether name has the letters of what was typed, in order and in any case.
func hasInOrder(name, typed string) bool {
	for i := 0; i < len(name) && typed != ""; i++ {
		if name[i]|0x20 == typed[0]|0x20 {
			typed = typed[1:]
		}
	}
	return typed == ""
}
