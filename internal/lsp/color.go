package lsp

import (
	"context"
	"math"

	"go.lsp.dev/protocol"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/resolver"
)

func (s *server) DocumentColor(_ context.Context, params *protocol.DocumentColorParams) ([]protocol.ColorInformation, error) {
	colors := []protocol.ColorInformation{}
	v := s.viewOf(params.TextDocument.URI, forever)
	if v == nil {
		return colors, nil
	}
	for section, n := range v.modelled.Entries() {
		key := n.Name.Of(v.text)
		if !v.program.HoldsColor(section, key, v.typeOf(section, key)) {
			continue
		}
		for item := range n.Items(v.text) {
			written := item.Of(v.text)
			if ast.IsReference(written) {
				written = v.ownValue(section, n).Raw()
			}
			if c, ok := v.program.FixedColor(written); ok {
				color := protocol.Color{Red: c.R / 255, Green: c.G / 255, Blue: c.B / 255, Alpha: 1}
				colors = append(colors, protocol.ColorInformation{Range: rangeOf(v.source, item), Color: color})
			}
		}
	}
	return colors, nil
}

func (s *server) ColorPresentation(_ context.Context, params *protocol.ColorPresentationParams) ([]protocol.ColorPresentation, error) {
	c := params.Color
	text := resolver.Color{R: math.Round(c.Red * 255), G: math.Round(c.Green * 255), B: math.Round(c.Blue * 255)}.String()
	return []protocol.ColorPresentation{{Label: text, TextEdit: protocol.TextEdit{Range: params.Range, NewText: text}}}, nil
}
