package sheet

import "github.com/cfgtool/cfgtool/resolver"

// Still returns what a graphic shows, as a frame with no duration. Its Texture may be one that is missing.
func Still(graphic resolver.Section, sizeOf TextureSize) Frame {
	b := &builder{sizeOf: sizeOf, observer: &noObserver}
	return b.picture(graphic, "", b.newReader()).frame(graphic.Name())
}

// Text reads a value as [Build] does. It reports false if the value needs the running game.
func Text(v resolver.Value) (text string, certain bool) {
	read := reader{observer: &noObserver}
	text = read.text(v)
	return text, !read.uncertain
}
