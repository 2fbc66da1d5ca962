package preview

import (
	"cmp"
	"math"
	"strings"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/internal/words"
	"github.com/cfgtool/cfgtool/lint/model/sheet"
	"github.com/cfgtool/cfgtool/resolver/value"
)

// An object is what a picture needs to know of an orx object.
type object struct {
	// graphic has the object's own keys applied to it. It gives a body its size even while an animation plays.
	graphic sprite
	// animation is nil if the object has none that shows anything.
	animation *sheet.Animation
	frequency float64
}

func (j *job) readObject(section string) (*drawing, error) {
	if !j.hasKind(section, "Object") {
		return nil, nil
	}
	r := j.reader(section)
	o, err := j.buildObject(r, j.Animation)
	if err != nil {
		return nil, err
	}
	if j.Format == GIF && o.animation == nil {
		return nil, nil
	}
	s := j.readScene(r, o)
	if j.Format == GIF {
		return j.play(section, o, s)
	}

	shown := j.firstSprite(o)
	var caption []string
	switch err := j.loadSprite(section, &shown); {
	case err == nil:
		caption = append(caption, shown.describe())
	case len(s.body) == 0 && len(s.children) == 0:
		return nil, err
	case shown.hasContent():
		j.note("%v", err)
	}
	s.frames = []sprite{shown}
	caption = append(caption, s.describe()...)
	return s.still(strings.Join(caption, ", ")), nil
}

// readScene reads all of an object's scene except for its frames.
func (j *job) readScene(r sectionReader, o *object) *scene {
	s := &scene{transform: transform{scale: j.readRootScale(r), rotation: readRotation(r)}}
	if body, found := r.named("Body"); found {
		s.body = j.readBody(body, o.graphic.box(), s.transform)
	}
	s.children = j.readChildren(r, o, s.transform)
	return s
}

// describe returns what a caption says of a scene, beside its sprite.
func (s *scene) describe() (parts []string) {
	if s.transform.scale != unit {
		parts = append(parts, "scale "+formatPoint(s.transform.scale))
	}
	if s.transform.rotation != 0 {
		parts = append(parts, "rotation "+formatNumber(s.transform.rotation*180/math.Pi))
	}
	if len(s.body) > 0 {
		parts = append(parts, words.Count(len(s.body), "body part"))
	}
	if len(s.children) > 0 {
		parts = append(parts, words.Count(len(s.children), "child sprite"))
	}
	return parts
}

// buildObject reads an object's graphic and animation. animationName is "" for the one that it starts with.
func (j *job) buildObject(r sectionReader, animationName string) (*object, error) {
	o := &object{graphic: sprite{repeat: unit}}
	if graphic, found := r.named("Graphic"); found {
		o.graphic = j.readStill(graphic)
	}
	if set, found := r.named("AnimationSet"); found {
		animation, err := pickAnimation(j.buildSet(set.section.Name()), animationName)
		if err != nil && animationName != "" {
			return nil, err
		}
		if err != nil {
			j.note("its animation is left out: %v", err)
		}
		o.animation = animation
		o.frequency = r.number("AnimationFrequency", set.number("Frequency", 1))
	}
	if !o.graphic.hasContent() && o.animation != nil {
		o.graphic = j.readFrame(o.animation, firstFrame(o.animation))
	}

	g := &o.graphic
	if origin, isGiven := r.point("Origin"); isGiven {
		g.origin = origin
	}
	if size, isGiven := r.point("Size"); isGiven {
		g.size = size
	}
	g.pivot = g.readPivot(r) // A new Size alone leaves the graphic's pivot where it was.
	g.flip = cmp.Or(r.word("Flip"), g.flip)
	g.repeat = readRepeat(r, g.repeat)
	g.tint = readTint(r, g.tint)
	if g.hasContent() {
		j.noteBlendMode(r)
		if r.text("Shader") != "" || r.text("ShaderList") != "" {
			j.note("the shader of [%s] is not applied", r.name())
		}
	}
	return o, nil
}

func (j *job) noteBlendMode(r sectionReader) {
	if mode := r.word("BlendMode"); mode != "" && mode != "alpha" {
		j.note("the BlendMode %s of [%s] is not applied", ast.Quote(mode), r.name())
	}
}

// firstSprite returns what an object shows when it is created.
func (j *job) firstSprite(o *object) sprite {
	if o.animation == nil {
		return o.graphic
	}
	return j.spriteOfFrame(o, firstFrame(o.animation))
}

// spriteOfFrame returns a frame of an object's animation as the object shows it.
func (j *job) spriteOfFrame(o *object, frame sheet.Frame) sprite {
	s := j.readFrame(o.animation, frame)
	s.flip = cmp.Or(s.flip, o.graphic.flip)
	s.tint = cmp.Or(s.tint, o.graphic.tint)
	s.repeat = o.graphic.repeat
	return s
}

// readRotation returns an object's own rotation, in radians.
func readRotation(r sectionReader) float64 {
	degrees := math.Mod(r.number("Rotation", 0), 360)
	return degrees * math.Pi / 180
}

func readScale(r sectionReader) point {
	scale := r.vectorOrNumber("Scale", 1)
	return point{X: scale[0], Y: scale[1]}
}

// readRootScale returns the scale of the object that a picture is of. Its parent is not known.
func (j *job) readRootScale(r sectionReader) point {
	switch scale := readScale(r); {
	case r.has("Scale") && usesParentSpace(r, "scale"):
		j.note("its Scale is a share of its parent's size, and is not applied")
	case scale.X == 0 || scale.Y == 0:
		j.note("its Scale is 0, and is not applied")
	default:
		return scale
	}
	return unit
}

// usesParentSpace reports whether an object's "scale" or "position" is a share of its parent's size.
func usesParentSpace(r sectionReader, property string) bool {
	word := r.word("UseParentSpace")
	if word == "" {
		return r.text("ParentCamera") != ""
	}
	isTrue, _, _ := value.Bool(word)
	return isTrue || word == "both" || word == property
}
