package save

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/cfgtool/cfgtool/objects/internal/amount"
	"github.com/cfgtool/cfgtool/objects/internal/collection"
	"github.com/cfgtool/cfgtool/objects/internal/column"
	"github.com/cfgtool/cfgtool/objects/internal/state"
	"github.com/cfgtool/cfgtool/objects/internal/tree"
)

func (r *reader) readItem() {
	number := r.number()
	r.in.SkipSpaces()
	id, hasID := r.in.Quoted()
	r.readItemRecord()
	isRoot := number == int(tree.Root)
	isNew := r.isItem(number) && r.Snapshot.Items[number].Serial == 0
	isPlaced := r.isItem(r.item.In)
	if isRoot {
		isPlaced = r.item.In == 0
	}
	hasTable := len(r.Snapshot.Tables) > 0
	if !hasID || !isNew || !isPlaced || !hasTable || len(r.item.More) > 1 {
		r.reject("an item needs a table, a number of its own, an id, and another item to be in")
		return
	}
	item := &r.Snapshot.Items[number]
	item.Serial = r.ref(number).Serial
	item.In = tree.Slot(r.item.In)
	item.Seed = r.item.Seed
	item.Prototype, _ = lookUp(r, "given", r.givens, r.item.Given)
	if !isRoot {
		item.Name = r.takeName(r.item.Under, id)
	}
	for i := range r.item.More {
		r.readMore(&r.item.More[i], item)
	}
	rows := &r.Snapshot.Tables[len(r.Snapshot.Tables)-1]
	rows.Slots = append(rows.Slots, tree.Slot(number))
	for i := range r.columns {
		if r.in.Malformed {
			break // A short line must not cost as much as a table with many columns.
		}
		r.readValue(&r.columns[i], item.Name)
	}
}

// readItemRecord reads the fields of a plain item by hand, in a third of the time, and leaves all else to the codec.
func (r *reader) readItemRecord() {
	s := r.in.Scanner
	if s.Take(" {") {
		r.item = itemRecord{}
		r.item.Under = int(s.Number("Under:"))
		r.item.In = int(s.Number("In:"))
		r.item.Given = int(s.Number("Given:"))
		r.item.Seed = s.Number("Seed:")
		if s.Take("}") {
			r.in.Scanner = s
			return
		}
	}
	r.item = itemRecord{}
	r.record(r.itemCodec, reflect.ValueOf(&r.item).Elem())
}

func (r *reader) readMore(more *moreRecord, item *state.ItemData) {
	item.Held = more.Held
	item.IsBuiltIn = more.Fixture
	item.LeakRemainder = more.Owed
	r.require(more.Owed >= 0 && more.Owed < 1, "Owed must be from 0 to below 1")
	if more.Owner != 0 && r.require(more.Held && r.isItem(more.Owner), "its owner cannot be %d", more.Owner) {
		item.Owner = r.ref(more.Owner)
	}
	item.Written = r.keys(more.Written)
	if item.Written != 0 {
		item.Settings = new(r.settings(&more.Settings, item.Name.Abbreviated()))
	}
	if len(more.Parts) > collection.MaxParts {
		r.rejectPastLimit(collection.TooManyParts())
		return
	}
	for i := range more.Parts {
		record := &more.Parts[i]
		part := r.part(record, item.Name)
		item.Parts = append(item.Parts, part)
		isInRange := part.Amount > 0 && state.TotalAmount(item.Parts) <= amount.Max
		r.require(isInRange, "its quantity cannot be %s", record.Amount)
	}
}

func (r *reader) part(record *partRecord, item tree.Name) state.Part {
	part := state.Part{
		Amount:  r.amount(record.Amount, 0),
		Unit:    amount.Load{r.amount(record.Weight, 0), r.amount(record.Bulk, 0)},
		Surplus: amount.Load{r.signedAmount(record.SurplusWeight, 0), r.signedAmount(record.SurplusBulk, 0)},
		Written: r.keys(record.Written),
		Values:  r.partValues(record.Values, item),
	}
	part.Spec, _ = lookUp(r, "form", r.forms, record.Form)
	return part
}

func (r *reader) partValues(numbers []int, item tree.Name) *state.PartValues {
	var values state.PartValues
	for _, number := range numbers {
		saved, _ := lookUp(r, "origin", r.origins, number)
		if !saved.isComplete {
			why := fmt.Sprintf("the saved %.200s of one of its parts does not fit", saved.component)
			r.reportLoss(item.Abbreviated(), why, saved.text)
		}
		if saved.Baseline != nil && r.require(values.Of(saved.Component) == nil, "it has a component twice") {
			values = append(values, saved.Value)
		}
	}
	if values == nil {
		return nil
	}
	slices.SortFunc(values, func(a, b column.Value) int { return cmp.Compare(a.Property().ID, b.Property().ID) })
	return &values
}

func (r *reader) readValue(c *readColumn, item tree.Name) {
	r.in.SkipSpaces()
	if c.values == nil {
		r.reportLoss(item.Abbreviated(), c.whyLost, strings.Clone(r.in.Next()))
		return
	}
	r.in.Decode(c.codec, c.values.Append())
	if len(r.in.Losses) == 0 {
		return
	}
	path := item.Abbreviated()
	for _, loss := range r.in.Losses {
		why := strings.TrimSuffix(c.name+"."+loss.Field, ".") + " cannot hold the saved value"
		if loss.Unknown {
			why = c.name + " has no field " + loss.Field
		}
		r.reportLoss(path, why, strings.Clone(loss.Text))
	}
	r.in.Losses = r.in.Losses[:0]
}
