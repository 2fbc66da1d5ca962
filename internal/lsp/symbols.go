package lsp

import (
	"context"
	"iter"
	"strings"

	"go.lsp.dev/protocol"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/lint/model/complete"
)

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
	text := d.source.Text
	inSection := false
	for _, n := range d.file().Nodes {
		switch n.Kind {
		case ast.Header:
			symbol := newSymbol(d.source, n, n.SectionName(text), protocol.SymbolKindClass)
			if _, parent, inherits := strings.Cut(n.Name.Of(text), "@"); inherits {
				symbol.Detail = new("@" + ast.Printable(parent))
			}
			symbols = append(symbols, symbol)
			inSection = true
		case ast.Entry:
			symbol := newSymbol(d.source, n, n.Name, protocol.SymbolKindProperty)
			if !inSection {
				symbols = append(symbols, symbol)
				continue
			}
			section := &symbols[len(symbols)-1]
			section.Children = append(section.Children, symbol)
			section.Range.End = symbol.Range.End
		}
	}
	if !s.can.nestsSymbols {
		return flatten(d, symbols), nil
	}
	return symbols, nil
}

func newSymbol(src *ast.Source, n ast.Node, name ast.Span, kind protocol.SymbolKind) protocol.DocumentSymbol {
	return protocol.DocumentSymbol{
		Name:           symbolName(name.Of(src.Text)),
		Kind:           kind,
		Range:          rangeOf(src, n.Code(src.Text)),
		SelectionRange: rangeOf(src, name),
	}
}

func flatten(d *document, symbols []protocol.DocumentSymbol) protocol.SymbolInformationSlice {
	flat := protocol.SymbolInformationSlice{}
	for _, symbol := range symbols {
		name := protocol.BaseSymbolInformation{Name: symbol.Name, Kind: symbol.Kind}
		at := protocol.Location{URI: d.uri, Range: symbol.Range}
		flat = append(flat, protocol.SymbolInformation{BaseSymbolInformation: name, Location: at})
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
			if len(symbols) < mostSymbols && complete.Matches(header.Text(), params.Query) {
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
