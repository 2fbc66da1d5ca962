// Package style colours and aligns text for a terminal.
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

// Stdout paints if standard output is a terminal and NO_COLOR is not set.
func Stdout() Painter { return Painter(!color.NoColor) }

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
		if r < 0x300 {
			cells++
		} else if kind := width.LookupRune(r).Kind(); kind == width.EastAsianWide || kind == width.EastAsianFullwidth {
			cells += 2
		} else if !unicode.Is(unicode.Mn, r) {
			cells++
		}
	}
	return cells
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
		owed := 0
		for i, cell := range row {
			if owed += gaps[i]; cell.Text != "" {
				out.WriteString(strings.Repeat(" ", owed))
				out.WriteString(p.Paint(cell.Style, cell.Text))
				owed = 0
			}
			owed += widths[i] - Width(cell.Text)
		}
		out.WriteByte('\n')
	}
	return out.String()
}
