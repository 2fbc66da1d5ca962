package save

import (
	"fmt"
	"io"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/objects/internal/codec"
	"github.com/cfgtool/cfgtool/objects/internal/column"
	"github.com/cfgtool/cfgtool/objects/internal/fault"
	"github.com/cfgtool/cfgtool/objects/internal/field"
	"github.com/cfgtool/cfgtool/objects/internal/spec"
	"github.com/cfgtool/cfgtool/objects/internal/state"
	"github.com/cfgtool/cfgtool/objects/internal/tree"
	"github.com/cfgtool/cfgtool/resolver"
)

// A Loss is something in a save that the program has no place for.
type Loss struct {
	Line                int
	Subject, Why, Value string
}

// Contents are what a save holds.
type Contents struct {
	Snapshot state.Snapshot
	Draws    resolver.Draws
	// Newest is the highest serial in the snapshot. All but the root's are above those that the world has used.
	Newest uint64
	Losses []Loss
	// Outdated has the saved fields of each component that has further ones now.
	Outdated map[*column.Property]field.Paths
	// New are the components that the saving program did not have.
	New []*column.Property
}

type reader struct {
	World
	Contents
	in       codec.Decoder
	line     int
	maxItems int
	err      error
	deleted  map[int64]uint64 // serials, by the negative numbers of deleted items

	columnsByName map[string]*column.Property
	columns       []readColumn // of the current table

	names   names
	forms   []*spec.Spec
	origins []savedOrigin
	givens  []*spec.Prototype

	item      itemRecord // kept here, so that decoding it allocates nothing
	itemCodec *codec.Codec
}

// A savedOrigin has only its text if its component is not registered.
type savedOrigin struct {
	*spec.Baseline
	component  string
	text       string
	isComplete bool // its type could hold all of the text
}

type readColumn struct {
	name    string
	values  column.Values // nil if it is not registered
	whyLost string        // if it is not registered
	codec   *codec.Codec
}

// Read parses and checks a save for a world, which it leaves as it is.
func Read(world World, from io.Reader) (*Contents, error) {
	buffer := cappedBuffer{maxSize: world.MaxSize}
	if _, err := io.Copy(&buffer, from); err != nil {
		return nil, err
	}
	text, err := verifiedBody(buffer.data.Bytes())
	if err != nil {
		return nil, err
	}
	r := newReader(world)
	r.line = 1 // The heading is no part of the body.
	r.maxItems = maxItems(text)
	for line := range strings.Lines(text) {
		r.line++
		r.readLine(strings.TrimSuffix(line, "\n"))
		if r.err != nil {
			return nil, r.err
		}
	}
	if err := r.names.checkUnique(); err != nil {
		return nil, err
	}
	if err := validate(&r.Snapshot); err != nil {
		return nil, err
	}
	return &r.Contents, nil
}

func newReader(world World) *reader {
	r := &reader{World: world, deleted: map[int64]uint64{}, columnsByName: map[string]*column.Property{}}
	r.in = codec.Decoder{Codecs: codec.NewCache(world.ItemType), SetItem: r.setItem}
	r.itemCodec = r.in.Codecs.For(reflect.TypeFor[itemRecord]())
	r.names = names{defined: map[pathRecord]bool{}, series: map[pathRecord]*series{}}
	r.Outdated = map[*column.Property]field.Paths{}
	for _, name := range r.Registry.ComponentNames() {
		component := r.Registry.Components[name]
		r.New = append(r.New, component)
		for property, saved := range columnNames(component) {
			r.columnsByName[saved] = property
		}
	}
	return r
}

// require rejects the line unless a condition holds, and returns the condition.
func (r *reader) require(holds bool, format string, args ...any) bool {
	if !holds {
		r.reject(format, args...)
	}
	return holds
}

// reject finds the current line damaged, unless there is an earlier error.
func (r *reader) reject(format string, args ...any) {
	if r.err == nil {
		r.err = damaged("line %d: %s", r.line, fmt.Sprintf(format, args...))
	}
}

// rejectPastLimit is reject for a line that is past one of the limits.
func (r *reader) rejectPastLimit(err error) {
	if r.err == nil {
		r.err = fault.About(err, ast.Place{}, fmt.Sprintf("line %d of the save", r.line))
	}
}

// reportLoss reports a loss. The value must not keep the whole save in memory, so callers pass a copy.
func (r *reader) reportLoss(subject, why, value string) {
	r.Losses = append(r.Losses, Loss{Line: r.line, Subject: subject, Why: why, Value: value})
}

func (r *reader) readLine(line string) {
	word, rest, _ := strings.Cut(line, " ")
	r.in.Rest = rest
	isSecondLine := r.Snapshot.Items == nil
	if (word == "world") != isSecondLine {
		r.reject("the second line, and no other, must start with world")
		return
	}
	switch word {
	case "item":
		r.readItem()
	case "world":
		r.readWorld()
	case "component":
		r.readComponent()
	case "table":
		r.readTable()
	case "path":
		r.readPath()
	case "form":
		r.expectNumber(len(r.forms))
		r.forms = append(r.forms, r.form(readRecord[formRecord](r)))
	case "origin":
		r.readOrigin()
	case "given":
		r.readGiven()
	default:
		r.reject("no line starts with %q", word)
	}
	if r.in.TooDeep {
		r.rejectPastLimit(codec.ErrTooDeep)
	}
	r.in.SkipSpaces()
	r.require(!r.in.Malformed && r.in.Rest == "", "its brackets, quotes or values do not add up")
}

// readRecord reads one of this package's records, or a plain value.
func readRecord[R any](r *reader) *R {
	record := new(R)
	r.record(r.in.Codecs.For(reflect.TypeFor[R]()), reflect.ValueOf(record).Elem())
	return record
}

