package main

import (
	"fmt"
	"image"
	"strings"
)

// sight returns how far the hero sees.
func (g *game) sight() int {
	const (
		day     = 100
		byTorch = 5
		night   = 2
	)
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
		cells := g.cells.Read(rows)
		looks := g.looks.Read(rows)
		isCreature := g.healths.ReadOptional(rows) != nil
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
	glyphs := g.glyphs()
	eye := g.place(g.hero())
	sight := g.sight()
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
	phase := "day"
	h := g.health(g.hero())
	weight := g.hero().Weight()
	if g.isNight() {
		phase = "night"
	}
	when := fmt.Sprintf("%s, turn %d, %s.", g.level().Section(), g.clock().turn, phase)
	load := fmt.Sprintf("Carrying %v of %v: %s", weight.Contents, weight.Max, strings.Join(carried, ", "))
	g.say("%s HP %d of %d. %s", when, h.HP, h.Max, load)
}
