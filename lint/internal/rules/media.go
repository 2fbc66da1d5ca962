package rules

import (
	"slices"
	"strings"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/lint/model"
	"github.com/cfgtool/cfgtool/lint/model/sheet"
	"github.com/cfgtool/cfgtool/lint/rule"
)

// This file has the rules that read the headers of assets.

var assetFormat = &rule.Rule{
	Name:     "asset-format",
	Severity: ast.Warning,
	Summary:  "A texture, sound or font in a format that orx does not decode",
	Needs:    []rule.AnyFact{languages},
	Link:     throughTranslations(checkAssetFormat),
}

func checkAssetFormat(p *rule.Pass, link *model.Link) {
	if link.Target.Category != model.FileCategory || !isAssetOfKey(p, link) || link.Type.Key.AnyFormat {
		return
	}
	formats := p.Schema.Formats(link.Group)
	found := p.FindAsset(link.Group, link.Target.Name)
	if formats == nil || found.Path == "" || found.State == model.AssetElsewhere {
		return
	}
	// Contents with no signature may be a bare MP3 stream, or be unpacked by the game's code.
	format := p.HeaderOf(found).Format
	if format == "" || format.IsStandIn() || slices.Contains(formats, string(format)) {
		return
	}
	p.Reportf(link.Place, "%s is in the format %s, which %s does not decode here; convert it to %s",
		ast.Quote(link.Target.Name), format, link.Type.Key.Reader, strings.Join(formats[:min(3, len(formats))], " or "))
}

// An area is the part of an image that a graphic or a font takes.
type area struct {
	texture             string
	whole, origin, size sheet.Point
	originAt, sizeAt    ast.Place
}

// areaOf reports whether the area is known.
func areaOf(p *rule.Pass, section string) (a area, known bool) {
	origin := p.Value(section, "TextureOrigin")
	if !origin.Exists() {
		origin = p.Value(section, "TextureCorner")
	}
	size, texture := p.Value(section, "TextureSize"), p.Value(section, "Texture")
	if !texture.IsConstant() || texture.Raw() == "" || texture.Raw() == "pixel" {
		return a, false
	}
	var presence sheet.Presence
	var hasOrigin, hasSize bool
	a.texture = texture.Raw()
	a.whole, presence = p.ImageSize(a.texture)
	a.origin, hasOrigin = pointOf(origin)
	a.size, hasSize = pointOf(size)
	a.originAt = origin.Place()
	a.sizeAt = size.Place()
	if !size.Exists() {
		a.size = sheet.Point{X: a.whole.X - a.origin.X, Y: a.whole.Y - a.origin.Y}
	}
	return a, presence == sheet.Sized && hasOrigin == origin.Exists() && hasSize == size.Exists()
}

var outsideTexture = &rule.Rule{
	Name:      "outside-texture",
	Severity:  ast.Warning,
	Summary:   "A graphic or a font that takes more of its image than there is",
	Unanimous: true,
	Needs:     []rule.AnyFact{builtinKinds},
	Section:   checkTextureArea,
}

func checkTextureArea(p *rule.Pass, s *model.Section) {
	kinds := builtinKinds.Of(p)
	if !s.Kinds.Meets(kinds.graphic.With(kinds.font)) {
		return
	}
	has := func(key string) bool { return p.Value(s.Name, key).Exists() }
	if !has("TextureSize") && !has("TextureOrigin") && !has("TextureCorner") || !isBuilt(p, s) || has("Typeface") {
		return
	}
	a, known := areaOf(p, s.Name)
	end := sheet.Point{X: a.origin.X + a.size.X, Y: a.origin.Y + a.size.Y}
	switch {
	case !known:
	case a.origin.X >= a.whole.X || a.origin.Y >= a.whole.Y || a.origin.X < 0 || a.origin.Y < 0:
		p.Reportf(a.originAt, "%s starts at (%g, %g), outside %s, which is %v",
			ast.Quote(s.Name), a.origin.X, a.origin.Y, ast.Quote(a.texture), a.whole)
	case end.X > a.whole.X || end.Y > a.whole.Y:
		d := p.Reportf(a.sizeAt, "%s ends at (%g, %g), outside %s, which is %v, so orx smears the edge of the image",
			ast.Quote(s.Name), end.X, end.Y, ast.Quote(a.texture), a.whole)
		// A pixel or two go unseen, and a tiny image is stretched on purpose.
		const slack = 2
		if max(end.X-a.whole.X, end.Y-a.whole.Y) <= slack || min(a.whole.X, a.whole.Y) <= slack {
			d.Severity = ast.Hint
		}
	}
}
