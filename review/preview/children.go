package preview

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/resolver/value"
	"github.com/cfgtool/cfgtool/review/preview/internal/canvas"
)

// maxChildren is how many children and further descendants a picture has at most.
const maxChildren = 1024

// readChildren returns the sprites of an object's descendants as they are when it is created, from back to front.
func (j *job) readChildren(r sectionReader, o *object, t transform) []placedSprite {
	if j.isThumbnail() {
		// A thumbnail must be quick, and children may need any number of textures.
		if r.text("ChildList") != "" {
			j.note("its children are not drawn here; cfgtool preview draws them")
		}
		return nil
	}
	c := &childReader{job: j, group: r.text("Group")}
	c.addChildrenOf(r, parent{graphic: o.graphic, transform: t})
	// Of two objects with the same depth and texture, orx draws the newer one first.
	slices.Reverse(c.sprites)
	slices.SortStableFunc(c.sprites, func(a, b placedSprite) int { return cmp.Compare(b.depth, a.depth) })

	all := c.sprites
	if own := j.firstSprite(o); own.texture != "" {
		all = append(slices.Clip(all), placedSprite{own, t})
	}
	if hasUncertainOrder(all) {
		j.note("sprites of different textures overlap at the same depth, so orx may draw them in another order")
	}
	return c.sprites
}

// hasUncertainOrder reports whether two sprites overlap that orx orders by the addresses of their textures.
func hasUncertainOrder(sprites []placedSprite) bool {
	bounds := make([]canvas.Box, len(sprites))
	for i := range sprites {
		bounds[i] = sprites[i].bounds()
		for k := range i {
			if sprites[i].depth != sprites[k].depth || sprites[i].texture == sprites[k].texture {
				continue
			}
			if overlap := bounds[i].Intersect(bounds[k]).Size(); overlap.X > 0 && overlap.Y > 0 {
				return true
			}
		}
	}
	return false
}

type childReader struct {
	*job
	// group is that of the object that the picture is of.
	group   string
	sprites []placedSprite
	count   int
	// ancestors are the sections whose children are being read.
	ancestors []string
}

// A parent is what a child's place depends on.
type parent struct {
	graphic sprite
	transform
}

func (c *childReader) addChildrenOf(r sectionReader, p parent) {
	c.ancestors = append(c.ancestors, r.section.Name())
	for item := range r.section.Value("ChildList").Items() {
		c.count++
		if c.count > maxChildren {
			c.note("only the first %d children are drawn", maxChildren)
			break
		}
		if name := r.read("ChildList", item); name != "" {
			c.addChild(c.reader(name), p)
		}
	}
	c.ancestors = c.ancestors[:len(c.ancestors)-1]
}

func (c *childReader) addChild(r sectionReader, p parent) {
	if reason := c.whyLeftOut(r); reason != "" {
		c.note("the child [%s] is left out: %s", r.name(), reason)
		return
	}
	o, _ := c.buildObject(r, "") // This fails only for an animation that is asked for by name.
	placed := placedSprite{c.firstSprite(o), placeChild(r, o.graphic, p)}
	isInvisible := placed.isTransparent() || placed.scale.X == 0 || placed.scale.Y == 0
	if placed.hasContent() && !isInvisible {
		if err := c.loadSprite(r.section.Name(), &placed.sprite); err != nil {
			c.note("the child [%s] is left out: %v", r.name(), err)
		} else {
			c.sprites = append(c.sprites, placed)
		}
	}
	if group := r.text("Group"); group != "" && group != cmp.Or(c.group, "default") {
		c.note("the child [%s] has a Group of its own, so a camera may draw it in another order", r.name())
	}
	c.addChildrenOf(r, parent{graphic: o.graphic, transform: placed.transform})
}

// whyLeftOut returns why a child cannot be placed, or "".
func (c *childReader) whyLeftOut(r sectionReader) string {
	switch {
	case !r.section.Exists():
		return "there is no such section"
	case slices.Contains(c.ancestors, r.section.Name()):
		return "it is its own descendant"
	case r.text("ParentCamera") != "":
		return "its place depends on a camera"
	case r.text("Position") == "" && r.has("SphericalPosition"):
		return "previews do not read a SphericalPosition"
	}
	for _, word := range ignoredFromParent(r) {
		if !slices.Contains([]string{"rotation", "scale", "position.rotation", "position.scale"}, word) {
			return "previews cannot ignore the parent's " + ast.Quote(word)
		}
	}
	return ""
}

