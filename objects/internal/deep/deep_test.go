package deep

import (
	"math"
	"reflect"
	"testing"
)

type node struct {
	kids  []node
	byKey map[string][]int
	pairs [2][]string
	link  *node
}

type flat struct {
	names []string
	cells []struct{ x, y, z int16 }
}

func equal[T any](a, b T) bool { return Equal(reflect.ValueOf(a), reflect.ValueOf(b)) }

func TestACopySharesOnlyPointers(t *testing.T) {
	shared := &node{}
	build := func() node {
		return node{kids: []node{{byKey: map[string][]int{"a": {1}}}}, pairs: [2][]string{nil, {"x"}}, link: shared}
	}
	copier := NewCopier[node]()
	original := build()
	copied := copier.Copy(original)
	if !equal(copied, original) || copied.link != shared || copied.pairs[0] != nil {
		t.Fatalf("the copy is %v", copied)
	}
	copied.kids[0].byKey["a"][0] = 2
	copied.pairs[1][0] = "y"
	if !equal(original, build()) {
		t.Errorf("the original became %v", original)
	}
}

func TestSimpleSlicesAreTakenOverOnlyIfEqual(t *testing.T) {
	copier := NewCopier[flat]()
	old := flat{[]string{"a"}, []struct{ x, y, z int16 }{{1, 2, 3}, {4, 5, 6}, {7, 8, 9}}}
	edited := copier.Copy(old)
	edited.cells[2].z = 0
	stored := copier.CopyOver(edited, &old)
	if !equal(stored, edited) || old.cells[2].z != 9 {
		t.Errorf("%v replaced %v", stored, old)
	}
	if &stored.names[0] != &old.names[0] || &stored.cells[0] == &edited.cells[0] {
		t.Error("the wrong slices are shared")
	}
}

func TestComparing(t *testing.T) {
	a := &node{}
	b := &node{}
	a.link = a
	b.link = b
	for name, holds := range map[string]bool{
		"rings are equal":             equal(a, b),
		"they are not identical":      !Identical(reflect.ValueOf(a), reflect.ValueOf(b)),
		"NaN equals itself":           equal(math.NaN(), math.NaN()),
		"an empty slice equals nil":   equal([]int{}, nil),
		"maps differ by a key":        !equal(map[int]int{1: 0}, map[int]int{2: 0}),
		"copied slices are identical": IdenticalSlices([][]int{{1}}, [][]int{{1}}),
		"changed ones are not":        !IdenticalSlices([][]int{{1}}, [][]int{{2}}),
	} {
		if !holds {
			t.Error("it does not hold that", name)
		}
	}
}
