package cli

import (
	"math"
	"strconv"
	"strings"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/internal/style"
	"github.com/cfgtool/cfgtool/objects"
	"github.com/cfgtool/cfgtool/resolver"
)

func (s spawned) printText(it objects.Item, path, indent string) {
	s.out.WriteString(s.paint.Paint(style.Bold, ast.Printable(path)))
	if facts := itemFacts(it); len(facts) > 0 {
		s.out.WriteString("  " + ast.Printable(strings.Join(facts, ", ")))
	}
	s.out.WriteByte('\n')
	s.eachKey(it, func(key string, v resolver.Value) {
		line := ast.Printable(key + " = " + strings.Join(v.RawItems(), " # "))
		s.out.WriteString(indent + "    " + s.paint.Paint(style.Faint, strings.TrimSuffix(line, " ")) + "\n")
	})
	printBelow := func(mark string, items []objects.Item) {
		for _, below := range items {
			s.out.WriteString(indent + mark)
			s.printText(below, pathBelow(it, path, below), indent+"  ")
		}
	}
	printBelow("- ", it.Children())
	printBelow("* ", it.Contents())
}

func itemFacts(it objects.Item) (facts []string) {
	add := func(applies bool, fact string) {
		if applies {
			facts = append(facts, fact)
		}
	}
	name, _, _ := strings.Cut(it.ID(), "[")
	add(it.Section() != "" && it.Section() != name, "["+it.Section()+"]")
	add(it.IsContext(), "context")
	add(!it.Active(), "inactive")
	add(it.Priority() != 0, "priority "+strconv.FormatInt(it.Priority(), 10))
	switch kind := it.Collection(); kind {
	case objects.Single:
	case objects.Container:
		add(true, "container of "+strconv.Itoa(it.Count()))
	default:
		add(true, kind.String()+" of "+plainNumber(it.Quantity())+describeParts(it.Parts()))
	}
	for _, m := range itemMeasures(it) {
		limited := !math.IsInf(m.Max, 1)
		add(limited, m.name+" "+plainNumber(m.Total)+" (holds "+plainNumber(m.Contents)+" of "+plainNumber(m.Max)+")")
		add(!limited && m.Total > 0, m.name+" "+plainNumber(m.Total))
	}
	components, behaviors := it.Components(), it.Behaviors()
	add(len(components) > 0, "has "+strings.Join(components, " "))
	add(len(behaviors) > 0, "does "+strings.Join(behaviors, " "))
	return facts
}

type namedMeasure struct {
	name string
	objects.Measure
}

func itemMeasures(it objects.Item) [2]namedMeasure {
	return [...]namedMeasure{{"weight", it.Weight()}, {"bulk", it.Bulk()}}
}

func describeParts(parts []objects.Part) string {
	if len(parts) < 2 {
		return ""
	}
	var each []string
	for _, p := range parts {
		each = append(each, plainNumber(p.Quantity)+" "+p.Kind)
	}
	return " (" + strings.Join(each, " + ") + ")"
}

func plainNumber(f float64) string { return strconv.FormatFloat(f, 'f', -1, 64) }
