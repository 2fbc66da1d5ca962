package cli

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/internal/style"
	"github.com/cfgtool/cfgtool/objects"
)

// printText prints an item and all below it. The caller has indented the first line.
func (p itemPrinter) printText(item objects.Item, path, indent string) {
	p.stdout.WriteString(p.painter.Paint(style.Bold, ast.Printable(path)))
	if facts := itemFacts(item); len(facts) > 0 {
		p.stdout.WriteString("  " + ast.Printable(strings.Join(facts, ", ")))
	}
	p.stdout.WriteByte('\n')
	for key, v := range p.keysOf(item) {
		line := ast.Printable(key + " = " + strings.Join(v.RawItems(), " # "))
		line = strings.TrimSuffix(line, " ")
		p.stdout.WriteString(indent + "    " + p.painter.Paint(style.Faint, line) + "\n")
	}
	printList := func(bullet string, items []objects.Item) {
		for _, below := range items {
			p.stdout.WriteString(indent + bullet)
			p.printText(below, pathBelow(item, path, below), indent+"  ")
		}
	}
	printList("- ", item.Children())
	printList("* ", item.Contents())
}

// itemFacts returns a phrase for each way in which an item differs from a plain one.
func itemFacts(item objects.Item) (facts []string) {
	name, _, _ := strings.Cut(item.ID(), "[")
	if item.Section() != "" && item.Section() != name {
		facts = append(facts, "["+item.Section()+"]")
	}
	if item.IsContext() {
		facts = append(facts, "context")
	}
	if !item.Active() {
		facts = append(facts, "inactive")
	}
	if item.Priority() != 0 {
		facts = append(facts, fmt.Sprint("priority ", item.Priority()))
	}
	if item.Collection() != objects.Single {
		facts = append(facts, describeCollection(item))
	}
	for _, measure := range itemMeasures(item) {
		if measure.isLimited() || measure.Total > 0 {
			facts = append(facts, measure.describe())
		}
	}
	if components := item.Components(); len(components) > 0 {
		facts = append(facts, "has "+strings.Join(components, " "))
	}
	if behaviors := item.Behaviors(); len(behaviors) > 0 {
		facts = append(facts, "does "+strings.Join(behaviors, " "))
	}
	return facts
}

func describeCollection(item objects.Item) string {
	if item.Collection() == objects.Container {
		return "container of " + strconv.Itoa(item.Count())
	}
	text := item.Collection().String() + " of " + formatDecimal(item.Quantity())
	parts := item.Parts()
	if len(parts) < 2 {
		return text
	}
	var amounts []string
	for _, part := range parts {
		amounts = append(amounts, formatDecimal(part.Quantity)+" "+part.Kind)
	}
	return text + " (" + strings.Join(amounts, " + ") + ")"
}

type namedMeasure struct {
	name string
	objects.Measure
}

func itemMeasures(item objects.Item) [2]namedMeasure {
	return [...]namedMeasure{{"weight", item.Weight()}, {"bulk", item.Bulk()}}
}

func (m namedMeasure) isLimited() bool {
	return !math.IsInf(m.Max, 1)
}

func (m namedMeasure) describe() string {
	text := m.name + " " + formatDecimal(m.Total)
	if m.isLimited() {
		text += " (holds " + formatDecimal(m.Contents) + " of " + formatDecimal(m.Max) + ")"
	}
	return text
}

// formatDecimal writes a number without an exponent.
func formatDecimal(f float64) string {
	return strconv.FormatFloat(f, 'f', -1, 64)
}
