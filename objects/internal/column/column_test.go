package column

import (
	"fmt"
	"testing"

	"github.com/cfgtool/cfgtool/objects/internal/journal"
	"github.com/cfgtool/cfgtool/objects/internal/tree"
	"github.com/cfgtool/cfgtool/resolver"
)

// fixture has four items with a column of plain bytes and one with pointers.
type fixture struct {
	Store
	journal journal.Journal
	numbers Typed[[3]int]
	names   Typed[[]string]
	both    *Table
}

func newFixture(t *testing.T) *fixture {
	config, err := resolver.LoadBytes("empty.ini", nil)
	if err != nil {
		t.Fatal(err)
	}
	f := &fixture{journal: journal.New(config.Cursor(), true, 1)}
	f.Init(new(make([]tree.Entry, 5)), &f.journal)
	f.numbers.Define(&f.Store, "Numbers", [3]int{}, nil)
	f.names.Define(&f.Store, "Names", nil, nil)
	f.both = f.TableFor([]*Property{&f.names.Property, &f.numbers.Property})
	for slot := tree.Slot(1); slot < 5; slot++ {
		var template Template
		template.Add(f.both.Column(&f.numbers.Property), f.numbers.Box([3]int{2: int(slot)}), nil)
		template.Add(f.both.Column(&f.names.Property), f.names.Box([]string{fmt.Sprint("n", slot)}), nil)
		template.Fill(f.both.Append(slot), 0)
	}
	return f
}

func (f *fixture) String() string {
	rows := len(f.both.Slots)
	return fmt.Sprint(f.both.Slots, f.numbers.In(f.both.ID).Slice(0, rows), f.names.In(f.both.ID).Slice(0, rows))
}

func TestRowsReturnExactlyWhereTheyWere(t *testing.T) {
	f := newFixture(t)
	before := f.String()
	fewer := f.both.Toggled(&f.names.Property)
	firstPlace := *f.place(1)
	firstValues := f.DroppedValues(1, nil)
	f.Remove(1)
	secondPlace := *f.place(2)
	secondValues := f.DroppedValues(2, fewer)
	f.Move(2, fewer)
	if got := f.String(); got != "[4 3] [[0 0 4] [0 0 3]] [[n4] [n3]]" {
		t.Errorf("got %s", got)
	}
	f.Reinsert(2, fewer, secondPlace, secondValues)
	f.Reinsert(1, nil, firstPlace, firstValues)
	if f.String() != before {
		t.Errorf("%s became %s", before, f)
	}
}

func TestRowsAreSavedOnceUntilTheyMove(t *testing.T) {
	f := newFixture(t)
	cells := f.numbers.In(f.both.ID)
	var sizes []int
	for _, step := range []func(){
		func() { cells.Save(1, 2) }, func() { cells.Save(1, 2) }, func() { cells.Save(0, 4) }, func() {
			cells.Save(3,
				4)
		},
		func() { f.Remove(4) }, func() { cells.Save(1, 2) },
	} {
		step()
		sizes = append(sizes, f.journal.Size())
	}
	if got := fmt.Sprint(sizes); got != "[1 1 2 2 2 3]" {
		t.Errorf("got %s", got)
	}
}
