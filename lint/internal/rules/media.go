package rules

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/lint/model"
	"github.com/cfgtool/cfgtool/lint/model/sheet"
	"github.com/cfgtool/cfgtool/lint/rule"
	"github.com/cfgtool/cfgtool/resolver"
	"github.com/cfgtool/cfgtool/resolver/value"
)

// This file has the rules that read the headers of images, sounds and fonts.

var assetFormat = &rule.Rule{
	Name: "asset-format", Severity: ast.Warning, Summary: "A texture, sound or font in a format that orx does not decode",
	Needs: []rule.AnyFact{languages},
	Link: throughTranslations(func(p *rule.Pass, link *model.Link) {
		if link.Target.Sort != model.FileSort || !isAssetOfKey(p, link) || link.Type.Key.AnyFormat {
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
	}),
}

// pointOf reads a value that is one plain vector.
func pointOf(v resolver.Value) (sheet.Point, bool) {
	vector, rest, ok := value.ReadVector(v.Raw())
	return sheet.Point{X: vector.X, Y: vector.Y}, ok && rest == "" && v.Len() == 1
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
	Name: "outside-texture", Severity: ast.Warning, Summary: "A graphic or a font that takes more of its image than there is",
	Unanimous: true,
	Needs:     []rule.AnyFact{builtinKinds},
	Section: func(p *rule.Pass, s *model.Section) {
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
	},
}

var brokenFont = &rule.Rule{
	Name: "broken-font", Severity: ast.Warning, Summary: "A font whose characters do not fit, or a text with one that its font lacks",
	Unanimous: true,
	Needs:     []rule.AnyFact{builtinKinds},
	Section: func(p *rule.Pass, s *model.Section) {
		kinds := builtinKinds.Of(p)
		if !s.Kinds.Meets(kinds.font.With(kinds.text)) {
			return
		}
		built := builtAs(p, s)
		switch {
		case !built.Meets(kinds.font):
		case p.Value(s.Name, "Typeface").Raw() != "":
			checkTypefaceSize(p, s.Name)
		default:
			checkGlyphs(p, s.Name)
		}
		if built.Meets(kinds.text) {
			checkCharacters(p, s.Name)
		}
	},
}

func checkTypefaceSize(p *rule.Pass, font string) {
	for item := range p.Value(font, "CharacterSize").Items() {
		height, _, known := value.Float(item.Raw())
		if size, isVector := pointOf(item); isVector {
			height, known = size.Y, true
		}
		if known && height <= 0 {
			d := p.Reportf(item.Place(), "the height of a typeface's characters must be above 0, or a debug build stops")
			d.Severity = ast.Error
		}
	}
}

// checkGlyphs lays the characters of a font out in its image, as orx does.
func checkGlyphs(p *rule.Pass, font string) {
	list := p.Value(font, "CharacterList")
	if list.Len() > 1 {
		p.Reportf(list.Place(), "a # makes a list, so orx takes only a part of these characters; put them in quotes")
	}
	if list.Len() != 1 || list.IsCommand() || !utf8.ValidString(list.Raw()) {
		return
	}
	characters := []rune(list.Raw())
	widths := p.Value(font, "CharacterWidthList")
	cell, isFixed := pointOf(p.Value(font, "CharacterSize"))
	if !isFixed && (!widths.Exists() || widths.IsCommand()) {
		return
	}
	if !isFixed && widths.Len() != len(characters) {
		p.Reportf(widths.Place(), "%s has %s and %s, so orx uses its default font",
			ast.Quote(font), countOf(len(characters), "character"), countOf(widths.Len(), "width"))
		return
	}
	if !isFixed {
		cell.Y, _, _ = value.Float(p.Value(font, "CharacterHeight").Raw())
	}
	a, known := areaOf(p, font)
	gap, _ := pointOf(p.Value(font, "CharacterSpacing"))
	x, y := gap.X, gap.Y
	for i := 0; i < len(characters) && known && cell.Y > 0 && a.size.Y > 0; i++ {
		if !isFixed {
			cell.X, _, _ = value.Float(widths.Item(i).Raw())
		}
		if x+cell.X > a.size.X {
			x = gap.X
			y += cell.Y + gap.Y
		}
		if y >= a.size.Y {
			p.Reportf(list.Place(), "only %d of these %d characters fit in %v of %s, so orx cannot draw those from %s on",
				i, len(characters), a.size, ast.Quote(a.texture), ast.Quote(string(characters[i])))
			return
		}
		x += cell.X + gap.X
	}
	seen := map[rune]bool{}
	for _, character := range characters {
		if seen[character] && character != ' ' {
			d := p.Reportf(list.Place(), "%s is here twice, so orx draws it with the later glyph", ast.Quote(string(character)))
			d.Severity = ast.Hint
			break
		}
		seen[character] = true
	}
}

// checkCharacters finds a character of a text that its font has no glyph for.
func checkCharacters(p *rule.Pass, text string) {
	font := p.Value(text, "Font")
	if font.Len() != 1 || p.Section(font.Raw()) == nil {
		return
	}
	list := p.Value(font.Raw(), "CharacterList")
	isTypeface := p.Value(font.Raw(), "Typeface").Raw() != ""
	isASCII := isTypeface && (list.Raw() == "" || strings.EqualFold(list.Raw(), "ascii"))
	isNamed := strings.EqualFold(list.Raw(), "ansi") || strings.EqualFold(list.Raw(), "ascii")
	if !isASCII && (list.Len() != 1 || list.IsCommand() || isNamed) {
		return
	}
	lacks := func(r rune) bool {
		if isASCII {
			return r > '~' && r != utf8.RuneError
		}
		return r > ' ' && r != utf8.RuneError && !strings.ContainsRune(list.Raw(), r)
	}
	for item := range p.Value(text, "String").Items() {
		shown := item.Raw()
		if i := strings.IndexFunc(shown, lacks); i >= 0 && !item.IsCommand() && shown[0] != '$' && shown != text {
			character, _ := utf8.DecodeRuneInString(shown[i:])
			p.Reportf(item.Place(), "the font %s has no %s, so orx leaves a gap; add it to its CharacterList",
				ast.Quote(font.Raw()), ast.Quote(string(character)))
		}
	}
}
