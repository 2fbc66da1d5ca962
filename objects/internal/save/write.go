package save

import (
	"cmp"
	"fmt"
	"hash/crc32"
	"reflect"
	"slices"
	"strconv"

	"github.com/cfgtool/cfgtool/objects/internal/amount"
	"github.com/cfgtool/cfgtool/objects/internal/codec"
	"github.com/cfgtool/cfgtool/objects/internal/column"
	"github.com/cfgtool/cfgtool/objects/internal/fault"
	"github.com/cfgtool/cfgtool/objects/internal/form"
	"github.com/cfgtool/cfgtool/objects/internal/state"
	"github.com/cfgtool/cfgtool/objects/internal/tree"
	"github.com/cfgtool/cfgtool/resolver"
)

type writer struct {
	World
	codecs  *codec.Set
	out     codec.Encoder
	numbers []int            // of the items, by slot
	deleted map[uint64]int64 // the negative numbers of deleted items that something refers to, by serial

	// These have the numbers of what has been written: by its text, and for speed by its address.
	defined map[string]int
	counts  map[string]int
	paths   map[tree.Name]writtenPath
	forms   map[*form.Form]int
	origins map[*form.Origin]int
	givens  map[*form.Given]int // for the current table
}

// Write returns the save of a world. Equal worlds give equal saves, however they came to be.
func Write(world World, draws resolver.Draws) ([]byte, error) {
	w := &writer{
		World:   world,
		codecs:  codec.NewSet(world.ItemType),
		deleted: map[uint64]int64{},
		defined: map[string]int{},
		counts:  map[string]int{},
		paths:   map[tree.Name]writtenPath{},
		forms:   map[*form.Form]int{},
		origins: map[*form.Origin]int{},
	}
	w.out = w.newEncoder()
	w.numberItems()
	if err := w.writeHead(draws); err != nil {
		return nil, err
	}
	for _, t := range w.Columns.Sorted {
		if err := w.writeTable(t); err != nil {
			return nil, err
		}
	}
	saved := fmt.Appendf(w.out.Text, "%s%08x\n", ending, crc32.ChecksumIEEE(w.out.Text))
	if len(saved) > w.MaxSize {
		return nil, errTooLarge(w.MaxSize)
	}
	return saved, nil
}

func (w *writer) newEncoder() codec.Encoder {
	return codec.Encoder{Set: w.codecs, ItemNumber: w.itemNumber}
}

func (w *writer) numberItems() {
	items := make([]tree.Ref, 0, w.Tree.Len()+1)
	for slot, entry := range w.Tree.Entries {
		if entry.Serial != 0 {
			items = append(items, tree.Ref{Serial: entry.Serial, Slot: tree.Slot(slot)})
		}
	}
	slices.SortFunc(items, func(a, b tree.Ref) int { return cmp.Compare(a.Serial, b.Serial) })
	w.numbers = make([]int, len(w.Tree.Entries))
	for i, item := range items {
		w.numbers[item.Slot] = i + 1
	}
}

func (w *writer) itemNumber(item reflect.Value) (int64, error) {
	ref, err := w.RefOf(item)
	switch {
	case err != nil || ref.Serial == 0:
		return 0, err
	case w.Tree.Alive(ref):
		return int64(w.numbers[ref.Slot]), nil
	case w.deleted[ref.Serial] == 0:
		w.deleted[ref.Serial] = -int64(len(w.deleted) + 1)
	}
	return w.deleted[ref.Serial], nil
}

// appendRecord appends one of this package's records, or a list. All of those can be written.
func appendRecord[R any](w *writer, out []byte, record R) []byte {
	e := codec.Encoder{Set: w.codecs, Text: out, Sparse: true}
	_ = e.Encode(w.codecs.For(reflect.TypeFor[R]()), reflect.ValueOf(&record).Elem(), reflect.Value{})
	return e.Text
}

func text[R any](w *writer, record R) string { return string(appendRecord(w, nil, record)) }

func (w *writer) writeHead(draws resolver.Draws) error {
	drawn, err := draws.MarshalText()
	if err != nil {
		return err
	}
	w.out.Text = fmt.Appendf(nil, "%s%d\n", heading, Version)
	w.out.Text = fmt.Appendf(w.out.Text, "world %s\n", text(w, worldRecord{w.Tree.Len() + 1, string(drawn)}))
	for _, name := range w.Registry.ComponentNames() {
		paths := []string{}
		if c := w.Registry.Components[name]; !c.Transient {
			paths = append(paths, w.codecs.For(c.Type).Paths()...)
			if len(paths) == 0 { // it is written as one text
				paths = w.Registry.Layouts[c].Paths()
			}
		}
		w.out.Text = fmt.Appendf(w.out.Text, "component %q %s\n", name, text(w, paths))
	}
	return nil
}

// define writes a line unless one with the same word and body has been written, and returns its number.
func (w *writer) define(word, body string) int {
	number := w.defined[word+body]
	if number == 0 {
		w.counts[word]++
		number = w.counts[word]
		w.defined[word+body] = number
		w.out.Text = fmt.Appendf(w.out.Text, "%s %d %s\n", word, number, body)
	}
	return number
}

type writtenPath struct{ number, depth int }

