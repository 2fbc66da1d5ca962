package preview

import (
	"context"
	"iter"

	"github.com/cfgtool/cfgtool/lint/model"
	"github.com/cfgtool/cfgtool/lint/schema"
	"github.com/cfgtool/cfgtool/review/preview/internal/texture"
)

// animationSort is the namespace of the names of animations.
const animationSort model.Category = "Animation"

// DrawLink draws what a link names: a section, an animation or a texture. For a section's Texture, whether the link
// is the key or its value, that is the section's own picture. For any other link, the error is [ErrNothing].
func DrawLink(view *model.View, link model.Link, options Options) (*Picture, error) {
	j := newJob(view, options)
	d, err := j.readLink(link)
	if err != nil {
		return nil, err
	}
	return j.finish(d)
}

func (j *job) readLink(link model.Link) (*drawing, error) {
	switch name := link.Target.Name; {
	case link.Target.Category == model.SectionCategory:
		return j.read(name)
	case link.Target.Category == animationSort && j.hasKind(link.Section, "AnimationSet"):
		j.Animation = name
		j.Subject = Animation
		return j.read(link.Section)
	case link.Target.Category == animationSort:
		return j.read(name)
	case link.Target.Category == model.FileCategory && link.Group == textureGroup:
		return j.readTextureOf(link.Section, link.Key, name)
	case link.Role == model.AsKey && name == textureKey:
		if j.view.Game.TypeOfEntry(link.File(), link.Section, name).Has(schema.Asset) {
			return j.readTextureOf(link.Section, name, j.reader(link.Section).text(name))
		}
	}
	return nil, ErrNothing
}

const textureKey = "Texture"

// readTextureOf reads what a section makes of a texture, or else the whole image.
func (j *job) readTextureOf(section, key, name string) (*drawing, error) {
	if key == textureKey && j.reader(section).text(key) == name {
		for _, read := range []readFunc{j.readAnimations, j.readObject, j.readGraphic} {
			if d, _ := read(section); d != nil { // If all fail, the whole image is shown, or its error.
				return d, nil
			}
		}
	}
	j.notes = nil
	return j.readTexture(name)
}

// Preload decodes the textures that some links name, ahead of the pictures that will need them.
// It fills no more than half of the cache.
func (c *Cache) Preload(ctx context.Context, view *model.View, links iter.Seq[*model.Link]) {
	j := newJob(view, Options{Cache: c})
	for link := range links {
		if ctx.Err() != nil {
			return
		}
		if link.Target.Category != model.FileCategory || link.Group != textureGroup {
			continue
		}
		size := j.findTexture(link.Target.Name).size
		if j.pixels+size.X*size.Y <= texture.MaxPixels/2 {
			_, _ = j.decodeTexture(link.Target.Name) // The picture that needs it reports any error.
		}
	}
}
