package sheet

import "github.com/cfgtool/cfgtool/resolver"

// A picture is what orx makes of a graphic's section.
type picture struct {
	texture, text string
	presence      Presence // of the texture
	textureSize   Point    // the texture's size
	origin, size  Point
}

// picture reads a graphic. If it has no Texture key, its texture is the file named fallback.
func (b *builder) picture(graphic resolver.Section, fallback string, read *reader) picture {
	p := picture{texture: fallback}
	if graphic.Value("Texture").Exists() {
		own := reader{}
		p.texture = own.translated(graphic, "Texture")
		read.indirect = read.indirect || own.indirect
		if own.uncertain {
			read.uncertain = true
			p.presence = Unsized
		}
	}
	if p.texture != "" && p.presence == Missing {
		p.textureSize, p.presence = b.texture(p.texture)
	}
	if p.presence == Missing {
		text := read.text(graphic.Value("Text"))
		b.set.Sections = append(b.set.Sections, text)
		if graphic.Cursor().Section(text).Exists() {
			p.text = text
		}
		return p
	}
	origin := read.translated(graphic, "TextureOrigin")
	if origin == "" {
		origin = read.translated(graphic, "TextureCorner")
	}
	p.origin, _ = parsePoint(origin)
	size, given := parsePoint(read.translated(graphic, "TextureSize"))
	if !given {
		size = Point{max(0, p.textureSize.X-p.origin.X), max(0, p.textureSize.Y-p.origin.Y)}
	}
	p.size = size
	return p
}

func (p picture) exists() bool {
	return p.presence != Missing || p.text != ""
}

func (p picture) frame(section string) Frame {
	if p.text != "" {
		return Frame{Section: section, Text: p.text}
	}
	return Frame{Section: section, Texture: p.texture, Origin: p.origin, Size: p.size}
}
