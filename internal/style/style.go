// Package style colours and aligns text for a terminal.
//
// Callers make the user's text printable first. A [Painter] then adds colour, or leaves the text plain for a pipe.
// Its tables align by terminal cells, so they hold for wide and combining characters too.
package style

import (
	"strings"
	"unicode"

	"github.com/fatih/color"
	"golang.org/x/text/width"
)

// A Style is a colour or a weight.
type Style color.Attribute

// The styles.
const (
	Plain  = Style(color.Reset)
	Bold   = Style(color.Bold)
	Faint  = Style(color.Faint)
	Red    = Style(color.FgRed)
	Green  = Style(color.FgGreen)
	Yellow = Style(color.FgYellow)
	Cyan   = Style(color.FgCyan)
)

// A Painter applies styles if it is true.
type Painter bool

// NoColor is the Painter that leaves text plain.
const NoColor Painter = false

// Stdout paints if standard output is a terminal and NO_COLOR is not set.
func Stdout() Painter {
	return Painter(!color.NoColor)
}

// Paint returns text in a style.
func (p Painter) Paint(s Style, text string) string {
	if !p || s == Plain || text == "" {
		return text
	}
	c := color.New(color.Attribute(s))
	c.EnableColor()
	return c.Sprint(text)
}

// Width returns the number of cells that text takes up.
func Width(text string) (cells int) {
	for _, r := range text {
		cells += runeWidth(r)
	}
	return cells
}

func runeWidth(r rune) int {
	const firstCombiningMark = 0x300 // All before it take one cell, which spares most text the tables.
	if r < firstCombiningMark {
		return 1
	}
	if unicode.Is(unicode.Mn, r) {
		return 0
	}
	kind := width.LookupRune(r).Kind()
	if kind == width.EastAsianWide || kind == width.EastAsianFullwidth {
		return 2
	}
	return 1
}

// A Cell is text in a style.
type Cell struct {
	Style
	Text string
}

// Table lays rows out in columns, with gaps[i] spaces before column i.
func (p Painter) Table(rows [][]Cell, gaps ...int) string {
	widths := make([]int, len(gaps))
	for _, row := range rows {
		for i, cell := range row {
			widths[i] = max(widths[i], Width(cell.Text))
		}
	}
	var out strings.Builder
	for _, row := range rows {
		// Padding is written only before a text, so that no line ends in blanks.
		padding := 0
		for i, cell := range row {
			padding += gaps[i]
			if cell.Text != "" {
				out.WriteString(strings.Repeat(" ", padding))
				out.WriteString(p.Paint(cell.Style, cell.Text))
				padding = 0
			}
			padding += widths[i] - Width(cell.Text)
		}
		out.WriteByte('\n')
	}
	return out.String()
}
