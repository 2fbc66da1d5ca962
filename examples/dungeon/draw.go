package main

import (
	"fmt"
	"image"
	"strings"
)

// sight returns how far the hero sees.
func (g *game) sight() int {
	const day, byTorch, night = 100, 5, 2
	if !g.isNight() {
		return day
	}
	for rows := range g.Query(g.lights).Within(g.hero()).Rows() {
		for _, flame := range g.lights.Read(rows) {
			if flame.Fuel > 0 {
				return byTorch
			}
		}
	}
	return night
}

// glyphs returns what is on each cell. A creature hides what it stands on.
func (g *game) glyphs() map[image.Point]string {
	glyphs := map[image.Point]string{}
	for rows := range g.Query(g.cells, g.looks).Within(g.level()).Rows() {
		cells, looks, isCreature := g.cells.Read(rows), g.looks.Read(rows), g.healths.ReadOptional(rows) != nil
		for i, at := range cells {
			if isCreature || glyphs[image.Point(at)] == "" {
				glyphs[image.Point(at)] = looks[i].Glyph
			}
		}
	}
	return glyphs
}

func (g *game) draw() {
	ground, _ := g.terrains.Get(g.level())
	glyphs, eye, sight := g.glyphs(), g.place(g.hero()), g.sight()
	for y, row := range ground.Rows {
		var line strings.Builder
		for x, tile := range []byte(row) {
			switch at := image.Pt(x, y); {
			case distance(at, eye) > sight:
				line.WriteByte(' ')
			case glyphs[at] != "":
				line.WriteString(glyphs[at])
			default:
				line.WriteByte(tile)
			}
		}
		g.say("%s", strings.TrimRight(line.String(), " "))
	}
	g.drawStatus()
}

func (g *game) drawStatus() {
	var carried []string
	for _, it := range g.hero().Contents() {
		name := it.Section()
		if it.Quantity() != 1 {
			name = fmt.Sprint(it.Quantity(), " ", name)
		}
		for _, inner := range it.Contents() {
			name += fmt.Sprintf(" (%v %s)", inner.Quantity(), inner.Section())
		}
		carried = append(carried, name)
	}
	phase, h, weight := "day", g.health(g.hero()), g.hero().Weight()
	if g.isNight() {
		phase = "night"
	}
	g.say("%s, turn %d, %s. HP %d of %d. Carrying %v of %v: %s",
		g.level().Section(), g.clock().turn, phase, h.HP, h.Max, weight.Contents, weight.Max, strings.Join(carried, ", "))
}
