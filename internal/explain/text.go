// Package explain writes explanations for people and for programs.
package explain

import (
	"fmt"
	"slices"
	"strings"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/internal/style"
	"github.com/cfgtool/cfgtool/resolver"
)

// longestCell is the most characters of a value that a table shows. The heading has all of it.
const longestCell = 56

// Items writes a value on one line, safe for a terminal.
func Items(items []string) string {
	if len(items) == 1 && items[0] == "" {
		return "(empty)"
	}
	return ast.Printable(strings.Join(items, " # "))
}

// Short is Items, cut to the width of a table's cell.
func Short(items []string) string {
	text := []rune(Items(items[:min(len(items), longestCell)]))
	if len(text) <= longestCell {
		return string(text)
	}
	if len(items) > 1 {
		return fmt.Sprintf("%s... (%d items)", string(text[:longestCell-14]), len(items))
	}
	return string(text[:longestCell-3]) + "..."
}

func written(a resolver.Assignment) string {
	if a.Quoted {
		return `"` + Short(a.Items) + `"`
	}
	return Short(a.Items)
}

func where(a resolver.Assignment) string {
	switch {
	case a.Author == resolver.BuiltIn:
		return "built in"
	case a.Author == resolver.ByCommand && a.Place.Source != nil:
		return "by the command at " + a.Place.String()
	case a.Place.Source == nil:
		return "set after loading"
	}
	return a.Place.String()
}

func row(label string, look style.Style, text, place string) []style.Cell {
	return []style.Cell{{Text: ast.Printable(label)}, {Style: look, Text: ast.Printable(text)}, {Style: style.Cyan, Text: ast.Printable(place)}}
}

// Key writes how one key gets its value, or why it has none.
func Key(x resolver.Explanation, paint style.Painter) string {
	name := paint.Paint(style.Bold, ast.Printable(x.Section+"."+x.Key))
	heading := name + " has no value"
	if x.Value.Exists() {
		heading = name + " = " + paint.Paint(style.Green, Items(x.Value.RawItems()))
	}
	var rows [][]style.Cell
	for i, step := range x.Steps {
		arrow := "-> "
		if i == 0 {
			arrow = ""
		}
		rows = append(rows, stepRows(arrow, step, x.Section)...)
	}
	text := heading + "\n\n" + paint.Table(rows, 2, 2, 3)
	for _, paragraph := range [][]string{outcome(x), loading(x)} {
		if len(paragraph) > 0 {
			text += "\n"
		}
		for _, line := range paragraph {
			text += "  " + ast.Printable(line) + "\n"
		}
	}
	return text
}

func stepRows(arrow string, step resolver.Step, asked string) (rows [][]style.Cell) {
	label, state := arrow+step.Section+"."+step.Key, "not set"
	if !step.Declared {
		state = "no such section"
	}
	switch step.Kind {
	case resolver.Inherits:
		rows = append(rows, row(label, style.Plain, fmt.Sprintf("%s; %s inherits from %s", state, step.Section, step.Next), step.Place.String()))
	case resolver.InheritsDefault:
		rows = append(rows, row(label, style.Plain, fmt.Sprintf("%s; the default parent is %s", state, step.Next), step.Place.String()))
	case resolver.Ends:
		if step.Declared {
			state += fmt.Sprintf(", and %s has no parent", step.Section)
		}
		rows = append(rows, row(label, style.Red, state, step.Place.String()))
	}
	for i, part := range step.Parts {
		look, text := style.Plain, written(part)
		if step.Kind == resolver.Finds {
			look = style.Green
		}
		switch {
		case part.Appends:
			text = "+= " + text
		case part.Section != step.Section:
			text += ", copied from " + part.Section
		case text == "@":
			text += ", the section that was asked: " + asked
		case step.Shortened:
			text += ", met again, so read as @" + step.Next
		}
		if i > 0 {
			label = ""
		}
		rows = append(rows, row(label, look, text, where(part)))
	}
	for i, earlier := range step.Overridden {
		verb, text := "overrides", written(earlier)
		if earlier.Appends {
			text = "+= " + text
		}
		if i == len(step.Overridden)-1 && step.ClearedBy.Source != nil {
			verb, text = "was", text+", until cleared at "+step.ClearedBy.String()
		}
		rows = append(rows, row("     "+verb, style.Faint, text, where(earlier)))
	}
	for _, hidden := range step.Hidden {
		rows = append(rows, row("     hides", style.Faint, hidden.Section+"."+hidden.Key+" = "+written(hidden), where(hidden)))
	}
	if step.Kind == resolver.Restarts {
		rows = append(rows, row("-> <nameless>"+step.Parts[0].Items[0][1:], style.Plain, "starts again from "+step.Next, ""))
	}
	return rows
}

// A Computed is what an item gives when it is read, where that is not its text.
type Computed struct {
	Item    int    `json:"item"`
	Written string `json:"written"`
	Result  string `json:"result"`
	Failed  bool   `json:"failed,omitempty"`
	Problem string `json:"problem,omitempty"`
}

