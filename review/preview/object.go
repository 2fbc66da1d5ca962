package preview

import (
	"cmp"
	"strings"

	"github.com/cfgtool/cfgtool/internal/words"
	"github.com/cfgtool/cfgtool/lint/model/sheet"
	"github.com/cfgtool/cfgtool/resolver/value"
)

// An object is what a picture needs of one.
type object struct {
	// graphic has the object's own keys laid over it. It gives a body its size even while an animation plays.
	graphic sprite
	scale   point
	body    []shape
	// animation is nil if it has none that shows anything.
	animation *sheet.Animation
	frequency float64
}

func (j *job) readObject(section string) (*drawing, error) {
	if !j.is(section, "Object") {
		return nil, nil
	}
	o, err := j.buildObject(j.keysOf(section))
	switch {
	case err != nil:
		return nil, err
	case j.Format == GIF && o.animation == nil:
		return nil, nil
	case j.Format == GIF:
		return j.play(section, o)
	}
	shown := o.graphic
	if o.animation != nil {
		shown = o.dress(j.readFrame(o.animation, firstFrame(o.animation)))
	}
	var about []string
	switch err := j.loadSprite(section, &shown); {
	case err == nil:
		about = append(about, shown.describe())
	case len(o.body) == 0:
		return nil, err
	case shown.texture != "" || shown.text != "":
		j.note("%v", err)
	}
	if o.scale != (point{X: 1, Y: 1}) {
		about = append(about, "scale "+formatPoint(o.scale))
	}
	if len(o.body) > 0 {
		about = append(about, words.Count(len(o.body), "body part"))
	}
	return o.scene(shown).still(strings.Join(about, ", ")), nil
}

func (j *job) buildObject(k keys) (*object, error) {
	o := &object{graphic: sprite{repeat: point{X: 1, Y: 1}}, scale: j.readScale(k)}
	graphic, hasGraphic := k.named("Graphic")
	if hasGraphic {
		o.graphic = j.readStill(graphic)
		hasGraphic = o.graphic.texture != "" || o.graphic.text != ""
	}
	if set, found := k.named("AnimationSet"); found {
		animation, err := j.pickAnimation(j.buildSet(set.section.Name()))
		if err != nil && j.Animation != "" {
			return nil, err
		}
		o.animation = animation
		o.frequency = k.number("AnimationFrequency", set.number("Frequency", 1))
	}
	if !hasGraphic && o.animation != nil {
		o.graphic = j.readFrame(o.animation, firstFrame(o.animation))
	}

	g := &o.graphic
	if origin, given := k.point("Origin"); given {
		g.origin = origin
	}
	if size, given := k.point("Size"); given {
		g.size = size
	}
	g.pivot = g.readPivot(k) // a new Size leaves the graphic's own pivot where it was
	g.flip = cmp.Or(k.word("Flip"), g.flip)
	g.repeat = readRepeat(k, g.repeat)
	g.tint = readTint(k, g.tint)
	if body, found := k.named("Body"); found {
		o.body = j.readBody(body, g.box(), o.scale)
	}
	return o, nil
}

func (j *job) readScale(k keys) point {
	unscaled := point{X: 1, Y: 1}
	space := k.word("UseParentSpace")
	inParentSpace, _, _ := value.Bool(space)
	isRelative := inParentSpace || space == "scale" || space == "both" || space == "" && k.text("ParentCamera") != ""
	v := k.vectorOrNumber("Scale", 1)
	switch {
	case isRelative && k.has("Scale"):
		j.note("its Scale is a share of its parent's size, and is not applied")
		return unscaled
	case v[0] == 0 || v[1] == 0:
		j.note("its Scale is 0, and is not applied")
		return unscaled
	}
	return point{X: v[0], Y: v[1]}
}

// dress returns a frame as the object shows it.
func (o *object) dress(frame sprite) sprite {
	frame.flip = cmp.Or(frame.flip, o.graphic.flip)
	frame.tint = cmp.Or(frame.tint, o.graphic.tint)
	frame.repeat = o.graphic.repeat
	return frame
}

func (o *object) scene(sprites ...sprite) *scene {
	return &scene{sprites: sprites, scale: o.scale, body: o.body}
}
