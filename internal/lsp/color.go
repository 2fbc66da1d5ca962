package lsp

import (
	"context"
	"math"
	"strings"

	"go.lsp.dev/protocol"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/lint/schema"
	"github.com/cfgtool/cfgtool/resolver"
	"github.com/cfgtool/cfgtool/resolver/value"
)

// isColorKey reports whether a key holds components from 0 to 255. Its name tells for the game's own keys.
func (v *view) isColorKey(section, key string) bool {
	t := v.typeOf(section, key)
	switch {
	case key == "RGB" || key == "HSL" || key == "HSV":
		return false
	case key == "StartValue" || key == "EndValue":
		return strings.EqualFold(v.program.Cursor.Section(section).Value("Type").Raw(), "color")
	}
	return section == "Color" || t.Has(schema.Color) || t.Key == nil && (strings.HasSuffix(key, "Color") || strings.HasSuffix(key, "Tint"))
}

func (s *server) DocumentColor(_ context.Context, params *protocol.DocumentColorParams) ([]protocol.ColorInformation, error) {
	colors := []protocol.ColorInformation{}
	v := s.viewOf(params.TextDocument.URI, forever)
	if v == nil {
		return colors, nil
	}
	for section, n := range v.modelled.Entries() {
		if !v.isColorKey(section, n.Name.Of(v.text)) {
			continue
		}
		for item := range n.Items(v.text) {
			written := item.Of(v.text)
			if ast.IsReference(written) {
				written = v.ownValue(section, n).Raw()
			}
			rgb, rest, ok := value.ReadVector(written)
			if named := v.program.Cursor.Section("Color").Value(written); !ok && named.IsConstant() {
				rgb, rest, ok = value.ReadVector(named.Raw())
			}
			if ok && rest == "" && min(rgb.X, rgb.Y, rgb.Z) >= 0 && max(rgb.X, rgb.Y, rgb.Z) <= 255 {
				colors = append(colors, protocol.ColorInformation{Range: rangeOf(v.source, item), Color: protocol.Color{Red: rgb.X / 255, Green: rgb.Y / 255, Blue: rgb.Z / 255, Alpha: 1}})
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