// Compute runs each % item of a value.
func Compute(v resolver.Value) (all []Computed) {
	for i := range v.Len() {
		if item := v.Item(i); strings.HasPrefix(item.Raw(), "%") {
			result, err := item.String()
			c := Computed{Item: i, Written: item.Raw(), Result: result, Failed: !resolver.Usable(err)}
			if err != nil {
				c.Problem = resolver.Diagnose(err).Message
			}
			if all = append(all, c); resolver.Diagnose(err).Rule == resolver.RuleLimit {
				break
			}
		}
	}
	return all
}

func outcome(x resolver.Explanation) (lines []string) {
	if x.Value.Exists() {
		for _, c := range Compute(x.Value) {
			subject := "It"
			if x.Value.Len() > 1 {
				subject = fmt.Sprintf("Item %d", c.Item+1)
			}
			switch {
			case c.Failed:
				lines = append(lines, subject+" is "+c.Problem)
			case c.Problem != "":
				lines = append(lines, fmt.Sprintf("%s computes to %s (%s)", subject, Items([]string{c.Result}), c.Problem))
			default:
				lines = append(lines, subject+" computes to "+Items([]string{c.Result}))
			}
		}
		return lines
	}
	return []string{Why(x)}
}

// Why says in a sentence why a key has no value.
func Why(x resolver.Explanation) string {
	if err := x.Value.Err(); err != resolver.ErrNotFound {
		return "The lookup does not end: " + resolver.Diagnose(err).Message + "."
	}
	b := x.Break()
	why := fmt.Sprintf("Neither %s nor any parent sets %s.", ast.Quote(b.Section), ast.Quote(b.Key))
	if b.Undeclared != "" {
		why = fmt.Sprintf("There is no section %s.", ast.Quote(b.Undeclared))
	}
	if b.Nearest != "" {
		why += fmt.Sprintf(" Did you mean %s?", ast.Quote(b.Nearest))
	}
	return why
}

// loading says how each file of the explanation came to be loaded, but for the entry file.
func loading(x resolver.Explanation) (lines []string) {
	for _, step := range x.Steps {
		for _, a := range slices.Concat(step.Parts, step.Overridden, step.Hidden) {
			if line := howLoaded(a, x.Layers); line != "" && !slices.Contains(lines, line) {
				lines = append(lines, line)
			}
		}
	}
	return lines
}

func howLoaded(a resolver.Assignment, layers []string) string {
	var clauses []string
	for _, by := range a.IncludedBy {
		clauses = append(clauses, "is included at "+by.String())
	}
	if i := slices.Index(layers, a.Layer); i > 0 {
		clauses = append(clauses, fmt.Sprintf("is loaded on top, as layer %d of %d", i+1, len(layers)))
	}
	if clauses == nil {
		return ""
	}
	return ast.PrintablePath(a.Place.File()) + " " + strings.Join(clauses, ", which ")
}

// Section writes up to most keys of a section, each with its value and where that comes from.
func Section(s resolver.Section, paint style.Painter, most int) string {
	var lineage []string
	for ancestor := range s.Lineage() {
		if slices.Contains(lineage, ancestor.Name()) {
			break
		}
		lineage = append(lineage, ancestor.Name())
	}
	text := paint.Paint(style.Bold, ast.Printable("["+s.Name()+"]"))
	if len(lineage) > 1 {
		text += ast.Printable(" inherits from " + strings.Join(lineage[1:], ", then "))
	}
	if at := s.Place(); at.Source != nil {
		text += "   " + paint.Paint(style.Cyan, ast.Printable(at.String()))
	}
	var rows [][]style.Cell
	for key := range s.All() {
		if len(rows) == most {
			rows = append(rows, []style.Cell{{Text: "..."}})
			break
		}
		rows = append(rows, keyRow(s.Explain(key)))
	}
	if len(rows) == 0 {
		return text + "\n\n  It has no keys.\n"
	}
	return text + "\n\n" + paint.Table(rows, 2, 2, 3, 3)
}

func keyRow(x resolver.Explanation) []style.Cell {
	var route []string
	var place string
	for _, step := range x.Steps {
		if len(step.Parts) == 0 {
			continue
		}
		switch place = where(step.Parts[len(step.Parts)-1]); {
		case len(route) > 0:
			route = append(route, step.Section+"."+step.Key)
		case step.Section == x.Section:
			route = append(route, "own")
		default:
			route = append(route, "from "+step.Section)
		}
	}
	value := style.Cell{Style: style.Red, Text: "no value"}
	if x.Value.Exists() {
		value = style.Cell{Style: style.Green, Text: Short(x.Value.RawItems())}
		if computed := Compute(x.Value); x.Value.Len() == 1 && len(computed) == 1 && !computed[0].Failed {
			value.Text += " = " + Short([]string{computed[0].Result})
		}
	}
	return []style.Cell{{Text: ast.Printable(x.Key)}, value, {Text: ast.Printable(strings.Join(route, " -> "))}, {Style: style.Cyan, Text: ast.Printable(place)}}
}
