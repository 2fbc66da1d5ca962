package explain

import (
	"fmt"
	"slices"
	"strings"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/internal/printable"
	"github.com/cfgtool/cfgtool/internal/style"
	"github.com/cfgtool/cfgtool/resolver"
)

// Key writes how one key gets its value, or why it has none.
func Key(x resolver.Explanation, painter style.Painter) string {
	var out strings.Builder
	out.WriteString(painter.Paint(style.Bold, ast.Printable(x.Section+"."+x.Key)))
	if x.Value.Exists() {
		out.WriteString(" = " + painter.Paint(style.Green, Items(x.Value.RawItems())))
	} else {
		out.WriteString(" has no value")
	}
	table := stepTable{asked: x.Section}
	for i, step := range x.Steps {
		label := step.Section + "." + step.Key
		if i > 0 {
			label = "-> " + label
		}
		table.addStep(label, step)
	}
	out.WriteString("\n\n" + painter.Table(table.rows, 2, 2, 3))
	out.WriteString(paragraph(outcomeLines(x)))
	out.WriteString(paragraph(loadingLines(x)))
	return out.String()
}

// paragraph indents lines, after a blank one. It returns "" for no lines.
func paragraph(lines []string) string {
	if len(lines) == 0 {
		return ""
	}
	var out strings.Builder
	out.WriteString("\n")
	for _, line := range lines {
		out.WriteString("  " + ast.Printable(line) + "\n")
	}
	return out.String()
}

// A stepTable has the rows for the steps of a lookup. Each row has a label, a text and a place.
type stepTable struct {
	asked string // the section that the lookup started from
	rows  [][]style.Cell
}

func (t *stepTable) add(label string, s style.Style, text, place string) {
	t.rows = append(t.rows, []style.Cell{cell(style.Plain, label), cell(s, text), cell(style.Cyan, place)})
}

func (t *stepTable) addStep(label string, step resolver.Step) {
	t.addNotSet(label, step)
	t.addParts(label, step)
	t.addOverridden(step)
	for _, hidden := range step.Hidden {
		text := hidden.Section + "." + hidden.Key + " = " + valueText(hidden)
		t.add("     hides", style.Faint, text, originText(hidden))
	}
	if step.Kind == resolver.Restarts {
		// The value is @.Key, which names the section without a name.
		dotAndKey := strings.TrimPrefix(step.Parts[0].Items[0], "@")
		t.add("-> <nameless>"+dotAndKey, style.Plain, "starts again from "+step.Next, "")
	}
}

// addNotSet adds a row if the step's section does not set the key.
func (t *stepTable) addNotSet(label string, step resolver.Step) {
	state := "not set"
	if !step.Declared {
		state = "no such section"
	}
	place := step.Place.String()
	switch step.Kind {
	case resolver.Inherits:
		t.add(label, style.Plain, fmt.Sprintf("%s; %s inherits from %s", state, step.Section, step.Next), place)
	case resolver.InheritsDefault:
		t.add(label, style.Plain, fmt.Sprintf("%s; the default parent is %s", state, step.Next), place)
	case resolver.Ends:
		if step.Declared {
			state += fmt.Sprintf(", and %s has no parent", step.Section)
		}
		t.add(label, style.Red, state, place)
	}
}

// addParts adds the assignment that holds, and each += after it.
func (t *stepTable) addParts(label string, step resolver.Step) {
	textStyle := style.Plain
	if step.Kind == resolver.Finds {
		textStyle = style.Green
	}
	for _, part := range step.Parts {
		text := valueText(part)
		switch {
		case part.Appends:
			text = "+= " + text
		case part.Section != step.Section:
			text += ", copied from " + part.Section
		case text == "@":
			text += ", the section that was asked: " + t.asked
		case step.Shortened:
			text += ", met again, so read as @" + step.Next
		}
		t.add(label, textStyle, text, originText(part))
		label = "" // Only the first row has the label.
	}
}

// addOverridden adds the section's earlier assignments of the key.
func (t *stepTable) addOverridden(step resolver.Step) {
	for i, earlier := range step.Overridden {
		verb := "overrides"
		text := valueText(earlier)
		if earlier.Appends {
			text = "+= " + text
		}
		wasCleared := i == len(step.Overridden)-1 && step.ClearedBy.Source != nil
		if wasCleared {
			verb = "was"
			text += ", until cleared at " + step.ClearedBy.String()
		}
		t.add("     "+verb, style.Faint, text, originText(earlier))
	}
}

// outcomeLines says what each % item computes to, or why there is no value.
func outcomeLines(x resolver.Explanation) (lines []string) {
	if !x.Value.Exists() {
		return []string{Why(x)}
	}
	for _, item := range compute(x.Value) {
		subject := "It"
		if x.Value.Len() > 1 {
			subject = fmt.Sprintf("Item %d", item.Item+1)
		}
		result := Items([]string{item.Result})
		switch {
		case item.Failed:
			lines = append(lines, subject+" is "+item.Problem)
		case item.Problem != "":
			lines = append(lines, fmt.Sprintf("%s computes to %s (%s)", subject, result, item.Problem))
		default:
			lines = append(lines, subject+" computes to "+result)
		}
	}
	return lines
}

// Why says in a sentence why a key has no value.
func Why(x resolver.Explanation) string {
	if err := x.Value.Err(); err != resolver.ErrNotFound {
		return "The lookup does not end: " + resolver.Diagnose(err).Message + "."
	}
	end := x.Break()
	why := fmt.Sprintf("Neither %s nor any parent sets %s.", ast.Quote(end.Section), ast.Quote(end.Key))
	if end.Undeclared != "" {
		why = fmt.Sprintf("There is no section %s.", ast.Quote(end.Undeclared))
	}
	if end.Nearest != "" {
		why += fmt.Sprintf(" Did you mean %s?", ast.Quote(end.Nearest))
	}
	return why
}

// loadingLines says how each file of the explanation came to be loaded, except the entry file.
func loadingLines(x resolver.Explanation) (lines []string) {
	seen := map[string]bool{}
	for _, step := range x.Steps {
		for _, a := range slices.Concat(step.Parts, step.Overridden, step.Hidden) {
			if line := howLoaded(a, x.Layers); line != "" && !seen[line] {
				seen[line] = true
				lines = append(lines, line)
			}
		}
	}
	return lines
}

func howLoaded(a resolver.Assignment, layers []string) string {
	var clauses []string
	for _, include := range a.IncludedBy {
		clauses = append(clauses, "is included at "+include.String())
	}
	if i := slices.Index(layers, a.Layer); i > 0 {
		clauses = append(clauses, fmt.Sprintf("is loaded on top, as layer %d of %d", i+1, len(layers)))
	}
	if clauses == nil {
		return ""
	}
	return printable.Path(a.Place.File()) + " " + strings.Join(clauses, ", which ")
}
