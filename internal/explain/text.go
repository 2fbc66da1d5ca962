// Package explain turns the resolver's explanations into text for people and JSON for programs.
//
// The resolver finds the steps of a lookup, and this package only words them, so that the command line and the editor
// say the same. [Key] shows one lookup step by step, [Section] shows each key of a section on one line, and [Data] is
// the JSON form. All text that comes from the config is made safe for a terminal.
package explain

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/internal/style"
	"github.com/cfgtool/cfgtool/internal/words"
	"github.com/cfgtool/cfgtool/resolver"
)

// maxCellWidth is the most characters of a value that a table shows. The heading has all of it.
const maxCellWidth = 56

// Items writes a value on one line, safe for a terminal.
func Items(items []string) string {
	if len(items) == 1 && items[0] == "" {
		return "(empty)"
	}
	return ast.Printable(strings.Join(items, " # "))
}

// Short is Items, cut to the width of a table's cell. A list that is cut says how long it is.
func Short(items []string) string {
	text := Items(items[:min(len(items), maxCellWidth)])
	if len(items) == 1 || utf8.RuneCountInString(text) <= maxCellWidth {
		return words.Truncate(text, maxCellWidth)
	}
	const countWidth = len(" (12 items)")
	return fmt.Sprintf("%s (%d items)", words.Truncate(text, maxCellWidth-countWidth), len(items))
}

// valueText returns the value of an assignment as it is written.
func valueText(a resolver.Assignment) string {
	if a.Quoted {
		return `"` + Short(a.Items) + `"`
	}
	return Short(a.Items)
}

// originText says where an assignment was made.
func originText(a resolver.Assignment) string {
	switch {
	case a.Author == resolver.BuiltIn:
		return "built in"
	case a.Place.Source == nil:
		return "set after loading"
	case a.Author == resolver.ByCommand:
		return "by the command at " + a.Place.String()
	}
	return a.Place.String()
}

func cell(s style.Style, text string) style.Cell {
	return style.Cell{Style: s, Text: ast.Printable(text)}
}
