package save

import (
	"cmp"
	"fmt"
	"hash/crc32"
	"reflect"
	"slices"

	"github.com/cfgtool/cfgtool/objects/internal/codec"
	"github.com/cfgtool/cfgtool/objects/internal/column"
	"github.com/cfgtool/cfgtool/objects/internal/spec"
	"github.com/cfgtool/cfgtool/objects/internal/tree"
	"github.com/cfgtool/cfgtool/resolver"
)

type writer struct {
	World
	codecs  *codec.Cache
	out     codec.Encoder
	numbers []int            // of the items, by slot
	deleted map[uint64]int64 // the negative numbers of deleted items that something refers to, by serial

	// These have the numbers of what has been written: by its text, and for speed by its address.
	defined map[string]int
	counts  map[string]int
	paths   map[tree.Name]writtenPath
	forms   map[*spec.Spec]int
	origins map[*spec.Baseline]int
	givens  map[*spec.Prototype]int // for the current table
}

// Write returns the save of a world. Equal worlds give equal saves, however they came to be.
func Write(world World, draws resolver.Draws) ([]byte, error) {
	w := &writer{
		World:   world,
		codecs:  codec.NewCache(world.ItemType),
		deleted: map[uint64]int64{},
		defined: map[string]int{},
		counts:  map[string]int{},
		paths:   map[tree.Name]writtenPath{},
		forms:   map[*spec.Spec]int{},
		origins: map[*spec.Baseline]int{},
	}
	w.out = w.newEncoder()
	w.numberItems()
	if err := w.writeHead(draws); err != nil {
		return nil, err
	}
	for _, table := range w.Columns.Sorted {
		if err := w.writeTable(table); err != nil {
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
	return codec.Encoder{Codecs: w.codecs, ItemNumber: w.itemNumber}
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
	e := codec.Encoder{Codecs: w.codecs, Text: out, Sparse: true}
	_ = e.Encode(w.codecs.For(reflect.TypeFor[R]()), reflect.ValueOf(&record).Elem(), reflect.Value{})
	return e.Text
}

func recordText[R any](w *writer, record R) string { return string(appendRecord(w, nil, record)) }

func (w *writer) writeHead(draws resolver.Draws) error {
	drawn, err := draws.MarshalText()
	if err != nil {
		return err
	}
	w.out.Text = fmt.Appendf(nil, "%s%d\n", heading, Version)
	record := worldRecord{Items: w.Tree.Len() + 1, Draws: string(drawn)}
	w.out.Text = fmt.Appendf(w.out.Text, "world %s\n", recordText(w, record))
	for _, name := range w.Registry.ComponentNames() {
		paths := []string{}
		if component := w.Registry.Components[name]; !component.Transient {
			paths = append(paths, w.codecs.For(component.Type).Paths()...)
			if len(paths) == 0 { // It is written as one text.
				paths = w.Registry.Layouts[component].Paths()
			}
		}
		w.out.Text = fmt.Appendf(w.out.Text, "component %q %s\n", name, recordText(w, paths))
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
		written = writtenPath{number: w.define("path", recordText(w, record)), depth: written.depth + 1}
		w.paths[name] = written
	}
	return written
}

func (w *writer) form(itemSpec *spec.Spec) int {
	if w.forms[itemSpec] == 0 {
		w.forms[itemSpec] = w.define("form", recordText(w, recordOfForm(itemSpec)))
	}
	return w.forms[itemSpec]
}

func (w *writer) origin(baseline *spec.Baseline) (int, error) {
	if w.origins[baseline] == 0 {
		e := w.newEncoder() // It numbers its own pointers, so that equal origins have equal texts.
		valueCodec := w.codecs.For(baseline.Component.Type)
		if err := encode(&e, valueCodec, baseline.Component, baseline.Value.Reflect()); err != nil {
			return 0, err
		}
		record := originRecord{Component: baseline.Component.Name, Kept: baseline.Kept, Written: baseline.Written}
		w.origins[baseline] = w.define("origin", recordText(w, record)+" "+string(e.Text))
	}
	return w.origins[baseline], nil
}

func encode(e *codec.Encoder, valueCodec *codec.Codec, property *column.Property, value reflect.Value) error {
	if property.Transient {
		e.Text = append(e.Text, "default"...)
		return nil
	}
	var initial reflect.Value
	if valueCodec.MayShare() {
		initial = property.Default.Reflect()
	}
	if err := e.Encode(valueCodec, value, initial); err != nil {
		return fmt.Errorf("%s: %w", property.Name, err)
	}
	return nil
}

func (w *writer) given(prototype *spec.Prototype, columns []savedColumn) (int, error) {
	if number := w.givens[prototype]; number != 0 {
		return number, nil
	}
	record := givenRecord{Form: w.form(prototype.Spec)}
	for _, c := range columns {
		if baseline := prototype.Baseline(c.Property()); baseline != nil {
			number, err := w.origin(baseline)
			if err != nil {
				return 0, err
			}
			record.Origins = append(record.Origins, number)
		}
	}
	w.givens[prototype] = w.define("given", recordText(w, record))
	return w.givens[prototype], nil
}