func (r *reader) record(valueCodec *codec.Codec, into reflect.Value) {
	r.in.SkipSpaces()
	r.in.Decode(valueCodec, into)
	if len(r.in.Losses) > 0 {
		r.reject("%s cannot be %s", r.in.Losses[0].Field, r.in.Losses[0].Text)
		r.in.Losses = nil
	}
}

func (r *reader) number() int {
	number, _ := strconv.Atoi(r.in.Next())
	return number
}

func (r *reader) expectNumber(defined int) {
	r.require(r.number() == defined+1, "its number should be %d", defined+1)
}

// lookUp returns what an earlier line has defined.
func lookUp[T any](r *reader, what string, defined []T, number int) (found T, ok bool) {
	if number < 1 || number > len(defined) {
		r.reject("no earlier line has the %s %d", what, number)
		return found, false
	}
	return defined[number-1], true
}

func (r *reader) readWorld() {
	record := readRecord[worldRecord](r)
	if r.require(record.Items >= 1 && record.Items <= r.maxItems, "it cannot have %d items", record.Items) {
		r.Snapshot.Items = make([]state.ItemData, record.Items+1)
		r.Newest = r.Tree.LastSerial + uint64(record.Items)
	}
	r.require(r.Draws.UnmarshalText([]byte(record.Draws)) == nil, "its draws cannot be read")
}

func (r *reader) readComponent() {
	name := *readRecord[string](r)
	fields := *readRecord[[]string](r)
	saved := field.Paths(nil).With(fields...)
	component := r.Registry.Components[name]
	if component == nil {
		return
	}
	r.New = slices.DeleteFunc(r.New, func(other *column.Property) bool { return other == component })
	if r.Registry.Layouts[component].Lacks(saved) {
		r.Outdated[component] = saved
	}
}

func (r *reader) readTable() {
	names := *readRecord[[]string](r)
	var components []*column.Property
	for _, name := range names {
		if component := r.Registry.Components[name]; component != nil {
			components = component.AppendWithRequired(components)
		}
	}
	rows := state.Rows{Table: r.Columns.TableFor(components)}
	r.columns = r.columns[:0]
	seen := map[string]bool{}
	for _, name := range names {
		r.require(!seen[name], "it has the column %q twice", name)
		seen[name] = true
		read := readColumn{name: name}
		if property := r.columnsByName[name]; property != nil && rows.Table.Has(property) {
			read.values = property.NewValues()
			read.codec = r.in.Codecs.For(property.Type)
			rows.Columns = append(rows.Columns, read.values)
		} else {
			read.whyLost = fmt.Sprintf("%.200s is not registered", name)
		}
		r.columns = append(r.columns, read)
	}
	r.Snapshot.Tables = append(r.Snapshot.Tables, rows)
}

// readOrigin reports no losses. What the program lacks is reported for the items that have it.
func (r *reader) readOrigin() {
	r.expectNumber(len(r.origins))
	record := readRecord[originRecord](r)
	r.in.SkipSpaces()
	saved := savedOrigin{component: record.Component, text: strings.Clone(r.in.Rest)}
	if component := r.Registry.Components[record.Component]; component != nil {
		kept := field.Paths(nil).With(record.Kept...)
		value := component.Default.Clone()
		saved.Baseline = &spec.Baseline{Component: component, Value: value, Kept: kept, Written: record.Written}
		saved.isComplete = r.decodeOriginValue(saved.Value)
	} else {
		r.in.Next()
	}
	r.origins = append(r.origins, saved)
}

// decodeOriginValue uses a decoder of its own, since each origin numbers its pointers from 1.
func (r *reader) decodeOriginValue(into column.Value) (isComplete bool) {
	decoder := codec.Decoder{Scanner: r.in.Scanner, Codecs: r.in.Codecs, SetItem: r.setItem}
	decoder.Decode(r.in.Codecs.For(into.Property().Type), into.Reflect())
	r.in.Scanner = decoder.Scanner
	r.in.TooDeep = decoder.TooDeep
	return len(decoder.Losses) == 0
}

func (r *reader) readGiven() {
	r.expectNumber(len(r.givens))
	record := readRecord[givenRecord](r)
	prototype := &spec.Prototype{}
	prototype.Spec, _ = lookUp(r, "form", r.forms, record.Form)
	for _, number := range record.Origins {
		saved, _ := lookUp(r, "origin", r.origins, number)
		if saved.Baseline != nil && r.require(prototype.Baseline(saved.Component) == nil, "it has a component twice") {
			prototype.Baselines = append(prototype.Baselines, saved.Baseline)
		}
	}
	r.givens = append(r.givens, prototype)
}

// ref returns the item with a number, which is also its slot.
func (r *reader) ref(number int) tree.Ref {
	if number == int(tree.Root) {
		return r.Tree.Ref(tree.Root)
	}
	return tree.Ref{Serial: r.Tree.LastSerial + uint64(number), Slot: tree.Slot(number)}
}

func (r *reader) isItem(number int) bool {
	return number >= 1 && number < len(r.Snapshot.Items)
}

// setItem stores a reference. A negative number is that of a deleted item, which gets a serial of its own.
func (r *reader) setItem(into reflect.Value, number int64) bool {
	if number >= 0 {
		exists := number < int64(len(r.Snapshot.Items)) && r.isItem(int(number))
		if exists {
			r.SetRef(into, r.ref(int(number)))
		}
		return exists
	}
	if r.deleted[number] == 0 {
		r.Newest++
		r.deleted[number] = r.Newest
	}
	r.SetRef(into, tree.Ref{Serial: r.deleted[number]})
	return true
}
