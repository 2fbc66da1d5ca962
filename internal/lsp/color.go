package lsp

import (
	"context"
	"math"

	"go.lsp.dev/protocol"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/resolver"
)

// DocumentColor returns each item of a colour key that is always the same colour.
func (s *server) DocumentColor(
	_ context.Context, params *protocol.DocumentColorParams,
) ([]protocol.ColorInformation, error) {
	colors := []protocol.ColorInformation{}
	v := s.viewOf(params.TextDocument.URI, untilChecked)
	if v == nil {
		return colors, nil
	}
	var m mapper
	for section, n := range v.modelFile.Entries() {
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
				colors = append(colors, protocol.ColorInformation{Range: m.rangeOf(v.source, item), Color: color})
			}
		}
	}
	return colors, nil
}

// ColorPresentation returns the text for a colour that the user has picked.
func (s *server) ColorPresentation(
	_ context.Context, params *protocol.ColorPresentationParams,
) ([]protocol.ColorPresentation, error) {
	color := resolver.Color{
		R: math.Round(params.Color.Red * 255),
		G: math.Round(params.Color.Green * 255),
		B: math.Round(params.Color.Blue * 255),
	}
	edit := protocol.TextEdit{Range: params.Range, NewText: color.String()}
	return []protocol.ColorPresentation{{Label: edit.NewText, TextEdit: edit}}, nil
}
