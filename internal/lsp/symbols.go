package lsp

import (
	"context"
	"strings"

	"go.lsp.dev/protocol"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/lint/model"
	"github.com/cfgtool/cfgtool/lint/model/complete"
)

// symbolName is never blank, which the protocol forbids.
func symbolName(name string) string {
	if strings.TrimSpace(name) == "" {
		return ast.Quote(name)
	}
	return ast.Printable(name)
}

// DocumentSymbol returns the outline of a document: its sections, each with its keys.
func (s *server) DocumentSymbol(
	_ context.Context, params *protocol.DocumentSymbolParams,
) (protocol.DocumentSymbolResult, error) {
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
	if !s.supports.nestedSymbols {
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

// flatten is for an editor that cannot show symbols inside others.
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

// maxSymbols is enough to choose from. The editor asks again as more is typed.
const maxSymbols = 500

// Symbols returns the headers of every open project that match a query.
func (s *server) Symbols(
	_ context.Context, params *protocol.WorkspaceSymbolParams,
) (protocol.WorkspaceSymbolResult, error) {
	symbols := protocol.SymbolInformationSlice{}
	for _, a := range s.checker.analyses(untilChecked) {
		for _, f := range a.files() {
			for _, header := range headersMatching(f, params.Query) {
				if len(symbols) == maxSymbols {
					return symbols, nil
				}
				symbol := protocol.SymbolInformation{Location: a.location(header)}
				symbol.Name = symbolName(header.Text())
				symbol.Kind = protocol.SymbolKindClass
				symbols = append(symbols, symbol)
			}
		}
	}
	return symbols, nil
}

// headersMatching returns the place of the section's name in each header of a file that matches a query.
func headersMatching(f *model.File, query string) (names []ast.Place) {
	for _, block := range f.Blocks() {
		header := block.Header()
		if header == nil {
			continue
		}
		if name := f.At(header.SectionName(f.Text)); complete.Matches(name.Text(), query) {
			names = append(names, name)
		}
	}
	return names
}
