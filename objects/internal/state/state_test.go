package state

import (
	"fmt"
	"testing"

	"github.com/cfgtool/cfgtool/objects/internal/amount"
	"github.com/cfgtool/cfgtool/objects/internal/spec"
	"github.com/cfgtool/cfgtool/objects/internal/tree"
	"github.com/cfgtool/cfgtool/resolver"
)

// boxes returns a state with three boxes of weight 1, each holding the next.
func boxes(t *testing.T) (*State, [3]tree.Slot) {
	config, err := resolver.LoadBytes("empty.ini", nil)
	if err != nil {
		t.Fatal(err)
	}
	s := &State{}
	box := &spec.Prototype{Spec: spec.New("Box", spec.Container)}
	box.Unit[amount.Weight] = amount.One
	s.Init(config.Cursor(), true, 1)
	var slots [3]tree.Slot
	for i := range slots {
		slots[i], _ = s.Create(tree.Root, "Box", box, s.Columns.Tables[0])
		if i > 0 {
			s.Hold(slots[i], slots[i-1])
		}
	}
	s.Journal.EndStep()
	return s, slots
}

func TestTotalsFollowEachChangeAndItsUndoing(t *testing.T) {
	for name, c := range map[string]struct {
		change func(*State, [3]tree.Slot)
		want   string
	}{
		"take out": {func(s *State, b [3]tree.Slot) { s.Hold(b[2], tree.None) }, "1 1"},
		"destroy":  {func(s *State, b [3]tree.Slot) { s.Destroy(b[1]) }, "0 0"},
		"adjust": {func(s *State, b [3]tree.Slot) {
			s.Adjust(b[2], spec.Weight, func(to *spec.Settings) { to.Unit[amount.Weight] *= 5 })
		}, "1 6"},
		"replace": {func(s *State, _ [3]tree.Slot) { s.Replace(s.capture()) }, "1 2"},
	} {
		s, b := boxes(t)
		totals := func() string { return fmt.Sprint(s.Count(b[0]), s.ContentsLoad(b[0])[amount.Weight]) }
		c.change(s, b)
		changed := totals()
		s.Journal.Rollback()
		if changed != c.want || totals() != "1 2" {
			t.Errorf("%s gave %s, and its rollback %s", name, changed, totals())
		}
	}
}

func TestTheLogGivesNetChanges(t *testing.T) {
	s, b := boxes(t)
	s.TakeNotes(true)
	s.Log.Watch()
	brief, _ := s.Create(tree.Root, "Box", s.Prototype(b[0]), s.Columns.Tables[0])
	s.Delete(brief)
	s.Delete(b[2])
	notes := s.Log.TakeSummary()
	transitions := s.Log.TakeTransitions()
	if len(notes) != 2 || notes[0].What != Deleted || notes[1].What != Refilled {
		t.Errorf("the notes are %v", notes)
	}
	if transitions[0].From != nil || transitions[0].To != nil || transitions[1].From == nil {
		t.Errorf("the transitions are %v", transitions)
	}
}
