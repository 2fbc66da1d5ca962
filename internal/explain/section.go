package explain

import (
	"strings"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/internal/style"
	"github.com/cfgtool/cfgtool/resolver"
)

// Section writes up to maxKeys keys of a section, each with its value and where that comes from.
func Section(s resolver.Section, painter style.Painter, maxKeys int) string {
	heading := painter.Paint(style.Bold, ast.Printable("["+s.Name()+"]"))
	if names := ancestors(s); len(names) > 0 {
		heading += ast.Printable(" inherits from " + strings.Join(names, ", then "))
	}
	if place := s.Place(); place.Source != nil {
		heading += "   " + painter.Paint(style.Cyan, ast.Printable(place.String()))
	}
	var rows [][]style.Cell
	for key := range s.All() {
		if len(rows) == maxKeys {
			rows = append(rows, []style.Cell{{Text: "..."}})
			break
		}
		rows = append(rows, keyRow(s.Explain(key)))
	}
	if len(rows) == 0 {
		return heading + "\n\n  It has no keys.\n"
	}
	return heading + "\n\n" + painter.Table(rows, 2, 2, 3, 3)
}

// ancestors returns the names of a section's parents, nearest first. It stops where they form a cycle.
func ancestors(s resolver.Section) (names []string) {
	seen := map[string]bool{}
	for section := range s.Lineage() {
		name := section.Name()
		if seen[name] {
			break
		}
		seen[name] = true
		if name != s.Name() {
			names = append(names, name)
		}
	}
	return names
}

// keyRow returns a key, its value, the route of its lookup, and the place of the last assignment on that route.
func keyRow(x resolver.Explanation) []style.Cell {
	var route []string
	var place string
	for _, step := range x.Steps {
		if len(step.Parts) == 0 {
			continue
		}
		place = originText(step.Parts[len(step.Parts)-1])
		switch {
		case len(route) > 0:
			route = append(route, step.Section+"."+step.Key)
		case step.Section == x.Section:
			route = append(route, "own")
		default:
			route = append(route, "from "+step.Section)
		}
	}
	return []style.Cell{
		cell(style.Plain, x.Key),
		valueCell(x.Value),
		cell(style.Plain, strings.Join(route, " -> ")),
		cell(style.Cyan, place),
	}
}

// valueCell shows a value, and the result of one that is a single % item.
func valueCell(v resolver.Value) style.Cell {
	if !v.Exists() {
		return cell(style.Red, "no value")
	}
	text := Short(v.RawItems())
	if v.Len() == 1 {
		if computed := compute(v); len(computed) == 1 && !computed[0].Failed {
			text += " = " + Short([]string{computed[0].Result})
		}
	}
	return cell(style.Green, text)
}