// path writes the lines for a path and those above it that have none yet.
func (w *writer) path(name tree.Name) writtenPath {
	var unwritten []tree.Name
	var written writtenPath // that of the root
	for ; name != (tree.Name{}); name = name.Above() {
		written = w.paths[name]
		if written.number != 0 {
			break
		}
		unwritten = append(unwritten, name)
	}
	for _, name := range slices.Backward(unwritten) {
		record := pathRecord{Under: written.number, ID: name.ID()}
		written = writtenPath{number: w.define("path", text(w, record)), depth: written.depth + 1}
		w.paths[name] = written
	}
	return written
}

func (w *writer) form(f *form.Form) int {
	if w.forms[f] == 0 {
		w.forms[f] = w.define("form", text(w, recordOfForm(f)))
	}
	return w.forms[f]
}

func (w *writer) origin(o *form.Origin) (int, error) {
	if w.origins[o] == 0 {
		e := w.newEncoder() // with pointers of its own, so that equal origins have equal texts
		if err := encode(&e, w.codecs.For(o.Component.Type), o.Component, o.Value.Reflect()); err != nil {
			return 0, err
		}
		w.origins[o] = w.define("origin", text(w, originRecord{o.Component.Name, o.Kept, o.Written})+" "+string(e.Text))
	}
	return w.origins[o], nil
}

func encode(e *codec.Encoder, c *codec.Codec, p *column.Property, value reflect.Value) error {
	if p.Transient {
		e.Text = append(e.Text, "default"...)
		return nil
	}
	var initial reflect.Value
	if c.Shares() {
		initial = p.Default.Reflect()
	}
	if err := e.Encode(c, value, initial); err != nil {
		return fmt.Errorf("%s: %w", p.Name, err)
	}
	return nil
}

func (w *writer) given(g *form.Given, columns []savedColumn) (int, error) {
	if number := w.givens[g]; number != 0 {
		return number, nil
	}
	record := givenRecord{Form: w.form(g.Form)}
	for _, c := range columns {
		if o := g.Origin(c.Property()); o != nil {
			number, err := w.origin(o)
			if err != nil {
				return 0, err
			}
			record.Origins = append(record.Origins, number)
		}
	}
	w.givens[g] = w.define("given", text(w, record))
	return w.givens[g], nil
}

type savedColumn struct {
	column.Column
	name  string
	codec *codec.Codec
}

func (w *writer) writeTable(t *column.Table) error {
	if len(t.Slots) == 0 {
		return nil
	}
	var columns []savedColumn
	for _, c := range t.Components {
		for p, name := range columnNames(c) {
			if p == c || !p.Transient {
				columns = append(columns, savedColumn{t.Column(p), name, w.codecs.For(p.Type)})
			}
		}
	}
	slices.SortFunc(columns, func(a, b savedColumn) int { return cmp.Compare(a.name, b.name) })
	names := []string{}
	for _, c := range columns {
		names = append(names, c.name)
	}
	w.out.Text = fmt.Appendf(w.out.Text, "table %s\n", text(w, names))
	w.givens = map[*form.Given]int{}
	for row, slot := range t.Slots {
		const sample = 64 // rows, from which to guess the room for the rest
		if row == sample {
			w.out.Text = slices.Grow(w.out.Text, len(t.Slots)*w.lastLineLength()*9/8)
		}
		if err := w.writeItem(slot, row, columns); err != nil {
			failure := fault.New(fault.ErrValue, "%s cannot be saved: %v", w.Tree.Name(slot).Abbreviated(), err)
			return fault.WithCause(failure, err)
		}
	}
	return nil
}

func (w *writer) lastLineLength() int {
	const most = 1 << 10 // one long line says little of the others
	length := 1
	for text := w.out.Text; length < most && text[len(text)-1-length] != '\n'; {
		length++
	}
	return length
}

func (w *writer) writeItem(slot tree.Slot, row int, columns []savedColumn) error {
	given, err := w.given(w.Given(slot), columns)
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
	e.Text = strconv.AppendInt(append(e.Text, "item "...), int64(w.numbers[slot]), 10)
	e.Text = append(e.Text, ' ')
	var id [64]byte
	e.Quote(string(name.AppendID(id[:0])))
	e.Text = append(e.Text, " {"...)
	e.Text = appendField(e.Text, "Under:", uint64(under.number))
	e.Text = appendField(e.Text, "In:", uint64(w.numbers[w.Tree.In(slot)]))
	e.Text = appendField(e.Text, "Given:", uint64(given))
	e.Text = appendField(e.Text, "Seed:", w.Seed(slot))
	if more != nil {
		e.Text = append(appendRecord(w, append(e.Text, "More:"...), more), ' ')
	}
	e.Text[len(e.Text)-1] = '}'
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
	return append(strconv.AppendUint(append(out, label...), number, 10), ' ')
}

// more returns what an item has beyond its prototype and its seed: one record, or none.
func (w *writer) more(slot tree.Slot) ([]moreRecord, error) {
	if !w.HasExtra(slot) {
		return nil, nil
	}
	item := w.Image(slot)
	more := moreRecord{Held: item.Held, Fixture: item.Fixture, Written: keyNames(item.Written), Owed: item.Owed}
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
		Form:          w.form(part.Form),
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
		number, err := w.origin(&form.Origin{Component: value.Property(), Value: value})
		if err != nil {
			return record, err
		}
		record.Values = append(record.Values, number)
	}
	return record, nil
}
