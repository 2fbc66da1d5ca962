package cli

import (
	"strconv"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/objects"
)

// printJSON prints an item and all below it, each on a line of its own.
func (p itemPrinter) printJSON(item objects.Item, path string) {
	p.stdout.Write(p.appendMembers(p.stdout.AvailableBuffer(), item, path))
	p.printJSONList("children", item.Children(), item, path)
	p.printJSONList("contents", item.Contents(), item, path)
	p.stdout.WriteByte('}')
}

func (p itemPrinter) printJSONList(name string, items []objects.Item, owner objects.Item, ownerPath string) {
	if len(items) == 0 {
		return
	}
	p.stdout.WriteString(`, "` + name + `": [` + "\n")
	for i, item := range items {
		if i > 0 {
			p.stdout.WriteString(",\n")
		}
		p.printJSON(item, pathBelow(owner, ownerPath, item))
	}
	p.stdout.WriteByte(']')
}

// appendMembers opens an item's object, and appends all but the items below it.
func (p itemPrinter) appendMembers(out []byte, item objects.Item, path string) []byte {
	place := func() ast.Place { return p.cursor.Section(item.Section()).Place() }
	p.checkUTF8(item.ID(), place)
	p.checkUTF8(item.Section(), place)

	out = append(out, `{"id": `...)
	out = appendJSONString(out, item.ID())
	out = appendJSONString(nextMember(out, "path"), path)
	out = appendJSONString(nextMember(out, "section"), item.Section())
	if item.IsContext() {
		out = strconv.AppendBool(nextMember(out, "context"), true)
	}
	if !item.Active() {
		out = strconv.AppendBool(nextMember(out, "inactive"), true)
	}
	if item.Priority() != 0 {
		out = strconv.AppendInt(nextMember(out, "priority"), item.Priority(), 10)
	}
	out = appendAmounts(out, item)
	if components := item.Components(); len(components) > 0 {
		out = appendJSONArray(nextMember(out, "components"), components, appendJSONString)
	}
	if behaviors := item.Behaviors(); len(behaviors) > 0 {
		out = appendJSONArray(nextMember(out, "behaviors"), behaviors, appendJSONString)
	}
	if p.showKeys {
		out = p.appendKeys(nextMember(out, "keys"), item)
	}
	return out
}

// appendAmounts appends what kind of collection an item is, and its quantity, weight and bulk.
func appendAmounts(out []byte, item objects.Item) []byte {
	if item.Collection() != objects.Single {
		out = appendJSONString(nextMember(out, "collection"), item.Collection().String())
	}
	out = appendDecimalMember(out, "quantity", item.Quantity())
	if parts := item.Parts(); len(parts) > 1 {
		out = appendJSONArray(nextMember(out, "parts"), parts, appendPart)
	}
	for _, measure := range itemMeasures(item) {
		out = appendDecimalMember(out, measure.name, measure.Total)
		if item.Count() > 0 {
			out = appendDecimalMember(out, measure.name+"Held", measure.Contents)
		}
		if measure.isLimited() {
			out = appendDecimalMember(out, measure.name+"Limit", measure.Max)
		}
	}
	return out
}

func appendPart(out []byte, part objects.Part) []byte {
	out = append(out, `{"kind": `...)
	out = appendJSONString(out, part.Kind)
	out = appendDecimalMember(out, "quantity", part.Quantity)
	return append(out, '}')
}

func (p itemPrinter) appendKeys(out []byte, item objects.Item) []byte {
	out = append(out, '{')
	separator := ""
	for key, v := range p.keysOf(item) {
		texts := v.RawItems()
		p.checkEntryUTF8(key, texts, v)
		out = append(out, separator...)
		out = appendJSONName(out, key)
		out = appendJSONArray(out, texts, appendJSONString)
		separator = ", "
	}
	return append(out, '}')
}

// nextMember starts another member of an object that is all on one line.
func nextMember(out []byte, name string) []byte {
	out = append(out, ", "...)
	return appendJSONName(out, name)
}

func appendDecimalMember(out []byte, name string, f float64) []byte {
	return append(nextMember(out, name), formatDecimal(f)...)
}
