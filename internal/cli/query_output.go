package cli

import (
	"encoding/csv"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/internal/printable"
	"github.com/cfgtool/cfgtool/internal/style"
	"github.com/cfgtool/cfgtool/internal/words"
	"github.com/cfgtool/cfgtool/review"
)

// printRowsJSON prints sections in the shape of resolve --format json, which set --from reads.
func (a *app) printRowsJSON(rows []review.Row) {
	var buffer []byte
	var sections jsonObject
	for _, row := range rows {
		a.checkUTF8(row.Section.Name(), row.Section.Place)
		buffer = sections.appendName(buffer[:0], row.Section.Name())
		buffer = a.appendCellsJSON(buffer, row.Cells)
		a.stdout.Write(buffer)
	}
	a.printLine(sections.appendEnd(nil))
}

func (a *app) appendCellsJSON(out []byte, cells []review.Cell) []byte {
	keys := jsonObject{indent: "  "}
	for _, cell := range cells {
		items := cell.Value.RawItems()
		a.checkEntryUTF8(cell.Key, items, cell.Value)
		out = keys.appendName(out, cell.Key)
		out = appendJSONArray(out, items, appendJSONString)
	}
	return keys.appendEnd(out)
}

// gridOf lays rows out under a line of headings. A list is one cell, in orx syntax.
func gridOf(rows []review.Row, columns []string) [][]string {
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

// maxCellWidth keeps one long value, such as a shader, from padding every row of a table.
const maxCellWidth = 60

func (a *app) printTable(lines [][]string) {
	cells := make([][]style.Cell, len(lines))
	for i, line := range lines {
		for column, text := range line {
			cell := style.Cell{Style: style.Plain, Text: ast.Printable(text)}
			if column == 0 {
				cell.Text = printable.Line(text)
			}
			isInnerColumn := column > 0 && column < len(line)-1
			if isInnerColumn {
				cell.Text = words.Truncate(cell.Text, maxCellWidth)
			}
			if i == 0 {
				cell.Style = style.Bold
			}
			cells[i] = append(cells[i], cell)
		}
	}
	gaps := slices.Repeat([]int{2}, len(lines[0]))
	gaps[0] = 0
	a.stdout.WriteString(a.painter.Table(cells, gaps...))
}

func (a *app) printCSV(lines [][]string) error {
	for _, line := range lines {
		for i, text := range line {
			line[i] = escapeFormula(text)
		}
	}
	return csv.NewWriter(a.stdout).WriteAll(lines)
}

var signedNumber = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?$`)
})

// escapeFormula puts a ' before text that a spreadsheet would run as a formula.
func escapeFormula(text string) string {
	startsAsFormula := strings.IndexAny(strings.TrimSpace(text), "=+-@") == 0
	if startsAsFormula && !signedNumber().MatchString(text) {
		return "'" + text
	}
	return text
}
