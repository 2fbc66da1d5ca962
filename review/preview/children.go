package preview

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/resolver/value"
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
	slices.SortStableFunc(c.sprites, func(a, b placedSprite) int { return cmp.Compare(b.depth, a.depth) })
	return c.sprites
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
		if !slices.Contains([]string{"none", "rotation", "scale", "position.rotation", "position.scale"}, word) {
			return "previews cannot ignore the parent's " + ast.Quote(word)
		}
	}
	return ""
}

func ignoredFromParent(r sectionReader) []string {
	isSeparator := func(c rune) bool { return c != '.' && !unicode.IsLetter(c) }
	return strings.FieldsFunc(r.word("IgnoreFromParent"), isSeparator)
}

// placeChild returns a child's transform in the scene. Like orx, it multiplies scales and adds rotations, so that a
// child is never skewed.
func placeChild(r sectionReader, graphic sprite, p parent) transform {
	t := readLocalTransform(r, graphic, p.graphic)
	ignored := ignoredFromParent(r)
	if !slices.Contains(ignored, "scale") {
		t.scale = finitePoint(t.scale.Mul(p.scale))
	}
	if !slices.Contains(ignored, "rotation") {
		t.rotation += p.rotation
	}
	if !slices.Contains(ignored, "position.scale") {
		t.position = t.position.Mul(p.scale)
	}
	if !slices.Contains(ignored, "position.rotation") {
		t.position = t.position.Rotate(p.rotation)
	}
	t.position = finitePoint(t.position.Add(p.position))
	t.depth += p.depth
	return t
}

// readLocalTransform returns a child's transform relative to its parent.
func readLocalTransform(r sectionReader, graphic, parentGraphic sprite) transform {
	t := transform{scale: readScale(r), rotation: readRotation(r)}
	parentSize := parentGraphic.extent()
	if r.has("Scale") && usesParentSpace(r, "scale") {
		size := graphic.extent()
		if size.X <= 0 || size.Y <= 0 {
			size = unit
		}
		t.scale = finitePoint(t.scale.Mul(point{X: parentSize.X / size.X, Y: parentSize.Y / size.Y}))
	}

	// In "top left -> (1, 2)", the part before the arrow is the point of the child that goes to the position.
	anchor, position, hasAnchor := strings.Cut(r.word("Position"), "->")
	if !hasAnchor {
		position = anchor
	}
	words, offset := splitPosition(position)
	t.position = point{X: offset[0], Y: offset[1]}
	t.depth = offset[2]
	if usesParentSpace(r, "position") {
		t.position = t.position.Mul(parentSize)
		t.depth = 0 // orx multiplies it by the parent's depth, and a sprite has none.
	}
	if words != "" {
		t.position = t.position.Add(alignedPoint(words, parentGraphic.box()))
	}
	anchor = strings.TrimSpace(anchor)
	if hasAnchor && anchor != "" {
		shift := graphic.pivot.Sub(graphic.pointAt(anchor))
		t.position = t.position.Add(shift.Mul(t.scale).Rotate(t.rotation))
	}
	return t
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