// ignoredFromParent returns the words that say which parts of its parent's transform a child does not follow.
func ignoredFromParent(r sectionReader) []string {
	text := r.word("IgnoreFromParent")
	if strings.Contains(text, "none") {
		return nil
	}
	isSeparator := func(c rune) bool { return c != '.' && !unicode.IsLetter(c) }
	return strings.FieldsFunc(text, isSeparator)
}

// placeChild returns a child's transform in the scene. Like orx, it multiplies scales and adds rotations, so that a
// child is never skewed.
func placeChild(r sectionReader, graphic sprite, p parent) transform {
	ignored := ignoredFromParent(r)
	local := transform{scale: readChildScale(r, graphic, p.graphic), rotation: readRotation(r)}
	t := local
	if !slices.Contains(ignored, "scale") {
		t.scale = finitePoint(t.scale.Mul(p.scale))
	}
	if !slices.Contains(ignored, "rotation") {
		t.rotation += p.rotation
	}

	position := readPosition(r, p.graphic)
	forOffset := p.transform
	if slices.Contains(ignored, "position.scale") {
		forOffset.scale = unit
	}
	if slices.Contains(ignored, "position.rotation") {
		forOffset.rotation = 0
	}
	// The point of the parent that words name stays on the parent, whatever the child ignores.
	offset := p.applyToVector(position.onParent).Add(forOffset.applyToVector(position.offset))
	if position.anchor != "" {
		toPivot := graphic.pivot.Sub(graphic.pointAt(position.anchor))
		if len(ignored) > 0 {
			offset = offset.Add(t.applyToVector(toPivot))
		} else {
			offset = offset.Add(p.applyToVector(local.applyToVector(toPivot)))
		}
	}
	t.position = finitePoint(p.position.Add(offset))
	t.depth = p.depth + position.depth
	return t
}

func readChildScale(r sectionReader, graphic, parentGraphic sprite) point {
	scale := readScale(r)
	if !r.has("Scale") || !usesParentSpace(r, "scale") {
		return scale
	}
	size := graphic.extent()
	if size.X <= 0 || size.Y <= 0 {
		size = unit
	}
	parentSize := parentGraphic.extent()
	return finitePoint(scale.Mul(point{X: parentSize.X / size.X, Y: parentSize.Y / size.Y}))
}

// A childPosition is the parts of a Position, whose fullest form is "center -> top left (1, 2, 3)".
type childPosition struct {
	// anchor names the point of the child that goes to the position. It is "" for the pivot.
	anchor string
	// onParent is the point of the parent that the words name, and offset leads on from there.
	onParent, offset point
	depth            float64
}

func readPosition(r sectionReader, parentGraphic sprite) (position childPosition) {
	text := r.word("Position")
	if anchor, rest, found := strings.Cut(text, "->"); found {
		position.anchor = strings.TrimSpace(anchor)
		text = rest
	}
	words, offset := splitPosition(text)
	if words != "" {
		position.onParent = alignedPoint(words, parentGraphic.box())
	}
	position.offset = point{X: offset[0], Y: offset[1]}
	position.depth = offset[2]
	if usesParentSpace(r, "position") {
		position.offset = position.offset.Mul(parentGraphic.extent())
	}
	return position
}

// splitPosition splits a text such as "top left (1, 2)" into its words and its offset. A lone number is a depth.
func splitPosition(text string) (words string, offset [3]float64) {
	start := strings.IndexAny(text, "0123456789({+-.")
	if start < 0 {
		return strings.TrimSpace(text), offset
	}
	offset, isVector := parseVector(text[start:])
	if !isVector {
		depth, _, _ := value.Float(text[start:])
		offset[2] = finite(depth)
	}
	return strings.TrimSpace(text[:start]), offset
}
