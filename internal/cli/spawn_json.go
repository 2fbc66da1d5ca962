package cli

import (
	"math"
	"strconv"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/objects"
	"github.com/cfgtool/cfgtool/resolver"
)

// printJSON prints each item on a line of its own.
func (s spawned) printJSON(it objects.Item, path string) {
	s.out.Write(s.appendFields(s.out.AvailableBuffer(), it, path))
	printBelow := func(name string, items []objects.Item) {
		separator := `, "` + name + `": [` + "\n"
		for _, below := range items {
			s.out.WriteString(separator)
			s.printJSON(below, pathBelow(it, path, below))
			separator = ",\n"
		}
		if len(items) > 0 {
			s.out.WriteByte(']')
		}
	}
	printBelow("children", it.Children())
	printBelow("contents", it.Contents())
	s.out.WriteByte('}')
}

func (s spawned) appendFields(out []byte, it objects.Item, path string) []byte {
	field := func(name string) []byte { return append(append(append(out, `, "`...), name...), `": `...) }
	number := func(name string, f float64) { out = append(field(name), plainNumber(f)...) }
	place := func() ast.Place { return s.cursor.Section(it.Section()).Place() }
	s.checkUTF8(it.ID(), place)
	s.checkUTF8(it.Section(), place)

	out = appendString(append(out, `{"id": `...), it.ID())
	out = appendString(field("path"), path)
	out = appendString(field("section"), it.Section())
	if it.IsContext() {
		out = append(field("context"), "true"...)
	}
	if !it.Active() {
		out = append(field("inactive"), "true"...)
	}
	if it.Priority() != 0 {
		out = strconv.AppendInt(field("priority"), it.Priority(), 10)
	}
	if it.Collection() != objects.Single {
		out = appendString(field("collection"), it.Collection().String())
	}
	number("quantity", it.Quantity())
	if parts := it.Parts(); len(parts) > 1 {
		out = appendArray(field("parts"), parts, func(out []byte, p objects.Part) []byte {
			out = appendString(append(out, `{"kind": `...), p.Kind)
			return append(out, `, "quantity": `+plainNumber(p.Quantity)+"}"...)
		})
	}
	for _, m := range itemMeasures(it) {
		number(m.name, m.Total)
		if it.Count() > 0 {
			number(m.name+"Held", m.Contents)
		}
		if !math.IsInf(m.Max, 1) {
			number(m.name+"Limit", m.Max)
		}
	}
	if components := it.Components(); len(components) > 0 {
		out = appendArray(field("components"), components, appendString)
	}
	if behaviors := it.Behaviors(); len(behaviors) > 0 {
		out = appendArray(field("behaviors"), behaviors, appendString)
	}
	if s.keys {
		out = append(s.appendKeys(append(field("keys"), '{'), it), '}')
	}
	return out
}

func (s spawned) appendKeys(out []byte, it objects.Item) []byte {
	separator := ""
	s.eachKey(it, func(key string, v resolver.Value) {
		appendChecked := func(out []byte, text string) []byte {
			s.checkUTF8(text, v.Place)
			return appendString(out, text)
		}
		out = append(appendChecked(append(out, separator...), key), ": "...)
		out, separator = appendArray(out, v.RawItems(), appendChecked), ", "
	})
	return out
}
