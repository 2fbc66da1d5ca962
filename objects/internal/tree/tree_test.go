package tree

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"testing"
)

// model is a tree as plain maps.
type model struct {
	*Tree
	paths      map[Slot]string
	in         map[Slot]Slot
	priorities map[Slot]int64
}

func newModel() model {
	priorities := map[Slot]int64{}
	t := New(func(s Slot) int64 { return priorities[s] })
	return model{&t, map[Slot]string{Root: ""}, map[Slot]Slot{}, priorities}
}

func (m model) create(parent Slot, id string, priority int64, count int) {
	made := make([]Slot, count)
	m.CreateMany(parent, id, priority, made, Place{})
	for _, s := range made {
		path := m.paths[parent] + "/" + id
		for number := 1; slices.Contains(slices.Collect(maps.Values(m.paths)), path); number++ {
			path = fmt.Sprintf("%s/%s[%d]", m.paths[parent], id, number)
		}
		m.paths[s] = path
		m.in[s] = parent
		m.priorities[s] = priority
	}
}

func (m model) remove(s Slot) {
	m.Remove(s)
	delete(m.paths, s)
	delete(m.in, s)
}

func (m model) check(t *testing.T) {
	t.Helper()
	for s, path := range m.paths {
		if s != Root && (m.Name(s).String() != path || m.Locate(Root, path) != s || m.In(s) != m.in[s]) {
			t.Fatalf("%s is called %s, is found in slot %d and not %d", path, m.Name(s), m.Locate(Root, path), s)
		}
		members := m.AppendMembers(nil, s)
		for i, member := range members {
			before := members[max(i-1, 0)]
			isSorted := m.priorities[before] < m.priorities[member] ||
				m.priorities[before] == m.priorities[member] && m.Entries[before].Serial <= m.Entries[member].Serial
			if m.in[member] != s || !isSorted {
				t.Fatalf("%s has the members %v", path, members)
			}
		}
	}
}

func TestNamesAndMembersFollowAModel(t *testing.T) {
	for seed := range uint64(20) {
		random := rand.New(rand.NewPCG(seed, 0))
		m := newModel()
		pick := func() Slot { return slices.Sorted(maps.Keys(m.paths))[random.IntN(len(m.paths))] }
		for range 300 {
			switch s, other := pick(), pick(); random.IntN(6) {
			case 0:
				m.create(s, string(rune('a'+random.IntN(2+int(seed)))), random.Int64N(2), 1+random.IntN(4))
			case 1, 2:
				if !m.Within(other, s) {
					m.Move(s, other, m.priorities[s])
					m.in[s] = other
				}
			case 3:
				if s != Root && !m.HasMembers(s) {
					serial := m.Entries[s].Serial
					name := m.Name(s)
					m.Remove(s)
					m.Undelete(serial, name, m.in[s], m.priorities[s])
				}
			default:
				if s != Root && !m.HasMembers(s) {
					m.remove(s)
				}
			}
			m.check(t)
		}
		for m.Len() > 0 {
			s := Root
			for m.HasMembers(s) {
				s = m.Last(s)
			}
			m.remove(s)
		}
		if left := m.branchOf(Root); len(left.list)+len(left.byID) > 1 {
			t.Errorf("the empty tree keeps %d series", len(left.list)+len(left.byID))
		}
	}
}

func TestANumberSetGivesItsNumbersInOrder(t *testing.T) {
	var set numberSet
	numbers := []uint32{3, 70_000, 64, 5_000_000, 0, 4095}
	for _, n := range numbers {
		set.add(n)
	}
	for _, want := range slices.Sorted(slices.Values(numbers)) {
		if got := set.lowest(); got != want {
			t.Fatalf("got %d, want %d", got, want)
		}
		set.remove(want)
	}
}
