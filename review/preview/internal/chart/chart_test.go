package chart

import (
	"math"
	"strings"
	"testing"

	"github.com/cfgtool/cfgtool/review/preview/internal/canvas"
)

func TestTicksAreRound(t *testing.T) {
	for s, want := range map[scale]string{{0, 1}: "0 0.25 0.5 0.75 1", {-0.31, 0.1}: "-0.2 0", {7, 260}: "100 200"} {
		var labels []string
		for _, tick := range s.ticks(4) {
			labels = append(labels, label(tick))
		}
		if got := strings.Join(labels, " "); got != want {
			t.Errorf("%v: got %s, want %s", s, got, want)
		}
	}
}

func TestLineFillsItsAreaAndBreaksAtNaN(t *testing.T) {
	points := []canvas.Point{{X: 0, Y: 5}, {X: 1, Y: 7}, {X: 2, Y: math.NaN()}, {X: 3, Y: 7}, {X: 4, Y: 5}}
	svg := canvas.NewSVG(162, Height(1, 162))
	Draw(svg, 162, 4, []Plot{{Lines: []Line{{Points: points}}}})
	const want = `d="M46.50 78.50L71.50 24.50M121.50 24.50L146.50 78.50"`
	if got := string(svg.Encode()); !strings.Contains(got, want) {
		t.Errorf("there is no %s in %s", want, got)
	}
}
