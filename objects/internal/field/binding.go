package field

import (
	"reflect"
	"slices"
	"unsafe"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/objects/internal/fault"
	"github.com/cfgtool/cfgtool/resolver/value"
)

// A Binding is a layout, compiled for one section. It is valid for as long as its reader is.
type Binding struct {
	// Errors are all that can go wrong, whatever is drawn, except for what commands give.
	Errors []*ast.DiagnosticError
	// HasCommands is whether a field has a % value. Each item then needs [Binding.Decode].
	HasCommands bool
	// IntegerSources are the sources that it draws integers from.
	IntegerSources Sources

	layout  *Layout
	reader  *Reader
	section string
	fields  []boundField
	varying []*boundField
	draws   []draw // for those of the varying fields that are no more than a draw
}

// A boundField is a field with its key.
type boundField struct {
	*Field
	source
	varies bool // it must be read for each item
}

// A draw fills one field from a range, or from a list of constants.
type draw struct {
	sourceID uint64
	offset   uintptr
	plain    reflect.Kind // of a field that takes the drawn number as it is
	parsedRange
	shape   *Shape
	axis    int
	choices []reflect.Value // in place of the range
}

// Bind finds out what a section gives each field. It overwrites scratch, which is a value of the component.
func Bind(r *Reader, layout *Layout, section string, scratch reflect.Value) *Binding {
	b := &Binding{layout: layout, reader: r, section: section}
	probe := NewProbe(r)
	for i := range layout.Fields {
		f := &layout.Fields[i]
		from := layout.sourceOf(r, section, f)
		d := decoder{Session: probe, probed: map[nestedSection]bool{}}
		d.field(f, from, scratch, "")
		varies := len(d.drawn) > 0 || d.madePointer // Items must not share what a pointer leads to.
		b.fields = append(b.fields, boundField{Field: f, source: from, varies: varies})
		b.Errors = append(b.Errors, d.errs...)
	}
	b.HasCommands = probe.Probe.HasCommands
	b.IntegerSources = probe.Probe.IntegerSources
	return b
}

// Compile fills the fields that are the same for each item, and prepares the others.
// It takes the sources that the item's other components draw integers from.
func (b *Binding) Compile(integerSources Sources, constants, scratch reflect.Value) error {
	b.IntegerSources = slices.Concat(b.IntegerSources, integerSources)
	if b.HasCommands {
		return nil
	}
	d := decoder{Session: &Session{Reader: b.reader, Seed: 1}}
	for i := range b.fields {
		f := &b.fields[i]
		if !f.varies {
			d.field(f.Field, f.source, constants, "")
			continue
		}
		b.varying = append(b.varying, f)
		if f.Value.Len() > 1 {
			b.prepareChoice(f, constants.FieldByIndex(f.index))
		} else {
			b.prepareDraw(f, scratch.FieldByIndex(f.index))
		}
	}
	return fault.Join(d.errs)
}

func (b *Binding) prepareDraw(f *boundField, scratch reflect.Value) {
	isVector := f.Shape.Kind == Vector && isBracketed(f.Value.Raw())
	isNumeric := f.Shape.isNumber() || f.Shape.Kind == Duration || isVector
	if !isNumeric || !f.Value.IsRange() {
		return
	}
	asInteger := slices.Contains(b.IntegerSources, f.sourceID)
	parsed, err := b.reader.checkedRange(f.Shape, f.axis, f.Value, asInteger, scratch)
	if err != nil {
		return
	}
	next := draw{sourceID: f.sourceID, offset: f.offset, parsedRange: *parsed, shape: f.Shape, axis: f.axis}
	if !parsed.isVector && parsed.isInteger == f.Shape.IsInteger() {
		next.plain = f.Shape.Type.Kind()
	}
	b.draws = append(b.draws, next)
}

// prepareChoice reads each item of a list of plain constants once, so that an item need only pick one.
func (b *Binding) prepareChoice(f *boundField, initial reflect.Value) {
	if !f.Shape.isPlain() || f.Shape.hasPointers() {
		return
	}
	next := draw{sourceID: f.sourceID, offset: f.offset, shape: f.Shape}
	for item := range f.Value.Items() {
		choice := reflect.New(f.Shape.Type).Elem()
		choice.Set(initial)
		d := decoder{Session: &Session{Reader: b.reader, Seed: 1}}
		err := d.withSource(f.Lookup, func() error { return d.read(f.Shape, f.axis, item, choice, f.Path) })
		usesFallback := f.Shape.Fallback != nil && !isBracketed(item.Raw())
		if err != nil || d.Drew || usesFallback {
			return
		}
		next.choices = append(next.choices, choice)
	}
	b.draws = append(b.draws, next)
}

// Layout returns the layout that is bound.
func (b *Binding) Layout() *Layout { return b.layout }

// Reader returns the reader that it was bound through.
func (b *Binding) Reader() *Reader { return b.reader }

// Varies reports whether items need more than the constants.
func (b *Binding) Varies() bool {
	return b.HasCommands || len(b.varying) > 0
}

// OnlyDraws reports whether [Binding.Draw] gives an item all that it needs besides the constants.
func (b *Binding) OnlyDraws() bool {
	return !b.HasCommands && len(b.draws) == len(b.varying)
}

// Draw fills the fields that are drawn, in a copy of the constants. It cannot fail.
// It takes the component's address, since reflection would be half of its time.
func (b *Binding) Draw(seed uint64, into unsafe.Pointer) {
	for i := range b.draws {
		d := &b.draws[i]
		var random value.Random
		random.Seed(seed, d.sourceID)
		switch field := unsafe.Add(into, d.offset); d.plain {
		case reflect.Float64:
			*(*float64)(field) = random.Float(d.floats)
		case reflect.Float32:
			*(*float32)(field) = float32(random.Float(d.floats))
		case reflect.Int:
			*(*int)(field) = int(random.Int(d.ints))
		default:
			d.fill(&random, reflect.NewAt(d.shape.Type, field).Elem())
		}
	}
}

func (d *draw) fill(random *value.Random, into reflect.Value) {
	if d.choices != nil {
		choice := random.Below(uint64(len(d.choices)))
		into.Set(d.choices[choice])
	} else {
		d.drawInto(random, d.shape, d.axis, into)
	}
}

// FillVarying fills the fields that differ for each item, in a copy of the constants.
// The binding must have no commands.
func (b *Binding) FillVarying(session *Session, into reflect.Value) error {
	session.IntegerSources = b.IntegerSources
	d := decoder{Session: session}
	for _, f := range b.varying {
		d.field(f.Field, f.source, into, "")
	}
	return fault.Join(d.errs)
}

// Decode fills all fields except for those in skip, in a copy of the default, and returns those that were drawn.
// It looks each key up when it comes to it, since a command may have written to the section.
func (b *Binding) Decode(session *Session, into reflect.Value, skip Paths) (drawn Paths, err error) {
	session.IntegerSources = b.IntegerSources
	d := decoder{Session: session, skip: skip}
	for i := range b.fields {
		f := &b.fields[i]
		from := f.source
		if !b.reader.IsValid() {
			from = b.layout.sourceOf(session.Reader, b.section, f.Field)
		}
		d.field(f.Field, from, into, "")
	}
	return drawn.With(d.drawn...), fault.Join(d.errs)
}
