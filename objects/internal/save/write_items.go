package save

import (
	"bytes"
	"cmp"
	"fmt"
	"reflect"
	"slices"
	"strconv"

	"github.com/cfgtool/cfgtool/objects/internal/amount"
	"github.com/cfgtool/cfgtool/objects/internal/codec"
	"github.com/cfgtool/cfgtool/objects/internal/column"
	"github.com/cfgtool/cfgtool/objects/internal/fault"
	"github.com/cfgtool/cfgtool/objects/internal/spec"
	"github.com/cfgtool/cfgtool/objects/internal/state"
	"github.com/cfgtool/cfgtool/objects/internal/tree"
)

type savedColumn struct {
	column.Column
	name  string
	codec *codec.Codec
}

func (w *writer) writeTable(table *column.Table) error {
	if len(table.Slots) == 0 {
		return nil
	}
	var columns []savedColumn
	for _, component := range table.Components {
		for property, name := range columnNames(component) {
			if property == component || !property.Transient {
				columns = append(columns, savedColumn{table.Column(property), name, w.codecs.For(property.Type)})
			}
		}
	}
	slices.SortFunc(columns, func(a, b savedColumn) int { return cmp.Compare(a.name, b.name) })
	names := []string{}
	for _, c := range columns {
		names = append(names, c.name)
	}
	w.out.Text = fmt.Appendf(w.out.Text, "table %s\n", recordText(w, names))
	w.givens = map[*spec.Prototype]int{}
	for row, slot := range table.Slots {
		const sample = 64 // rows, from which to guess the room for the rest
		if row == sample {
			estimate := len(table.Slots) * w.lastLineLength()
			w.out.Text = slices.Grow(w.out.Text, estimate+estimate/8)
		}
		if err := w.writeItem(slot, row, columns); err != nil {
			failure := fault.New(fault.ErrValue, "%s cannot be saved: %v", w.Tree.Name(slot).Abbreviated(), err)
			return fault.WithCause(failure, err)
		}
	}
	return nil
}

func (w *writer) lastLineLength() int {
	const maxLength = 1 << 10 // One long line says little of the others.
	end := len(w.out.Text) - len("\n")
	tail := w.out.Text[max(end-maxLength, 0):end]
	return len(tail) - bytes.LastIndexByte(tail, '\n')
}

func (w *writer) writeItem(slot tree.Slot, row int, columns []savedColumn) error {
	given, err := w.given(w.Prototype(slot), columns)
	if err != nil {
		return err
	}
	more, err := w.more(slot)
	if err != nil {
		return err
	}
	name := w.Tree.Name(slot)
	under := w.path(name.Above())
	if under.depth >= maxPathDepth {
		return errPathTooDeep()
	}

	// This is an itemRecord, written by hand since it would be a third of the time of a save.
	e := &w.out
	e.Text = append(e.Text, "item "...)
	e.Text = strconv.AppendInt(e.Text, int64(w.numbers[slot]), 10)
	e.Text = append(e.Text, ' ')
	var id [64]byte
	e.Quote(string(name.AppendID(id[:0])))
	e.Text = append(e.Text, " {"...)
	e.Text = appendField(e.Text, "Under:", uint64(under.number))
	e.Text = appendField(e.Text, "In:", uint64(w.numbers[w.Tree.In(slot)]))
	e.Text = appendField(e.Text, "Given:", uint64(given))
	e.Text = appendField(e.Text, "Seed:", w.Seed(slot))
	if more != nil {
		e.Text = append(e.Text, "More:"...)
		e.Text = appendRecord(w, e.Text, more)
		e.Text = append(e.Text, ' ')
	}
	e.Text[len(e.Text)-1] = '}' // This replaces the space after the last field.
	for _, c := range columns {
		e.Text = append(e.Text, ' ')
		if err := encode(e, c.codec, c.Property(), c.At(row)); err != nil {
			return err
		}
	}
	e.Text = append(e.Text, '\n')
	return nil
}

// appendField appends a number that is not 0, between its label and a space.
func appendField(out []byte, label string, number uint64) []byte {
	if number == 0 {
		return out
	}
	out = append(out, label...)
	out = strconv.AppendUint(out, number, 10)
	return append(out, ' ')
}

// more returns what an item has beyond its prototype and its seed: one record, or none.
func (w *writer) more(slot tree.Slot) ([]moreRecord, error) {
	if !w.HasExtra(slot) {
		return nil, nil
	}
	item := w.ItemData(slot)
	more := moreRecord{
		Held:    item.Held,
		Fixture: item.IsBuiltIn,
		Written: keyNames(item.Written),
		Owed:    item.LeakRemainder,
	}
	if item.Held && w.Tree.Alive(item.Owner) {
		more.Owner = w.numbers[item.Owner.Slot]
	}
	if item.Written != 0 {
		more.Settings = recordOfSettings(item.Settings)
	}
	for _, part := range item.Parts {
		record, err := w.part(part)
		if err != nil {
			return nil, err
		}
		more.Parts = append(more.Parts, record)
	}
	if reflect.ValueOf(more).IsZero() {
		return nil, nil
	}
	return []moreRecord{more}, nil
}

func (w *writer) part(part state.Part) (partRecord, error) {
	record := partRecord{
		Form:          w.form(part.Spec),
		Amount:        part.Amount.String(),
		Weight:        amountText(part.Unit[amount.Weight], 0),
		Bulk:          amountText(part.Unit[amount.Bulk], 0),
		SurplusWeight: amountText(part.Surplus[amount.Weight], 0),
		SurplusBulk:   amountText(part.Surplus[amount.Bulk], 0),
		Written:       keyNames(part.Written),
	}
	if part.Values == nil {
		return record, nil
	}
	// The order of registration may differ in another program, whose save of the same world must be the same.
	byName := func(a, b column.Value) int { return cmp.Compare(a.Property().Name, b.Property().Name) }
	for _, value := range slices.SortedFunc(slices.Values(*part.Values), byName) {
		number, err := w.origin(&spec.Baseline{Component: value.Property(), Value: value})
		if err != nil {
			return record, err
		}
		record.Values = append(record.Values, number)
	}
	return record, nil
}
