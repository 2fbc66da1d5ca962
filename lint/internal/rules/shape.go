package rules

import (
	"slices"
	"strings"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/lint/model"
	"github.com/cfgtool/cfgtool/lint/model/sheet"
	"github.com/cfgtool/cfgtool/lint/rule"
)

var badShape = &rule.Rule{
	Name:      "bad-shape",
	Severity:  ast.Warning,
	Summary:   "A body part that has no area, or is not the shape that it is written as",
	Unanimous: true,
	Needs:     []rule.AnyFact{builtinKinds},
	Section:   checkShapes,
}

func checkShapes(p *rule.Pass, s *model.Section) {
	kinds := builtinKinds.Of(p)
	if isBuiltAs(p, s, kinds.part) {
		checkShape(p, s.Name)
	}
	if s.NamesSections && isBuiltAs(p, s, kinds.object) && p.Value(s.Name, "Body").Exists() {
		checkFittedParts(p, s)
	}
}

// maxMeshPoints is how many points of a mesh orx reads.
const maxMeshPoints = 8

func checkShape(p *rule.Pass, part string) {
	switch shape := strings.ToLower(p.Value(part, "Type").Raw()); shape {
	case "box":
		checkBox(p, part)
	case "mesh", "edge", "chain":
		list := p.Value(part, "VertexList")
		var points []sheet.Point
		for item := range list.Items() {
			point, known := pointOf(item)
			if !known {
				return
			}
			if shape != "mesh" && len(points) > 0 && point == points[len(points)-1] {
				p.Reportf(item.Place(),
					"this point is the same as the one before, which the physics library does not allow")
			}
			points = append(points, point)
		}
		if shape == "mesh" && len(points) >= 3 && len(points) <= maxMeshPoints {
			checkMesh(p, part, points)
		}
	}
}

func checkBox(p *rule.Pass, part string) {
	first, second := p.Value(part, "TopLeft"), p.Value(part, "BottomRight")
	a, hasFirst := pointOf(first)
	b, hasSecond := pointOf(second)
	isKnown := hasFirst == first.Exists() && hasSecond == second.Exists() && (hasFirst || hasSecond)
	if !isKnown || isDanglingReference(p, part, "TopLeft") || isDanglingReference(p, part, "BottomRight") {
		return
	}
	at := second.Place()
	if !hasSecond {
		at = first.Place()
	}
	s := p.Section(part)
	if hasMisspeltKey(p, s, "TopLeft") || hasMisspeltKey(p, s, "BottomRight") {
		return
	}
	if (a.X == b.X || a.Y == b.Y) && !mayChange(p, part, "TopLeft") && !mayChange(p, part, "BottomRight") {
		p.Reportf(at, "the box %s goes from (%g, %g) to (%g, %g), and so has no area",
			ast.Quote(part), a.X, a.Y, b.X, b.Y)
	} else if !hasSecond && !mayChange(p, part, "BottomRight") {
		p.Reportf(at, "the box %s has no BottomRight, so it ends at (0, 0), and does not fit the object",
			ast.Quote(part))
	}
}

// crossProduct is positive or negative as c lies on one side or the other of the line from a to b.
func crossProduct(a, b, c sheet.Point) float64 {
	return (b.X-a.X)*(c.Y-a.Y) - (b.Y-a.Y)*(c.X-a.X)
}

// isInTriangle reports whether q lies strictly inside the triangle of a, b and c.
func isInTriangle(q, a, b, c sheet.Point) bool {
	winding := crossProduct(a, b, c)
	isInside := func(from, to sheet.Point) bool { return crossProduct(from, to, q)*winding > 0 }
	return isInside(a, b) && isInside(b, c) && isInside(c, a)
}

// checkMesh finds a point that lies inside a triangle of three others. The physics library takes the convex hull.
func checkMesh(p *rule.Pass, part string, points []sheet.Point) {
	list := p.Value(part, "VertexList")
	hasArea := false
	for i, a := range points {
		for j, b := range points[i+1:] {
			for _, c := range points[i+j+2:] {
				hasArea = hasArea || crossProduct(a, b, c) != 0
				inner := slices.IndexFunc(points, func(q sheet.Point) bool { return isInTriangle(q, a, b, c) })
				if inner >= 0 {
					p.Reportf(list.Item(inner).Place(), "this point makes the mesh %s concave, so orx leaves it out; "+
						"use several convex parts", ast.Quote(part))
					return
				}
			}
		}
	}
	if !hasArea {
		p.Reportf(list.Place(), "the points of the mesh %s lie on one line, so it has no area", ast.Quote(part))
	}
}

// sizeKeys are the two keys that give each shape its size.
var sizeKeys = map[string][2]string{"box": {"TopLeft", "BottomRight"}, "sphere": {"Center", "Radius"}}

// checkFittedParts finds a box or a sphere that takes its size from an object that has none.
func checkFittedParts(p *rule.Pass, s *model.Section) {
	for _, key := range []string{"Graphic", "AnimationSet", "Size"} {
		if p.Value(s.Name, key).Raw() != "" || isDanglingReference(p, s.Name, key) {
			return
		}
	}
	for part := range p.Physics().PartsOf(s.Name) {
		pair, canFit := sizeKeys[strings.ToLower(p.Value(part.Name, "Type").Raw())]
		if !canFit {
			continue
		}
		first, second := p.Value(part.Name, pair[0]), p.Value(part.Name, pair[1])
		isFull := strings.EqualFold(first.Raw(), "full") || strings.EqualFold(second.Raw(), "full")
		isFitted := isFull || !first.Exists() && !second.Exists()
		isDangling := isDanglingReference(p, part.Name, pair[0]) || isDanglingReference(p, part.Name, pair[1])
		if !isFitted || isDangling || hasUndeclaredAncestor(p, s) {
			continue
		}
		mayGetSize := func(key string) bool { return mayChange(p, s.Name, key) || hasMisspeltKey(p, s, key) }
		if p.Value(s.Name, "Texture").Exists() || slices.ContainsFunc([]string{"Graphic", "Size"}, mayGetSize) {
			return
		}
		p.Reportf(p.Value(s.Name, "Body").Place(),
			"the part %s takes its size from %s, which has no Graphic and no Size",
			ast.Quote(part.Name), ast.Quote(s.Name))
	}
}
