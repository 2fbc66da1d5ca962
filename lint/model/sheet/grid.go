package sheet

import "strings"

// A direction is one way along the x or the y axis.
type direction struct {
	vertical bool
	sign     float64
}

var (
	right = direction{false, 1}
	down  = direction{true, 1}
)

func parseDirection(word string) (direction, bool) {
	switch strings.ToLower(word) {
	case "right":
		return right, true
	case "left":
		return direction{false, -1}, true
	case "down":
		return down, true
	case "up":
		return direction{true, -1}, true
	}
	return direction{}, false
}

// of returns the component of a point that lies along the direction.
func (d direction) of(p *Point) *float64 {
	if d.vertical {
		return &p.Y
	}
	return &p.X
}

// span returns the edge of an area at which the direction enters it, and that at which it leaves.
func (d direction) span(origin, size Point) (start, end float64) {
	near := *d.of(&origin)
	far := near + *d.of(&size)
	if d.sign < 0 {
		return far, near
	}
	return near, far
}

// A grid hands out the cells of a sheet in reading order. Cells may differ in size.
type grid struct {
	along, across    direction // within a row, and from one row to the next
	rowStart, rowEnd float64
	top, bottom      float64 // the edges of the first and the last row
	pitch            float64 // the height of a row of ordinary frames
	tallest          float64 // in the present row
	at               Point   // the corner at which the reading order enters the next cell
}

func newGrid(along, across direction, origin, size, frameSize Point) *grid {
	g := &grid{along: along, across: across, pitch: *across.of(&frameSize)}
	g.rowStart, g.rowEnd = along.span(origin, size)
	g.top, g.bottom = across.span(origin, size)
	g.tallest = g.pitch
	*along.of(&g.at) = g.rowStart
	*across.of(&g.at) = g.top
	return g
}

// makeRoom starts a new row if a cell does not fit in the present one.
func (g *grid) makeRoom(cell Point) {
	if g.along.sign*(*g.along.of(&g.at)-g.rowEnd)+*g.along.of(&cell) <= 0 {
		g.tallest = max(g.tallest, *g.across.of(&cell))
		return
	}
	*g.along.of(&g.at) = g.rowStart
	*g.across.of(&g.at) += g.across.sign * g.tallest
	g.tallest = g.pitch
}

// seek goes to a cell, counted from 0. It reports false if a row has no room for one.
func (g *grid) seek(index uint32, cell Point) bool {
	width := *g.along.of(&cell)
	perRow := g.along.sign * (g.rowEnd - g.rowStart) / width
	if !(perRow >= 1 && perRow < 1<<32) {
		return false
	}
	*g.along.of(&g.at) = g.rowStart + g.along.sign*width*float64(index%uint32(perRow))
	*g.across.of(&g.at) = g.top + g.across.sign*g.pitch*float64(index/uint32(perRow))
	return true
}

// inside reports whether the next cell ends before the last row does.
func (g *grid) inside(cell Point) bool {
	return g.across.sign*(*g.across.of(&g.at)-g.bottom)+*g.across.of(&cell) <= 0
}

// toOrigin returns how far the top left corner of a cell is from the corner at which it is entered.
func (g *grid) toOrigin(cell Point) (offset Point) {
	for _, d := range [...]direction{g.along, g.across} {
		if d.sign < 0 {
			*d.of(&offset) = -*d.of(&cell)
		}
	}
	return offset
}

// jump makes the cell with that top left corner the next one.
func (g *grid) jump(origin, cell Point) {
	offset := g.toOrigin(cell)
	g.at = Point{origin.X - offset.X, origin.Y - offset.Y}
}

// take returns the top left corner of the next cell, and moves past it.
func (g *grid) take(cell Point) Point {
	offset := g.toOrigin(cell)
	origin := Point{g.at.X + offset.X, g.at.Y + offset.Y}
	*g.along.of(&g.at) += g.along.sign * *g.along.of(&cell)
	return origin
}
