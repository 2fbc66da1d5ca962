package sheet

import "github.com/cfgtool/cfgtool/resolver"

// A texture is an image, as far as it is known.
type texture struct {
	name     string
	size     Point
	presence Presence
}

func (b *builder) findTexture(name string) texture {
	found := texture{name: name}
	switch name {
	case "":
	case b.lastTexture.name:
		return b.lastTexture
	case "pixel", "transparent", "orx:texture:pixel", "orx:texture:transparent":
		found.size = Point{1, 1}
		found.presence = Sized
	case "screen", "orx:texture:screen", "orx:texture:logo":
		found.presence = Unsized
	default:
		found.size, found.presence = b.sizeOf(name)
	}
	b.lastTexture = found
	return found
}

// A picture is what orx makes of a graphic's section: a part of a texture, or a text.
type picture struct {
	texture      texture
	origin, size Point
	text         string // the section of the text
}

// readTexture returns a graphic's texture. If it has no Texture key, that is the file named fallback.
func (b *builder) readTexture(graphic resolver.Section, fallback string, read *reader) texture {
	if !graphic.Value("Texture").Exists() {
		return b.findTexture(fallback)
	}
	own := reader{observer: b.observer}
	name := own.translated(graphic, "Texture")
	if own.uncertain {
		read.uncertain = true
		return texture{name: name, presence: Unsized}
	}
	return b.findTexture(name)
}

// picture reads a graphic. If it has no Texture key, its texture is the file named fallback.
func (b *builder) picture(graphic resolver.Section, fallback string, read *reader) picture {
	p := picture{texture: b.readTexture(graphic, fallback, read)}
	if p.texture.presence == Missing {
		text := read.text(graphic.Value("Text"))
		if read.open(graphic.Cursor(), text).Exists() {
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
		size = Point{max(0, p.texture.size.X-p.origin.X), max(0, p.texture.size.Y-p.origin.Y)}
	}
	p.size = size
	return p
}

func (p picture) exists() bool {
	return p.texture.presence != Missing || p.text != ""
}

func (p picture) frame(section string) Frame {
	if p.text != "" {
		return Frame{Section: section, Text: p.text}
	}
	return Frame{Section: section, Texture: p.texture.name, Origin: p.origin, Size: p.size}
}
