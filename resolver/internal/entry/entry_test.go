package entry_test

import (
	"fmt"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/internal/seeded"
	"github.com/cfgtool/cfgtool/resolver/internal/entry"
	"github.com/cfgtool/cfgtool/resolver/internal/names"
)

func TestCompileGivesEachValueItsForm(t *testing.T) {
	const text = "[A]\nA = 2.5\nB = @\nC = % x\nD = 1 # (2, 3)\nE = @S.K\nF = (4, 5)\n"
	entries := entry.Compile(names.New(), &ast.Source{Text: text}).Steps[1].Written()
	forms := []entry.Form{entry.Plain, entry.Self, entry.Percent, entry.List, entry.Reference, entry.Plain}
	for i, want := range forms {
		if got := entries[i].Form(); got != want {
			t.Errorf("entry %d has the form %d, want %d", i, got, want)
		}
	}
	number, item, vector := entries[0].Scalar().Float(), entries[3].Parse(1), entries[5].Parse(0)
	if number != 2.5 || item.Vectors.Low.Y != 3 || vector.Vectors.Low.X != 4 || entries[5].ParseSingle() != vector {
		t.Errorf("got %v, %v and %v", number, item, vector)
	}
}

func TestTwoAppendsToOneListShareNoItem(t *testing.T) {
	n := names.New()
	write := func(text string) entry.Entry { return entry.New(n, 1, text, entry.FileSyntax, entry.Writer{}) }
	base := write("3").AppendedTo(new(write("1 # 2")), 0) // it has spare capacity now
	first, second := write("4").AppendedTo(&base, 0), write("5").AppendedTo(&base, 0)
	if a, b := first.Parse(3).Ints.Low, second.Parse(3).Ints.Low; a != 4 || b != 5 {
		t.Errorf("%v ends in %d, and %v in %d", first.Items(), a, second.Items(), b)
	}
}

func TestTableAgreesWithAMap(t *testing.T) {
	n := names.New()
	seeded.Check(t, 30, func(t *rapid.T) {
		var table entry.Table
		want := map[names.ID]string{}
		var wantOrder []names.ID
		for i := range 200 {
			key := names.ID(rapid.IntRange(1, 10).Draw(t, "bit") + 64*rapid.IntRange(0, 4).Draw(t, "round"))
			if want[key] != "" && rapid.Bool().Draw(t, "remove") {
				table.Remove(key)
				delete(want, key)
				wantOrder = slices.DeleteFunc(wantOrder, func(other names.ID) bool { return other == key })
			} else {
				if want[key] == "" {
					wantOrder = append(wantOrder, key)
				}
				want[key] = fmt.Sprint(i)
				table.Put(new(entry.New(n, key, want[key], entry.FileSyntax, entry.Writer{})))
			}
			got := map[names.ID]string{}
			var order []names.ID
			for e := range table.All() {
				got[e.Key] = table.Find(e.Key).Text()
				order = append(order, e.Key)
			}
			if !slices.Equal(order, wantOrder) {
				t.Fatalf("the keys come in the order %v, want %v", order, wantOrder)
			}
			if fmt.Sprint(got) != fmt.Sprint(want) {
				t.Fatalf("got %v, want %v", got, want)
			}
		}
	})
}
