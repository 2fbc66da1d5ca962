package save

import (
	"reflect"
	"strings"

	"github.com/cfgtool/cfgtool/objects/internal/amount"
	"github.com/cfgtool/cfgtool/objects/internal/state"
	"github.com/cfgtool/cfgtool/objects/internal/tree"
)

// maxNumbers bounds the sum of the highest numbers of all ids, for each of which the tree needs room.
const maxNumbers = 1 << 27

// names makes the names of a save, and finds those that come twice.
type names struct {
	paths   []tree.Name
	defined map[pathRecord]bool
	series  map[pathRecord]*series
	recent  *series
	numbers int
}

// A series is the names below one path that share an id.
type series struct {
	pathRecord
	name  tree.Name
	taken []bool // by number
}

func (r *reader) seriesOf(under int, id string) *series {
	n, key := &r.names, pathRecord{under, id}
	if n.recent != nil && n.recent.pathRecord == key {
		return n.recent
	}
	n.recent = n.series[key]
	if n.recent == nil {
		var above tree.Name
		if under != 0 {
			above, _ = lookUp(r, "path", n.paths, under)
		}
		r.require(id != "" && !strings.Contains(id, "/"), "%q is no id", id)
		key.ID = strings.Clone(id)
		n.recent = &series{pathRecord: key, name: above.Below(key.ID, 0)}
		if n.series == nil {
			n.series = map[pathRecord]*series{}
		}
		n.series[key] = n.recent
	}
	return n.recent
}

func (r *reader) readPath() {
	n := &r.names
	r.expectNumber(len(n.paths))
	record := *next[pathRecord](r)
	r.require(!n.defined[record], "an earlier line has the same path")
	if n.defined == nil {
		n.defined = map[pathRecord]bool{}
	}
	n.defined[record] = true
	id, number := tree.SplitID(record.ID)
	n.paths = append(n.paths, r.seriesOf(record.Under, id).name.Sibling(number))
}

func (r *reader) takeName(under int, text string) tree.Name {
	id, number := tree.SplitID(text)
	s := r.seriesOf(under, id)
	if more := int64(number) + 1 - int64(len(s.taken)); more > 0 {
		if more > int64(maxNumbers-r.names.numbers) {
			r.require(false, "the number of %q is too high", text)
			return tree.Name{}
		}
		r.names.numbers += int(more)
		s.taken = append(s.taken, make([]bool, more)...)
	}
	name := s.name.Sibling(number)
	if s.taken[number] {
		r.require(false, "an earlier item has the path %s", name)
	}
	s.taken[number] = true
	return name
}

func (r *reader) readItem() {
	number := r.number()
	r.in.SkipSpaces()
	id, hasID := r.in.Quoted()
	r.readItemRecord()
	isRoot := number == int(tree.Root)
	isNew := r.isItem(number) && r.Snapshot.Items[number].Serial == 0
	isPlaced := r.isItem(r.item.In) && !isRoot || r.item.In == 0 && isRoot
	if !hasID || !isNew || !isPlaced || len(r.Snapshot.Tables) == 0 || len(r.item.More) > 1 {
		r.require(false, "an item needs a table, a number of its own, an id, and another item to be in")
		return
	}
	item := &r.Snapshot.Items[number]
	item.Serial, item.In, item.Seed = r.ref(number).Serial, tree.Slot(r.item.In), r.item.Seed
	item.Given, _ = lookUp(r, "given", r.givens, r.item.Given)
	if !isRoot {
		item.Name = r.takeName(r.item.Under, id)
	}
	for i := range r.item.More {
		r.readMore(&r.item.More[i], item)
	}
	rows := &r.Snapshot.Tables[len(r.Snapshot.Tables)-1]
	rows.Slots = append(rows.Slots, tree.Slot(number))
	for i := range r.columns {
		r.readValue(&r.columns[i], item.Name)
	}
}

// readItemRecord reads the fields of a plain item by hand, in a third of the time, and leaves all else to the codec.
func (r *reader) readItemRecord() {
	s := r.in.Scanner
	if s.Take(" {") {
		r.item = itemRecord{Under: int(s.Number("Under:")), In: int(s.Number("In:")), Given: int(s.Number("Given:"))}
		r.item.Seed = s.Number("Seed:")
		if s.Take("}") {
			r.in.Scanner = s
			return
		}
	}
	r.item = itemRecord{}
	r.record(r.itemCodec, reflect.ValueOf(&r.item).Elem())
}

func (r *reader) readMore(more *moreRecord, item *state.Image) {
	item.Held, item.Fixture, item.Owed = more.Held, more.Fixture, more.Owed
	r.require(more.Owed >= 0 && more.Owed < 1, "what a liquid owes is a fraction")
	if more.Owner != 0 && r.require(more.Held && r.isItem(more.Owner), "its owner cannot be %d", more.Owner) {
		item.Owner = r.ref(more.Owner)
	}
	item.Written = r.keys(more.Written)
	if item.Written != 0 {
		item.Settings = new(r.settings(&more.Settings, item.Name.ID()))
	}
	for _, p := range more.Parts {
		part := state.Part{
			Amount:  r.amount(p.Amount, 0),
			Unit:    amount.Load{r.amount(p.Weight, 0), r.amount(p.Bulk, 0)},
			Surplus: amount.Load{r.signedAmount(p.SurplusWeight, 0), r.signedAmount(p.SurplusBulk, 0)},
			Written: r.keys(p.Written),
		}
		part.Form, _ = lookUp(r, "form", r.forms, p.Form)
		item.Parts = append(item.Parts, part)
		r.require(part.Amount > 0 && state.Sum(item.Parts) <= amount.Max, "its quantity cannot be %s", p.Amount)
	}
}

func (r *reader) readValue(c *readColumn, item tree.Name) {
	r.in.SkipSpaces()
	if c.values == nil {
		r.lose(item.String(), c.name+" is not registered", r.in.Next())
		return
	}
	r.in.Decode(c.codec, c.values.Append())
	for _, loss := range r.in.Losses {
		why := strings.TrimSuffix(c.name+"."+loss.Field, ".") + " cannot hold the saved value"
		if loss.Unknown {
			why = c.name + " has no field " + loss.Field
		}
		r.lose(item.String(), why, loss.Text)
	}
	r.in.Losses = r.in.Losses[:0]
}
