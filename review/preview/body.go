package preview

import (
	"cmp"
	"math"
	"slices"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/review/preview/internal/canvas"
)

// A shape is the outline of one part of a body, with its object's scale and rotation applied.
type shape struct {
	outline []point
	solid   bool
}

// readBody reads a body's parts. full is the box that a part takes if it is told to fit its object.
func (j *job) readBody(body sectionReader, full canvas.Box, t transform) (shapes []shape) {
	for _, name := range body.list("PartList") {
		part := j.reader(name)
		outline := readOutline(part, full, t.scale)
		if len(outline) == 0 {
			j.note("orx makes no shape of the body part [%s]", ast.Printable(name))
			continue
		}
		if canvas.Around(outline[0], outline...).Size() == (point{}) {
			j.note("the body part [%s] has no size, or takes that of a text", ast.Printable(name))
			continue
		}
		for i := range outline {
			outline[i] = outline[i].Rotate(t.rotation)
		}
		shapes = append(shapes, shape{outline, part.flag("Solid")})
	}
	return shapes
}

func readOutline(part sectionReader, full canvas.Box, scale point) []point {
	const maxMeshVertices = 8 // orx ignores the rest.
	vertices := readVertices(part)
	var outline []point
	switch kind := part.word("Type"); {
	case kind == "sphere":
		return readCircle(part, full, scale)
	case kind == "box" && fitsObject(part, "TopLeft", "BottomRight"):
		outline = full.Outline()
	case kind == "box":
		first, _ := part.point("TopLeft")
		second, _ := part.point("BottomRight")
		outline = canvas.Around(first, second).Outline()
	case kind == "mesh" && len(vertices) >= 3:
		outline = convexHull(vertices[:min(len(vertices), maxMeshVertices)])
	case kind == "chain" && len(vertices) >= 2 && part.flag("Loop"):
		outline = append(vertices, vertices[0])
	case kind == "chain" && len(vertices) >= 2, kind == "edge" && len(vertices) == 2:
		outline = vertices
	}
	for i := range outline {
		outline[i] = outline[i].Mul(scale)
	}
	return outline
}

// fitsObject reports whether a part takes its object's size, given the two keys that would give it its own.
func fitsObject(part sectionReader, first, second string) bool {
	return !part.has(first) && !part.has(second) || part.word(first) == "full" || part.word(second) == "full"
}

func readVertices(part sectionReader) (vertices []point) {
	for _, item := range part.list("VertexList") {
		vertex, _ := parsePoint(item)
		vertices = append(vertices, vertex)
	}
	return vertices
}

// readCircle reads a sphere. It stays round, at the mean of the two scales.
func readCircle(part sectionReader, full canvas.Box, scale point) []point {
	center, _ := part.point("Center")
	radius := part.number("Radius", 0)
	if fitsObject(part, "Center", "Radius") {
		center = full.Min.Add(full.Max).Times(0.5)
		radius = max(full.Size().X, full.Size().Y) / 2
	}
	radius *= (math.Abs(scale.X) + math.Abs(scale.Y)) / 2
	center = center.Mul(scale)
	const sides = 96
	outline := make([]point, sides+1)
	for i := range outline {
		angle := 2 * math.Pi * float64(i) / sides
		outline[i] = center.Add(point{X: radius}.Rotate(angle))
	}
	return outline
}

// convexHull returns the closed line around some points. The physics engine fills in a mesh's hollows in this way.
func convexHull(points []point) []point {
	slices.SortFunc(points, func(a, b point) int { return cmp.Or(cmp.Compare(a.X, b.X), cmp.Compare(a.Y, b.Y)) })
	lower := halfHull(points)
	slices.Reverse(points)
	return append(lower, halfHull(points)[1:]...)
}

// halfHull is one pass of Andrew's monotone chain.
func halfHull(sorted []point) (hull []point) {
	for _, p := range sorted {
		for len(hull) >= 2 {
			before := hull[len(hull)-2]
			toLast := hull[len(hull)-1].Sub(before)
			toNext := p.Sub(before)
			if isConvex := toLast.X*toNext.Y > toLast.Y*toNext.X; isConvex {
				break
			}
			hull = hull[:len(hull)-1]
		}
		hull = append(hull, p)
	}
	return hull
}
