package cli

import (
	"encoding/csv"
	"regexp"
	"strings"
	"sync"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/internal/style"
	"github.com/cfgtool/cfgtool/review"
)

// printRowsJSON prints sections in the shape of resolve --format json, which set --from reads.
func (a *app) printRowsJSON(rows []review.Row) {
	out := []byte{'{'}
	for i, row := range rows {
		if i > 0 {
			out = append(out, ',')
		}
		a.checkUTF8(row.Section.Name(), row.Section.Place)
		out = append(appendString(append(out, "\n  "...), row.Section.Name()), ": {"...)
		for j, cell := range row.Cells {
			if j > 0 {
				out = append(out, ',')
			}
			items := cell.Value.RawItems()
			a.checkUTF8(cell.Key, cell.Value.Place)
			for _, item := range items {
				a.checkUTF8(item, cell.Value.Place)
			}
			out = append(appendString(append(out, "\n    "...), cell.Key), ": "...)
			out = appendArray(out, items, appendString)
		}
		if len(row.Cells) > 0 {
			out = append(out, "\n  "...)
		}
		out = append(out, '}')
	}
	if len(rows) > 0 {
		out = append(out, '\n')
	}
	a.out.Write(append(out, "}\n"...))
}

// grid lays rows out under a line of headings. A list is one cell, in orx syntax.
func grid(rows []review.Row, columns []string) [][]string {
	index := map[string]int{}
	for i, key := range columns {
		index[key] = i + 1
	}
	lines := [][]string{append([]string{"Section"}, columns...)}
	for _, row := range rows {
		line := make([]string, 1+len(columns))
		line[0] = row.Section.Name()
		for _, cell := range row.Cells {
			line[index[cell.Key]] = strings.Join(cell.Value.RawItems(), " # ")
		}
		lines = append(lines, line)
	}
	return lines
}

// widestCell keeps one long value, such as a shader, from padding every row of a table.
const widestCell = 60

func (a *app) printTable(lines [][]string) {
	cells := make([][]style.Cell, len(lines))
	for i, line := range lines {
		for column, text := range line {
			cell := style.Cell{Style: style.Plain, Text: ast.Printable(text)}
			if column == 0 {
				cell.Text = ast.PrintableLine(text)
			}
			if column > 0 && column < len(line)-1 && len(cell.Text) > widestCell {
				cell.Text = shortened(cell.Text)
			}
			if i == 0 {
				cell.Style = style.Bold
			}
			cells[i] = append(cells[i], cell)
		}
	}
	gaps := make([]int, len(lines[0]))
	for i := 1; i < len(gaps); i++ {
		gaps[i] = 2
	}
	a.out.WriteString(a.paint.Table(cells, gaps...))
}

func shortened(text string) string {
	if characters := []rune(text); len(characters) > widestCell {
		return string(characters[:widestCell-3]) + "..."
	}
	return text
}

func (a *app) printCSV(lines [][]string) error {
	for _, line := range lines {
		for i, text := range line {
			line[i] = spreadsheetText(text)
		}
	}
	return csv.NewWriter(a.out).WriteAll(lines)
}

var signedNumber = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?$`)
})

// spreadsheetText puts a ' before text that a spreadsheet would run as a formula.
func spreadsheetText(text string) string {
	start := strings.TrimSpace(text)
	if strings.IndexAny(start, "=+-@") == 0 && !signedNumber().MatchString(text) {
		return "'" + text
	}
	return text
}
