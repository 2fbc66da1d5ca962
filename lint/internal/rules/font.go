package rules

import (
	"strings"
	"unicode/utf8"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/lint/model"
	"github.com/cfgtool/cfgtool/lint/model/sheet"
	"github.com/cfgtool/cfgtool/lint/rule"
	"github.com/cfgtool/cfgtool/resolver"
	"github.com/cfgtool/cfgtool/resolver/value"
)

var brokenFont = &rule.Rule{
	Name:      "broken-font",
	Severity:  ast.Warning,
	Summary:   "A font whose characters do not fit, or a text with one that its font lacks",
	Unanimous: true,
	Needs:     []rule.AnyFact{builtinKinds},
	Section:   checkFont,
}

func checkFont(p *rule.Pass, s *model.Section) {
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
}

func checkTypefaceSize(p *rule.Pass, font string) {
	for item := range p.Value(font, "CharacterSize").Items() {
		height, _, known := value.Float(item.Raw())
		if size, isVector := pointOf(item); isVector {
			height, known = size.Y, true
		}
		if known && height <= 0 {
			d := p.Reportf(item.Place(),
				"the height of a typeface's characters must be above 0, or a debug build stops")
			d.Severity = ast.Error
		}
	}
}

// checkGlyphs compares the characters of a bitmap font with their sizes and with its image.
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
	glyphSize := func(i int) sheet.Point {
		if isFixed {
			return cell
		}
		width, _, _ := value.Float(widths.Item(i).Raw())
		return sheet.Point{X: width, Y: cell.Y}
	}
	a, known := areaOf(p, font)
	if known && cell.Y > 0 && a.size.Y > 0 {
		gap, _ := pointOf(p.Value(font, "CharacterSpacing"))
		if fitting := countFitting(len(characters), glyphSize, gap, a.size); fitting < len(characters) {
			p.Reportf(list.Place(),
				"only %d of these %d characters fit in %v of %s, so orx cannot draw those from %s on",
				fitting, len(characters), a.size, ast.Quote(a.texture), ast.Quote(string(characters[fitting])))
			return
		}
	}
	checkRepeatedCharacters(p, list)
}

// countFitting lays glyphs out in rows, as orx does, and returns how many of them start inside an area.
func countFitting(count int, sizeOf func(glyph int) sheet.Point, gap, area sheet.Point) int {
	at := gap
	for i := range count {
		size := sizeOf(i)
		if at.X+size.X > area.X {
			at.X = gap.X
			at.Y += size.Y + gap.Y
		}
		if at.Y >= area.Y {
			return i
		}
		at.X += size.X + gap.X
	}
	return count
}

func checkRepeatedCharacters(p *rule.Pass, list resolver.Value) {
	seen := map[rune]bool{}
	for _, character := range list.Raw() {
		if seen[character] && character != ' ' {
			hintf(p, list.Place(), "%s is here twice, so orx draws it with the later glyph",
				ast.Quote(string(character)))
			return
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
